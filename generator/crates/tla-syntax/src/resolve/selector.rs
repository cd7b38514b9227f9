//! Resolves references to parts of a definition: `Op!2`, `Op!label`, `Op!(x)` and `Op!:`.
//! The part is copied into a definition of its own, whose parameters are the names it is under.

use super::expression::bound_names;
use super::path::{Head, Resolved, Role, refuse};
use super::scope::Meaning;
use super::{Label, NO_BODY, Resolver, Shape};
use crate::ast::{Segment, Selector};
use crate::kind::count;
use crate::{Bound, DefId, DefKind, ExprId, ExprKind, LocalId, Span, parser};

/// How far a reference has come.
struct Cursor {
    part: ExprId,
    params: Vec<LocalId>,
    args: Vec<ExprId>,
    /// The labels that may come next; absent after a selector by position.
    labels: Option<Vec<Label>>,
    /// The definitions of the `LET`s that were entered.
    lets: Vec<DefId>,
    /// Whether selectors come with their arguments.
    applied: bool,
    /// Whether a recursive definition of a `LET` was entered, which a copy would cut off from itself.
    is_severed: bool,
}

impl Resolver {
    pub(super) fn subexpression(
        &mut self,
        head: &Head,
        wanted: Role,
        span: Span,
    ) -> Resolved<ExprId> {
        if let Some(span) = self.not_equal_sign(&head.rest[0]) {
            return Err(Box::new(parser::not_equal(span)));
        }
        let target = match &head.meaning {
            Meaning::Def(target) if self.spec[target.def].body != NO_BODY => target,
            _ => {
                let error = crate::Diagnostic::error(
                    span,
                    format!(
                        "`{}` is not an instance or a finished definition, so `!` cannot follow it",
                        head.name.text
                    ),
                );
                return Err(Box::new(
                    error.with_hint("`![key] = value` belongs inside `[f EXCEPT ...]`"),
                ));
            }
        };
        let applied = matches!(wanted, Role::Value | Role::Fact);
        let args = if applied {
            target.passed(self.arguments(head)?)
        } else {
            Vec::new()
        };
        let mut cursor = Cursor {
            part: self.spec[target.def].body,
            params: self.spec[target.def].params.clone(),
            args,
            labels: Some(self.labels_of(target.def)),
            lets: Vec::new(),
            is_severed: false,
            applied,
        };
        let mut rest = head.rest;
        while let Some((segment, after)) = rest.split_first() {
            rest = after;
            self.select(&mut cursor, segment, &mut rest)?;
        }
        self.extract(cursor, head, wanted, span)
    }

    /// The `!=` of `x != -1`, which the grammar takes for `x!= - 1`, with the selector `=`.
    fn not_equal_sign(&self, segment: &Segment) -> Option<Span> {
        let span = Span {
            start: segment.span.start - 1,
            ..segment.span
        };
        (self.spec.sources.text(span) == "!=").then_some(span)
    }

    fn labels_of(&self, def: DefId) -> Vec<Label> {
        self.labels.get(&def).cloned().unwrap_or_default()
    }

    fn select(
        &mut self,
        cursor: &mut Cursor,
        segment: &Segment,
        rest: &mut &[Segment],
    ) -> Resolved<()> {
        match (&segment.selector, cursor.labels.take()) {
            (Selector::Name(name), Some(labels)) => {
                let Some(label) = labels.into_iter().find(|label| label.name == *name) else {
                    return refuse(segment.span, format!("there is no label `{name}` here"));
                };
                self.enter_binder(cursor, &label.params, segment)?;
                cursor.lets.extend(self.lets_above(cursor.part, label.body));
                (cursor.part, cursor.labels) = (label.body, Some(label.inner));
            }
            (Selector::Name(name), None) => self.enter_let_definition(cursor, name, segment)?,
            (Selector::Whole, Some(_))
                if rest
                    .first()
                    .is_none_or(|next| matches!(next.selector, Selector::Name(_))) => {}
            (Selector::Whole, _) => {
                return refuse(
                    segment.span,
                    "`!:` must follow a name, and come last or before another name",
                );
            }
            (Selector::Body, _) => {
                let Some((names, body)) = bound_body(&self.spec[cursor.part].kind) else {
                    return refuse(segment.span, "the selected expression binds no names");
                };
                self.enter_binder(cursor, &names, segment)?;
                cursor.part = body;
            }
            (position, _) => {
                let Some(part) = self.operand(cursor, position, rest) else {
                    return refuse(segment.span, "the selected expression has no such operand");
                };
                cursor.part = part;
            }
        }
        Ok(())
    }

    fn enter_binder(
        &mut self,
        cursor: &mut Cursor,
        params: &[LocalId],
        segment: &Segment,
    ) -> Resolved<()> {
        if cursor.applied && params.len() != segment.args.len() {
            return refuse(
                segment.span,
                format!("this selector takes {}", count(params.len(), "argument")),
            );
        }
        cursor.params.extend(params);
        for (arg, &param) in segment.args.iter().zip(params) {
            cursor.args.push(self.argument(arg, self.spec[param].arity));
        }
        Ok(())
    }

    fn enter_let_definition(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        segment: &Segment,
    ) -> Resolved<()> {
        let defs = match &self.spec[cursor.part].kind {
            ExprKind::Let(defs, _) => defs.as_slice(),
            _ => &[],
        };
        let Some(&def) = defs.iter().find(|&&def| self.spec[def].name == name) else {
            return refuse(
                segment.span,
                format!("the selected expression is not a `LET` that defines `{name}`"),
            );
        };
        // The cursor takes over this definition's parameters, so a copy must not bind them again.
        cursor
            .lets
            .extend(defs.iter().take_while(|&&earlier| earlier != def));
        cursor.is_severed |= defs.iter().any(|&def| self.spec[def].recursive);
        self.enter_binder(cursor, &self.spec[def].params.clone(), segment)?;
        cursor.part = self.spec[def].body;
        cursor.labels = Some(self.labels_of(def));
        Ok(())
    }

