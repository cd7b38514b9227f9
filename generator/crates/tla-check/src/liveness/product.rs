//! The graph of states with the atoms that hold on each step, and its product with an automaton.
//! A fair cycle of the product is a behaviour that satisfies the automaton's formula.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::automaton::Automaton;
use super::formula::{Condition, Formula, FormulaId, Formulas, Letter};
use super::{FairGraph, Lasso};
use crate::compile::Fairness;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_EDGES;

/// The steps from the states expanded so far. The first step from each is the stuttering one.
#[derive(Default)]
pub(crate) struct StepGraph {
    letters: IndexSet<Letter, FxBuildHasher>,
    /// The target and the letter.
    steps: Vec<(u32, u32)>,
    /// Where the steps of each state end.
    ends: Vec<u32>,
}

impl StepGraph {
    pub(crate) fn add_step(&mut self, target: u32, letter: &[u64]) {
        let known = self.letters.get_index_of(letter);
        let letter = known.unwrap_or_else(|| self.letters.insert_full(Letter(letter.into())).0);
        self.steps.push((target, letter as u32));
    }

    pub(crate) fn end_state(&mut self) {
        self.ends.push(self.steps.len() as u32);
    }

    pub(crate) fn steps(&self) -> usize {
        self.steps.len()
    }

    fn steps_from(&self, state: u32) -> &[(u32, u32)] {
        let start = state
            .checked_sub(1)
            .map_or(0, |before| self.ends[before as usize]);
        &self.steps[start as usize..self.ends[state as usize] as usize]
    }

    /// A behaviour that satisfies the formula and starts in one of the first `initial` states.
    pub(crate) fn behaviour(
        &self,
        initial: u32,
        formulas: &Formulas,
        formula: FormulaId,
    ) -> Result<Option<Lasso>> {
        let (mut conditions, mut others) = (Vec::new(), Vec::new());
        for conjunct in formulas.conjuncts(formula) {
            match formulas.get(conjunct) {
                Formula::Fair { condition, .. } => conditions.push(*condition),
                _ => others.push(conjunct),
            }
        }
        let mut automaton = Automaton::new(formulas, &others);
        let mut pairs = self.reachable(initial, &mut automaton)?;
        let lasting = automaton.lasting_states();
        let is_lasting = |pair: &u32| lasting[pairs.all[*pair as usize].1 as usize];
        let nodes: Vec<u32> = (0..pairs.all.len() as u32).filter(is_lasting).collect();
        let product = self.product(&mut automaton, &conditions, &mut pairs, &nodes)?;
        let starts: Vec<u32> = (0..nodes.len() as u32).collect();
        Ok(product.fair_cycle(&starts, |_| true).map(|lasso| {
            let cycle = lasso.cycle.iter().map(|&node| nodes[node as usize]);
            let state = |pair: u32| pairs.all[pair as usize].0;
            let path = pairs.path_to(nodes[lasso.cycle[0] as usize]);
            Lasso {
                path: path.into_iter().map(state).collect(),
                cycle: cycle.map(state).collect(),
            }
        }))
    }

    /// The steps from a state to those that have been expanded too.
    fn inner_steps(&self, state: u32) -> impl Iterator<Item = (u32, u32)> {
        let steps = self.steps_from(state).iter().copied();
        steps.filter(|step| (step.0 as usize) < self.ends.len())
    }

    /// Every pair that a behaviour can reach, the nearest first.
    fn reachable(&self, initial: u32, automaton: &mut Automaton) -> Result<Pairs> {
        let mut pairs = Pairs::new(self.ends.len());
        for state in 0..initial.min(self.ends.len() as u32) {
            pairs.number(state, 0, Pairs::NONE);
        }
        let (mut edges, mut pair) = (0, 0);
        while let Some(&(state, phase)) = pairs.all.get(pair as usize) {
            let (mut latest, mut transitions) = (None, &[][..]);
            for (target, letter) in self.inner_steps(state) {
                if latest.replace(letter) != Some(letter) {
                    transitions =
                        automaton.transitions(phase, letter, &self.letters[letter as usize])?;
                }
                edges += transitions.len();
                for transition in transitions {
                    pairs.number(target, transition.target, pair);
                }
            }
            if edges > MAX_EDGES {
                let message =
                    format!("a temporal property needs a graph of more than {MAX_EDGES} edges");
                return Err(Error::new(ErrorKind::Capacity(message)));
            }
            pair += 1;
        }
        Ok(pairs)
    }

