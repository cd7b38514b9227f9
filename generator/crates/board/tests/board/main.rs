//! The crate through its public interface, on small boards made here.

mod diffs;
mod exports;
mod forks;
mod rankings;
mod sequences;
mod statistics;

use board::{Board, Cell, Entry, Marks, Ranking, Run, Scores, System, View};

fn run(number: u32, scores: [f64; 4]) -> Run {
    let original = Marks {
        scores: Scores(scores.map(Some)),
        ..Marks::default()
    };
    Run {
        number,
        original,
        ..Run::default()
    }
}

/// The ranking in the view that these changes make of the canonical one.
fn ranking(board: &Board, change: impl FnOnce(&mut View)) -> Ranking {
    let mut view = View::default();
    change(&mut view);
    Ranking::new(board, &view)
}

/// A board whose entries have one run on each of the first systems `s0`, `s1` and so on.
fn board(entries: &[(&str, &[[f64; 4]])]) -> Board {
    let cell = |(i, scores): (usize, &[f64; 4])| Cell {
        system: format!("s{i}"),
        runs: vec![run(1, *scores)],
    };
    let entry = |(id, cells): &(&str, &[[f64; 4]])| Entry {
        id: id.to_string(),
        name: id.to_string(),
        cells: cells.iter().enumerate().map(cell).collect(),
        ..Entry::default()
    };
    let system = |i| System {
        id: format!("s{i}"),
        name: format!("S{i}"),
        traced: true,
        ..System::default()
    };
    let widths = entries.iter().map(|(_, cells)| cells.len());
    let systems = widths.max().unwrap_or(0);
    Board {
        systems: (0..systems).map(system).collect(),
        entries: entries.iter().map(entry).collect(),
        ..Board::default()
    }
}
