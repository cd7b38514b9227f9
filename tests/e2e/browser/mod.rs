//! The site in a real browser, under a sub-path. All tests share one build of a small data folder:
//! the published board, and on the spinlock its reference, its controls and two faulty entries.

mod access;
mod drafts;
mod early;
mod evidence;
mod findings;
mod leaderboard;
mod manual;
mod narrow;
mod pictures;
mod playground;
mod specs;
mod views;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use e2e::browser::{Page, Server, bundle};
use e2e::{Sandbox, root};

use crate::common::{spin_only, spin_reference};

/// A name and a comment that would run, if the site ever took them for HTML.
const HOSTILE: &str = "<img src=x onerror=alert(1)></title></script>";

const FAULTY_CELL: &str = "cells/evaluated/faulty/spin.html";

/// One page of each kind.
const PAGES: [&str; 19] = [
    "index.html",
    "index.html?board=evaluated",
    "tables/evaluated-original.html",
    "compare.html",
    "findings.html",
    "systems.html",
    "systems/spin.html",
    "models/published/gpt52.html",
    "models/evaluated/faulty.html",
    "cells/published/gpt52/etcd.html",
    FAULTY_CELL,
    "cells/evaluated/mended/spin/run_1.html",
    "specs.html",
    "diff.html",
    "playground.html?spec=faulty/spin/run_1",
    "method.html",
    "method/tasks.html",
    "contribute.html",
    "no/such/page.html",
];

fn browser() -> Page {
    Page::new(site(), true)
}

/// The spec, with one stretch replaced.
fn edited(spec: &str, find: &str, replacement: &str) -> String {
    assert_eq!(spec.matches(find).count(), 1, "{find}");
    spec.replace(find, replacement)
}

/// A spinning thread never gets the lock, and a failed try-lock may take it all the same.
fn faulty_spec() -> String {
    let spec = edited(
        &spin_reference(),
        "/\\ pc[t] = \"spinning\"",
        "/\\ pc[t] = \"spinning\" /\\ locked",
    );
    let spec = edited(
        &spec,
        "/\\ Attempt(t, \"idle\")",
        "/\\ Attempt(t, \"holding\")",
    );
    let spec = edited(&spec, "MODULE spin ", "MODULE spinlock ");
    edited(&spec, "\nSpec ==", &format!("\n\\* {HOSTILE}\nSpec =="))
}

/// The folder of the built site.
fn site() -> &'static Path {
    static SITE: OnceLock<PathBuf> = OnceLock::new();
    SITE.get_or_init(|| {
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("site");
        let args = [
            "build",
            "--out",
            out.to_str().unwrap(),
            "--bundle",
            &bundle(),
            "--base-path",
            Server::BASE_PATH,
        ];
        let data = data_folder();
        e2e::Output::of(data.program(e2e::binary()).args(args)).exits(0);
        out
    })
}

fn data_folder() -> Sandbox {
    let sandbox = spin_only();
    let write = |path: &str, text: &str| sandbox.write(&format!("data/submissions/{path}"), text);
    sandbox.copy(&root().join("data/systems/spin"), "data/systems/spin");
    write(
        "faulty/entry.yaml",
        &format!(
            "format: 1\nname: '{HOSTILE}'\nkind: sample\nmodel: m\nmethod: direct_call\ndescription: '{HOSTILE}'\n"
        ),
    );
    // A module may have a name of its own.
    write("faulty/spin/run_1/spin.tla", &faulty_spec());
    write(
        "faulty/spin/run_1/run.json",
        r#"{"format": 1, "tokens": {"input": 900, "output": 500}}"#,
    );
    write(
        "mended/entry.yaml",
        "format: 1\nname: Mended\nkind: sample\nmodel: m\nmethod: no_source\norganisation: Tests\n",
    );
    let broken = edited(
        &spin_reference(),
        "/\\ locked' = FALSE",
        "/\\ lokced' = FALSE",
    );
    write("mended/spin/run_1/spin.tla", &broken);
    write("mended/spin/run_1/repaired/spin.tla", &spin_reference());
    write(
        "mended/spin/run_1/repaired/repair_manifest.json",
        r#"{"format": 1, "status": "minor", "edit_count": 1}"#,
    );
    write("mended/spin/run_2/spin.tla", "This is not TLA+.");
    write("mended/spin/run_2/repaired/spin.tla", "This is not TLA+.");
    write(
        "mended/spin/run_2/repaired/repair_manifest.json",
        r#"{"format": 1, "status": "unrepairable", "edit_count": 0}"#,
    );
    sandbox
}
