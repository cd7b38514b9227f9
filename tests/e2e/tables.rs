//! `import` and `reweight`, and the published board that `build` writes.

use std::fs;

use e2e::{Output, Sandbox, assert_has, files_under, shared, text_of};

use crate::common::with_systems;

const REPAIRED: &str = "\
model,system,overall,p1,p2,p3,p4,p3_source,p4_source,repair_status,edits
parses,spin,0.475,1.0,1.0,0.5,0.0,original,original,none,0
parses,etcd,0.3,1.0,1.0,,,,,none,0
conforms,spin,0.775,0.5,,1.0,1.0,repaired,repaired (3/3),minor,2
conforms,etcd,0.6875,0.5,,0.75,1.0,repaired,repaired (3/3),heavy,1200
";

const SUMMARIES: [&str; 4] = [
    "aggregate.csv",
    "aggregate_repaired.csv",
    "paper_summary.csv",
    "paper_summary_repaired.csv",
];

/// The ids in a printed ranking, in order.
fn order(printed: &str) -> Vec<&str> {
    let rows = printed
        .lines()
        .skip_while(|line| !line.starts_with("rank"))
        .skip(1);
    let rows = rows.take_while(|row| !row.is_empty());
    rows.filter_map(|row| row.split_whitespace().nth(1))
        .collect()
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn the_original_summaries_come_back_byte_for_byte() {
    let original = shared("upstream/published");
    let assert_same = |sandbox: &Sandbox, same: bool| {
        sandbox.run("build").exits(0);
        for name in SUMMARIES {
            let ours = sandbox.read(&format!("out/boards/published/{name}"));
            let theirs = fs::read_to_string(original.join(name)).unwrap();
            assert_eq!(ours == theirs, same, "{name}:\n{ours}");
        }
    };
    let sandbox = with_systems("");
    assert_same(&sandbox, true);

    for name in ["detail.csv", "detail_repaired.csv", "data.json"] {
        let table = fs::read(original.join(name)).unwrap();
        sandbox.write(&format!("tables/{name}"), table);
    }
    let imported = sandbox.run("import tables").exits(0);
    assert_eq!(imported.stderr, "");
    assert_same(&sandbox, true);
    let built_in = text_of("data/published/figures.json");
    assert_eq!(sandbox.read("data/published/figures.json"), built_in);

    for (name, from, to) in [
        (
            "tables/detail.csv",
            "proxy,dqueue,1.0,1.0,1.0,True,1.0",
            "proxy,dqueue,1.0,1.0,1.0,True,0.0",
        ),
        (
            "tables/detail_repaired.csv",
            "proxy,curp,0.625,1.0,0.0,0.5",
            "proxy,curp,0.625,1.0,0.0,1.0",
        ),
    ] {
        sandbox.edit(name, from, to);
    }
    sandbox
        .run("import tables")
        .exits(0)
        .says(&["line 2", "its phases give 0.8000"]);
    assert_same(&sandbox, false);
}

#[test]
fn our_own_output_imports_to_the_same_tables() {
    let (first, second) = (with_systems(""), with_systems(""));
    first.run("build").exits(0);
    let board = first.path("out/boards/published");
    Output::of(second.command("import").arg(&board)).exits(0);
    second.run("build").exits(0);
    assert!(files_under(&board) == second.files("out/boards/published"));

    let data = first.json("out/boards/published/data.json");
    let count = |key: &str| data[key].as_array().unwrap().len();
    let lists = ["primary_rows", "abandoned_rows", "abandoned_models"];
    assert_eq!(lists.map(count), [138, 37, 6]);
    assert!(data["credit"].as_str().unwrap().contains("Cheng"));
    let scores = first.json("out/boards/published/specs/gpt52/dqueue/scores.json");
    assert_eq!(scores["phase1_compilation"]["status"], "ran_partial");
}

#[test]
fn reweight_defaults_to_the_published_board_repaired_at_the_canonical_weights() {
    let sandbox = Sandbox::new();
    let reweight = |flags| sandbox.run(&format!("reweight {flags}")).exits(0).stdout;
    let row = |printed: &str, id| {
        printed
            .lines()
            .find(|line| line.contains(id))
            .unwrap()
            .to_owned()
    };
    let [r1, qwen] = ["deepseek_r1_openrouter", "qwen36_plus_ds"];

    let printed = reweight("");
    assert_has(&printed, &["repaired specs", "0.8655"]);
    assert_has(&printed, &["1 of the 10 neighbouring pairs"]);
    assert_eq!(order(&printed)[5..9], [r1, qwen, "gpt52", "kimi_k25_ds"]);

    let printed = reweight("--weights 1,1,1,1 --compare");
    assert_eq!(order(&printed)[5..9], [qwen, r1, "kimi_k25_ds", "gpt52"]);
    assert_has(&row(&printed, qwen), &["+1"]);
    assert_has(&row(&reweight("--original"), "gpt52"), &["0.3416"]);
    assert!(sandbox.files("").is_empty());
}

#[test]
fn reweight_ranks_a_file_and_writes_the_whole_ranking() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", REPAIRED);
    let line = "reweight --input in.csv --weights 2,2,0,0 --top 1 --csv out.csv";
    assert_eq!(order(&sandbox.run(line).exits(0).stdout), ["parses"]);
    assert_eq!(
        sandbox.read("out.csv"),
        "rank,model,overall,p1_mean,p2_mean,p3_mean,p4_mean,w1,w2,w3,w4\r\n\
         1,parses,1.0,1.0,1.0,0.25,0.0,0.5,0.5,0.0,0.0\r\n\
         2,conforms,0.25,0.5,0.0,0.875,1.0,0.5,0.5,0.0,0.0\r\n"
    );
    sandbox
        .run("reweight --input in.csv --csv ./in.csv")
        .exits(2);
    assert_eq!(sandbox.read("in.csv"), REPAIRED);
}

