//! A ranking for the terminal.

use board::{Board, BoardId, Difference, Group, Neighbours, Ranking, Row, Variant, View, Weights};

use super::table::columns;

/// What is ranked, and how. `source` is what to call the board.
pub(crate) fn title(source: &str, board: &Board, ranking: &Ranking) -> String {
    let cells = board.entries.iter().flat_map(|entry| &entry.cells);
    let mut runs = cells.flat_map(|cell| &cell.runs);
    let variant = match runs.any(|run| run.marks(Variant::Repaired) != &run.original) {
        true => ranking.view.variant,
        false => Variant::Original,
    };
    let shares = ranking.view.weights.shares();
    let [w1, w2, w3, w4] = shares.map(|share| (share * 1e4).round() / 1e4);
    format!(
        "{source}: {} specs, {} of the runs, {} {}\nWeights: P1 {w1}, P2 {w2}, P3 {w3}, P4 {w4}\n\n",
        variant.as_str(),
        ranking.view.pick.as_str(),
        ranking.systems.len(),
        if board.id == BoardId::Forks {
            "forks"
        } else {
            "systems"
        },
    )
}

/// Each entry that has no rank, with the reason.
pub(crate) fn unranked(board: &Board, ranking: &Ranking) -> impl Iterator<Item = String> {
    let line = |row: &Row| {
        let reason = row.group.reason()?.replace(char::is_control, " ");
        let id = &board.entries[row.entry].id;
        Some(format!("not ranked: {id} ({reason})"))
    };
    ranking.rows.iter().filter_map(line)
}

/// The first `top` of the rows that have a rank.
pub(crate) fn table(board: &Board, ranking: &Ranking, top: usize, compare: bool) -> String {
    let ranked = ranking.rows.iter().filter(|row| row.rank.is_some());
    let rows = Vec::from_iter(ranked.take(top));
    let mut headings = Vec::from(["rank", "model", "overall", "P1", "P2", "P3", "P4"]);
    headings.extend((board.id == BoardId::Forks).then_some("read"));
    let baselines = compare.then(|| baselines(board, &ranking.view));
    let baselines = baselines.unwrap_or_default();
    headings.extend(baselines.iter().flat_map(|it| [it.0, "rank", "change"]));
    let fields = |row: &&Row| {
        let (rank, overall) = place(row);
        let mut fields = vec![rank.to_string(), board.entries[row.entry].id.clone()];
        let scores = [overall]
            .into_iter()
            .chain(row.phases.counted())
            .chain(row.read);
        fields.extend(scores.map(|score| format!("{score:.4}")));
        let others = baselines.iter().filter_map(|(_, it)| it.row(row.entry));
        fields.extend(others.flat_map(|other| comparison(rank, other)));
        fields
    };
    let headings = headings.into_iter().map(String::from).collect();
    let all = [headings].into_iter().chain(rows.iter().map(fields));
    let set = columns(all, |column| column != 1);
    let mut lines = set.lines();
    let mut text = lines.next().unwrap_or_default().to_owned();
    let mut group = &Group::Ranked;
    for (row, line) in rows.iter().zip(lines) {
        if std::mem::replace(&mut group, &row.group) != &row.group {
            text += match group {
                Group::Unconfined => "\n\nBy an agent that was not confined, and ranked apart:",
                _ => "\n\nScored through a binding, and ranked apart:",
            };
        }
        text += &format!("\n{line}");
    }
    let Neighbours { differing, pairs } = ranking.neighbours();
    if pairs > 0 && ranking.independent_systems() >= Difference::MIN_SYSTEMS {
        text += &format!(
            "\n\nA paired t-test at 5% tells apart {differing} of the {pairs} neighbouring pairs."
        );
    }
    text + "\n"
}

/// The rankings that `--compare` sets beside this view's, with their names.
fn baselines(board: &Board, view: &View) -> Vec<(&'static str, Ranking)> {
    let under = |weights| {
        let view = View {
            weights,
            ..view.clone()
        };
        Ranking::new(board, &view)
    };
    vec![
        ("canonical", under(Weights::CANONICAL)),
        ("equal", under(Weights::EQUAL)),
    ]
}

/// An entry's score and rank in a baseline, and the places that it has gained at `rank`.
fn comparison(rank: u32, baseline: &Row) -> [String; 3] {
    let (other_rank, overall) = place(baseline);
    let change = match i64::from(other_rank) - i64::from(rank) {
        0 => "=".to_owned(),
        gained => format!("{gained:+}"),
    };
    [format!("{overall:.4}"), other_rank.to_string(), change]
}

/// The rank and overall score of a row that has them.
fn place(row: &Row) -> (u32, f64) {
    (row.rank.unwrap_or(0), row.overall.unwrap_or(0.0))
}
