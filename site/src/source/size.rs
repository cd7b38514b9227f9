//! The size past which a text is shown plain, since highlighting and comparing it would make a page
//! of hundreds of megabytes, or take minutes.

const MOST_BYTES: usize = 200_000;
const MOST_LINES: usize = 5_000;
const LONGEST_LINE: usize = 10_000;

pub(crate) fn is_oversized(text: &str) -> bool {
    text.len() > MOST_BYTES
        || text.lines().count() > MOST_LINES
        || text.lines().any(|line| line.len() > LONGEST_LINE)
}
