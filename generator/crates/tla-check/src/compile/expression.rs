//! Compiles each kind of expression, and hoists those that are closed and constant.

use std::rc::Rc;

use tla_syntax::{Bound, Builtin, ExprId, ExprKind, Level, Pattern, StrId, Update};

use super::compiler::{Compiler, Operation, hoisted, node};
use super::facts::Facts;
use super::meanings::{integer, no_value};
use super::{Fairness, Node, Op, Patterns, Universe};
use crate::error::{Error, ErrorKind};
use crate::value::{Items, Value};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, id: ExprId) -> Node {
        let facts = self.facts[id.index()];
        let (parts, is_closed) = self.noting_closure(|this| this.parts(id));
        let node = node(parts, self.spec[id].span, facts);
        if is_closed && facts.level == Level::Constant && !facts.has_effect {
            return hoisted(node);
        }
        node
    }

    pub(super) fn all(&mut self, ids: &[ExprId]) -> Vec<Node> {
        ids.iter().map(|&id| self.expression(id)).collect()
    }

    pub(super) fn parts(&mut self, id: ExprId) -> Operation {
        let (spec, meanings) = (self.spec, self.meanings);
        let leaf = |op| (op, Vec::new());
        match &spec[id].kind {
            ExprKind::Bool(truth) => leaf(Op::Value(Value::from(*truth))),
            ExprKind::Int(number) if let Ok(number) = integer(*number) => leaf(Op::Value(number)),
            ExprKind::Int(_) | ExprKind::Decimal => {
                let (span, text) = (spec[id].span, spec.sources.text(spec[id].span));
                let error = Error::fault(format!("{text} does not fit TLC's 32-bit integers"));
                leaf(Op::Fault(
                    self.bad_number.get_or_insert(error.at(span)).clone(),
                ))
            }
            ExprKind::String(text) => leaf(Op::Value(self.string(*text))),
            ExprKind::Variable(variable) => leaf(Op::Variable(variable.0)),
            ExprKind::Constant(constant, arguments) => match meanings.of_constant(*constant) {
                Some(meaning) => self.call_on(meaning, arguments),
                None => leaf(Op::Fault(no_value(&spec[*constant].name))),
            },
            ExprKind::Local(local, arguments) => self.local(*local, arguments),
            ExprKind::Call(def, arguments) => {
                let call = self.call_on(meanings.of_call(spec, *def, spec[id].span), arguments);
                self.mapped(*def, id, call)
            }
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, id),
            ExprKind::Lambda(parameters, body) => {
                let body = self.with_parameters(parameters, |this| this.expression(*body));
                (Op::Lambda, vec![body])
            }
            ExprKind::And(items) => (Op::And, self.all(items)),
            ExprKind::Or(items) => (Op::Or, self.all(items)),
            ExprKind::If(condition, yes, no) => (Op::If, self.all(&[*condition, *yes, *no])),
            kind @ ExprKind::Case(..) => (Op::Case, self.all(&kind.children())),
            ExprKind::Let(defs, body) => self.let_in(defs, *body),
            ExprKind::Forall(bounds, body) => self.binder(Op::Forall, bounds, *body),
            ExprKind::Exists(bounds, body) => self.binder(Op::Exists, bounds, *body),
            ExprKind::Map(bounds, body) => self.binder(Op::Map, bounds, *body),
            ExprKind::Function(bounds, body) => self.binder(Op::Function, bounds, *body),
            ExprKind::Choose(bound, body) => {
                self.binder(Op::Choose, std::slice::from_ref(bound), *body)
            }
            ExprKind::Filter(bound, body) => {
                self.binder(Op::Filter, std::slice::from_ref(bound), *body)
            }
            ExprKind::TemporalForall(..) | ExprKind::TemporalExists(..) => leaf(Op::Fault(
                Error::fault("`\\EE` and `\\AA` cannot be model-checked"),
            )),
            ExprKind::Set(items) => (Op::Set, self.all(items)),
            ExprKind::Tuple(items) => (Op::Tuple, self.all(items)),
            ExprKind::Product(items) => (Op::Product, self.all(items)),
            ExprKind::FunctionSet(from, to) => (Op::FunctionSet, self.all(&[*from, *to])),
            ExprKind::Apply(function, key) => (Op::Apply, self.all(&[*function, *key])),
            ExprKind::Field(record, name) => {
                let key = Node::constant(self.string(*name), spec[id].span);
                (Op::Apply, vec![self.expression(*record), key])
            }
            ExprKind::Record(fields) => self.record(Op::Record, fields),
            ExprKind::RecordSet(fields) => self.record(Op::RecordSet, fields),
            ExprKind::Except(base, updates) => {
                let mut arguments = vec![self.expression(*base)];
                arguments.extend(updates.iter().map(|update| self.update(update)));
                (Op::Except, arguments)
            }
            ExprKind::Unsupported(construct) => leaf(Op::Fault(Error::unsupported(construct))),
        }
    }

    fn string(&self, text: StrId) -> Value {
        self.symbols.string(&self.spec[text])
    }

    fn binder(&mut self, op: fn(Patterns) -> Op, bounds: &[Bound], body: ExprId) -> Operation {
        let Some(domains) = bounds
            .iter()
            .map(|it| it.domain)
            .collect::<Option<Vec<_>>>()
        else {
            return (Op::Fault(unbounded(&op(Patterns::default()))), Vec::new());
        };
        let mut arguments = self.all(&domains);
        let names = bounds.iter().flat_map(|bound| bound.pattern.locals());
        arguments.push(self.with_bound(&names.copied().collect::<Vec<_>>(), body));
        let patterns = bounds.iter().map(|bound| match &bound.pattern {
            Pattern::Name(_) => None,
            Pattern::Tuple(names) => Some(names.len() as u32),
        });
        (op(patterns.collect()), arguments)
    }

    fn record(&mut self, op: fn(Rc<Items>) -> Op, fields: &[(StrId, ExprId)]) -> Operation {
        let mut fields: Vec<_> = fields.iter().map(|it| (self.string(it.0), it.1)).collect();
        fields.sort();
        let (names, values): (Vec<Value>, Vec<ExprId>) = fields.into_iter().unzip();
        match Value::set(names).items() {
            Some(names) if names.values.len() == values.len() => {
                (op(names.clone()), self.all(&values))
            }
            _ => (
                Op::Fault(Error::fault("a field is named twice")),
                Vec::new(),
            ),
        }
    }

    fn update(&mut self, update: &Update) -> Node {
        let mut arguments = self.all(&update.path);
        let value = self.with_bound(update.old.as_slice(), update.value);
        let (span, facts) = (value.span, self.facts[update.value.index()]);
        arguments.push(value);
        node((Op::Update, arguments), span, facts)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], id: ExprId) -> Operation {
        let op = match builtin {
            Builtin::Booleans => Op::Value(Value::set([false, true].map(Value::from))),
            Builtin::Strings => Op::Infinite(Universe::Strings),
            Builtin::Not => Op::Not,
            Builtin::Implies => Op::Implies,
            Builtin::Equivalent => Op::Equivalent,
            Builtin::Equal => Op::Equal,
            Builtin::NotEqual => Op::NotEqual,
            Builtin::In => Op::In,
            Builtin::NotIn => Op::NotIn,
            Builtin::Subseteq => Op::Subseteq,
            Builtin::Union => Op::Union,
            Builtin::Intersect => Op::Intersect,
            Builtin::Difference => Op::Difference,
            Builtin::PowerSet => Op::PowerSet,
            Builtin::BigUnion => Op::BigUnion,
            Builtin::Domain => Op::Domain,
            Builtin::Prime => Op::Prime,
            Builtin::Unchanged => Op::Unchanged,
            Builtin::Enabled => self.enabled(),
            Builtin::BoxAction => Op::BoxAction,
            Builtin::AngleAction => Op::AngleAction,
            Builtin::WeakFair => return self.fair(Fairness::Weak, arguments, id),
            Builtin::StrongFair => return self.fair(Fairness::Strong, arguments, id),
            Builtin::Always => Op::Always,
            Builtin::Eventually => Op::Eventually,
            Builtin::LeadsTo => Op::LeadsTo,
            Builtin::Compose => Op::Fault(Error::fault(
                "action composition, `\\cdot`, cannot be model-checked",
            )),
            Builtin::WhilePlus => Op::Fault(Error::fault("`-+->` cannot be model-checked")),
        };
        (op, self.all(arguments))
    }

    fn fair(&mut self, fairness: Fairness, arguments: &[ExprId], id: ExprId) -> Operation {
        let span = self.spec[id].span;
        let at_level = |parts, level| Node {
            level,
            own_level: level,
            ..node(parts, span, Facts::default())
        };
        let operands = self.all(&[arguments[1], arguments[0]]);
        let step = at_level((Op::AngleAction, operands), Level::Action);
        let enabled = at_level((self.enabled(), vec![step.clone()]), Level::State);
        (Op::Fair(fairness), vec![enabled, step])
    }
}

fn unbounded(binder: &Op) -> Error {
    match binder {
        Op::Choose(_) => Error::new(ErrorKind::UnboundedChoose).with_hint(
            "write `CHOOSE x \\in S : ...`; for a sentinel, declare a CONSTANT, \
             or set the definition to itself in the configuration, as in `Nil = Nil`",
        ),
        _ => Error::fault("an unbounded quantifier cannot be evaluated")
            .with_hint("give the bound name a finite set, as in `\\E x \\in S : ...`"),
    }
}
