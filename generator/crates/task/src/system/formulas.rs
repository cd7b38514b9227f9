//! Gathers a task's formulas into one TLA+ module of its own, apart from any spec, so that no name
//! can clash and no spec can change what they mean.

use tla_syntax::{ExprId, LibraryOnly, Span, Spec};

use crate::InputError;
use crate::manifest::{self, Contract, Manifest};
use crate::properties::{self, Claim, Properties};
use crate::text::{applied, listed, tuple};
use crate::yaml::Text;

/// The module's name.
pub const MODULE: &str = "SysMoBenchTask";
/// The modules that a task's formulas can use.
pub const EXTENDS: &str = "EXTENDS Integers, Sequences, FiniteSets, TLC";

/// A formula of the task. The numbers are positions in the task's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Constant(usize),
    Initial(usize),
    /// The set of a variable's values, or of a bag's elements.
    Type(usize),
    HasType(usize),
    /// An action and one of its parameters; it takes the earlier parameters.
    Domain(usize, usize),
    /// An action and one of its rules; it takes the action's parameters.
    Forbidden(usize, usize),
    OutOfScope(usize, usize),
    /// A set of bounds and one of the constants that it gives.
    BoundsConstant(usize, usize),
    /// The same for a choice under `compare`.
    ComparedConstant(usize, usize),
    Constraint(usize),
    /// What a safety property demands, or what a liveness property promises eventually.
    Claim(usize),
    Whenever(usize),
    /// The set of argument tuples for which a liveness property holds.
    Instances(usize),
    Witness(usize),
}

impl Formula {
    /// The name of its definition in the module.
    pub fn name(self) -> String {
        let words = format!("{self:?}").replace(['(', ','], "_");
        format!("Task_{}", words.replace([' ', ')'], ""))
    }
}

/// The task's module, and where each of its lines came from.
#[derive(Debug)]
pub struct Formulas {
    pub text: String,
    pub spec: Spec,
    pub all: Vec<Formula>,
    origins: Vec<(&'static str, u32)>,
}

impl Formulas {
    pub(crate) fn new(manifest: &Manifest, properties: &Properties) -> Result<Self, InputError> {
        let mut writer = Writer {
            file: manifest::FILE,
            ..Writer::default()
        };
        writer.contract(&manifest.contract);
        for (index, choice) in manifest.compare.iter().enumerate() {
            for (at, value) in choice.values().enumerate() {
                writer.define(Formula::ComparedConstant(index, at), &[], value);
            }
        }
        writer.file = properties::FILE;
        writer.properties(properties);
        writer.push("====", 1);

        Self::analyze(writer.text, writer.all, writer.origins)
    }

    /// The same module with `TRUE` in place of some expressions. Every line keeps its number.
    pub fn with_true_at(&self, mut spans: Vec<Span>) -> Result<Self, InputError> {
        let mut text = self.text.clone();
        spans.sort_by_key(|&span| std::cmp::Reverse(span));
        for span in spans {
            let blank = |c| if c == '\n' { c } else { ' ' };
            let gap: String = text[span.range()].chars().map(blank).collect();
            text.replace_range(span.range(), &format!("TRUE{gap}"));
        }
        Self::analyze(text, self.all.clone(), self.origins.clone())
    }

