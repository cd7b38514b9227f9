//! Stored runs: `submissions/<entry>/entry.yaml`, and `<system>/run_<n>/` beside it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use board::{Kind, Tokens};
use serde::{Deserialize, Serialize};

use super::{Data, Place};
use crate::files::{self, FORMAT};

/// The largest spec, cfg or binding of a stored run.
pub(crate) const MAX_SPEC_BYTES: u64 = 1 << 20;

/// `entry.yaml`: whatever wrote an entry's specs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EntryFile {
    pub(crate) format: u32,
    /// The name to display. The default is the entry's id.
    pub(crate) name: Option<String>,
    pub(crate) organisation: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) model: Option<String>,
    pub(crate) method: Option<String>,
    pub(crate) description: Option<String>,
    /// Why it takes no rank, such as `abandoned`.
    pub(crate) unranked: Option<String>,
}

impl Default for EntryFile {
    fn default() -> Self {
        Self {
            format: FORMAT,
            name: None,
            organisation: None,
            kind: Kind::Model,
            model: None,
            method: None,
            description: None,
            unranked: None,
        }
    }
}

/// `run.json`: how one spec came about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RunRecord {
    /// Filing a run sets this and `filed_at`.
    pub(crate) format: u32,
    pub(crate) filed_at: Option<String>,
    pub(crate) method: Option<String>,
    /// The SHA-256 of `sha256sum`'s listing of the source files that filled `prompt.md`.
    pub(crate) source_sha256: Option<String>,
    pub(crate) tokens: Option<Tokens>,
    pub(crate) seconds: Option<f64>,
    pub(crate) cost_usd: Option<f64>,
    /// Why no reply came. Such a run is incomplete, and is not scored 0.
    pub(crate) failure: Option<String>,
    /// Whether the reply met the limit on tokens, time or cost.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) truncated: bool,
    /// Its place in the original benchmark's folders, if `import` took it from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) imported_from: Option<String>,
}

impl RunRecord {
    /// The record as it is stored now.
    pub(crate) fn filed(self) -> Self {
        Self {
            format: FORMAT,
            filed_at: Some(files::now()),
            ..self
        }
    }
}

/// What `repaired/repair_manifest.json` says of a repair. Its keys are the original benchmark's.
#[derive(Serialize, Deserialize)]
pub(crate) struct RepairManifest {
    pub(crate) status: String,
    pub(crate) edit_count: u32,
    #[serde(flatten)]
    pub(super) rest: serde_json::Map<String, serde_json::Value>,
}

/// A run to file.
pub(crate) struct NewRun<'a> {
    pub(crate) entry: &'a str,
    /// It becomes `entry.yaml` if the entry is new.
    pub(crate) about: EntryFile,
    pub(crate) system: &'a str,
    /// The module name that the task expects, which names the spec and the cfg.
    pub(crate) module: &'a str,
    pub(crate) record: RunRecord,
    pub(crate) spec: &'a str,
    pub(crate) config: Option<&'a str>,
    pub(crate) binding: Option<&'a str>,
    pub(crate) reply: Option<&'a str>,
    /// The prompt, with a placeholder where the source stood.
    pub(crate) prompt: Option<&'a str>,
}

/// The folder of a stored run. Nothing in it has been read yet.
#[derive(Clone)]
pub(crate) struct StoredRun {
    pub(crate) number: u32,
    pub(super) place: Place,
}

/// The texts that are scored.
#[derive(Clone, Debug)]
pub(crate) struct SpecFiles {
    pub(crate) spec: String,
    pub(crate) config: Option<String>,
    pub(crate) binding: Option<String>,
}

impl SpecFiles {
    pub(crate) fn submission(&self) -> phases::Submission {
        phases::Submission::new(&self.spec, self.config.clone())
    }
}

impl Data {
    /// The names of the entries' folders, in order. [`Self::entry`] says whether each is sound.
    pub(crate) fn entry_ids(&self) -> Result<Vec<String>> {
        let ids = self.ids("submissions", !self.settings.hide_builtin_entries)?;
        Ok(ids.into_iter().collect())
    }

    pub(crate) fn entry(&self, id: &str) -> Result<EntryFile> {
        let file = self.entry_place(id).join("entry.yaml");
        let about: EntryFile = file.parse(files::from_yaml)?.unwrap_or_default();
        check_kind(about.kind).with_context(|| file.to_string())?;
        Ok(about)
    }

    /// The systems for which an entry has a folder.
    pub(crate) fn entry_systems(&self, entry: &str) -> Result<Vec<String>> {
        check_entry_id(entry)?;
        Ok(self.entry_place(entry).folders()?.into_iter().collect())
    }

    /// The runs of one cell, by their numbers.
    pub(crate) fn runs(&self, entry: &str, system: &str) -> Result<Vec<StoredRun>> {
        runs_in(&self.entry_place(entry).join(system))
    }

