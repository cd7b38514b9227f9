//! Lays a sweep out: its entries, the cells of this shard, and each task's prompt.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, ensure};
use board::BoardId;
use phases::Engine;

use super::cell::{Cell, CellResult, Quota};
use super::estimate::estimate;
use super::shard::Shard;
use crate::models::binding::Authors;
use crate::models::providers::{Model, Models, Profile};
use crate::models::spec::{Method, Prompt};
use crate::scoring::{RunScorer, threads};
use crate::store::{Data, EntryFile, check_entry_id, files, tasks};

/// What the user asks of a sweep.
pub(crate) struct Plan<'a> {
    pub(crate) data: &'a Data,
    pub(crate) engine: &'a dyn Engine,
    /// By their ids.
    pub(crate) entries: BTreeMap<String, Profile>,
    /// In order, so that the shards agree however the user lists them.
    pub(crate) systems: BTreeSet<String>,
    pub(crate) shard: Shard,
    pub(crate) method: Method,
    pub(crate) quota: Quota,
    pub(crate) checkouts: Option<&'a Path>,
}

/// A plan with its tasks and prompts at hand.
pub(crate) struct Sweep<'a> {
    plan: &'a Plan<'a>,
    tasks: BTreeMap<&'a str, (RunScorer<'a>, Prompt)>,
}

/// The entry for each of these models, or for the default one. `entry` names the only one.
pub(crate) fn entries(
    models: &Models,
    names: &[String],
    entry: Option<&str>,
    method: Method,
) -> Result<BTreeMap<String, Profile>> {
    ensure!(
        entry.is_none() || names.len() <= 1,
        "--entry names one row, so it takes one --model"
    );
    let mut names: BTreeSet<_> = names.iter().map(|name| Some(&**name)).collect();
    if names.is_empty() {
        names.insert(None);
    }
    let mut entries = BTreeMap::new();
    for name in names {
        let profile = models.profile(name)?;
        let id = match (entry, method) {
            (Some(id), _) => id.to_owned(),
            (None, Method::DirectCall) => files::safe_name(&profile.id),
            (None, _) => format!("{}-{}", files::safe_name(&profile.id), method.name()),
        };
        check_entry_id(&id)?;
        let is_new = entries.insert(id.clone(), profile).is_none();
        ensure!(is_new, "two of the models would share the entry `{id}`");
    }
    Ok(entries)
}

impl Plan<'_> {
    /// Finds each entry's key or program.
    pub(crate) fn open_models(&self) -> Result<BTreeMap<&str, Model>> {
        let entries = self.entries.iter();
        entries
            .map(|(id, profile)| Ok((&**id, profile.clone().open()?)))
            .collect()
    }

    /// Whether any of its tasks has templates, and so work for a translator.
    pub(crate) fn has_templates(&self) -> bool {
        let load = |id: &String| tasks::load_without_traces(self.data, id);
        let mut tasks = self.systems.iter().flat_map(load);
        tasks.any(|task| !task.properties.templates.is_empty())
    }

    /// Where to see the runs once the sweep `is_finished`, and how to rank them on each board of which
    /// it covers only a part.
    pub(crate) fn advice(&self, is_finished: bool) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        if is_finished {
            lines.push("`sysmobench serve` shows these runs on the leaderboard.".to_owned());
        }
        for (board, mut ids) in [
            (BoardId::Evaluated, self.data.board_systems()?),
            (BoardId::Forks, self.data.board_forks()?),
        ] {
            let all = ids.len();
            ids.retain(|id| self.systems.contains(id));
            if (1..all).contains(&ids.len()) {
                let (board, ids) = (board.as_str(), ids.join(","));
                lines.push(format!(
                    "A rank needs runs on every system. To rank on these alone, choose them on the \
                     site, or run\n  sysmobench reweight --board {board} --systems {ids}"
                ));
            }
        }
        Ok(lines)
    }

    /// The entry and the system of each cell of this shard.
    fn pairs(&self) -> Vec<(&str, &str)> {
        let entries = self.entries.keys();
        let all = entries.flat_map(|entry| self.systems.iter().map(move |id| (&**entry, &**id)));
        self.shard.take(all)
    }
}

impl<'a> Sweep<'a> {
    /// This may fetch sources.
    pub(crate) fn load(plan: &'a Plan) -> Result<Self> {
        let mut tasks = BTreeMap::new();
        for id in BTreeSet::from_iter(plan.pairs().into_iter().map(|(_, system)| system)) {
            let scorer = RunScorer::new(plan.data, id, plan.engine)?;
            let prompt = Prompt::new(scorer.task(), plan.method, plan.data, plan.checkouts, None)?;
            tasks.insert(id, (scorer, prompt));
        }
        Ok(Self { plan, tasks })
    }

    pub(crate) fn cells(&self) -> Vec<Cell<'_>> {
        let cell = |(entry, system)| Cell {
            entry,
            profile: &self.plan.entries[entry],
            scorer: &self.tasks[system].0,
            prompt: &self.tasks[system].1,
            data: self.plan.data,
            quota: self.plan.quota,
        };
        self.plan.pairs().into_iter().map(cell).collect()
    }

    pub(crate) fn estimate(&self) -> Result<String> {
        estimate(&self.cells(), self.plan.method)
    }

    /// Completes each of [`Self::cells`].
    pub(crate) fn run(
        &self,
        models: &BTreeMap<&str, Model>,
        authors: &Authors,
        threads: NonZero<usize>,
    ) -> Result<Vec<CellResult>> {
        let plan = self.plan;
        for (entry, profile) in &plan.entries {
            plan.data.open_entry(entry, &about(profile, plan.method))?;
        }
        let complete = |cell: &Cell| cell.complete(&models[cell.entry], authors);
        threads::in_parallel(&self.cells(), Some(threads), complete)
    }
}

fn about(profile: &Profile, method: Method) -> EntryFile {
    let name = profile.display_name().map(|name| match method {
        Method::DirectCall => name.to_owned(),
        _ => format!("{name} ({})", method.name()),
    });
    EntryFile {
        name,
        organisation: profile.organisation().map(str::to_owned),
        kind: profile.kind(),
        model: Some(profile.identity()),
        method: Some(method.into()),
        ..EntryFile::default()
    }
}
