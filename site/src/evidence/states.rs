//! States side by side, diffed to the leaf.

use board::{Channel, Leaf, Named, Step, diff_states, to_tla};
use leptos::prelude::*;

use crate::shared::text::counted;

/// A label longer than this, such as a whole message, gets a line of its own.
const LONG_LABEL: usize = 60;

/// A state, and the heading of its column.
pub(super) type Column<'a> = (&'static str, &'a Named);

/// An action with its arguments, as it would be called.
pub(super) fn call(action: &str, args: &Named) -> String {
    if args.is_empty() {
        return action.to_owned();
    }
    let args: Vec<String> = args.values().map(to_tla).collect();
    format!("{action}({})", args.join(", "))
}

/// What the step with this index is called. Only a stutter has no action after the first.
pub(super) fn step_title(steps: &[Step], index: usize) -> String {
    let unnamed = if index == 0 {
        "Start"
    } else {
        "No further step"
    };
    let Step { action, args, .. } = &steps[index];
    call(action.as_deref().unwrap_or(unnamed), args)
}

/// What one step of a behaviour changes.
#[component]
pub(super) fn StepTable<'a>(
    steps: &'a [Step],
    index: usize,
    channels: Vec<Channel>,
    reads: &'a [String],
    shows_unchanged: bool,
) -> AnyView {
    let state = &steps[index].state;
    let columns = match index.checked_sub(1) {
        None => vec![("Value", state)],
        Some(before) => vec![("Before", &steps[before].state), ("After", state)],
    };
    view! { <StateTable columns channels reads shows_unchanged /> }.into_any()
}

/// The leaves that change, and those of the variables in `reads`. Where there are none there is
/// nothing else to see, so all are shown.
#[component]
pub(super) fn StateTable<'a>(
    columns: Vec<Column<'a>>,
    channels: Vec<Channel>,
    reads: &'a [String],
    shows_unchanged: bool,
) -> AnyView {
    let states: Vec<&Named> = columns.iter().map(|(_, state)| *state).collect();
    let mut leaves = diff_states(&states, &channels);
    let all = leaves.len();
    let matters =
        |leaf: &Leaf| leaf.is_changed() || reads.iter().any(|name| name == leaf.variable());
    if !shows_unchanged && leaves.iter().any(matters) {
        leaves.retain(matters);
    }
    // What the spec gets wrong comes first, then what else happens, then what is only read.
    leaves.sort_by_key(|leaf| (!outcomes_differ(leaf), !leaf.is_changed()));
    let hidden = all - leaves.len();
    let caption = (hidden > 0).then(|| counted(hidden, "unchanged value") + " hidden");
    let heading = |(name, _): &Column| view! { <th scope="col">{*name}</th> };
    view! {
        <table class="states">
            {caption.map(|caption| view! { <caption>{caption}</caption> })}
            <thead>
                <tr><th scope="col">"Variable"</th>{columns.iter().map(heading).collect_view()}</tr>
            </thead>
            <tbody>{leaves.iter().map(|leaf| view! { <LeafRow leaf /> }).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// The first value is that before the step, and each other is one outcome of it.
fn outcomes_differ(leaf: &Leaf) -> bool {
    leaf.values
        .windows(2)
        .skip(1)
        .any(|pair| pair[0] != pair[1])
}

fn is_wrong(leaf: &Leaf) -> bool {
    matches!(&leaf.values[..], [_, expected, got] if expected != got)
}

#[component]
fn LeafRow<'a>(leaf: &'a Leaf) -> AnyView {
    let cell = |(state, reading): (usize, &str)| {
        let class = match state {
            2 if is_wrong(leaf) => "wrong",
            _ if leaf.values[state] != leaf.values[0] => "moved",
            _ => "still",
        };
        let content = match leaf.event(state) {
            Some(event) => view! { <i>{event}</i> }.into_any(),
            None => view! { <code>{reading.to_owned()}</code> }.into_any(),
        };
        view! { <td class=class>{content}{(class == "wrong").then(|| view! { <small>"wrong"</small> })}</td> }
    };
    let class = match leaf.is_changed() {
        true if leaf.values.len() > 3 && outcomes_differ(leaf) => "changed deciding",
        true => "changed",
        false => "unchanged",
    };
    let label = leaf.label();
    let label_class = (label.len() > LONG_LABEL).then_some("long");
    view! {
        <tr class=class>
            <th scope="row" class=label_class><code>{label}</code></th>
            {leaf.readings().enumerate().map(cell).collect_view()}
        </tr>
    }
    .into_any()
}
