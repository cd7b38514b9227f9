//! A report for the terminal: the four scores, then the first piece of evidence for each lost point.

use std::fmt::Write;

use board::{
    ActionReport, Basis, Behaviour, Channel, Coverage, Finding, Location, Named, Outcome, PHASES,
    Problem, PropertyReport, Report, Transition, Verdict,
};
use task::{Submission, Task};

use super::excerpt;

/// How many syntax errors, and how many findings of one action, are shown.
const SHOWN: usize = 3;

/// What to call, in a message, a file that the report names.
type Label<'a> = &'a dyn Fn(&str) -> String;

pub(crate) fn report(
    report: &Report,
    task: &Task,
    submission: &Submission,
    label: Label,
) -> String {
    let mut out = ReportWriter::new(task, submission, label);
    out.scores(report);
    out.text += &super::patches::verdicts(&report.patches);
    out.evidence(report);
    if out.is_abridged {
        out.line("\nPass --json for the rest of the evidence.");
    }
    out.text
}

/// [`report`], without the scores.
pub(crate) fn evidence(
    report: &Report,
    task: &Task,
    submission: &Submission,
    label: Label,
) -> String {
    let mut out = ReportWriter::new(task, submission, label);
    out.evidence(report);
    out.text
}

struct ReportWriter<'a> {
    channels: &'a [Channel],
    submission: &'a Submission,
    label: Label<'a>,
    text: String,
    is_abridged: bool,
    last_reason: Option<Outcome>,
}

impl<'a> ReportWriter<'a> {
    fn new(task: &'a Task, submission: &'a Submission, label: Label<'a>) -> Self {
        Self {
            channels: &task.manifest.chart.channels,
            submission,
            label,
            text: String::new(),
            is_abridged: false,
            last_reason: None,
        }
    }

    fn scores(&mut self, report: &Report) {
        let mut title = format!("{}: overall {:.3}", report.task, report.overall);
        title.extend(
            report
                .tool_failure()
                .map(|_| " (incomplete: the tool failed)"),
        );
        title += &format!(", by the {} engine", report.engine);
        title.extend(report.bound.then_some(", through a binding"));
        self.line(&(title + "\n"));
        for (at, outcome) in report.outcomes().into_iter().enumerate() {
            let score = report.scores()[at].map_or("-".to_owned(), |score| format!("{score:.3}"));
            let words = match self.is_repeated(outcome) {
                true => "not run, for the same reason".to_owned(),
                false => words(outcome),
            };
            let (number, name) = (at + 1, PHASES[at]);
            self.line(&format!("  P{number} {name:<12} {score:>5}  {words}"));
        }
    }

    fn evidence(&mut self, report: &Report) {
        self.problems("P1", &report.syntax.errors);
        self.problems("P2", &report.runtime.errors);
        for action in &report.runtime.actions {
            self.coverage(action);
        }
        if let Some(deadlock) = &report.runtime.deadlock {
            let steps = deadlock.steps.len() - 1;
            self.line(&format!(
                "\nP2 note: the spec can deadlock after {steps} steps. This costs nothing."
            ));
        }
        self.problems("P3 and P4", &report.conformance.errors);
        for action in &report.conformance.actions {
            self.action(action);
        }
        for property in &report.invariants.properties {
            self.property(property);
        }
    }

    fn problems(&mut self, phase: &str, problems: &[Problem]) {
        for problem in problems.iter().take(SHOWN) {
            self.line(&format!("\n{phase}: {}", problem.message));
            self.place(problem.location.as_ref(), &problem.hints);
        }
        self.is_abridged |= problems.len() > SHOWN;
    }

    fn coverage(&mut self, action: &Coverage) {
        if self.heading("P2", &action.name, &action.outcome) {
            match &action.error {
                Some(error) => self.error(error),
                None => self.place(action.location.as_ref(), &[]),
            }
            self.is_abridged |= action.behaviour.is_some();
        }
    }

    fn action(&mut self, action: &ActionReport) {
        if self.heading("P3", &action.name, &action.outcome) {
            for finding in action.findings.iter().take(SHOWN) {
                self.finding(&action.name, finding);
            }
            self.is_abridged |= action.findings.len() > SHOWN;
        }
    }

    fn finding(&mut self, action: &str, finding: &Finding) {
        self.line(&format!("  {}", finding.summary));
        self.place(finding.location.as_ref(), &[]);
        for Location { file, line, .. } in finding.suspects.iter().skip(1) {
            let mut lines = self.submission.file(file).unwrap_or_default().lines();
            let text = lines.nth(*line as usize - 1).unwrap_or_default().trim();
            let file = (self.label)(file);
            self.line(&format!("  or else {file}:{line}: {text:.80}"));
        }
        if let Some(first) = finding.transitions.first() {
            let (call, count) = (call(action, &first.args), finding.count);
            let step = match &first.way {
                _ if finding.basis != Basis::Reference => {
                    format!("{call} at {}:{}", first.trace, first.line)
                }
                Some(way) => {
                    self.calls(way);
                    format!("then {call}")
                }
                None => call,
            };
            self.line(&format!("  {step}, the first of {count}:"));
            self.transition(first, finding.basis);
        }
        self.is_abridged |= finding.count > 1;
    }

    /// A way by its calls alone.
    fn calls(&mut self, way: &Behaviour) {
        self.line(&format!("  From {}:", start(way)));
        for step in way.steps.iter().skip(1) {
            let action = step.action.as_deref().unwrap_or("a step");
            self.line(&format!("    {}", call(action, &step.args)));
        }
    }

