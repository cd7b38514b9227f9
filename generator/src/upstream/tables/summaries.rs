//! The four tables that have one row an entry. Their sums run from left to right over the systems
//! by name, and round where the original benchmark rounds, so that they match it byte for byte.

use anyhow::Result;
use board::{BoardId, Scores, System, Tokens, Variant, Weights};

use super::{CellFigures, EntryFigures, Tables};
use crate::store::files::csv::{csv_text, fields, round};

/// An entry's cells that enter its means, in one variant.
struct Counted<'a> {
    id: &'a str,
    variant: Variant,
    weights: Weights,
    cells: Vec<(&'a System, &'a CellFigures)>,
}

impl Counted<'_> {
    fn scores(&self, cell: &CellFigures) -> Scores {
        match self.variant {
            Variant::Original => cell.original(),
            Variant::Repaired => cell.repaired_row().scores,
        }
    }

    fn overall_of(&self, cell: &CellFigures) -> f64 {
        self.scores(cell).overall(self.weights)
    }

    fn figures(&self) -> impl Iterator<Item = &CellFigures> {
        self.cells.iter().map(|(_, cell)| *cell)
    }

    /// The overall mean, then those of P1 to P4.
    fn means(&self, places: usize) -> [f64; 5] {
        let families = self.cells.chunk_by(|a, b| a.0.family() == b.0.family());
        let mean = |family: &[(&System, &CellFigures)]| {
            Scores::mean(family.iter().map(|it| self.scores(it.1)))
        };
        let families = Vec::from_iter(families.map(mean));
        let sum: f64 = families.iter().map(|it| it.overall(self.weights)).sum();
        let [p1, p2, p3, p4] = Scores::mean(families.iter().copied()).counted();
        [sum / families.len() as f64, p1, p2, p3, p4].map(|mean| round(mean, places))
    }

    fn count(&self, which: impl Fn([Option<f64>; 4]) -> bool) -> usize {
        self.figures()
            .filter(|cell| which(self.scores(cell).0))
            .count()
    }
}

impl Tables {
    pub(super) fn aggregate(&self) -> Result<Vec<u8>> {
        let header = "model,systems_evaluated,overall_score_mean,phase1_mean,phase2_mean,\
            phase3b_mean,phase3_final_mean,audit_bugs_total,total_gen_tokens_in,\
            total_gen_tokens_out,total_tv_cost_usd";
        let kept = self.entries.iter().filter(|entry| !entry.abandoned);
        let rows = kept
            .filter_map(|entry| self.counted(entry, Variant::Original))
            .map(|entry| {
                let [overall, p1, p2, p3, p4] = entry.means(4);
                let [tokens_in, tokens_out] = self.total_tokens(&entry);
                let findings: usize = entry.figures().map(|cell| cell.audit_findings.len()).sum();
                let cost: f64 = entry.figures().filter_map(|cell| cell.agent_cost_usd).sum();
                fields![
                    entry.id,
                    entry.cells.len(),
                    overall,
                    p1,
                    p2,
                    p4,
                    p3,
                    findings,
                    tokens_in,
                    tokens_out,
                    (cost > 0.0).then(|| round(cost, 2)),
                ]
            });
        csv_text(header, rows)
    }

    /// In and out, over all runs. Of the original benchmark's, only each cell's best is known.
    fn total_tokens(&self, entry: &Counted) -> [Option<u64>; 2] {
        if self.board.id == BoardId::Published {
            let total = |count: fn(&CellFigures) -> Option<u64>| {
                let counts = entry.figures().filter_map(count);
                counts.reduce(u64::saturating_add)
            };
            return [total(|it| it.tokens_in), total(|it| it.tokens_out)];
        }
        let entry = self.board.entry(entry.id);
        let cells = entry.into_iter().flat_map(|it| &it.cells);
        let total = Tokens::total(cells.flat_map(|cell| &cell.runs));
        [total.map(|it| it.input), total.map(|it| it.output)]
    }

    pub(super) fn aggregate_repaired(&self) -> Result<Vec<u8>> {
        let header = "model,n_systems,overall_mean,p1_mean,p2_mean,p3_mean,p4_mean,\
            n_p1_fail,n_p2_fail,n_no_p3,n_no_p4,repairs";
        let rows = self.ordered(Variant::Repaired, 4).into_iter().map(|entry| {
            let [overall, p1, p2, p3, p4] = entry.means(4);
            let failed = |phase: usize| entry.count(|scores| scores[phase] < Some(1.0));
            let blank = |phase: usize| entry.count(|scores| scores[phase].is_none());
            let is_edited = |cell: &&CellFigures| cell.repaired_row().status().is_edited();
            fields![
                entry.id,
                entry.cells.len(),
                overall,
                p1,
                p2,
                p3,
                p4,
                failed(0),
                failed(1),
                blank(2),
                blank(3),
                entry.figures().filter(is_edited).count(),
            ]
        });
        csv_text(header, rows)
    }

    /// `paper_summary.csv`, from means that are first rounded to so many places.
    pub(super) fn summary(&self, variant: Variant, places: usize) -> Result<Vec<u8>> {
        let systems = self.board.systems.iter().filter(|system| system.traced);
        let mut header = "model,n_systems,overall_score,phase1_compilation,phase2_runtime,\
            phase3_conformance,phase4_invariant"
            .to_owned();
        header.extend(systems.clone().map(|system| format!(",sys_{}", system.id)));
        let rows = self.ordered(variant, places).into_iter().map(|entry| {
            let [overall, p1, p2, p3, p4] = entry.means(places).map(|mean| round(mean, 3));
            let mut row = fields![entry.id, entry.cells.len(), overall, p1, p2, p3, p4];
            for system in systems.clone() {
                let cell = entry.cells.iter().find(|it| it.0.id == system.id);
                row.extend(fields![
                    cell.map(|(_, cell)| round(entry.overall_of(cell), 3))
                ]);
            }
            row
        });
        csv_text(&header, rows)
    }

    /// The entries of a summary: by part, then by rounded overall score, then by name.
    fn ordered(&self, variant: Variant, places: usize) -> Vec<Counted<'_>> {
        let listed = self.entries.iter().filter_map(|entry| {
            let part = match variant {
                Variant::Original => entry.summary,
                Variant::Repaired => entry.repaired_summary,
            };
            let counted = self.counted(entry, variant)?;
            Some((part?, counted.means(places)[0], counted))
        });
        let mut listed: Vec<_> = listed.collect();
        listed.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        listed.into_iter().map(|(_, _, counted)| counted).collect()
    }

    fn counted<'a>(&'a self, entry: &'a EntryFigures, variant: Variant) -> Option<Counted<'a>> {
        let systems = &self.board.systems;
        let traced = |id: &str| systems.iter().find(|it| it.id == id && it.traced);
        let complete = entry.cells.iter().filter(|(_, cell)| !cell.incomplete);
        let cells = Vec::from_iter(complete.filter_map(|(id, cell)| Some((traced(id)?, cell))));
        (!cells.is_empty()).then_some(Counted {
            id: &entry.id,
            variant,
            weights: match variant {
                Variant::Original => self.baseline_weights(),
                Variant::Repaired => Weights::CANONICAL,
            },
            cells,
        })
    }
}
