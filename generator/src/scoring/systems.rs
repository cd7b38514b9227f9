//! Loads the tasks of a board. A malformed one stops the build, since every entry's
//! mean would change without it. One that an earlier build loaded is parsed only to score on it.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use board::{BoardId, SystemCard};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use task::{ControlEntry, Submission, Task};

use super::cache::{Cache, digest};
use super::threads;
use crate::store::{Data, system_order};

/// A task, ready to score on.
pub(super) struct System {
    pub(super) summary: TaskSummary,
    pub(super) files: BTreeMap<String, String>,
    /// A hash of the files whose words and line numbers a report may quote, which the task's
    /// revision leaves out.
    pub(super) quoted: String,
    task: OnceLock<Task>,
}

/// All that a build needs of a task on which nothing is left to score.
#[derive(Serialize, Deserialize)]
pub(super) struct TaskSummary {
    pub(super) card: SystemCard,
    pub(super) revision: String,
    pub(super) is_public: bool,
    /// For a fork, the id of its system, and that system's reference.
    pub(super) forked_from: Option<(String, Submission)>,
    pub(super) reference: Submission,
    pub(super) controls: Vec<ControlEntry>,
}

impl System {
    pub(super) fn id(&self) -> &str {
        &self.summary.card.id
    }
    pub(super) fn task(&self) -> &Task {
        self.task.get_or_init(|| {
            Task::load(self.id(), &self.files)
                .expect("the same files loaded when their summary was cached")
        })
    }

    /// With `reveals`, a private task is shown like a public one.
    pub(super) fn column(&self, reveals: bool) -> board::System {
        let card = &self.summary.card;
        board::System {
            id: card.id.clone(),
            name: card.name.clone(),
            traced: card.traces > 0,
            forked_from: self.summary.forked_from.as_ref().map(|it| it.0.clone()),
            private: !self.summary.is_public && !reveals,
        }
    }
}

impl TaskSummary {
    fn of(task: &Task) -> Self {
        let mut card = task.card();
        if let Some(fork) = task.id().strip_prefix(&format!("{}.", task.system_id())) {
            card.name += &format!(" ({fork})");
        }
        Self {
            card,
            is_public: task.is_public(),
            forked_from: (task.fork.as_ref())
                .map(|fork| (task.system_id().to_owned(), fork.original.clone())),
            revision: task.revision().to_owned(),
            reference: task.reference().clone(),
            controls: task.showcase(),
        }
    }
}

pub(super) fn load(data: &Data, board: BoardId, cache: &Cache) -> Result<Vec<System>> {
    let mut ids = match board {
        BoardId::Forks => data.board_forks()?,
        _ => data.board_systems()?,
    };
    ids.sort_by_cached_key(|id| system_order(id));
    // Gathered first, so that of two errors the same one is always reported.
    let each = ids.par_iter().map(|id| load_one(data, id, cache));
    let loaded: Vec<_> = threads::pool()?.install(|| each.collect());
    loaded.into_iter().collect()
}

pub(super) fn load_one(data: &Data, id: &str, cache: &Cache) -> Result<System> {
    let files = data.system_files(id)?;
    let hash = |is_counted: fn(&str) -> bool| {
        let counted = files.iter().filter(|(path, _)| is_counted(path));
        digest(counted.flat_map(|(path, text)| [Some(&**path), Some(text)]))
    };
    let quoted = hash(is_quotable);
    let others = hash(|path| !is_quotable(path));
    // A user's task goes through more checks than the same files would as a built-in one.
    let owner = data.is_own_system(id).then_some("the user");
    let made_from = [env!("WRITER_FINGERPRINT"), id, &quoted, &others].map(Some);
    let key = digest(made_from.into_iter().chain([owner]));
    let (summary, task) = match cache.get(&key) {
        Some(summary) => (summary, OnceLock::new()),
        None => {
            let task = crate::store::tasks::from_files(data, id, &files)?;
            let summary = TaskSummary::of(&task);
            cache.put(&key, &summary);
            (summary, task.into())
        }
    };
    crate::store::files::check_name("a module", &summary.card.module)
        .with_context(|| data.system_origin(id))?;
    Ok(System {
        summary,
        files,
        quoted,
        task,
    })
}

fn is_quotable(path: &str) -> bool {
    !(path.ends_with(".md") || path.starts_with("examples/") || path == "mutants.yaml")
}
