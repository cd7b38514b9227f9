//! A fork: a system with several of its patches, and traces of the patched code. Its task has the id
//! `<system>.<fork>`, and is read from the system's files with the fork's own laid over them.

mod draw;
mod patch;
mod recording;
mod source;

use std::collections::BTreeMap;
use std::mem::take;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use sha2::{Digest, Sha256};

pub use self::draw::draw;
pub(crate) use self::patch::read_patches;
pub use self::patch::{PATCHES_FILE, Patch, patched_reference};
pub use self::recording::{RECORDING_FILE, Recording, Starts};
use crate::error::position;
use crate::manifest::{Contract, Manifest};
use crate::mutants::Mutant;
use crate::properties::{Bounds, Expect, Properties, Start};
use crate::yaml::{self, Text};
use crate::{InputError, SourceFile, Submission};

pub const FORK_FILE: &str = "fork.yaml";

/// The folders that a fork has for itself, in place of its system's.
pub const RECORDED_FOLDERS: [&str; 2] = ["traces", "examples"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ForkFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(default)]
    public: bool,
    patches: Vec<Text>,
}

#[derive(Debug)]
pub struct Fork {
    /// Whether its patches, traces and evidence may be published.
    pub public: bool,
    pub patches: Vec<Patch>,
    /// The system's own reference.
    pub original: Submission,
    /// A hash of the patched source, which changes whenever the traces must be recorded again.
    pub digest: String,
    /// The system's mutants. Some do not apply to the fork's reference, or cost it other marks.
    pub mutants: Vec<Mutant>,
}

/// The system's id and the fork's name, given the id of a fork.
pub fn split_id(id: &str) -> Option<(&str, &str)> {
    id.rsplit_once('.')
}

/// Whether a file of a fork's task is the fork's own, and not its system's.
pub fn is_own_file(path: &str) -> bool {
    let folder = path.split_once('/').map(|(folder, _)| folder);
    [FORK_FILE, RECORDING_FILE].contains(&path)
        || folder.is_some_and(|it| RECORDED_FOLDERS.contains(&it))
}

/// Whether a search within these bounds starts in a trace, so that a fork needs its own starts.
pub fn starts_in_a_trace(bounds: &Bounds) -> bool {
    let mut starts = bounds.start.iter();
    starts.any(|start| matches!(start, Start::Recorded { .. }))
}

impl Fork {
    /// Reads `fork.yaml`, and takes the patches that it names from the system's.
    pub(crate) fn read(
        text: &str,
        mut patches: Vec<Patch>,
        manifest: &Manifest,
        original: &Submission,
    ) -> Result<Self, InputError> {
        let file: ForkFile = yaml::read(FORK_FILE, text)?;
        if file.patches.is_empty() {
            let message = "a fork needs at least one patch";
            return Err(InputError::in_file(FORK_FILE, message));
        }
        let mut chosen: Vec<Patch> = Vec::new();
        for id in &file.patches {
            let at_id = |message| InputError::at(FORK_FILE, id.line, message);
            if chosen.iter().any(|patch| patch.id.text == id.text) {
                return Err(at_id(format!("the patch `{id}` is listed twice")));
            }
            let known = patches.iter().map(|patch| &patch.id);
            let patch = patches.remove(id.position(FORK_FILE, "patch", known)?);
            patched_reference(original, [&patch])?;
            if let Some(clash) = chosen.iter().find_map(|it| it.clash(&patch, original)) {
                return Err(at_id(clash));
            }
            chosen.push(patch);
        }
        Ok(Self {
            public: file.public,
            digest: digest(&chosen, &manifest.source_files),
            patches: chosen,
            original: original.clone(),
            mutants: Vec::new(),
        })
    }

    /// Makes the patches' changes to the forbidden steps, the properties and their verdicts.
    pub(crate) fn amend(
        &mut self,
        contract: &mut Contract,
        properties: &mut Properties,
    ) -> Result<(), InputError> {
        for patch in &mut self.patches {
            for (name, rules) in take(&mut patch.forbidden) {
                let action = position("action", &name, contract.action_names());
                let action =
                    action.map_err(|it| InputError::at(PATCHES_FILE, patch.id.line, it))?;
                contract.actions[action].forbidden = rules;
            }
            for property in take(&mut patch.invariants) {
                let mut known = properties.list.iter_mut();
                match known.find(|it| it.name.text == property.name.text) {
                    Some(replaced) => *replaced = property,
                    None => properties.list.push(property),
                }
            }
        }
        for patch in &self.patches {
            for name in &patch.violates {
                let at = name.position(PATCHES_FILE, "property", properties.names())?;
                properties.list[at].expect = Expect::Violated;
            }
        }
        Ok(())
    }

    /// Checks that the traces are of these patches, and moves the searches' starts into them.
    pub(crate) fn use_recording(
        &self,
        files: &BTreeMap<String, String>,
        properties: &mut Properties,
    ) -> Result<(), InputError> {
        const ADVICE: &str =
            "record the fork with `cargo xtask record`, or `sysmobench fork choose`";
        let missing =
            || InputError::in_file(RECORDING_FILE, format!("this file is missing: {ADVICE}"));
        let text = files.get(RECORDING_FILE).ok_or_else(missing)?;
        let Recording {
            source, mut starts, ..
        } = yaml::read(RECORDING_FILE, text)?;
        if source.text != self.digest {
            let message = format!("the traces are older than the fork's patches: {ADVICE}");
            return Err(InputError::at(RECORDING_FILE, source.line, message));
        }
        for (name, bounds) in &mut properties.bounds {
            match starts.shift_remove(name) {
                Some(own) => bounds.start = own,
                None if starts_in_a_trace(bounds) => {
                    let message = format!("`starts` has none for the bounds `{name}`");
                    return Err(InputError::in_file(RECORDING_FILE, message));
                }
                None => {}
            }
        }
        for name in starts.keys() {
            let found = position("bounds", name, properties.bounds.keys());
            found.map_err(|cause| InputError::in_file(RECORDING_FILE, cause))?;
        }
        Ok(())
    }
}

/// The pinned `text` of a source file with these patches, and the file with its ranges moved to match.
pub fn patched_source<'p>(
    file: &SourceFile,
    text: &str,
    patches: impl IntoIterator<Item = &'p Patch>,
) -> Result<(SourceFile, String), InputError> {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    for patch in patches {
        for edit in patch
            .source
            .iter()
            .filter(|edit| edit.file.text == file.path)
        {
            let failed = |cause| patch.error(edit.file.line, &format!("does not apply: {cause}"));
            edit.apply(&mut lines).map_err(failed)?;
        }
    }
    Ok((source::with_moved_ranges(file, &lines), lines.concat()))
}

/// A hash of the pinned files and of the edits, whatever the order of the patches.
fn digest(patches: &[Patch], files: &[SourceFile]) -> String {
    let mut edits = Vec::from_iter(patches.iter().flat_map(|patch| &patch.source));
    edits.sort_by_key(|edit| (&edit.file.text, edit.lines.start()));
    let mut hash = Sha256::new();
    for file in files {
        hash.update(file.sha256.to_lowercase());
    }
    for edit in edits {
        let (first, last) = (edit.lines.start(), edit.lines.end());
        hash.update(json!([edit.file.text, first, last, edit.find, edit.replace]).to_string());
    }
    format!("{:x}", hash.finalize())[..16].to_owned()
}
