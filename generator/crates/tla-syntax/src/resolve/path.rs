//! Resolves uses of names: looks them up, through instances, and checks their arguments.
//! An operator that is passed as an argument becomes a `Lambda`.

use super::expression::bound_names;
use super::scope::Meaning;
use super::{Resolver, Shape};
use crate::ast::{Binding, Node, NodeKind, Segment, Selector};
use crate::kind::count;
use crate::{Declaration, Diagnostic, ExprId, ExprKind, LocalId, Name, Span};

/// The start of a path, as far as it names something in scope.
pub(super) struct Head<'a> {
    pub name: Name,
    pub meaning: Meaning,
    pub args: Vec<&'a Node>,
    /// The selectors of a subexpression.
    pub rest: &'a [Segment],
}

/// What the place of a path calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    /// A value, or a theorem or step of any form.
    Fact,
    Operator(usize),
    /// The name after `DEF`.
    Definition,
}

pub(super) type Resolved<T> = Result<T, Box<Diagnostic>>;

pub(super) fn refuse<T>(span: Span, message: impl Into<String>) -> Resolved<T> {
    Err(Box::new(Diagnostic::error(span, message)))
}

impl Resolver {
    pub(super) fn value_path(&mut self, path: &[Segment], span: Span) -> ExprId {
        match path {
            [
                Segment {
                    selector: Selector::Name(name),
                    args,
                    ..
                },
            ] if name == "@" && args.is_empty() => self.old_value(span),
            _ => self.path(path, Role::Value, span),
        }
    }

    pub(super) fn path(&mut self, path: &[Segment], wanted: Role, span: Span) -> ExprId {
        self.try_path(path, wanted, span)
            .unwrap_or_else(|error| self.invalid(*error))
    }

    fn try_path(&mut self, path: &[Segment], wanted: Role, span: Span) -> Resolved<ExprId> {
        let head = self.head(path, wanted)?;
        if matches!(wanted, Role::Operator(_) | Role::Definition)
            && path.iter().any(|segment| !segment.args.is_empty())
        {
            return refuse(
                span,
                "an operator's name is expected here, without arguments",
            );
        }
        if !head.rest.is_empty() {
            return self.subexpression(&head, wanted, span);
        }
        self.check_usable(&head, wanted)?;
        match wanted {
            Role::Operator(arity) => self.as_lambda(&head, arity, span),
            Role::Definition => Ok(self.push(ExprKind::Bool(true), span)),
            Role::Value | Role::Fact => {
                let args = self.arguments(&head)?;
                Ok(self.call(&head.meaning, args, span))
            }
        }
    }

