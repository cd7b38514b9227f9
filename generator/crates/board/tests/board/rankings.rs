//! Weights, ranks, sorting and statistics.

use board::{
    Board, Column, Group, Marks, Pick, RankRange, Ranking, Repair, Variant, View, Weights,
    WeightsError,
};

use crate::{board, ranking, run};

/// The rows as `id:rank`, in order.
fn ranks(board: &Board, view: &View) -> String {
    let ranking = Ranking::new(board, view);
    let rows = ranking.rows.iter().map(|row| {
        let rank = row.rank.map_or("-".into(), |rank| rank.to_string());
        format!("{}:{rank}", board.entries[row.entry].id)
    });
    rows.collect::<Vec<_>>().join(" ")
}

#[test]
fn weights_are_proportions() {
    assert_eq!("15, 15, 35, 35".parse(), Ok(Weights::CANONICAL));
    assert_eq!(Weights::new([f64::MAX; 4]), Ok(Weights::EQUAL));
    for (text, error) in [
        ("1,1,-1,1", WeightsError::Negative(2)),
        ("0,0,0,-0", WeightsError::AllZero),
        ("1,NaN,1,1", WeightsError::NotANumber(1)),
        ("inf,1,1,1", WeightsError::NotANumber(0)),
        ("1,1,1", WeightsError::Count(3)),
    ] {
        assert_eq!(text.parse::<Weights>(), Err(error));
    }
}

#[test]
fn ties_share_a_rank_despite_rounding() {
    let board = board(&[
        ("a", &[[0.3, 0.0, 0.0, 0.0]]),
        ("b", &[[0.1, 0.2, 0.0, 0.0]]),
        ("c", &[[0.1; 4]]),
        ("d", &[[0.0; 4]]),
    ]);
    assert_eq!(ranks(&board, &View::default()), "c:1 a:2 b:2 d:4");
}

#[test]
fn weights_move_ranks_and_report_the_change() {
    let board = board(&[
        ("a", &[[1.0, 1.0, 0.0, 0.0]]),
        ("b", &[[0.0, 0.0, 1.0, 1.0]]),
    ]);
    let ranking = ranking(&board, |view| view.weights = "1,0,0,0".parse().unwrap());
    let changes: Vec<_> = ranking
        .rows
        .iter()
        .map(|row| (row.entry, row.change))
        .collect();
    assert_eq!(changes, [(0, 1), (1, -1)]);
    assert_eq!(
        ranking.rank_extremes(),
        [Some(RankRange { best: 1, worst: 2 }); 2]
    );
}

#[test]
fn only_entries_that_cover_the_chosen_systems_are_ranked() {
    let mut board = board(&[("full", &[[0.5; 4]; 2]), ("part", &[[1.0; 4]])]);
    assert_eq!(ranks(&board, &View::default()), "full:1 part:-");
    let choosing = |id: &str| View {
        systems: vec![id.into()],
        ..View::default()
    };
    assert_eq!(ranks(&board, &choosing("s0")), "part:1 full:2");
    assert_eq!(ranks(&board, &choosing("unknown")), "full:1 part:-");
    board.systems[1].traced = false;
    assert_eq!(ranks(&board, &View::default()), "part:1 full:2");
}

#[test]
fn bound_entries_are_ranked_apart_and_a_tool_failure_is_no_zero() {
    let mut board = board(&[("a", &[[1.0; 4]]), ("b", &[[0.5; 4]]), ("c", &[[0.9; 4]])]);
    board.entries[0].cells[0].runs[0].bound = true;
    board.entries[2].cells[0].runs[0].incomplete = true;
    assert_eq!(ranks(&board, &View::default()), "b:1 a:1 c:-");
    let rows = Ranking::new(&board, &View::default()).rows;
    assert_eq!((&rows[1].group, rows[2].overall), (&Group::Bound, None));
}

#[test]
fn a_cell_counts_as_its_best_run_or_its_mean() {
    let runs = (1..).zip([0.25, 0.5, 0.5, 0.75, 1.0]);
    let mut cell = board::Cell {
        system: "s0".into(),
        runs: runs
            .map(|(number, score)| run(number, [score; 4]))
            .collect(),
    };
    cell.runs[3].bound = true;
    cell.runs[4].incomplete = true;
    let marks: Marks = cell.runs[1].original.repaired_by(run(0, [1.0; 4]).original);
    cell.runs[1].repair = Some(Repair {
        marks,
        ..Repair::default()
    });
    assert_eq!(cell.best().unwrap().number, 2);
    assert_eq!(
        cell.scores(Variant::Repaired, Pick::Best).counted(),
        [0.5, 0.5, 1.0, 1.0]
    );
    assert_eq!(
        cell.scores(Variant::Original, Pick::Mean).counted(),
        [1.25 / 3.0; 4]
    );
}

