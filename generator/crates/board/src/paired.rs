//! Whether two entries differ: Student's paired t-test over the systems that both have results on.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use serde::Serialize;

use crate::weights::TIE;
use crate::{Board, Interval, Method, Ranking, Row, Scores, View};

/// The level of every test and interval.
const ALPHA: f64 = 0.05;

/// One entry's overall score minus another's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Difference {
    pub mean: f64,
    /// The interval and the two-sided p-value need three systems or more.
    pub interval: Option<Interval>,
    pub p_value: Option<f64>,
    /// The number of systems that it is measured on.
    pub systems: usize,
}

impl Difference {
    /// Two differences say next to nothing of how much differences vary.
    pub const MIN_SYSTEMS: usize = 3;

    /// Whether the test tells the entries apart at the 5% level.
    pub fn is_significant(&self) -> bool {
        self.p_value.is_some_and(|p| p < ALPHA)
    }

    fn of(differences: &[f64]) -> Option<Self> {
        let systems = differences.len();
        let freedom = systems.checked_sub(1)?;
        let n = systems as f64;
        let mean = differences.iter().sum::<f64>() / n;
        let squares: f64 = differences.iter().map(|d| (d - mean) * (d - mean)).sum();
        let error = (squares / freedom as f64 / n).sqrt();
        let (interval, p_value) = if systems < Self::MIN_SYSTEMS {
            (None, None)
        } else if error < TIE && mean.abs() >= TIE {
            // Scores are coarse, so equal differences are no sign that they cannot vary. The t-test
            // would be certain; the sign test says how often they all fall on one side by chance.
            (None, Some(0.5_f64.powi(freedom as i32)))
        } else {
            let end = |side: f64| (mean + side * error * critical_t(freedom)).clamp(-1.0, 1.0);
            let (low, high) = (end(-1.0), end(1.0));
            let t = if mean.abs() < TIE { 0.0 } else { mean / error };
            (Some(Interval { low, high }), Some(two_sided_p(t, freedom)))
        };
        Some(Self {
            mean,
            interval,
            p_value,
            systems,
        })
    }
}

/// How many pairs of ranked entries stand next to each other, and how many of those differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbours {
    pub differing: usize,
    pub pairs: usize,
}

/// What a model gains from seeing the source: its `direct_call` entry minus its `no_source` one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gap {
    /// The ids of the two entries.
    pub with_source: String,
    pub without_source: String,
    pub difference: Difference,
    /// The mean difference in each phase.
    pub phases: [f64; 4],
    /// The difference on each system that both have results on, by its id.
    pub by_system: Vec<(String, f64)>,
}

impl Ranking {
    /// Entry `a` minus entry `b`, given as indices into [`Board::entries`].
    pub fn compare(&self, a: usize, b: usize) -> Option<Difference> {
        self.difference(self.row(a)?, self.row(b)?)
    }

    /// Tests each ranked entry against the next.
    pub fn neighbours(&self) -> Neighbours {
        let [ranked, ..] = self.groups();
        let tests = ranked
            .windows(2)
            .filter_map(|w| self.difference(w[0], w[1]));
        Neighbours {
            differing: tests.filter(Difference::is_significant).count(),
            pairs: ranked.len().saturating_sub(1),
        }
    }

    fn difference(&self, a: &Row, b: &Row) -> Option<Difference> {
        let by_family = self.families.scores(&subtract(a, b)).into_iter();
        Difference::of(&Vec::from_iter(
            by_family.map(|it| it.overall(self.view.weights)),
        ))
    }
}

