//! The best and the worst rank that any weighting gives an entry, exactly.
//!
//! The weightings form a tetrahedron, and a rival's lead is linear over it. Branch and bound cuts
//! the tetrahedron along the planes on which a lead is zero, until no piece can change the answer.
//! So it also finds a rank that holds only on a sliver or at a single point, as a grid would not.

use crate::weights::TIE;
use crate::{RankRange, Ranking};

/// Down to this depth a piece is halved, which prunes best. Below it one rival is settled at a
/// time, which takes at most four cuts for each and so must end.
const HALVING_DEPTH: u32 = 24;

const EDGES: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

/// A rival's lead at each corner of a piece.
type Lead = [f64; 4];

impl Ranking {
    /// For each entry of the board, its ranks over all weightings of this view. An unranked entry
    /// has none. The result does not depend on the view's own weights.
    pub fn rank_extremes(&self) -> Vec<Option<RankRange>> {
        let mut by_entry = vec![None; self.rows.len()];
        for rows in self.groups() {
            let means: Vec<[f64; 4]> = rows.iter().map(|row| row.phases.counted()).collect();
            for (row, own) in rows.iter().zip(&means) {
                let lead = |rival: &[f64; 4]| std::array::from_fn(|i| snap(rival[i] - own[i]));
                by_entry[row.entry] = Some(extremes(means.iter().map(lead).collect()));
            }
        }
        by_entry
    }
}

fn extremes(leads: Vec<Lead>) -> RankRange {
    let corners = std::array::from_fn(|i| std::array::from_fn(|j| f64::from(i == j)));
    let whole = Piece {
        corners,
        ahead: 0,
        leads,
        depth: 0,
    };
    let (mut fewest, mut most) = (usize::MAX, 0);
    let mut pieces = vec![whole.settled()];
    while let Some(piece) = pieces.pop() {
        let (reached, possible) = (piece.reached(), piece.possible());
        (fewest, most) = (fewest.min(reached.0), most.max(reached.1));
        if possible.0 < fewest || possible.1 > most {
            pieces.extend(piece.cut().into_iter().flatten());
        }
    }
    RankRange {
        best: fewest as u32 + 1,
        worst: most as u32 + 1,
    }
}

/// A tetrahedron of weightings.
#[derive(Clone)]
struct Piece {
    corners: [[f64; 4]; 4],
    /// The number of rivals that are ahead all over it.
    ahead: usize,
    /// The rivals that are ahead in only a part of it.
    leads: Vec<Lead>,
    depth: u32,
}

impl Piece {
    fn settled(mut self) -> Self {
        self.leads.retain(|lead| {
            let corners = lead.iter().filter(|x| **x > 0.0).count();
            self.ahead += usize::from(corners == 4);
            (1..4).contains(&corners)
        });
        self
    }

    fn count(&self, is_ahead: impl Fn(&Lead) -> bool) -> usize {
        self.ahead + self.leads.iter().filter(|lead| is_ahead(lead)).count()
    }

    /// The fewest rivals ahead at a corner, and the number ahead at the centre.
    fn reached(&self) -> (usize, usize) {
        let at_corners = (0..4).map(|i| self.count(|lead| lead[i] > 0.0));
        let at_centre = self.count(|lead| lead.iter().sum::<f64>() > TIE);
        (at_corners.fold(at_centre, usize::min), at_centre)
    }

    /// Bounds on the number of rivals ahead. A rival that is never behind, and ahead at a corner,
    /// is ahead wherever that corner has a share.
    fn possible(&self) -> (usize, usize) {
        let sure = |i: usize| self.count(|lead| lead[i] > 0.0 && lead.iter().all(|x| *x >= 0.0));
        let most = self.ahead + self.leads.len();
        ((0..4).map(sure).fold(most, usize::min), most)
    }