    /// The part of the product on the pairs in `nodes`, which alone can lie on a fair cycle.
    /// The automaton's promises are weak conditions that are always enabled. They come first.
    fn product(
        &self,
        automaton: &mut Automaton,
        conditions: &[Condition],
        pairs: &mut Pairs,
        nodes: &[u32],
    ) -> Result<FairGraph> {
        let promises = automaton.promises.len() as u32;
        let kinds = (0..promises).map(|_| Fairness::Weak);
        let mut product = FairGraph::without_stuttering(
            kinds
                .chain(conditions.iter().map(|it| it.fairness))
                .collect(),
        );
        let holding = |letter: &Letter, atom: fn(&Condition) -> u32| -> Vec<u32> {
            let numbered = (promises..).zip(conditions);
            numbered
                .filter(|(_, it)| letter.has(atom(it)))
                .map(|(number, _)| number)
                .collect()
        };
        let enabled = |letter| {
            (0..promises)
                .chain(holding(letter, |it| it.enabled))
                .collect()
        };
        let enabled: Vec<Vec<u32>> = self.letters.iter().map(enabled).collect();
        let taken: Vec<_> = self
            .letters
            .iter()
            .map(|it| holding(it, |it| it.taken))
            .collect();

        let mut node_of = vec![None; pairs.all.len()];
        for (node, &pair) in (0..).zip(nodes) {
            node_of[pair as usize] = Some(node);
        }
        let mut label = Vec::new();
        for &pair in nodes {
            let (state, phase) = pairs.all[pair as usize];
            let node = product.add_node(&enabled[self.steps_from(state)[0].1 as usize]);
            for (target, letter) in self.inner_steps(state) {
                for transition in
                    automaton.transitions(phase, letter, &self.letters[letter as usize])?
                {
                    let target = pairs.number(target, transition.target, pair);
                    if let Some(target) = node_of[target as usize] {
                        label.clone_from(&transition.kept);
                        label.extend(&taken[letter as usize]);
                        product.add_edge(node, target, &label);
                    }
                }
            }
        }
        Ok(product)
    }
}

/// Numbers the pairs of a state and a state of the automaton.
struct Pairs {
    all: Vec<(u32, u32)>,
    /// The latest pair of each state, and for each pair the one before it of the same state.
    latest: Vec<u32>,
    earlier: Vec<u32>,
    /// The pair from which each was first reached.
    parents: Vec<u32>,
}

impl Pairs {
    const NONE: u32 = u32::MAX;

    fn new(states: usize) -> Pairs {
        Pairs {
            all: Vec::new(),
            latest: vec![Pairs::NONE; states],
            earlier: Vec::new(),
            parents: Vec::new(),
        }
    }

    /// The pairs on a shortest way to this one, without itself.
    fn path_to(&self, pair: u32) -> Vec<u32> {
        let parent =
            |pair: &u32| Some(self.parents[*pair as usize]).filter(|&it| it != Pairs::NONE);
        let mut path: Vec<u32> = std::iter::successors(parent(&pair), parent).collect();
        path.reverse();
        path
    }

    #[inline]
    fn number(&mut self, state: u32, phase: u32, parent: u32) -> u32 {
        let mut pair = self.latest[state as usize];
        while pair != Pairs::NONE && self.all[pair as usize].1 != phase {
            pair = self.earlier[pair as usize];
        }
        if pair == Pairs::NONE {
            pair = self.all.len() as u32;
            self.all.push((state, phase));
            self.parents.push(parent);
            self.earlier
                .push(std::mem::replace(&mut self.latest[state as usize], pair));
        }
        pair
    }
}
