//! The forks of one system count as one.

use board::{Board, BoardId, PatchVerdict, Ranking, View};

/// Three forks of the system `a`, then one each of `b` and `c`.
fn forks(entries: &[(&str, &[[f64; 4]])]) -> Board {
    let mut board = crate::board(entries);
    board.id = BoardId::Forks;
    for (system, family) in board.systems.iter_mut().zip(["a", "a", "a", "b", "c"]) {
        system.forked_from = Some(family.to_owned());
    }
    board
}

#[test]
fn every_figure_is_that_of_a_board_of_the_systems_means() {
    let all = |scores: &[f64]| Vec::from_iter(scores.iter().map(|score| [*score; 4]));
    let forked = forks(&[
        ("x", &all(&[1.0, 0.5, 0.0, 1.0, 0.25])),
        ("y", &all(&[0.0, 0.0, 0.75, 0.5, 0.25])),
    ]);
    let plain = crate::board(&[
        ("x", &all(&[0.5, 1.0, 0.25])),
        ("y", &all(&[0.25, 0.5, 0.25])),
    ]);
    let figures = |board| {
        let ranking = Ranking::new(board, &View::default());
        (
            ranking.rows[0].overall,
            ranking.bootstrap(),
            ranking.compare(0, 1),
        )
    };
    assert_eq!(figures(&forked), figures(&plain));
    assert_eq!(figures(&forked).2.unwrap().systems, 3);
}

#[test]
fn the_shares_read_and_solved_weigh_each_system_alike() {
    let mut board = forks(&[("x", &[[1.0; 4], [1.0; 4], [1.0; 4], [0.0; 4]])]);
    let verdicts = [PatchVerdict::Read, PatchVerdict::Recited];
    for cell in &mut board.entries[0].cells[..3] {
        cell.runs[0].patches = verdicts.map(|verdict| (String::new(), verdict)).into();
    }
    let ranking = Ranking::new(&board, &View::default());
    assert_eq!(ranking.rows[0].read, Some(0.25));
    assert_eq!(
        ranking.statistics(&board, &ranking.rows[0]).solved,
        Some(0.5)
    );

    let of_one = crate::ranking(&board, |view| view.systems = vec!["a".into()]);
    assert_eq!((of_one.systems.len(), of_one.rows[0].read), (3, Some(0.5)));
    assert_eq!(of_one.bootstrap(), [None]);
}
