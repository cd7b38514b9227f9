//! The routes that calls have taken through the reference, and the branches that make them up.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tla_check::Sighting;

/// One outcome of a condition in an action, after one outcome of the condition before it. That tells
/// apart the uses of a helper such as `Min`.
#[derive(PartialEq, Eq, Hash)]
struct Branch {
    action: usize,
    previous: Option<(u32, bool)>,
    outcome: Option<(u32, bool, u32)>,
}

#[derive(Default)]
pub(super) struct Routes {
    numbers: FxHashMap<Branch, u32>,
    /// How many calls have taken each branch.
    pub(super) counts: Vec<u32>,
    /// The sorted branches of each route, with its action and the nodes in which it was taken.
    pub(super) routes: IndexMap<Vec<u32>, (usize, Vec<usize>), FxBuildHasher>,
}

/// How unusual a call was.
pub(super) struct Rarity {
    /// The least taken of its branches.
    pub(super) branch: u32,
    pub(super) is_new_branch: bool,
    /// How many calls have taken its route, itself included.
    pub(super) route_count: usize,
}

impl Routes {
    pub(super) fn note(&mut self, node: usize, action: usize, sightings: &[Sighting]) -> Rarity {
        let outcomes = sightings
            .iter()
            .map(|it| Some((it.point, it.value.as_bool() == Some(true), it.detail)));
        let (mut branches, mut previous) = (Vec::with_capacity(sightings.len() + 1), None);
        // The end is a branch too, so that an action without conditions has a route.
        for outcome in outcomes.chain([None]) {
            let unused = self.numbers.len() as u32;
            let branch = Branch {
                action,
                previous,
                outcome,
            };
            branches.push(*self.numbers.entry(branch).or_insert(unused));
            previous = outcome.map(|(point, truth, _)| (point, truth));
        }
        branches.sort_unstable();
        branches.dedup();
        self.counts.resize(self.numbers.len(), 0);
        branches
            .iter()
            .for_each(|&it| self.counts[it as usize] += 1);
        let rarest = branches.iter().min_by_key(|&&it| self.counts[it as usize]);
        let branch = rarest.copied().unwrap_or(0);
        let (_, nodes) = self.routes.entry(branches).or_insert((action, Vec::new()));
        nodes.push(node);
        Rarity {
            branch,
            is_new_branch: self.counts[branch as usize] == 1,
            route_count: nodes.len(),
        }
    }
}
