//! A behaviour as a picture, with time running down: a lane for each node or thread, a mark for each
//! step, and an arrow for each message. Each step's row is a button that goes to it.

use board::{Message, SequenceChart, Step};
use leptos::html::Div;
use leptos::prelude::*;

use super::context::EvidenceContext;
use super::picture_file::{self, Caption, ROW};
use super::states::step_title;
use super::stepper::Stepper;
use crate::shared::download::download;
use crate::shared::svg;
use crate::shared::widgets::percent;

/// How far a message slopes that was sent before the first step, or is not taken by the last.
const SLOPE: usize = 14;

/// What sets a step apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Plain,
    /// It repeats for ever.
    Loop,
    /// It is the fault, which this word names.
    Failing(&'static str),
}

impl Mark {
    fn tag(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Loop => Some("loop"),
            Self::Failing(word) => Some(word),
        }
    }

    fn class(self) -> &'static str {
        match self {
            Self::Plain => "ordinary",
            Self::Loop => "loop",
            Self::Failing(_) => "failing",
        }
    }
}

/// `marks` has one for each step.
#[component]
pub(super) fn Picture<'a>(
    context: EvidenceContext,
    stepper: Stepper,
    steps: &'a [Step],
    marks: &'a [Mark],
) -> AnyView {
    let guide = context.guide.read_value();
    let chart = &guide.chart.draw(steps);
    let label = if guide.is_distributed {
        "Message sequence chart"
    } else {
        "Thread lanes"
    };
    let names = chart
        .lanes
        .iter()
        .map(|lane| view! { <span>{lane.clone()}</span> });
    let captions = Vec::from_iter(marks.iter().enumerate().map(|(index, mark)| Caption {
        title: short_title(steps, index),
        about: describe(chart, index),
        tag: mark.tag(),
    }));
    let rows = captions.iter().cloned().enumerate();
    let rows =
        rows.map(|(index, caption)| view! { <StepRow stepper index mark=marks[index] caption /> });
    let rows = rows.collect_view();
    let frame = NodeRef::<Div>::new();
    let lanes = chart.lanes.clone();
    let save = move || {
        let drawn = frame.get_untracked()?.query_selector(".lanes").ok()??;
        let svg = picture_file::svg(&lanes, &drawn.outer_html(), &captions);
        let (name, text) = svg::file(&svg, label, "Time runs down.");
        download(&name, &text)
    };
    Effect::new(move |_| {
        frame
            .get()
            .and_then(|frame| keep_in_sight(&frame, stepper.index.get()))
    });
    let opens_at_end = stepper.index.get_untracked() > 0;
    view! {
        <div class="picture" class:from-end=opens_at_end role="group" aria-label=label node_ref=frame>
            <div>
                <p class="lane-names" aria-hidden="true">{names.collect_view()}</p>
                <div class="steps">
                    <ol class="timeline">{rows}</ol>
                    <Lanes stepper chart marks has_messages=guide.is_distributed />
                </div>
            </div>
        </div>
        <button type="button" class="plain download needs-js" aria-label=format!("Download SVG: {label}") on:click=move |_| _ = save()>"Download SVG"</button>
    }
    .into_any()
}

/// A step's title, without a message for an argument: that would fill the row, and its arrow shows it.
fn short_title(steps: &[Step], index: usize) -> String {
    let title = step_title(steps, index);
    title
        .split_once("([")
        .map_or(title.clone(), |(action, _)| format!("{action}(…)"))
}

/// Scrolls the picture alone, so that the buttons stay under the reader's hand.
fn keep_in_sight(frame: &web_sys::Element, index: usize) -> Option<()> {
    let row = frame
        .query_selector(&format!("li:nth-child({})", index + 1))
        .ok()??;
    let (row, window) = (
        row.get_bounding_client_rect(),
        frame.get_bounding_client_rect(),
    );
    if row.top() < window.top() + ROW as f64 || row.bottom() > window.bottom() {
        frame.scroll_by_with_x_and_y(0.0, row.top() - window.top() - window.height() / 2.0);
    }
    Some(())
}

