//! The content of `mutants.yaml`: edits of the reference, and what each must cost it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::input::edits::{self, Edit};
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
    edits::apply(edits, &mut mutant.spec).map_err(|(line, count)| {
        let rule = "must find this text once in the reference";
        InputError::at(
            FILE,
            line,
            format!("the {kind} `{name}` {rule}, but finds it {count} times"),
        )
    })?;
    Ok(mutant)
}
