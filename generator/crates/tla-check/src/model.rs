//! A spec under one configuration, compiled and ready to be evaluated.
//! A fault in a part of the configuration is kept until that part is asked for.

use std::rc::Rc;

use tla_syntax::{Config, Level, Name, Spec};

use crate::compile::{self, Operator, Program, Watch, Watcher, undefined};
use crate::error::{Error, Result};
use crate::eval::{Env, Machine, Runtime, Specializer};
use crate::split::{self, Action, Behaviours};
use crate::value::{Symbols, Value};

pub struct Model {
    pub(crate) program: Program,
    pub(crate) runtime: Runtime,
    pub(crate) behaviours: Result<Behaviours>,
    pub(crate) constraints: Result<Vec<Operator>>,
    pub(crate) action_constraints: Result<Vec<Operator>>,
}

impl Model {
    pub fn new(spec: &Spec, config: &Config, symbols: &Symbols) -> Result<Model> {
        Model::with_values(spec, config, symbols, &[])
    }

    /// `values` are for constants and for definitions without parameters. They win over the
    /// configuration, and those whose names the spec lacks are ignored.
    pub fn with_values(
        spec: &Spec,
        config: &Config,
        symbols: &Symbols,
        values: &[(String, Value)],
    ) -> Result<Model> {
        let program = Program::new(spec, config, symbols, values)?;
        let names = Names {
            spec,
            program: &program,
        };
        Ok(Model {
            behaviours: names.behaviours(config),
            constraints: names.all(&config.constraints, Level::State),
            action_constraints: names.all(&config.action_constraints, Level::Action),
            runtime: Runtime::default(),
            program,
        })
    }

    /// In the order in which a state holds their values.
    pub fn variables(&self) -> &[String] {
        &self.program.variables
    }

    /// The constants that have no value. Evaluating one is an error.
    pub fn unassigned_constants(&self) -> Vec<&str> {
        let constants = self.program.unassigned.iter();
        constants.map(|(name, _)| name.as_str()).collect()
    }

    /// A definition of the root module, or a constant that has a value.
    pub fn operator(&self, name: &str) -> Option<Operator> {
        self.program.operators.get(name).cloned()
    }

    /// The configuration's `INIT`, or the initial conjuncts of its `SPECIFICATION`.
    pub fn init(&self) -> Result<Operator> {
        let init = self.behaviours.as_ref().map_err(Error::clone)?.init.clone();
        init.ok_or_else(|| missing("initial predicate"))
    }

    /// The configuration's `NEXT`, or the `A` of the `[][A]_v` in its `SPECIFICATION`.
    pub fn next(&self) -> Result<Operator> {
        let next = self.behaviours.as_ref().map_err(Error::clone)?.next.clone();
        next.ok_or_else(|| missing("next-state action"))
    }

    /// The disjuncts of `next`, found through `\/`, `\E`, `LET` and definitions, except those
    /// named in `opaque`.
    pub fn actions(&self, next: &Operator, opaque: &[&str]) -> Vec<Action> {
        split::actions(&self.program, next, opaque, false)
    }

    /// [`Self::actions`], also found through a conjunction of which one part alone calls `opaque`.
    /// So `(A \/ B) /\ h' = 0` gives `A /\ h' = 0` and `B /\ h' = 0`.
    pub fn actions_through_conjunctions(&self, next: &Operator, opaque: &[&str]) -> Vec<Action> {
        split::actions(&self.program, next, opaque, true)
    }

    /// The same operators, made quicker to evaluate many times, as they are for a search. They take
    /// fewer steps, and are less exact about which conjunct is false.
    pub fn specialized<'o>(
        &self,
        operators: impl IntoIterator<Item = &'o Operator>,
    ) -> Vec<Operator> {
        let mut specializer = Specializer::new(Machine::new(&self.program, &self.runtime, &[], 0));
        let specialize = |operator: &Operator| {
            let node = match operator.arity() {
                _ if self.program.is_sequential => None,
                0 => specializer.specialize(&operator.node, &Env::ROOT),
                _ => specializer.specialize_with_arguments(&operator.node),
            };
            let mut operator = operator.clone();
            operator.node = node.map_or(operator.node, Rc::new);
            operator
        };
        operators.into_iter().map(specialize).collect()
    }

    /// Has every later evaluation watched. The model can then no longer find initial states.
    pub fn watch(&mut self, what: Watch) -> Rc<Watcher> {
        compile::watch(&mut self.program, what)
    }
}

/// Looks up the names in a configuration.
pub(crate) struct Names<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) program: &'a Program,
}

impl<'a> Names<'a> {
    pub(crate) fn one(&self, name: &Name, highest: Level) -> Result<&'a Operator> {
        let operator = self.program.operators.get(&name.text);
        let operator = operator.ok_or_else(|| undefined(self.spec, name))?;
        let text = &name.text;
        let error = match operator.node.own_level {
            _ if operator.arity() > 0 => Error::fault(format!("`{text}` takes arguments"))
                .with_hint("name a definition without parameters that calls it"),
            level if level <= highest => return Ok(operator),
            Level::Temporal => Error::fault(format!("`{text}` is a temporal formula"))
                .with_hint("a temporal formula belongs under SPECIFICATION or PROPERTY"),
            _ => Error::fault(format!("`{text}` has primes, so it is not about one state"))
                .with_hint("an action A is checked as the PROPERTY `[][A]_vars`"),
        };
        Err(error.in_config(name.span))
    }

    pub(crate) fn all(&self, names: &[Name], highest: Level) -> Result<Vec<Operator>> {
        names
            .iter()
            .map(|name| self.one(name, highest).cloned())
            .collect()
    }

    pub(crate) fn optional(&self, name: Option<&Name>, highest: Level) -> Result<Option<Operator>> {
        name.map(|name| self.one(name, highest).cloned())
            .transpose()
    }

    fn behaviours(&self, config: &Config) -> Result<Behaviours> {
        let Some(specification) = &config.specification else {
            return Ok(Behaviours {
                init: self.optional(config.init.as_ref(), Level::State)?,
                next: self.optional(config.next.as_ref(), Level::Action)?,
                fairness: None,
                constants: Vec::new(),
            });
        };
        if let Some(other) = config.init.as_ref().or(config.next.as_ref()) {
            let error = Error::fault("SPECIFICATION cannot be given together with INIT or NEXT");
            return Err(error.in_config(other.span));
        }
        split::specification(self.program, self.one(specification, Level::Temporal)?)
    }
}

fn missing(part: &str) -> Error {
    Error::fault(format!("the configuration gives no {part}")).with_hint(
        "write `INIT Init` and `NEXT Next`, or `SPECIFICATION Spec` \
         where `Spec == Init /\\ [][Next]_vars`",
    )
}
