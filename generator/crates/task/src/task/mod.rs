//! A task: one system's contract, traces, properties, reference and mutants, read from its files.

mod constants;
mod links;
mod revision;
mod translations;
mod upstream;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde_json::Value as Json;
use tla_check::Symbols;

use self::constants::Constants;
pub use self::revision::revision;
use crate::fork::{self, FORK_FILE, Fork, PATCHES_FILE, Patch};
use crate::formulas::Formulas;
use crate::manifest::{Contract, Manifest, Repository, SourceFile};
use crate::mutants::{Mutant, Mutants, Slip};
use crate::oracle::Oracle;
use crate::properties::{Properties, Property};
use crate::trace::{Trace, is_trace};
use crate::values::same_values;
use crate::walks::Walks;
use crate::{InputError, Submission, manifest, mutants, properties, yaml};

/// One system, ready to score specs against.
#[derive(Debug)]
pub struct Task {
    pub(crate) id: String,
    revision: String,
    pub manifest: Manifest,
    /// The text of `prompt.md`.
    pub(crate) scope: String,
    pub properties: Properties,
    pub formulas: Formulas,
    /// The default constants, and those of each set of bounds, in the contract's order.
    pub constants: Vec<Json>,
    pub bounds_constants: Vec<Vec<Json>>,
    /// The same for each choice under `compare`.
    pub compared_constants: Vec<Vec<Json>>,
    /// Filled by the first comparison with the reference.
    pub walks: OnceLock<Walks>,
    pub traces: Vec<Trace>,
    pub examples: Vec<Trace>,
    reference: Submission,
    pub mutants: Vec<Mutant>,
    pub(crate) slips: Vec<Slip>,
    /// What forks of this system may be made of. A fork has its own in `fork`, and none here.
    pub patches: Vec<Patch>,
    pub fork: Option<Fork>,
    /// Its files but the traces, if it has templates and so is loaded again with each translation.
    files: BTreeMap<String, String>,
}

impl Task {
    /// Reads a task from the texts of its files, by their paths inside its folder.
    pub fn load(id: &str, files: &BTreeMap<String, String>) -> Result<Self, InputError> {
        let mut task = Self::read(id, files, Vec::new())?.with_recording(files)?;
        task.traces = task.read_traces(files, "traces/")?;
        task.check_links()?;
        Ok(task)
    }

    /// The task without its scored traces, which need not be among the files. That is enough for its
    /// name, contract and prompts, and quick however long the traces are.
    pub fn load_without_traces(
        id: &str,
        files: &BTreeMap<String, String>,
    ) -> Result<Self, InputError> {
        let task = Self::read(id, files, Vec::new())?.with_recording(files)?;
        let task = task.with_traces(&BTreeMap::new())?;
        task.check_links()?;
        Ok(task)
    }

    /// A fork that is yet to be recorded. Its searches still start in its system's traces.
    pub fn load_unrecorded(id: &str, files: &BTreeMap<String, String>) -> Result<Self, InputError> {
        Self::read(id, files, Vec::new())
    }

    fn with_recording(mut self, files: &BTreeMap<String, String>) -> Result<Self, InputError> {
        if let Some(fork) = &self.fork {
            fork.use_recording(files, &mut self.properties)?;
        }
        Ok(self)
    }

    /// Makes the system's task that of the fork which this `fork.yaml` describes.
    fn into_fork(mut self, text: &str) -> Result<Self, InputError> {
        let patches = std::mem::take(&mut self.patches);
        let mut fork = Fork::read(text, patches, &self.manifest, &self.reference)?;
        fork.amend(&mut self.manifest.contract, &mut self.properties)?;
        // The system's own formulas are sound, so a fault is in those that the patches brought.
        let in_patches = |error| InputError {
            file: PATCHES_FILE.to_owned(),
            ..error
        };
        self.formulas = Formulas::new(&self.manifest, &self.properties).map_err(in_patches)?;
        self.reference = fork::patched_reference(&self.reference, &fork.patches)?;
        fork.mutants = std::mem::take(&mut self.mutants);
        self.slips.clear();
        self.manifest.trace_origin = "The system's code with the fork's patches applied, run as for the system, under seeded schedules that exercise them.".to_owned();
        self.fork = Some(fork);
        Ok(self)
    }

