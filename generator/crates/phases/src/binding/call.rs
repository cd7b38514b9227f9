//! Reads `Name` or `Name(a, b)`: the key of an action, or a disjunct that is listed under it.

/// A name with the texts of its arguments.
#[derive(Debug, PartialEq)]
pub(super) struct Call<'a> {
    pub(super) name: &'a str,
    pub(super) args: Vec<&'a str>,
}

impl<'a> Call<'a> {
    /// None if the text is anything more than one call.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '!';
        let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
        let args = match rest.trim_start() {
            "" => Vec::new(),
            rest => split(rest.strip_prefix('(')?.strip_suffix(')')?)?,
        };
        (!name.is_empty()).then_some(Self { name, args })
    }
}

/// Cuts at the commas outside brackets and strings. None if the brackets do not pair up.
fn split(list: &str) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0_usize, false);
    let mut chars = list.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let is_double = matches!(c, '<' | '>') && chars.next_if(|next| next.1 == c).is_some();
        match c {
            '"' => is_quoted = !is_quoted,
            '\\' if is_quoted => drop(chars.next()),
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            '<' if is_double => depth += 1,
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            '>' if is_double => depth = depth.checked_sub(1)?,
            ',' if depth == 0 => {
                parts.push(list[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(list[start..].trim());
    if parts == [""] {
        parts.clear();
    }
    (depth == 0 && !parts.contains(&"")).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_brackets_and_strings_do_not_cut() {
        let call = Call::parse(r#"Net!Send(<<a, b>>, "x,\")", [p |-> 1, q |-> F(2, 3)], _)"#);
        let args = ["<<a, b>>", r#""x,\")""#, "[p |-> 1, q |-> F(2, 3)]", "_"];
        assert_eq!(call.unwrap().args, args);
    }

    #[test]
    fn anything_beside_the_call_is_no_call() {
        for text in [
            r"A(c) /\ B(c)",
            r"A /\ x' = 1",
            r"\E c \in S : A(c)",
            "~A",
            "A(c",
            "A(c,)",
            "(A)",
        ] {
            assert_eq!(Call::parse(text), None, "{text}");
        }
    }
}
