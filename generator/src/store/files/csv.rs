//! CSV as the original benchmark's Python writes it: CRLF, `1.0`, `True`, and nothing for null.

use anyhow::Result;

/// A value as one field.
pub(crate) trait Field {
    fn text(&self) -> String;
}

/// The fields of a row, from values of any mix of types.
macro_rules! fields {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::files::csv::Field::text(&$value)),*] };
}
pub(crate) use fields;

/// A whole table. The header is given as one line.
pub(crate) fn csv_text(
    header: &str,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    writer.write_record(header.split(','))?;
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}

/// Rounds the exact binary value to the nearest decimal, as Python's `round` does.
pub(crate) fn round(value: f64, places: usize) -> f64 {
    format!("{value:.places$}").parse().unwrap_or(value)
}

impl Field for f64 {
    fn text(&self) -> String {
        let point = if self.fract() == 0.0 { ".0" } else { "" };
        // Adding zero turns the negative zero of an empty sum into a plain one.
        format!("{}{point}", self + 0.0)
    }
}

impl Field for bool {
    fn text(&self) -> String {
        if *self { "True" } else { "False" }.to_owned()
    }
}

impl Field for u64 {
    fn text(&self) -> String {
        self.to_string()
    }
}

impl Field for usize {
    fn text(&self) -> String {
        self.to_string()
    }
}

impl Field for &str {
    fn text(&self) -> String {
        board::inert_text(self)
    }
}

impl Field for String {
    fn text(&self) -> String {
        self.as_str().text()
    }
}

impl<T: Field> Field for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }
}
