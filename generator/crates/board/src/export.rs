//! A view as a file to keep or a table to paste. Each says which view it is, and names stay text.

use serde_json::json;

use crate::{Board, Group, PHASES, Ranking, Row};

/// What a view can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
    Markdown,
    /// A `tabular`, which needs no package.
    Latex,
}

impl Ranking {
    /// These rows, in this order.
    pub fn export(&self, board: &Board, rows: &[&Row], format: Format) -> String {
        match format {
            Format::Csv => self.csv(board, rows),
            Format::Json => self.json(board, rows),
            Format::Markdown => self.markdown(board, rows),
            Format::Latex => self.latex(board, rows),
        }
    }

    fn markdown(&self, board: &Board, rows: &[&Row]) -> String {
        let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
        let (head, body) = table(board, rows, markdown_text, line);
        let rule = "| --: | :-- | :-- | --: | --: | --: | --: | --: |\n";
        let caption = markdown_text(&self.caption(board));
        format!("{head}{rule}{body}\n{caption}\n")
    }

    fn latex(&self, board: &Board, rows: &[&Row]) -> String {
        let line = |cells: &[String]| cells.join(" & ") + " \\\\\n";
        let (head, body) = table(board, rows, latex_text, line);
        let caption = latex_text(&self.caption(board));
        format!(
            "% {caption}\n\\begin{{tabular}}{{rllrrrrr}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
        )
    }

    fn system_ids<'a>(&self, board: &'a Board) -> Vec<&'a str> {
        self.systems
            .iter()
            .map(|&i| &*board.systems[i].id)
            .collect()
    }

    fn caption(&self, board: &Board) -> String {
        let weights = self
            .view
            .weights
            .shares()
            .map(|share| format!("{share:.3}"));
        format!(
            "SysMoBench, {} board, {} specs, {} of the runs; weights {}; systems {}.",
            board.id.as_str(),
            self.view.variant.as_str(),
            self.view.pick.as_str(),
            weights.join(", "),
            self.system_ids(board).join(", "),
        )
    }

    fn csv(&self, board: &Board, rows: &[&Row]) -> String {
        let number = |x: Option<f64>| x.map(|x| format!("{x:.4}")).unwrap_or_default();
        let mut out = String::from("rank,entry,name,organisation,kind,group,overall,p1,p2,p3,p4");
        for id in self.system_ids(board) {
            out += &format!(",{}", csv_field(&format!("sys_{id}")));
        }
        out += ",board,variant,runs,w1,w2,w3,w4\r\n";
        for row in rows {
            let entry = &board.entries[row.entry];
            let organisation = entry.organisation.as_deref().unwrap_or_default();
            let names = [
                &entry.id,
                &entry.name,
                organisation,
                entry.kind.as_str(),
                group_name(row),
            ];
            let scores = [row.overall].into_iter().chain(row.phases.0);
            let view = [
                board.id.as_str(),
                self.view.variant.as_str(),
                self.view.pick.as_str(),
            ];
            let mut fields = vec![row.rank.map(|rank| rank.to_string()).unwrap_or_default()];
            fields.extend(names.map(csv_field));
            fields.extend(scores.chain(row.by_system(self.view.weights)).map(number));
            fields.extend(view.map(String::from));
            fields.extend(self.view.weights.shares().map(Some).map(number));
            out += &(fields.join(",") + "\r\n");
        }
        out
    }

    fn json(&self, board: &Board, rows: &[&Row]) -> String {
        let systems = self.system_ids(board);
        let row = |row: &&Row| {
            let entry = &board.entries[row.entry];
            let scores = row.by_system(self.view.weights).map(|score| json!(score));
            let by_system: crate::Named = systems
                .iter()
                .map(|id| id.to_string())
                .zip(scores)
                .collect();
            let [p1, p2, p3, p4] = row.phases.0;
            json!({
                "rank": row.rank, "entry": entry.id, "name": entry.name,
                "organisation": entry.organisation, "kind": entry.kind.as_str(),
                "group": group_name(row), "overall": row.overall,
                "p1": p1, "p2": p2, "p3": p3, "p4": p4, "systems": by_system,
            })
        };
        let document = json!({
            "format": 1, "board": board.id.as_str(), "credit": board.credit,
            "variant": self.view.variant.as_str(), "runs": self.view.pick.as_str(),
            "weights": self.view.weights.shares(), "systems": systems,
            "rows": rows.iter().map(row).collect::<Vec<_>>(),
        });
        format!("{document:#}\n")
    }
}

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
fn csv_field(text: &str) -> String {
    let text = inert_text(text);
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

fn group_name(row: &Row) -> &'static str {
    match row.group {
        Group::Ranked => "ranked",
        Group::Bound => "bound",
        Group::Unranked(_) => "unranked",
    }
}

/// The header and the rows of a table for reading, with scores out of 100.
fn table(
    board: &Board,
    rows: &[&Row],
    escape: fn(&str) -> String,
    line: fn(&[String]) -> String,
) -> (String, String) {
    let mut header = ["Rank", "Entry", "Organisation", "Overall"]
        .map(String::from)
        .to_vec();
    header.extend((1..).zip(PHASES).map(|(n, name)| format!("P{n} {name}")));
    let mut body = String::new();
    for row in rows {
        let entry = &board.entries[row.entry];
        let note = if row.group == Group::Bound {
            " (bound)"
        } else {
            ""
        };
        let mut cells = vec![
            row.rank.map_or("--".into(), |rank| format!("{rank}{note}")),
            escape(&entry.name),
            escape(entry.organisation.as_deref().unwrap_or_default()),
        ];
        let percent = |x: Option<f64>| x.map_or("--".into(), |x| format!("{:.1}", 100.0 * x));
        cells.extend([row.overall].into_iter().chain(row.phases.0).map(percent));
        body += &line(&cells);
    }
    (line(&header), body)
}

fn markdown_text(text: &str) -> String {
    escape(text, |c| {
        "\\`*_[]<>|~&$#!:@".contains(c).then(|| format!("\\{c}"))
    })
}

fn latex_text(text: &str) -> String {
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
