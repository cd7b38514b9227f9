//! Lists the branches of the reference that nothing exercises. A branch is one outcome of a
//! condition; it is exercised if a recorded call takes it, or one that specs are compared on. A spec
//! could do anything on the others and lose no P3 mark.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use board::Location;
use task::text::one_line;
use task::trace::decode;
use task::walks::Decoder;
use task::{Task, same_values};
use tla_check::{Point, Role, Value, Watch};
use tla_syntax::{Span, Spec};

use super::conclusion::Conclusion;
use crate::evidence::{self, described};
use crate::machine::{Halt, Machine, State, Subject};
use crate::{Engine, walks};

/// The most characters of a condition that are shown.
const SHOWN: usize = 70;

/// For each condition that was evaluated, whether it was seen false and whether true.
type Outcomes = BTreeMap<Span, [bool; 2]>;

pub(super) fn check(task: &Task, _: &dyn Engine) -> Conclusion {
    if task.traces.is_empty() {
        return Conclusion::no_traces();
    }
    let subject = match Subject::new(task, task.reference()) {
        Ok(subject) => subject,
        Err(problems) => return Conclusion::fault(described(&problems[0])),
    };
    if let Some(problem) = &walks::of(task).problem {
        return Conclusion::fault(format!("the reference cannot be walked: {problem}"));
    }
    match outcomes(task, &subject) {
        Ok(outcomes) => conclusion(&subject.spec, outcomes),
        Err(halt) => Conclusion::fault(halt.cause()),
    }
}

fn outcomes(task: &Task, subject: &Subject) -> Result<Outcomes, Halt> {
    let mut outcomes = Outcomes::new();
    for tree in &walks::of(task).trees {
        let mut machine = Machine::new(subject, &tree.constants)?;
        let watcher = machine.watch(Watch::Branches);
        let points = watcher.points();
        let mut call = |observation: &[Value], action, args: Vec<Value>| {
            let state = machine.reset(&machine.initial[0], observation);
            machine.successors(action, &args, [&state], |_| ControlFlow::Continue(()))?;
            for sighting in watcher.take() {
                let Point { span, role } = points[sighting.point as usize];
                if let (Role::Condition | Role::Junction, Some(truth)) =
                    (role, sighting.value.as_bool())
                {
                    outcomes.entry(span).or_default()[usize::from(truth)] = true;
                }
            }
            Ok::<_, Halt>(())
        };
        let traces = task.traces.iter();
        for trace in traces.filter(|trace| same_values(&trace.constants, &tree.constants)) {
            for (at, (state, observation)) in trace.observations(&subject.symbols).enumerate() {
                let taken = trace.states.get(at + 1).and_then(|next| next.call.as_ref());
                for recorded in taken.into_iter().chain(&state.refused) {
                    let args = decode(&recorded.args, &subject.symbols);
                    call(&observation, recorded.action, args)?;
                }
            }
        }
        let mut decoder = Decoder::new(&subject.symbols);
        for stop in &tree.stops {
            let observation: State = decoder.all(&stop.observation);
            for (action, calls) in &stop.compared {
                for compared in calls {
                    call(&observation, *action, decoder.all(&compared.args))?;
                }
            }
        }
    }
    Ok(outcomes)
}

fn conclusion(spec: &Spec, mut outcomes: Outcomes) -> Conclusion {
    outcomes.retain(|&span, _| !matches!(spec.sources.text(span), "TRUE" | "FALSE"));
    let one_sided = Vec::from_iter(outcomes.iter().filter(|(_, seen)| seen.contains(&false)));
    // A formula that is one-sided along with a part of it says nothing new.
    let is_inside = |inner: Span, outer: Span| inner != outer && outer.to(inner) == outer;
    let has_part = |span| one_sided.iter().any(|(other, _)| is_inside(**other, span));
    let innermost = one_sided.iter().filter(|(span, _)| !has_part(**span));
    let remark = |&(&span, seen): &(&Span, &[bool; 2])| {
        let Location { file, line, .. } = evidence::location(&spec.sources, span);
        let never = if seen[1] { "false" } else { "true" };
        let formula = shortened(spec.sources.text(span));
        format!("{file}:{line}: never {never}: {formula}")
    };
    let all = 2 * outcomes.len();
    Conclusion {
        remarks: innermost.map(remark).collect(),
        ..Conclusion::passed(format!("{} of {all}", all - one_sided.len()))
    }
}

/// A formula on one line of bounded length.
pub(super) fn shortened(formula: &str) -> String {
    let line = one_line(formula);
    match line.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{} ...", &line[..end]),
        None => line,
    }
}
