//! Walks the task's reference to states that no trace visits, and notes what it does there.
//!
//! A *route* is the way that one call takes through the reference's conditions. The walks look for
//! routes that have not been taken yet, and the calls that are kept for the comparison are spread
//! over all the routes found. So a handler's rarest branch is compared as often as its usual one.

mod growth;
mod routes;
mod style;
mod tree;
mod walker;

use task::walks::{Tree, Walks};
use task::{Task, same_values};
use tla_check::Watch;

use self::tree::Chosen;
use self::walker::Walker;
use crate::evidence::described;
use crate::machine::{Halt, Machine, Subject};

/// The work for one task, in evaluation steps: to look for routes, to make states grow in two
/// ways, and to compute the calls that are compared.
const EXPLORING: u64 = 6_000_000;
const GROWING: u64 = 1_000_000;
const CLIMBING: u64 = 1_500_000;
const COMPARING: u64 = 4_000_000;

/// The task's walks. They are computed on the first call.
pub(crate) fn of(task: &Task) -> &Walks {
    task.walks.get_or_init(|| {
        let mut walks = Walks::default();
        if let Err(halt) = walk(task, &mut walks) {
            walks.problem = Some(halt.cause());
        }
        walks
    })
}

fn walk(task: &Task, walks: &mut Walks) -> Result<(), Halt> {
    let subject = Subject::new(task, task.reference())
        .map_err(|problems| Halt::NotRun(described(&problems[0])))?;
    // The task's own constants have the recordings to start from, and so go deepest.
    let listed = &task.compared_constants;
    let share = |constants: &[_]| match same_values(constants, &task.constants) {
        true => 6,
        false if listed.iter().any(|it| same_values(it, constants)) => 3,
        false => 1,
    };
    let choices = task.choices_of_constants();
    let shares: u64 = choices.iter().map(|it| share(it)).sum();
    // The scenarios that no choice has allowed to their ends yet, each with its most calls so far.
    let mut open = Vec::from_iter(task.manifest.scenarios.iter().map(|it| (it, 0)));
    for constants in choices {
        let part = |work: u64| work * share(constants) / shares;
        let plain = Machine::new(&subject, constants)?;
        let mut watched = Machine::new(&subject, constants)?;
        if plain.has_hidden_variables() {
            return Err(Halt::NotRun("it has hidden variables".to_owned()));
        }
        if let Some(why) = (0..task.contract().actions.len()).find_map(|it| plain.missing(it)) {
            return Err(Halt::NotRun(why.to_owned()));
        }
        let watcher = watched.watch(Watch::Conditions);
        let mut walker = Walker::new(&watched, &watcher, constants);
        walker.explore(part(EXPLORING));
        let mut chosen = Chosen::new(&plain);
        for (node, action) in growth::repeat(&mut walker, part(GROWING)) {
            chosen.add(&walker, node, action);
        }
        chosen.spread_over_routes(&walker, part(COMPARING));
        if same_values(constants, &task.constants) {
            for (node, action) in growth::climb(&mut walker, CLIMBING) {
                chosen.add(&walker, node, action);
            }
        }
        open.retain_mut(|(scenario, furthest)| {
            let made = walker.follow(scenario);
            let is_finished = made.len() == scenario.calls.len();
            *furthest = made.len().max(*furthest);
            if is_finished {
                for (node, action) in made {
                    chosen.add(&walker, node, action);
                }
            }
            !is_finished
        });
        let stops = chosen.into_stops(&walker);

        let error = walker.halt.as_ref().map(Halt::cause);
        walks.problem = walks.problem.take().or(error);
        walks.trees.push(Tree {
            constants: constants.to_vec(),
            stops,
        });
    }
    // A fork's patches may well close a way that its system has.
    match open.first().filter(|_| task.fork.is_none()) {
        Some((scenario, furthest)) => Err(Halt::NotRun(format!(
            "task.yaml:{}: call {} of this scenario, of `{}`, is not possible under any choice of constants",
            scenario.description.line,
            furthest + 1,
            scenario.calls[*furthest].action,
        ))),
        None => Ok(()),
    }
}