    fn analyze(
        text: String,
        all: Vec<Formula>,
        origins: Vec<(&'static str, u32)>,
    ) -> Result<Self, InputError> {
        match tla_syntax::analyze(&format!("{MODULE}.tla"), &text, &LibraryOnly) {
            Ok(spec) => Ok(Self {
                text,
                spec,
                all,
                origins,
            }),
            Err(rejection) => {
                let first = &rejection.diagnostics[0];
                let line = rejection.sources.start(first.span).line;
                Err(located(&origins, line, first.message.clone()).with_hints(&first.hints))
            }
        }
    }

    /// An error at the line of the task's files that holds `formula`.
    pub fn error(&self, formula: Formula, message: impl Into<String>) -> InputError {
        let line = self.spec.sources.start(self.body(formula).span).line;
        located(&self.origins, line, message.into())
    }

    /// Whether `formula` speaks of the next state.
    pub fn has_primes(&self, formula: Formula) -> bool {
        self.body(formula).level >= tla_syntax::Level::Action
    }

    pub fn root(&self, formula: Formula) -> ExprId {
        let definition = self.spec.definition(&formula.name());
        self.spec[definition.expect("every formula is defined")].body
    }

    fn body(&self, formula: Formula) -> &tla_syntax::Expr {
        &self.spec[self.root(formula)]
    }
}

/// `CONSTANTS` and `VARIABLES` lines that declare the contract's names.
pub fn declarations(contract: &Contract) -> String {
    let lines = [
        ("CONSTANTS", listed(contract.constants.keys())),
        ("VARIABLES", listed(contract.variables.keys())),
    ];
    let needed = lines.iter().filter(|(_, names)| !names.is_empty());
    String::from_iter(needed.map(|(keyword, names)| format!("{keyword} {names}\n")))
}

fn located(origins: &[(&'static str, u32)], line: u32, message: String) -> InputError {
    let (file, line) = origins[(line as usize).clamp(1, origins.len()) - 1];
    InputError::at(file, line, message)
}

#[derive(Default)]
struct Writer {
    file: &'static str,
    text: String,
    all: Vec<Formula>,
    origins: Vec<(&'static str, u32)>,
}

impl Writer {
    fn contract(&mut self, contract: &Contract) {
        self.push(&format!("---- MODULE {MODULE} ----\n{EXTENDS}"), 1);
        self.push(&declarations(contract), 1);
        self.quote("", &contract.definitions);
        for (index, constant) in contract.constants.values().enumerate() {
            self.define(Formula::Constant(index), &[], &constant.value);
        }
        for (index, (name, variable)) in contract.variables.iter().enumerate() {
            self.define(Formula::Initial(index), &[], &variable.initial);
            self.define(Formula::Type(index), &[], &variable.set);
            let set = Formula::Type(index).name();
            let text = if variable.is_bag {
                format!("\\A Task_e \\in DOMAIN {name} : Task_e \\in {set} /\\ {name}[Task_e] > 0")
            } else {
                format!("{name} \\in {set}")
            };
            let line = variable.set.line;
            self.define(Formula::HasType(index), &[], &Text { text, line });
        }
        for (index, action) in contract.actions.values().enumerate() {
            let names: Vec<_> = action.parameters.keys().collect();
            for (at, parameter) in action.parameters.values().enumerate() {
                self.define(Formula::Domain(index, at), &names[..at], &parameter.domain);
            }
            for (at, rule) in action.forbidden.iter().enumerate() {
                self.define(Formula::Forbidden(index, at), &names, &rule.when);
            }
            for (at, rule) in action.out_of_scope.iter().enumerate() {
                self.define(Formula::OutOfScope(index, at), &names, &rule.when);
            }
        }
    }

    fn properties(&mut self, properties: &Properties) {
        self.quote("", &properties.definitions);
        for (index, bounds) in properties.bounds.values().enumerate() {
            for (at, value) in bounds.constants.values().enumerate() {
                self.define(Formula::BoundsConstant(index, at), &[], value);
            }
            let anywhere = Text {
                text: "TRUE".to_owned(),
                line: 1,
            };
            let constraint = bounds.constraint.as_ref().unwrap_or(&anywhere);
            self.define(Formula::Constraint(index), &[], constraint);
        }
        for (index, property) in properties.list.iter().enumerate() {
            self.define(Formula::Witness(index), &[], &property.witness);
            match &property.claim {
                Claim::Always(claim) | Claim::Step(claim) => {
                    self.define(Formula::Claim(index), &[], claim);
                }
                Claim::LeadsTo(claim) => self.leads_to(index, claim),
            }
        }
    }

    fn leads_to(&mut self, index: usize, claim: &properties::LeadsTo) {
        let names: Vec<_> = claim.each.keys().collect();
        self.define(Formula::Whenever(index), &names, &claim.whenever);
        self.define(Formula::Claim(index), &names, &claim.eventually);
        let bound = |(name, set)| format!("{name} \\in {set}");
        let sets = listed(claim.each.iter().map(bound));
        let colon = if sets.is_empty() { "" } else { " : " };
        let text = format!("{{{}{colon}{sets}}}", tuple(&names));
        let line = claim.each.values().next().unwrap_or(&claim.eventually).line;
        self.define(Formula::Instances(index), &[], &Text { text, line });
    }

    fn define(&mut self, formula: Formula, parameters: &[&String], body: &Text) {
        self.all.push(formula);
        // The parentheses keep an unfinished formula's error on its own line.
        let heading = applied(&formula.name(), parameters);
        self.push(&format!("{heading} == ("), body.line);
        self.quote("  ", body);
        self.push(")", body.line);
    }

    /// Adds lines of the task's files.
    fn quote(&mut self, indent: &str, text: &Text) {
        for (line, content) in (text.line..).zip(text.text.lines()) {
            self.push(&format!("{indent}{content} "), line);
        }
    }

    /// Adds lines that are all blamed on one line of the task's files.
    fn push(&mut self, text: &str, line: u32) {
        for content in text.lines() {
            self.text.push_str(content);
            self.text.push('\n');
            self.origins.push((self.file, line));
        }
    }
}
