//! The project's own cases, against what TLC made of them.

use std::fmt::Write;

use crate::{check, constant, model, spec_extending, with_stack, word};

#[test]
fn expressions_have_the_values_that_tlc_gives() {
    let lines = include_str!("../recorded/expressions.txt").lines();
    let cases: Vec<_> = lines.filter_map(|line| line.split_once(" ==> ")).collect();
    let mut body = "CONSTANTS M, t_1, u_1\n".to_owned();
    for (index, (expression, value)) in cases.iter().enumerate() {
        let value = if *value == "error" { "FALSE" } else { value };
        writeln!(
            body,
            "Found{index} == {expression}\nWanted{index} == {value}"
        )
        .unwrap();
    }
    let modules = "Integers, Sequences, FiniteSets, TLC, Bags, SequencesExt, FiniteSetsExt";
    let model = model(
        &spec_extending(modules, &body),
        "CONSTANTS M = M t_1 = t_1 u_1 = u_1",
    );
    let mut disagreements = String::new();
    for (index, (expression, value)) in cases.iter().enumerate() {
        let wanted = constant(&model, &format!("Wanted{index}")).unwrap();
        match constant(&model, &format!("Found{index}")) {
            Ok(found) if *value != "error" && found == wanted => {}
            Err(error) if *value == "error" && error.kind().is_spec_fault() => {}
            Ok(found) => writeln!(disagreements, "{expression}: {found}, not {value}").unwrap(),
            Err(error) => writeln!(disagreements, "{expression}: {error}, not {value}").unwrap(),
        }
    }
    assert!(
        cases.len() > 200 && disagreements.is_empty(),
        "{disagreements}"
    );
}

#[test]
fn models_get_the_verdicts_and_counts_that_tlc_gives() {
    with_stack(|| {
        let (mut disagreements, mut count) = (String::new(), 0);
        for group in include_str!("../recorded/models.txt")
            .split("# module\n")
            .skip(1)
        {
            let mut parts = group.split("\n> ");
            let body = parts.next().unwrap();
            for (heading, configuration) in parts.map(|case| case.split_once(": ").unwrap()) {
                let outcome = check(body, configuration, |_| {});
                let found = match word(&outcome.verdict) {
                    "ok" => format!(" ok {}", outcome.statistics.distinct_states),
                    verdict => format!(" {verdict} -"),
                };
                if !heading.ends_with(&found) {
                    writeln!(disagreements, "{heading}:{found} {:?}", outcome.verdict).unwrap();
                }
                count += 1;
            }
        }
        assert!(count > 100 && disagreements.is_empty(), "{disagreements}");
    });
}
