//! One finding: the failing transitions of an action that share a cause.

use board::{Cause, Finding, Transition};
use leptos::prelude::*;

use super::Reading;
use super::states::{Column, Stepper, all_at_once, call, state_table};
use crate::shared::text::counted;
use crate::shared::widgets::prose;

/// The anchor of a finding, which is also its key in the query.
pub(crate) fn finding_id(action: &str, index: usize) -> String {
    format!("finding-{action}-{}", index + 1)
}

fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::Missing => "action missing",
        Cause::Disabled => "action disabled",
        Cause::EvaluationError => "evaluation error",
        Cause::WrongPostState => "wrong post-state",
        Cause::ExtraSuccessor => "extra successor",
        Cause::Withheld => "withheld by Next",
        Cause::OutsideContract => "outside the contract",
        Cause::ForbiddenStep => "forbidden step",
    }
}

pub(super) fn finding_view(
    reading: Reading,
    action: &str,
    index: usize,
    finding: &Finding,
) -> AnyView {
    let id = finding_id(action, index);
    let kind = if finding.cause.is_impossible_step() {
        "Allows an impossible step"
    } else {
        "Misses a real step"
    };
    let count = counted(finding.count as usize, "transition");
    let transitions = transitions_view(reading, id.clone(), action, finding);
    view! {
        <article class="finding" id=id>
            <header>
                <h3><code>{action.to_owned()}</code>" "<span class="kind">{kind}</span></h3>
                <p class="meta">
                    <span>{format!("{count}, {}", cause_name(finding.cause))}</span>
                    {reading.place(&finding.location)}
                </p>
            </header>
            <p class="sentence">{prose(&finding.summary)}</p>
            {transitions}
        </article>
    }
    .into_any()
}

fn transitions_view(
    reading: Reading,
    key: String,
    action: &str,
    finding: &Finding,
) -> Option<AnyView> {
    let (cause, kept) = (finding.cause, finding.transitions.len());
    finding.transitions.first()?;
    let item = |transition| (title(action, transition), table(transition, cause, false));
    let summary = if kept < finding.count as usize {
        format!("The first {kept} distinct transitions")
    } else {
        format!("All {kept} transitions")
    };
    let all = all_at_once(summary, finding.transitions.iter().map(item).collect());
    let stepper = Stepper::new(reading, key, kept);
    let (action, transitions) = (action.to_owned(), finding.transitions.clone());
    let current = move || {
        let transition = &transitions[stepper.index.get()];
        view! {
            <p class="call"><code>{title(&action, transition)}</code></p>
            {table(transition, cause, reading.shows_unchanged.get())}
        }
    };
    let controls = stepper.controls("Transition", None);
    Some(view! { {controls} <div class="current">{current}</div> {all} }.into_any())
}

fn title(action: &str, transition: &Transition) -> String {
    let Transition {
        trace, line, args, ..
    } = transition;
    format!("{} at {trace}:{line}", call(action, args))
}

fn table(transition: &Transition, cause: Cause, shows_unchanged: bool) -> AnyView {
    let got = if cause.is_impossible_step() {
        "Spec allows"
    } else {
        "Spec’s nearest"
    };
    let mut columns: Vec<Column> = vec![("Before", &transition.pre)];
    columns.extend(
        transition
            .expected
            .as_ref()
            .map(|state| ("Recorded after", state)),
    );
    columns.extend(transition.got.as_ref().map(|state| (got, state)));
    state_table(&columns, shows_unchanged)
}
