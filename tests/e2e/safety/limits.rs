//! Files past the limits on size, nesting and count. Each is refused in words, by a command that
//! would be killed if it took much memory or processor time.

use std::fs;

use e2e::{Output, Sandbox};

use super::through_script;
use crate::common::{SPEC, spin_extending, spin_only, spin_reference, standing, store};

/// 2 GB of address space, of which the threads' stacks reserve a third, and two minutes of
/// processor time, which is over ten times what the heaviest of these commands takes unoptimised.
const CAPPED: &str = "ulimit -v 2000000 && ulimit -t 120 && exec \"$@\"";

fn run_capped(sandbox: &Sandbox, line: &str) -> Output {
    let mut command = sandbox.command(line);
    command.env("RAYON_NUM_THREADS", "1");
    // The cap stands for memory, and the allocator would take half of it without using it.
    command.env("MIMALLOC_ARENA_RESERVE", "64MiB");
    Output::of(&mut through_script(&["sh"], CAPPED, &command))
}

fn numbered(count: usize, item: fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// The reference, whose `Init` also needs `X` of these definitions to hold.
fn spec_with(definitions: &str) -> String {
    spin_extending(
        &format!("Integers, Sequences, FiniteSets\n{definitions}"),
        "X",
    )
}

/// Definitions, the exit status that they earn, and a part of what is said of them.
fn excessive_definitions() -> Vec<(String, i32, &'static str)> {
    let recursive = |body: &str| format!("RECURSIVE F(_)\nF(s) == {body}\nX == F(<<1>>)");
    let unknown_names = numbered(50_000, |n| format!("a{n}, "));
    vec![
        (format!("X == {}", "(".repeat(100_000)), 3, "128 levels"),
        (
            format!("X == {}1", "1+".repeat(100_000)),
            3,
            "512 operators",
        ),
        (
            format!("\\* {}", "x".repeat(1 << 20)),
            3,
            "bytes, and the limit",
        ),
        ("\n".repeat(500_000), 3, "lines, and the limit"),
        (
            numbered(50_000, |n| format!("D{n} == ( ")),
            3,
            "definitions, and",
        ),
        (
            numbered(1_900, |n| format!("D{n} == (\n")),
            1,
            "stand alone",
        ),
        (format!("X == {{{unknown_names}0}}"), 1, "stand alone"),
        (recursive("F(s)"), 1, "evaluation error"),
        (recursive("F(s \\o s)"), 1, "evaluation error"),
        (recursive("F(<<s, s>>)"), 1, "evaluation error"),
        (
            "X == {s : s \\in SUBSET (1..60)} # {}".into(),
            1,
            "evaluation error",
        ),
    ]
}

#[test]
fn an_excessive_spec_is_refused_or_fails() {
    let sandbox = Sandbox::new();
    for (definitions, status, cause) in excessive_definitions() {
        sandbox.write("spin.tla", spec_with(&definitions));
        let output = run_capped(&sandbox, "score spin.tla --task spin");
        output.exits(status).prints(&[cause]);
    }
    let modules = numbered(100_000, |n| format!("---- MODULE M{n} ----\n====\n"));
    sandbox.write("reply.md", modules);
    // Only the modules that its spec needs are taken from a reply.
    let output = run_capped(&sandbox, "score reply.md --task spin").exits(1);
    output.prints(&["does not define `Init`"]);
    let endless = run_capped(&sandbox, "score /dev/zero --task spin");
    endless.exits(2).says(&["limit of 32 MB"]);
    let huge = numbered(1_000_000, |n| format!("D{n} == unknown{n}\n"));
    sandbox.write("spin.tla", spec_with(&huge));
    run_capped(&sandbox, "score spin.tla --task spin").exits(3);
    let checked = run_capped(&sandbox, "check spin.tla --syntax");
    checked.exits(2).says(&["limit of 8 MB"]);
}

#[test]
fn excessive_submissions_cost_only_their_own_cells() {
    let sandbox = spin_only();
    for (n, (definitions, ..)) in excessive_definitions().iter().enumerate() {
        let spec = spec_with(definitions);
        store(&sandbox, &format!("excess{n}"), SPEC, spec);
    }
    // The diff page opens on the first entry by name.
    store(&sandbox, "blank", SPEC, spec_with(&"\n".repeat(500_000)));
    for entry in ["sound", "deep", "crowded"] {
        store(&sandbox, entry, SPEC, spin_reference());
    }
    let record = format!("{{\"format\": 1, \"tokens\": {}", "[".repeat(1 << 20));
    store(&sandbox, "deep", "run_1/run.json", record);
    for n in 2..=10_001 {
        fs::create_dir(sandbox.path(&format!("data/submissions/crowded/spin/run_{n}"))).unwrap();
    }
    let said = ["deep/spin/run_1 is incomplete", "more than 10000 names"];
    run_capped(&sandbox, "build").exits(0).says(&said);
    assert_eq!(standing(&sandbox, "sound")["rank"], 1);
    for (name, content) in sandbox.files("out") {
        assert!(content.len() < 8 << 20, "{name}: {} bytes", content.len());
    }
}

#[test]
fn an_excessive_table_is_refused() {
    let sandbox = Sandbox::new();
    let table = |rest: String| format!("model,system,p1,p2,p3,p4{rest}");
    let rows = |count, row| table(numbered(count, row));
    for (text, cause) in [
        (rows(200_000, |n| format!("\nm{n},s,1,1,1,1")), "10000 rows"),
        (rows(1_001, |n| format!("\nm{n},s,1,1,1,1")), "1000 entries"),
        (rows(201, |n| format!("\nm,s{n},1,1,1,1")), "200 systems"),
        (
            table(numbered(200_000, |n| format!(",c{n}"))),
            "1024 columns",
        ),
        (table("\n".repeat(16 << 20)), "limit of 16 MB"),
        (
            format!("{{\"rows\": [{}0]}}", "0,".repeat(1 << 20)),
            "10000 rows",
        ),
        (
            format!("{{\"rows\": {}", "[".repeat(1 << 20)),
            "recursion limit",
        ),
    ] {
        sandbox.write("table", text);
        run_capped(&sandbox, "import table").exits(2).says(&[cause]);
    }
    assert!(!sandbox.path("data/published").exists());
}

#[test]
fn excessive_yaml_is_refused() {
    let sandbox = Sandbox::new();
    let doubling = numbered(40, |n| format!("a{}: &a{0} [*a{n}, *a{n}]\n", n + 1));
    for text in [
        format!("a0: &a0 [x]\n{doubling}"),
        format!("systems: {}", "[".repeat(1 << 20)),
        format!("systems: [{}]", "a, ".repeat(300_000)),
    ] {
        sandbox.write("data/settings.yaml", format!("format: 1\n{text}"));
        let said = ["settings.yaml", "limit"];
        run_capped(&sandbox, "build").exits(2).says(&said);
    }
}
