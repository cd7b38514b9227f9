//! Has TLC run the spec's own model for P2. Each disjunct of `Next` is wrapped in probes, since TLC's
//! own coverage cannot tell actions apart under a quantifier over a variable.

use std::collections::BTreeMap;

use board::RuntimeReport;
use task::text::tuple;
use tla_syntax::{Config, Level, Name};

use super::driver::{AID, Driver, FLAGS};
use super::edits::surround;
use super::{Java, TlcEnding, TlcRun};
use crate::limits;
use crate::machine::{Halt, State};
use crate::runtime::{Setup, Tally};

pub(super) fn measure(java: &dyn Java, setup: &Setup) -> Result<RuntimeReport, Halt> {
    if 3 * setup.actions.len() > FLAGS {
        return Err(Halt::Tool(
            "the spec has too many actions to be run under TLC".to_owned(),
        ));
    }
    let mut tallies = vec![Tally::default(); setup.actions.len()];
    let distinct_states = run(java, setup, &mut tallies, Mode::Search)?;
    let exhaustive = distinct_states < limits::RUNTIME_STATES as u64;
    if !exhaustive {
        run(java, setup, &mut tallies, Mode::Walk)?;
    }
    let (builtin, seen) = crate::runtime::measure(setup).unwrap_or_default();
    // TLC's walks cannot be led along a recording, so it is shown where that let an action fire.
    let unfired = tallies.iter().zip(&seen).filter(|(own, _)| own.fired == 0);
    let sources: Vec<_> = unfired
        .filter_map(|(_, seen)| seen.source.clone())
        .collect();
    let next = setup.subject.spec.definition(setup.next.name());
    if !sources.is_empty() && next.is_some_and(|it| setup.subject.spec[it].level == Level::Action) {
        run(java, setup, &mut tallies, Mode::From(&sources))?;
    }
    for (own, seen) in tallies.iter_mut().zip(&seen) {
        own.is_constrained_away = seen.is_constrained_away;
    }
    let mut report = setup.report(tallies, exhaustive);
    report.distinct_states = distinct_states;

    report.deadlock = builtin.deadlock;
    for (action, evidence) in report.actions.iter_mut().zip(builtin.actions) {
        if action.outcome == evidence.outcome {
            *action = evidence;
        }
    }
    Ok(report)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode<'a> {
    Search,
    Walk,
    /// A search from these states, in place of the initial ones.
    From(&'a [State]),
}

/// TLC stops at an error. It then runs again and says each action that it tries, which is slow, and
/// again with the action at fault switched off.
fn run(java: &dyn Java, setup: &Setup, tallies: &mut [Tally], mode: Mode) -> Result<u64, Halt> {
    let walks = format!("num={}", limits::WALKS);
    let (depth, seed) = (
        limits::WALK_LENGTH.to_string(),
        limits::WALK_SEED.to_string(),
    );
    let args: &[&str] = match mode {
        Mode::Search | Mode::From(_) => &[],
        Mode::Walk => &["-simulate", &walks, "-depth", &depth, "-seed", &seed],
    };
    let mut says_tries = false;
    loop {
        let run = driver(setup, tallies, mode, says_tries).run(java, args)?;
        let unfinished = tally(&run, tallies);
        let halt = Halt::error(run.message(), None);
        match (run.ending, unfinished) {
            (TlcEnding::Ok, _) => return Ok(run.distinct_states.unwrap_or(0)),
            (TlcEnding::Error, _) if !says_tries => says_tries = true,
            (TlcEnding::Error, Some(action)) if tallies[action].error.is_none() => {
                says_tries = false;
                tallies[action].error = Some((halt, None));
            }
            _ => return Err(halt),
        }
    }
}

/// Notes what the probes said, and returns the first action that TLC tried and did not finish. That
/// need not be the last one, since its walks go on while it reports an error.
fn tally(run: &TlcRun, tallies: &mut [Tally]) -> Option<usize> {
    let mut open = Vec::new();
    for (word, action) in run.printed.iter().filter_map(|line| line.split_once(' ')) {
        match (
            word,
            action
                .parse::<usize>()
                .ok()
                .filter(|&it| it < tallies.len()),
        ) {
            ("fired", Some(action)) => tallies[action].fired += 1,
            ("changing", Some(action)) => tallies[action].is_changing = true,
            ("visible", Some(action)) => tallies[action].is_visible = true,
            ("trying", Some(action)) => open.push(action),
            ("tried", Some(action)) => {
                // This also closes the tries within it, which `ENABLED` leaves at a first success.
                let start = open.iter().rposition(|&it| it == action);
                open.truncate(start.unwrap_or(open.len()));
            }
            _ => {}
        }
    }
    open.first().copied()
}

fn driver<'a>(setup: &'a Setup, tallies: &[Tally], mode: Mode, says_tries: bool) -> Driver<'a> {
    let subject = setup.subject;
    let no_config = Config::default();
    let config = subject.own_config().unwrap_or(&no_config);
    let mut driver = Driver::new(subject, config, &setup.constants);

    let variables: Vec<_> = driver.variables().collect();
    let (all, observed) = (
        tuple(&variables),
        tuple(setup.observed.iter().map(|&at| variables[at])),
    );
    let mut probed = BTreeMap::new();
    for (at, action) in setup.actions.iter().enumerate() {
        probed.extend(
            action
                .disjuncts
                .iter()
                .map(|disjunct| (disjunct.span(), at)),
        );
    }
    for (span, at) in probed {
        let tally = &tallies[at];
        let (gate, otherwise) = match (&tally.error, says_tries) {
            (Some(_), _) => ("FALSE".to_owned(), String::new()),
            (None, true) => (
                format!("Run_Probe!Say(\"trying\", {at})"),
                format!(" \\/ (Run_Probe!Say(\"tried\", {at}) /\\ FALSE)"),
            ),
            (None, false) => ("TRUE".to_owned(), String::new()),
        };
        let before = format!("(LET Run_Probe == INSTANCE {AID} IN {gate} /\\ (((");
        let probes = [
            (tally.fired > 0, 1, "TRUE".to_owned(), "fired"),
            (
                tally.is_visible,
                2,
                format!("{observed}' # {observed}"),
                "visible",
            ),
            (tally.is_changing, 3, format!("{all}' # {all}"), "changing"),
        ];
        let open = probes.into_iter().filter(|(is_known, ..)| !is_known);
        let probes = open.map(|(_, flag, condition, word)| {
            let said = format!("{condition}, \"{word}\", {at}");
            match mode {
                // The walks of an older TLC do not see the registers that an assumption has set.
                Mode::Walk => format!(" /\\ Run_Probe!SayIf({said})"),
                _ => format!(" /\\ Run_Probe!SayOnce({}, {said})", 3 * at + flag),
            }
        });
        let probes = probes.collect::<String>();
        let after = format!(") /\\ {all}' = {all}'{probes}){otherwise}))");
        driver
            .edits
            .extend(surround(subject, span, &before, &after));
    }

    let name = |name: &Option<Name>, default: &str| {
        name.as_ref()
            .map_or(default.to_owned(), |it| it.text.clone())
    };
    if let Mode::From(states) = mode {
        driver.data += &format!(
            "Starts == {}\n",
            tuple(states.iter().map(|it| tuple(it.iter())))
        );
        let start = driver.assign("Run_Data!Starts[Run_at]");
        driver.define(&format!(
            "Run_Init == \\E Run_at \\in DOMAIN Run_Data!Starts : {start}"
        ));
    }
    driver.configure(&match &config.specification {
        _ if matches!(mode, Mode::From(_)) => format!("INIT Run_Init NEXT {}", setup.next.name()),
        Some(formula) => format!("SPECIFICATION {}", formula.text),
        None => format!(
            "INIT {} NEXT {}",
            name(&config.init, "Init"),
            name(&config.next, "Next")
        ),
    });
    for (keyword, names) in [
        ("CONSTRAINT", &config.constraints),
        ("ACTION_CONSTRAINT", &config.action_constraints),
    ] {
        names
            .iter()
            .for_each(|name| driver.configure(&format!("{keyword} {}", name.text)));
    }
    if mode != Mode::Walk {
        driver.limit_states(limits::RUNTIME_STATES);
    }
    driver
}
