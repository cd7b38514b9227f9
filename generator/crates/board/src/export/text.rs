//! Keeps a name text in a spreadsheet, in Markdown and in LaTeX.

/// Text that a spreadsheet will not run as a formula, even one that splits fields at `;` or tabs.
pub fn inert_text(text: &str) -> String {
    let guarded = |part| {
        let is_formula = str::trim_start(part).starts_with(['=', '+', '-', '@']);
        [if is_formula { "'" } else { "" }, part]
    };
    let parts = text.split_inclusive([';', '\t', '\r', '\n']);
    parts.flat_map(guarded).collect()
}

/// Quoted here, to keep the `csv` crate out of what the browser downloads.
pub(super) fn csv_field(text: &str) -> String {
    let text = inert_text(text);
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

pub(super) fn markdown_text(text: &str) -> String {
    escape(text, |c| {
        "\\`*_[]<>|~&$#!:@".contains(c).then(|| format!("\\{c}"))
    })
}

pub(super) fn latex_text(text: &str) -> String {
    escape(text, |c| {
        let command = match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => return Some(format!("\\{c}")),
            '\\' => "textbackslash",
            '~' => "textasciitilde",
            '^' => "textasciicircum",
            '<' => "textless",
            '>' => "textgreater",
            '|' => "textbar",
            _ => return None,
        };
        Some(format!("\\{command}{{}}"))
    })
}

/// The text on one line, with its special characters replaced.
fn escape(text: &str, special: impl Fn(char) -> Option<String>) -> String {
    let plain = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    plain
        .map(|c| special(c).unwrap_or_else(|| c.into()))
        .collect()
}
