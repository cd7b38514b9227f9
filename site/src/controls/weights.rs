//! The four sliders with their numeric inputs and presets.

use leptos::ev::Event;
use leptos::prelude::*;

use super::selection::{Selection, weights_of};
use crate::shared::query::Url;
use crate::shared::text;

/// Where the sliders stand, each from 0 to 100. Only their proportions count.
type Parts = [u32; 4];

const CANONICAL: Parts = [15, 15, 35, 35];

const PRESETS: [(&str, Parts); 4] = [
    ("Equal", [25; 4]),
    ("It runs", [50, 50, 0, 0]),
    ("It is right", [0, 0, 50, 50]),
    ("Traces only", [0, 0, 100, 0]),
];

/// Whole numbers up to 100 are slider positions. Other valid weights are shown as percentages.
fn parts_of(value: &str) -> Parts {
    let whole = value
        .split(',')
        .map(|part| part.parse().ok().filter(|part| *part <= 100));
    let whole = whole.collect::<Option<Vec<u32>>>();
    whole
        .and_then(|parts| parts.try_into().ok())
        .unwrap_or_else(|| {
            weights_of(value)
                .shares()
                .map(|share| (share * 100.0).round() as u32)
        })
}

fn value_of(parts: Parts) -> String {
    if parts == CANONICAL {
        return String::new();
    }
    parts.map(|part| part.to_string()).join(",")
}

#[component]
pub(crate) fn WeightPanel(selection: Selection) -> impl IntoView {
    let (url, value) = (selection.url, selection.url.key("weights"));
    let parts = Memo::new(move |_| parts_of(&value.read()));
    let sliders = (0..4).map(|phase| view! { <Slider url parts phase /> });
    let formula = move || {
        if parts.get() == [0; 4] {
            return "All four are zero, so the canonical weights apply.".to_owned();
        }
        let shares = selection.view.read().weights.shares().into_iter().zip(1..);
        let terms: Vec<_> = shares
            .map(|(share, phase)| format!("{share:.2}\u{a0}P{phase}"))
            .collect();
        terms.join(" + ")
    };
    let presets = PRESETS.map(|(name, preset)| {
        let is_pressed = move || (parts.get() == preset).to_string();
        let choose = move |_| url.push(&[("weights", &value_of(preset))]);
        view! { <button type="button" aria-pressed=is_pressed on:click=choose>{name}</button> }
    });
    view! {
        <fieldset class="panel weights">
            <legend>"Weights"</legend>
            <button type="button" id="reset" class="plain" on:click=move |_| url.push(&[("weights", "")])>"Reset"</button>
            {sliders.collect_view()}
            <p class="formula">{formula}</p>
            <div class="chips" role="group" aria-label="Presets">{presets}</div>
        </fieldset>
    }
}

#[component]
fn Slider(url: Url, parts: Memo<Parts>, phase: usize) -> impl IntoView {
    let part = move || parts.get()[phase].to_string();
    // An entry that is no number keeps the weight, and one out of range is brought into it.
    let read = move |event: &Event| {
        let input = event_target::<web_sys::HtmlInputElement>(event);
        let (mut parts, number) = (parts.get_untracked(), input.value_as_number());
        if !number.is_nan() {
            parts[phase] = number.clamp(0.0, 100.0).round() as u32;
        }
        input.set_value(&parts[phase].to_string());
        value_of(parts)
    };
    let drag = move |event| url.preview(&[("weights", &read(&event))]);
    let commit = move |event| url.push(&[("weights", &read(&event))]);
    let id = format!("weight-{}", phase + 1);
    let (name, start) = (text::phase(phase), CANONICAL[phase].to_string());
    view! {
        <div class="slider">
            <label for=id.clone()>{name.clone()}</label>
            <input type="range" id=id min="0" max="100" autocomplete="off" value=start.clone() prop:value=part on:input=drag on:change=commit />
            <input type="number" aria-label=format!("{name}, as a number") min="0" max="100" autocomplete="off" value=start prop:value=part on:change=commit />
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sliders_show_any_weights() {
        assert_eq!(parts_of(""), CANONICAL);
        assert_eq!(parts_of("1,0,0,0"), [1, 0, 0, 0]);
        assert_eq!(parts_of("0.1,0.2,0.5,0.2"), [10, 20, 50, 20]);
        assert_eq!(parts_of("300,100,0,0"), [75, 25, 0, 0]);
        assert_eq!(parts_of("-1,2,3,4"), CANONICAL);
    }
}
