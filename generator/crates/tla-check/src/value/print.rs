//! Values as TLA+ text.
//! The text reads back as the same value in a module that extends `Integers` and `TLC`.

use std::fmt::{self, Display, Formatter, Write};

use super::{Form, Repr, Value};

/// How many characters of a value an error message quotes.
const QUOTED: usize = 120;

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, &Display::fmt)
    }
}

impl Value {
    /// The text, with what `name` says in place of each element, key and value.
    pub fn with_parts(&self, name: &dyn Fn(&Value) -> String) -> String {
        fmt::from_fn(|f| self.write(f, &|part, f| f.write_str(&name(part)))).to_string()
    }

    fn write(
        &self,
        f: &mut Formatter<'_>,
        part: &dyn Fn(&Value, &mut Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        match self.repr() {
            Repr::Unset => f.write_str("?"),
            Repr::Bool(truth) => f.write_str(if truth { "TRUE" } else { "FALSE" }),
            Repr::Int(number) => write!(f, "{number}"),
            Repr::String(name) => write_string(f, &name.text),
            Repr::Model(name) => f.write_str(&name.text),
            Repr::Set(items) => write_list(f, ["{", ", ", "}"], &items.values, part),
            Repr::Sequence(items) => write_list(f, ["<<", ", ", ">>"], &items.values, part),
            Repr::Symbolic(_) => self
                .as_symbolic()
                .map_or(Ok(()), |(form, operands)| write_symbolic(form, operands, f)),
            Repr::Map(items) => {
                let entries = items.keys().iter().zip(&items.values);
                if items.keys().iter().all(is_field_name) {
                    write_list(f, ["[", ", ", "]"], entries, |(key, value), f| {
                        write!(f, "{} |-> ", key.as_str().unwrap_or_default())?;
                        part(value, f)
                    })
                } else {
                    write_list(f, ["(", " @@ ", ")"], entries, |(key, value), f| {
                        part(key, f)?;
                        f.write_str(" :> ")?;
                        part(value, f)
                    })
                }
            }
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

fn write_symbolic(form: Form, operands: &[Value], f: &mut Formatter<'_>) -> fmt::Result {
    let (open, separator, close) = match form {
        Form::Nat => ("Nat", "", ""),
        Form::Int => ("Int", "", ""),
        Form::Strings => ("STRING", "", ""),
        Form::Any => ("Any", "", ""),
        Form::Range => ("(", "..", ")"),
        Form::Sequences => ("Seq(", "", ")"),
        Form::Subsets => ("(SUBSET ", "", ")"),
        Form::Functions => ("[", " -> ", "]"),
        Form::Tuples => ("(", " \\X ", ")"),
        Form::Union => ("(", " \\cup ", ")"),
        Form::Intersection => ("(", " \\cap ", ")"),
        Form::Difference => ("(", " \\ ", ")"),
        Form::Records => {
            let fields = operands[0].entries().unwrap_or_default();
            return write_list(f, ["[", ", ", "]"], fields, |(name, set), f| {
                write!(f, "{} : {set}", name.as_str().unwrap_or_default())
            });
        }
    };
    write_list(f, [open, separator, close], operands, fmt::Display::fmt)
}

fn write_list<T>(
    f: &mut Formatter<'_>,
    [open, separator, close]: [&str; 3],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        f.write_str(if index == 0 { "" } else { separator })?;
        write(item, f)?;
    }
    f.write_str(close)
}

fn write_string(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' => f.write_str("\\\""),
            '\\' => f.write_str("\\\\"),
            '\n' => f.write_str("\\n"),
            '\r' => f.write_str("\\r"),
            '\t' => f.write_str("\\t"),
            '\x0c' => f.write_str("\\f"),
            other => f.write_char(other),
        }?;
    }
    f.write_char('"')
}

fn is_field_name(key: &Value) -> bool {
    key.as_str().is_some_and(|text| {
        text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && text.chars().any(|c| c.is_ascii_alphabetic())
    })
}

impl Value {
    /// The kind and the start of the text, for a message: `the integer 3`.
    pub(crate) fn described(&self) -> String {
        let kind = match self.repr() {
            Repr::Unset => "unassigned value",
            Repr::Bool(_) => "Boolean",
            Repr::Int(_) => "integer",
            Repr::String(_) => "string",
            Repr::Model(_) => "model value",
            Repr::Set(_) | Repr::Symbolic(_) => "set",
            Repr::Sequence(_) => "sequence",
            Repr::Map(items) if items.keys().iter().all(is_field_name) => "record",
            Repr::Map(_) => "function",
        };
        format!("the {kind} {}", self.abridged())
    }

    pub fn abridged(&self) -> String {
        self.truncated(QUOTED)
    }

    pub(crate) fn truncated(&self, bytes: usize) -> String {
        let mut text = Abridged(String::new(), bytes);
        if write!(text, "{self}").is_err() {
            text.0.push_str("...");
        }
        text.0
    }
}

/// Refuses text beyond the limit, which also stops the printing of a huge value.
struct Abridged(String, usize);

impl Write for Abridged {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(self.1.saturating_sub(self.0.len()));
        self.0.push_str(&text[..fits]);
        (fits == text.len()).then_some(()).ok_or(fmt::Error)
    }
}