impl Board {
    /// The gap of every model that has entries for both methods.
    pub fn source_gaps(&self, view: &View) -> Vec<Gap> {
        let ranking = Ranking::new(self, view);
        let using = |method: &'static Method| {
            let entries = self.entries.iter().enumerate();
            entries.filter(move |(_, e)| e.model.is_some() && e.method.as_ref() == Some(method))
        };
        let mut gaps = Vec::new();
        for (a, with) in using(&Method::DirectCall) {
            let twins = using(&Method::NoSource)
                .filter(|(_, e)| e.model == with.model && e.kind == with.kind);
            gaps.extend(twins.filter_map(|(b, _)| self.gap(&ranking, a, b)));
        }
        gaps
    }

    fn gap(&self, ranking: &Ranking, with: usize, without: usize) -> Option<Gap> {
        let (a, b) = (ranking.row(with)?, ranking.row(without)?);
        let differences = subtract(a, b);
        let named = |(&system, scores): (&usize, &Option<Scores>)| {
            let overall = scores.as_ref()?.overall(ranking.view.weights);
            Some((self.systems[system].id.clone(), overall))
        };
        Some(Gap {
            with_source: self.entries[with].id.clone(),
            without_source: self.entries[without].id.clone(),
            difference: ranking.difference(a, b)?,
            phases: Scores::mean(ranking.families.scores(&differences)).counted(),
            by_system: (ranking.systems.iter().zip(&differences))
                .filter_map(named)
                .collect(),
        })
    }
}

/// The differences in each phase, on each system that both rows have.
fn subtract(a: &Row, b: &Row) -> Vec<Option<Scores>> {
    let difference = |(a, b): (&Option<Scores>, &Option<Scores>)| {
        let (a, b) = (a.as_ref()?.counted(), b.as_ref()?.counted());
        Some(Scores(std::array::from_fn(|i| Some(a[i] - b[i]))))
    };
    a.cells.iter().zip(&b.cells).map(difference).collect()
}

fn two_sided_p(t: f64, freedom: usize) -> f64 {
    tails((t.abs() / (freedom as f64).sqrt()).atan(), freedom)
}

/// The t at which the two tails hold [`ALPHA`], by bisection.
fn critical_t(freedom: usize) -> f64 {
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        if tails(middle, freedom) > ALPHA {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.tan() * (freedom as f64).sqrt()
}

/// Both tails of Student's distribution beyond `sqrt(freedom) * tan(angle)`. For whole degrees of
/// freedom this is a finite series in the cosine.
fn tails(angle: f64, freedom: usize) -> f64 {
    let (sin, cos) = angle.sin_cos();
    let odd = freedom % 2;
    let (mut sum, mut term) = (0.0, if odd == 1 { cos } else { 1.0 });
    for power in (odd..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    let inside = if odd == 1 {
        FRAC_2_PI * (angle + sin * sum)
    } else {
        sin * sum
    };
    (1.0 - inside).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_the_printed_tables() {
        for (freedom, t) in [
            (1, 12.706),
            (2, 4.303),
            (3, 3.182),
            (9, 2.262),
            (10, 2.228),
            (60, 2.0),
        ] {
            assert!((critical_t(freedom) - t).abs() < 1e-3, "{freedom}");
        }
    }

    #[test]
    fn students_sleep_data_give_the_known_result() {
        let gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
        let difference = Difference::of(&gains.map(|hours| hours / 10.0)).unwrap();
        let Interval { low, high } = difference.interval.unwrap();
        assert!((difference.p_value.unwrap() - 0.002833).abs() < 1e-6);
        assert!((low - 0.0700114).abs() < 1e-6 && (high - 0.2459886).abs() < 1e-6);
    }

    #[test]
    fn degenerate_samples_give_no_false_certainty() {
        assert_eq!(Difference::of(&[]), None);
        let test = |differences: &[f64]| {
            let found = Difference::of(differences).unwrap();
            (found.interval.map(|it| (it.low, it.high)), found.p_value)
        };
        assert_eq!(test(&[0.5]), (None, None));
        assert_eq!(test(&[0.5, 0.5001]), (None, None));
        assert_eq!(test(&[0.0, 1e-17, 0.0]).1, Some(1.0));
        assert_eq!(test(&[0.35; 3]), (None, Some(0.25)));
        assert_eq!(test(&[0.35; 6]), (None, Some(0.03125)));
        assert_eq!(test(&[1.0, -1.0, 0.9]).0, Some((-1.0, 1.0)));
    }
}
