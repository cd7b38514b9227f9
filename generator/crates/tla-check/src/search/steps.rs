//! What the properties ask of each step from the state that is being expanded: whether it
//! satisfies their actions, and which atoms of their temporal formulas hold on it.

use super::outcome::Verdict;
use super::plan::Plan;
use super::relation::{Operands, Relation};
use crate::error::Result;
use crate::liveness::{Atom, has_bit};
use crate::value::Value;

pub(super) struct StepJudge<'a> {
    plan: &'a Plan<'a>,
    /// For each claim about steps and for each atom, the action's relation while it can be listed.
    claims: Vec<Option<Relation<'a>>>,
    atoms: Vec<Option<Relation<'a>>>,
    operands: Operands<'a>,
    /// Whether there is any relation, and whether the step at hand can be looked up in them.
    has_relations: bool,
    is_step_known: bool,
    /// The state predicates that hold in the state at hand, as bits.
    predicates: Vec<u64>,
}

/// A step from the state at hand.
#[derive(Clone, Copy)]
pub(super) struct Step<'s> {
    pub(super) state: &'s [Value],
    pub(super) next: &'s [Value],
    /// The variables that differ, as bits.
    pub(super) changed: u64,
    /// That of `state`.
    pub(super) level: u32,
}

impl<'a> StepJudge<'a> {
    pub(super) fn new(plan: &'a Plan<'a>) -> StepJudge<'a> {
        let mut operands = Operands::new(plan);
        let claims = Vec::from_iter(plan.step_claims().iter().map(|it| operands.relation(it.1)));
        let of_atom = |atom: &Atom<'a>| atom.needs.and_then(|_| operands.relation(atom.formula));
        let atoms = Vec::from_iter(plan.atoms.iter().map(of_atom));
        StepJudge {
            plan,
            has_relations: true,
            is_step_known: false,
            claims,
            atoms,
            operands,
            predicates: vec![0; plan.letter_length()],
        }
    }

    /// Moves on to the steps from another state.
    pub(super) fn start_from(&mut self, state: &[Value], level: u32) -> Result<()> {
        let plan = self.plan;
        if self.has_relations {
            self.operands.start_from(state);
            self.has_relations = false;
            for relation in self.claims.iter_mut().chain(&mut self.atoms) {
                relation.take_if(|it| it.start_from(state, &self.operands).is_none());
                self.has_relations |= relation.is_some();
            }
        }
        if plan.temporal_claims().is_empty() {
            return Ok(());
        }
        self.predicates.fill(0);
        plan.evaluator(level).run(state, |machine| {
            for (index, atom) in plan.atoms.iter().enumerate().filter(|it| !it.1.is_action) {
                // The atom for the step of a fairness condition follows that for its `ENABLED`.
                let step = self.atoms.get(index + 1).and_then(Option::as_ref);
                let listed = step.and_then(Relation::is_enabled);
                if listed.map_or_else(|| atom.formula.truth(machine), Ok)? {
                    set_bit(&mut self.predicates, index);
                }
            }
            Ok(())
        })
    }

    /// Moves on to another step, about which the two methods below are then asked.
    #[inline]
    pub(super) fn step_to(&mut self, step: Step) {
        self.is_step_known =
            self.has_relations && self.operands.step_to(step.next, step.changed).is_some();
    }

    #[inline]
    fn look_up(&self, relation: &Option<Relation>) -> Option<bool> {
        let relation = relation.as_ref().filter(|_| self.is_step_known)?;
        Some(relation.holds(&self.operands))
    }

    #[inline]
    pub(super) fn judge(&self, step: Step) -> Result<(), Verdict> {
        let claims = self.plan.step_claims().iter().zip(&self.claims);
        let doubtful = claims.filter(|(_, relation)| self.look_up(relation) != Some(true));
        (self.plan).judge_step(doubtful.map(|it| it.0), step.state, step.next, step.level)
    }

    /// Adds the letter of a step: a bit for each atom that holds on it or in its first state.
    pub(super) fn add_letter(&self, step: Step, letters: &mut Vec<u64>) -> Result<()> {
        let (plan, start) = (self.plan, letters.len());
        letters.extend_from_slice(&self.predicates);
        // `<<A>>_v` is false of a step that changes nothing, and only those atoms need another.
        let is_stutter = std::ptr::eq(step.state, step.next);
        let may_hold = |atom: &Atom| {
            let is_met = |other| !is_stutter && has_bit(&self.predicates, other);
            atom.is_action && atom.needs.is_none_or(is_met)
        };
        let mut evaluator = plan.evaluator(step.level);
        for (index, atom) in plan.atoms.iter().enumerate().filter(|it| may_hold(it.1)) {
            let holds = match self.look_up(&self.atoms[index]) {
                Some(holds) => holds,
                None => evaluator.run(step.state, |machine| {
                    machine.set_next(step.next);
                    atom.formula.truth(machine)
                })?,
            };
            if holds {
                set_bit(&mut letters[start..], index);
            }
        }
        Ok(())
    }
}

fn set_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}