/// What the picture shows of a step, in words: `Node 2, takes MsgVote, sends MsgVoteResp`.
fn describe(chart: &SequenceChart, step: usize) -> String {
    let deeds = [
        ("takes", labels(chart, |it| it.taken == Some(step))),
        ("sends", labels(chart, |it| it.sent == Some(step))),
    ];
    let deeds = deeds.into_iter().filter(|(_, labels)| !labels.is_empty());
    let deeds = deeds.map(|(verb, labels)| format!("{verb} {labels}"));
    Vec::from_iter(chart.actors[step].clone().into_iter().chain(deeds)).join(", ")
}

fn labels(chart: &SequenceChart, is_wanted: impl Fn(&&Message) -> bool) -> String {
    let mut labels: Vec<&str> = chart
        .messages
        .iter()
        .filter(is_wanted)
        .map(|it| &*it.label)
        .collect();
    labels.dedup();
    labels.join(" and ")
}

#[component]
fn StepRow(stepper: Stepper, index: usize, mark: Mark, caption: Caption) -> AnyView {
    let Caption { title, about, tag } = caption;
    let is_current = move || (stepper.index.get() == index).then_some("step");
    view! {
        <li class=mark.class()>
            <button type="button" aria-current=is_current on:click=move |_| stepper.go_to(index)>
                <code>{title}</code>
                <small>{tag.map(|tag| view! { <b>{tag}</b> })}{about}</small>
            </button>
        </li>
    }
    .into_any()
}

fn middle(step: usize) -> usize {
    step * ROW + ROW / 2
}

/// Across the picture as a share, so that it fits any width while its text keeps its size.
fn across(chart: &SequenceChart, lane: Option<&String>) -> String {
    let place = chart.lanes.iter().position(|own| Some(own) == lane);
    percent(place.map_or(0.0, |place| (place as f64 + 0.5) / chart.lanes.len() as f64))
}

#[component]
fn Lanes<'a>(
    stepper: Stepper,
    chart: &'a SequenceChart,
    marks: &'a [Mark],
    has_messages: bool,
) -> AnyView {
    let lifelines = chart.lanes.iter().map(|lane| {
        let x = across(chart, Some(lane));
        view! { <line class="lifeline" x1=x.clone() x2=x y1="0" y2="100%" /> }
    });
    let head = format!("head-{}", stepper.inner_key());
    let arrows = chart
        .messages
        .iter()
        .map(|message| view! { <Arrow stepper chart message head=&head /> });
    // A node's step is a point between its messages, and a thread's is a turn on the processor.
    let reach = if has_messages { 0 } else { 12 };
    let steps = chart.actors.iter().zip(marks).enumerate().filter_map(|(step, (actor, mark))| {
        let (x, y) = (across(chart, Some(actor.as_ref()?)), middle(step));
        let sent = labels(chart, |message| message.sent == Some(step));
        let sent = (!sent.is_empty()).then(|| view! { <text x=x.clone() y=y - 9>{sent}</text> });
        Some(view! { <line class=format!("step {}", mark.class()) x1=x.clone() x2=x y1=y - reach y2=y + reach />{sent} })
    });
    let arrows = arrows.collect_view();
    view! {
        <svg class="lanes" height=marks.len() * ROW aria-hidden="true">
            <marker id=head viewBox="0 0 8 8" refX="13" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
                <path d="M0 0.5 8 4 0 7.5z" />
            </marker>
            {lifelines.collect_view()}
            {arrows}
            {steps.collect_view()}
        </svg>
    }
    .into_any()
}

#[component]
fn Arrow<'a>(
    stepper: Stepper,
    chart: &'a SequenceChart,
    message: &'a Message,
    head: &'a str,
) -> Option<AnyView> {
    let Message { sent, taken, .. } = *message;
    let y1 = sent.map(middle).or_else(|| Some(middle(taken?) - SLOPE))?;
    let y2 = taken.map_or(y1 + SLOPE, middle);
    let taker = taken.and_then(|step| chart.actors[step].as_ref());
    let (x1, x2) = (
        across(chart, message.from.as_ref()),
        across(chart, taker.or(Some(&message.to))),
    );
    let is_current = move || [sent, taken].contains(&Some(stepper.index.get()));
    let class = if sent.and(taken).is_some() {
        "message"
    } else {
        "message partial"
    };
    let arrow = view! { <line class=class class:active=is_current x1=x1 y1=y1 x2=x2 y2=y2 marker-end=format!("url(#{head})") /> };
    Some(arrow.into_any())
}
