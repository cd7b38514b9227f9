//! The forks, each a folder `forks/<system>.<fork>/` whose files are laid over its system's.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use task::fork::{self, RECORDED_FOLDERS};

use super::Data;
use crate::store::files;
use crate::terminal::exit::fault;

impl Data {
    /// The ids of all forks, in order. A built-in one goes with its system, if the user replaces that.
    pub(crate) fn fork_ids(&self) -> Result<Vec<String>> {
        let ids = self.ids("forks", true)?;
        for id in &ids {
            let place = || self.user.join("forks").join(id).to_string();
            files::check_name("a fork", id).with_context(place)?;
            let is_split = fork::split_id(id).is_some();
            ensure!(
                is_split,
                "{}: a fork's folder is named <system>.<fork>",
                place()
            );
        }
        let is_kept = |id: &String| {
            let system = fork::split_id(id).map_or("", |(system, _)| system);
            self.user.join("forks").join(id).exists()
                || !self.user.join("systems").join(system).exists()
        };
        Ok(ids.into_iter().filter(is_kept).collect())
    }

    /// The id of the system, if this is the id of a fork.
    pub(crate) fn forked_system<'a>(&self, id: &'a str) -> Option<&'a str> {
        let is_fork = !self.find(&format!("systems/{id}")).exists()
            && self.find(&format!("forks/{id}")).exists();
        fork::split_id(id)
            .filter(|_| is_fork)
            .map(|(system, _)| system)
    }

    /// Replaces the recorded files of one of the user's forks by these, given by their paths in it.
    pub(crate) fn store_recording(
        &self,
        id: &str,
        recorded: &BTreeMap<String, String>,
    ) -> Result<()> {
        let folder = self.path(&format!("forks/{id}"))?;
        ensure!(
            folder.is_dir(),
            "`{id}` is built in; copy its fork.yaml to {}",
            folder.display()
        );
        let _lock = self.lock()?;
        for (path, text) in recorded {
            files::write_atomically(&self.path(&format!("forks/{id}/{path}"))?, text)?;
        }
        for part in RECORDED_FOLDERS {
            for file in traces_in(&folder.join(part))? {
                if !recorded.contains_key(&format!("{part}/{file}")) {
                    fs::remove_file(folder.join(part).join(file)).map_err(fault)?;
                }
            }
        }
        Ok(())
    }
}

/// The names of the traces in a folder, in order.
pub(crate) fn traces_in(folder: &Path) -> Result<Vec<String>> {
    let paths = files::children(folder)?;
    let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
    let traces = names.filter(|name| name.ends_with(".ndjson") || name.ends_with(".jsonl"));
    // macOS leaves a hidden `._NAME` beside each file in an archive or on a shared disk.
    let traces = traces.filter(|name| !name.starts_with('.'));
    Ok(traces.map(str::to_owned).collect())
}

/// The text of each of these traces of a folder, by its name.
pub(crate) fn read_traces(folder: &Path, names: &[String]) -> Result<BTreeMap<String, String>> {
    let read = |name: &String| Ok((name.clone(), files::read_text(&folder.join(name))?));
    names.iter().map(read).collect()
}