    /// Files a run under the next free number, whole or not at all, and returns its folder.
    pub(crate) fn file_run(&self, run: NewRun) -> Result<PathBuf> {
        run.check()?;
        self.open_entry(run.entry, &run.about)?;
        let _lock = self.lock_cell(run.entry, run.system)?;
        let texts = [
            ("reply.md".to_owned(), run.reply),
            ("prompt.md".to_owned(), run.prompt),
            (format!("{}.tla", run.module), Some(run.spec)),
            (format!("{}.cfg", run.module), run.config),
            (phases::BINDING_FILE.to_owned(), run.binding),
        ];
        self.add_run((run.entry, run.system), run.record, texts)?
            .folder()
    }

    fn entry_place(&self, id: &str) -> Place {
        self.find(&format!("submissions/{id}"))
    }
}

impl NewRun<'_> {
    fn check(&self) -> Result<()> {
        check_kind(self.about.kind)?;
        files::check_name("a system", self.system)?;
        files::check_name("a module", self.module)?;
        let texts = [Some(self.spec), self.config, self.binding]
            .into_iter()
            .flatten();
        let longest = texts.map(str::len).max().unwrap_or(0);
        ensure!(
            longest as u64 <= MAX_SPEC_BYTES,
            "a spec, cfg or binding may not be larger than {} MB",
            MAX_SPEC_BYTES >> 20
        );
        Ok(())
    }
}

impl StoredRun {
    /// `run.json`, which a spec that was put there by hand need not have.
    pub(crate) fn record(&self) -> Result<RunRecord> {
        let record = self.place.join("run.json").parse(files::from_json)?;
        Ok(record.unwrap_or_default())
    }

    pub(crate) fn original(&self, module: &str) -> Result<SpecFiles> {
        read_spec(&self.place, module)
    }

    /// The repaired spec and its manifest, if the run has been repaired.
    pub(crate) fn repair(&self, module: &str) -> Result<Option<(SpecFiles, RepairManifest)>> {
        let place = self.place.join("repaired");
        if !place.exists() {
            return Ok(None);
        }
        let file = place.join("repair_manifest.json");
        let manifest = file.parse(files::from_json)?;
        let manifest = manifest.with_context(|| format!("{file} is missing"))?;
        let mut files = read_spec(&place, module)?;
        // A repair keeps the variables and the disjuncts of `Next`, so the run's binding still fits.
        if files.binding.is_none() {
            files.binding = self.place.join(phases::BINDING_FILE).read(MAX_SPEC_BYTES)?;
        }
        Ok(Some((files, manifest)))
    }
}

fn read_spec(folder: &Place, module: &str) -> Result<SpecFiles> {
    let read = |name: &str| folder.join(name).read(MAX_SPEC_BYTES);
    let spec = read(&format!("{module}.tla"))?;
    Ok(SpecFiles {
        spec: spec.with_context(|| format!("{folder} has no {module}.tla"))?,
        config: read(&format!("{module}.cfg"))?,
        binding: read(phases::BINDING_FILE)?,
    })
}

fn runs_in(cell: &Place) -> Result<Vec<StoredRun>> {
    let mut runs = Vec::new();
    for name in cell.folders()? {
        let place = cell.join(&name);
        match name
            .strip_prefix("run_")
            .and_then(|n| n.parse::<u32>().ok())
        {
            Some(number) if name == format!("run_{number}") => {
                runs.push(StoredRun { number, place })
            }
            _ => eprintln!("warning: {place} is left out: a run is named run_1, run_2 and so on"),
        }
    }
    runs.sort_by_key(|run| run.number);
    Ok(runs)
}

/// Writes a new entry's file. A row stands for one model and one method, so an entry that exists
/// takes no run of another.
pub(super) fn record_entry(file: &Place, about: &EntryFile) -> Result<()> {
    let Some(stored): Option<EntryFile> = file.parse(files::from_yaml)? else {
        return files::write_atomically(&file.on_disk()?, files::to_yaml(about)?);
    };
    for (key, stored, given) in [
        ("model", &stored.model, &about.model),
        ("method", &stored.method, &about.method),
    ] {
        if let (Some(stored), Some(given)) = (stored, given)
            && stored != given
        {
            bail!("{file} has the {key} `{stored}`; file a run of `{given}` under another --entry");
        }
    }
    Ok(())
}

pub(crate) fn check_entry_id(id: &str) -> Result<()> {
    let lower = id.to_ascii_lowercase();
    ensure!(
        lower != "reference" && !lower.starts_with("control-"),
        "the entry name `{id}` is kept for the tasks' own specs"
    );
    files::check_name("an entry", id)
}

fn check_kind(kind: Kind) -> Result<()> {
    ensure!(
        !matches!(kind, Kind::Reference | Kind::Control),
        "the kind `{}` is kept for the tasks' own specs; use model, agent or sample",
        kind.as_str()
    );
    Ok(())
}
