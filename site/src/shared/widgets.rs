//! Small pieces that several pages share: marks, bars, switches and pickers.
//! None uses a `style` attribute, which the content security policy forbids.

use board::{Marks, PatchVerdict, Verdict};
use leptos::prelude::*;

use crate::shared::query::Url;
use crate::shared::text;

/// A verdict as a sign and words, so that colour is never the only signal.
#[component]
pub(crate) fn VerdictMark(
    verdict: Verdict,
    /// Shown instead of the verdict's name, which screen readers still get.
    #[prop(optional, into)]
    text: Option<String>,
) -> impl IntoView {
    let (class, name) = match verdict {
        Verdict::Pass => ("verdict pass", "Pass"),
        Verdict::Bounded => ("verdict pass", "Pass within the budget"),
        Verdict::Fail => ("verdict fail", "Fail"),
        Verdict::NotRun => ("verdict idle", "Not run"),
        Verdict::ToolError => ("verdict broken", "Tool error"),
    };
    let name_class = text.is_some().then_some("unseen");
    let text = text.filter(|text| !text.is_empty());
    view! { <span class=class><span class=name_class>{name}" "</span>{text}</span> }
}

/// The verdict on a patch as a square with a sign in it. Words must stand beside it.
#[component]
pub(crate) fn PatchMark(verdict: PatchVerdict) -> impl IntoView {
    view! { <i class=format!("patch-mark {}", verdict.name()) aria-hidden="true"></i> }
}

/// A score as a length.
#[component]
pub(crate) fn Bar(score: Option<f64>) -> impl IntoView {
    view! {
        <svg class="bar" aria-hidden="true">
            <rect class="fill" height="100%" width=percent(score.unwrap_or(0.0)) />
        </svg>
    }
}

/// A share from 0 to 1 as an SVG length.
pub(crate) fn percent(share: f64) -> String {
    text::score(share) + "%"
}

/// The overall score and the four phases, with the reason for each that is missing.
#[component]
pub(crate) fn ScoreStrip(overall: Option<f64>, marks: Marks) -> impl IntoView {
    let figure = |name: String, score: Option<f64>, reason: Option<String>| {
        let reason = reason.map(|reason| view! { <small>{reason}</small> });
        view! {
            <div>
                <dt>{name}</dt>
                <dd><b>{text::score(score)}</b><Bar score />{reason}</dd>
            </div>
        }
    };
    let phases = marks.scores.0.into_iter().zip(marks.reasons).enumerate();
    let phases = phases.map(|(index, (score, reason))| figure(text::phase(index), score, reason));
    let overall = figure("Overall".to_owned(), overall, None);
    view! { <dl class="strip">{overall}{phases.collect_view()}</dl> }
}

/// Buttons that set one key of the query. The default choice removes the key.
#[component]
pub(crate) fn Switch(
    url: Url,
    label: &'static str,
    key: &'static str,
    /// Each value, which is also its label.
    choices: &'static [&'static str],
    /// Keys that make no sense after the change.
    #[prop(optional)]
    clears: &'static [&'static str],
    /// The index of the default choice.
    #[prop(optional, into)]
    default: Signal<usize>,
) -> impl IntoView {
    let value = url.key(key);
    let chosen = move || {
        choices
            .iter()
            .position(|name| *name == *value.read())
            .unwrap_or(default.get())
    };
    let button = |index: usize| {
        let name = choices[index];
        let choose = move |_| {
            if chosen() != index {
                let cleared = clears.iter().map(|&key| (key, ""));
                let chosen = (key, if index == default.get() { "" } else { name });
                url.push(&cleared.chain([chosen]).collect::<Vec<_>>());
            }
        };
        let is_pressed = move || (chosen() == index).to_string();
        let label = text::capitalised(&name.replace('-', " "));
        view! { <button type="button" value=name aria-pressed=is_pressed on:click=choose>{label}</button> }
    };
    let buttons = Vec::from_iter((0..choices.len()).map(button));
    view! { <div class="switch" role="group" aria-label=label>{buttons}</div> }
}

/// The values and labels of a [`Picker`].
pub(crate) type Choices = Vec<(String, String)>;

