//! Drives the scoring worker. It is loaded at the first request, and serves the next if it finished,
//! since the browser has by then optimised its code. Only ending a worker stops a search.

use std::cell::Cell;

use board::Report;
use gloo::events::EventListener;
use leptos::prelude::*;
use serde::Deserialize;
use serde_json::json;
use submission::Submission;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use super::data::TaskLabel;
use super::draft::Draft;
use crate::evidence::EvidenceData;
use crate::shared::address;

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    Idle,
    Running(String),
    Cancelled,
    Failed(String),
}

/// A report, and the text that it is about.
pub(super) struct Scored {
    pub(super) files: Submission,
    /// Whether the spec was taken out of a reply.
    pub(super) is_from_reply: bool,
    pub(super) evidence: EvidenceData,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Progress(String),
    /// With what the worker read out of the fields.
    Scored(Box<(Report, Submission)>),
    Failure(String),
}

/// A worker. Dropping it ends it.
struct Engine(Worker);

impl Engine {
    fn load() -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        Worker::new_with_options(address::WORKER, &options).map(Self)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

/// An engine at work.
struct Job {
    engine: Engine,
    _listeners: [EventListener; 2],
}

thread_local! {
    static JOB: Cell<Option<Job>> = const { Cell::new(None) };
    static IDLE: Cell<Option<Engine>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub(super) struct Scorer {
    draft: Draft,
    pub(super) stage: RwSignal<Stage>,
    pub(super) result: RwSignal<Option<Scored>>,
}

impl Scorer {
    pub(super) fn new(draft: Draft) -> Self {
        let (stage, result) = (RwSignal::new(Stage::Idle), RwSignal::new(None));
        Self {
            draft,
            stage,
            result,
        }
    }

    pub(super) fn start(self, task: TaskLabel) {
        let files = self.draft.files.get_untracked();
        self.result.set(None);
        if files.spec.trim().is_empty() {
            return self.end(Stage::Failed("the editor is empty.".to_owned()));
        }
        self.stage
            .set(Stage::Running("Loading the engine and the task".to_owned()));
        match self.spawn(task, files) {
            Ok(job) => JOB.set(Some(job)),
            Err(_) => self.end(Stage::Failed(
                "this browser cannot start a worker.".to_owned(),
            )),
        }
    }

    pub(super) fn cancel(self) {
        if matches!(self.stage.get_untracked(), Stage::Running(_)) {
            self.end(Stage::Cancelled);
        }
    }

    fn end(self, stage: Stage) {
        JOB.set(None);
        self.stage.set(stage);
    }

    fn spawn(self, task: TaskLabel, files: Submission) -> Result<Job, JsValue> {
        let engine = IDLE.take().map_or_else(Engine::load, Ok)?;
        let worker = &engine.0;

        let source = address::task_data(&task.id);
        let request = json!({ "task": task.id, "source": source, "files": files });
        worker.post_message(&request.to_string().into())?;
        let on_message = EventListener::new(worker, "message", move |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string();
            self.receive(&text.unwrap_or_default(), &task, &files);
        });
        let on_error = EventListener::new(worker, "error", move |_| {
            self.end(Stage::Failed("the engine could not be loaded.".to_owned()));
        });
        let _listeners = [on_message, on_error];
        Ok(Job { engine, _listeners })
    }

    fn receive(self, reply: &str, task: &TaskLabel, files: &Submission) {
        match serde_json::from_str(reply) {
            Ok(Reply::Progress(progress)) => self.stage.set(Stage::Running(progress)),
            Ok(Reply::Scored(scored)) => {
                let (report, mut read) = *scored;
                // A helper that the spec does not need just now is not scored, but stays in its field.
                read.modules = files
                    .modules
                    .clone()
                    .into_iter()
                    .chain(read.modules)
                    .collect();
                let is_from_reply = read.spec != files.spec;
                // The evidence cites the lines of what was read, so the editor must show that.
                if read != *files && *self.draft.files.read_untracked() == *files {
                    self.draft.restore(read.clone());
                }
                let evidence = EvidenceData::new(&read.spec, report, task.guide.clone());
                self.result.set(Some(Scored {
                    files: read,
                    is_from_reply,
                    evidence,
                }));
                IDLE.set(JOB.take().map(|job| job.engine));
                self.end(Stage::Idle);
            }
            Ok(Reply::Failure(cause)) => self.end(Stage::Failed(cause)),
            Err(error) => self.end(Stage::Failed(error.to_string())),
        }
    }
}
