//! Reads a recording: a header, then one line for each call that the real code took or refused.

mod upstream;

use board::Named;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use tla_check::{Symbols, Value};

pub(crate) use self::upstream::window_needs;
use crate::InputError;
use crate::error::{json_cause, unknown};
use crate::manifest::Contract;
use crate::pasted::unfenced;
pub use crate::values::decode;
use crate::yaml;

/// One run of the real system. Values are in the contract's order, as ITF JSON.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The path inside the task's folder.
    pub file: String,
    pub constants: Vec<Json>,
    /// The initial state, then the state after each window.
    pub states: Vec<Recorded>,
}

/// A recorded state, with the call that led to it and those that were refused in it.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub line: u32,
    pub call: Option<Call>,
    pub values: Vec<Json>,
    pub refused: Vec<Call>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub line: u32,
    /// The action's position in the contract.
    pub action: usize,
    pub args: Vec<Json>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    #[serde(rename = "format")]
    _format: u32,
    system: String,
    #[serde(rename = "source")]
    _source: String,
    #[serde(rename = "seed")]
    _seed: u64,
    #[serde(default)]
    constants: Named,
    state: Named,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    action: String,
    #[serde(default)]
    args: Named,
    state: Option<Named>,
    #[serde(default)]
    refused: bool,
}

impl Trace {
    /// Reads the trace at `file`. A constant that its header leaves out has its value in `defaults`.
    pub fn read(
        file: &str,
        text: &str,
        system: &str,
        contract: &Contract,
        defaults: &[Json],
    ) -> Result<Self, InputError> {
        let text = &*unfenced(text);
        let mut lines = (1..)
            .zip(text.lines())
            .filter(|(_, text)| !text.trim().is_empty());
        let Some((line, first)) = lines.next() else {
            return Err(InputError::in_file(file, "the trace is empty"));
        };
        let at = |line| move |message: String| InputError::at(file, line, message);
        let format = parse::<Named>(first)
            .map_err(at(line))?
            .get("format")
            .and_then(Json::as_u64);
        let Some(format) = format else {
            return Err(at(line)(upstream::explain_headless_trace(text)));
        };
        yaml::check_format(file, line, format.try_into().unwrap_or(u32::MAX))?;

        let reader = Reader {
            contract,
            symbols: Symbols::new(),
        };
        let (constants, values) = reader.header(first, system, defaults).map_err(at(line))?;
        let mut states = vec![Recorded::new(line, None, values)];
        for (line, text) in lines {
            match reader.line(line, text).map_err(at(line))? {
                (call, Some(values)) => states.push(Recorded::new(line, Some(call), values)),
                (call, None) => states.last_mut().expect("the header's").refused.push(call),
            }
        }
        Ok(Self {
            file: file.to_owned(),
            constants,
            states,
        })
    }

    /// The file's name without its folder.
    pub fn name(&self) -> &str {
        self.file.rsplit('/').next().unwrap_or(&self.file)
    }

    /// Each window: the state before, the call and the state after.
    pub fn windows(&self) -> impl Iterator<Item = (&Recorded, &Call, &Recorded)> {
        let pairs = self.states.iter().zip(&self.states[1..]);
        pairs.filter_map(|(pre, post)| Some((pre, post.call.as_ref()?, post)))
    }
}

/// Whether a path is that of a trace in this folder.
pub(crate) fn is_trace(file: &str, folder: &str) -> bool {
    file.starts_with(folder) && (file.ends_with(".ndjson") || file.ends_with(".jsonl"))
}

impl Recorded {
    fn new(line: u32, call: Option<Call>, values: Vec<Json>) -> Self {
        Self {
            line,
            call,
            values,
            refused: Vec::new(),
        }
    }
}

struct Reader<'a> {
    contract: &'a Contract,
    symbols: Symbols,
}

impl Reader<'_> {
    fn header(
        &self,
        text: &str,
        system: &str,
        defaults: &[Json],
    ) -> Result<(Vec<Json>, Vec<Json>), String> {
        let mut header: Header = parse(text)?;
        if header.system != system {
            let recorded = header.system;
            return Err(format!(
                "this is a trace of `{recorded}`, not of `{system}`"
            ));
        }
        for (name, default) in self.contract.constants.keys().zip(defaults) {
            header
                .constants
                .entry(name)
                .or_insert_with(|| default.clone());
        }
        let constants =
            self.ordered("constant", header.constants, self.contract.constants.keys())?;
        Ok((constants, self.state(header.state)?))
    }

    fn line(&self, line: u32, text: &str) -> Result<(Call, Option<Vec<Json>>), String> {
        let fields: Line = parse(text)?;
        let Some((action, _, declared)) = self.contract.actions.get_full(&fields.action) else {
            return Err(unknown(
                "action",
                &fields.action,
                self.contract.action_names(),
            ));
        };
        if fields.refused == fields.state.is_some() {
            return Err("a line needs either a `state` or `\"refused\": true`".to_owned());
        }
        let args = self.ordered("parameter", fields.args, declared.parameters.keys())?;
        let state = fields.state.map(|state| self.state(state)).transpose()?;
        Ok((Call { line, action, args }, state))
    }

    fn state(&self, state: Named) -> Result<Vec<Json>, String> {
        self.ordered("variable", state, self.contract.variables.keys())
    }

    /// The values of exactly these `names`, in their order.
    fn ordered<'a>(
        &self,
        kind: &str,
        mut given: Named,
        names: impl Iterator<Item = &'a String> + Clone,
    ) -> Result<Vec<Json>, String> {
        if let Some(extra) = given
            .keys()
            .find(|key| !names.clone().any(|name| name == *key))
        {
            return Err(unknown(kind, extra, names.map(String::as_str)));
        }
        let take = |name: &String| {
            let json = given.remove(name);
            let json = json.ok_or_else(|| format!("the {kind} `{name}` has no value"))?;
            match Value::from_itf(&json, &self.symbols) {
                Ok(_) => Ok(json),
                Err(error) => Err(format!("the {kind} `{name}`: {error}")),
            }
        };
        names.map(take).collect()
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    // The position that serde_json gives is within this one line.
    serde_json::from_str(text)
        .map_err(|error| json_cause(&error).replace(" line 1 column", " column"))
}
