//! Finds the table in a CSV file as a spreadsheet saves it: with any separator, under a title,
//! among empty rows, and with its columns in any order or case.

use anyhow::{Context, Result, bail, ensure};

use super::row::Row;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The header is looked for in this many records.
const MAX_TITLE_ROWS: usize = 100;

/// The limits of one file.
pub(super) const MAX_ROWS: usize = 10_000;
const MAX_COLUMNS: usize = 1_024;

/// The rows under a header.
pub(super) struct Table {
    /// The line of the header.
    pub(super) line: usize,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Row>,
}

/// The fields of one record, trimmed, and the line on which it starts.
struct Record {
    line: usize,
    fields: Vec<String>,
    has_open_quote: bool,
}

impl Table {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let found = SEPARATORS.into_iter().find_map(|separator| {
            let mut records = records(text, separator);
            let header = records
                .by_ref()
                .take(MAX_TITLE_ROWS)
                .find(Record::is_header)?;
            Some((header, records))
        });
        let (header, records) =
            found.context("no line is a header with the columns `model` and `system`")?;
        let columns = header.names();
        ensure!(
            columns.len() <= MAX_COLUMNS,
            "line {}: it has more than the limit of {MAX_COLUMNS} columns",
            header.line
        );
        for (i, name) in columns.iter().enumerate() {
            ensure!(
                name.is_empty() || !columns[..i].contains(name),
                "line {}: the column `{name}` is there twice",
                header.line
            );
        }
        let body = records.filter(|record| !record.is_blank() && record.names() != columns);
        let rows = body.take(MAX_ROWS + 1).map(|it| it.into_row(&columns));
        let rows: Vec<Row> = rows.collect::<Result<_>>()?;
        ensure!(
            rows.len() <= MAX_ROWS,
            "it has more than the limit of {MAX_ROWS} rows"
        );
        Ok(Self {
            line: header.line,
            columns,
            rows,
        })
    }

    pub(super) fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }
}

impl Record {
    fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| column_name(field)).collect()
    }

    fn is_header(&self) -> bool {
        let names = self.names();
        names.iter().any(|name| name == "model")
            && names.iter().filter(|n| !n.is_empty()).count() > 2
    }

    fn is_blank(&self) -> bool {
        self.fields.iter().all(String::is_empty)
    }

    fn into_row(self, columns: &[String]) -> Result<Row> {
        let line = self.line;
        ensure!(
            !self.has_open_quote,
            "line {line}: a quotation mark is never closed"
        );
        if self
            .fields
            .iter()
            .skip(columns.len())
            .any(|field| !field.is_empty())
        {
            bail!(
                "line {line}: it has {} fields and the header has {}; a field with the separator \
                 in it, such as a decimal comma, needs quotation marks",
                self.fields.len(),
                columns.len()
            );
        }
        Ok(Row::new(
            format!("line {line}"),
            columns.iter().cloned().zip(self.fields),
        ))
    }
}

/// A heading in the form in which the original benchmark writes it.
pub(super) fn column_name(heading: &str) -> String {
    let words = heading
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        let mut record = csv::StringRecord::new();
        // Text in memory, read without a fixed width, gives no error.
        reader.read_record(&mut record).ok()?.then_some(())?;
        let raw = &text[start.byte() as usize..reader.position().byte() as usize];
        let empty_lines = raw.bytes().take_while(|byte| *byte == b'\n').count();
        Some(Record {
            line: start.line() as usize + empty_lines,
            fields: record.iter().map(|field| field.trim().to_owned()).collect(),
            has_open_quote: raw.matches('"').count() % 2 == 1 && raw.trim().contains('\n'),
        })
    })
}
