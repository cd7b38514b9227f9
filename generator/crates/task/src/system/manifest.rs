//! The content of `task.yaml`: the system, its pinned source and the contract.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::text::applied;
use crate::yaml::Text;

pub const FILE: &str = "task.yaml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub name: String,
    pub description: String,
    pub system_type: SystemType,
    pub language: String,
    /// Whether more than its name and its scores may be published.
    #[serde(default)]
    pub public: bool,
    pub repository: Repository,
    pub source_files: Vec<SourceFile>,
    #[serde(rename = "specModule")]
    pub module: Text,
    pub textbook_gap: Option<String>,
    pub trace_origin: String,
    pub contract: Contract,
    /// Further choices of constants under which a spec is compared with the reference.
    #[serde(default)]
    pub compare: Vec<IndexMap<String, Text>>,
    #[serde(default)]
    pub scenarios: Vec<Scenario>,
    #[serde(default)]
    pub chart: Chart,
}

/// How the site draws a behaviour. No score and no prompt depends on it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chart {
    /// The template of each lane's name, with the actions that it takes.
    pub lanes: IndexMap<String, Vec<Text>>,
    pub channels: Vec<board::Channel>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SystemType {
    Concurrent,
    Distributed,
}

impl SystemType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Concurrent => "concurrent",
            Self::Distributed => "distributed",
        }
    }
}

/// A way from `Init` to states that the seeded walks miss. Specs are compared with the reference
/// along it, so it holds only calls, and claims nothing about where they lead.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub description: Text,
    pub calls: Vec<ScenarioCall>,
}

/// Written as a list: the action's name, then its arguments in ITF.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Json>")]
pub struct ScenarioCall {
    pub action: String,
    pub args: Vec<Json>,
}

impl TryFrom<Vec<Json>> for ScenarioCall {
    type Error = &'static str;

    fn try_from(list: Vec<Json>) -> Result<Self, Self::Error> {
        match list.split_first() {
            Some((Json::String(action), args)) => Ok(Self {
                action: action.clone(),
                args: args.to_vec(),
            }),
            _ => Err("a call is a list of an action and its arguments, such as `[Push, a]`"),
        }
    }
}

/// Where the system's source lives, and the commit that the task is about.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repository {
    pub url: String,
    pub commit: String,
    pub version: Option<String>,
}

/// A file that the `direct_call` prompt shows.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceFile {
    /// The path inside the repository.
    pub path: String,
    pub description: String,
    /// The hash of the whole file at the pinned commit.
    pub sha256: String,
    #[serde(default)]
    pub lines: Vec<Lines>,
}

/// A range of lines, written `first-last`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Lines(pub RangeInclusive<usize>);

impl TryFrom<String> for Lines {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(Self(first..=last)),
            _ => Err(format!("`{text}` is no range of lines, such as `10-25`")),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    #[serde(default)]
    pub constants: IndexMap<String, Constant>,
    #[serde(default)]
    pub definitions: Text,
    pub variables: IndexMap<String, Variable>,
    pub actions: IndexMap<String, Action>,
}

impl Contract {
    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        self.actions.keys().map(String::as_str)
    }

    /// The name and description of the action with this number.
    pub fn action(&self, index: usize) -> (&str, &Action) {
        let (name, action) = self.actions.get_index(index).expect("a contract action");
        (name, action)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Constant {
    pub value: Text,
    pub meaning: String,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "VariableFields")]
pub struct Variable {
    /// The variable's values or, for a bag, its elements.
    pub set: Text,
    pub is_bag: bool,
    pub initial: Text,
    pub meaning: String,
}

impl Variable {
    pub fn type_in_words(&self) -> String {
        let prefix = if self.is_bag { "bag of " } else { "" };
        format!("{prefix}{}", self.set)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariableFields {
    r#type: Option<Text>,
    bag_of: Option<Text>,
    initial: Text,
    meaning: String,
}

impl TryFrom<VariableFields> for Variable {
    type Error = &'static str;

    fn try_from(fields: VariableFields) -> Result<Self, Self::Error> {
        let is_bag = fields.bag_of.is_some();
        Ok(Self {
            set: (fields.r#type.xor(fields.bag_of))
                .ok_or("a variable needs either `type` or `bag_of`")?,
            is_bag,
            initial: fields.initial,
            meaning: fields.meaning,
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub call: Text,
    /// Where the call is in the real code, as `path:line`.
    pub source: Option<String>,
    #[serde(default)]
    pub parameters: IndexMap<String, Parameter>,
    #[serde(default = "yes")]
    pub determined: bool,
    #[serde(default)]
    pub all_windows: bool,
    /// Whether the prompt states its whole effect, as for the loss of a message.
    #[serde(default)]
    pub environment: bool,
    #[serde(default)]
    pub forbidden: Vec<Forbidden>,
    /// Calls that the scope says nothing about, such as one that would crash. They are not compared.
    #[serde(default)]
    pub out_of_scope: Vec<Forbidden>,
}

impl Action {
    /// `Name(a, b)`, or the bare name if there are no parameters.
    pub fn signature(&self, name: &str) -> String {
        applied(name, self.parameters.keys())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub domain: Text,
    pub meaning: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forbidden {
    pub when: Text,
    pub reason: String,
    pub source: String,
}

impl Forbidden {
    /// The reason, with the source line that it rests on.
    pub fn citation(&self) -> String {
        let reason = self.reason.trim().trim_end_matches('.');
        format!("{reason} ({})", self.source)
    }
}

fn yes() -> bool {
    true
}
