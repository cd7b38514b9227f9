//! A position in a list, and the buttons that move it.

use leptos::prelude::*;

use super::context::EvidenceContext;

/// The position is kept in the query under a key of its own, and counted there from 1.
#[derive(Clone, Copy)]
pub(super) struct Stepper {
    context: EvidenceContext,
    key: StoredValue<String>,
    length: usize,
    start: usize,
    pub(super) index: Memo<usize>,
}

impl Stepper {
    /// It stands at `start` while the query has no position.
    pub(super) fn new(context: EvidenceContext, key: String, length: usize, start: usize) -> Self {
        let value = context.url.key(key.clone());
        let index = Memo::new(move |_| {
            let number = value.read().parse().ok();
            let number = number.filter(|number| (1..=length).contains(number));
            number.map_or(start, |number| number - 1)
        });
        let key = StoredValue::new(key);
        Self {
            context,
            key,
            length,
            start,
            index,
        }
    }

    /// The key of a stepper inside this one's item, which starts afresh with each item.
    pub(super) fn inner_key(self) -> String {
        format!("{}-step", self.key.read_value())
    }

    /// A step is no page of its own, so Back leaves the page and does not retrace the steps.
    pub(super) fn go_to(self, index: usize) {
        let number = (index != self.start).then(|| (index + 1).to_string());
        let (key, number) = (self.key.get_value(), number.unwrap_or_default());
        self.context
            .url
            .replace(&[(&key, &number), (&self.inner_key(), "")]);
    }
}

/// Previous and Next. Past the last item comes `restart`.
#[component]
pub(super) fn StepButtons(
    stepper: Stepper,
    noun: &'static str,
    restart: Option<usize>,
    #[prop(optional)] children: Option<Children>,
) -> AnyView {
    let Stepper { length, index, .. } = stepper;
    let previous = Signal::derive(move || index.get().checked_sub(1));
    let next = Signal::derive(move || Some(index.get() + 1).filter(|&it| it < length).or(restart));
    view! {
        <div class="stepper needs-js">
            <StepButton stepper class="previous" name="Previous" to=previous />
            <StepButton stepper class="next" name="Next" to=next />
            <span role="status">{move || format!("{noun} {} of {length}", index.get() + 1)}</span>
            {children.map(|children| children())}
        </div>
    }
    .into_any()
}

/// At the end of the list the button keeps the focus, which a disabled one would drop.
#[component]
pub(super) fn StepButton(
    stepper: Stepper,
    class: &'static str,
    name: &'static str,
    #[prop(into)] to: Signal<Option<usize>>,
) -> AnyView {
    let step = move |_| to.get().into_iter().for_each(|index| stepper.go_to(index));
    let is_off = move || to.get().is_none().to_string();
    view! { <button type="button" class=class aria-disabled=is_off on:click=step>{name}</button> }
        .into_any()
}

#[component]
pub(super) fn HideUnchanged(context: EvidenceContext) -> AnyView {
    let toggle = move |event| {
        let value = if event_target_checked(&event) {
            ""
        } else {
            "show"
        };
        context.url.replace(&[("unchanged", value)]);
    };
    let hides = move || !context.shows_unchanged.get();
    view! {
        <label class="check">
            <input type="checkbox" checked prop:checked=hides on:change=toggle />
            "Hide unchanged"
        </label>
    }
    .into_any()
}

/// Every item of a stepper at once, for scanning and for readers without JavaScript.
#[component]
pub(super) fn AllAtOnce(summary: String, items: Vec<(String, AnyView)>) -> Option<AnyView> {
    items.get(1)?;
    let items = items
        .into_iter()
        .map(|(title, table)| view! { <li><code>{title}</code>{table}</li> });
    Some(view! { <details class="all"><summary>{summary}</summary><ol>{items.collect_view()}</ol></details> }.into_any())
}
