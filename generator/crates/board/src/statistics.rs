//! What an entry's repeated runs say beyond the best one: how much they vary, how often they solve
//! a system, and what all of them took.

use serde::Serialize;

use crate::families::mean;
use crate::weights::TIE;
use crate::{Board, BoardId, Cell, Method, Pick, Ranking, Row, Run, Tokens, View};

/// An entry's runs on the systems of a view.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RunStatistics {
    /// All of them, with the failed and the incomplete.
    pub runs: usize,
    /// Those that have no score.
    pub incomplete: usize,
    /// The standard deviation of the overall score between the runs of one cell, pooled over the cells.
    pub spread: Option<f64>,
    /// The share of its scored cells in which some run has full marks in all four phases.
    pub solved: Option<f64>,
    /// For k from 1, the chance that one of k runs has full marks, as a mean over the cells.
    pub pass_at: Vec<f64>,
    /// The total of all runs that recorded them.
    pub tokens: Option<Tokens>,
    /// The total of all runs. Null unless each one that has a score recorded its cost.
    pub cost_usd: Option<f64>,
    /// What the score of one system cost: all its runs if the best counts, and else one.
    pub cost_per_system_usd: Option<f64>,
}

impl Ranking {
    pub fn statistics(&self, board: &Board, row: &Row) -> RunStatistics {
        let (entry, view) = (&board.entries[row.entry], &self.view);
        let cell = |&system: &usize| entry.cell(&board.systems[system].id);
        let by_system = Vec::from_iter(self.systems.iter().map(cell));
        let mut cells: Vec<&Cell> = by_system.iter().flatten().copied().collect();
        let runs: Vec<&Run> = cells.iter().flat_map(|cell| &cell.runs).collect();
        cells.retain(|cell| !cell.is_incomplete());
        let tally =
            |cell: Option<&Cell>| Some(Tally::of(cell.filter(|it| !it.is_incomplete())?, view));
        let tallies = Vec::from_iter(by_system.into_iter().map(tally));
        let mean_of = |figure: &dyn Fn(&Tally) -> f64| {
            let figures = tallies.iter().map(|tally| tally.as_ref().map(figure));
            self.families.mean(&Vec::from_iter(figures))
        };
        // Runs that were picked as the best, or cut short after a perfect one, are no sample.
        let is_sample = board.id != BoardId::Published
            && entry.method != Some(Method::Imported)
            && cells.iter().all(|cell| cell.has_mean());
        let sample = Vec::from_iter(tallies.iter().flatten().filter(|_| is_sample));
        let fewest = sample.iter().map(|tally| tally.runs).min().unwrap_or(0);
        let pass_at = |k| mean_of(&|tally| tally.pass_at(k));
        let incomplete = runs.iter().filter(|run| run.incomplete).count();
        let cost_usd = total_cost(&runs).filter(|_| !cells.is_empty());
        let shares = match view.pick {
            Pick::Best => cells.len(),
            Pick::Mean => runs.len() - incomplete,
        };
        RunStatistics {
            runs: runs.len(),
            incomplete,
            spread: pooled_deviation(&sample),
            solved: mean_of(&|tally| f64::from(tally.solved > 0)),
            pass_at: (1..=fewest).filter_map(pass_at).collect(),
            tokens: Tokens::total(runs.iter().copied()),
            cost_usd,
            cost_per_system_usd: cost_usd.map(|cost| cost / shares as f64),
        }
    }
}

impl Cell {
    /// The standard deviation of the overall score between its runs, if it has a mean of several.
    pub fn spread(&self, view: &View) -> Option<f64> {
        let is_sample = self.has_mean() && !self.is_incomplete();
        pooled_deviation(&[&Tally::of(self, view)]).filter(|_| is_sample)
    }
}

impl Tokens {
    /// The sum over the runs that recorded theirs.
    pub fn total<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Option<Self> {
        let recorded = runs.into_iter().filter_map(|run| run.tokens);
        recorded.reduce(|a, b| Self {
            input: a.input.saturating_add(b.input),
            output: a.output.saturating_add(b.output),
        })
    }
}

/// The counted runs of one cell.
struct Tally {
    runs: usize,
    solved: usize,
    /// The sum of the squared distances of their overall scores from their mean.
    squares: f64,
}

impl Tally {
    fn of(cell: &Cell, view: &View) -> Self {
        let scores = || {
            cell.counted_runs()
                .map(|run| run.marks(view.variant).scores)
        };
        let overall = || scores().map(|scores| scores.overall(view.weights));
        let middle = mean(overall()).unwrap_or(0.0);
        let is_full = |phases: &[f64; 4]| phases.iter().all(|score| *score > 1.0 - TIE);
        Self {
            runs: scores().count(),
            solved: scores().map(|it| it.counted()).filter(is_full).count(),
            squares: overall().map(|score| (score - middle).powi(2)).sum(),
        }
    }

    /// The unbiased estimator of Chen et al. (2021): one minus the chance that k of the runs, drawn
    /// without replacement, are all unsolved.
    fn pass_at(&self, k: usize) -> f64 {
        let unsolved = self.runs - self.solved;
        let draw = |taken| unsolved.saturating_sub(taken) as f64 / (self.runs - taken) as f64;
        1.0 - (0..k).map(draw).product::<f64>()
    }
}

fn pooled_deviation(tallies: &[&Tally]) -> Option<f64> {
    let freedom: usize = tallies.iter().map(|it| it.runs.saturating_sub(1)).sum();
    let squares: f64 = tallies.iter().map(|it| it.squares).sum();
    (freedom > 0).then(|| (squares / freedom as f64).sqrt())
}

fn total_cost(runs: &[&Run]) -> Option<f64> {
    let cost = |run: &&Run| run.cost_usd.or(run.incomplete.then_some(0.0));
    runs.iter().map(cost).sum()
}
