//! Specs that are wrong only where no trace goes, or that once got a wrong score in another way.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use task::Submission;

use crate::*;

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn each_shared_case_gets_its_outcome() {
    let shared = std::env::var_os("SYSMOBENCH_SHARED").expect("SYSMOBENCH_SHARED is set");
    let top = Path::new("../../..").join(shared).join("scoring");
    let cases = fs::read_to_string(top.join("cases.tsv")).unwrap();
    let (mut tasks, mut wrong) = (BTreeMap::new(), Vec::new());
    for line in cases.lines().skip(1) {
        let [case, id, expected, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let task = tasks.entry(id).or_insert_with(|| load(id));
        let read = |name: &str| fs::read_to_string(top.join(case).join(name)).ok();
        let [spec, config] =
            ["tla", "cfg"].map(|ending| read(&format!("{}.{ending}", task.module())));
        let mut submission = Submission::new(spec.unwrap(), config);
        submission.binding = read("binding.yaml");

        let report = score(task, &submission);
        let (p3, p4) = (&report.conformance, &report.invariants);
        let has_evidence = p3.actions.iter().any(|it| !it.findings.is_empty())
            || p4.properties.iter().any(|it| it.counterexample.is_some())
            || p3.mapped_share.is_some();
        let is_right = match expected {
            "lose" => report.overall < 1.0 && has_evidence,
            "lose-p3" => report.p3.unwrap() <= 0.5,
            "full" => report.overall == 1.0,
            "any" => true,
            other => panic!("{other}"),
        };
        if !is_right || report.is_incomplete() {
            wrong.push(format!("{case}: {:?}", report.scores()));
        }
    }
    assert!(!tasks.is_empty() && wrong.is_empty(), "{wrong:#?}");
}