    /// Two pieces that meet where a lead changes sign on an edge, if any does.
    fn cut(self) -> Option<[Self; 2]> {
        let crosses = |lead: &Lead, (a, b): (usize, usize)| lead[a] * lead[b] < 0.0;
        let mut crossing = self
            .leads
            .iter()
            .filter(|lead| lead.iter().any(|x| *x < 0.0));
        let considered = match self.depth < HALVING_DEPTH {
            true => &self.leads[..],
            false => std::slice::from_ref(crossing.next()?),
        };
        let (a, b) = EDGES
            .into_iter()
            .filter(|edge| considered.iter().any(|lead| crosses(lead, *edge)))
            .max_by(|x, y| self.length(*x).total_cmp(&self.length(*y)))?;
        let at = considered
            .iter()
            .filter(|lead| crosses(lead, (a, b)))
            .map(|lead| lead[a] / (lead[a] - lead[b]))
            .min_by(|x, y| (x - 0.5).abs().total_cmp(&(y - 0.5).abs()))?;
        let between = |from: f64, to: f64| from + at * (to - from);
        let point = std::array::from_fn(|i| between(self.corners[a][i], self.corners[b][i]));
        Some([(self.clone(), a), (self, b)].map(|(mut piece, moved)| {
            piece.corners[moved] = point;
            piece.depth += 1;
            for lead in &mut piece.leads {
                lead[moved] = snap(between(lead[a], lead[b]));
            }
            piece.settled()
        }))
    }

    /// The square of an edge's length.
    fn length(&self, (a, b): (usize, usize)) -> f64 {
        let steps = self.corners[a].iter().zip(self.corners[b]);
        steps.map(|(x, y)| (x - y) * (x - y)).sum()
    }
}

fn snap(lead: f64) -> f64 {
    if lead.abs() <= TIE { 0.0 } else { lead }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn finds_a_rank_that_holds_at_a_single_point() {
        // Nobody is ahead only where the weights are 1:2:3:7.
        let planes = [
            [0.2, -0.1, 0.0, 0.0],
            [0.3, 0.0, -0.1, 0.0],
            [0.7, 0.0, 0.0, -0.1],
        ];
        let leads = planes.iter().flat_map(|p: &Lead| [*p, p.map(|x| -x)]);
        assert_eq!(extremes(leads.collect()), RankRange { best: 1, worst: 4 });
    }

    #[test]
    fn finds_a_rank_that_holds_on_a_sliver() {
        let leads = vec![[0.3, -0.7, 0.0, 0.0], [-0.3, 0.700_001, 0.0, 0.0]];
        assert_eq!(extremes(leads).worst, 3);
    }

    /// Tries every vertex of the arrangement and every set of rivals, in whole numbers.
    fn by_enumeration(leads: &[[i128; 4]]) -> RankRange {
        let dot = |a: &[i128; 4], b: &[i128; 4]| (0..4).map(|i| a[i] * b[i]).sum::<i128>();
        let faces = (0..4).map(|i| std::array::from_fn(|j| i128::from(i == j)));
        let planes: Vec<[i128; 4]> = faces.chain(leads.iter().copied()).collect();
        let mut vertices = Vec::new();
        for a in &planes {
            for b in &planes {
                for c in &planes {
                    let minor = |i: usize, j: usize, k: usize| {
                        a[i] * (b[j] * c[k] - b[k] * c[j]) - a[j] * (b[i] * c[k] - b[k] * c[i])
                            + a[k] * (b[i] * c[j] - b[j] * c[i])
                    };
                    let v = [
                        minor(1, 2, 3),
                        -minor(0, 2, 3),
                        minor(0, 1, 3),
                        -minor(0, 1, 2),
                    ];
                    if v.iter().all(|x| *x >= 0) && v != [0; 4] {
                        vertices.push(v);
                    }
                }
            }
        }
        let ahead = |w: &[i128; 4]| leads.iter().filter(|lead| dot(lead, w) > 0).count() as u32;
        // A set of rivals can all be ahead if each is ahead at some vertex where none is behind.
        let all_ahead = |set: &u32| {
            let chosen = || {
                (0..leads.len())
                    .filter(|i| set >> i & 1 == 1)
                    .map(|i| &leads[i])
            };
            let cone: Vec<_> = vertices
                .iter()
                .filter(|v| chosen().all(|l| dot(l, v) >= 0))
                .collect();
            chosen().all(|lead| cone.iter().any(|v| dot(lead, v) > 0))
        };
        RankRange {
            best: 1 + vertices.iter().map(ahead).min().unwrap(),
            worst: 1
                + (0..1 << leads.len())
                    .filter(all_ahead)
                    .map(u32::count_ones)
                    .max()
                    .unwrap(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_exact_enumeration(
            leads in prop::collection::vec(prop::array::uniform4(-4i128..=4), 0..7)
        ) {
            let scaled = leads.iter().map(|lead| lead.map(|x| x as f64 / 11.0)).collect();
            prop_assert_eq!(extremes(scaled), by_enumeration(&leads));
        }
    }
}
