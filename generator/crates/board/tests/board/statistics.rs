//! The spread between runs, pass@k, and totals.

use board::{Board, BoardId, Method, Pick, RunStatistics, View};
use proptest::prelude::*;

/// One entry, whose runs on each system have these scores in every phase.
fn with_runs(cells: &[&[f64]]) -> Board {
    let mut board = crate::board(&[("a", &vec![[0.0; 4]; cells.len()])]);
    board.id = BoardId::Evaluated;
    for (cell, scores) in board.entries[0].cells.iter_mut().zip(cells) {
        let run = |(number, score): (u32, &f64)| crate::run(number, [*score; 4]);
        cell.runs = (1..).zip(*scores).map(run).collect();
    }
    board
}

fn under(pick: Pick, board: &Board) -> RunStatistics {
    let ranking = crate::ranking(board, |view| view.pick = pick);
    ranking.statistics(board, &ranking.rows[0])
}

fn rounded(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    values
        .into_iter()
        .map(|x| (x * 1e4).round() / 1e4)
        .collect()
}

#[test]
fn a_worked_example() {
    let board = with_runs(&[&[1.0, 0.5, 0.0], &[0.5, 0.5, 0.5, 0.5]]);
    let found = under(Pick::Best, &board);
    assert_eq!((found.runs, found.solved), (7, Some(0.5)));
    // The squares add up to 0.5, over 2 + 3 degrees of freedom.
    assert_eq!(rounded(found.spread), [0.3162]);
    assert_eq!(rounded(found.pass_at), [0.1667, 0.3333, 0.5]);
    let first = &board.entries[0].cells[0];
    assert_eq!(rounded(first.spread(&View::default())), [0.5]);
}

#[test]
fn runs_that_were_picked_or_cut_short_give_no_estimate() {
    let changes: [fn(&mut Board); 3] = [
        |board| board.id = BoardId::Published,
        |board| board.entries[0].method = Some(Method::Imported),
        |board| board.entries[0].cells[0].runs[1].stopped_early = true,
    ];
    for change in changes {
        let mut board = with_runs(&[&[0.5, 1.0]]);
        change(&mut board);
        let found = under(Pick::Best, &board);
        assert_eq!(
            (found.spread, found.pass_at, found.solved),
            (None, vec![], Some(1.0))
        );
    }
}

#[test]
fn an_incomplete_run_costs_money_and_is_no_failed_attempt() {
    let mut board = with_runs(&[&[1.0, 1.0, 0.0]]);
    let runs = &mut board.entries[0].cells[0].runs;
    runs.iter_mut().for_each(|run| run.cost_usd = Some(2.0));
    runs[2].incomplete = true;
    let found = under(Pick::Best, &board);
    assert_eq!((found.incomplete, found.pass_at), (1, vec![1.0, 1.0]));
    assert_eq!(
        (found.cost_usd, found.cost_per_system_usd),
        (Some(6.0), Some(6.0))
    );
    assert_eq!(under(Pick::Mean, &board).cost_per_system_usd, Some(3.0));

    board.entries[0].cells[0].runs[0].cost_usd = None;
    assert_eq!(under(Pick::Best, &board).cost_usd, None);
}

proptest! {
    #[test]
    fn pass_at_k_is_the_share_of_all_choices_of_k_runs_that_hold_a_solved_one(runs in 1..9_u32, solved in 0..256_u32) {
        let scores = Vec::from_iter((0..runs).map(|run| f64::from(solved >> run & 1)));
        let found = under(Pick::Best, &with_runs(&[&scores])).pass_at;
        let counted = (1..=runs).map(|k| {
            let choices = (0..1_u32 << runs).filter(|choice| choice.count_ones() == k);
            let passing = choices.clone().filter(|choice| choice & solved != 0);
            passing.count() as f64 / choices.count() as f64
        });
        prop_assert_eq!(found.len(), runs as usize);
        prop_assert!(found.iter().zip(counted).all(|(a, b)| (a - b).abs() < 1e-12));
    }
}