#[test]
fn bad_weights_are_refused_with_their_cause() {
    for (weights, cause) in [
        ("-1,1,1,1", "P1 is negative"),
        ("0,0,0,0", "all zero"),
        ("1,1", "found 2"),
        ("1,x,1,1", "P2"),
    ] {
        Sandbox::new()
            .run(&format!("reweight --weights {weights}"))
            .exits(2)
            .says(&[cause]);
    }
}

#[test]
fn a_table_saved_by_a_spreadsheet_imports_like_the_clean_one() {
    let imported = |content: &[u8]| {
        let sandbox = Sandbox::new();
        sandbox.write("table.csv", content);
        assert_eq!(sandbox.run("import table.csv").exits(0).stderr, "");
        sandbox.read("data/published/figures.json")
    };
    let saved = "\u{feff}Scores, repaired;;;\r\n;;;\r\n\
        System;MODEL;P4;P3;P2;P1;Edits;Repair status;P3 source;P4 source;\r\n\
        Spin; parses ;0%;50 %;1;1;0;None;original;original;\r\n\r\n\
        etcd;parses;N/A;;1,0;1,0;0;none;;;\r\n;;;;\r\n\
        spin;conforms;1;1;;0,5;2;minor;repaired;repaired (3/3);\r\n\
        etcd;\"conforms\";100%;0,75;;0,5;1.200;heavy;repaired;repaired (3/3);";
    let as_utf16: Vec<u8> = saved
        .replace(';', "\t")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let clean = imported(REPAIRED.as_bytes());
    assert_eq!(imported(saved.as_bytes()), clean);
    assert_eq!(imported(&as_utf16), clean);
}

#[test]
fn a_bad_table_is_refused_with_its_line_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("good.csv", REPAIRED);
    sandbox.run("import good.csv").exits(0);
    let before = sandbox.files("data");
    for (from, to, said) in [
        (
            "conforms,etcd",
            "\nconforms,spin",
            &["line 6", "duplicate", "line 4"][..],
        ),
        ("0.75", "NaN", &["line 5", "`p3`", "not a number"]),
        ("0.75", "75", &["line 5", "`p3`", "0..1"]),
        ("0.75", "0,75", &["line 5", "12 fields"]),
        ("0.3,1.0,1.0,,,,,none,0", "0.3,1.0", &["line 3", "`p2`"]),
        ("minor,2", "minor,\"2", &["line 4", "never closed"]),
        (
            "parses,etcd",
            "../up,etcd",
            &["line 3", "cannot name an entry"],
        ),
        (",p4,", ",p5,", &["line 1", "`p4` is missing", "p5"]),
        ("minor", "small", &["line 4", "`repair_status`", "moderate"]),
        ("overall", "P1", &["line 1", "twice"]),
        (REPAIRED, "some prose", &["header"]),
        (REPAIRED, "{\"schema_version\": 3}", &["schema_version 3"]),
        (REPAIRED, "{\"format\": 2}", &["format 2", "upgrade"]),
        (REPAIRED, "{\n\"primary_rows\": [,", &["line 2"]),
    ] {
        sandbox.write("bad.csv", REPAIRED.replace(from, to));
        sandbox
            .run("import bad.csv")
            .exits(2)
            .says(&["bad.csv"])
            .says(said);
    }
    sandbox
        .run("import absent.csv")
        .exits(2)
        .says(&["absent.csv"]);
    assert!(sandbox.files("data") == before);
}

#[test]
fn imported_tables_replace_the_built_in_ones_and_add_up() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", REPAIRED);
    let other = "model,system,p1,p2,p3,p4\nnew,spin,1,1,1,1\nnew,etcd,1,1,1,1\n";
    sandbox.write("b.csv", other);
    for file in ["a.csv", "b.csv"] {
        sandbox.run(&format!("import {file} --data mine")).exits(0);
    }
    let printed = sandbox.run("reweight --data mine").exits(0).stdout;
    assert_eq!(order(&printed), ["new", "conforms", "parses"]);
    sandbox
        .run("reweight --data mien")
        .exits(2)
        .says(&["mien does not exist"]);
}

#[test]
fn stored_files_of_a_newer_format_or_with_an_unknown_key_are_refused() {
    let sandbox = Sandbox::new();
    let newer = "{\"format\": 2, \"novel\": 1}";
    sandbox.write("data/published/figures.json", newer);
    let output = sandbox.run("reweight").exits(2);
    output.says(&["figures.json", "format 2", "upgrade"]);

    let misspelt = "format: 1\nhide_buitlin_entries: true\n";
    sandbox.write("data/settings.yaml", misspelt);
    let hint = "did you mean `hide_builtin_entries`";
    let output = sandbox.run("reweight").exits(2);
    output.says(&["settings.yaml", "line 2", hint]);
}

#[test]
fn a_table_of_ones_own_is_not_credited_to_the_original() {
    let sandbox = crate::common::spin_only();
    let table = "model,system,p1,p2,p3,p4\ngpt52,spin,0.1,0.2,0.3,0.4\n";
    sandbox.write("mine.csv", table);
    sandbox.run("import mine.csv").exits(0);
    sandbox.run("build --out out").exits(0);
    assert!(sandbox.json("out/boards/published/data.json")["credit"].is_null());
    let page = sandbox.read("out/index.html");
    assert!(page.contains("imported from tables") && !page.contains("Figures by"));
}
