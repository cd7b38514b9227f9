//! Cuts a text into lines of coloured tokens, and marks stretches of a line.
//! A comment that spans lines is coloured on each of them.

use std::ops::Range;

use leptos::prelude::*;
use tla_syntax::{Highlight, highlight};

/// A stretch of one line in one colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Token<'a> {
    text: &'a str,
    class: Option<&'static str>,
}

/// One list of tokens for each line of `text.split('\n')`.
pub(crate) fn highlighted_lines(text: &str) -> Vec<Vec<Token<'_>>> {
    let mut lines = vec![Vec::new()];
    let mut add = |range: Range<usize>, class| {
        for (index, part) in text[range].split('\n').enumerate() {
            if index > 0 {
                lines.push(Vec::new());
            }
            let text = part.trim_end_matches('\r');
            if let Some(line) = lines.last_mut().filter(|_| !text.is_empty()) {
                line.push(Token { text, class });
            }
        }
    };
    let mut done = 0;
    for (kind, range) in highlight(text) {
        add(done..range.start, None);
        done = range.end;
        add(range, Some(class_of(kind)));
    }
    add(done..text.len(), None);
    lines
}

fn class_of(kind: Highlight) -> &'static str {
    match kind {
        Highlight::Comment => "t-comment",
        Highlight::Keyword => "t-keyword",
        Highlight::Operator => "t-operator",
        Highlight::Number | Highlight::String => "t-literal",
        Highlight::Definition => "t-name",
    }
}

/// A line's tokens, with the given byte ranges, which are in order, inside `<mark>`.
#[component]
pub(crate) fn Line<'a>(
    tokens: &'a [Token<'a>],
    #[prop(optional)] marks: &'a [Range<usize>],
) -> AnyView {
    let mut parts = Vec::new();
    let mut start = 0;
    for token in tokens {
        let end = start + token.text.len();
        let mut add = |range: Range<usize>, is_marked| {
            let text = token.text.get(range.start - start..range.end - start);
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                let (text, class) = (text.to_owned(), token.class);
                parts.push(view! { <Part text class is_marked /> });
            }
        };
        let mut done = start;
        for mark in marks.iter().filter(|m| m.start < end && m.end > start) {
            let inside = mark.start.max(done)..mark.end.min(end);
            add(done..inside.start, false);
            done = inside.end;
            add(inside, true);
        }
        add(done..end, false);
        start = end;
    }
    view! { <code>{parts}</code> }.into_any()
}

#[component]
fn Part(text: String, class: Option<&'static str>, is_marked: bool) -> AnyView {
    match class {
        _ if is_marked => view! { <mark>{text}</mark> }.into_any(),
        Some(class) => view! { <span class=class>{text}</span> }.into_any(),
        None => text.into_any(),
    }
}

/// A short stretch of TLA+, highlighted.
#[component]
pub(crate) fn Code(#[prop(into)] text: String) -> AnyView {
    let lines = highlighted_lines(text.trim_end());
    let lines = lines.iter().map(|line| view! { <Line tokens=line /> });
    view! { <span class="tla">{lines.collect_view()}</span> }.into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_text() {
        let text = "---- MODULE m ----\r\n(* é\n *) A == \"x\"\n\n====";
        let join = |line: &Vec<Token>| line.iter().map(|token| token.text).collect::<String>();
        let lines: Vec<String> = highlighted_lines(text).iter().map(join).collect();
        assert_eq!(lines, text.lines().collect::<Vec<_>>());
    }
}
