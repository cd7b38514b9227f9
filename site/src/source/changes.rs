//! Compares two texts by line, and changed lines by word.
//! Long unchanged stretches are set apart, so that a view can fold them.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices, get_diff_ratio};

/// The unchanged lines that stay in sight on each side of a change.
const CONTEXT: usize = 3;

/// Lines that share less than this of their words are unrelated, and marking words would be noise.
const RELATED: f32 = 0.5;

/// Lines of the old and the new text, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stretch {
    pub(super) kind: Kind,
    pub(super) old: Range<usize>,
    pub(super) new: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Context,
    Folded,
    Changed,
}

pub(super) fn stretches(old: &[&str], new: &[&str]) -> Vec<Stretch> {
    let operations = capture_diff_slices(Algorithm::Patience, old, new);
    let mut stretches = Vec::new();
    for (index, operation) in operations.iter().enumerate() {
        let (tag, old, new) = operation.as_tag_tuple();
        if tag != DiffTag::Equal {
            let kind = Kind::Changed;
            stretches.push(Stretch { kind, old, new });
            continue;
        }
        let length = old.len();
        let mut add = |kind, from: usize, to: usize| {
            let (old, new) = (
                old.start + from..old.start + to,
                new.start + from..new.start + to,
            );
            stretches.extend((from < to).then_some(Stretch { kind, old, new }));
        };
        let head = if index == 0 { 0 } else { CONTEXT };
        let tail = if index + 1 == operations.len() {
            0
        } else {
            CONTEXT
        };
        if length > head + tail + 1 {
            add(Kind::Context, 0, head);
            add(Kind::Folded, head, length - tail);
            add(Kind::Context, length - tail, length);
        } else {
            add(Kind::Context, 0, length);
        }
    }
    stretches
}

/// How many lines a unified diff shows outside its folds.
#[cfg(feature = "ssr")]
pub(crate) fn lines_in_sight(old: &str, new: &str) -> usize {
    let lines = |stretch: Stretch| match stretch.kind {
        Kind::Changed => stretch.old.len() + stretch.new.len(),
        Kind::Context => stretch.new.len(),
        Kind::Folded => 1,
    };
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines()));
    stretches(&old, &new).into_iter().map(lines).sum()
}

/// The byte ranges of the words that differ, in the old line and in the new.
pub(super) fn changed_words(old: &str, new: &str) -> [Vec<Range<usize>>; 2] {
    let (old, new) = (words(old), words(new));
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let mut marks = [Vec::new(), Vec::new()];
    if get_diff_ratio(&operations, old.len(), new.len()) < RELATED {
        return marks;
    }
    for operation in operations.iter().filter(|op| op.tag() != DiffTag::Equal) {
        marks[0].extend(bytes_of(&old, operation.old_range()));
        marks[1].extend(bytes_of(&new, operation.new_range()));
    }
    marks
}

fn bytes_of(words: &[&str], range: Range<usize>) -> Option<Range<usize>> {
    let offset = |count: usize| words[..count].iter().map(|word| word.len()).sum();
    (!range.is_empty()).then(|| offset(range.start)..offset(range.end))
}

/// Names, and each other character with the spaces after it.
fn words(line: &str) -> Vec<&str> {
    let in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut words = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let after = if in_name(first) {
            rest.trim_start_matches(in_name)
        } else {
            rest[first.len_utf8()..].trim_start_matches(' ')
        };
        words.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_changed_word_is_marked() {
        let (old, new) = ("/\\ pc[t] = \"idle\" ∧ x", "/\\ pc[t] = \"waiting\" ∧ x");
        let [removed, added] = changed_words(old, new);
        assert_eq!((removed.len(), added.len()), (1, 1));
        assert_eq!(&old[removed[0].clone()], "idle");
        assert_eq!(&new[added[0].clone()], "waiting");
    }

    #[test]
    fn far_lines_fold_and_none_is_lost() {
        let old: Vec<&str> = "a b c d e f g h i j k l".split(' ').collect();
        let mut new = old.clone();
        new[9] = "changed";
        let found = stretches(&old, &new);
        let found: Vec<_> = found.into_iter().map(|s| (s.kind, s.new)).collect();
        let expected = [
            (Kind::Folded, 0..6),
            (Kind::Context, 6..9),
            (Kind::Changed, 9..10),
            (Kind::Context, 10..12),
        ];
        assert_eq!(found, expected);
    }
}
