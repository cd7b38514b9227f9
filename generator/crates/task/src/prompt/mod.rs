//! Writes a task's prompt: the scope, the contract and the rules, then the source or example traces.

use std::fmt::Write;

use tla_check::{Symbols, Value};

use crate::manifest::Contract;
use crate::text::applied;
use crate::trace::{Trace, decode};
use crate::{SourceFile, Task, limits};

/// Stands for the source in a prompt's template.
pub const SOURCE_PLACEHOLDER: &str = "{source_code}";

/// What a model is shown besides the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Source,
    ExampleTraces,
    /// Only the system's name.
    Nothing,
}

impl Task {
    /// The prompt, with [`SOURCE_PLACEHOLDER`] where `direct_call` shows the source.
    pub fn prompt_template(&self, shown: Material) -> String {
        let manifest = &self.manifest;
        let material = match shown {
            Material::Source => format!("## Source\n\n{SOURCE_PLACEHOLDER}\n\n"),
            Material::ExampleTraces => self.example_section(),
            Material::Nothing => {
                "## Source\n\nThe source is not shown. Work from what you know of this system.\n\n"
                    .to_owned()
            }
        };
        let rules = include_str!("rules.md")
            .replace("{module}", self.module())
            .replace("{silent_steps}", &limits::SILENT_STEPS.to_string());
        format!(
            "# Model {name} in TLA+\n\n{description}\n\nWrite a TLA+ specification of what this {language} implementation really does, which may differ from the textbook algorithm.\n\n## Scope\n\n{scope}\n\n{contract}{material}{rules}",
            name = manifest.name,
            description = manifest.description.trim(),
            language = manifest.language,
            scope = self.scope,
            contract = contract_section(self.contract()),
        )
    }

    /// Whether there are traces for the `trace_based` prompt to show.
    pub fn has_examples(&self) -> bool {
        !self.examples.is_empty()
    }

    fn example_section(&self) -> String {
        let mut text = "## Recorded runs\n\nThe source is not shown. These runs of the real code are, and others are used for scoring. After the initial state, each call is followed by the observed variables that it changed.\n\n".to_owned();
        for trace in &self.examples {
            let _ = writeln!(text, "```\n{}```\n", example(trace, self.contract()));
        }
        text
    }
}

impl SourceFile {
    /// This file's part of the prompt, given its whole text.
    pub fn excerpt(&self, text: &str) -> String {
        let shown: Vec<String> = if self.lines.is_empty() {
            vec![text.trim_end().to_owned()]
        } else {
            let parts = self.lines.iter().map(|lines| {
                let numbered = (1..).zip(text.lines());
                let inside = numbered.filter(|(number, _)| lines.0.contains(number));
                inside.map(|(_, line)| line).collect::<Vec<_>>().join("\n")
            });
            parts.collect()
        };
        let (path, description) = (&self.path, self.description.trim());
        format!(
            "### {path}\n\n{description}\n\n````\n{}\n````",
            shown.join("\n\n[...]\n\n")
        )
    }
}

pub fn contract_section(contract: &Contract) -> String {
    let mut text = "## Contract\n\nUse exactly these names and representations.\n".to_owned();
    if !contract.constants.is_empty() {
        text += "\n### Constants\n\n";
    }
    for (name, constant) in &contract.constants {
        let (value, meaning) = (&constant.value, constant.meaning.trim());
        let _ = writeln!(text, "- `{name}`, for example `{value}`. {meaning}");
    }
    if !contract.definitions.text.is_empty() {
        let definitions = &contract.definitions;
        let _ = writeln!(
            text,
            "\n### Definitions\n\nThe types and domains below use these. Copy those that you need.\n\n```\n{definitions}\n```"
        );
    }
    text += "\n### Observed variables\n\n";
    for (name, variable) in &contract.variables {
        let kind = if variable.is_bag {
            "a bag (a function from the elements present to their positive counts) of"
        } else {
            "in"
        };
        let (set, initial, meaning) = (&variable.set, &variable.initial, variable.meaning.trim());
        let _ = writeln!(
            text,
            "- `{name}`, {kind} `{set}`, initially `{initial}`. {meaning}"
        );
    }
    text += "\n### Actions\n\n";
    for (name, action) in &contract.actions {
        let _ = writeln!(text, "- `{}`: {}", action.signature(name), action.call);
        for (name, parameter) in &action.parameters {
            let (domain, meaning) = (&parameter.domain, parameter.meaning.trim());
            let _ = writeln!(text, "  - `{name} \\in {domain}`. {meaning}");
        }
        if !action.determined {
            text += "  - This call can have more than one outcome.\n";
        }
    }
    text + "\n"
}

fn example(trace: &Trace, contract: &Contract) -> String {
    let symbols = Symbols::new();
    let constants: Vec<Value> = decode(&trace.constants, &symbols);
    let call = |call: &crate::trace::Call| {
        let args: Vec<Value> = decode(&call.args, &symbols);
        applied(contract.action(call.action).0, args)
    };
    let mut text = String::new();
    for (name, value) in contract.constants.keys().zip(constants) {
        let _ = writeln!(text, "CONSTANT {name} = {value}");
    }
    let mut before = Vec::new();
    for state in &trace.states {
        let heading = state.call.as_ref().map_or("Init".to_owned(), call);
        let _ = writeln!(text, "{heading}");
        let after: Vec<Value> = decode(&state.values, &symbols);
        for (index, name) in contract.variables.keys().enumerate() {
            if before.get(index) != after.get(index) {
                let _ = writeln!(text, "  {name} = {}", after[index]);
            }
        }
        for refused in &state.refused {
            let _ = writeln!(text, "not possible here: {}", call(refused));
        }
        before = after;
    }
    text
}
