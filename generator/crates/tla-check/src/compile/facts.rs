//! What is known about each expression before it runs: its levels, its shape and its effects.
//! The parser's levels do not serve, since the configuration can replace any definition.

use tla_syntax::{Builtin, DefKind, ExprId, ExprKind, Level, Spec};

use super::meanings::{Meaning, Meanings};
use super::{Native, Op, Shape, Tool};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Facts {
    pub(super) level: Level,
    pub(super) own_level: Level,
    pub(super) shape: Shape,
    pub(super) has_effect: bool,
}

impl Facts {
    fn absorb(&mut self, other: Facts) {
        self.level = self.level.max(other.level);
        self.own_level = self.own_level.max(other.own_level);
        self.has_effect |= other.has_effect;
    }

    fn raise(&mut self, level: Level) {
        self.level = self.level.max(level);
        self.own_level = self.own_level.max(level);
    }
}

/// The facts of every expression, by its id.
pub(super) fn infer(spec: &Spec, meanings: &Meanings) -> Vec<Facts> {
    let children: Vec<_> = spec.exprs.iter().map(|expr| expr.kind.children()).collect();
    let mut inference = Inference {
        spec,
        meanings,
        facts: vec![Facts::default(); spec.exprs.len()],
        parameters: vec![Level::Constant; spec.locals.len()],
        lambda_arguments: Level::Constant,
        changed: true,
    };
    while std::mem::take(&mut inference.changed) {
        for (id, children) in (0..).map(ExprId).zip(&children) {
            inference.visit(id, children);
        }
    }
    inference.facts
}

/// Every fact only grows, so repeated passes reach a fixed point.
struct Inference<'a> {
    spec: &'a Spec,
    meanings: &'a Meanings,
    facts: Vec<Facts>,
    /// The highest level of any argument of each parameter.
    parameters: Vec<Level>,
    /// The same for the parameters of all lambdas together.
    lambda_arguments: Level,
    changed: bool,
}

impl Inference<'_> {
    fn visit(&mut self, id: ExprId, children: &[ExprId]) {
        let mut facts = Facts::default();
        for child in children {
            facts.absorb(self.facts[child.index()]);
        }
        let (kind, meanings) = (&self.spec[id].kind, self.meanings);
        facts.shape = self.shape(kind, children);
        // An operator that takes an action and gives less has it only under an `ENABLED`.
        let level = |id: &ExprId| self.spec[*id].level;
        if matches!(kind, ExprKind::Call(def, _) if !self.spec[*def].library)
            && children.iter().any(|it| level(it) == Level::Action)
            && level(&id) < Level::Action
        {
            facts.level = facts.level.min(Level::State);
            facts.own_level = facts.own_level.min(Level::State);
        }
        match kind {
            ExprKind::Variable(_) => facts.raise(Level::State),
            ExprKind::Local(local, _) => {
                grow(&mut self.lambda_arguments, facts.level, &mut self.changed);
                facts.level = facts.level.max(self.parameters[local.index()]);
            }
            ExprKind::Lambda(parameters, _) => {
                for parameter in parameters {
                    let level = &mut self.parameters[parameter.index()];
                    grow(level, self.lambda_arguments, &mut self.changed);
                }
            }
            ExprKind::Call(def, _) => self.call(
                meanings.of_call(self.spec, *def, self.spec[id].span),
                children,
                &mut facts,
            ),
            ExprKind::Constant(constant, _) => {
                if let Some(meaning) = meanings.of_constant(*constant) {
                    self.call(meaning, children, &mut facts);
                }
            }
            ExprKind::Builtin(Builtin::Enabled, _) => {
                (facts.level, facts.own_level) = (Level::State, Level::State);
            }
            ExprKind::Builtin(builtin, _) => facts.raise(level_of(*builtin)),
            ExprKind::TemporalForall(..) | ExprKind::TemporalExists(..) => {
                facts.raise(Level::Temporal);
            }
            _ => {}
        }
        let known = &mut self.facts[id.index()];
        facts.shape = facts.shape.max(known.shape);
        self.changed |= *known != facts;
        *known = facts;
    }

    fn call(&mut self, meaning: &Meaning, arguments: &[ExprId], facts: &mut Facts) {
        match meaning {
            Meaning::Def(def) => {
                let def = &self.spec[*def];
                for (parameter, argument) in def.params.iter().rev().zip(arguments.iter().rev()) {
                    let level = &mut self.parameters[parameter.index()];
                    grow(level, self.facts[argument.index()].level, &mut self.changed);
                }
                let body = self.facts[def.body.index()];
                // Only a nested definition can see parameters other than this call's arguments.
                let level = if def.nested {
                    body.level
                } else {
                    body.own_level
                };
                facts.absorb(Facts { level, ..body });
                if def.kind == DefKind::VariableSubstitution {
                    facts.raise(Level::State);
                }
                let is_recursive = def.recursive && def.kind == DefKind::Function;
                facts.shape = if is_recursive {
                    Shape::Recursive
                } else {
                    body.shape
                };
            }
            Meaning::Op(Op::Sequences | Op::Infinite(_), _) => facts.shape = Shape::Set,
            Meaning::Op(Op::Native(Native::Tool(Tool::Get | Tool::GetOrDefault)), _) => {
                facts.raise(Level::State);
            }
            Meaning::Op(Op::Native(Native::Tool(tool)), _) => facts.has_effect |= tool.has_effect(),
            Meaning::Op(..) => {}
        }
    }

    fn shape(&self, kind: &ExprKind, children: &[ExprId]) -> Shape {
        let shape = |child: &ExprId| self.facts[child.index()].shape;
        let is_set = |child: &ExprId| shape(child) == Shape::Set;
        let set_if = |condition| if condition { Shape::Set } else { Shape::Plain };
        match kind {
            ExprKind::Function(..) => Shape::Function,
            ExprKind::FunctionSet(..) | ExprKind::RecordSet(_) | ExprKind::Product(_) => Shape::Set,
            ExprKind::Set(elements) if elements.iter().any(is_set) => Shape::Family,
            ExprKind::Map(_, body) if is_set(body) => Shape::Family,
            ExprKind::Filter(..) => set_if(is_set(&children[0])),
            ExprKind::Let(_, body) => shape(body),
            ExprKind::If(_, yes, no) => shape(yes).max(shape(no)),
            ExprKind::Builtin(builtin, _) => set_if(match builtin {
                Builtin::PowerSet | Builtin::Strings => true,
                Builtin::Union => children.iter().any(is_set),
                Builtin::Intersect => children.iter().all(is_set),
                Builtin::Difference => is_set(&children[0]),
                Builtin::BigUnion => shape(&children[0]) == Shape::Family,
                _ => false,
            }),
            _ => Shape::Plain,
        }
    }
}

fn grow(level: &mut Level, to: Level, changed: &mut bool) {
    *changed |= to > *level;
    *level = to.max(*level);
}

fn level_of(builtin: Builtin) -> Level {
    use Builtin::*;
    match builtin {
        Prime | Unchanged | Compose | BoxAction | AngleAction => Level::Action,
        WeakFair | StrongFair | Always | Eventually | LeadsTo | WhilePlus => Level::Temporal,
        _ => Level::Constant,
    }
}
