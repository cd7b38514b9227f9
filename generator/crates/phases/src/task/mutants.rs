//! The content of `mutants.yaml`: edits of the reference, and what each must cost it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::yaml::Text;
use crate::{InputError, Submission};

pub(crate) const FILE: &str = "mutants.yaml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mutants {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub(crate) mutants: Vec<Mutant>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mutant {
    pub(crate) name: Text,
    pub(crate) kind: MutantKind,
    pub(crate) description: String,
    #[serde(default)]
    pub(crate) loses: Vec<Text>,
    #[serde(default)]
    pub(crate) violates: Vec<Text>,
    edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MutantKind {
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
    pub(crate) fn apply(&self, reference: &Submission) -> Result<Submission, InputError> {
        let mut mutant = reference.clone();
        for Edit { find, replace } in &self.edits {
            let count = mutant.spec.matches(&find.text).count();
            if count != 1 {
                let message = format!(
                    "the mutant `{}` must find this text once in the reference, but finds it {count} times",
                    self.name
                );
                return Err(InputError::at(FILE, find.line, message));
            }
            let replacement = replace.as_ref().map_or("", |replace| &replace.text);
            mutant.spec = mutant.spec.replacen(&find.text, replacement, 1);
        }
        Ok(mutant)
    }
}
