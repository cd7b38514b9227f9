//! Text that was copied out of a chat or a web page.

use std::borrow::Cow;

/// The content of the one fenced block in a file, if only prose is around it. Every other line is
/// left empty, so that lines keep their numbers. Any other text is returned as it is.
pub fn unfenced(text: &str) -> Cow<'_, str> {
    let lines = || text.lines().enumerate();
    let mut fences = lines().filter(|(_, line)| line.starts_with("```"));
    let (Some((open, _)), Some((close, _)), None) = (fences.next(), fences.next(), fences.next())
    else {
        return text.into();
    };
    if !lines().all(|(at, line)| (open..=close).contains(&at) || is_prose(line)) {
        return text.into();
    }
    let kept = lines().take(close);
    kept.flat_map(|(at, line)| [if at > open { line } else { "" }, "\n"])
        .collect()
}

/// Whether a line cannot be a key of YAML, a piece of JSON or a row of a table.
fn is_prose(line: &str) -> bool {
    let Some(word) = line.split(' ').next().filter(|_| !line.trim().is_empty()) else {
        return true;
    };
    let starts_like_data = word.starts_with(|c: char| c.is_lowercase() || "{[\"".contains(c));
    let has_fields = word.trim_end_matches(',').contains([',', ';', '\t', '|']);
    !(word.is_empty() || starts_like_data || has_fields)
}

/// YAML in which the no-break spaces that indent, or that follow `:` or `-`, are plain ones.
pub(crate) fn with_plain_spaces(text: &str) -> String {
    let mut is_layout = true;
    let plain = |c| {
        let c = if is_layout && c == '\u{a0}' { ' ' } else { c };
        is_layout = matches!(c, '\n' | ':' | '-') || (is_layout && c == ' ');
        c
    };
    text.chars().map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fence_and_its_prose_go_and_the_lines_keep_their_numbers() {
        let pasted = "Sure, here it is:\n\n```yaml\na: 1\n```\nNote: it is short.\n";
        assert_eq!(unfenced(pasted), "\n\n\na: 1\n");
    }

    #[test]
    fn data_outside_the_fence_is_never_dropped() {
        for outside in ["b: 2", "  B: 2", "{}", "GPT,spin,1", "```\nb: 2\n```"] {
            let text = format!("```\na: 1\n```\n{outside}\n");
            assert_eq!(unfenced(&text), text);
        }
    }

    #[test]
    fn a_no_break_space_inside_a_value_stays() {
        let pasted = "a:\n\u{a0}\u{a0}-\u{a0}b:\u{a0}7\u{a0}B";
        assert_eq!(with_plain_spaces(pasted), "a:\n  - b: 7\u{a0}B");
    }
}
