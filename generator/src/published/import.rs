//! Takes in the original benchmark's `data.json`, `detail.csv` and `detail_repaired.csv`. Only
//! measured figures are kept: overall scores are recomputed, and paths and report text dropped.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use board::{Scores, Weights};
use phases::input::{check_format, unfenced};
use serde_json::Value;

use super::Published;
use super::row::{self, DecimalMark, Row};
use super::table::{Table, column_name};
use crate::files::{self, suggestion};
use crate::tables::{Figures, Repaired};

/// How far a stated overall score may be from its phases', since a spreadsheet may round them.
const ROUNDING: f64 = 0.011;

/// The limits of one file, and of the board that it goes into.
const MAX_BYTES: u64 = 16 << 20;
pub(super) const MAX_ROWS: usize = 10_000;
const MAX_ENTRIES: usize = 1_000;
const MAX_SYSTEMS: usize = 200;

const SOURCES: [&str; 2] = ["original", "repaired"];
const STATUSES: [&str; 5] = ["none", "minor", "moderate", "heavy", "unrepairable"];

/// The kinds of file, in the order in which they are applied. A CSV file is what people edit, so
/// it overrides the JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layout {
    Json,
    Detail,
    Repaired,
}

impl Layout {
    /// The columns of P1 to P4.
    fn phases(self) -> [&'static str; 4] {
        match self {
            Self::Repaired => ["p1", "p2", "p3", "p4"],
            _ => [
                "phase1_score",
                "phase2_score",
                "phase3_final_score",
                "phase3b_score",
            ],
        }
    }

    fn overall(self) -> (&'static str, Weights) {
        match self {
            Self::Repaired => ("overall", Weights::CANONICAL),
            _ => ("overall_score", Weights::EQUAL),
        }
    }

    fn columns(self) -> impl Iterator<Item = &'static str> {
        let others = match self {
            Self::Repaired => "p3_source p4_source repair_status edits tv_workspace wv_workspace",
            _ => {
                "phase2_coverage phase2_runtime_check_passed phase3_tv_rate phase3_wv_rate \
                phase3_audit_run gen_tokens_in gen_tokens_out tv_agent_cost_usd wv_agent_cost_usd \
                tv_agent_duration_s wv_agent_duration_s best_run_spec_path tv_workspace_path \
                wv_workspace_path"
            }
        };
        ["model", "system", self.overall().0]
            .into_iter()
            .chain(self.phases())
            .chain(others.split(' '))
    }
}

/// A file to import, split into rows.
pub(crate) struct Source {
    name: String,
    layout: Layout,
    as_of: Option<String>,
    rows: Vec<(Row, JsonOnly)>,
}

/// What `data.json` says of a row beyond its columns.
#[derive(Default)]
struct JsonOnly {
    abandoned: bool,
    audit_findings: Vec<String>,
    notes: Vec<String>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = files::read_limited(path, MAX_BYTES)?;
        let (text, name) = (unfenced(&text), path.display().to_string());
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

    fn at(&self, row: &Row) -> String {
        format!("{}: {}", self.name, row.place)
    }

    fn from_csv(text: &str, name: &str) -> Result<Self> {
        let table = Table::parse(text)?;
        let line = table.line;
        let is_repaired = Layout::Repaired
            .phases()
            .iter()
            .any(|column| table.has(column));
        let layout = if is_repaired {
            Layout::Repaired
        } else {
            Layout::Detail
        };
        ensure!(
            !table.has("n_systems") && !table.has("systems_evaluated"),
            "this is a summary, with no cells; give detail.csv or detail_repaired.csv"
        );
        let is_unknown =
            |column: &&str| !column.is_empty() && layout.columns().all(|c| c != *column);
        let unknown = table.columns.iter().map(String::as_str).filter(is_unknown);
        for column in ["system"].into_iter().chain(layout.phases()) {
            if !table.has(column) {
                let others: Vec<&str> = unknown.clone().collect();
                let found = if others.is_empty() {
                    ""
                } else {
                    "; not understood: "
                };
                bail!(
                    "line {line}: the column `{column}` is missing{found}{}",
                    others.join(", ")
                );
            }
        }
        for column in unknown {
            let hint = suggestion(column, layout.columns());
            eprintln!("warning: {name}: line {line}: the column `{column}` is not read{hint}");
        }
        let rows = table
            .rows
            .into_iter()
            .map(|row| (row, JsonOnly::default()))
            .collect();
        Ok(Self {
            name: name.to_owned(),
            layout,
            as_of: None,
            rows,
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
            checked.map_err(|error| anyhow!(error.message))?;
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
            layout: Layout::Json,
            as_of,
            rows,
        })
    }

