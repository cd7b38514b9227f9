//! Checks what a task says of its system's source, as far as that is at hand: the pinned hashes, the
//! ranges that the prompt shows, and the lines that its actions and rules cite.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use phases::Conclusion;
use task::manifest::{FILE, Lines};
use task::{SourceFile, Task};

use super::{Data, files, sources};

/// The source is a checkout in `folder`, else whatever an earlier prompt fetched. Nothing is fetched.
pub(crate) fn check(task: &Task, data: &Data, folder: Option<&Path>) -> Conclusion {
    let (mut texts, mut faults) = (BTreeMap::new(), Vec::new());
    for file in task.source_files() {
        match sources::at_hand(task, file, data, folder) {
            Ok(Some(text)) => {
                faults.extend(range_past_the_end(file, &text));
                texts.insert(&*file.path, text);
            }
            Ok(None) => {}
            Err(error) => faults.push(format!("{error:#}")),
        }
    }
    if texts.is_empty() && folder.is_none() {
        return Conclusion::new(faults, "not checked: pass a checkout as --source-dir");
    }
    let (citations, mut checked) = (citations(task), 0);
    for (line, citation) in &citations {
        match check_citation(citation, task, &texts, folder) {
            Ok(is_at_hand) => checked += usize::from(is_at_hand),
            Err(error) => faults.push(format!("{FILE}:{line}: `{citation}`: {error:#}")),
        }
    }
    let (found, pinned, cited) = (texts.len(), task.source_files().len(), citations.len());
    let note = format!("{found} of {pinned} files, {checked} of {cited} citations");
    Conclusion::new(faults, note)
}

/// Each citation of the source, with the line of `task.yaml` on which its action or rule starts.
fn citations(task: &Task) -> Vec<(u32, &str)> {
    let mut citations = Vec::new();
    for action in task.contract().actions.values() {
        let source = action.source.as_deref();
        citations.extend(source.map(|source| (action.call.line, source)));
        let rules = action.forbidden.iter();
        citations.extend(rules.map(|rule| (rule.when.line, &*rule.source)));
    }
    citations
}

fn range_past_the_end(file: &SourceFile, text: &str) -> Option<String> {
    let count = text.lines().count();
    let last = file.lines.iter().map(|lines| *lines.0.end()).max()?;
    let path = &file.path;
    (last > count).then(|| format!("{FILE}: `lines` of {path} go up to {last}, but it has {count}"))
}

/// Checks that `path:line` names a line with something on it. Says whether the file was at hand.
fn check_citation(
    citation: &str,
    task: &Task,
    pinned: &BTreeMap<&str, String>,
    folder: Option<&Path>,
) -> Result<bool> {
    let parsed = citation.rsplit_once(':').and_then(|(path, lines)| {
        let lines = Lines::try_from(lines.to_owned()).ok()?;
        Some((path, lines.0))
    });
    let (path, lines) =
        parsed.context("a citation is a path and a line, such as `src/gate.rs:41`")?;
    let is_pinned = task.source_files().iter().any(|file| file.path == path);
    let text = match (pinned.get(path), folder) {
        (Some(text), _) => text.clone(),
        (None, Some(folder)) if !is_pinned => {
            ensure!(
                files::stays_inside(path),
                "it is not a path inside the repository"
            );
            files::read_text(&folder.join(path))?
        }
        (None, _) => return Ok(false),
    };
    let count = text.lines().count();
    ensure!(*lines.end() <= count, "the file has {count} lines");
    let first = text.lines().nth(lines.start() - 1).unwrap_or_default();
    ensure!(!first.trim().is_empty(), "that line is blank");
    Ok(true)
}
