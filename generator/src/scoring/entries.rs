//! Lists the rows of a board and the cells to score. Whatever is wrong with a
//! submission is a warning, and costs no more than its own entry.

use std::collections::BTreeMap;

use anyhow::Result;
use board::{Entry, Kind, Method};
use task::{ControlEntry, ControlRun};

use super::systems::System;
use crate::store::{Data, EntryFile, StoredRun};
use crate::terminal::progress::warn_once;

/// One cell to score.
pub(super) struct Job<'a> {
    pub(super) entry: String,
    pub(super) system: &'a System,
    pub(super) specs: Specs,
}

pub(super) enum Specs {
    Stored(Vec<StoredRun>),
    /// The task's reference, or the examples of one of its controls.
    Own(Vec<ControlRun>),
}

/// The entries by id, without their cells, and the cells in the order of the systems.
pub(super) fn gather<'a>(
    data: &Data,
    systems: &'a [System],
) -> Result<(BTreeMap<String, Entry>, Vec<Job<'a>>)> {
    let (mut entries, mut jobs) = (BTreeMap::new(), Vec::new());
    let mut ids = data.entry_ids()?;
    // An entry comes before its aliases, so that it names the row and keeps its runs' numbers.
    ids.sort_by_key(|id| data.row_of(id) != id);
    for id in ids {
        let row = data.row_of(&id).to_owned();
        match data.entry_systems(&id) {
            Ok(folders) => pool(&mut jobs, &row, stored_jobs(data, &id, &folders, systems)?),
            Err(error) => {
                warn_once(format!("an entry is left out: {error:#}"));
                continue;
            }
        }
        (entries.entry(row.clone())).or_insert_with(|| stored_entry(data, &id, row));
    }
    jobs.sort_by_key(|job| systems.iter().position(|it| std::ptr::eq(it, job.system)));
    for system in systems
        .iter()
        .filter(|system| data.shows_own_specs(&system.summary.card.id))
    {
        for (entry, runs) in own_specs(system) {
            let specs = Specs::Own(runs);
            jobs.push(Job {
                entry: entry.id.clone(),
                system,
                specs,
            });
            entries.insert(entry.id.clone(), entry);
        }
    }
    Ok((entries, jobs))
}

/// Adds an entry's cells to those of its row. An alias's runs are numbered on from those before.
fn pool<'a>(jobs: &mut Vec<Job<'a>>, row: &str, cells: Vec<Job<'a>>) {
    for mut cell in cells {
        let is_same = |job: &&mut Job| job.entry == row && std::ptr::eq(job.system, cell.system);
        match (jobs.iter_mut().find(is_same), &mut cell.specs) {
            (
                Some(Job {
                    specs: Specs::Stored(pooled),
                    ..
                }),
                Specs::Stored(runs),
            ) => {
                for mut run in runs.drain(..) {
                    run.number = pooled
                        .last()
                        .map_or(1, |last| last.number.saturating_add(1));
                    pooled.push(run);
                }
            }
            _ => jobs.push(Job {
                entry: row.to_owned(),
                ..cell
            }),
        }
    }
}

fn stored_jobs<'a>(
    data: &Data,
    entry: &str,
    folders: &[String],
    systems: &'a [System],
) -> Result<Vec<Job<'a>>> {
    let known = [data.system_ids()?, data.fork_ids()?].concat();
    for folder in folders.iter().filter(|folder| !known.contains(folder)) {
        let hint = crate::store::files::suggestion(folder, known.iter().map(String::as_str));
        warn_once(format!(
            "{entry} has runs for {folder:?}, which is no system{hint}"
        ));
    }
    let is_from_memory = data
        .entry(entry)
        .is_ok_and(|it| it.method == Some(Method::NoSource));
    let mut jobs = Vec::new();
    for system in systems {
        // Without the source a fork's prompt is its system's, so the system's runs answer it too.
        let forked_from = system.summary.forked_from.as_ref().map(|it| &it.0);
        let shared = forked_from.filter(|_| is_from_memory);
        for id in shared.into_iter().chain([&system.summary.card.id]) {
            match data.runs(entry, id) {
                Ok(runs) if runs.is_empty() => {}
                Ok(runs) => {
                    let (owner, specs) = (entry.to_owned(), Specs::Stored(runs));
                    pool(
                        &mut jobs,
                        entry,
                        vec![Job {
                            entry: owner,
                            system,
                            specs,
                        }],
                    );
                }
                Err(error) => warn_once(format!("a cell is left out: {error:#}")),
            }
        }
    }
    Ok(jobs)
}

fn stored_entry(data: &Data, folder: &str, id: String) -> Entry {
    let abandoned = data.is_abandoned(&id).then(|| "abandoned".to_owned());
    let about = data.entry(folder).unwrap_or_else(|error| {
        warn_once(format!("{id} is not ranked: {error:#}"));
        EntryFile {
            unranked: Some("its entry.yaml cannot be read".into()),
            ..EntryFile::default()
        }
    });
    Entry {
        name: about.name.unwrap_or_else(|| id.clone()),
        id,
        organisation: about.organisation,
        kind: about.kind,
        model: about.model,
        method: about.method,
        description: about.description,
        unranked: abandoned.or(about.unranked),
        cells: Vec::new(),
    }
}

fn own_specs(system: &System) -> Vec<(Entry, Vec<ControlRun>)> {
    let entry = |id: String, name: &str, kind, unranked: &str| Entry {
        id,
        name: name.to_owned(),
        kind,
        unranked: Some(unranked.to_owned()),
        ..Entry::default()
    };
    let why = "it was written with the task, to show that full marks can be had";
    let reference = entry(Entry::REFERENCE.into(), "Reference", Kind::Reference, why);
    let run = ControlRun {
        submission: system.summary.reference.clone(),
        story: None,
        is_slip: false,
    };
    let mut specs = vec![(reference, vec![run.clone()])];
    if let Some((_, original)) = &system.summary.forked_from {
        let why = "it is the reference of the unchanged system, and so recites every patch";
        let control = entry(
            "control-original".into(),
            "Unchanged reference",
            Kind::Control,
            why,
        );
        let submission = original.clone();
        specs.push((control, vec![ControlRun { submission, ..run }]));
        return specs;
    }
    for ControlEntry { id, name, runs } in &system.summary.controls {
        let why = "it is wrong on purpose, to show what the phases catch";
        let control = entry(format!("control-{id}"), name, Kind::Control, why);
        specs.push((control, runs.clone()));
    }
    specs
}
