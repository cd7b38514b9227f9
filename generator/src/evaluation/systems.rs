//! Loads the tasks of the evaluated board. A malformed one stops the build, since every entry's
//! mean would change without it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use board::SystemCard;
use phases::Task;
use rayon::prelude::*;

use super::cache::digest;
use crate::data::Data;
use crate::tables::system_order;

/// A task, ready to score on.
pub(super) struct System {
    pub(super) task: Task,
    pub(super) card: SystemCard,
    pub(super) files: BTreeMap<String, String>,
    /// A hash of its files.
    pub(super) digest: String,
}

impl System {
    pub(super) fn column(&self) -> board::System {
        board::System {
            id: self.card.id.clone(),
            name: self.card.name.clone(),
            traced: self.card.traces > 0,
        }
    }
}

pub(super) fn load(data: &Data) -> Result<Vec<System>> {
    let mut ids = data.board_systems()?;
    ids.sort_by_cached_key(|id| system_order(id));
    // Gathered first, so that of two errors the same one is always reported.
    let loaded: Vec<Result<System>> = ids.par_iter().map(|id| load_one(data, id)).collect();
    loaded.into_iter().collect()
}

pub(super) fn load_one(data: &Data, id: &str) -> Result<System> {
    let files = data.system_files(id)?;
    let task = crate::tasks::from_files(data, id, &files)?;
    let card = task.card();
    crate::files::check_name("a module", &card.module).with_context(|| data.system_origin(id))?;
    let texts = files.iter().flat_map(|(path, text)| [&**path, text]);
    let digest = digest([id].into_iter().chain(texts).map(Some));
    Ok(System {
        task,
        card,
        files,
        digest,
    })
}
