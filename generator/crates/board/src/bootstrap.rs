//! How much a ranking depends on which systems happen to be in the benchmark: a seeded bootstrap
//! that draws the same systems for every entry.

use serde::Serialize;

use crate::ranking::ranks_of;
use crate::{Ranking, Row};

/// The number of resamples.
const RESAMPLES: usize = 1000;
/// The resamples left out at each end, for a 95% interval.
const TAIL: usize = RESAMPLES / 40;

/// A 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// The ranks from `best`, the smaller number, to `worst`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankRange {
    pub best: u32,
    pub worst: u32,
}

/// The middle 95% of an entry's scores and ranks over the resamples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Uncertainty {
    pub overall: Interval,
    pub ranks: RankRange,
}

impl Ranking {
    /// For each entry of the board, its uncertainty under this view. An unranked entry has none,
    /// and nobody has with a single system, from which there is nothing to resample.
    pub fn bootstrap(&self) -> Vec<Option<Uncertainty>> {
        let mut by_entry = vec![None; self.rows.len()];
        if self.families.count > 1 {
            for rows in self.groups() {
                for (row, uncertainty) in rows.iter().zip(self.resample(&rows)) {
                    by_entry[row.entry] = Some(uncertainty);
                }
            }
        }
        by_entry
    }

    fn resample(&self, rows: &[&Row]) -> Vec<Uncertainty> {
        let systems = self.families.count;
        let mut columns = vec![Vec::with_capacity(rows.len()); systems];
        for row in rows {
            for (column, scores) in columns.iter_mut().zip(self.families.scores(&row.cells)) {
                column.push(scores.overall(self.view.weights) / systems as f64);
            }
        }
        let mut random = SplitMix(0);
        let mut scores = vec![vec![0; RESAMPLES]; rows.len()];
        let mut ranks = scores.clone();
        for resample in 0..RESAMPLES {
            let mut means = vec![0.0; rows.len()];
            for _ in 0..systems {
                let drawn = &columns[random.below(systems)];
                means.iter_mut().zip(drawn).for_each(|(sum, x)| *sum += x);
            }
            for (i, rank) in ranks_of(&means).into_iter().enumerate() {
                // Numbers that are not negative are in the same order as their bits.
                scores[i][resample] = means[i].abs().to_bits();
                ranks[i][resample] = u64::from(rank);
            }
        }
        let summarise = |(scores, ranks)| {
            let [low, high] = middle(scores).map(f64::from_bits);
            let [best, worst] = middle(ranks).map(|rank| rank as u32);
            Uncertainty {
                overall: Interval { low, high },
                ranks: RankRange { best, worst },
            }
        };
        scores.into_iter().zip(ranks).map(summarise).collect()
    }
}

fn middle(mut sample: Vec<u64>) -> [u64; 2] {
    [TAIL, RESAMPLES - 1 - TAIL].map(|n| *sample.select_nth_unstable(n).1)
}

/// SplitMix64. It is written out because published intervals must not move with a library's
/// release or with the width of `usize`.
struct SplitMix(u64);

impl SplitMix {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) % bound as u64) as usize
    }
}
