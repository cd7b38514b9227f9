//! One check from start to end: the assumptions, the search, then the postconditions.

use std::sync::RwLock;

use tla_syntax::{Config, Level, Span, Spec};

use super::breadth_first::Search;
use super::outcome::{Outcome, Statistics, Trace, Verdict, keep_printed};
use super::plan::Plan;
use super::seen::Seen;
use super::workers::{Job, Workers};
use super::{Options, Simulation, replay, simulate};
use crate::compile::no_value;
use crate::error::Error;
use crate::eval::{Counts, Scopes};
use crate::evaluator::Evaluator;
use crate::model::{Model, Names};
use crate::value::Symbols;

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
        warnings: Vec::new(),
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
        || (model.behaviours.as_ref().map_err(Error::clone)?.init).is_some()
        || !config.invariants.is_empty()
        || !config.properties.is_empty();
    model.runtime.constants.lift_limit();
    model.runtime.registers.room.lift_limit();
    describe_search(model, config, options);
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
    plan.possible.store_counts(model);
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
    if let (Verdict::Ok, Some(error)) = (&outcome.verdict, plan.possible.failure()) {
        outcome.verdict = Verdict::Assumption(error);
    }
    if let Err(error) = replay::apply_alias(&plan, &mut outcome.trace) {
        let message = format!("the ALIAS is not applied: {error}");
        let span = error.span().or(plan.alias.as_ref().map(|it| it.span()));
        outcome
            .warnings
            .push(Error::fault(message).at(span.unwrap_or_default()));
    }
    let has_temporal = !plan.temporal_claims().is_empty() && options.simulation.is_none();
    if let Some(symmetry) = config.symmetry.as_ref().filter(|_| has_temporal) {
        let warning = match outcome.verdict {
            Verdict::Ok => {
                outcome.verdict = without_symmetry(spec, config, options, progress);
                "a SYMMETRY is unsound for temporal properties, so they were checked again without it"
            }
            _ => {
                "a SYMMETRY is unsound for temporal properties: it can hide a violation, or show a false one"
            }
        };
        outcome
            .warnings
            .push(Error::fault(warning).in_config(symmetry.span));
    }
    Ok(outcome)
}

/// Whether a pass under the `SYMMETRY` stands.
fn without_symmetry(
    spec: &Spec,
    config: &Config,
    options: &Options,
    progress: &mut dyn FnMut(&Statistics),
) -> Verdict {
    let whole = Config {
        symmetry: None,
        postconditions: Vec::new(),
        ..config.clone()
    };
    let fault = match check(spec, &whole, options, progress).verdict {
        verdict @ (Verdict::Ok | Verdict::Bounded | Verdict::Undecided(_)) => return verdict,
        Verdict::Liveness(claim) | Verdict::Invariant(claim) => {
            format!("a violation of `{}`", claim.name)
        }
        _ => "a fault".to_owned(),
    };
    let error = Error::unsupported(format!("this SYMMETRY, which hides {fault}"));
    let span = config
        .symmetry
        .as_ref()
        .map(|it| it.span)
        .unwrap_or_default();
    Verdict::Undecided(
        error
            .with_hint("remove it to see the counterexample")
            .in_config(span),
    )
}

/// Gives `TLCGet` the settings of the search, and has its counts kept if the spec may ask.
fn describe_search(model: &Model, config: &Config, options: &Options) {
    let (symbols, registers) = (&model.program.symbols, &model.runtime.registers);
    if !model.program.is_sequential {
        return;
    }
    let mut fields = vec![
        ("deadlock", config.check_deadlock.unwrap_or(true).into()),
        ("worker", 1.into()),
        ("fingerprint", symbols.string("0")),
    ];
    let count = |count: u64| i32::try_from(count).unwrap_or(i32::MAX).into();
    match options.simulation {
        Some(Simulation { seed, walks, depth }) => fields.extend([
            ("mode", symbols.string("simulate")),
            ("seed", symbols.string(&seed.to_string())),
            ("traces", count(walks)),
            ("depth", count(depth.into())),
        ]),
        None => {
            fields.extend([
                ("mode", symbols.string("bfs")),
                ("seed", symbols.string("0")),
            ]);
            registers.counts.set(Some(Counts::default()));
        }
    }
    (registers.values.borrow_mut()).insert(symbols.string("config"), symbols.record(fields));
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
    if options.workers <= 1 || plan.model.program.is_sequential {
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
