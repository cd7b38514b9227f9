//! Resolves each form of expression.
//! Names and calls are in `path`, and `LET` is in `definition`.

use super::{Resolver, Shape};
use crate::ast::{Binder, Binding, Node, NodeKind, Replacement};
use crate::kind::count;
use crate::{
    Bound, Declaration, Diagnostic, ExprId, ExprKind, LocalId, Name, Pattern, Span, StrId, Update,
};

impl Resolver {
    pub(super) fn expression(&mut self, node: &Node) -> ExprId {
        let span = node.span;
        match &node.kind {
            NodeKind::Path(path) => self.value_path(path, span),
            NodeKind::Operation(operator, operands) => self.operation(operator, operands, span),
            NodeKind::Parenthesized(inner) => self.expression(inner),
            NodeKind::Junction {
                conjunction,
                bulleted,
                items,
            } => self.junction(*conjunction, *bulleted, items, span),
            NodeKind::Binding(binding, binders, body) => {
                self.binding(*binding, binders, body, span)
            }
            NodeKind::Apply(function, args) => self.apply(function, args, span),
            NodeKind::Label(name, params, body) => self.label(name, params, body),
            NodeKind::Sequent { boxed, clauses } => {
                self.scoped(|this| this.sequent(*boxed, clauses, span))
            }
            NodeKind::New(signature, level, domain) => {
                self.new_symbol(signature, *level, domain.as_deref(), span)
            }
            _ => self.compound(node),
        }
    }

    fn compound(&mut self, node: &Node) -> ExprId {
        let kind = match &node.kind {
            NodeKind::Integer(value) => ExprKind::Int(value.unwrap_or(i64::MAX)),
            NodeKind::Decimal => ExprKind::Decimal,
            NodeKind::String(text) => ExprKind::String(self.intern(text)),
            NodeKind::Subscripted(builtin, operands) => {
                ExprKind::Builtin(*builtin, self.expressions(&operands[..]))
            }
            NodeKind::Product(sets) => ExprKind::Product(self.expressions(sets)),
            NodeKind::If(parts) => ExprKind::If(
                self.expression(&parts[0]),
                self.expression(&parts[1]),
                self.expression(&parts[2]),
            ),
            NodeKind::Case(arms, other) => self.case(arms, other.as_deref()),
            NodeKind::Let(items, body) => self.let_in(items, body),
            NodeKind::Set(items) => ExprKind::Set(self.expressions(items)),
            NodeKind::Tuple(items) => ExprKind::Tuple(self.expressions(items)),
            NodeKind::FunctionSet(sets) => {
                ExprKind::FunctionSet(self.expression(&sets[0]), self.expression(&sets[1]))
            }
            NodeKind::Record(fields) => ExprKind::Record(self.fields(fields)),
            NodeKind::RecordSet(fields) => ExprKind::RecordSet(self.fields(fields)),
            NodeKind::Field(record, field) => {
                ExprKind::Field(self.expression(record), self.intern(&field.text))
            }
            NodeKind::Except(base, replacements) => ExprKind::Except(
                self.expression(base),
                replacements
                    .iter()
                    .map(|replacement| self.update(replacement))
                    .collect(),
            ),
            _ => unreachable!("`expression` resolves the other forms"),
        };
        self.push(kind, node.span)
    }

    pub(super) fn expressions(&mut self, nodes: &[Node]) -> Vec<ExprId> {
        let mut ids = Vec::with_capacity(nodes.len());
        for node in nodes {
            ids.push(self.expression(node));
        }
        ids
    }

    fn junction(
        &mut self,
        conjunction: bool,
        bulleted: bool,
        items: &[Node],
        span: Span,
    ) -> ExprId {
        let items = self.expressions(items);
        let kind = if conjunction {
            ExprKind::And(items)
        } else {
            ExprKind::Or(items)
        };
        if bulleted {
            self.push(kind, span)
        } else {
            self.push_shaped(Shape::Chain, kind, span)
        }
    }

    fn case(&mut self, arms: &[(Node, Node)], other: Option<&Node>) -> ExprKind {
        let arms = arms
            .iter()
            .map(|(guard, value)| (self.expression(guard), self.expression(value)))
            .collect();
        ExprKind::Case(arms, other.map(|other| self.expression(other)))
    }

    fn fields(&mut self, fields: &[(Name, Node)]) -> Vec<(StrId, ExprId)> {
        let mut resolved: Vec<(StrId, ExprId)> = Vec::new();
        for (name, value) in fields {
            let field = self.intern(&name.text);
            if resolved.iter().any(|&(earlier, _)| earlier == field) {
                self.error(
                    name.span,
                    format!("the field `{}` is given twice", name.text),
                );
            }
            resolved.push((field, self.expression(value)));
        }
        resolved
    }

