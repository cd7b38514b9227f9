//! Finds the top-level definitions of a module, and where each ends.
//! A module that does not parse is split by its layout, so every text has an outline.

use std::ops::{Range, RangeInclusive};

use crate::ast::Item;
use crate::token::{Kind, MODULE_END, MODULE_START, SEPARATOR, Token};
use crate::{FileId, Source, Span, lexer, parser};

/// A top-level definition, without the comments after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineItem {
    pub name: String,
    pub range: Range<usize>,
    /// Counted from 1.
    pub lines: RangeInclusive<u32>,
}

pub fn outline(text: &str) -> Vec<OutlineItem> {
    let source = Source::new("", text);
    let definitions = parsed(text).unwrap_or_else(|| by_layout(text));
    let item = |(name, span): (String, Span)| {
        let lines = source.position(span.start).line..=source.position(span.end).line;
        OutlineItem {
            name,
            range: span.range(),
            lines,
        }
    };
    definitions.into_iter().map(item).collect()
}

fn parsed(text: &str) -> Option<Vec<(String, Span)>> {
    let items = parser::parse(FileId::default(), text).ok()?.module.items;
    let definitions = items.into_iter().filter_map(|item| match item {
        Item::Definition(definition) => Some((definition.name.text, definition.span)),
        _ => None,
    });
    Some(definitions.collect())
}

/// Takes a definition for top-level unless it is indented past the first one.
fn by_layout(text: &str) -> Vec<(String, Span)> {
    let tokens = parser::parser_tokens(
        FileId::default(),
        text,
        lexer::find_header(text).unwrap_or(0),
    );
    let margin = tokens
        .iter()
        .find(|token| token.kind == Kind::DefinitionStart)
        .map_or(1, |first| first.column);
    let mut definitions: Vec<(String, Span)> = Vec::new();
    let mut is_open = false;
    for (index, token) in tokens.iter().enumerate() {
        let is_local = index > 0 && tokens[index - 1].is("LOCAL");
        let name = tokens
            .get(index..index + 3)
            .and_then(parser::defined_name)
            .filter(|_| token.column <= margin || is_local);
        if let Some(name) = name {
            definitions.push((name.to_name(text).text, token.span));
            is_open = true;
        } else if ends_definition(token, margin) {
            is_open = false;
        } else if let (true, Some((_, span))) = (is_open, definitions.last_mut()) {
            *span = span.to(token.span);
        }
    }
    definitions
}

fn ends_definition(token: &Token, margin: u32) -> bool {
    match token.symbol() {
        MODULE_START | MODULE_END | SEPARATOR | "EXTENDS" | "CONSTANT" | "VARIABLE" | "ASSUME"
        | "AXIOM" | "THEOREM" | "LEMMA" => true,
        "RECURSIVE" | "INSTANCE" | "LOCAL" => token.column <= margin,
        _ => token.kind == Kind::End,
    }
}