    fn transition(&mut self, transition: &Transition, basis: Basis) {
        let right = match basis {
            Basis::Reference => "reference",
            _ => "real code",
        };
        let columns = [
            ("before", Some(&transition.pre)),
            (right, transition.expected.as_ref()),
            ("spec", transition.got.as_ref()),
        ];
        let (titles, states): (Vec<_>, Vec<_>) = columns
            .into_iter()
            .filter_map(|(title, state)| Some((title, state?)))
            .unzip();
        let leaves = board::diff_states(&states, self.channels);
        // With all three states, only the leaves where the spec is wrong matter.
        let matters = |leaf: &&board::Leaf| match &leaf.values[..] {
            [_, expected, got] => expected != got,
            _ => leaf.is_changed(),
        };
        let changed: Vec<_> = leaves.iter().filter(matters).collect();
        let is_in_view = |name: &String| {
            transition.reads.contains(name) || transition.reads.is_empty() && changed.is_empty()
        };
        for (name, value) in transition.pre.iter().filter(|(name, _)| is_in_view(name)) {
            self.line(&format!("    {name} = {}", board::to_tla(value)));
        }
        for leaf in changed {
            let values = titles.iter().zip(leaf.readings());
            let values = values.map(|(title, value)| format!("{title} {value}"));
            let values = Vec::from_iter(values).join(", ");
            self.line(&format!("    {}: {values}", leaf.label()));
        }
    }

    fn property(&mut self, property: &PropertyReport) {
        if self.heading("P4", &property.name, &property.outcome) {
            [&property.meaning, &property.formula]
                .into_iter()
                .filter(|it| !it.is_empty())
                .for_each(|text| self.line(&format!("  {text}")));
            property.error.iter().for_each(|error| self.error(error));
            match &property.counterexample {
                Some(behaviour) if property.error.is_none() => self.behaviour(behaviour),
                way => self.is_abridged |= way.is_some(),
            }
        }
    }

    fn behaviour(&mut self, behaviour: &Behaviour) {
        self.line(&format!("  1. {}", start(behaviour)));
        for (at, pair) in behaviour.steps.windows(2).enumerate() {
            let action = pair[1].action.as_deref().unwrap_or("a step");
            self.line(&format!("  {}. {}", at + 2, call(action, &pair[1].args)));
            let leaves = board::diff_states(&[&pair[0].state, &pair[1].state], self.channels);
            for leaf in leaves.iter().filter(|leaf| leaf.is_changed()) {
                let readings = Vec::from_iter(leaf.readings()).join(" -> ");
                self.line(&format!("       {}: {readings}", leaf.label()));
            }
        }
        match behaviour.loop_start {
            Some(start) if start + 1 == behaviour.steps.len() => {
                self.line("  and it stays there for ever")
            }
            Some(start) => {
                let closing = behaviour.closing.as_ref();
                let closing = closing.and_then(|it| Some(call(it.action.as_deref()?, &it.args)));
                let how = closing.map_or("so".to_owned(), |it| format!("by {it}"));
                self.line(&format!(
                    "  and {how} back to state {}, for ever",
                    start + 1
                ))
            }
            None => {}
        }
    }

    /// Opens the section of a check that lost its point, and says whether it did.
    fn heading(&mut self, phase: &str, name: &str, outcome: &Outcome) -> bool {
        let is_lost = !outcome.verdict.scores();
        if self.is_repeated(outcome) {
            self.line(&format!("{phase} {name}: not run, for the same reason"));
            return false;
        }
        if is_lost {
            let reason = outcome.reason.as_deref().unwrap_or("fails");
            self.line(&format!("\n{phase} {name}: {reason}"));
        }
        is_lost
    }

    /// Whether this is the reason that was last given for not running something.
    fn is_repeated(&mut self, outcome: &Outcome) -> bool {
        let is_not_run = outcome.verdict == Verdict::NotRun && outcome.reason.is_some();
        is_not_run && self.last_reason.replace(outcome.clone()).as_ref() == Some(outcome)
    }

    fn error(&mut self, error: &Problem) {
        self.line(&format!("  {}", error.message));
        self.place(error.location.as_ref(), &error.hints);
    }

    fn place(&mut self, location: Option<&Location>, hints: &[String]) {
        if let Some(location) = location {
            let text = self.submission.file(&location.file);
            self.line(&excerpt(&(self.label)(&location.file), text, location));
        }
        for hint in hints {
            self.line(&format!("  hint: {hint}"));
        }
    }

    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{line}");
    }
}

fn words(outcome: &Outcome) -> String {
    let verdict = match outcome.verdict {
        Verdict::Pass => "pass",
        Verdict::Bounded => "bounded",
        Verdict::Fail => "fail",
        Verdict::NotRun => "not run",
        Verdict::ToolError => "tool error",
    };
    match &outcome.reason {
        Some(reason) => format!("{verdict}: {reason}"),
        None => verdict.to_owned(),
    }
}

/// Where a behaviour begins.
fn start(behaviour: &Behaviour) -> String {
    let origin = behaviour.origin.as_ref();
    let origin = origin.map_or("Init".to_owned(), |at| format!("the state at {at}"));
    match behaviour.omitted {
        0 => origin,
        steps => format!("a state {steps} steps after {origin}"),
    }
}

fn call(action: &str, args: &Named) -> String {
    if args.is_empty() {
        return action.to_owned();
    }
    let values = Vec::from_iter(args.values().map(board::to_tla));
    format!("{action}({})", values.join(", "))
}