    fn apply(&mut self, function: &Node, args: &[Node], span: Span) -> ExprId {
        let function = self.expression(function);
        if let ExprKind::Call(def, _) = self.spec[function].kind
            && let def = &self.spec[def]
            && def.kind == crate::DefKind::Function
            && let Some(ExprKind::Function(bounds, _)) =
                self.spec.exprs.get(def.body.index()).map(|body| &body.kind)
            && let declared = bounds.len()
            && args.len() > 1
            && args.len() != declared
        {
            let message = format!(
                "the function `{}` takes {}, but is given {}",
                def.name,
                count(declared, "argument"),
                args.len()
            );
            self.error(span, message);
        }
        let argument = self.index(args);
        self.push(ExprKind::Apply(function, argument), span)
    }

    /// One argument stands for itself, and several for their tuple.
    fn index(&mut self, args: &[Node]) -> ExprId {
        if let [only] = args {
            return self.expression(only);
        }
        let span = args
            .iter()
            .map(|arg| arg.span)
            .reduce(Span::to)
            .unwrap_or_default();
        let items = self.expressions(args);
        self.push(ExprKind::Tuple(items), span)
    }

    fn update(&mut self, replacement: &Replacement) -> Update {
        let path = replacement
            .path
            .iter()
            .map(|step| self.index(step))
            .collect();
        self.old_values.push(None);
        let value = self.expression(&replacement.value);
        Update {
            path,
            old: self.old_values.pop().flatten(),
            value,
        }
    }

    pub(super) fn old_value(&mut self, span: Span) -> ExprId {
        let Some(known) = self.old_values.pop() else {
            let error = Diagnostic::error(span, "`@` has no meaning here");
            return self
                .invalid(error.with_hint(
                    "`@` is the old value, and only on the right of `=` in an `EXCEPT`",
                ));
        };
        let local = known.unwrap_or_else(|| {
            self.new_local(Declaration {
                name: "@".to_owned(),
                arity: 0,
                span,
            })
        });
        self.old_values.push(Some(local));
        self.push(ExprKind::Local(local, Vec::new()), span)
    }

    fn binding(&mut self, binding: Binding, binders: &[Binder], body: &Node, span: Span) -> ExprId {
        let (mut bounds, body) = self.bound_body(binders, body);
        let kind = match binding {
            Binding::Forall => ExprKind::Forall(bounds, body),
            Binding::Exists => ExprKind::Exists(bounds, body),
            Binding::TemporalForall => ExprKind::TemporalForall(bound_names(&bounds), body),
            Binding::TemporalExists => ExprKind::TemporalExists(bound_names(&bounds), body),
            Binding::Choose => ExprKind::Choose(bounds.remove(0), body),
            Binding::Filter => ExprKind::Filter(bounds.remove(0), body),
            Binding::Map => ExprKind::Map(bounds, body),
            Binding::Function => ExprKind::Function(bounds, body),
            Binding::Lambda => {
                let error = Diagnostic::error(
                    span,
                    "a value is expected here, and `LAMBDA` makes an operator",
                );
                return self.invalid(error.with_hint(r"a function is written `[x \in S |-> e]`"));
            }
        };
        self.push(kind, span)
    }

    pub(super) fn bound_body(&mut self, binders: &[Binder], body: &Node) -> (Vec<Bound>, ExprId) {
        self.scoped(|this| {
            let bounds = this.bounds(binders);
            let body = this.under(&bounds, body);
            (bounds, body)
        })
    }

    /// Resolves every domain, and only then brings the names into the innermost scope.
    pub(super) fn bounds(&mut self, binders: &[Binder]) -> Vec<Bound> {
        let domains: Vec<_> = binders
            .iter()
            .map(|binder| binder.domain.as_ref().map(|domain| self.expression(domain)))
            .collect();
        let mut bounds = Vec::new();
        for (binder, domain) in binders.iter().zip(domains) {
            let locals: Vec<_> = binder.names.iter().map(|name| self.bind(name, 0)).collect();
            if binder.tuple {
                bounds.push(Bound {
                    pattern: Pattern::Tuple(locals),
                    domain,
                });
                continue;
            }
            for (index, local) in locals.into_iter().enumerate() {
                let domain = domain.map(|domain| {
                    if index == 0 {
                        domain
                    } else {
                        self.copy_expression(domain, &[]).1
                    }
                });
                bounds.push(Bound {
                    pattern: Pattern::Name(local),
                    domain,
                });
            }
        }
        bounds
    }
}

pub(super) fn bound_names(bounds: &[Bound]) -> Vec<LocalId> {
    bounds
        .iter()
        .flat_map(|bound| bound.pattern.locals())
        .copied()
        .collect()
}
