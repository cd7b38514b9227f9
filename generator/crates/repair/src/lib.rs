//! Mends a spec that fails P1 or meets an error in P2: by rules, then by whatever a model offers.
//! The edits are counted and the forbidden ones are refused here, not taken on trust.

mod code;
mod config;
mod fix;
mod guard;
mod layout;
mod lets;
mod mistake;
mod names;
mod record;
mod renaming;
mod runtime;
mod scopes;
mod spelling;
mod syntax;
#[cfg(test)]
mod tests;
mod writes;

use board::{Problem, RuntimeReport};
use phases::Subject;
use phases::evidence;
use task::{Submission, Task};

use crate::fix::{Edit, Fix};

/// The most run-time errors that the rules mend in one spec. Each costs a run of P2.
const MAX_RUNTIME_FIXES: usize = 40;

/// A repair in progress. The original is never changed.
pub struct Repair<'t> {
    task: &'t Task,
    original: Draft,
    /// As far as the rules got.
    ruled: Draft,
    /// The last text of a model that made no forbidden edit, and the model's name.
    offered: Option<(Draft, String)>,
    /// Why offers were refused, in order.
    refusals: Vec<String>,
    is_last_refused: bool,
}

/// One version of the spec, with what is still wrong with it.
#[derive(Clone)]
struct Draft {
    submission: Submission,
    edits: Vec<Edit>,
    parses: bool,
    problems: Vec<Problem>,
    /// What P2 found, if it parses.
    runtime: RuntimeReport,
}

impl<'t> Repair<'t> {
    /// Applies the mechanical rules.
    pub fn new(task: &'t Task, submission: &Submission) -> Self {
        let original = Draft::new(task, submission.clone(), Vec::new());
        Self {
            task,
            ruled: apply_rules(task, &original),
            original,
            offered: None,
            refusals: Vec::new(),
            is_last_refused: false,
        }
    }

    /// Whether the original fails P1 or meets an error in P2.
    pub fn is_needed(&self) -> bool {
        !self.original.problems.is_empty()
    }

    /// Whether [`Self::submission`] passes P1 and meets no error in P2.
    pub fn is_complete(&self) -> bool {
        self.kept().problems.is_empty()
    }

    /// The repaired spec, or the original if no edit was worth keeping.
    pub fn submission(&self) -> &Submission {
        &self.kept().submission
    }

    /// Takes a model's answer to [`Self::prompt`], unless it makes a forbidden edit.
    pub fn offer(&mut self, reply: &str, model: &str) {
        let base = &self.ruled.submission;
        let answer = Submission::from_reply(reply, base.module());
        let submission = Submission {
            spec: answer.spec,
            config: answer.config.or(self.latest().submission.config.clone()),
            ..base.clone()
        };
        let refusals = match tla_syntax::module_name(&submission.spec) {
            Some(_) => guard::broken(&guard::compare(base, &submission, false)),
            None => vec!["the reply holds no module".to_owned()],
        };
        self.is_last_refused = !refusals.is_empty();
        if self.is_last_refused {
            self.refusals.push(refusals.join("; "));
            return;
        }
        let edits = [self.ruled.edits.clone(), record::hunks(base, &submission)].concat();
        self.offered = Some((Draft::new(self.task, submission, edits), model.to_owned()));
    }

    fn latest(&self) -> &Draft {
        self.offered
            .as_ref()
            .map_or(&self.ruled, |(draft, _)| draft)
    }

    /// The model's text, if it is an advance on the rules'.
    fn accepted_offer(&self) -> Option<&(Draft, String)> {
        let is_advance =
            |draft: &Draft| draft.problems.is_empty() || draft.parses && !self.ruled.parses;
        self.offered.as_ref().filter(|(draft, _)| is_advance(draft))
    }

    fn kept(&self) -> &Draft {
        match self.accepted_offer() {
            Some((draft, _)) => draft,
            None if self.ruled.parses => &self.ruled,
            None => &self.original,
        }
    }
}

fn apply_rules(task: &Task, original: &Draft) -> Draft {
    let mut draft = original.clone();
    if !draft.parses {
        syntax::mend(&mut draft.submission, &mut draft.edits);
        draft = Draft::new(task, draft.submission, draft.edits);
    }
    for _ in 0..MAX_RUNTIME_FIXES {
        if draft.problems.is_empty() {
            break;
        }
        let subject = Subject::new(task, &draft.submission).ok();
        let fix = subject.and_then(|it| runtime::next_fix(&it, &draft.submission, &draft.runtime));
        let is_allowed = |fix: &Fix| {
            let findings = guard::compare(&draft.submission, &fix.submission, true);
            fix.submission.analyze().is_ok() && guard::broken(&findings).is_empty()
        };
        let Some(fix) = fix.filter(is_allowed) else {
            break;
        };
        draft.edits.push(fix.edit);
        draft = Draft::new(task, fix.submission, draft.edits);
    }
    draft
}

impl Draft {
    fn new(task: &Task, submission: Submission, edits: Vec<Edit>) -> Self {
        let (parses, runtime, mut problems) = match Subject::new(task, &submission) {
            Ok(subject) => (true, phases::explore(&subject), Vec::new()),
            Err(problems) => (false, RuntimeReport::default(), problems),
        };
        problems.extend(runtime.all_errors().cloned());
        // What the engine could not run is not known to be free of errors.
        if runtime.outcome.verdict == board::Verdict::ToolError && !edits.is_empty() {
            let reason = runtime.outcome.reason.iter();
            problems.extend(reason.map(|it| evidence::problem(it, None)));
        }
        Self {
            submission,
            edits,
            parses,
            problems,
            runtime,
        }
    }
}
