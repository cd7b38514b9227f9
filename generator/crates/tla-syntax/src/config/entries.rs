//! The entries that a configuration can hold.

use crate::{Diagnostic, Name, SourceMap, Span};

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The one file that the spans below point into. It is not the spec's map.
    pub sources: SourceMap,
    pub warnings: Vec<Diagnostic>,
    pub specification: Option<Name>,
    pub init: Option<Name>,
    pub next: Option<Name>,
    pub constants: Vec<Assignment>,
    pub invariants: Vec<Name>,
    pub properties: Vec<Name>,
    pub constraints: Vec<Name>,
    pub action_constraints: Vec<Name>,
    pub symmetry: Option<Name>,
    pub view: Option<Name>,
    pub alias: Option<Name>,
    pub postconditions: Vec<Name>,
    /// The predicates and actions under `_POSSIBLE`, each of which must hold somewhere.
    pub possible: Vec<Name>,
    pub check_deadlock: Option<bool>,
    /// The strings and model values, in order of first appearance.
    pub strings: Vec<String>,
}

/// One entry under `CONSTANTS`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// The constant or definition that is given a meaning.
    pub name: Name,
    /// The `M` of `name <- [M] other` or `name = [M] value`.
    pub module: Option<Name>,
    pub meaning: Meaning,
    /// The whole entry, without the comments after it.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// `name = value`
    Value(ConfigValue),
    /// `name(arguments) = value`
    ValueAt(Vec<ConfigValue>, ConfigValue),
    /// `name <- other`
    Override(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigValue {
    Bool(bool),
    Int(i64),
    String(String),
    ModelValue(String),
    Set(Vec<ConfigValue>),
}
