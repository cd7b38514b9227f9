//! A view as a file to keep or a table to paste. Each says which view it is, and names stay text.

mod text;

use serde_json::json;
pub use text::inert_text;
use text::{csv_field, latex_text, markdown_text};

use crate::{
    Board, BoardId, Entry, Group, PHASES, RankRange, Ranking, Row, RunStatistics, Uncertainty, View,
};

/// What a view can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
    Markdown,
    /// A `tabular`, which needs no package.
    Latex,
}

struct Export<'a> {
    board: &'a Board,
    ranking: &'a Ranking,
    lines: Vec<Line<'a>>,
}

/// A row, with all that is said of it.
struct Line<'a> {
    row: &'a Row,
    entry: &'a Entry,
    bootstrap: Option<Uncertainty>,
    any_weights: Option<RankRange>,
    statistics: RunStatistics,
}

impl Ranking {
    /// These rows, in this order.
    pub fn export(&self, board: &Board, rows: &[&Row], format: Format) -> String {
        let (bootstrap, extremes) = (self.bootstrap(), self.rank_extremes());
        let lines = rows.iter().map(|row| Line {
            row,
            entry: &board.entries[row.entry],
            bootstrap: bootstrap[row.entry],
            any_weights: extremes[row.entry],
            statistics: self.statistics(board, row),
        });
        let export = Export {
            board,
            ranking: self,
            lines: lines.collect(),
        };
        match format {
            Format::Csv => export.csv(),
            Format::Json => export.json(),
            Format::Markdown => export.markdown(),
            Format::Latex => export.latex(),
        }
    }
}

