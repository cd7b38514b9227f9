//! Each mechanical mutant is its original with one small edit.

use task::mutants::{Mutation, mechanical};
use task::{Submission, Task};
use tla_syntax::ExprKind;

use crate::files;

fn spec(definitions: &str) -> Submission {
    let top = "---- MODULE m ----\nEXTENDS Naturals\nVARIABLES x, f\nUnused == x < 9";
    Submission::new(format!("{top}\n{definitions}\n====\n"), None)
}

/// The edited line of each mutant of this kind.
fn lines(definitions: &str, mutation: Mutation) -> Vec<String> {
    let mutants = mechanical(&spec(definitions)).into_iter();
    let chosen = mutants.filter(|mutant| mutant.mutation == mutation);
    let lines = chosen.map(|mutant| {
        let line = mutant.submission.spec.lines().nth(mutant.line as usize - 1);
        task::text::one_line(line.unwrap())
    });
    lines.collect()
}

#[test]
fn each_kind_makes_its_edits_in_what_next_uses() {
    let next = "Ready == (x < 3) /\\ ~(x \\in f[1])\nNext == Ready /\\ x' = 0 /\\ f' = [f EXCEPT ![x] = x]";
    assert_eq!(
        lines(next, Mutation::Comparison),
        [
            "Ready == (x <= 3) /\\ ~(x \\in f[1])",
            "Ready == (x < 3) /\\ ~(x \\notin f[1])"
        ]
    );
    assert_eq!(
        lines(next, Mutation::Connective),
        [
            "Ready == (x < 3) \\/ ~(x \\in f[1])",
            "Ready == (x < 3) /\\ (x \\in f[1])"
        ]
    );
    assert_eq!(
        lines(next, Mutation::OffByOne),
        [
            "Ready == (x < 4) /\\ ~(x \\in f[1])",
            "Ready == (x < 2) /\\ ~(x \\in f[1])",
            "Next == Ready /\\ x' = 1 /\\ f' = [f EXCEPT ![x] = x]"
        ]
    );
    assert_eq!(lines(next, Mutation::DroppedGuard).len(), 3);
    assert_eq!(
        lines(next, Mutation::DroppedUpdate),
        [
            "Next == Ready /\\ x' = x /\\ f' = [f EXCEPT ![x] = x]",
            "Next == Ready /\\ x' = 0 /\\ f' = [f EXCEPT ![x] = @]"
        ]
    );
}

#[test]
fn a_list_that_starts_later_on_the_edited_line_stays_one_list() {
    let original = spec(
        "Next == IF x < 9 THEN /\\ x' = x\n                      /\\ f' = f\n                      /\\ TRUE\n        ELSE FALSE",
    );
    let mutants = mechanical(&original);
    assert_eq!(mutants.len(), 5);
    for mutant in mutants {
        let parsed = mutant.submission.analyze().unwrap();
        let is_the_list =
            |kind: &ExprKind| matches!(kind, ExprKind::And(items) if items.len() == 3);
        assert!(
            parsed.exprs.iter().any(|expr| is_the_list(&expr.kind)),
            "{mutant:?}"
        );
    }
}

#[test]
fn a_mutant_of_a_reference_first_differs_on_the_line_that_it_names() {
    let task = Task::load_without_traces("raftkvs", &files("raftkvs")).unwrap();
    let original = &task.reference().spec;
    let mutants = mechanical(task.reference());
    assert!(mutants.len() > 200, "{}", mutants.len());
    for mutant in mutants {
        let edited = &mutant.submission.spec;
        let first = original
            .lines()
            .zip(edited.lines())
            .position(|(old, new)| old != new);
        assert_eq!(first, Some(mutant.line as usize - 1), "{mutant:?}");
        assert_eq!(edited.lines().count(), original.lines().count());
        assert!(!mutant.definition.is_empty());
    }
}
