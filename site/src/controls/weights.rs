//! The four sliders with their numeric inputs and presets.

use leptos::ev::Event;
use leptos::prelude::*;

use super::selection::{Selection, decimals, weights_of};
use crate::shared::query::Url;
use crate::shared::text;

/// The numbers in the four fields, each from 0 to 100, in millionths. Only their proportions count.
type Parts = [u32; 4];

const ONE: u32 = 1_000_000;

const CANONICAL: [u32; 4] = [15, 15, 35, 35];

const PRESETS: [(&str, [u32; 4]); 4] = [
    ("Equal", [25; 4]),
    ("It runs", [50, 50, 0, 0]),
    ("It is right", [0, 0, 50, 50]),
    ("Traces only", [0, 0, 100, 0]),
];

fn millionths(number: f64) -> u32 {
    (number.clamp(0.0, 100.0) * f64::from(ONE)).round() as u32
}

fn written(part: u32) -> String {
    let text = format!("{}.{:06}", part / ONE, part % ONE);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Numbers up to 100 stay as they were typed. Other weights are shown as percentages.
fn parts_of(value: &str) -> Parts {
    let typed = decimals(value).filter(|parts| parts.iter().all(|part| *part <= 100.0));
    let percentages = || weights_of(value).shares().map(|share| share * 100.0);
    typed.unwrap_or_else(percentages).map(millionths)
}

/// Where the sliders stand. Fractions such as 0.1, 0.2, 0.5 and 0.2 would all be at the left end, so
/// they stand at a hundred times that.
fn positions(parts: Parts) -> Parts {
    let are_shares =
        parts.iter().all(|part| *part <= ONE) && parts.iter().any(|part| part % ONE > 0);
    parts.map(|part| if are_shares { part * 100 } else { part })
}

fn value_of(parts: Parts) -> String {
    if parts == CANONICAL.map(|part| part * ONE) {
        return String::new();
    }
    parts.map(written).join(",")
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
        text::formula(selection.view.read().weights)
    };
    let presets = PRESETS.map(|(name, preset)| {
        let preset = preset.map(|part| part * ONE);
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
    // An entry that is no number keeps the weight, and one out of range is brought into it.
    let read = move |event: &Event, mut parts: Parts| {
        let input = event_target::<web_sys::HtmlInputElement>(event);
        if !input.value_as_number().is_nan() {
            parts[phase] = millionths(input.value_as_number());
        }
        input.set_value(&written(parts[phase]));
        value_of(parts)
    };
    let moved = move |event| read(&event, positions(parts.get_untracked()));
    let drag = move |event| url.preview(&[("weights", &moved(event))]);
    let release = move |event| url.adjust("weights", &[("weights", &moved(event))]);
    let enter = move |event| {
        url.adjust(
            "weights",
            &[("weights", &read(&event, parts.get_untracked()))],
        )
    };
    let position = move || written(positions(parts.get())[phase]);
    let number = move || written(parts.get()[phase]);
    let id = format!("weight-{}", phase + 1);
    let (name, start) = (text::phase(phase), CANONICAL[phase].to_string());
    view! {
        <div class="slider">
            <label for=id.clone()>{name.clone()}</label>
            <input type="range" id=id min="0" max="100" autocomplete="off" value=start.clone() prop:value=position on:input=drag on:change=release />
            <input type="number" aria-label=format!("{name}, as a number") min="0" max="100" autocomplete="off" step="any" value=start prop:value=number on:change=enter />
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sliders_show_any_weights() {
        for (value, numbers, sliders) in [
            ("", "", ""),
            ("1,0,0,0", "1,0,0,0", "1,0,0,0"),
            ("0.1,0.2,0.5,0.25", "0.1,0.2,0.5,0.25", "10,20,50,25"),
            ("0.1,15,35,35", "0.1,15,35,35", "0.1,15,35,35"),
            ("300,100,0,0", "75,25,0,0", "75,25,0,0"),
            ("-1,2,3,4", "", ""),
        ] {
            assert_eq!(value_of(parts_of(value)), numbers);
            assert_eq!(value_of(positions(parts_of(value))), sliders);
        }
    }
}
