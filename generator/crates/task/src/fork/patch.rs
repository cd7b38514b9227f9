//! The content of `patches.yaml`: small changes of behaviour in a system's source, each with the
//! matching edits of the reference, the forbidden steps and the properties.

use board::{PatchCard, SourceChange};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::source::SourceEdit;
use crate::input::edits::{self, Edit};
use crate::manifest::{Forbidden, Manifest};
use crate::properties::Property;
use crate::yaml::{self, Text};
use crate::{InputError, Submission};

pub const PATCHES_FILE: &str = "patches.yaml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Patches {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    patches: Vec<Patch>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub id: Text,
    original: String,
    patched: String,
    fixed_in: Option<String>,
    pub(super) source: Vec<SourceEdit>,
    reference: Vec<Edit>,
    /// For some actions, the forbidden steps that take the place of the system's.
    #[serde(default)]
    pub(super) forbidden: IndexMap<String, Vec<Forbidden>>,
    /// Properties of a fork with this patch. One takes the place of the system's of the same name.
    #[serde(default)]
    pub(super) invariants: Vec<Property>,
    #[serde(default)]
    pub(super) violates: Vec<Text>,
    /// Patches that hide this one or contradict it, although their edits do not overlap.
    #[serde(default)]
    excludes: Vec<Text>,
}

/// Reads a system's patches. Each edit of the source gets the whole path of its file.
pub(crate) fn read_patches(text: &str, manifest: &Manifest) -> Result<Vec<Patch>, InputError> {
    let mut patches = yaml::read::<Patches>(PATCHES_FILE, text)?.patches;
    let ids = Vec::from_iter(patches.iter().map(|patch| patch.id.text.clone()));
    for (index, patch) in patches.iter_mut().enumerate() {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        let refuse = |cause| Err(patch.error(patch.id.line, cause));
        if ids[..index].contains(&patch.id.text) {
            return refuse("is defined twice");
        }
        if patch.id.text.is_empty() || !patch.id.text.chars().all(is_plain) {
            return refuse("needs an id of small letters, digits and `-`");
        }
        if patch.source.is_empty() || patch.reference.is_empty() {
            return refuse("needs an edit of the source, and one of the reference");
        }
        for other in &patch.excludes {
            other.position(PATCHES_FILE, "patch", &ids)?;
        }
        for edit in &mut patch.source {
            let resolved = edit.resolve(&manifest.source_files);
            resolved.map_err(|cause| InputError::at(PATCHES_FILE, edit.file.line, cause))?;
        }
    }
    Ok(patches)
}

/// A reference with the edits of these patches, made one after another.
pub fn patched_reference<'p>(
    reference: &Submission,
    patches: impl IntoIterator<Item = &'p Patch>,
) -> Result<Submission, InputError> {
    let mut patched = reference.clone();
    for patch in patches {
        edits::apply(&patch.reference, &mut patched.spec).map_err(|(line, count)| {
            let cause = format!("the reference has this text {count} times, not once");
            patch.error(line, &format!("does not apply: {cause}"))
        })?;
    }
    Ok(patched)
}

impl Patch {
    /// Why a fork cannot have both patches, as far as their files tell.
    pub(super) fn clash(&self, other: &Self, reference: &Submission) -> Option<String> {
        let excludes =
            |one: &Self, two: &Self| one.excludes.iter().any(|it| it.text == two.id.text);
        let applies = |order| patched_reference(reference, order).is_ok();
        let overlap = self
            .source
            .iter()
            .find(|own| other.source.iter().any(|it| own.overlaps(it)));
        let mut replaced = self.forbidden.keys();
        let cause = if excludes(self, other) || excludes(other, self) {
            "one excludes the other".to_owned()
        } else if let Some(edit) = overlap {
            format!("both edit {}:{}", edit.file, edit.lines.start())
        } else if let Some(action) = replaced.find(|it| other.forbidden.contains_key(*it)) {
            format!("both replace the forbidden steps of `{action}`")
        } else if !applies([self, other]) || !applies([other, self]) {
            "both edit the same text of the reference".to_owned()
        } else {
            return None;
        };
        Some(format!(
            "the patches `{}` and `{}` clash: {cause}",
            self.id, other.id
        ))
    }

    /// What a reader is told about it.
    pub fn card(&self, manifest: &Manifest) -> PatchCard {
        let change = |edit: &SourceEdit| SourceChange {
            file: edit.file.text.clone(),
            line: *edit.lines.start(),
            last_line: *edit.lines.end(),
            before: edit.find.clone(),
            after: edit.replace.clone(),
        };
        PatchCard {
            id: self.id.text.clone(),
            original: self.original.trim().to_owned(),
            patched: self.patched.trim().to_owned(),
            repository: manifest.repository.url.clone(),
            commit: manifest.repository.commit.clone(),
            changes: self.source.iter().map(change).collect(),
            fixed_in: self.fixed_in.clone(),
            violates: self.violates.iter().map(Text::to_string).collect(),
        }
    }

    /// An error at a line of the file. The `cause` goes on from "the patch X".
    pub fn error(&self, line: u32, cause: &str) -> InputError {
        let message = format!("the patch `{}` {cause}", self.id);
        InputError::at(PATCHES_FILE, line, message)
    }
}
