//! Small pieces of the TLA+ and the sentences that this crate writes.

/// An operator with its arguments, as TLA+ writes it.
pub fn applied(name: &str, args: impl IntoIterator<Item = impl ToString>) -> String {
    match listed(args).as_str() {
        "" => name.to_owned(),
        args => format!("{name}({args})"),
    }
}

pub fn tuple(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("<<{}>>", listed(items))
}

/// The items, with commas between them.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// Puts a formula between two texts, keeping its bullets aligned.
pub fn wrapped(before: &str, formula: &str, after: &str) -> String {
    let indent = format!("\n{}", " ".repeat(before.chars().count()));
    format!("{before}{}{after}", formula.replace('\n', &indent))
}

/// White space that is as wide as `text`, tabs included.
pub fn blank(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c == '\t' { c } else { ' ' }).collect()
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