    fn head<'a>(&mut self, path: &'a [Segment], wanted: Role) -> Resolved<Head<'a>> {
        let mut name = Name {
            text: String::new(),
            span: path[0].span,
        };
        let mut args = Vec::new();
        for (index, segment) in path.iter().enumerate() {
            let Selector::Name(text) = &segment.selector else {
                break;
            };
            name.text += if index == 0 { "" } else { "!" };
            name.text += text;
            name.span = name.span.to(segment.span);
            args.extend(&segment.args);
            let rest = &path[index + 1..];
            match self.lookup(&name.text) {
                Some(Meaning::Instance) if !rest.is_empty() => {}
                Some(meaning) => {
                    return Ok(Head {
                        name,
                        meaning,
                        args,
                        rest,
                    });
                }
                None => {}
            }
        }
        let arity = if let Role::Operator(arity) = wanted {
            arity
        } else {
            args.len()
        };
        Err(Box::new(self.undefined(&name, arity)))
    }

    fn check_usable(&self, Head { name, meaning, .. }: &Head, wanted: Role) -> Resolved<()> {
        let is_step = name.text.starts_with('<') && self.is_fact(meaning);
        let problem = match (meaning, wanted) {
            (Meaning::Def(_), Role::Definition) if !is_step => return Ok(()),
            (Meaning::Instance, Role::Definition | Role::Fact)
            | (Meaning::Step { defines: true }, Role::Definition) => return Ok(()),
            (_, Role::Definition) => "is not a definition, so it cannot follow `DEF`",
            (Meaning::Instance, _) => {
                "is an instance: follow it with `!` and one of its definitions"
            }
            (Meaning::Step { .. }, _) => "is a step that states nothing",
            (Meaning::Def(target), Role::Value)
                if !self.is_expression(self.spec[target.def].body) =>
            {
                "is a part of a proof, and not an expression"
            }
            _ => return Ok(()),
        };
        refuse(name.span, format!("`{}` {problem}", name.text))
    }

    pub(super) fn is_expression(&self, id: ExprId) -> bool {
        self.shapes
            .get(&id)
            .is_none_or(|&shape| shape == Shape::Chain)
    }

    pub(super) fn arguments(
        &mut self,
        Head {
            name,
            meaning,
            args,
            ..
        }: &Head,
    ) -> Resolved<Vec<ExprId>> {
        let arities = self.arities(meaning);
        if arities.len() != args.len() {
            return Err(Box::new(self.wrong_argument_count(
                name,
                meaning,
                args.len(),
            )));
        }
        Ok(args
            .iter()
            .zip(arities)
            .map(|(arg, arity)| self.argument(arg, arity))
            .collect())
    }

    pub(super) fn argument(&mut self, node: &Node, arity: usize) -> ExprId {
        match &node.kind {
            _ if arity == 0 => self.expression(node),
            NodeKind::Path(path) => self.path(path, Role::Operator(arity), node.span),
            NodeKind::Binding(Binding::Lambda, binders, body)
                if binders[0].names.len() == arity =>
            {
                let (bounds, body) = self.bound_body(binders, body);
                self.push(ExprKind::Lambda(bound_names(&bounds), body), node.span)
            }
            _ => {
                let error = Diagnostic::error(
                    node.span,
                    format!(
                        "an operator of {} is expected here",
                        count(arity, "argument")
                    ),
                );
                self.invalid(
                    error.with_hint(
                        "give an operator's name, or a `LAMBDA` with that many parameters",
                    ),
                )
            }
        }
    }

    pub(super) fn operation(&mut self, operator: &Name, operands: &[Node], span: Span) -> ExprId {
        let Some(meaning) = self.lookup(&operator.text) else {
            let error = self.undefined(operator, operands.len());
            return self.invalid(error);
        };
        let operands = self.expressions(operands);
        self.call(&meaning, operands, span)
    }

    fn call(&mut self, meaning: &Meaning, args: Vec<ExprId>, span: Span) -> ExprId {
        let kind = match meaning {
            Meaning::Variable(variable) => ExprKind::Variable(*variable),
            Meaning::Constant(constant) => ExprKind::Constant(*constant, args),
            Meaning::Local(local) => ExprKind::Local(*local, args),
            Meaning::Primitive(primitive) => primitive.applied(args),
            Meaning::Def(target) => {
                let def = &mut self.spec.defs[target.def.index()];
                def.recursive |= def.body == super::NO_BODY;
                ExprKind::Call(target.def, target.passed(args))
            }
            Meaning::Instance | Meaning::Step { .. } => ExprKind::Bool(true),
        };
        self.push(kind, span)
    }

    fn as_lambda(
        &mut self,
        Head { name, meaning, .. }: &Head,
        arity: usize,
        span: Span,
    ) -> Resolved<ExprId> {
        let arities = self.arities(meaning);
        if arities.len() != arity {
            let (wanted, found) = (count(arity, "argument"), arities.len());
            return refuse(
                span,
                format!(
                    "an operator of {wanted} is expected here, but `{}` takes {found}",
                    name.text
                ),
            );
        }
        if arities.iter().any(|&arity| arity > 0) {
            return refuse(
                span,
                format!(
                    "`{}` takes an operator, so it cannot be an argument itself",
                    name.text
                ),
            );
        }
        let params = self.anonymous_params(arity, span);
        let args = params
            .iter()
            .map(|&param| self.forward(param, span))
            .collect();
        let body = self.call(meaning, args, span);
        Ok(self.push(ExprKind::Lambda(params, body), span))
    }

    pub(super) fn anonymous_params(&mut self, number: usize, span: Span) -> Vec<LocalId> {
        (0..number)
            .map(|_| {
                self.new_local(Declaration {
                    name: "_".to_owned(),
                    arity: 0,
                    span,
                })
            })
            .collect()
    }

    /// An argument that passes a parameter on.
    pub(super) fn forward(&mut self, param: LocalId, span: Span) -> ExprId {
        let params = self.anonymous_params(self.spec[param].arity, span);
        let args = params
            .iter()
            .map(|&param| self.forward(param, span))
            .collect();
        let body = self.push(ExprKind::Local(param, args), span);
        if params.is_empty() {
            body
        } else {
            self.push(ExprKind::Lambda(params, body), span)
        }
    }
}
