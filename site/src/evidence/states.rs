//! States side by side, diffed to the leaf, and the buttons that step from one to the next.

use board::{Leaf, Named, diff_states, to_tla};
use leptos::prelude::*;

use super::Reading;
use crate::shared::text::counted;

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

/// The leaves of the states. Where nothing changes there is nothing else to see, so all are shown.
pub(super) fn state_table(columns: &[Column], shows_unchanged: bool) -> AnyView {
    let states: Vec<&Named> = columns.iter().map(|(_, state)| *state).collect();
    let mut leaves = diff_states(&states);
    let all = leaves.len();
    if !shows_unchanged && leaves.iter().any(Leaf::is_changed) {
        leaves.retain(Leaf::is_changed);
    }
    let hidden = all - leaves.len();
    let caption = (hidden > 0).then(|| counted(hidden, "unchanged value") + " hidden");
    let heading = |(name, _): &Column| view! { <th scope="col">{*name}</th> };
    view! {
        <table class="states">
            {caption.map(|caption| view! { <caption>{caption}</caption> })}
            <thead>
                <tr><th scope="col">"Variable"</th>{columns.iter().map(heading).collect_view()}</tr>
            </thead>
            <tbody>{leaves.iter().map(leaf_row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn leaf_row(leaf: &Leaf) -> AnyView {
    let values = &leaf.values;
    let is_wrong = values.len() == 3 && values[1] != values[2];
    let cell = |(index, value): (usize, &Option<String>)| {
        let class = match index {
            2 if is_wrong => "wrong",
            _ if *value != values[0] => "moved",
            _ => "still",
        };
        let content = match value {
            Some(value) => view! { <code>{value.clone()}</code> }.into_any(),
            None => view! { <i>"absent"</i> }.into_any(),
        };
        view! { <td class=class>{content}</td> }
    };
    view! {
        <tr class=if leaf.is_changed() { "changed" } else { "unchanged" }>
            <th scope="row"><code>{leaf.path.clone()}</code></th>
            {values.iter().enumerate().map(cell).collect_view()}
        </tr>
    }
    .into_any()
}

/// A position in a list, kept in the query under a key of its own and counted there from 1.
#[derive(Clone, Copy)]
pub(super) struct Stepper {
    reading: Reading,
    key: StoredValue<String>,
    length: usize,
    pub(super) index: Memo<usize>,
}

impl Stepper {
    pub(super) fn new(reading: Reading, key: String, length: usize) -> Self {
        let value = reading.url.key(key.clone());
        let index = Memo::new(move |_| {
            let number = value.with(|value| value.parse().ok());
            number
                .filter(|number| (1..=length).contains(number))
                .unwrap_or(1)
                - 1
        });
        let key = StoredValue::new(key);
        Self {
            reading,
            key,
            length,
            index,
        }
    }

    pub(super) fn go_to(self, index: usize) {
        let number = if index == 0 {
            String::new()
        } else {
            (index + 1).to_string()
        };
        self.reading.url.push(&[(&self.key.get_value(), &number)]);
    }

    /// Previous and Next, and the box that hides what is unchanged. Past the last comes `restart`.
    pub(super) fn controls(self, noun: &'static str, restart: Option<usize>) -> AnyView {
        let Self {
            reading,
            length,
            index,
            ..
        } = self;
        let previous = Signal::derive(move || index.get().checked_sub(1));
        let next =
            Signal::derive(move || Some(index.get() + 1).filter(|&i| i < length).or(restart));
        let toggle = move |event| {
            let value = if event_target_checked(&event) {
                ""
            } else {
                "show"
            };
            reading.url.push(&[("unchanged", value)]);
        };
        let hides = move || !reading.shows_unchanged.get();
        view! {
            <div class="stepper needs-js">
                {self.button("previous", "Previous", previous)}
                {self.button("next", "Next", next)}
                <span role="status">{move || format!("{noun} {} of {length}", index.get() + 1)}</span>
                <label class="check">
                    <input type="checkbox" checked prop:checked=hides on:change=toggle />
                    "Hide unchanged"
                </label>
            </div>
        }
        .into_any()
    }

    /// At the end of the list the button keeps the focus, which a disabled one would drop.
    fn button(self, class: &'static str, name: &'static str, to: Signal<Option<usize>>) -> AnyView {
        let step = move |_| to.get().into_iter().for_each(|index| self.go_to(index));
        let is_off = move || to.get().is_none().to_string();
        view! { <button type="button" class=class aria-disabled=is_off on:click=step>{name}</button> }
            .into_any()
    }
}

/// Every item of a stepper at once, for scanning and for readers without JavaScript.
pub(super) fn all_at_once(summary: String, items: Vec<(String, AnyView)>) -> Option<AnyView> {
    let item = |(title, table)| view! { <li><code>{title}</code>{table}</li> };
    let list = |items: Vec<_>| items.into_iter().map(item).collect_view();
    (items.len() > 1).then(|| {
        view! { <details class="all"><summary>{summary}</summary><ol>{list(items)}</ol></details> }
            .into_any()
    })
}
