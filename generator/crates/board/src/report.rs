//! The result of scoring one spec on one task: four scores, and the evidence for every lost point.
//! This is the JSON that `sysmobench score --json` prints and that the site reads.

use serde::{Deserialize, Serialize};

use crate::{Location, Named, Provenance};

/// Everything that is known about one spec on one task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The version of this format; see [`Report::FORMAT`].
    pub format: u32,
    /// The id of the system.
    pub task: String,
    /// The engine that decided: `builtin` or `tlc`.
    pub engine: String,
    #[serde(flatten)]
    pub made_by: Provenance,
    /// The name that locations use for the spec's own module.
    pub file: String,
    /// Whether P3 and P4 saw the spec through a binding.
    pub bound: bool,
    /// The phases under the canonical weights, with 0 for one that did not run.
    pub overall: f64,
    pub p1: Option<f64>,
    pub p2: Option<f64>,
    pub p3: Option<f64>,
    pub p4: Option<f64>,
    pub syntax: SyntaxReport,
    pub runtime: RuntimeReport,
    pub conformance: ConformanceReport,
    pub invariants: InvariantsReport,
    /// On a fork, whether the spec read each patch or recited the original.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<crate::PatchReport>,
}

impl Report {
    /// The version that this release writes.
    pub const FORMAT: u32 = 1;

    /// P1 to P4. A phase that did not run has none.
    pub fn scores(&self) -> [Option<f64>; 4] {
        [self.p1, self.p2, self.p3, self.p4]
    }

    /// How each phase ended, P1 first.
    pub fn outcomes(&self) -> [&Outcome; 4] {
        [
            &self.syntax.outcome,
            &self.runtime.outcome,
            &self.conformance.outcome,
            &self.invariants.outcome,
        ]
    }

    /// Whether the spec lost a point that it could have earned.
    pub fn fell_short(&self) -> bool {
        let mut outcomes = self.outcomes().into_iter().filter(|it| self.could_earn(it));
        outcomes.any(|outcome| !outcome.verdict.scores())
    }

    /// Whether any spec could earn one of [`Self::outcomes`]. Without traces none can earn P3.
    pub fn could_earn(&self, outcome: &Outcome) -> bool {
        self.conformance.skipped != Some(Skipped::NoTraces) || *outcome != self.conformance.outcome
    }

    /// Whether the tool failed somewhere, so that the scores are no judgement of the spec.
    pub fn is_incomplete(&self) -> bool {
        self.tool_failure().is_some()
    }

    /// Why the tool failed, in the first phase where it did.
    pub fn tool_failure(&self) -> Option<&str> {
        let mut outcomes = self.outcomes().into_iter();
        let failed = outcomes.find(|it| it.verdict == Verdict::ToolError)?;
        Some(failed.reason.as_deref().unwrap_or("the tool failed"))
    }
}

/// How a check ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    /// No fault was found in what P2 ran, or in the windows that a bound spec got to. It scores.
    Bounded,
    Fail,
    #[default]
    NotRun,
    /// The tool failed. This is neither a pass nor a failure of the spec.
    ToolError,
}

impl Verdict {
    /// Whether the check earns its point.
    pub fn scores(self) -> bool {
        matches!(self, Self::Pass | Self::Bounded)
    }
}

/// A verdict, with its reason where the evidence does not speak for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    pub reason: Option<String>,
}

impl Outcome {
    /// A verdict with a reason.
    pub fn because(verdict: Verdict, reason: impl Into<String>) -> Self {
        let reason = Some(reason.into());
        Self { verdict, reason }
    }
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        let reason = None;
        Self { verdict, reason }
    }
}

/// Something that is wrong with the spec or its cfg.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub location: Option<Location>,
    pub hints: Vec<String>,
    #[serde(skip)]
    pub kind: ProblemKind,
}

/// The evaluation errors that a rule of repair can mend.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ProblemKind {
    UnboundedChoose,
    /// An action leaves these variables without a next value.
    NoNextValue(Vec<String>),
    #[default]
    Other,
}

/// P1: whether the spec is TLA+.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SyntaxReport {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub errors: Vec<Problem>,
    /// For a rejected spec, its definitions, each judged on its own.
    pub definitions: Vec<DefinitionReport>,
}

/// One definition of a rejected spec.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DefinitionReport {
    pub name: String,
    pub line: u32,
    pub stands_alone: bool,
}

/// P2: which of the spec's own actions fire.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuntimeReport {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub distinct_states: u64,
    /// Faults that belong to no action: in the cfg, an assumption or `Init`.
    pub errors: Vec<Problem>,
    pub actions: Vec<Coverage>,
    /// A way to a state without successors. It is reported, never scored.
    pub deadlock: Option<Behaviour>,
}

impl RuntimeReport {
    /// Its own errors, and then those of its actions. An action that never fires has none.
    pub fn all_errors(&self) -> impl Iterator<Item = &Problem> {
        let in_actions = self.actions.iter().filter_map(|it| it.error.as_ref());
        self.errors.iter().chain(in_actions)
    }
}

/// How one action of `Next` fared in P2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub name: String,
    pub location: Option<Location>,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The number of steps that it took.
    pub fired: u64,
    /// Whether it changes nothing, so that it earns no point.
    pub idle: bool,
    pub error: Option<Problem>,
    /// A way to the state in which the error arose.
    pub behaviour: Option<Behaviour>,
}