impl Export<'_> {
    fn markdown(&self) -> String {
        let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
        let (head, body) = self.table(markdown_text, line);
        let rule = format!(
            "| --: | :-- | :-- |{} :-- |\n",
            " --: |".repeat(self.number_columns())
        );
        let caption = markdown_text(&self.caption());
        format!("{head}{rule}{body}\n{caption}\n")
    }

    fn latex(&self) -> String {
        let line = |cells: &[String]| cells.join(" & ") + " \\\\\n";
        let (head, body) = self.table(latex_text, line);
        let caption = latex_text(&self.caption());
        let numbers = "r".repeat(self.number_columns());
        format!(
            "% {caption}\n\\begin{{tabular}}{{rll{numbers}l}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
        )
    }

    fn number_columns(&self) -> usize {
        8 + usize::from(self.has_patches())
    }

    /// The header and the rows of a table for reading, with scores out of 100.
    fn table(&self, escape: fn(&str) -> String, join: fn(&[String]) -> String) -> (String, String) {
        let mut header = Vec::from(["Rank", "Entry", "Organisation", "Overall"].map(String::from));
        header.extend((1..).zip(PHASES).map(|(n, name)| format!("P{n} {name}")));
        header.extend(self.has_patches().then(|| "Patches read".to_owned()));
        header.extend(["95% interval", "Rank range", "Output tokens", "Note"].map(escape));
        let percent = |x: f64| format!("{:.1}", 100.0 * x);
        let or_dash = |text: Option<String>| text.unwrap_or("--".into());
        let mut body = String::new();
        for line in &self.lines {
            let (row, entry, bootstrap) = (line.row, line.entry, line.bootstrap);
            let rank = row.rank.map(|rank| match row.group {
                Group::Ranked => rank.to_string(),
                _ => format!("{rank} ({})", group_name(row)),
            });
            let organisation = entry.organisation.as_deref().unwrap_or_default();
            let mut cells = vec![or_dash(rank), escape(&entry.name), escape(organisation)];
            let scores = [row.overall].into_iter().chain(row.phases.0);
            cells.extend(scores.map(|score| or_dash(score.map(percent))));
            cells.extend(self.has_patches().then(|| or_dash(row.read.map(percent))));
            let interval = bootstrap.map(|it| [it.overall.low, it.overall.high].map(percent));
            cells.extend([
                or_dash(interval.map(|ends| ends.join(" to "))),
                or_dash(bootstrap.map(|it| format!("{} to {}", it.ranks.best, it.ranks.worst))),
                or_dash(row.tokens.map(|tokens| tokens.output.to_string())),
                escape(row.group.reason().unwrap_or_default()),
            ]);
            body += &join(&cells);
        }
        (join(&header), body)
    }

    fn has_patches(&self) -> bool {
        self.board.id == BoardId::Forks
    }

    fn system_ids(&self) -> Vec<&str> {
        let systems = self.ranking.systems.iter();
        systems.map(|&i| &*self.board.systems[i].id).collect()
    }

    fn caption(&self) -> String {
        let [board, variant, pick] = self.view_names();
        let shares = self.ranking.view.weights.shares();
        let weights = shares.map(|share| format!("{share:.3}")).join(", ");
        let systems = self.system_ids().join(", ");
        format!(
            "SysMoBench, {board} board, {variant} specs, {pick} of the runs; weights {weights}; systems {systems}."
        )
    }

    /// Which board, which specs and which runs.
    fn view_names(&self) -> [&str; 3] {
        let View { variant, pick, .. } = self.ranking.view;
        [self.board.id.as_str(), variant.as_str(), pick.as_str()]
    }

    fn csv(&self) -> String {
        let view = &self.ranking.view;
        let pass_counts = self.lines.iter().map(|line| line.statistics.pass_at.len());
        let most_runs = pass_counts.max().unwrap_or(0);
        let mut out = String::from("rank,entry,name,organisation,kind,group,overall,p1,p2,p3,p4");
        for id in self.system_ids() {
            out += &format!(",{}", csv_field(&format!("sys_{id}")));
        }
        out += ",board,variant,runs,w1,w2,w3,w4,unranked,overall_low,overall_high,rank_best,\
            rank_worst,any_weights_best,any_weights_worst,tokens_in,tokens_out,total_runs,\
            incomplete_runs,total_tokens_in,total_tokens_out,total_cost_usd,spread,solved";
        out.extend(self.has_patches().then_some(",patches_read"));
        out.extend((1..=most_runs).map(|k| format!(",pass_at_{k}")));
        let number = |x: Option<f64>| x.map(|x| format!("{x:.4}")).unwrap_or_default();
        let count = |n: Option<u64>| n.map(|n| n.to_string()).unwrap_or_default();
        for line in &self.lines {
            let (row, entry, bootstrap) = (line.row, line.entry, line.bootstrap);
            let statistics = &line.statistics;
            let organisation = entry.organisation.as_deref().unwrap_or_default();
            let names = [
                &entry.id,
                &entry.name,
                organisation,
                entry.kind.as_str(),
                group_name(row),
            ];
            let scores = [row.overall].into_iter().chain(row.phases.0);
            let mut fields = vec![count(row.rank.map(u64::from))];
            fields.extend(names.map(csv_field));
            fields.extend(scores.chain(row.by_system(view.weights)).map(number));
            fields.extend(self.view_names().map(String::from));
            fields.extend(view.weights.shares().map(Some).map(number));
            fields.push(csv_field(row.group.reason().unwrap_or_default()));
            let (low, high) = bootstrap
                .map(|it| (it.overall.low, it.overall.high))
                .unzip();
            fields.extend([low, high].map(number));
            for range in [bootstrap.map(|it| it.ranks), line.any_weights] {
                let (best, worst) = range.map(|it| (it.best.into(), it.worst.into())).unzip();
                fields.extend([best, worst].map(count));
            }
            let [of_one, of_all] = [row.tokens, statistics.tokens]
                .map(|tokens| [tokens.map(|it| it.input), tokens.map(|it| it.output)]);
            let runs = [statistics.runs, statistics.incomplete].map(|n| Some(n as u64));
            fields.extend([of_one, runs, of_all].concat().into_iter().map(count));
            fields.extend([statistics.cost_usd, statistics.spread, statistics.solved].map(number));
            fields.extend(self.has_patches().then(|| number(row.read)));
            fields.extend((0..most_runs).map(|k| number(statistics.pass_at.get(k).copied())));
            out += &format!("\r\n{}", fields.join(","));
        }
        out + "\r\n"
    }

    fn json(&self) -> String {
        let (view, systems) = (&self.ranking.view, self.system_ids());
        let row = |line: &Line| {
            let Line { row, entry, .. } = line;
            let scores = row.by_system(view.weights).map(|score| json!(score));
            let ids = systems.iter().map(|id| id.to_string());
            let by_system: crate::Named = ids.zip(scores).collect();
            let [p1, p2, p3, p4] = row.phases.0;
            json!({
                "rank": row.rank, "entry": entry.id, "name": entry.name,
                "organisation": entry.organisation, "kind": entry.kind.as_str(),
                "group": group_name(row), "overall": row.overall,
                "p1": p1, "p2": p2, "p3": p3, "p4": p4, "systems": by_system,
                "unranked": row.group.reason(), "bootstrap": line.bootstrap,
                "ranks_over_all_weights": line.any_weights, "tokens": row.tokens,
                "statistics": line.statistics, "patches_read": row.read,
            })
        };
        let document = json!({
            "format": 1, "board": self.board.id.as_str(), "credit": self.board.credit,
            "variant": view.variant.as_str(), "runs": view.pick.as_str(),
            "weights": view.weights.shares(), "systems": systems,
            "rows": self.lines.iter().map(row).collect::<Vec<_>>(),
        });
        format!("{document:#}\n")
    }
}

fn group_name(row: &Row) -> &'static str {
    match row.group {
        Group::Ranked => "ranked",
        Group::Bound => "bound",
        Group::Unconfined => "unconfined",
        Group::Unranked(_) => "unranked",
    }
}
