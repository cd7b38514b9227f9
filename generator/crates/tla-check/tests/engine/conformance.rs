//! The recorded verdicts of TLC: on the project's probes, and on other people's specs, which are
//! found through `SYSMOBENCH_SHARED`.

use std::fs::read_to_string;
use std::path::Path;

use tla_check::Options;
use tla_syntax::Source;

use crate::{with_stack, word};

fn verdict(module: &Path, config: &Path) -> (&'static str, u64) {
    let load = |name: &str| {
        let name = format!("{name}.tla");
        let text = read_to_string(module.with_file_name(&name)).ok()?;
        Some(Source::new(name, text))
    };
    let name = module.file_name().unwrap().to_str().unwrap();
    let spec = match tla_syntax::analyze(name, &read_to_string(module).unwrap(), &load) {
        Ok(spec) => spec,
        Err(rejection) if rejection.is_limit() => return ("tool_error", 0),
        Err(_) => return ("rejected", 0),
    };
    let Ok(config) = tla_syntax::parse_config("M.cfg", &read_to_string(config).unwrap()) else {
        return ("error", 0);
    };
    let outcome = tla_check::check(&spec, &config, &Options::default(), |_| {});
    (word(&outcome.verdict), outcome.statistics.distinct_states)
}

fn agrees_with(folder: &str, table: &'static str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../..")
        .join(folder);
    with_stack(move || {
        let rows = read_to_string(folder.join(table)).unwrap();
        let disagrees = |row: &&str| {
            let cells: Vec<&str> = row.split('\t').collect();
            let (verdict, states) = verdict(&folder.join(cells[0]), &folder.join(cells[1]));
            verdict != cells[2] || cells[3].parse().is_ok_and(|count: u64| count != states)
        };
        assert!(rows.lines().count() > 1, "{table} has no cases");
        let disagreements: Vec<&str> = rows.lines().skip(1).filter(disagrees).collect();
        assert_eq!(disagreements, [""; 0]);
    });
}

#[test]
fn every_probe_agrees_with_tlc() {
    agrees_with("tests/fixtures/conformance", "probes.tsv");
}

#[test]
fn every_case_from_the_field_agrees_with_tlc() {
    agrees_with("tests/fixtures/conformance", "field.tsv");
}

/// TLC's own answer is wrong or unsound on these.
#[test]
fn the_other_cases_from_the_field_get_the_right_answer() {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/conformance/field");
    with_stack(move || {
        for (case, expected) in [
            ("empty_function_sets", ("ok", 2)),
            ("override_under_instance", ("ok", 2)),
            ("recursive_temporal", ("ok", 3)),
            ("isfiniteset_filter", ("error", 1)),
            ("possible_section", ("ok", 3)),
            ("tlc_module_unknown", ("tool_error", 0)),
        ] {
            let file = |extension| folder.join(case).join(case).with_extension(extension);
            assert_eq!(verdict(&file("tla"), &file("cfg")), expected, "{case}");
        }
    });
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn every_spec_by_a_language_model_agrees_with_tlc() {
    let shared = std::env::var("SYSMOBENCH_SHARED").expect("SYSMOBENCH_SHARED is set");
    agrees_with(&format!("{shared}/conformance"), "llm-models.tsv");
}
