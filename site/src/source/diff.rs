//! Two specs in a diff, side by side or unified.
//! Unchanged stretches fold into `<details>`, which opens without JavaScript.

use std::ops::Range;

use leptos::prelude::*;

use super::changes::{Kind, Stretch, changed_words, stretches};
use super::size::is_oversized;
use super::tokens::{Line, Token, highlighted_lines};
use crate::shared::text::counted;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    SideBySide,
    Unified,
}

/// One of the two texts.
struct Side<'a> {
    lines: Vec<&'a str>,
    tokens: Vec<Vec<Token<'a>>>,
}

impl<'a> Side<'a> {
    fn new(text: &'a str) -> Self {
        let (lines, tokens) = (text.lines().collect(), highlighted_lines(text));
        Self { lines, tokens }
    }
}

#[component]
fn SignedLine<'a>(
    side: &'a Side<'a>,
    index: usize,
    sign: Sign,
    marks: &'a [Range<usize>],
) -> AnyView {
    view! {
        <div class=sign.class>
            <span class="number">{index + 1}</span>
            <span class="sign">{sign.text}</span>
            <Line tokens=&side.tokens[index] marks />
        </div>
    }
    .into_any()
}

#[derive(Clone, Copy)]
struct Sign {
    class: &'static str,
    text: &'static str,
}

const SAME: Sign = Sign {
    class: "line",
    text: " ",
};
const REMOVED: Sign = Sign {
    class: "line removed",
    text: "−",
};
const ADDED: Sign = Sign {
    class: "line added",
    text: "+",
};

/// What must change to turn `old` into `new`.
#[component]
pub(crate) fn SpecDiff(old: String, new: String, layout: Layout) -> AnyView {
    if is_oversized(&old) || is_oversized(&new) {
        return view! { <p class="notice">"One of the specs is too large to compare."</p> }
            .into_any();
    }
    let (old, new) = (Side::new(&old), Side::new(&new));
    if old.lines == new.lines {
        return view! { <p class="notice">"The two specs are the same."</p> }.into_any();
    }
    let stretches = stretches(&old.lines, &new.lines);
    let changed = || stretches.iter().filter(|part| part.kind == Kind::Changed);
    let removed: usize = changed().map(|part| part.old.len()).sum();
    let added: usize = changed().map(|part| part.new.len()).sum();
    let parts = stretches.iter();
    let parts = parts.map(|stretch| view! { <StretchLines stretch old=&old new=&new layout /> });
    let class = match layout {
        Layout::SideBySide => "diff split",
        Layout::Unified => "diff unified",
    };
    view! {
        <div class=class>
            <p class="tally">{format!("{} removed, {added} added", counted(removed, "line"))}</p>
            {parts.collect_view()}
        </div>
    }
    .into_any()
}

#[component]
fn StretchLines<'a>(
    stretch: &'a Stretch,
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    layout: Layout,
) -> AnyView {
    let is_changed = stretch.kind == Kind::Changed;
    let (mut lines, mut added) = (Vec::new(), Vec::new());
    for offset in 0..stretch.old.len().max(stretch.new.len()) {
        let (left, right) = (
            stretch.old.clone().nth(offset),
            stretch.new.clone().nth(offset),
        );
        let marks = match left.zip(right).filter(|_| is_changed) {
            Some((left, right)) => changed_words(old.lines[left], new.lines[right]),
            None => Default::default(),
        };
        let signs = if is_changed {
            [REMOVED, ADDED]
        } else {
            [SAME; 2]
        };
        let left = left.map(|index| {
            view! { <SignedLine side=old index sign=signs[0] marks=&marks[0] /> }.into_any()
        });
        let right = right.map(|index| {
            view! { <SignedLine side=new index sign=signs[1] marks=&marks[1] /> }.into_any()
        });
        if layout == Layout::SideBySide {
            let blank = || view! { <div class="line blank"></div> }.into_any();
            lines.extend([left, right].map(|line| line.unwrap_or_else(blank)));
        } else {
            lines.extend(left.filter(|_| is_changed));
            added.extend(right);
        }
    }
    lines.append(&mut added);
    let lines = view! { <div class="lines">{lines}</div> }.into_any();
    if stretch.kind != Kind::Folded {
        return lines;
    }
    let summary = counted(stretch.old.len(), "unchanged line");
    view! { <details class="fold"><summary>{summary}</summary>{lines}</details> }.into_any()
}
