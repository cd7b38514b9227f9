//! The versions that a spec goes through, and which of them is kept.

use board::{Problem, RuntimeReport};
use phases::Subject;
use phases::evidence;
use task::{Submission, Task};

use crate::fix::{Edit, Fix};
use crate::{changes, guard, runtime, syntax};

/// The most run-time errors that the rules mend in one spec. Each costs a run of P2.
const MAX_RUNTIME_FIXES: usize = 40;

/// A repair in progress. The original is never changed.
pub struct Repair<'t> {
    pub(crate) task: &'t Task,
    pub(crate) original: Version,
    /// As far as the rules got.
    pub(crate) ruled: Version,
    /// The last text of a model that made no forbidden edit, and the model's name.
    offered: Option<(Version, String)>,
    /// Why offers were refused, in order.
    pub(crate) refusals: Vec<String>,
    pub(crate) is_last_refused: bool,
}

/// One version of the spec, with what is still wrong with it.
#[derive(Clone)]
pub(crate) struct Version {
    pub(crate) submission: Submission,
    pub(crate) edits: Vec<Edit>,
    pub(crate) parses: bool,
    pub(crate) problems: Vec<Problem>,
    /// What P2 found, if it parses.
    pub(crate) runtime: RuntimeReport,
}

impl<'t> Repair<'t> {
    /// Applies the mechanical rules.
    pub fn new(task: &'t Task, submission: &Submission) -> Self {
        let original = Version::new(task, submission.clone(), Vec::new());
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
        let edits = [self.ruled.edits.clone(), changes::hunks(base, &submission)].concat();
        self.offered = Some((Version::new(self.task, submission, edits), model.to_owned()));
    }

    pub(crate) fn latest(&self) -> &Version {
        self.offered
            .as_ref()
            .map_or(&self.ruled, |(version, _)| version)
    }

    /// The model's text, if it is an advance on the rules'.
    pub(crate) fn accepted_offer(&self) -> Option<&(Version, String)> {
        let is_advance =
            |version: &Version| version.problems.is_empty() || version.parses && !self.ruled.parses;
        self.offered
            .as_ref()
            .filter(|(version, _)| is_advance(version))
    }

    pub(crate) fn kept(&self) -> &Version {
        match self.accepted_offer() {
            Some((version, _)) => version,
            None if self.ruled.parses => &self.ruled,
            None => &self.original,
        }
    }
}

fn apply_rules(task: &Task, original: &Version) -> Version {
    let mut version = original.clone();
    if !version.parses {
        syntax::mend(&mut version.submission, &mut version.edits);
        version = Version::new(task, version.submission, version.edits);
    }
    for _ in 0..MAX_RUNTIME_FIXES {
        if version.problems.is_empty() {
            break;
        }
        let subject = Subject::new(task, &version.submission).ok();
        let fix =
            subject.and_then(|it| runtime::next_fix(&it, &version.submission, &version.runtime));
        let is_allowed = |fix: &Fix| {
            let findings = guard::compare(&version.submission, &fix.submission, true);
            fix.submission.analyze().is_ok() && guard::broken(&findings).is_empty()
        };
        let Some(fix) = fix.filter(is_allowed) else {
            break;
        };
        version.edits.push(fix.edit);
        version = Version::new(task, fix.submission, version.edits);
    }
    version
}

impl Version {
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
