//! The content of `mutants.yaml`: edits of the reference, and what each must cost it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::yaml::Text;
use crate::{InputError, Submission};

pub const FILE: &str = "mutants.yaml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mutants {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub mutants: Vec<Mutant>,
    #[serde(default)]
    pub slips: Vec<Slip>,
}

/// Mistakes of form in the reference, for `repair` to mend.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slip {
    pub name: Text,
    pub description: String,
    edits: Vec<Edit>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mutant {
    pub name: Text,
    pub kind: MutantKind,
    pub description: String,
    #[serde(default)]
    pub loses: Vec<Text>,
    #[serde(default)]
    pub violates: Vec<Text>,
    edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MutantKind {
    Strict,
    Loose,
    Textbook,
    Merged,
    Faulty,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    find: Text,
    replace: Option<Text>,
}

impl Mutant {
    /// The reference with this mutant's edits, made one after another.
    pub fn apply(&self, reference: &Submission) -> Result<Submission, InputError> {
        edited(reference, &self.edits, "mutant", &self.name)
    }
}

impl Slip {
    pub fn apply(&self, reference: &Submission) -> Result<Submission, InputError> {
        edited(reference, &self.edits, "slip", &self.name)
    }
}

fn edited(
    reference: &Submission,
    edits: &[Edit],
    kind: &str,
    name: &Text,
) -> Result<Submission, InputError> {
    let mut mutant = reference.clone();
    for Edit { find, replace } in edits {
        let count = mutant.spec.matches(&find.text).count();
        if count != 1 {
            let message = format!(
                "the {kind} `{name}` must find this text once in the reference, but finds it {count} times"
            );
            return Err(InputError::at(FILE, find.line, message));
        }
        let replacement = replace.as_ref().map_or("", |replace| &replace.text);
        mutant.spec = mutant.spec.replacen(&find.text, replacement, 1);
    }
    Ok(mutant)
}
