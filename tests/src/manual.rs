//! Reads the manual, so that tests can run its examples as they are written.

use std::fs;

use crate::root;

/// The fenced blocks with this label, from a heading of a page of `docs/` to its next section.
pub fn blocks(page: &str, heading: &str, label: &str) -> Vec<String> {
    let text = fs::read_to_string(root().join("docs").join(page)).unwrap();
    let (_, rest) = text
        .split_once(&format!("# {heading}\n"))
        .unwrap_or_else(|| panic!("{page} has no heading {heading:?}"));
    let (section, fence) = (rest.split("\n## ").next().unwrap(), format!("```{label}\n"));
    let block = |rest: &str| rest.split_once("```").unwrap().0.to_owned();
    section.split(&fence).skip(1).map(block).collect()
}
