//! Draws the patches of a fresh fork from a seed.

use std::ops::RangeInclusive;

use sha2::{Digest, Sha256};

use super::Patch;
use crate::{Submission, yaml};

/// How many patches a fork gets, if its system has enough that do not clash.
const PATCHES: RangeInclusive<usize> = 3..=6;

/// The `fork.yaml` of some of a system's patches, no two of which clash. The same seed gives the same.
pub fn draw(patches: &[Patch], reference: &Submission, seed: u64) -> String {
    let hash = |name: &str| Sha256::digest(format!("{seed} {name}"));
    let wanted = PATCHES.start() + usize::from(hash("")[0]) % PATCHES.count();
    let mut shuffled = Vec::from_iter(patches);
    shuffled.sort_by_cached_key(|patch| hash(&patch.id.text));
    let mut drawn: Vec<&Patch> = Vec::new();
    for patch in shuffled {
        if drawn.len() < wanted && drawn.iter().all(|it| it.clash(patch, reference).is_none()) {
            drawn.push(patch);
        }
    }
    drawn.sort_by_key(|patch| patch.id.line);
    let items: String = drawn
        .iter()
        .map(|patch| format!("\n  - {}", patch.id))
        .collect();
    format!("format: {}\npatches:{items}", yaml::FORMAT)
}
