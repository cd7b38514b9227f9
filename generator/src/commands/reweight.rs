//! `sysmobench reweight`: ranks a board under other weights, in the terminal.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use board::{Board, BoardId, Group, Neighbours, Pick, Ranking, Row, Variant, View, Weights};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::scoring;
use crate::store::DataArgs;
use crate::store::files::csv::{csv_text, fields, round};
use crate::terminal::exit::{self, Exit};
use crate::upstream::published::{Published, Source};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The weights of P1 to P4, in any proportions
    #[arg(
        long,
        value_name = "A,B,C,D",
        default_value = "0.15,0.15,0.35,0.35",
        allow_hyphen_values = true
    )]
    weights: Weights,
    /// Also show the ranks under the canonical and under equal weights, with the places gained
    #[arg(long)]
    compare: bool,
    /// Print only the first N rows
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Also write the whole ranking to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Rank this detail.csv or detail_repaired.csv instead of a board
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    input: Option<PathBuf>,
    /// The board to rank; `evaluated` first scores whatever has changed
    #[arg(long, value_parser = board_id(), default_value = "published")]
    board: BoardId,
    /// Count specs as they were written, without their repairs
    #[arg(long)]
    original: bool,
    /// Count the mean of a cell's runs, not the best
    #[arg(long)]
    mean: bool,
    /// Count only these systems
    #[arg(long, value_name = "ID", value_delimiter = ',', num_args = 1..)]
    systems: Vec<String>,
    #[command(flatten)]
    data: DataArgs,
}

fn board_id() -> impl TypedValueParser<Value = BoardId> {
    let names = [BoardId::Published, BoardId::Evaluated].map(BoardId::as_str);
    PossibleValuesParser::new(names).map(|name| match name == BoardId::Evaluated.as_str() {
        true => BoardId::Evaluated,
        false => BoardId::Published,
    })
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let board = args.load()?;
    let ranking = Ranking::new(&board, &args.view(&board)?);
    let (ranked, unranked): (Vec<&Row>, Vec<&Row>) =
        ranking.rows.iter().partition(|row| row.rank.is_some());
    if let Some(path) = &args.csv {
        let is_input = |input: &Path| input.canonicalize().ok() == path.canonicalize().ok();
        ensure!(
            !args.input.as_deref().is_some_and(is_input),
            "--csv would overwrite the input, {}",
            path.display()
        );
        // Not replaced atomically: it may be a pipe or a link, and can be made again.
        let written = std::fs::write(path, csv(&board, &ranked, args.weights)?);
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let shown = &ranked[..args.top.unwrap_or(usize::MAX).min(ranked.len())];
    exit::print(&(args.title(&board, &ranking) + &table(&board, &ranking, shown, args.compare)))?;
    // The published board always has some, which the site lists.
    let explains = args.input.is_some() || board.id == BoardId::Evaluated;
    for row in unranked.iter().filter(|_| explains) {
        if let Group::Unranked(reason) = &row.group {
            eprintln!(
                "not ranked: {} ({})",
                board.entries[row.entry].id,
                reason.replace(char::is_control, " ")
            );
        }
    }
    Ok(Exit::Done)
}

impl Args {
    fn load(&self) -> Result<Board> {
        let data = self.data.open()?;
        let sheet = if let Some(input) = &self.input {
            let mut table = Published::default();
            table.import(vec![Source::read(input)?], &data.built_in_published()?)?;
            table.sheet()
        } else if self.board == BoardId::Evaluated {
            scoring::evaluate(&data, &phases::Builtin, |_| Ok(()))?.sheet
        } else {
            data.published()?.sheet()
        };
        Ok(sheet.board)
    }

    fn view(&self, board: &Board) -> Result<View> {
        let traced = board.systems.iter().filter(|system| system.traced);
        let known: Vec<&str> = traced.map(|system| &*system.id).collect();
        for id in &self.systems {
            ensure!(
                known.contains(&&**id),
                "`{id}` is not one of the systems that count: {}",
                known.join(", ")
            );
        }
        Ok(View {
            weights: self.weights,
            variant: if self.original {
                Variant::Original
            } else {
                Variant::Repaired
            },
            pick: if self.mean { Pick::Mean } else { Pick::Best },
            systems: self.systems.clone(),
        })
    }

    fn title(&self, board: &Board, ranking: &Ranking) -> String {
        let source = match &self.input {
            Some(input) => input.display().to_string(),
            None => format!("The {} board", self.board.as_str()),
        };
        let mut runs = board
            .entries
            .iter()
            .flat_map(|e| &e.cells)
            .flat_map(|cell| &cell.runs);
        let has_repairs = runs.any(|run| run.repair.is_some());
        let variant = if has_repairs {
            ranking.view.variant
        } else {
            Variant::Original
        };
        let [w1, w2, w3, w4] = self.weights.shares().map(|share| round(share, 4));
        format!(
            "{source}: {} specs, {} of the runs, {} systems\nWeights: P1 {w1}, P2 {w2}, P3 {w3}, P4 {w4}\n\n",
            variant.as_str(),
            ranking.view.pick.as_str(),
            ranking.systems.len(),
        )
    }
}

fn table(board: &Board, ranking: &Ranking, rows: &[&Row], compare: bool) -> String {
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

/// The original benchmark's file. It has one list of ranks, so bound entries are listed with none.
fn csv(board: &Board, rows: &[&Row], weights: Weights) -> Result<Vec<u8>> {
    let line = |row: &&Row| {
        let (rank, overall) = place(row);
        let rank = (row.group == Group::Ranked).then_some(u64::from(rank));
        let mut line = fields![rank, board.entries[row.entry].id];
        let numbers = [overall]
            .into_iter()
            .chain(row.phases.counted())
            .chain(weights.shares());
        line.extend(numbers.flat_map(|number| fields![round(number, 4)]));
        line
    };
    let header = "rank,model,overall,p1_mean,p2_mean,p3_mean,p4_mean,w1,w2,w3,w4";
    csv_text(header, rows.iter().map(line))
}

/// The rank and overall score of a row that has them.
fn place(row: &Row) -> (u32, f64) {
    (row.rank.unwrap_or(0), row.overall.unwrap_or(0.0))
}
