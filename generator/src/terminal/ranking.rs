//! A ranking for the terminal.

use board::{Board, Group, Neighbours, Ranking, Row, Variant, View, Weights};

/// What is ranked, and how. `source` is what to call the board.
pub(crate) fn title(source: &str, board: &Board, ranking: &Ranking) -> String {
    let cells = board.entries.iter().flat_map(|entry| &entry.cells);
    let mut runs = cells.flat_map(|cell| &cell.runs);
    let variant = match runs.any(|run| run.repair.is_some()) {
        true => ranking.view.variant,
        false => Variant::Original,
    };
    let shares = ranking.view.weights.shares();
    let [w1, w2, w3, w4] = shares.map(|share| (share * 1e4).round() / 1e4);
    format!(
        "{source}: {} specs, {} of the runs, {} systems\nWeights: P1 {w1}, P2 {w2}, P3 {w3}, P4 {w4}\n\n",
        variant.as_str(),
        ranking.view.pick.as_str(),
        ranking.systems.len(),
    )
}

/// Each entry that has no rank, with the reason.
pub(crate) fn unranked(board: &Board, ranking: &Ranking) -> String {
    let line = |row: &Row| match &row.group {
        Group::Unranked(reason) => {
            let (id, reason) = (
                &board.entries[row.entry].id,
                reason.replace(char::is_control, " "),
            );
            Some(format!("not ranked: {id} ({reason})\n"))
        }
        _ => None,
    };
    ranking.rows.iter().filter_map(line).collect()
}

/// The first `top` of the rows that have a rank.
pub(crate) fn table(board: &Board, ranking: &Ranking, top: usize, compare: bool) -> String {
    let ranked = ranking.rows.iter().filter(|row| row.rank.is_some());
    let rows = Vec::from_iter(ranked.take(top));
    let id = |row: &Row| &board.entries[row.entry].id;
    let width = rows
        .iter()
        .map(|row| id(row).chars().count())
        .fold(5, usize::max);
    let baselines = if compare {
        baselines(board, &ranking.view)
    } else {
        Vec::new()
    };
    let mut text = format!(
        "rank  {:width$}  overall      P1      P2      P3      P4",
        "model"
    );
    text.extend(
        baselines
            .iter()
            .map(|(name, _)| format!("  {name:>11}  rank  change")),
    );
    for (i, row) in rows.iter().enumerate() {
        if row.group == Group::Bound && rows[..i].iter().all(|row| row.group != Group::Bound) {
            text += "\n\nScored through a binding, and ranked apart:";
        }
        let (rank, overall) = place(row);
        text += &format!("\n{rank:4}  {:width$}  {overall:7.4}", id(row));
        text.extend(row.phases.counted().map(|mean| format!("  {mean:.4}")));
        let others = baselines.iter().filter_map(|(_, it)| it.row(row.entry));
        text.extend(others.map(|other| comparison(rank, other)));
    }
    let Neighbours { differing, pairs } = ranking.neighbours();
    if pairs > 0 && ranking.systems.len() > 1 {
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
fn comparison(rank: u32, baseline: &Row) -> String {
    let (other_rank, overall) = place(baseline);
    let change = match i64::from(other_rank) - i64::from(rank) {
        0 => "=".to_owned(),
        gained => format!("{gained:+}"),
    };
    format!("  {overall:11.4}  {other_rank:4}  {change:>6}")
}

/// The rank and overall score of a row that has them.
fn place(row: &Row) -> (u32, f64) {
    (row.rank.unwrap_or(0), row.overall.unwrap_or(0.0))
}
