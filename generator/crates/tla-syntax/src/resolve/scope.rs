//! What each name in scope means, and what a module offers to others.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::primitive::Primitive;
use crate::{Assumption, ConstId, DefId, ExprId, LocalId, Span, Symbol, VarId};

#[derive(Clone, Default)]
pub(super) struct Frame {
    pub names: BTreeMap<String, Entry>,
    pub modules: BTreeMap<String, Rc<Interface>>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub meaning: Meaning,
    /// Marked `LOCAL`, so other modules do not get it.
    pub local: bool,
    pub span: Span,
}

#[derive(Clone, PartialEq)]
pub(super) enum Meaning {
    Variable(VarId),
    Constant(ConstId),
    Local(LocalId),
    Def(Target),
    Primitive(Primitive),
    /// The `I` of `I == INSTANCE M`.
    Instance,
    /// A proof step that states nothing.
    Step {
        defines: bool,
    },
}

/// A definition as it is reached through any number of instances.
#[derive(Clone, PartialEq)]
pub(super) struct Target {
    pub def: DefId,
    pub instance_params: Vec<InstanceParam>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct InstanceParam {
    pub arity: usize,
    /// Whether the definition takes it. One that needs no substitution is not copied.
    pub passed: bool,
}

/// What other modules can get from a module.
pub(super) struct Interface {
    pub frame: Frame,
    pub assumptions: Vec<Assumption>,
}

impl Interface {
    /// The names that are not `LOCAL`.
    pub(super) fn exported(&self) -> impl Iterator<Item = (&String, &Entry)> {
        self.frame.names.iter().filter(|(_, entry)| !entry.local)
    }
}

impl Meaning {
    /// The variable or constant that it is, if it is one.
    pub(super) fn declared_symbol(&self) -> Option<Symbol> {
        match *self {
            Meaning::Variable(variable) => Some(Symbol::Variable(variable)),
            Meaning::Constant(constant) => Some(Symbol::Constant(constant)),
            _ => None,
        }
    }
}

impl Target {
    pub(super) fn direct(def: DefId) -> Target {
        Target {
            def,
            instance_params: Vec::new(),
        }
    }

    /// Drops the arguments that the definition does not take.
    pub(super) fn passed(&self, args: Vec<ExprId>) -> Vec<ExprId> {
        let kept = self
            .instance_params
            .iter()
            .map(|param| param.passed)
            .chain(std::iter::repeat(true));
        args.into_iter()
            .zip(kept)
            .filter_map(|(arg, kept)| kept.then_some(arg))
            .collect()
    }
}
