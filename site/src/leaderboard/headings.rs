//! The head of a table of standings. Each heading is a button that sorts by its column, or plain
//! text where there is no JavaScript.

use board::PHASES;
use leptos::prelude::*;

use super::order::Order;
use super::standings::Standings;

#[component]
pub(super) fn Headings(standings: Standings) -> impl IntoView {
    let heading =
        |class, buttons: &[_]| view! { <Heading standings class buttons=buttons.to_vec() /> };
    let phases = [("p1", "P1"), ("p2", "P2"), ("p3", "P3"), ("p4", "P4")]
        .into_iter()
        .zip(PHASES);
    let phases =
        phases.map(|((name, label), phase)| heading("figure part", &[(name, label, phase)]));
    let cells = [
        heading("rank", &[("rank", "Rank", "")]),
        heading(
            "entry",
            &[("name", "Model", ""), ("org", "", "Organisation")],
        ),
        heading("overall", &[("overall", "Overall", "with 95% interval")]),
        heading("figure range", &[("range", "Rank", "range")]),
        heading("figure range", &[("extremes", "Any", "weights")]),
    ];
    let tokens = heading("figure tokens", &[("tokens", "Tokens", "output")]);
    let cells: Vec<_> = cells.into_iter().chain(phases).chain([tokens]).collect();
    view! { <thead><tr>{cells}</tr></thead> }
}

/// A sort button's name in the query, its label and its second line.
type SortButton = (&'static str, &'static str, &'static str);

#[component]
fn Heading(standings: Standings, class: &'static str, buttons: Vec<SortButton>) -> impl IntoView {
    let order = standings.order;
    let direction = move |name: &str| {
        let Order { key, descending } = order.get();
        (key == Order::named(name).key).then_some(if descending {
            "descending"
        } else {
            "ascending"
        })
    };
    let views = buttons.iter().map(|&(name, label, detail)| {
        let sort = move |_| {
            standings
                .selection
                .url
                .push(&order.get_untracked().after_click(name))
        };
        // The style sheet puts the arrow after the first line that there is.
        let words = || {
            let label = (!label.is_empty()).then(|| view! { <span>{label}</span>" " });
            (label, (!detail.is_empty()).then(|| view! { <small>{detail}</small> }))
        };
        view! {
            <button type="button" class="needs-js" value=name data-sort=move || direction(name) on:click=sort>{words()}</button>
            <div class="no-js">{words()}</div>
        }
    });
    let views = views.collect_view();
    let sorted = move || buttons.iter().find_map(|button| direction(button.0));
    view! { <th scope="col" class=class aria-sort=sorted>{views}</th> }
}
