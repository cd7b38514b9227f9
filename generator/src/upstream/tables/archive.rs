//! The archive: `specs/` and `specs_repaired/`, with a folder for each cell.

use std::path::Path;

use anyhow::Result;
use board::{ActionReport, BoardId, Report, Weights};
use serde_json::{Value, json};
use task::Submission;

use super::data_json::audit_bugs;
use super::{CellFigures, Tables};
use crate::store::RepairManifest;
use crate::store::files::csv::{csv_text, fields};
use crate::store::files::{to_json, write_new};

const README: &str = "# Spec archive\n\n\
    `<entry>/<system>/` holds the best run of a cell, and `INDEX.csv` lists the cells.";
const OF_PUBLISHED: &str = "The overall scores here weigh the four phases equally. Repairs are in \
    `../specs_repaired/`.\n\n\
    This board has scores only: its specs are not part of the published tables.";
const OF_OUR_OWN: &str = "The overall scores use the canonical weights. Repairs are in \
    `../specs_repaired/`, and every run is in `../runs/`.";

impl Tables {
    pub(super) fn write_archive(&self, folder: &Path) -> Result<()> {
        let (mut index, weights) = (Vec::new(), self.baseline_weights());
        for (entry, system, cell) in self.cells(|entry| entry.archived) {
            let within = |part: &str| folder.join(part).join(entry).join(system);
            write_new(
                &within("specs").join("scores.json"),
                to_json(&scores(cell, weights))?,
            )?;
            let manifest = within("specs_repaired").join("repair_manifest.json");
            if !manifest.exists() {
                write_new(&manifest, to_json(&plain_manifest(cell))?)?;
            }
            let [p1, p2, p3, p4] = cell.original().0;
            let spec = cell
                .spec_path
                .as_deref()
                .and_then(|path| path.strip_prefix("specs/"));
            let has_report = within("specs").join("tv_report.md").exists();
            index.push(fields![
                entry,
                system,
                cell.overall(weights),
                p1,
                p2,
                p3,
                p4,
                spec,
                has_report
            ]);
        }
        let header = "model,system,overall_score,phase1,phase2,phase3_conformance,phase4,spec_file,has_tv_report";
        write_new(&folder.join("specs/INDEX.csv"), csv_text(header, index)?)?;
        let rest = match self.board.id {
            BoardId::Published => OF_PUBLISHED,
            _ => OF_OUR_OWN,
        };
        write_new(
            &folder.join("specs/README.md"),
            format!("{README} {rest}\n"),
        )
    }
}

/// A file of the archive: its name and its text.
pub(crate) type Archived = (String, String);

/// Puts a spec, with its helper modules, cfg and binding, in a folder.
pub(crate) fn write_spec(folder: &Path, module: &str, files: &Submission) -> Result<()> {
    (files.named_files(module)).try_for_each(|(name, text)| write_new(&folder.join(name), text))
}

/// The evidence: all of it as JSON, and P3's marks as a table.
pub(crate) fn report_files(report: &Report) -> Result<Vec<Archived>> {
    let mut files = vec![("report.json".to_owned(), serde_json::to_string(report)?)];
    files.extend((report.p3).map(|_| ("tv_report.md".to_owned(), tv_report(report))));
    Ok(files)
}

/// P3's marks, in the table that the original benchmark's reports end with.
pub(crate) fn tv_report(report: &Report) -> String {
    if report.p3.is_none() {
        let reason = report.conformance.outcome.reason.as_deref().unwrap_or("");
        // The reason may quote the spec. Indented, it is shown as it is.
        let reason = reason.replace(char::is_control, " ");
        return format!("# Transition validation\n\nCannot evaluate:\n\n    {reason}\n");
    }
    let mut text = "# Transition validation\n\n\
        | Action | TV rate | Audited | Verdict | Final |\n|---|---|---|---|---|\n"
        .to_owned();
    text.extend(report.conformance.actions.iter().map(action_line));
    text
}

/// What a repair says of itself.
pub(crate) fn repair_files(
    manifest: &RepairManifest,
    report: Option<&str>,
) -> Result<Vec<Archived>> {
    let mut files = vec![("repair_manifest.json".to_owned(), to_json(manifest)?)];
    files.extend(report.map(|report| ("repair_report.md".to_owned(), report.to_owned())));
    Ok(files)
}

fn action_line(action: &ActionReport) -> String {
    let (name, passed, all) = (&action.name, action.windows_passed, action.windows);
    let (rate, too_loose) = (action.window_rate(), action.allows_impossible_step());
    let (verdict, mark) = match (action.outcome.verdict.scores(), too_loose) {
        (true, _) => ("correct", "1.0"),
        (false, true) => ("wrong (allows an impossible step)", "0"),
        (false, false) => ("misses a real step", "0"),
    };
    format!("| {name} | {rate:.2} ({passed}/{all}) | yes | {verdict} | {mark} |\n")
}

fn formula(weights: Weights) -> String {
    let [w1, w2, w3, w4] = weights.shares();
    let sum = match weights == Weights::EQUAL {
        true => "(P1 + P2 + P3 + P4) / 4".to_owned(),
        false => format!("{w1} P1 + {w2} P2 + {w3} P3 + {w4} P4"),
    };
    sum + ", with 0 for a phase that did not run"
}

fn scores(cell: &CellFigures, weights: Weights) -> Value {
    let [p1, p2, p3, p4] = cell.original().0;
    let status = |score| match score {
        None if cell.incomplete => "incomplete",
        None => "skipped",
        Some(0.0) => "ran_failed",
        Some(1.0) => "ran_passed",
        Some(_) => "ran_partial",
    };
    json!({
        "overall_score": cell.overall(weights),
        "formula": formula(weights),
        "phase1_compilation": { "score": p1, "status": status(p1) },
        "phase2_runtime": {
            "score": p2,
            "status": status(p2),
            "coverage": p2,
            "runtime_check_passed": cell.runtime_check_passed,
        },
        "phase3_conformance": {
            "final_score": p3,
            "tv_rate": cell.window_rate,
            "audit_run": cell.audited,
            "audit_bugs": audit_bugs(cell),
            "status": status(p3),
        },
        "phase4_invariant": { "score": p4, "status": status(p4) },
        "source": {
            "best_run_json": null,
            "best_run_spec": cell.spec_path,
            "tv_workspace": null,
            "notes": cell.notes,
        },
    })
}

/// The manifest of a cell that has none stored. Whether an edited spec passes is then not known.
fn plain_manifest(cell: &CellFigures) -> Value {
    let row = cell.repaired_row();
    let applied = row.edits.is_some_and(|edits| edits > 0);
    let unless_edited = |passed: bool| (!applied && !cell.incomplete).then_some(passed);
    json!({
        "applied": applied,
        "status": row.status,
        "p1_passed": unless_edited(row.scores.0[0] == Some(1.0)),
        "p2_passed": unless_edited(cell.runtime_check_passed == Some(true)),
        "edit_count": row.edits,
        "ops": [],
        "note": if applied { "the tables do not list the edits" } else { "the spec is unchanged" },
    })
}
