//! One finding: the failing transitions of an action that share a cause.

use board::{Basis, Finding, Named, Step, Transition};
use leptos::prelude::*;

use super::context::{ActionSource, Card, EvidenceContext, Quote};
use super::counterexample::Origin;
use super::faults::{cause_name, finding_id, suspects};
use super::picture::{Mark, Picture};
use super::states::{Column, StateTable, StepTable, call, step_title};
use super::stepper::{AllAtOnce, HideUnchanged, StepButtons, Stepper};
use crate::shared::repository::CodeLink;
use crate::shared::text::counted;
use crate::shared::widgets::Prose;

/// `index` counts the action's findings, and `place` those of the whole phase.
#[component]
pub(super) fn FindingCard<'a>(
    context: EvidenceContext,
    action: &'a str,
    index: usize,
    place: usize,
    finding: &'a Finding,
) -> AnyView {
    let id = finding_id(action, index);
    let kind = match finding.cause.is_impossible_step() {
        true => "Allows an impossible step",
        false => "Misses a real step",
    };
    let count = counted(finding.count as usize, "transition");
    let suspects = suspects(finding)
        .iter()
        .map(|location| view! { <Quote context location /> });
    let rule = finding.source.as_ref().map(|source| {
        let guide = context.guide.read_value();
        view! { <span>"Ruled out at "<CodeLink repository=&guide.repository source /></span> }
    });
    let basis = (finding.basis == Basis::Reference).then(|| {
        view! { <p class="quiet">"This rests on the task’s reference spec, in a state that a walk of it reached, and not on a recording."</p> }
    });
    let content = view! {
        <p class="sentence"><Prose text=&finding.summary /></p>
        <div class="suspects">{suspects.collect_view()}</div>
        <p class="meta">
            <span>{format!("{count}, {}", cause_name(finding.cause))}</span>
            <ActionSource context action />
            {rule}
        </p>
        {basis}
        <Transitions context id=id.clone() action=action.to_owned() finding=finding.clone() />
    };
    view! { <Card context id place subject=action.to_owned() kind>{content}</Card> }.into_any()
}

#[component]
fn Transitions(
    context: EvidenceContext,
    id: String,
    action: String,
    finding: Finding,
) -> Option<AnyView> {
    let kept = finding.transitions.len();
    finding.transitions.first()?;
    let item = |transition| {
        let table = view! { <StateTable columns=columns(&finding, transition) channels=context.channels() reads=&[] shows_unchanged=false /> };
        (title(&action, &finding, transition), table.into_any())
    };
    let items = finding.transitions.iter().map(item).collect();
    let summary = match kept < finding.count as usize {
        true => format!("The first {kept} distinct transitions"),
        false => format!("All {kept} transitions"),
    };
    let stepper = Stepper::new(context, id, kept, 0);
    let (action, finding) = (StoredValue::new(action), StoredValue::new(finding));
    let current = move || {
        let index = stepper.index.get();
        view! { <FailingTransition context id=stepper.inner_key() action finding index /> }
    };
    let whole = view! {
        <StepButtons stepper noun="Transition" restart=None><HideUnchanged context /></StepButtons>
        {current}
        <AllAtOnce summary items />
    };
    Some(whole.into_any())
}

/// The transition with this index, as the last of the steps that lead to it.
#[component]
fn FailingTransition(
    context: EvidenceContext,
    id: String,
    action: StoredValue<String>,
    finding: StoredValue<Finding>,
    index: usize,
) -> AnyView {
    let steps = steps_to(&action.read_value(), &finding.read_value(), index);
    let last = steps.len() - 1;
    let mut marks = vec![Mark::Plain; last];
    marks.push(Mark::Failing("fails"));
    let stepper = Stepper::new(context, id, steps.len(), last);
    let origin = finding.read_value().transitions[index]
        .way
        .as_ref()
        .map(|behaviour| view! { <Origin behaviour /> });
    let picture = view! { <Picture context stepper steps=&steps marks=&marks /> };
    let current = move || {
        let (finding, step) = (finding.read_value(), stepper.index.get());
        let (transition, shows_unchanged) =
            (&finding.transitions[index], context.shows_unchanged.get());
        let reads = &transition.reads;
        let (title, table) = if step == last {
            let table = view! { <StateTable columns=columns(&finding, transition) channels=context.channels() reads shows_unchanged /> };
            (title(&action.read_value(), &finding, transition), table)
        } else {
            let table = view! { <StepTable steps=&steps index=step channels=context.channels() reads shows_unchanged /> };
            (step_title(&steps, step), table)
        };
        view! { <p class="call"><code>{title}</code></p>{table} }
    };
    view! {
        <div class="behaviour">
            <div class="way">{picture}<StepButtons stepper noun="Step" restart=None />{origin}</div>
            <div class="current">{current}</div>
        </div>
    }
    .into_any()
}

/// The way to a transition's state, and then the step that the spec misses or wrongly allows.
fn steps_to(action: &str, finding: &Finding, index: usize) -> Vec<Step> {
    let Transition {
        args,
        pre,
        expected,
        got,
        way,
        ..
    } = &finding.transitions[index];
    let start = Step {
        action: None,
        args: Named::new(),
        state: pre.clone(),
    };
    let mut steps = way
        .as_ref()
        .map_or_else(|| vec![start], |way| way.steps.clone());
    let outcome = if finding.cause.is_impossible_step() {
        got
    } else {
        expected
    };
    steps.push(Step {
        action: Some(action.to_owned()),
        args: args.clone(),
        state: outcome.as_ref().unwrap_or(pre).clone(),
    });
    steps
}

fn title(action: &str, finding: &Finding, transition: &Transition) -> String {
    let Transition {
        trace, line, args, ..
    } = transition;
    match finding.basis {
        Basis::Recording => format!("{} at {trace}:{line}", call(action, args)),
        Basis::Reference => call(action, args),
    }
}

fn columns<'a>(finding: &Finding, transition: &'a Transition) -> Vec<Column<'a>> {
    let got = if finding.cause.is_impossible_step() {
        "Spec allows"
    } else {
        "Spec’s nearest"
    };
    let expected = match finding.basis {
        Basis::Recording => "Real code",
        Basis::Reference => "Reference",
    };
    let after = [(expected, &transition.expected), (got, &transition.got)];
    let after = after
        .into_iter()
        .filter_map(|(heading, state)| Some((heading, state.as_ref()?)));
    [("Before", &transition.pre)]
        .into_iter()
        .chain(after)
        .collect()
}
