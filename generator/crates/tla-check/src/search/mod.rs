//! Model checking: everything that a configuration asks for, as TLC would check it.

mod breadth_first;
mod claims;
mod expand;
mod identity;
mod outcome;
mod plan;
mod replay;
mod report;
mod seen;
mod simulate;
mod store;
mod workers;

use std::sync::RwLock;

use tla_syntax::{Config, Level, Span, Spec};

use crate::compile::no_value;
use crate::error::Error;
use crate::eval::Scopes;
use crate::evaluator::Evaluator;
use crate::model::{Model, Names};
use crate::value::Symbols;
use breadth_first::Search;
use outcome::keep_printed;
pub use outcome::{Claim, Outcome, Statistics, Step, Trace, Verdict};
use plan::Plan;
use seen::Seen;
pub use simulate::Simulation;
use workers::{Job, Workers};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Threads are started only if this is more than 1. It changes no result.
    pub workers: usize,
    /// The search ends as `Bounded` if there are more distinct states than this.
    pub max_states: u64,
    /// The budget of each evaluation: of the initial states, one state's successors or its checks.
    pub max_steps: u64,
    /// Random walks, in place of the exhaustive search.
    pub simulation: Option<Simulation>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            workers: 1,
            max_states: 50_000_000,
            max_steps: 1_000_000_000,
            simulation: None,
        }
    }
}

/// Checks a spec under a configuration. `progress` is called very often, and should be quick.
pub fn check(
    spec: &Spec,
    config: &Config,
    options: &Options,
    mut progress: impl FnMut(&Statistics),
) -> Outcome {
    let stopped = |verdict, printed| Outcome {
        verdict,
        trace: Trace::default(),
        statistics: Statistics::default(),
        printed,
    };
    match Model::new(spec, config, &Symbols::new()) {
        Ok(model) => run(spec, config, &model, options, &mut progress)
            .unwrap_or_else(|verdict| stopped(verdict, model.runtime.printed.take())),
        Err(error) => stopped(error.into(), Vec::new()),
    }
}

/// The error is a verdict that was reached without any state, even `Ok` for a spec that has none.
fn run(
    spec: &Spec,
    config: &Config,
    model: &Model,
    options: &Options,
    progress: &mut dyn FnMut(&Statistics),
) -> Result<Outcome, Verdict> {
    if let Some((name, span)) = model.program.unassigned.first() {
        return Err(no_value(name).at(*span).into());
    }
    let (steps, scopes) = (options.max_steps, Scopes::default());
    let names = Names {
        spec,
        program: &model.program,
    };
    let postconditions = names.all(&config.postconditions, Level::State)?;
    let has_behaviours = !spec.variables.is_empty()
        || config.specification.is_some()
        || config.init.is_some()
        || !config.invariants.is_empty()
        || !config.properties.is_empty();
    let plan = has_behaviours
        .then(|| Plan::new(spec, config, model, &scopes, steps))
        .transpose()?;
    assume(
        Evaluator::new(model, steps).failed_assumption(),
        "assumption",
    )?;
    let plan = plan.ok_or(Verdict::Ok)?;
    let mut outcome = match options.simulation {
        Some(simulation) => simulate::simulate(&plan, simulation, progress),
        None => search(spec, config, &plan, options, progress),
    };
    for postcondition in &postconditions {
        if matches!(outcome.verdict, Verdict::Ok) {
            let holds = Evaluator::new(model, steps).holds(postcondition, &[], &[]);
            keep_printed(&mut outcome.printed, model.runtime.printed.take());
            let failure = holds.map(|holds| (!holds).then_some(postcondition.span()));
            outcome.verdict = assume(failure, "postcondition")
                .err()
                .unwrap_or(Verdict::Ok);
        }
    }
    Ok(outcome)
}

fn assume(failure: Result<Option<Span>, Error>, kind: &str) -> Result<(), Verdict> {
    Err(match failure {
        Ok(None) => return Ok(()),
        Ok(Some(span)) => {
            Verdict::Assumption(Error::fault(format!("this {kind} is false")).at(span))
        }
        Err(error) if error.kind().is_spec_fault() => Verdict::Assumption(error),
        Err(error) => error.into(),
    })
}

fn search<'a>(
    spec: &Spec,
    config: &Config,
    plan: &'a Plan<'a>,
    options: &Options,
    progress: &mut dyn FnMut(&Statistics),
) -> Outcome {
    let seen = RwLock::new(Seen::new(!plan.temporal_claims().is_empty()));
    let search = Search::new(plan, &seen, options.max_states);
    // Registers make an evaluation depend on those before it, which only one worker keeps in order.
    if options.workers <= 1 || plan.model.program.sets_registers {
        return search.run(&Workers::default(), progress);
    }
    let job = Job {
        spec,
        config,
        options,
        seen: &seen,
    };
    std::thread::scope(|scope| {
        search.run(&Workers::spawn(scope, job, options.workers - 1), progress)
    })
}
