//! A counterexample, to be stepped through. The loop of a lasso is marked, and Next goes round it.

use board::{Behaviour, Step};
use leptos::prelude::*;

use super::Reading;
use super::states::{Stepper, all_at_once, call, state_table};
use crate::shared::widgets::paragraph;

/// `key` names the behaviour's current step in the query.
pub(super) fn behaviour_view(reading: Reading, key: String, behaviour: &Behaviour) -> AnyView {
    let (steps, loop_start) = (behaviour.steps.clone(), behaviour.loop_start);
    if steps.is_empty() {
        return ().into_any();
    }
    let stepper = Stepper::new(reading, key, steps.len());
    let timeline = steps.iter().enumerate().map(|(index, step)| {
        let is_in_loop = loop_start.is_some_and(|start| index >= start);
        timeline_item(stepper, index, title(step), is_in_loop)
    });
    let timeline = timeline.collect_view();
    let item = |(index, step)| (title(step), table(&steps, index, false));
    let items = steps.iter().enumerate().map(item).collect();
    let all = all_at_once(format!("All {} states", steps.len()), items);
    let origin = behaviour.origin.as_ref();
    let origin = origin.map(|origin| {
        paragraph(
            "quiet",
            format!("Starts from the recorded state at {origin}."),
        )
    });
    let ending = loop_start.map(|start| paragraph("loop-note", loop_note(start, steps.len())));
    let current = move || table(&steps, stepper.index.get(), reading.shows_unchanged.get());
    view! {
        {origin}
        {stepper.controls("State", loop_start)}
        <div class="behaviour">
            <div><ol class="timeline">{timeline}</ol>{ending}</div>
            <div class="current">{current}</div>
        </div>
        {all}
    }
    .into_any()
}

fn timeline_item(stepper: Stepper, index: usize, title: String, is_in_loop: bool) -> AnyView {
    let is_current = move || (stepper.index.get() == index).then_some("step");
    view! {
        <li class=is_in_loop.then_some("loop")>
            <button type="button" aria-current=is_current on:click=move |_| stepper.go_to(index)>
                <code>{title}</code>
                {is_in_loop.then(|| view! { <small>"loop"</small> })}
            </button>
        </li>
    }
    .into_any()
}

fn loop_note(start: usize, length: usize) -> String {
    if start + 1 == length {
        format!("It stays in state {length} for ever.")
    } else {
        format!("It returns to state {}, and loops for ever.", start + 1)
    }
}

fn title(step: &Step) -> String {
    call(step.action.as_deref().unwrap_or("Start"), &step.args)
}

fn table(steps: &[Step], index: usize, shows_unchanged: bool) -> AnyView {
    let state = &steps[index].state;
    match index.checked_sub(1) {
        None => state_table(&[("Value", state)], true),
        Some(before) => {
            let columns = [("Before", &steps[before].state), ("After", state)];
            state_table(&columns, shows_unchanged)
        }
    }
}
