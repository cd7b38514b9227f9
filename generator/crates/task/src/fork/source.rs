//! A patch's edits of the real source. Each names a line of the pinned file and the few tokens that
//! change there, so no passage of the source is stored.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::SourceFile;
use crate::error::{quoted, unknown};
use crate::manifest::Lines;
use crate::yaml::Text;

#[derive(Debug, Deserialize)]
#[serde(try_from = "Fields")]
pub(super) struct SourceEdit {
    pub(super) file: Text,
    /// One line if there is a text to find. Otherwise these lines are removed.
    pub(super) lines: RangeInclusive<usize>,
    pub(super) find: Option<String>,
    pub(super) replace: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    file: Text,
    line: Option<usize>,
    find: Option<String>,
    replace: Option<String>,
    remove: Option<Lines>,
}

impl TryFrom<Fields> for SourceEdit {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let lines = match (fields.line, &fields.find, &fields.replace, fields.remove) {
            (Some(line @ 1..), Some(find), _, None) if !find.is_empty() => line..=line,
            (None, None, None, Some(lines)) => lines.0,
            _ => return Err("an edit needs either `line` (from 1) and `find`, or only `remove`"),
        };
        Ok(Self {
            file: fields.file,
            lines,
            find: fields.find,
            replace: fields.replace.unwrap_or_default(),
        })
    }
}

impl SourceEdit {
    /// Replaces the file's name, which may be the end of a path, by the whole path. The prompt must
    /// show the lines, or no model could read the patch.
    pub(super) fn resolve(&mut self, files: &[SourceFile]) -> Result<(), String> {
        let name = &self.file.text;
        let ending = format!("/{name}");
        let found = match files.iter().find(|file| file.path == *name) {
            Some(file) => vec![file],
            None => files
                .iter()
                .filter(|file| file.path.ends_with(&ending))
                .collect(),
        };
        let paths = files.iter().map(|file| &*file.path);
        let file = match found[..] {
            [file] => file,
            [] => return Err(unknown("source file", name, paths)),
            _ => {
                let paths = quoted(found.iter().map(|file| &file.path));
                return Err(format!("`{name}` may be any of {paths}"));
            }
        };
        let (first, last) = (self.lines.start(), self.lines.end());
        let shows = |shown: &Lines| shown.0.contains(first) && shown.0.contains(last);
        if !file.lines.is_empty() && !file.lines.iter().any(shows) {
            return Err(format!(
                "the prompt does not show this part of {}",
                file.path
            ));
        }
        self.file.text.clone_from(&file.path);
        Ok(())
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.file.text == other.file.text
            && self.lines.start() <= other.lines.end()
            && other.lines.start() <= self.lines.end()
    }

    /// Makes the edit. `lines` has one element for each line of the pinned file, with its line end,
    /// so that earlier edits move no number. A removed line is empty.
    pub(super) fn apply(&self, lines: &mut [String]) -> Result<(), String> {
        let (file, first, count) = (&self.file, *self.lines.start(), lines.len());
        let edited = lines.get_mut(first - 1..*self.lines.end());
        let edited = edited.ok_or_else(|| format!("{file} has only {count} lines"))?;
        let Some(find) = &self.find else {
            edited.fill(String::new());
            return Ok(());
        };
        let line = &mut edited[0];
        let found = line.matches(find).count();
        if found != 1 {
            return Err(format!(
                "{file}:{first} has `{find}` {found} times, not once"
            ));
        }
        let indentation = &line[..line.len() - line.trim_start().len()];
        let replacement = self.replace.replace('\n', &format!("\n{indentation}"));
        *line = line.replacen(find, &replacement, 1);
        // A blank line would give the patch away.
        if line.trim().is_empty() {
            line.clear();
        }
        Ok(())
    }
}

/// The file as the prompt shows it once it has these edited `lines`: its ranges move with them.
pub(super) fn with_moved_ranges(file: &SourceFile, lines: &[String]) -> SourceFile {
    let length_of = |count| lines.iter().take(count).flat_map(|it| it.lines()).count();
    let moved =
        |range: &Lines| Lines(length_of(range.0.start() - 1) + 1..=length_of(*range.0.end()));
    let lines = file.lines.iter().map(moved).collect();
    SourceFile {
        lines,
        ..file.clone()
    }
}
