//! Temporal formulas with their negations pushed down to the atoms.
//! An atom is a state predicate or an action, numbered so that a step is a set of numbers.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::compile::Fairness;

pub(crate) type FormulaId = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Atom {
        index: u32,
        is_action: bool,
        holds: bool,
    },
    /// With no parts, `TRUE`.
    And(Vec<FormulaId>),
    /// With no parts, `FALSE`.
    Or(Vec<FormulaId>),
    Always(FormulaId),
    Eventually(FormulaId),
    /// A fairness condition on two atoms, with the formula that it abbreviates.
    Fair {
        condition: Condition,
        meaning: FormulaId,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) fairness: Fairness,
    pub(crate) enabled: u32,
    pub(crate) taken: u32,
}

/// Each distinct formula, once.
#[derive(Default)]
pub(crate) struct Formulas(IndexSet<Formula, FxBuildHasher>);

impl Formulas {
    pub(super) fn get(&self, id: FormulaId) -> &Formula {
        &self.0[id as usize]
    }

    pub(super) fn add(&mut self, formula: Formula) -> FormulaId {
        self.0.insert_full(formula).0 as u32
    }

    pub(super) fn constant(&mut self, truth: bool) -> FormulaId {
        self.junction(truth, Vec::new())
    }

    pub(crate) fn is_false(&self, id: FormulaId) -> bool {
        matches!(self.get(id), Formula::Or(parts) if parts.is_empty())
    }

    /// A conjunction or a disjunction, flattened, with its constant parts folded.
    pub(crate) fn junction(&mut self, is_and: bool, parts: Vec<FormulaId>) -> FormulaId {
        let mut flat = Vec::new();
        for part in parts {
            match (self.get(part), is_and) {
                (Formula::And(inner), true) | (Formula::Or(inner), false) => flat.extend(inner),
                (Formula::And(inner) | Formula::Or(inner), _) if inner.is_empty() => return part,
                _ => flat.push(part),
            }
        }
        match flat[..] {
            [only] => only,
            _ if is_and => self.add(Formula::And(flat)),
            _ => self.add(Formula::Or(flat)),
        }
    }

    /// `[]body` or `<>body`.
    pub(super) fn modal(&mut self, is_always: bool, body: FormulaId) -> FormulaId {
        match (self.get(body), is_always) {
            (Formula::Always(_), true) | (Formula::Eventually(_), false) => body,
            (_, true) => self.add(Formula::Always(body)),
            (_, false) => self.add(Formula::Eventually(body)),
        }
    }

    /// A fairness condition, or its negation.
    pub(super) fn fair(&mut self, condition: Condition, holds: bool) -> FormulaId {
        let mut atom = |index, is_action, holds| {
            self.add(Formula::Atom {
                index,
                is_action,
                holds,
            })
        };
        let disabled = atom(condition.enabled, false, !holds);
        let taken = atom(condition.taken, true, holds);
        let meaning = match condition.fairness {
            Fairness::Weak => {
                let either = self.junction(!holds, vec![disabled, taken]);
                self.in_the_limit(holds, either)
            }
            Fairness::Strong => {
                let parts = vec![
                    self.in_the_limit(!holds, disabled),
                    self.in_the_limit(holds, taken),
                ];
                self.junction(!holds, parts)
            }
        };
        if holds {
            self.add(Formula::Fair { condition, meaning })
        } else {
            meaning
        }
    }

    /// `[]<>body` or `<>[]body`.
    fn in_the_limit(&mut self, is_recurring: bool, body: FormulaId) -> FormulaId {
        let inner = self.modal(!is_recurring, body);
        self.modal(is_recurring, inner)
    }

    pub(super) fn conjuncts(&self, id: FormulaId) -> Vec<FormulaId> {
        match self.get(id) {
            Formula::And(parts) => parts.clone(),
            _ => vec![id],
        }
    }

    pub(super) fn parts(&self, id: FormulaId) -> &[FormulaId] {
        match self.get(id) {
            Formula::Atom { .. } => &[],
            Formula::And(parts) | Formula::Or(parts) => parts,
            Formula::Always(body)
            | Formula::Eventually(body)
            | Formula::Fair { meaning: body, .. } => std::slice::from_ref(body),
        }
    }

    /// Whether actions occur only as TLC allows: right under an outermost `[]<>` or `<>[]`.
    pub(super) fn has_tlc_form(&self, id: FormulaId) -> bool {
        let is_modal = |it: &Formula| matches!(it, Formula::Always(_) | Formula::Eventually(_));
        let is_action = |it: &Formula| {
            matches!(
                it,
                Formula::Atom {
                    is_action: true,
                    ..
                }
            )
        };
        match (self.get(id), self.parts(id)) {
            (Formula::And(_) | Formula::Or(_) | Formula::Fair { .. }, parts) => {
                parts.iter().all(|&part| self.has_tlc_form(part))
            }
            (_, &[inner])
                if is_modal(self.get(inner)) && !self.has(self.parts(inner)[0], &is_modal) =>
            {
                true
            }
            (_, &[inner]) if matches!(self.get(inner), Formula::Fair { .. }) => true,
            _ => !self.has(id, &is_action),
        }
    }

    fn has(&self, id: FormulaId, test: &dyn Fn(&Formula) -> bool) -> bool {
        test(self.get(id)) || self.parts(id).iter().any(|&part| self.has(part, test))
    }
}

/// The atoms that hold on one step, as bits. A state predicate is about the first state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Letter(pub(super) Box<[u64]>);

impl std::borrow::Borrow<[u64]> for Letter {
    fn borrow(&self) -> &[u64] {
        &self.0
    }
}

impl Letter {
    pub(super) fn has(&self, atom: u32) -> bool {
        has_bit(&self.0, atom)
    }
}

pub(crate) fn has_bit(words: &[u64], bit: u32) -> bool {
    words[bit as usize / 64] >> (bit % 64) & 1 == 1
}
