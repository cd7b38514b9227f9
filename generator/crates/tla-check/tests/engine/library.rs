//! The modules for special fields and for proofs.

use tla_check::{Evaluator, Model, Symbols};
use tla_syntax::{Config, LIBRARY, Source, Spec};

use crate::{STEPS, spec_extending};

const RING: &str = "[node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>, <<3, 1>>}]";
const LINE: &str = "[node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>}]";
const PAIR: &str = "[node |-> 1..3, edge |-> {{1, 2}}]";

fn holds(spec: &Spec) -> bool {
    let model = Model::new(spec, &Config::default(), &Symbols::new()).unwrap();
    let claim = model.operator("Claim").unwrap();
    Evaluator::new(&model, STEPS)
        .holds(&claim, &[], &[])
        .unwrap()
}

fn graph_claims() -> [(&'static str, String); 2] {
    let directed = format!(
        r"Claim == /\ IsStronglyConnected({RING}) /\ ~IsStronglyConnected({LINE})
                  /\ AreConnectedIn(1, 3, {LINE}) /\ ~AreConnectedIn(3, 1, {LINE})
                  /\ ~AreConnectedIn(4, 4, {LINE}) /\ IsTreeWithRoot({LINE}, 3)
                  /\ SimplePath({LINE}) = {{<<1>>, <<2>>, <<3>>, <<1, 2>>, <<2, 3>>, <<1, 2, 3>>}}"
    );
    let undirected = format!(
        r"Claim == /\ ConnectedComponents({PAIR}) = {{{{1, 2}}, {{3}}}} /\ ~IsStronglyConnected({PAIR})
                  /\ AreConnectedIn(2, 1, {PAIR}) /\ IsLoopFreeUndirectedGraph({PAIR})
                  /\ SimplePath({PAIR}) = {{<<1>>, <<2>>, <<3>>, <<1, 2>>, <<2, 1>>}}"
    );
    let on_one_line = |text: String| text.replace('\n', " ").replacen(r"/\", "", 1);
    [
        ("Graphs", on_one_line(directed)),
        ("UndirectedGraphs", on_one_line(undirected)),
    ]
}

#[test]
fn the_graph_operators_give_the_same_natively_and_from_the_text_that_tlc_gets() {
    for (name, claim) in graph_claims() {
        assert!(
            holds(&spec_extending(&format!("Naturals, {name}"), &claim)),
            "{name}"
        );
        let module = LIBRARY.iter().find(|it| it.name == name).unwrap();
        let renamed = module.text.replacen(name, "Copy", 1);
        let load = |wanted: &str| (wanted == "Copy").then(|| Source::new("Copy.tla", &renamed));
        let text = format!("---- MODULE M ----\nEXTENDS Naturals, Copy\n{claim}\n====");
        assert!(
            holds(&tla_syntax::analyze("M.tla", &text, &load).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn the_other_special_modules_compute() {
    for (module, claim) in [
        (
            "DyadicRationals",
            "Add(Half(One), Half(Half(One))) = [num |-> 3, den |-> 4]",
        ),
        ("DyadicRationals", "Add(Half(One), Half(One)) = One"),
        ("Combinatorics", "choose(5, 2) = 10"),
        (
            "Relation",
            r"IsTotallyOrderedUnder(\leq, 1..3) /\ ~IsStrictlyTotallyOrderedUnder(\leq, 1..3)",
        ),
        (
            "Relation",
            r"TransitiveClosure([a, b \in 1..3 |-> b = a + 1], 1..3) = [a, b \in 1..3 |-> a < b]",
        ),
        (
            "WellFoundedInduction",
            r"IsWellFoundedOn(OpToRel(<, 1..3), 1..3) /\ ~IsWellFoundedOn({<<1, 1>>}, 1..3)",
        ),
    ] {
        let spec = spec_extending(&format!("Naturals, {module}"), &format!("Claim == {claim}"));
        assert!(holds(&spec), "{claim}");
    }
}

#[test]
fn a_proof_can_name_the_proof_systems_provers_and_theorems() {
    let body = "Claim == TRUE\nTHEOREM Claim BY FS_EmptySet, NatInduction, SMTT(5), PTL DEF Claim";
    assert!(holds(&spec_extending("TLAPS, FiniteSetTheorems", body)));
    for module in LIBRARY {
        assert_eq!(spec_extending(module.name, "").warnings, []);
    }
}
