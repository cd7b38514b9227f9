//! Reads a trace: a header, then one line for each call that the real code took or refused.

use board::Named;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use tla_check::{Symbols, Value};

use super::{Call, Recorded, Trace, upstream};
use crate::error::{json_cause, position, unknown};
use crate::manifest::Contract;
use crate::values::{Pool, Stored};
use crate::{InputError, yaml};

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

        let mut reader = Reader {
            contract,
            symbols: Symbols::new(),
            pool: Pool::default(),
            latest: Vec::new(),
        };
        let (constants, values) = reader.header(first, system, defaults).map_err(at(line))?;
        let recorded = |line, call, values| Recorded {
            line,
            call,
            values,
            refused: Vec::new(),
        };
        let mut states = vec![recorded(line, None, values)];
        for (line, text) in lines {
            match reader.line(line, text).map_err(at(line))? {
                (call, Some(values)) => states.push(recorded(line, Some(call), values)),
                (call, None) => states.last_mut().expect("the header's").refused.push(call),
            }
        }
        Ok(Self {
            file: file.to_owned(),
            constants,
            states,
        })
    }
}

struct Reader<'a> {
    contract: &'a Contract,
    symbols: Symbols,
    pool: Pool,
    /// The latest state's variables, as written and as stored. Most are the same in the next.
    latest: Vec<(Json, Stored)>,
}

impl Reader<'_> {
    fn header(
        &mut self,
        text: &str,
        system: &str,
        defaults: &[Json],
    ) -> Result<(Vec<Json>, Vec<Stored>), String> {
        let mut header: Header = parse(text)?;
        if header.system != system {
            let recorded = header.system;
            return Err(format!(
                "this is a trace of `{recorded}`, not of `{system}`"
            ));
        }
        let names = self.contract.constants.keys();
        for (name, default) in names.clone().zip(defaults) {
            let constant = header.constants.entry(name);
            constant.or_insert_with(|| default.clone());
        }
        let mut constants = Vec::new();
        for (name, json) in ordered("constant", header.constants, names)? {
            self.store("constant", name, &json)?;
            constants.push(json);
        }
        Ok((constants, self.state(header.state)?))
    }

    fn line(&mut self, line: u32, text: &str) -> Result<(Call, Option<Vec<Stored>>), String> {
        let fields: Line = parse(text)?;
        let action = position("action", &fields.action, self.contract.action_names())?;
        let declared = &self.contract.actions[action];
        if fields.refused == fields.state.is_some() {
            return Err("a line needs either a `state` or `\"refused\": true`".to_owned());
        }
        let args = ordered("parameter", fields.args, declared.parameters.keys())?;
        let args = args
            .iter()
            .map(|(name, json)| self.store("parameter", name, json));
        let args = args.collect::<Result<_, _>>()?;
        let state = fields.state.map(|state| self.state(state)).transpose()?;
        Ok((Call { line, action, args }, state))
    }

    fn state(&mut self, state: Named) -> Result<Vec<Stored>, String> {
        let mut earlier = std::mem::take(&mut self.latest).into_iter();
        for (name, json) in ordered("variable", state, self.contract.variables.keys())? {
            let stored = match earlier.next() {
                Some((written, stored)) if written == json => stored,
                _ => self.store("variable", name, &json)?,
            };
            self.latest.push((json, stored));
        }
        let stored = self.latest.iter().map(|(_, stored)| stored.clone());
        Ok(stored.collect())
    }

    fn store(&mut self, kind: &str, name: &str, json: &Json) -> Result<Stored, String> {
        match Value::from_itf(json, &self.symbols) {
            Ok(value) => Ok(self.pool.store(&value)),
            Err(error) => Err(format!("the {kind} `{name}`: {error}")),
        }
    }
}

/// The values of exactly these `names`, in their order.
fn ordered<'a>(
    kind: &str,
    mut given: Named,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Result<Vec<(&'a str, Json)>, String> {
    let is_known = |key: &String| names.clone().any(|name| name == key);
    if let Some(extra) = given.keys().find(|key| !is_known(key)) {
        return Err(unknown(kind, extra, names.map(String::as_str)));
    }
    let take = |name: &'a String| match given.remove(name) {
        Some(json) => Ok((name.as_str(), json)),
        None => Err(format!("the {kind} `{name}` has no value")),
    };
    names.map(take).collect()
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    // The position that serde_json gives is within this one line.
    serde_json::from_str(text)
        .map_err(|error| json_cause(&error).replace(" line 1 column", " column"))
}
