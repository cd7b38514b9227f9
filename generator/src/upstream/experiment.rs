//! `--output`: one entry's part of a sweep as a batch folder of the original benchmark, for the
//! scripts that read those.

use std::path::{Path, PathBuf};

use anyhow::Result;
use board::Report;
use serde_json::{Map, Value, json};

use crate::models::spec::Method;
use crate::models::sweep::{Cell, CellResult, RunResult};
use crate::store::files::{self, FORMAT, to_json, write_new};
use crate::upstream::tables::{self, CellFigures};

/// The key and the name of each phase. The original benchmark numbers P4 as a second P3.
const PHASES: [(&str, &str); 4] = [
    ("phase1_compilation", "compilation"),
    ("phase2_runtime", "runtime"),
    ("phase3_tv", "tv"),
    ("phase3_invariant", "invariant"),
];

pub(crate) fn write_experiment(
    parent: &Path,
    method: Method,
    cells: &[(&Cell, &CellResult)],
) -> Result<PathBuf> {
    let folder = files::new_dated_folder(parent, |date, time| format!("batch_{date}_{time}"))?;
    let (entry, method) = (cells.first().map_or("", |it| it.0.entry), method.name());
    let log = format!("Agent: {method} (method: {method})\nModel: {entry}\n");
    write_new(&folder.join("experiment.log"), log)?;
    let (mut best, mut copies) = (Map::new(), Vec::new());
    for (cell, result) in cells {
        let (system, module) = (cell.system(), cell.scorer.task().module());
        for run in &result.runs {
            let path = folder.join(format!("{system}/run_{}.json", run.stored.number));
            write_new(&path, to_json(&run_json(cell, run)?)?)?;
        }
        if let Some((run, report)) = result.best() {
            let mut spec = run.stored.original(module)?;
            spec.binding = None;
            tables::write_spec(&folder.join("best_specs"), system, &spec)?;
            copies.push(json!({
                "system": system,
                "best_run_id": run.stored.number,
                "total_score": report.overall,
                "spec_file": format!("{system}.tla"),
                "config_file": spec.config.map(|_| format!("{system}.cfg")),
            }));
            best.insert(system.to_owned(), run_json(cell, run)?);
        }
    }
    write_new(&folder.join("best_specs/summary.json"), to_json(&copies)?)?;
    let report = json!({"format": FORMAT, "model": entry, "method": method, "best_runs": best});
    write_new(&folder.join("experiment_report.json"), to_json(&report)?)?;
    Ok(folder)
}

fn run_json(cell: &Cell, run: &RunResult) -> Result<Value> {
    let (record, report) = (&run.record, run.report());
    let folder = std::path::absolute(run.stored.folder()?)?;
    let file = |extension| {
        let path = folder.join(format!("{}.{extension}", cell.scorer.task().module()));
        path.exists().then(|| path.display().to_string())
    };
    let usage = record.tokens.map(|tokens| {
        let counts = json!({"prompt_tokens": tokens.input, "completion_tokens": tokens.output});
        json!({"model": cell.profile.model_name(), "usage": counts})
    });
    let mut json = json!({
        "format": FORMAT,
        "run_id": run.stored.number,
        "system": cell.system(),
        "timestamp": record.filed_at,
        "generation_success": record.failure.is_none(),
        "generation_time": record.seconds,
        "spec_path": file("tla"),
        "config_path": file("cfg"),
        "phase0_usage": usage,
        "total_score": report.filter(|it| !it.is_incomplete()).map(|it| it.overall),
        "is_perfect": report.is_some_and(|it| !it.fell_short()),
        "error": record.failure,
    });
    for (index, (key, name)) in PHASES.into_iter().enumerate() {
        json[key] = report.map(|it| phase_json(it, index, name)).into();
    }
    Ok(json)
}

fn phase_json(report: &Report, index: usize, name: &str) -> Value {
    let score = report.scores()[index];
    let outcome = report.outcomes()[index];
    let passed = CellFigures::from(report).runtime_check_passed;
    json!({
        "phase_name": name,
        "status": if score.is_some() { "ran" } else { "skipped" },
        "score": score,
        "passed": outcome.verdict.scores(),
        "details": match name {
            "runtime" => json!({"coverage": score, "runtime_check_passed": passed}),
            _ => json!({}),
        },
        "error": outcome.reason,
    })
}
