//! The difference between two entries: its size, its paired interval, and what that allows one to say.

use board::{Difference, Interval};
use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Ink, draw};
use super::figure::DownloadLink;
use crate::shared::text::{self, counted};
use crate::shared::widgets::percent;

/// `sides` name the entry that is subtracted from, and the one that is subtracted.
#[component]
pub(crate) fn DifferencePlot<'a>(
    difference: Difference,
    sides: [&'a str; 2],
    /// Why neither may be called ahead.
    #[prop(optional)]
    caveats: Vec<String>,
) -> AnyView {
    let title = format!("{} minus {}", sides[0], sides[1]);
    let reading = reading(difference, sides, caveats.is_empty());
    let download = difference.interval.map(|interval| {
        let svg = drawing(&title, difference.mean, interval);
        let caption = [std::slice::from_ref(&reading), &caveats]
            .concat()
            .join(" ");
        view! { <DownloadLink title="Paired interval" caption=&caption svg=&svg /> }.into_any()
    });
    view! {
        <p class="quiet">{title}</p>
        <p class="headline">{text::difference(difference.mean)}</p>
        <IntervalLine difference />
        <p class="sentence">{reading}</p>
        {caveats.into_iter().map(|caveat| view! { <p class="notice">{caveat}</p> }).collect_view()}
        {download}
    }
    .into_any()
}

fn reading(difference: Difference, sides: [&str; 2], are_rivals: bool) -> String {
    let Some(p) = difference.p_value else {
        return format!(
            "An interval needs more than {}.",
            counted(difference.systems, "system")
        );
    };
    let p = if p < 0.001 {
        "p\u{a0}<\u{a0}0.001".to_owned()
    } else {
        format!("p\u{a0}=\u{a0}{p:.3}")
    };
    let conclusion = if !are_rivals {
        "They are not ranked against each other, so neither is called ahead.".to_owned()
    } else if difference.is_significant() {
        format!("{} is ahead.", sides[usize::from(difference.mean < 0.0)])
    } else {
        "These systems do not tell the two apart.".to_owned()
    };
    let systems = counted(difference.systems, "system");
    let interval = text::interval(difference.interval);
    format!("The 95% paired interval over {systems} is {interval} ({p}). {conclusion}")
}

/// How far the line runs on either side of zero.
fn reach(Interval { low, high }: Interval) -> f64 {
    low.abs().max(high.abs()).max(0.05) * 1.15
}

/// [`IntervalLine`] at a fixed width, with the figures that the page gives beside it.
fn drawing(title: &str, mean: f64, interval: Interval) -> String {
    let (width, level, reach) = (560, 76, reach(interval));
    let axis = Axis::new(-reach..reach, 20, width - 20);
    let (low, high, zero) = (axis.at(interval.low), axis.at(interval.high), axis.at(0.0));
    let (difference, span) = (text::difference(mean), text::interval(Some(interval)));
    let figures = format!("{difference}, with a 95% paired interval of {span}");
    draw((width, 120), title, |canvas| {
        canvas.text(title, (20, 18), HPos::Left, Ink::TEXT);
        canvas.text(&figures, (20, 38), HPos::Left, Ink::MUTED);
        canvas.line(vec![(20, level), (width - 20, level)], Ink::FAINT, 1);
        canvas.line(vec![(zero, level - 14), (zero, level + 14)], Ink::TEXT, 1);
        canvas.line(vec![(low, level), (high, level)], Ink::ACCENT, 3);
        canvas.dot((axis.at(mean), level), Ink::ACCENT);
        for (value, x) in axis.ticks() {
            canvas.text(
                &text::difference(value),
                (x, level + 26),
                HPos::Center,
                Ink::MUTED,
            );
        }
    })
}

/// The difference and its interval on a line whose middle is zero.
#[component]
fn IntervalLine(difference: Difference) -> Option<AnyView> {
    let interval @ Interval { low, high } = difference.interval?;
    let reach = reach(interval);
    let at = |value: f64| percent(0.5 + value / reach / 2.0);
    let plot = view! {
        <svg class="interval" aria-hidden="true">
            <line class="axis" x1="0" x2="100%" y1="16" y2="16" />
            <line class="zero" x1="50%" x2="50%" y1="2" y2="30" />
            <line class="span" x1=at(low) x2=at(high) y1="16" y2="16" />
            <circle cx=at(difference.mean) cy="16" r="6" />
            <text x="0" y="46">"Behind"</text>
            <text x="50%" y="46" text-anchor="middle">"0"</text>
            <text x="100%" y="46" text-anchor="end">"Ahead"</text>
        </svg>
    };
    Some(plot.into_any())
}