    fn read_cell(&self, row: &Row, mark: DecimalMark, cell: &mut Figures) -> Result<Scores> {
        let mut scores = Scores::default();
        for (score, column) in scores.0.iter_mut().zip(self.layout.phases()) {
            *score = row.get(column, row::score)?;
        }
        let (count, amount) = (
            |text: &str| mark.count(text),
            |text: &str| mark.amount(text),
        );
        if self.layout == Layout::Repaired {
            let mut edits = None;
            row.update(&mut edits, "edits", count)?;
            cell.repaired = Some(Repaired {
                scores,
                p3_source: row.keyword("p3_source", &SOURCES)?,
                p4_source: row.keyword("p4_source", &SOURCES)?,
                status: row.keyword("repair_status", &STATUSES)?,
                edits,
            });
            return Ok(scores);
        }
        cell.scores = Some(scores);
        let mut audited = Some(cell.audited);
        row.update(&mut audited, "phase3_audit_run", row::flag)?;
        cell.audited = audited.unwrap_or(false);
        row.update(
            &mut cell.runtime_check_passed,
            "phase2_runtime_check_passed",
            row::flag,
        )?;
        row.update(&mut cell.selection_score, "phase_a_total", row::score)?;
        row.update(&mut cell.tokens_in, "gen_tokens_in", count)?;
        row.update(&mut cell.tokens_out, "gen_tokens_out", count)?;
        // Older files say `wv` for `tv`.
        for tv in ["wv", "tv"] {
            row.update(
                &mut cell.window_rate,
                &format!("phase3_{tv}_rate"),
                row::score,
            )?;
            row.update(
                &mut cell.agent_cost_usd,
                &format!("{tv}_agent_cost_usd"),
                amount,
            )?;
            row.update(
                &mut cell.agent_seconds,
                &format!("{tv}_agent_duration_s"),
                amount,
            )?;
            row.update(&mut cell.agent_turns, &format!("{tv}_agent_turns"), count)?;
        }
        Ok(scores)
    }

    /// Warns if the row's own overall score is not the one that will be shown.
    fn check_overall(&self, row: &Row, scores: Scores) {
        let (column, weights) = self.layout.overall();
        let overall = scores.overall(weights);
        if let Ok(Some(stated)) = row.get(column, row::score)
            && (stated - overall).abs() > ROUNDING
        {
            let at = self.at(row);
            eprintln!(
                "warning: {at}: `{column}` is {stated}, but its phases give {overall:.4}, which is used"
            );
        }
    }
}

impl Published {
    /// Adds the sources' cells, and updates those that are already here. Entries and systems that
    /// `known` has get their display names from it. Returns the number of rows read.
    pub(crate) fn import(&mut self, mut sources: Vec<Source>, known: &Self) -> Result<usize> {
        sources.sort_by_key(|source| source.layout);
        let mut seen = HashMap::new();
        for source in &sources {
            let columns = source.layout.phases();
            let scores = source
                .rows
                .iter()
                .flat_map(|(row, _)| columns.map(|c| row.text(c)));
            let mark = DecimalMark::of(scores.flatten());
            self.as_of = source.as_of.clone().or(self.as_of.take());
            for (row, extra) in &source.rows {
                let (id, system) = self.identify(row, known).with_context(|| source.at(row))?;
                let key = (source.layout as u8, id.clone(), system.clone());
                if let Some(first) = seen.insert(key, source.at(row)) {
                    bail!(
                        "{}: {id} on {system} is a duplicate of {first}",
                        source.at(row)
                    );
                }
                ensure!(
                    (self.entries.len() < MAX_ENTRIES || self.entries.contains_key(&id))
                        && self.systems.len() <= MAX_SYSTEMS,
                    "{}: a board has a limit of {MAX_ENTRIES} entries and {MAX_SYSTEMS} systems",
                    source.at(row)
                );
                let entry = self.entries.entry(id).or_default();
                let cell = entry.cells.entry(system).or_default();
                let scores = source
                    .read_cell(row, mark, cell)
                    .with_context(|| source.at(row))?;
                source.check_overall(row, scores);
                if source.layout == Layout::Json {
                    entry.abandoned = extra.abandoned;
                    cell.audit_findings.clone_from(&extra.audit_findings);
                    cell.notes.clone_from(&extra.notes);
                }
            }
        }
        self.borrow_names(known);
        Ok(seen.len())
    }

    /// The row's entry and system. An id that differs from a known one only in case is that one.
    fn identify(&mut self, row: &Row, known: &Self) -> Result<(String, String)> {
        let spelled = |column: &str, ids: &mut dyn Iterator<Item = &String>| {
            let text = row.name(column)?;
            let mut same = ids.filter(|id| id.eq_ignore_ascii_case(text));
            anyhow::Ok(same.next().map_or(text, String::as_str).to_owned())
        };
        let id = spelled(
            "model",
            &mut self.entries.keys().chain(known.entries.keys()),
        )?;
        let system = spelled(
            "system",
            &mut self.systems.keys().chain(known.systems.keys()),
        )?;
        let name = known.systems.get(&system).unwrap_or(&system);
        self.systems
            .entry(system.clone())
            .or_insert_with(|| name.clone());
        Ok((id, system))
    }

    fn borrow_names(&mut self, known: &Self) {
        for (id, entry) in &mut self.entries {
            if let Some(known_entry) = known.entries.get(id) {
                entry.name = entry.name.take().or(known_entry.name.clone());
                entry.organisation = entry
                    .organisation
                    .take()
                    .or(known_entry.organisation.clone());
                self.credit = self.credit.take().or(known.credit.clone());
            }
        }
    }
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
