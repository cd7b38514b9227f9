//! What a reader is told about a task: its contract, traces and properties, without their code.

use serde::{Deserialize, Serialize};

use crate::{ChartRules, PropertyKind};

/// A system and its task, as the site describes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemCard {
    pub id: String,
    pub name: String,
    pub description: String,
    /// `concurrent` or `distributed`.
    pub system_type: String,
    pub language: String,
    /// The name that a spec's module must have.
    pub module: String,
    pub repository: String,
    /// The pinned commit, and the release that it is, if any.
    pub commit: String,
    pub version: Option<String>,
    pub source_files: Vec<String>,
    /// How the code differs from the textbook. A task with no such difference is a warm-up.
    pub textbook_gap: Option<String>,
    /// How the traces were recorded, or why there are none.
    pub trace_origin: String,
    pub traces: u32,
    pub constants: Vec<Term>,
    /// TLA+ definitions that the types and domains use.
    pub definitions: String,
    pub variables: Vec<Term>,
    pub actions: Vec<ActionCard>,
    pub properties: Vec<PropertyCard>,
    pub chart: ChartRules,
    /// The `direct_call` prompt, with a placeholder for the source.
    pub prompt: String,
    /// Those of a fork.
    pub patches: Vec<crate::PatchCard>,
}

/// A name of the contract. `tla` is a constant's value, a variable's type or a parameter's domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    pub tla: String,
    pub meaning: String,
}

/// An action of the contract, and how well the traces cover it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActionCard {
    pub name: String,
    pub parameters: Vec<Term>,
    /// The real call that it stands for.
    pub call: String,
    /// Where that call is in the real code, as `path:line`.
    pub source: Option<String>,
    pub determined: bool,
    pub windows: u32,
    pub distinct_windows: u32,
    pub forbidden: Vec<ForbiddenCard>,
}

/// Why the real code never takes a step, and the line that rules it out, as `path:line`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForbiddenCard {
    pub reason: String,
    pub source: String,
}

/// A property of the task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PropertyCard {
    pub name: String,
    pub kind: PropertyKind,
    pub meaning: String,
    /// The property and its witness, in TLA+.
    pub formula: String,
    pub witness: String,
}