    /// Everything but the scored traces, with its links unchecked.
    fn read(
        id: &str,
        files: &BTreeMap<String, String>,
        translations: Vec<Property>,
    ) -> Result<Self, InputError> {
        let required = |file: &str| {
            let missing = || InputError::in_file(file, "the task needs this file");
            files.get(file).ok_or_else(missing)
        };
        upstream::refuse(files)?;
        let manifest: Manifest = yaml::read(manifest::FILE, required(manifest::FILE)?)?;
        upstream::refuse_templates(required(properties::FILE)?)?;
        let mut properties: Properties = yaml::read(properties::FILE, required(properties::FILE)?)?;
        let is_translated = |name: &str| translations.iter().any(|it| it.name.text == name);
        (properties.templates).retain(|template| !is_translated(&template.name.text));
        properties.list.extend(translations);
        let mutants: Mutants = yaml::read(mutants::FILE, required(mutants::FILE)?)?;
        let formulas = Formulas::new(&manifest, &properties)?;
        let constants = Constants::new(&manifest, &properties, &formulas)?;

        let reference = format!("reference/{}", manifest.module);
        let mut task = Self {
            id: id.to_owned(),
            revision: revision(files),
            scope: required("prompt.md")?.trim().to_owned(),
            traces: Vec::new(),
            examples: Vec::new(),
            reference: Submission::new(
                required(&format!("{reference}.tla"))?,
                files.get(&format!("{reference}.cfg")).cloned(),
            ),
            mutants: mutants.mutants,
            slips: mutants.slips,
            patches: match files.get(PATCHES_FILE) {
                Some(text) => fork::read_patches(text, &manifest)?,
                None => Vec::new(),
            },
            fork: None,
            files: match properties.templates.is_empty() {
                true => BTreeMap::new(),
                false => without_traces(files),
            },
            manifest,
            properties,
            formulas,
            constants: constants.defaults,
            bounds_constants: constants.of_bounds,
            compared_constants: constants.compared,
            walks: OnceLock::new(),
        };
        if let Some(text) = files.get(FORK_FILE) {
            task = task.into_fork(text)?;
        }
        task.examples = task.read_traces(files, "examples/")?;
        Ok(task)
    }

    /// The task with other traces to score. Its searches lose the starting points that they took
    /// from its own, so its P4 is no longer the benchmark's.
    pub fn with_traces(mut self, files: &BTreeMap<String, String>) -> Result<Self, InputError> {
        self.traces = self.read_traces(files, "")?;
        self.revision = revision::with_traces(&self.revision, files);
        for bounds in self.properties.bounds.values_mut() {
            bounds.start = properties::from_init();
        }
        Ok(self)
    }

    /// The task with other traces for its `trace_based` prompt to show.
    pub fn with_examples(mut self, files: &BTreeMap<String, String>) -> Result<Self, InputError> {
        self.examples = self.read_traces(files, "")?;
        Ok(self)
    }

    fn read_traces(
        &self,
        files: &BTreeMap<String, String>,
        folder: &str,
    ) -> Result<Vec<Trace>, InputError> {
        let inside = files.iter().filter(|(file, _)| is_trace(file, folder));
        let (system, contract) = (self.system_id(), self.contract());
        let read = |(file, text): (&String, &String)| {
            Trace::read(file, text, system, contract, &self.constants)
        };
        inside.map(read).collect()
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id of a fork's system, or else the task's own.
    pub fn system_id(&self) -> &str {
        let split = self.fork.as_ref().and_then(|_| fork::split_id(&self.id));
        split.map_or(&self.id, |(system, _)| system)
    }

    /// A hash of all in the task that affects scores; see [`revision()`].
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// A fork is public only if its system is too, since it shows all that its system does.
    pub fn is_public(&self) -> bool {
        self.manifest.public && self.fork.iter().all(|fork| fork.public)
    }

    /// The name that the prompt asks a spec's module to have.
    pub fn module(&self) -> &str {
        &self.manifest.module.text
    }

    pub fn repository(&self) -> &Repository {
        &self.manifest.repository
    }

    pub fn source_files(&self) -> &[SourceFile] {
        &self.manifest.source_files
    }

    /// A spec that earns full marks.
    pub fn reference(&self) -> &Submission {
        &self.reference
    }

    /// Each mutant of the reference, with its name.
    pub fn mutants(&self) -> Result<Vec<(&str, Submission)>, InputError> {
        let mutants = self.mutants.iter();
        mutants
            .map(|mutant| Ok((mutant.name.text.as_str(), mutant.apply(&self.reference)?)))
            .collect()
    }

    pub fn contract(&self) -> &Contract {
        &self.manifest.contract
    }

    /// Each distinct choice of constants under which a spec is run.
    pub fn choices_of_constants(&self) -> Vec<&[Json]> {
        let recorded = self.traces.iter().map(|trace| &trace.constants);
        let listed = self
            .bounds_constants
            .iter()
            .chain([&self.constants])
            .chain(&self.compared_constants);
        let mut choices: Vec<&[Json]> = Vec::new();
        for choice in recorded.chain(listed) {
            if !choices.iter().any(|known| same_values(known, choice)) {
                choices.push(choice);
            }
        }
        choices
    }

    pub fn oracle(&self, constants: &[Json], symbols: &Symbols) -> Result<Oracle<'_>, InputError> {
        Oracle::new(self.contract(), &self.formulas, constants, symbols)
    }

    /// [`Self::oracle`] for constants by name, which may be model values.
    pub fn oracle_of_values(
        &self,
        constants: Vec<(String, tla_check::Value)>,
        symbols: &Symbols,
    ) -> Result<Oracle<'_>, InputError> {
        Oracle::of_values(self.contract(), &self.formulas, constants, symbols)
    }
}

fn without_traces(files: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let others = files.iter().filter(|(file, _)| !is_trace(file, "traces/"));
    BTreeMap::from_iter(others.map(|(file, text)| (file.clone(), text.clone())))
}