/// P3: whether the spec takes the real system's steps, and no others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConformanceReport {
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Faults that kept the phase from running, such as an `Init` that breaks the contract.
    pub errors: Vec<Problem>,
    /// Set where the phase was left out for a reason that is not in the spec.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Skipped>,
    /// The number of states in which the spec was compared with the task's reference.
    pub compared_states: u32,
    /// The share of the observed variables that a binding maps, where it is not all. It scales P3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mapped_share: Option<f64>,
    pub actions: Vec<ActionReport>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skipped {
    /// The task's real code could not be recorded.
    NoTraces,
    BindingRefused,
}

impl Skipped {
    /// [`Self::NoTraces`], in words.
    pub const NO_TRACES: &str = "no recorded traces";
}

/// How one action of the contract fared in P3.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionReport {
    pub name: String,
    /// Where the spec defines it.
    pub location: Option<Location>,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub windows: u32,
    pub windows_passed: u32,
    /// The recorded windows that a bound spec never got to. It earns nothing for them.
    pub windows_unreached: u32,
    /// Whether the prompt states its whole effect, so that it can cost a mark and earns none.
    pub environment: bool,
    pub findings: Vec<Finding>,
}

impl ActionReport {
    /// The share of its windows that pass. Without any it is 0.
    pub fn window_rate(&self) -> f64 {
        f64::from(self.windows_passed) / f64::from(self.windows.max(1))
    }

    pub fn allows_impossible_step(&self) -> bool {
        self.findings.iter().any(|it| it.cause.is_impossible_step())
    }
}

/// The failing transitions of one action that share a cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub cause: Cause,
    pub basis: Basis,
    /// One sentence that says which real step is missed, or which impossible one is allowed.
    pub summary: String,
    /// The part of the spec that is at fault.
    pub location: Option<Location>,
    /// Up to three places that may be at fault, the likeliest first. That one is `location`.
    pub suspects: Vec<Location>,
    /// The file and line of the real code that rule the step out, if one of the task's rules does.
    pub source: Option<String>,
    /// How many transitions fail in this way.
    pub count: u32,
    /// The first distinct ones, up to [`Finding::KEPT`].
    pub transitions: Vec<Transition>,
}

impl Finding {
    /// How many transitions a finding keeps.
    pub const KEPT: usize = 50;
}

/// What says that the spec is wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// A recording of the real code.
    #[default]
    Recording,
    /// The task's reference, in a state that a walk of it reached.
    Reference,
}

/// Why a transition fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The spec does not define the action, or `Next` does not take it.
    Missing,
    /// A conjunct is false where the real code took the step.
    Disabled,
    EvaluationError,
    /// The action is enabled, but never reaches the recorded state.
    WrongPostState,
    /// The action also reaches a state that the real code cannot.
    ExtraSuccessor,
    /// The action takes a step that the real code refuses.
    ForbiddenStep,
    /// The action can take a step that `Next` does not.
    Withheld,
    /// `Next` takes a step that is no call of an action within its domains.
    OutsideContract,
}

impl Cause {
    /// Whether the spec allows an impossible step, as opposed to missing a real one.
    pub fn is_impossible_step(self) -> bool {
        matches!(
            self,
            Self::ExtraSuccessor | Self::ForbiddenStep | Self::OutsideContract
        )
    }
}

/// One failing transition. States hold the observed variables only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transition {
    /// The trace's file name, and the line in it. On the reference's word they say where the walk
    /// began, and are empty and 0 for `Init`.
    pub trace: String,
    pub line: u32,
    pub args: Named,
    pub pre: Named,
    /// The post-state of the recording or the reference. A forbidden step has none.
    pub expected: Option<Named>,
    /// The spec's nearest post-state, or the impossible one. A disabled action has none.
    pub got: Option<Named>,
    /// The variables that the false guard or the broken rule reads.
    pub reads: Vec<String>,
    /// The steps that lead to `pre`. Only a finding's first transitions have them.
    pub way: Option<Behaviour>,
}

/// P4: which of the task's properties hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InvariantsReport {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub properties: Vec<PropertyReport>,
}

/// How one property fared in P4. A vacuous pass is a failure with a reason and no counterexample.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PropertyReport {
    pub name: String,
    pub kind: PropertyKind,
    /// What it says, in words and in TLA+, and the variables that it reads.
    pub meaning: String,
    pub formula: String,
    pub reads: Vec<String>,
    /// Whether the real code breaks it, so that a counterexample earns its mark.
    pub expect_violated: bool,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The distinct observations that the search had met when it decided.
    pub observations: u64,
    pub error: Option<Problem>,
    pub counterexample: Option<Behaviour>,
}

impl PropertyReport {
    /// Whether a behaviour of the spec breaks it, as opposed to meeting an error.
    pub fn is_violated(&self) -> bool {
        self.counterexample.is_some() && self.error.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PropertyKind {
    #[default]
    Safety,
    Liveness,
}

/// A sequence of states of the spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Behaviour {
    /// The trace and line whose state it starts from, where that is not `Init`.
    pub origin: Option<String>,
    /// How many steps from there are left out before the first of `steps`, to keep it short.
    pub omitted: usize,
    pub steps: Vec<Step>,
    /// For a lasso, the index of the step that follows the last. If that is the last itself, the
    /// behaviour stutters there for ever.
    pub loop_start: Option<usize>,
    /// The step from the last state back to that one. A behaviour that stutters has none.
    pub closing: Option<Step>,
}

/// A state, and the action that led to it. The first state has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Option<String>,
    pub args: Named,
    pub state: Named,
}
