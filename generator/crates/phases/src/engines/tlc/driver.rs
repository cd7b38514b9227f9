//! Writes the module that TLC runs. It extends the spec, and reaches the task's formulas and the
//! recorded values through named instances, so that none of their names can clash with the spec's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use task::formulas::{self, Formula};
use task::text::{applied, tuple};
use tla_check::{Action, Value};
use tla_syntax::{Config, ConfigValue, Meaning, Symbol};

use super::edits::{Edit, edited, surround};
use super::java::{Java, with_library};
use super::output::{self, TlcRun};

use crate::machine::Subject;
use crate::machine::{Halt, Machine};

const ROOT: &str = "SysMoBenchRun";
const DATA: &str = "SysMoBenchData";
const COPY: &str = "SysMoBenchCopy";
/// Printing and counting, for modules that do not extend `TLC` or `Integers` themselves.
pub(super) const AID: &str = "SysMoBenchAid";
/// How many things a run can say once only.
pub(super) const FLAGS: usize = 4096;

/// One run of TLC in the making. Every name that it adds starts with `Run_`.
#[derive(Clone)]
pub(super) struct Driver<'a> {
    subject: &'a Subject<'a>,
    pub(super) edits: Vec<Edit>,
    definitions: String,
    config: String,
    /// Definitions that may use the standard modules. The root reaches them as `Run_Data!Name`.
    pub(super) data: String,
    model_values: BTreeSet<String>,
    copy: Option<String>,
    /// For each action, whether it leaves a hidden variable for `Next` to set.
    is_completed_by_next: &'a [bool],
}

impl<'a> Driver<'a> {
    /// A run with the constants that `config` assigns, and then those in `values`.
    pub(super) fn new(subject: &'a Subject, config: &Config, values: &[(String, Value)]) -> Self {
        let mut driver = Self {
            subject,
            edits: Vec::new(),
            definitions: String::new(),
            config: String::new(),
            data: String::new(),
            model_values: BTreeSet::new(),
            copy: None,
            is_completed_by_next: &[],
        };
        let bound = subject.vocabulary.model_values().iter();
        driver.model_values.extend(bound.cloned());
        for assignment in &config.constants {
            driver.configure(&format!(
                "CONSTANT {}",
                config.sources.text(assignment.span)
            ));
            if let Meaning::Value(value) | Meaning::ValueAt(_, value) = &assignment.meaning {
                model_values(value, &mut driver.model_values);
            }
        }
        for (at, (name, value)) in values.iter().enumerate() {
            let _ = writeln!(driver.data, "Constant{at} == {value}");
            driver.define(&format!("Run_Constant{at} == Run_Data!Constant{at}"));
            if matches!(
                subject.spec.lookup(name),
                Some(Symbol::Constant(_) | Symbol::Def(_))
            ) {
                driver.configure(&format!("CONSTANT {name} <- Run_Constant{at}"));
            }
        }
        driver
    }

    /// A run of the machine of P3 and P4, with the task's formulas as `Run_Task`.
    pub(super) fn of_machine(machine: &'a Machine) -> Self {
        let subject = machine.subject;
        let constants = &machine.oracle.constants;
        // The contract's constants come first, under no name of the spec.
        let nameless = constants.iter().map(|it| (String::new(), it.1.clone()));
        let values: Vec<_> = nameless.chain(machine.values.clone()).collect();
        let mut driver = Self::new(subject, &subject.hidden_constants(), &values);
        driver.is_completed_by_next = &machine.is_completed_by_next;
        // The spec's assumptions play no part here, nor do constants that it never uses.
        let assumptions = subject
            .spec
            .assumptions
            .iter()
            .map(|it| subject.spec[it.body].span);
        driver
            .edits
            .extend(assumptions.map(|span| (span, "TRUE".to_owned())));
        for name in machine.unassigned_constants() {
            driver.configure(&format!("CONSTANT {name} = {name}"));
        }
        let given = constants
            .iter()
            .enumerate()
            .map(|(at, (name, _))| format!("{name} <- Run_Constant{at}"));
        let names = subject.task.contract().variables.keys();
        let shown = match machine.is_mapped() {
            true => subject.vocabulary.map(),
            false => names.clone().cloned().collect(),
        };
        let observed = names
            .zip(&shown)
            .map(|(name, it)| format!("{name} <- {it}"));
        driver.define(&format!(
            "Run_Task == INSTANCE {}{}",
            formulas::MODULE,
            with(given.chain(observed))
        ));
        driver.define(&format!("Run_Observed == {}", tuple(shown)));
        driver
    }

    /// A call of the contract's action at this position.
    pub(super) fn call(&self, action: usize, args: &[String]) -> String {
        let call = applied(
            &self.subject.vocabulary.action(self.subject.task, action),
            args,
        );
        match self.is_completed_by_next[action] {
            true => format!("(Next /\\ {call})"),
            false => call,
        }
    }

