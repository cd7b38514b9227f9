//! A module's text as tokens and lines, and edits of it that keep its bulleted lists aligned.
//! Columns carry meaning in TLA+, so no rule changes a line's width by any other way.

use std::ops::Range;

use tla_syntax::{Lexeme, OutlineItem};

/// Text to put in place of a range of bytes.
pub(crate) type Splice = (Range<usize>, String);

pub(crate) struct Code<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: Vec<Lexeme<'a>>,
}

impl<'a> Code<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let tokens = tla_syntax::lexemes(text);
        Self { text, tokens }
    }

    /// The text of a token; empty if there is no such token.
    pub(crate) fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub(crate) fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    /// The texts of the tokens in a range of bytes.
    pub(crate) fn words(&self, range: &Range<usize>) -> Vec<&'a str> {
        let tokens = self.token_at(range.start)..self.token_at(range.end);
        tokens.map(|at| self.word(at)).collect()
    }

    /// The first token that starts at or after a byte.
    pub(crate) fn token_at(&self, offset: usize) -> usize {
        (self.tokens).partition_point(|token| token.range.start < offset)
    }

    pub(crate) fn start(&self, at: usize) -> usize {
        (self.tokens.get(at)).map_or(self.text.len(), |token| token.range.start)
    }

    pub(crate) fn end(&self, at: usize) -> usize {
        (self.tokens.get(at)).map_or(self.text.len(), |token| token.range.end)
    }

    pub(crate) fn column(&self, at: usize) -> u32 {
        self.tokens.get(at).map_or(0, |token| token.column)
    }

    pub(crate) fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    pub(crate) fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.text[self.end(at - 1)..self.start(at)].contains('\n')
    }

    /// Whether a token is a `/\` or `\/` with no operand before it on its line.
    pub(crate) fn is_bullet(&self, at: usize) -> bool {
        is_junction(self.word(at)) && (self.starts_line(at) || !self.ends_operand(at - 1))
    }

    pub(crate) fn ends_operand(&self, at: usize) -> bool {
        let word = self.word(at);
        self.tokens.get(at).is_some_and(|token| token.is_name)
            || word.starts_with(|first: char| first.is_ascii_digit() || first == '"')
            || matches!(word, ")" | "]" | "}" | ">>" | "'")
    }

    /// Whether a name is a record's field here, and so refers to nothing.
    pub(crate) fn is_field(&self, at: usize) -> bool {
        self.before(at) == "."
            || matches!(self.before(at), "[" | ",") && matches!(self.word(at + 1), "|->" | ":")
    }

    /// The first token from `from` on that is `wanted` and not inside brackets opened on the way.
    pub(crate) fn find_level(&self, from: usize, wanted: &[&str]) -> Option<usize> {
        let mut depth = 0_usize;
        for at in from..self.tokens.len() {
            if depth == 0 && wanted.contains(&self.word(at)) {
                return Some(at);
            }
            depth = depth.checked_add_signed(nesting(self.word(at)))?;
        }
        None
    }

    /// The bracket that is open at a token.
    pub(crate) fn opener(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        (0..at).rfind(|&earlier| {
            depth += nesting(self.word(earlier));
            depth > 0
        })
    }

    /// The first token after `at` that starts a line at `column` or further left.
    pub(crate) fn next_outdent(&self, at: usize, column: u32) -> usize {
        let is_outdent = |&later: &usize| self.starts_line(later) && self.column(later) <= column;
        let found = (at + 1..self.tokens.len()).find(is_outdent);
        found.unwrap_or(self.tokens.len())
    }

    /// The top-level definition that holds a byte.
    pub(crate) fn definition_at(&self, offset: usize) -> Option<OutlineItem> {
        let mut items = tla_syntax::outline(self.text).into_iter();
        items.find(|item| item.range.contains(&offset))
    }

    /// The names that are declared by one of `keywords`, as positions of tokens.
    pub(crate) fn declared(&self, keywords: [&str; 2]) -> Vec<usize> {
        let mut names = Vec::new();
        for keyword in (0..self.tokens.len()).filter(|&at| keywords.contains(&self.word(at))) {
            let mut at = keyword + 1;
            while (self.tokens.get(at)).is_some_and(|it| it.is_name && !it.starts_definition) {
                names.push(at);
                if self.word(at + 1) != "," {
                    break;
                }
                at += 2;
            }
        }
        names
    }

    pub(crate) fn variables(&self) -> Vec<&'a str> {
        let names = self.declared(["VARIABLE", "VARIABLES"]).into_iter();
        names.map(|at| self.word(at)).collect()
    }

    /// The last token of the header and of the `EXTENDS` list after it.
    pub(crate) fn end_of_heading(&self) -> usize {
        let mut at = 2;
        while matches!(self.word(at + 1), "EXTENDS" | ",") {
            at += 2;
        }
        at
    }

    /// Puts a line after the one on which a token ends.
    pub(crate) fn line_after(&self, at: usize, line: &str) -> Splice {
        let gap = &self.text[self.end(at)..self.start(at + 1)];
        let rest = gap.lines().next().filter(|rest| !rest.contains("(*"));
        let end = self.end(at) + rest.map_or(0, str::len);
        (end..end, format!("\n{line}"))
    }

    /// Replaces the tokens from `first` to `last`.
    pub(crate) fn replace(&self, first: usize, last: usize, text: &str) -> Splice {
        (self.start(first)..self.end(last), text.to_owned())
    }

    /// Moves the lines that these tokens start to the right.
    pub(crate) fn indent(&self, tokens: Range<usize>, by: u32) -> String {
        let mut text = self.text.to_owned();
        for at in tokens.rev().filter(|&at| self.starts_line(at)) {
            text.insert_str(self.start(at), &" ".repeat(by as usize));
        }
        text
    }

    /// Applies splices that do not overlap.
    pub(crate) fn spliced(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(range, _)| range.start);
        let later_first = splices.into_iter().rev();
        later_first.fold(self.text.to_owned(), |text, it| Code::new(&text).splice(it))
    }

    /// A list that starts later on the same line either keeps its column or moves whole.
    fn splice(&self, (range, mut new): Splice) -> String {
        let rest = self.token_at(range.end)..self.tokens.len();
        let mut on_line =
            rest.take_while(|&at| !self.text[range.end..self.start(at)].contains('\n'));
        let bullet = on_line.find(|&at| self.is_bullet(at));
        let width = |text: &str| text.chars().count();
        let (old_width, new_width) = (width(&self.text[range.clone()]), width(&new));
        let mut text = self.text.to_owned();
        match bullet.filter(|_| !new.contains('\n')) {
            Some(bullet) if new_width > old_width => {
                let list = bullet + 1..self.next_outdent(bullet, self.column(bullet) - 1);
                text = self.indent(list, (new_width - old_width) as u32);
            }
            Some(_) => new += &" ".repeat(old_width - new_width),
            None => {}
        }
        text.replace_range(range, &new);
        text
    }
}

pub(crate) fn insert(offset: usize, text: &str) -> Splice {
    (offset..offset, text.to_owned())
}

pub(crate) fn is_junction(word: &str) -> bool {
    matches!(word, "/\\" | "\\/" | "∧" | "∨")
}

fn nesting(word: &str) -> isize {
    match word {
        "(" | "[" | "{" | "<<" => 1,
        ")" | "]" | "]_" | "}" | ">>" | ">>_" => -1,
        _ => 0,
    }
}
