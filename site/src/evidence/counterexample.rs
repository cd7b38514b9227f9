//! A behaviour of the spec that ends in a fault or loops for ever, to be stepped through.

use board::{Behaviour, Step};
use leptos::prelude::*;

use super::context::EvidenceContext;
use super::picture::{Mark, Picture};
use super::states::{StepTable, step_title};
use super::stepper::{AllAtOnce, HideUnchanged, StepButton, StepButtons, Stepper};
use crate::shared::text::counted;

/// `id` names the current step in the query. `ending` says what is wrong in the last state of a
/// behaviour that has one, and `reads` are the variables to keep in view.
#[component]
pub(super) fn Counterexample<'a>(
    context: EvidenceContext,
    id: String,
    behaviour: &'a Behaviour,
    ending: &'static str,
    reads: Vec<String>,
) -> Option<AnyView> {
    let steps = with_closing_step(behaviour)?;
    let last = steps.len() - 1;
    // The step into the loop's first state happens once. The next is the first that repeats.
    let first_repeated = behaviour.loop_start.map(|start| start + 1);
    let mark = |index| match first_repeated {
        Some(first) if index >= first => Mark::Loop,
        None if index == last => Mark::Failing(ending),
        _ => Mark::Plain,
    };
    let marks: Vec<Mark> = (0..=last).map(mark).collect();
    let stepper = Stepper::new(context, id, steps.len(), 0);
    let picture = view! { <Picture context stepper steps=&steps marks=&marks /> };
    let item = |index| {
        let table = view! { <StepTable steps=&steps index channels=context.channels() reads=&[] shows_unchanged=false /> };
        (step_title(&steps, index), table.into_any())
    };
    let items = (0..=last).map(item).collect();
    let loop_note =
        first_repeated.map(|first| view! { <p class="loop-note">{loop_note(first, last)}</p> });
    let (fault, name) =
        first_repeated.map_or((last, "Go to the end"), |first| (first, "Go to the loop"));
    let current = move || {
        let (index, shows_unchanged) = (stepper.index.get(), context.shows_unchanged.get());
        view! {
            <p class="call"><code>{step_title(&steps, index)}</code></p>
            <StepTable steps=&steps index channels=context.channels() reads=&reads shows_unchanged />
        }
    };
    let whole = view! {
        <Origin behaviour />
        <StepButtons stepper noun="State" restart=first_repeated>
            <StepButton stepper class="to-fault" name to=Some(fault) />
            <HideUnchanged context />
        </StepButtons>
        <div class="behaviour">
            <div>{picture}{loop_note}</div>
            <div class="current">{current}</div>
        </div>
        <AllAtOnce summary=format!("All {} states", last + 1) items />
    };
    Some(whole.into_any())
}

/// Where the first state of a behaviour comes from, if not from `Init`.
#[component]
pub(super) fn Origin<'a>(behaviour: &'a Behaviour) -> Option<AnyView> {
    let place = behaviour
        .origin
        .as_ref()
        .map(|origin| format!("the recorded state at {origin}"));
    let start = match behaviour.omitted {
        0 => format!("from {}", place?),
        omitted => format!(
            "{} after {}",
            counted(omitted, "step"),
            place.as_deref().unwrap_or("the initial state")
        ),
    };
    Some(view! { <p class="quiet">{format!("Starts {start}.")}</p> }.into_any())
}

/// The steps, and after those of a lasso the one that closes its loop.
fn with_closing_step(behaviour: &Behaviour) -> Option<Vec<Step>> {
    let mut steps = behaviour.steps.clone();
    steps.first()?;
    if let Some(start) = behaviour.loop_start {
        let stutter = Step {
            action: None,
            args: Default::default(),
            state: steps.get(start)?.state.clone(),
        };
        steps.push(behaviour.closing.clone().unwrap_or(stutter));
    }
    Some(steps)
}

/// `first` and `last` are the indices of the steps that repeat.
fn loop_note(first: usize, last: usize) -> String {
    if first == last {
        format!("It stays in state {last} for ever, and the property is never fulfilled.")
    } else {
        format!(
            "State {} is state {first} again, so it loops for ever and the property is never fulfilled.",
            last + 1
        )
    }
}
