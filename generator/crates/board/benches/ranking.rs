//! Times the ranking and its statistics on 200 entries, against a frame of 16 ms.

use std::hint::black_box;
use std::time::Instant;

use board::{Board, Cell, Entry, Marks, Ranking, Run, Scores, System, View};

fn main() {
    let board = synthetic(200, 11);
    let ranking = Ranking::new(&board, &View::default());
    time("rank", || Ranking::new(&board, &View::default()));
    time("neighbours", || ranking.neighbours());
    time("bootstrap", || ranking.bootstrap());
    time("rank extremes", || ranking.rank_extremes());
}

fn time<T>(name: &str, work: impl Fn() -> T) {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times = [(); 5].map(once);
    times.sort();
    let millis = times[2].as_secs_f64() * 1e3;
    println!("{name:14} {millis:8.2} ms {:7.2} frames", millis / 16.0);
}

/// Entries of evenly spread skill, with noise from a fixed sequence.
fn synthetic(entries: u32, systems: u32) -> Board {
    let mut state = 1u64;
    let mut noise = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 40) as f64 / f64::from(1 << 24) - 0.5
    };
    let mut board = Board::default();
    for id in (0..systems).map(|i| i.to_string()) {
        board.systems.push(System {
            name: id.clone(),
            id,
            traced: true,
            ..System::default()
        });
    }
    for entry in 0..entries {
        let skill = f64::from(entry) / f64::from(entries);
        let cell = |system: &System| {
            let scores = Scores(
                [0.5, 0.2, 0.0, 0.0].map(|ease| Some((skill + ease + noise()).clamp(0.0, 1.0))),
            );
            let original = Marks {
                scores,
                ..Marks::default()
            };
            Cell {
                system: system.id.clone(),
                runs: vec![Run {
                    original,
                    ..Run::default()
                }],
            }
        };
        let cells = board.systems.iter().map(cell).collect();
        board.entries.push(Entry {
            cells,
            ..Entry::default()
        });
    }
    board
}