/// A labelled drop-down list that sets one key of the query.
#[component]
pub(crate) fn Picker(
    url: Url,
    label: &'static str,
    key: &'static str,
    #[prop(into)] choices: Signal<Choices>,
    /// The value in force. The list shows none if that is not a choice.
    #[prop(into)]
    chosen: Signal<String>,
    /// Another key with its value in force, whose default would change with this one.
    #[prop(optional)]
    keeps: Option<(&'static str, Memo<String>)>,
) -> impl IntoView {
    let choose = move |event| {
        let (value, kept) = (
            event_target_value(&event),
            keeps.map(|(key, value)| (key, value.get())),
        );
        let kept = kept.as_ref().map(|(key, value)| (*key, &**value));
        url.adjust(
            key,
            &Vec::from_iter([(key, &*value)].into_iter().chain(kept)),
        );
    };
    let is_unknown = Memo::new(move |_| {
        choices
            .read()
            .iter()
            .all(|(value, _)| *value != *chosen.read())
    });
    let options = move || {
        let none = is_unknown
            .get()
            .then(|| (chosen.get(), "Choose…".to_owned()));
        none.into_iter().chain(choices.get())
    };
    let option = move |(value, name): (String, String)| {
        let own = value.clone();
        let is_chosen = Signal::derive(move || chosen.with(|chosen| *chosen == own));
        view! { <option value=value selected=is_chosen prop:selected=is_chosen>{name}</option> }
    };
    view! {
        <div class="field">
            <label for=key>{label}</label>
            <select id=key on:change=choose>
                {move || options().map(option).collect_view()}
            </select>
        </div>
    }
}

/// Says that an address names something that the site does not have.
#[component]
pub(crate) fn Unknown(noun: &'static str, key: String) -> AnyView {
    view! { <p class="notice error" role="alert"><span>"There is no "{noun}" called "<code>{key}</code>". It may have been renamed or removed."</span></p> }.into_any()
}

/// Names with their values.
#[component]
pub(crate) fn Facts(items: Vec<(&'static str, AnyView)>) -> AnyView {
    let facts = items
        .into_iter()
        .map(|(name, value)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> });
    view! { <dl class="facts">{facts.collect_view()}</dl> }.into_any()
}

/// A table that scrolls sideways where it does not fit, also by keyboard.
#[component]
pub(crate) fn Table(
    /// What the table holds, for screen readers. No two on a page are the same.
    #[prop(into)]
    label: String,
    /// The headings. One that starts with `#` is over numbers.
    #[prop(into)]
    columns: Vec<String>,
    rows: Vec<Vec<AnyView>>,
) -> AnyView {
    let class = |column: &String| column.starts_with('#').then_some("figure");
    let heading = |column: &String| {
        let name = column.trim_start_matches('#').to_owned();
        view! { <th scope="col" class=class(column)>{name}</th> }
    };
    let row = |cells: Vec<AnyView>| {
        let cells = cells.into_iter().zip(&columns).enumerate();
        let cells = cells.map(|(index, (content, column))| match index {
            0 => view! { <th scope="row">{content}</th> }.into_any(),
            _ => view! { <td class=class(column)>{content}</td> }.into_any(),
        });
        view! { <tr>{cells.collect_view()}</tr> }
    };
    view! {
        <div class="scroll" role="group" tabindex="0" aria-label=label>
            <table>
                <thead><tr>{columns.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Headings for a [`Table`].
pub(crate) fn columns(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[component]
pub(crate) fn Link(#[prop(into)] href: String, #[prop(into)] text: String) -> AnyView {
    view! { <a href=href>{text}</a> }.into_any()
}

/// Text in which backticks set names apart. Everything else, HTML included, stays text.
#[component]
pub(crate) fn Prose<'a>(text: &'a str) -> AnyView {
    let is_balanced = text.matches('`').count().is_multiple_of(2);
    let parts = text
        .split(|letter| is_balanced && letter == '`')
        .enumerate();
    let parts = parts.filter(|(_, part)| !part.is_empty());
    let parts = parts.map(|(index, part)| match index % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    });
    parts.collect_view().into_any()
}

/// A titled part of a page, with an anchor.
#[component]
pub(crate) fn Section(
    id: &'static str,
    #[prop(into)] title: String,
    children: Children,
) -> AnyView {
    view! { <section id=id><h2>{title}</h2>{children()}</section> }.into_any()
}
