//! Judges each definition of a module apart from the others, for partial credit.
//! The split is by lines and not by tokens, so one bad comment or string spoils one unit only.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use crate::{Diagnostic, FileId, LibraryOnly, Source, Span, analyze};

const MODULE: &str = "StandAlone";
const EXTENDS: &str = "TLC, Sequences, Bags, FiniteSets, Integers, Naturals";
const SECTION_STARTS: &[&str] = &["----", "====", "EXTENDS", "CONSTANT", "VARIABLE", "ASSUME"];

/// An unknown operator hides the names in its arguments, so they are found a round at a time.
const MAX_ROUNDS: usize = 5;

/// A definition, judged apart from the rest of its module.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    pub lines: RangeInclusive<u32>,
    /// A module that holds the definition alone, with the names it needs declared.
    pub module: Source,
    /// Why it does not stand alone. The span is a range of the original text.
    pub error: Option<Diagnostic>,
}

/// Splits a text at each `Name ==` or `Name(args) ==` in the first column, and checks each part in
/// a module of its own. There, an unknown bare name is a variable and an unknown applied name an
/// operator equal to `TRUE`. A repeated name replaces the earlier unit.
pub fn decompose(text: &str) -> Vec<Unit> {
    let source = Source::new("", text);
    let unit = |(name, range): (&str, Range<usize>)| {
        let lines =
            source.position(range.start as u32).line..=source.position(range.end as u32).line;
        let (module, error) = judge(&source, range);
        Unit {
            name: name.to_owned(),
            lines,
            module,
            error,
        }
    };
    split(text).into_iter().map(unit).collect()
}

fn split(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut units: Vec<(&str, Range<usize>)> = Vec::new();
    let mut is_open = false;
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let range = offset..offset + line.trim_end().len();
        offset += line.len();
        if let Some(name) = defined_on(line) {
            units.retain(|(earlier, _)| *earlier != name);
            units.push((name, range));
            is_open = true;
        } else if SECTION_STARTS.iter().any(|start| line.starts_with(start)) {
            is_open = false;
        } else if let (true, Some((_, unit))) = (is_open && !range.is_empty(), units.last_mut()) {
            unit.end = range.end;
        }
    }
    units
}

fn defined_on(line: &str) -> Option<&str> {
    let after_name = line.trim_start_matches(is_word_character);
    let name = &line[..line.len() - after_name.len()];
    let mut rest = after_name.trim_start();
    if rest.starts_with('(') {
        rest = rest[..rest.find("==")?]
            .rfind(')')
            .map(|closer| rest[closer + 1..].trim_start())?;
    }
    (!name.is_empty() && rest.starts_with("==")).then_some(name)
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn judge(original: &Source, range: Range<usize>) -> (Source, Option<Diagnostic>) {
    let mut declared = BTreeMap::new();
    let mut round = 0;
    loop {
        let prelude = prelude(&declared, original.position(range.start as u32).line);
        let module = Source::new(
            format!("{MODULE}.tla"),
            format!("{prelude}{}\n====\n", &original.text()[range.clone()]),
        );
        let (error, unknown) = check(module.clone());
        let known = declared.len();
        for (name, arity) in unknown {
            if name.chars().all(is_word_character) {
                declared.entry(name).or_insert(arity);
            }
        }
        if declared.len() == known || round == MAX_ROUNDS {
            let restore = |at: u32| {
                (range.start + (at as usize).saturating_sub(prelude.len())).min(range.end)
            };
            let restored = |error: Diagnostic| Diagnostic {
                span: Span::new(
                    FileId::default(),
                    restore(error.span.start),
                    restore(error.span.end),
                ),
                ..error
            };
            return (module, error.map(restored));
        }
        round += 1;
    }
}

/// Is padded so that the unit keeps its line numbers, which messages mention.
fn prelude(declared: &BTreeMap<String, usize>, first_line: u32) -> String {
    let mut text = format!("---- MODULE {MODULE} ---- EXTENDS {EXTENDS}");
    for (name, arity) in declared {
        let params: Vec<_> = (1..=*arity)
            .map(|position| format!("stubArgument{position}"))
            .collect();
        text += &if params.is_empty() {
            format!(" VARIABLE {name}")
        } else {
            format!(" {name}({}) == TRUE", params.join(", "))
        };
    }
    text + " ----" + &"\n".repeat(first_line.max(2) as usize - 1)
}

/// The first error of a module, and the names that it lacks.
fn check(module: Source) -> (Option<Diagnostic>, Vec<(String, usize)>) {
    match analyze::resolve(module, &LibraryOnly) {
        Ok((resolver, _)) if !resolver.has_errors() => (None, Vec::new()),
        Ok((mut resolver, _)) => {
            let unknown = std::mem::take(&mut resolver.unknown);
            (
                resolver.into_rejection().diagnostics.into_iter().next(),
                unknown,
            )
        }
        Err(rejection) => (rejection.diagnostics.into_iter().next(), Vec::new()),
    }
}