    /// An action that takes those disjuncts of `Next` which stand for an action of the contract, or else
    /// for none. Unless a binding names them, it is the `Next` of a copy in which `others` are off.
    pub(super) fn disjuncts<'d>(
        &mut self,
        action: Option<usize>,
        others: impl Iterator<Item = &'d Action>,
    ) -> String {
        self.subject
            .vocabulary
            .disjuncts(action)
            .unwrap_or_else(|| {
                let off: BTreeSet<_> = others.map(Action::span).collect();
                let off = off
                    .into_iter()
                    .flat_map(|span| surround(self.subject, span, "(FALSE /\\ (", "))"));
                format!("{}!Next", self.copy_of_spec(off.collect()))
            })
    }

    pub(super) fn define(&mut self, definition: &str) {
        let _ = writeln!(self.definitions, "{definition}");
    }

    pub(super) fn configure(&mut self, line: &str) {
        let _ = writeln!(self.config, "{line}");
    }

    /// Stops the search from growing past this many distinct states.
    pub(super) fn limit_states(&mut self, limit: usize) {
        // TLC would evaluate a constraint without variables only once.
        let variable = self.variables().next().unwrap_or("TRUE");
        self.define(&format!(
            "Run_Budget == {variable} = {variable} /\\ Run_Aid!FewerStatesThan({limit})"
        ));
        self.configure("CONSTRAINT Run_Budget");
    }

    /// Instantiates a second, edited copy of the spec's root module, and returns the instance's name.
    fn copy_of_spec(&mut self, edits: Vec<Edit>) -> &'static str {
        let name = &self.subject.spec.name;
        let mut files = edited(self.subject, &[self.edits.clone(), edits].concat());
        let text = files.remove(&format!("{name}.tla")).unwrap_or_default();
        let (prose, module) = text.split_at(text.find("----").unwrap_or(0));
        let (dashes, rest) = module.split_once("MODULE").unwrap_or_default();
        self.copy = Some(format!(
            "{prose}{dashes}MODULE{}",
            rest.replacen(name, COPY, 1)
        ));
        self.define(&format!("Run_Copy == INSTANCE {COPY}"));
        "Run_Copy"
    }

    /// The spec's variables, in the order of its states.
    pub(super) fn variables(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.subject
            .spec
            .variables
            .iter()
            .map(|variable| variable.name.as_str())
    }

    /// A conjunction that gives the spec's variables the values in the tuple `state`.
    pub(super) fn assign(&self, state: &str) -> String {
        let conjuncts = (1..)
            .zip(self.variables())
            .map(|(at, name)| format!("{name} = {state}[{at}]"));
        conjuncts.collect::<Vec<_>>().join(" /\\ ")
    }

    /// Runs TLC without its deadlock check. What the run said through the aid is in `printed`.
    pub(super) fn run(&self, java: &dyn Java, args: &[&str]) -> Result<TlcRun, Halt> {
        // With such a module, the spec would pass P1 and then be given the run's own in its place.
        let own = self.subject.submission.files();
        let mut reserved = [ROOT, DATA, COPY, AID, formulas::MODULE].into_iter();
        if let Some(module) = reserved.find(|it| own.contains_key(&format!("{it}.tla"))) {
            return Err(Halt::Tool(format!(
                "TLC is not run on a spec with the module `{module}`, whose name the run needs"
            )));
        }
        // No file can hold the hash of them all, so none can print lines that pass for the aid's.
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(self.files(""));
        let mark = format!("run{hash:x} ");
        let args = [&["-deadlock", "-nowarning"], args, &[ROOT]].concat();
        let mut run =
            output::run(java, &args, &[ROOT.to_owned()], &self.files(&mark)).map_err(Halt::Tool)?;
        let said = run.printed.iter().filter_map(|line| {
            line.strip_prefix('"')?
                .strip_prefix(&mark)?
                .strip_suffix('"')
        });
        run.printed = said
            .map(|line| line.replace("\\\"", "\"").replace("\\\\", "\\"))
            .collect();
        Ok(run)
    }

    fn files(&self, mark: &str) -> BTreeMap<String, String> {
        let mut files = with_library(edited(self.subject, &self.edits));
        files.extend(self.copy.clone().map(|copy| (format!("{COPY}.tla"), copy)));
        let names = || self.model_values.iter();
        let declare = |prefix: &str| {
            names()
                .map(|name| format!("CONSTANT {prefix}{name}\n"))
                .collect::<String>()
        };
        let root = format!(
            "EXTENDS {}\n{}Run_Aid == INSTANCE {AID}\nRun_Data == INSTANCE {DATA}{}\nASSUME Run_Aid!Prepare\n{}",
            self.subject.spec.name,
            declare("Run_Model_"),
            with(names().map(|name| format!("{name} <- Run_Model_{name}"))),
            self.definitions
        );
        let data = format!("{}\n{}{}", formulas::EXTENDS, declare(""), self.data);
        let aid = include_str!("aid.tla")
            .replace("MARK ", mark)
            .replace("FLAGS", &FLAGS.to_string());
        let given: String = names()
            .map(|name| format!("CONSTANT Run_Model_{name} = {name}\n"))
            .collect();
        let module = |name: &str, body: &str| {
            (
                format!("{name}.tla"),
                format!("---- MODULE {name} ----\n{body}====\n"),
            )
        };
        files.extend([
            module(ROOT, &root),
            module(DATA, &data),
            (format!("{AID}.tla"), aid),
            (
                format!("{}.tla", formulas::MODULE),
                self.subject.formulas().text.clone(),
            ),
            (format!("{ROOT}.cfg"), given + &self.config),
        ]);
        files
    }
}

/// A call of one of the task's formulas.
pub(super) fn task_formula(formula: Formula, args: &[String]) -> String {
    applied(&format!("Run_Task!{}", formula.name()), args)
}

/// The first `count` elements of the tuple `name`.
pub(super) fn elements(name: &str, count: usize) -> Vec<String> {
    (1..=count).map(|at| format!("{name}[{at}]")).collect()
}

fn with(substitutions: impl Iterator<Item = String>) -> String {
    let list = substitutions.collect::<Vec<_>>().join(", ");
    if list.is_empty() {
        list
    } else {
        format!(" WITH {list}")
    }
}

fn model_values(value: &ConfigValue, names: &mut BTreeSet<String>) {
    match value {
        ConfigValue::ModelValue(name) => drop(names.insert(name.clone())),
        ConfigValue::Set(items) => items.iter().for_each(|item| model_values(item, names)),
        _ => {}
    }
}
