//! The content of `mutants.yaml`: edits of the reference, and what each must cost it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::yaml::Text;
use crate::{InputError, Submission};

pub const FILE: &str = "mutants.yaml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mutants {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub mutants: Vec<Mutant>,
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
