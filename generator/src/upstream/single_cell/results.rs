//! The folder `<metric>/<task>/<method>_<model>/<timestamp>/`, and the results in it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use board::{ActionReport, Cause, Report, Verdict};
use serde_json::{Map, Value, json};
use task::Task;

use super::metric::{Metric, MetricResult};
use crate::models::spec::Method;
use crate::store::files::{self, FORMAT, to_json, write_new};
use crate::upstream::tables;

pub(super) struct Results {
    folder: PathBuf,
    metric: Metric,
    /// The keys that `result.json` and `metadata.json` both start with.
    heading: Map<String, Value>,
}

impl Results {
    pub(super) fn create(
        top: &Path,
        metric: Metric,
        task: &Task,
        method: Method,
        model: &str,
    ) -> Result<Self> {
        let (task, method) = (task.id(), method.name());
        let cell = format!("{metric}/{task}/{method}_{}", files::safe_name(model));
        let heading = json!({
            "format": FORMAT, "metric": metric, "task": task, "method": method, "model": model,
        });
        Ok(Self {
            folder: files::new_dated_folder(&top.join(cell), |date, time| [date, time].concat())?,
            metric,
            heading: serde_json::from_value(heading)?,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn write_metadata(&self, spec_file: Option<&Path>) -> Result<()> {
        let fields = json!({
            "language": "TLA+",
            "timestamp": files::now(),
            "version": env!("CARGO_PKG_VERSION"),
            "spec_file": spec_file.map(Path::to_string_lossy),
        });
        self.write_json("metadata.json", fields)
    }

    pub(super) fn write_failure(&self, reason: &str) -> Result<()> {
        let verdict = Verdict::NotRun;
        let fields = json!({"success": false, "verdict": verdict, "reason": reason, "score": null});
        self.write_json("result.json", fields)
    }

    pub(super) fn write(&self, measured: &MetricResult, report: &Report) -> Result<()> {
        let mut fields = serde_json::to_value(measured)?;
        fields["engine"] = json!(report.engine);
        fields["bound"] = json!(report.bound);
        let whole = serde_json::to_value(report)?;
        for key in [
            "tool_version",
            "task_revision",
            "engine_revision",
            "jar_sha256",
        ] {
            fields[key] = whole[key].clone();
        }
        let phases = ["syntax", "runtime", "conformance", "invariants"];
        for phase in [phases[0], phases[self.metric.phase() as usize]] {
            fields[phase] = whole[phase].clone();
        }
        self.write_json("result.json", fields)?;
        if self.metric != Metric::TransitionValidation {
            return Ok(());
        }
        let actions = report.conformance.actions.iter();
        let stats = Map::from_iter(actions.map(|it| (it.name.clone(), window_stats(it))));
        write_new(&self.folder.join("tv_results.json"), to_json(&stats)?)?;
        write_new(
            &self.folder.join("final_report.md"),
            tables::tv_report(report),
        )
    }

    fn write_json(&self, name: &str, fields: Value) -> Result<()> {
        let mut all = self.heading.clone();
        all.extend(serde_json::from_value::<Map<_, _>>(fields)?);
        write_new(&self.folder.join(name), to_json(&all)?)
    }
}

fn window_stats(action: &ActionReport) -> Value {
    let (total, passed) = (action.windows, action.windows_passed);
    let findings = action.findings.iter();
    let errors = findings.filter(|it| it.cause == Cause::EvaluationError);
    let errored = errors.map(|it| it.count).sum::<u32>().min(total - passed);
    json!({"stats": {
        "total": total,
        "passed": passed,
        "failed": total - passed - errored,
        "errored": errored,
        "timeout": 0,
        "pass_rate": action.window_rate(),
    }})
}
