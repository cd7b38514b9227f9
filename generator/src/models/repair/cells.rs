//! Chooses the cells to repair. Only the user's can be, since the built-in ones cannot be changed.

use std::fmt;

use anyhow::{Result, ensure};

use crate::store::{Data, files};

/// One entry on one system.
pub(super) struct CellId {
    pub(super) entry: String,
    pub(super) system: String,
}

/// The cells that are named, as `entry` or `entry/system`; without names, all.
pub(super) fn chosen(data: &Data, names: &[String]) -> Result<Vec<CellId>> {
    let mut cells = Vec::new();
    for entry in data.own_entry_ids()? {
        let systems = data.entry_systems(&entry).unwrap_or_else(|error| {
            eprintln!("warning: an entry is left out: {error:#}");
            Vec::new()
        });
        cells.extend(systems.into_iter().map(|system| CellId {
            entry: entry.clone(),
            system,
        }));
    }
    let known: Vec<_> = cells.iter().map(CellId::to_string).collect();
    let listed = Some(known.join(", ")).filter(|list| !list.is_empty());
    for name in names {
        ensure!(
            cells.iter().any(|cell| cell.is_named(name)),
            "your data folder has no cell `{name}` (it has {}){}",
            listed.as_deref().unwrap_or("none"),
            files::suggestion(name, known.iter().map(String::as_str))
        );
    }
    cells.retain(|cell| names.is_empty() || names.iter().any(|name| cell.is_named(name)));
    Ok(cells)
}

impl CellId {
    fn is_named(&self, name: &str) -> bool {
        let name = name.trim().trim_end_matches('/');
        name == self.entry || name == self.to_string()
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.entry, self.system)
    }
}