#[test]
fn a_models_failure_counts_as_0_and_does_not_displace_a_bound_spec() {
    let mut failed = run(1, [0.0; 4]);
    failed.failed_by = Some(board::Party::Model);
    for (bound, score) in [(false, 1.0), (true, 1.0), (false, 0.0)] {
        let mut written = run(2, [score; 4]);
        written.bound = bound;
        let cell = board::Cell {
            system: "s0".into(),
            runs: vec![failed.clone(), written],
        };
        assert_eq!(cell.best().unwrap().number, 2);
        let mean = cell.scores(Variant::Original, Pick::Mean);
        assert_eq!(mean.counted(), [score / 2.0; 4]);
    }
}

#[test]
fn an_entry_that_stopped_at_a_perfect_run_has_a_best_and_no_mean() {
    let mut board = board(&[("a", &[[1.0; 4], [0.5; 4]])]);
    board.entries[0].cells[0].runs[0].stopped_early = true;
    let row = |pick| ranking(&board, |view| view.pick = pick).rows.remove(0);
    assert_eq!(row(Pick::Best).rank, Some(1));
    let mean = row(Pick::Mean);
    assert_eq!((mean.rank, mean.overall), (None, None));
}

#[test]
fn an_agent_with_an_unconfined_run_is_ranked_apart() {
    let mut board = board(&[("free", &[[1.0; 4]]), ("kept", &[[0.5; 4]])]);
    for entry in &mut board.entries {
        entry.kind = board::Kind::Agent;
        entry.cells[0].runs[0].confined = true;
    }
    board.entries[0].cells[0].runs.push(run(2, [0.0; 4]));
    let rows = Ranking::new(&board, &View::default()).rows;
    let places = Vec::from_iter(rows.into_iter().map(|row| (row.entry, row.group, row.rank)));
    assert_eq!(
        places,
        [(1, Group::Ranked, Some(1)), (0, Group::Unconfined, Some(1))]
    );
}

#[test]
fn sorting_puts_missing_values_last_in_both_directions() {
    let mut board = board(&[("a", &[[0.9; 4]]), ("b", &[[0.5; 4]]), ("c", &[[0.1; 4]])]);
    board.entries[0].cells[0].runs[0].original.scores.0[2] = None;
    let ranking = Ranking::new(&board, &View::default());
    let order = |descending| -> Vec<_> {
        let rows = ranking.sorted(&board, Column::Phase(2), descending);
        rows.iter()
            .map(|row| (row.entry, row.rank.unwrap()))
            .collect()
    };
    assert_eq!(order(true), [(1, 2), (2, 3), (0, 1)]);
    assert_eq!(order(false), [(2, 3), (1, 2), (0, 1)]);
}

#[test]
fn the_bootstrap_is_paired_and_seeded() {
    // `a` beats `b` narrowly on every system, while both vary widely. `c` is flat between them.
    let board = board(&[
        (
            "a",
            &[[0.95; 4], [0.15; 4], [0.55; 4], [0.35; 4], [0.75; 4]],
        ),
        ("b", &[[0.9; 4], [0.1; 4], [0.5; 4], [0.3; 4], [0.69; 4]]),
        ("c", &[[0.52; 4]; 5]),
    ]);
    let ranking = Ranking::new(&board, &View::default());
    let results: Vec<_> = ranking.bootstrap().into_iter().flatten().collect();
    let ranges: Vec<_> = results
        .iter()
        .map(|r| (r.ranks.best, r.ranks.worst))
        .collect();
    assert_eq!(ranges, [(1, 2), (2, 3), (1, 3)]);
    assert!(results[0].overall.low < 0.4 && results[0].overall.high > 0.7);
    assert!(results[2].overall.high - results[2].overall.low < 1e-9);
    assert_eq!(ranking.bootstrap(), ranking.bootstrap());
    assert!(ranking.compare(0, 1).unwrap().is_significant());
    assert!(!ranking.compare(0, 2).unwrap().is_significant());
}

#[test]
fn the_gap_pairs_the_two_methods_of_one_model() {
    let mut board = board(&[
        ("read", &[[1.0; 4], [1.0, 1.0, 0.5, 1.0]]),
        ("recalled", &[[1.0, 1.0, 0.0, 1.0]; 2]),
        ("other", &[[0.0; 4]; 2]),
    ]);
    let origins = [("m", "direct_call"), ("m", "no_source"), ("n", "no_source")];
    for (entry, (model, method)) in board.entries.iter_mut().zip(origins) {
        (entry.model, entry.method) = (Some(model.into()), Some(method.to_owned().into()));
    }
    let gaps = board.source_gaps(&View::default());
    assert_eq!((gaps.len(), &*gaps[0].without_source), (1, "recalled"));
    assert_eq!(gaps[0].phases, [0.0, 0.0, 0.75, 0.0]);
    assert_eq!(
        gaps[0].by_system,
        [("s0".into(), 0.35), ("s1".into(), 0.175)]
    );
}
