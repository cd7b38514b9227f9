//! A Büchi automaton for a conjunction of formulas, built only as far as the graph needs it.
//! A state is what remains to hold; a run is accepted if it puts off no `<>` for ever.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::components::components;
use super::formula::{Formula, FormulaId, Formulas, Letter};
use crate::error::{Error, ErrorKind, Result};

/// The most ways in which one step may satisfy a formula.
const MAX_CHOICES: usize = 4096;

pub(super) struct Automaton<'a> {
    formulas: &'a Formulas,
    /// The initial state is the first.
    states: IndexSet<BTreeSet<FormulaId>>,
    /// The subformulas `<>F`.
    pub(super) promises: Vec<FormulaId>,
    /// By state and by the number of the letter.
    known: FxHashMap<(u32, u32), Box<[Transition]>>,
}

pub(super) struct Transition {
    pub(super) target: u32,
    /// The promises that this step does not put off, by position.
    pub(super) kept: Vec<u32>,
}

/// One way to satisfy a formula on a step.
#[derive(Clone, Default)]
struct Choice {
    remaining: BTreeSet<FormulaId>,
    put_off: BTreeSet<FormulaId>,
}

impl Choice {
    fn asks_no_more_than(&self, other: &Choice) -> bool {
        self.remaining.is_subset(&other.remaining) && self.put_off.is_subset(&other.put_off)
    }
}

impl<'a> Automaton<'a> {
    pub(super) fn new(formulas: &'a Formulas, conjuncts: &[FormulaId]) -> Automaton<'a> {
        let (mut all, mut pending) = (BTreeSet::new(), conjuncts.to_vec());
        while let Some(id) = pending.pop() {
            if all.insert(id) {
                pending.extend(formulas.parts(id));
            }
        }
        all.retain(|&id| matches!(formulas.get(id), Formula::Eventually(_)));
        Automaton {
            formulas,
            states: IndexSet::from([conjuncts.iter().copied().collect()]),
            promises: all.into_iter().collect(),
            known: FxHashMap::default(),
        }
    }

    pub(super) fn transitions(
        &mut self,
        state: u32,
        number: u32,
        letter: &Letter,
    ) -> Result<&[Transition]> {
        if !self.known.contains_key(&(state, number)) {
            let choices = self.all(self.states[state as usize].iter().copied(), letter)?;
            let transitions = choices.into_iter().map(|it| self.transition(it)).collect();
            self.known.insert((state, number), transitions);
        }
        Ok(&self.known[&(state, number)])
    }

    /// Whether a run can stay for ever around each state and keep every promise, by the
    /// transitions asked for so far.
    pub(super) fn lasting_states(&self) -> Vec<bool> {
        let mut outgoing = vec![Vec::new(); self.states.len()];
        for (&(state, _), transitions) in &self.known {
            outgoing[state as usize].extend(transitions);
        }
        let states: Vec<u32> = (0..outgoing.len() as u32).collect();
        let mut lasting = vec![false; states.len()];
        let from = |state: u32| outgoing[state as usize].iter();
        let targets = |state| from(state).map(|it| it.target);
        components(&states, &mut vec![0; states.len()], targets, |component| {
            component.sort_unstable();
            let all = component.iter().flat_map(|&state| from(state));
            let inner = all.filter(|it| component.binary_search(&it.target).is_ok());
            let kept: BTreeSet<u32> = inner.flat_map(|it| &it.kept).copied().collect();
            for &state in &*component {
                lasting[state as usize] = kept.len() == self.promises.len();
            }
        });
        lasting
    }

    fn transition(&mut self, choice: Choice) -> Transition {
        // `[]F` asks for `F` again anyway, so leaving `F` out merges states that are alike.
        let mut remaining = choice.remaining.clone();
        for &id in &choice.remaining {
            if let Formula::Always(body) = self.formulas.get(id) {
                remaining.remove(body);
            }
        }
        let kept = (0..)
            .zip(&self.promises)
            .filter(|(_, it)| !choice.put_off.contains(it));
        Transition {
            kept: kept.map(|(position, _)| position).collect(),
            target: self.states.insert_full(remaining).0 as u32,
        }
    }

    fn choices(&self, id: FormulaId, letter: &Letter) -> Result<Vec<Choice>> {
        let mut choices = Vec::new();
        match self.formulas.get(id) {
            Formula::Atom { index, holds, .. } => {
                choices.extend((letter.has(*index) == *holds).then(Choice::default));
            }
            Formula::Fair { meaning, .. } => choices = self.choices(*meaning, letter)?,
            Formula::And(parts) => choices = self.all(parts.iter().copied(), letter)?,
            Formula::Or(parts) => {
                for &part in parts {
                    self.choices(part, letter)?
                        .into_iter()
                        .try_for_each(|it| offer(&mut choices, it))?;
                }
            }
            Formula::Always(body) => {
                choices = self.choices(*body, letter)?;
                choices
                    .iter_mut()
                    .for_each(|choice| choice.remaining.extend([id]));
            }
            Formula::Eventually(body) => {
                choices = self.choices(*body, letter)?;
                offer(
                    &mut choices,
                    Choice {
                        remaining: [id].into(),
                        put_off: [id].into(),
                    },
                )?;
            }
        }
        Ok(choices)
    }

    fn all(&self, parts: impl Iterator<Item = FormulaId>, letter: &Letter) -> Result<Vec<Choice>> {
        let mut choices = vec![Choice::default()];
        for part in parts {
            let (left, right) = (std::mem::take(&mut choices), self.choices(part, letter)?);
            for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                let both = Choice {
                    remaining: &a.remaining | &b.remaining,
                    put_off: &a.put_off | &b.put_off,
                };
                offer(&mut choices, both)?;
            }
        }
        Ok(choices)
    }
}

/// Adds a choice, keeping only those that no other undercuts.
fn offer(choices: &mut Vec<Choice>, new: Choice) -> Result<()> {
    if !choices.iter().any(|old| old.asks_no_more_than(&new)) {
        choices.retain(|old| !new.asks_no_more_than(old));
        choices.push(new);
    }
    if choices.len() > MAX_CHOICES {
        return Err(Error::new(ErrorKind::Capacity(
            "a temporal formula has too many cases to check".to_owned(),
        )));
    }
    Ok(())
}