    /// The definitions of every `LET` on the way from `from` down to `part`.
    fn lets_above(&self, from: ExprId, part: ExprId) -> Vec<DefId> {
        let mut defs = Vec::new();
        let mut current = Some(from);
        while let Some(id) = current.filter(|&id| id != part) {
            if let ExprKind::Let(inner, _) = &self.spec[id].kind {
                defs.extend(inner);
            }
            // Ids rise from children to parents, so the first child at or above `part` holds it.
            current = self.spec[id]
                .kind
                .children()
                .into_iter()
                .filter(|&child| child >= part)
                .min();
        }
        defs
    }

    fn operand(
        &mut self,
        cursor: &mut Cursor,
        position: &Selector,
        rest: &mut &[Segment],
    ) -> Option<ExprId> {
        let crate::Expr { kind, span, .. } = self.spec[cursor.part].clone();
        let is_chain = self.shapes.get(&cursor.part) == Some(&Shape::Chain);
        let operands = match kind {
            ExprKind::And(mut items) if is_chain && items.len() > 2 => {
                let last = items.pop()?;
                vec![
                    self.push_shaped(Shape::Chain, ExprKind::And(items), span),
                    last,
                ]
            }
            ExprKind::Or(mut items) if is_chain && items.len() > 2 => {
                let last = items.pop()?;
                vec![
                    self.push_shaped(Shape::Chain, ExprKind::Or(items), span),
                    last,
                ]
            }
            ExprKind::Let(defs, body) => {
                cursor.lets.extend(defs);
                vec![body]
            }
            ExprKind::Case(arms, other) => {
                let arms = arms
                    .into_iter()
                    .map(|(guard, value)| [Some(guard), Some(value)]);
                let arm = pick(
                    &arms
                        .chain(other.map(|other| [None, Some(other)]))
                        .collect::<Vec<_>>(),
                    position,
                )?;
                return pick(&arm, &rest.split_off_first()?.selector)?;
            }
            ExprKind::Except(base, _) => vec![base],
            ExprKind::Field(record, field) => {
                vec![record, self.push(ExprKind::String(field), span)]
            }
            kind => {
                let mut operands = kind.children();
                if bound_body(&kind).is_some() {
                    operands.pop();
                    operands.dedup_by_key(|domain| self.spec[*domain].span);
                }
                operands
            }
        };
        pick(&operands, position)
    }

    fn extract(
        &mut self,
        cursor: Cursor,
        head: &Head,
        wanted: Role,
        span: Span,
    ) -> Resolved<ExprId> {
        let Cursor {
            mut part,
            mut params,
            args,
            lets,
            is_severed,
            ..
        } = cursor;
        if wanted == Role::Definition || wanted == Role::Fact && !self.is_expression(part) {
            return Ok(self.push(ExprKind::Bool(true), span));
        }
        match (&self.spec[part].kind, wanted) {
            _ if !self.is_expression(part) => {
                return refuse(
                    span,
                    "this selects a part of a proof, and not an expression",
                );
            }
            (ExprKind::Lambda(inner, body), Role::Operator(_)) => {
                params.extend(inner);
                part = *body;
            }
            (ExprKind::Lambda(..), _) => {
                return refuse(span, "this selects an operator, and not an expression");
            }
            _ => {}
        }
        if matches!(wanted, Role::Operator(arity) if arity != params.len()) {
            return refuse(
                span,
                format!(
                    "this selects an operator of {}, which does not fit here",
                    count(params.len(), "argument")
                ),
            );
        }
        if is_severed {
            part = self.push(
                ExprKind::Unsupported("a reference into a recursive `LET`"),
                span,
            );
        } else if !lets.is_empty() {
            part = self.push(ExprKind::Let(lets, part), self.spec[part].span);
        }
        let (params, body) = self.copy_expression(part, &params);
        if matches!(wanted, Role::Operator(_)) {
            return Ok(self.push(ExprKind::Lambda(params, body), span));
        }
        let def = self.new_def(&head.name, DefKind::Operator, params, body);
        self.unowned.pop();
        self.spec.defs[def.index()].nested = true;
        let call = self.push(ExprKind::Call(def, args), span);
        Ok(self.push(ExprKind::Let(vec![def], call), span))
    }
}

fn pick<T: Copy>(operands: &[T], position: &Selector) -> Option<T> {
    match (position, operands) {
        (Selector::Operand(number), _) => operands.get(number.checked_sub(1)?).copied(),
        (Selector::Right, [_, right]) => Some(*right),
        _ => None,
    }
}

/// The names that an expression binds, and the body in which they are bound.
pub(super) fn bound_body(kind: &ExprKind) -> Option<(Vec<LocalId>, ExprId)> {
    use ExprKind::*;
    let one = |bound: &Bound| bound.pattern.locals().to_vec();
    match kind {
        Forall(bounds, body)
        | Exists(bounds, body)
        | Map(bounds, body)
        | Function(bounds, body) => Some((bound_names(bounds), *body)),
        Choose(bound, body) | Filter(bound, body) => Some((one(bound), *body)),
        Lambda(names, body) | TemporalForall(names, body) | TemporalExists(names, body) => {
            Some((names.clone(), *body))
        }
        _ => None,
    }
}
