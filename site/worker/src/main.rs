//! Scores one spec on one task for the playground, exactly as the command line does.
//! `assets/worker.js` calls `score` inside a web worker.

mod stack;

use std::collections::BTreeMap;

use phases::{Builtin, Progress};
use serde::Deserialize;
use task::{Submission, Task};
use wasm_bindgen::prelude::*;

const _: () = assert!(
    matches!(usize::from_str_radix(env!("WORKER_STACK_SIZE"), 10), Ok(size) if size >= tla_check::STACK_SIZE),
    "raise the stack size in build.rs"
);

#[derive(Deserialize)]
struct Request {
    task: String,
    files: Submission,
}

/// The report and the submission that it is about, as JSON.
/// `task_files` is a JSON object from paths to texts, and `on_progress` is
/// called with a line of text.
#[wasm_bindgen]
pub fn score(
    request: &str,
    task_files: &str,
    on_progress: &js_sys::Function,
) -> Result<String, String> {
    tla_check::set_stack_switch(stack::switch);
    let Request { task, files } =
        serde_json::from_str(request).map_err(|error| error.to_string())?;
    let task_files: BTreeMap<String, String> = serde_json::from_str(task_files)
        .map_err(|error| format!("the task's data is damaged: {error}"))?;
    let task = Task::load(&task, &task_files).map_err(|error| error.to_string())?;
    let submission = Submission::from_form(files, task.module());
    let mut report_progress = |Progress { phase, detail, .. }| {
        let _ = on_progress.call1(&JsValue::NULL, &format!("P{phase}: {detail}").into());
    };
    let report = phases::score(&task, &submission, &Builtin, &mut report_progress);
    serde_json::to_string(&(report, submission)).map_err(|error| error.to_string())
}

fn main() {}
