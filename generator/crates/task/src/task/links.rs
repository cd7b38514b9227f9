//! Checks that every name in a task's files refers to something that exists.

use board::ChartRules;

use tla_check::{Symbols, Value};

use crate::InputError;
use crate::Task;
use crate::error::unknown;
use crate::formulas::Formula;
use crate::properties::{self, Claim, Start};
use crate::yaml::Text;
use crate::{manifest, mutants};

impl Task {
    pub(super) fn check_links(&self) -> Result<(), InputError> {
        let module = &self.manifest.module;
        if !module
            .text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            let message = format!("`{module}` cannot be the name of a TLA+ module");
            return Err(InputError::at(manifest::FILE, module.line, message));
        }
        if self.contract().actions.is_empty() || self.contract().variables.is_empty() {
            let message = "the contract needs at least one variable and one action";
            return Err(InputError::in_file(manifest::FILE, message));
        }
        self.check_chart()?;
        self.check_scenarios()?;
        self.check_bounds()?;
        self.check_properties()?;
        for slip in &self.slips {
            slip.apply(self.reference())?;
        }
        self.check_mutants()
    }

    fn check_chart(&self) -> Result<(), InputError> {
        let (chart, contract) = (&self.manifest.chart, self.contract());
        let check = |template: &str, kind: &str, known: &[&str]| {
            let stranger = ChartRules::names_in(template).find(|name| !known.contains(name));
            stranger.map_or(Ok(()), |name| {
                Err(unknown(kind, name, known.iter().copied()))
            })
        };
        for (lane, actions) in &chart.lanes {
            self.check_actions(manifest::FILE, actions)?;
            for action in actions {
                let parameters = contract.actions[&action.text].parameters.keys();
                check(
                    lane,
                    "parameter",
                    &Vec::from_iter(parameters.map(String::as_str)),
                )
                .map_err(|cause| {
                    InputError::at(
                        manifest::FILE,
                        action.line,
                        format!("the lane of `{action}`: {cause}"),
                    )
                })?;
            }
        }
        for channel in &chart.channels {
            let variables = Vec::from_iter(contract.variables.keys().map(String::as_str));
            let names = Vec::from_iter(
                channel
                    .indices
                    .iter()
                    .map(String::as_str)
                    .chain(["message"]),
            );
            let mut templates = channel.from.iter().chain([&channel.to, &channel.label]);
            check(&format!("{{{}}}", channel.variable), "variable", &variables)
                .and_then(|()| templates.try_for_each(|template| check(template, "index", &names)))
                .map_err(|cause| {
                    InputError::in_file(
                        manifest::FILE,
                        format!("the channel `{}`: {cause}", channel.variable),
                    )
                })?;
        }
        Ok(())
    }

    fn check_scenarios(&self) -> Result<(), InputError> {
        for scenario in &self.manifest.scenarios {
            for (number, call) in (1..).zip(&scenario.calls) {
                self.check_call(call).map_err(|cause| {
                    let message = format!("call {number} of this scenario: {cause}");
                    InputError::at(manifest::FILE, scenario.description.line, message)
                })?;
            }
        }
        Ok(())
    }

    fn check_call(&self, call: &manifest::ScenarioCall) -> Result<(), String> {
        let (name, contract) = (&call.action, self.contract());
        let Some(action) = contract.actions.get(name) else {
            return Err(unknown("action", name, contract.action_names()));
        };
        if call.args.len() != action.parameters.len() {
            return Err(format!(
                "its arguments do not fit `{}`",
                action.signature(name)
            ));
        }
        let symbols = Symbols::new();
        let mut errors = call
            .args
            .iter()
            .filter_map(|arg| Value::from_itf(arg, &symbols).err());
        errors.next().map_or(Ok(()), |error| Err(error.to_string()))
    }

    fn check_bounds(&self) -> Result<(), InputError> {
        for (index, (name, bounds)) in self.properties.bounds.iter().enumerate() {
            self.check_actions(properties::FILE, &bounds.disabled)?;
            for start in &bounds.start {
                if let Start::Recorded { trace, line } = start {
                    self.check_start(index, trace, *line).map_err(|cause| {
                        InputError::in_file(properties::FILE, format!("bounds `{name}`: {cause}"))
                    })?;
                }
            }
        }
        Ok(())
    }

    fn check_start(&self, bounds: usize, name: &str, line: u32) -> Result<(), String> {
        let Some(trace) = self.traces.iter().find(|trace| trace.name() == name) else {
            return Err(unknown(
                "trace",
                name,
                self.traces.iter().map(|trace| trace.name()),
            ));
        };
        if !trace.states.iter().any(|state| state.line == line) {
            return Err(format!("line {line} of {name} holds no state"));
        }
        if !crate::same_values(&trace.constants, &self.bounds_constants[bounds]) {
            return Err(format!("{name} was recorded with other constants"));
        }
        Ok(())
    }

    fn check_properties(&self) -> Result<(), InputError> {
        let list = &self.properties.list;
        if list.is_empty() {
            return Err(InputError::in_file(
                properties::FILE,
                "there are no properties",
            ));
        }
        let templates = self.properties.templates.iter().map(|it| &it.name);
        let names = list.iter().map(|property| &property.name);
        check_distinct(properties::FILE, names.chain(templates))?;
        for (index, property) in list.iter().enumerate() {
            let known = self.properties.bounds.keys().map(String::as_str);
            check_known(properties::FILE, "bounds", &property.bounds, known)?;
            if let Claim::LeadsTo(claim) = &property.claim {
                self.check_actions(properties::FILE, &claim.fairness.weak)?;
                self.check_actions(properties::FILE, &claim.fairness.strong)?;
            }
            let claim = Formula::Claim(index);
            if self.formulas.has_primes(claim) && !matches!(property.claim, Claim::Step(_)) {
                return Err(self.formulas.error(claim, "only a `step` may have primes"));
            }
        }
        Ok(())
    }

    fn check_mutants(&self) -> Result<(), InputError> {
        check_distinct(
            mutants::FILE,
            self.mutants.iter().map(|mutant| &mutant.name),
        )?;
        let properties = self
            .properties
            .list
            .iter()
            .map(|property| property.name.text.as_str());
        for mutant in &self.mutants {
            self.check_actions(mutants::FILE, &mutant.loses)?;
            for name in &mutant.violates {
                check_known(mutants::FILE, "property", name, properties.clone())?;
            }
        }
        Ok(())
    }

    fn check_actions(&self, file: &str, names: &[Text]) -> Result<(), InputError> {
        let known = self.contract().actions.keys().map(String::as_str);
        (names.iter()).try_for_each(|name| check_known(file, "action", name, known.clone()))
    }
}

fn check_known<'a>(
    file: &str,
    kind: &str,
    name: &Text,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), InputError> {
    if known.clone().any(|known| known == name.text) {
        return Ok(());
    }
    Err(InputError::at(
        file,
        name.line,
        unknown(kind, &name.text, known),
    ))
}

fn check_distinct<'a>(file: &str, names: impl Iterator<Item = &'a Text>) -> Result<(), InputError> {
    let mut seen = std::collections::BTreeMap::new();
    for name in names {
        if let Some(first) = seen.insert(&name.text, name.line) {
            let message = format!("the name `{name}` is already used on line {first}");
            return Err(InputError::at(file, name.line, message));
        }
    }
    Ok(())
}
