//! The recent steps on which a claim held. A claim reads few of the variables, so most steps look
//! to it like one that it has just passed.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use task::formulas::Formula;
use tla_check::Value;

use super::request::Search;
use crate::reads;

const SLOTS: usize = 1 << 12;

pub(super) struct PassedSteps {
    /// For each property of the search, the observed variables that its claim reads.
    variables: Vec<Vec<usize>>,
    /// The hashes of those variables' values on a step, each in the slot of its low bits.
    recent: Vec<Option<u64>>,
}

impl PassedSteps {
    pub(super) fn new(search: &Search) -> Self {
        let formulas = search.machine.subject.formulas();
        let variables = |&property: &usize| {
            let root = formulas.root(Formula::Claim(property));
            let mut variables: Vec<_> = reads::variables(&formulas.spec, root).collect();
            variables.sort_unstable();
            variables.dedup();
            variables
        };
        Self {
            variables: search.properties.iter().map(variables).collect(),
            recent: vec![None; SLOTS],
        }
    }

    /// Whether the claim at this position must be evaluated on a step. The step counts as passed
    /// from now on, since a claim that fails is not asked about again.
    pub(super) fn is_news(&mut self, at: usize, pre: &[Value], post: &[Value]) -> bool {
        let add = |hash: u64, &variable: &usize| {
            FxBuildHasher.hash_one((hash, &pre[variable], &post[variable]))
        };
        let hash = self.variables[at]
            .iter()
            .fold(FxBuildHasher.hash_one(at), add);
        self.recent[hash as usize % SLOTS].replace(hash) != Some(hash)
    }
}
