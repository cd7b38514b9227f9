//! Splits the original benchmark's `data.json`, `detail.csv` or `detail_repaired.csv` into rows.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use task::yaml::check_format;

use super::layout::TableKind;
use super::row::{DecimalMark, Row};
use super::table::{MAX_ROWS, Table, column_name};
use crate::store::files::{self, suggestion};

const MAX_BYTES: u64 = 16 << 20;

/// A file to import, split into rows.
pub(crate) struct ImportFile {
    name: String,
    pub(super) layout: TableKind,
    pub(super) as_of: Option<String>,
    pub(super) rows: Vec<(Row, JsonOnly)>,
}

/// What `data.json` says of a row beyond its columns.
#[derive(Default)]
pub(super) struct JsonOnly {
    pub(super) abandoned: bool,
    pub(super) audit_findings: Vec<String>,
    pub(super) notes: Vec<String>,
}

impl ImportFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = files::read_limited(path, MAX_BYTES)?;
        let name = path.display().to_string();
        ensure!(!text.trim().is_empty(), "{name}: the file is empty");
        let is_json = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let parsed = match is_json || text.trim_start().starts_with('{') {
            true => Self::from_json(&text, &name),
            false => Self::from_csv(&text, &name),
        };
        let source = parsed.with_context(|| name.clone())?;
        ensure!(!source.rows.is_empty(), "{name}: the table has no rows");
        Ok(source)
    }

    /// Checks that its entries and systems can name folders.
    pub(crate) fn check_names(&self) -> Result<()> {
        self.rows.iter().try_for_each(|(row, _)| {
            let check = |what, column| files::check_name(what, row.name(column)?);
            let checked = check("an entry", "model").and_then(|()| check("a system", "system"));
            checked.with_context(|| self.at(row))
        })
    }

    /// Where a row is, for messages.
    pub(super) fn at(&self, row: &Row) -> String {
        format!("{}: {}", self.name, row.place)
    }

    pub(super) fn decimal_mark(&self) -> DecimalMark {
        let columns = self.layout.phases();
        let rows = self.rows.iter();
        let scores = rows.flat_map(|(row, _)| columns.map(|column| row.text(column)));
        DecimalMark::of(scores.flatten())
    }

    fn from_csv(text: &str, name: &str) -> Result<Self> {
        let table = Table::parse(text)?;
        ensure!(
            !table.has("n_systems") && !table.has("systems_evaluated"),
            "this is a summary, with no cells; give detail.csv or detail_repaired.csv"
        );
        let is_repaired = TableKind::Repaired.phases().iter().any(|it| table.has(it));
        let layout = if is_repaired {
            TableKind::Repaired
        } else {
            TableKind::Detail
        };
        check_columns(&table, layout, name)?;
        let rows = table.rows.into_iter();
        Ok(Self {
            name: name.to_owned(),
            layout,
            as_of: None,
            rows: rows.map(|row| (row, JsonOnly::default())).collect(),
        })
    }

    fn from_json(text: &str, name: &str) -> Result<Self> {
        let document: Value = text
            .parse()
            .context("it is not JSON, which has no NaN, comments or trailing commas")?;
        let version = document["schema_version"].as_f64().unwrap_or(0.0);
        ensure!(
            version <= 2.0,
            "it has schema_version {version}, and this release reads up to 2"
        );
        if let Some(format) = document["format"].as_u64() {
            let checked = check_format(name, 1, format.try_into().unwrap_or(u32::MAX));
            checked.map_err(|error| anyhow!(error.cause()))?;
        }
        let lists = ["rows", "primary_rows", "abandoned_rows"];
        ensure!(
            lists.iter().flat_map(|key| items(&document[key])).count() <= MAX_ROWS,
            "it has more than the limit of {MAX_ROWS} rows"
        );
        ensure!(
            lists.iter().any(|key| document[key].is_array()),
            "it has no list `primary_rows`"
        );
        let mut rows = Vec::new();
        for key in lists {
            for (number, item) in (1..).zip(items(&document[key])) {
                let fields = item.as_object().into_iter().flatten();
                let fields = fields.map(|(key, value)| (column_name(key), plain_text(value)));
                let findings =
                    items(&item["phase3_audit_bugs"]).map(|bug| plain_text(&bug["action"]));
                let extra = JsonOnly {
                    abandoned: key == "abandoned_rows",
                    audit_findings: findings.collect(),
                    notes: items(&item["notes"]).map(plain_text).collect(),
                };
                rows.push((Row::new(format!("row {number} of {key}"), fields), extra));
            }
        }
        let as_of = document["generated_at"].as_str().map(str::to_owned);
        Ok(Self {
            name: name.to_owned(),
            layout: TableKind::Json,
            as_of,
            rows,
        })
    }
}

/// A column that is missing is an error, and one that is unknown a warning.
fn check_columns(table: &Table, layout: TableKind, name: &str) -> Result<()> {
    let line = table.line;
    let is_unknown = |column: &&str| !column.is_empty() && layout.columns().all(|it| it != *column);
    let unknown = Vec::from_iter(table.columns.iter().map(String::as_str).filter(is_unknown));
    let mut needed = ["system"].into_iter().chain(layout.phases());
    if let Some(column) = needed.find(|column| !table.has(column)) {
        let missing = format!("line {line}: the column `{column}` is missing");
        if unknown.is_empty() {
            bail!(missing);
        }
        bail!("{missing}; not understood: {}", unknown.join(", "));
    }
    for column in unknown {
        let hint = suggestion(column, layout.columns());
        eprintln!("warning: {name}: line {line}: the column `{column}` is not read{hint}");
    }
    Ok(())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        _ => value.to_string(),
    }
}
