//! `sysmobench reweight`: ranks a board under other weights, in the terminal.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use board::{Board, BoardId, Pick, Ranking, Variant, View, Weights};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::commands::flags::DataArgs;
use crate::scoring::Evaluator;
use crate::terminal::exit::{self, Exit};
use crate::terminal::ranking as text;
use crate::upstream::published::{ImportFile, PublishedBoard};
use crate::upstream::reweighted;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The weights of P1 to P4, in any proportions; none negative, and not all zero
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
    /// Rank a table that `import` could read, without storing it
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    input: Option<PathBuf>,
    /// The board to rank
    #[arg(long, value_parser = board_id(), default_value = "published")]
    board: BoardId,
    /// Count specs as they were written, without their repairs
    #[arg(long)]
    original: bool,
    /// Count the mean of a cell's runs, not the best
    #[arg(long)]
    mean: bool,
    /// Count only these systems; on the board of forks, a system stands for all its forks
    #[arg(long, value_name = "ID", value_delimiter = ',', num_args = 1..)]
    systems: Vec<String>,
    #[command(flatten)]
    data: DataArgs,
}

fn board_id() -> impl TypedValueParser<Value = BoardId> {
    let named = |name: String| BoardId::ALL.into_iter().find(|id| id.as_str() == name);
    PossibleValuesParser::new(BoardId::ALL.map(BoardId::as_str))
        .map(move |name| named(name).unwrap_or_default())
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let board = args.load()?;
    let ranking = Ranking::new(&board, &args.view(&board)?);
    if let Some(path) = &args.csv {
        let is_input = |input: &Path| input.canonicalize().ok() == path.canonicalize().ok();
        ensure!(
            !args.input.as_deref().is_some_and(is_input),
            "--csv would overwrite the input, {}",
            path.display()
        );
        // Not replaced atomically: it may be a pipe or a link, and can be made again.
        let written = std::fs::write(path, reweighted::csv(&board, &ranking)?);
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let source = match &args.input {
        Some(input) => input.display().to_string(),
        None => format!("The {} board", args.board.as_str()),
    };
    let table = text::table(
        &board,
        &ranking,
        args.top.unwrap_or(usize::MAX),
        args.compare,
    );
    exit::print(&(text::title(&source, &board, &ranking) + &table))?;
    // The published board always has some, which the site lists.
    if args.input.is_some() || board.id != BoardId::Published {
        text::unranked(&board, &ranking).for_each(|line| eprintln!("{line}"));
    }
    Ok(Exit::Done)
}

impl Args {
    fn load(&self) -> Result<Board> {
        let data = self.data.open()?;
        Ok(if let Some(input) = &self.input {
            let mut table = PublishedBoard::default();
            table.import(vec![ImportFile::read(input)?], &data.built_in_published()?)?;
            table.tables().board
        } else if self.board != BoardId::Published {
            let evaluator = Evaluator {
                data: &data,
                engine: &phases::Builtin,
                reveals: false,
            };
            let (evaluation, _) = evaluator.evaluate(&[self.board], |_| Ok(()))?.remove(0);
            evaluation.board
        } else {
            data.published()?.tables().board
        })
    }

    fn view(&self, board: &Board) -> Result<View> {
        let traced = board.systems.iter().filter(|system| system.traced);
        let known = BTreeSet::from_iter(traced.flat_map(|system| [system.family(), &system.id]));
        for id in &self.systems {
            ensure!(
                known.contains(&**id),
                "`{id}` is not one of the systems that count: {}",
                Vec::from_iter(known).join(", ")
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
}
