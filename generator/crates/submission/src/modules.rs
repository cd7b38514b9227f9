//! Finds the modules in a text, and those that a module needs. Neither takes a parse, so a spec
//! with a syntax error keeps its helpers for the repair.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// A longer name could not be that of a file.
const LONGEST_NAME: usize = 200;

/// Each outermost module that has both its header and its closing line.
pub(crate) fn complete(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let mut open = Vec::new();
    let mut found: Vec<RangeInclusive<usize>> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if line.trim_start().starts_with("----") && line.contains("MODULE") {
            open.push(at);
        } else if line.trim_start().starts_with("====")
            && let Some(start) = open.pop()
        {
            found.truncate(found.partition_point(|earlier| *earlier.start() < start));
            found.push(start..=at);
        }
    }
    let texts = found
        .into_iter()
        .map(|range| lines[range].join("\n") + "\n");
    texts.collect()
}

/// The names after `EXTENDS` and `INSTANCE`.
pub(crate) fn imports(module: &str) -> Vec<String> {
    let (mut names, mut in_list) = (Vec::new(), false);
    for pair in tla_syntax::lexemes(module).windows(2) {
        let (before, word) = (pair[0].text, &pair[1]);
        in_list = before == "EXTENDS" || in_list && (before == "," || word.text == ",");
        if (in_list || before == "INSTANCE") && word.is_name && word.text.len() <= LONGEST_NAME {
            names.push(word.text.to_owned());
        }
    }
    names
}

/// The modules that `spec` needs, directly or through one another, and that `find` has.
pub(crate) fn needed_by<E>(
    spec: &str,
    mut find: impl FnMut(&str) -> Result<Option<String>, E>,
) -> Result<BTreeMap<String, String>, E> {
    let mut asked = BTreeSet::from_iter(tla_syntax::module_name(spec).map(str::to_owned));
    let (mut pending, mut found) = (imports(spec), BTreeMap::new());
    while let Some(name) = pending.pop() {
        if asked.insert(name.clone())
            && let Some(text) = find(&name)?
        {
            pending.extend(imports(&text));
            found.insert(name, text);
        }
    }
    Ok(found)
}
