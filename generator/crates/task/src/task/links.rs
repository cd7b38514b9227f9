//! Checks that every name in a task's files refers to something that exists.

use board::ChartRules;

use tla_check::{Symbols, Value};

use crate::InputError;
use crate::Task;
use crate::error::position;
use crate::formulas::Formula;
use crate::properties::{self, Claim, Start};
use crate::trace::Trace;
use crate::yaml::Text;
use crate::{manifest, mutants};

impl Task {
    pub(super) fn check_links(&self) -> Result<(), InputError> {
        let module = &self.manifest.module;
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if !module.text.chars().all(is_allowed) {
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
        for (lane, actions) in &chart.lanes {
            self.check_actions(manifest::FILE, actions)?;
            for action in actions {
                let parameters = contract.actions[&action.text].parameters.keys();
                for name in ChartRules::names_in(lane) {
                    position("parameter", name, parameters.clone()).map_err(|cause| {
                        let message = format!("the lane of `{action}`: {cause}");
                        InputError::at(manifest::FILE, action.line, message)
                    })?;
                }
            }
        }
        for channel in &chart.channels {
            let variable = &channel.variable;
            let refusal = |cause| {
                InputError::in_file(manifest::FILE, format!("the channel `{variable}`: {cause}"))
            };
            position("variable", variable, contract.variables.keys()).map_err(refusal)?;
            let known = [&channel.indices[..], &["message".to_owned()]].concat();
            let templates = channel
                .from
                .iter()
                .chain(&channel.to)
                .chain([&channel.label]);
            for name in templates.flat_map(|template| ChartRules::names_in(template)) {
                position("index", name, &known).map_err(refusal)?;
            }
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
        let action = &contract.actions[position("action", name, contract.action_names())?];
        if call.args.len() != action.parameters.len() {
            let signature = action.signature(name);
            return Err(format!("its arguments do not fit `{signature}`"));
        }
        for arg in &call.args {
            Value::from_itf(arg, &Symbols::new()).map_err(|error| error.to_string())?;
        }
        Ok(())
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
        let trace = &self.traces[position("trace", name, self.traces.iter().map(Trace::name))?];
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
            let message = "there are no properties";
            return Err(InputError::in_file(properties::FILE, message));
        }
        let templates = self.properties.templates.iter().map(|it| &it.name);
        check_distinct(properties::FILE, self.properties.names().chain(templates))?;
        for (index, property) in list.iter().enumerate() {
            let known = self.properties.bounds.keys();
            property
                .bounds
                .position(properties::FILE, "bounds", known)?;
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
        check_distinct(mutants::FILE, self.mutants.iter().map(|it| &it.name))?;
        for mutant in &self.mutants {
            self.check_actions(mutants::FILE, &mutant.loses)?;
            for name in &mutant.violates {
                name.position(mutants::FILE, "property", self.properties.names())?;
            }
        }
        Ok(())
    }

    fn check_actions(&self, file: &str, names: &[Text]) -> Result<(), InputError> {
        for name in names {
            name.position(file, "action", self.contract().action_names())?;
        }
        Ok(())
    }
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
