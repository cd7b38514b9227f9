//! Leads the spec's own model along a recording, which gets deeper than a search or luck does.

use task::trace::Trace;
use tla_check::Value;

use super::run::{Path, Run};
use crate::limits;
use crate::machine::{Halt, States};

/// The most ways, differing in hidden values, that are followed at a time.
const WAYS: usize = 16;

/// Follows the trace for as long as the model can within its cfg, trying every action in each
/// state, and returns the way that it went.
pub(super) fn follow(run: &mut Run, trace: &Trace, initial: &States) -> Result<Option<Path>, Halt> {
    let setup = run.setup;
    let shows = |state: &[Value], observation: &[Value]| {
        setup
            .observed
            .iter()
            .zip(observation)
            .all(|(&at, value)| state[at] == *value)
    };
    let mut observations = trace.observations(&setup.symbols).map(|(_, it)| it);
    let Some(mut now) = observations.next().filter(|_| !setup.observed.is_empty()) else {
        return Ok(None);
    };
    let starts = initial.iter().filter(|state| shows(state, &now)).take(WAYS);
    let mut ways: Vec<Path> = starts.map(|state| vec![(None, state.clone())]).collect();
    for next in observations {
        let (mut onward, mut at) = (Vec::<Path>::new(), 0);
        while at < ways.len() && run.spent < limits::RUNTIME_STEPS && Run::has_room(&ways[at]) {
            let way = ways[at].clone();
            for action in 0..setup.actions.len() {
                for state in run
                    .take(action, &way[way.len() - 1].1, || way.clone())?
                    .into_iter()
                    .flatten()
                {
                    // A silent step gives one more way from which to try.
                    for (list, observation) in [(&mut onward, &next), (&mut ways, &now)] {
                        let is_new = list.iter().all(|known| known[known.len() - 1].1 != state);
                        if is_new && list.len() < WAYS && shows(&state, observation) {
                            list.push([&way[..], &[(Some(action), state.clone())]].concat());
                        }
                    }
                }
            }
            at += 1;
        }
        if onward.is_empty() || run.is_decided() {
            break;
        }
        (ways, now) = (onward, next);
    }
    Ok(ways.into_iter().next())
}
