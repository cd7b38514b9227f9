//! Commands on a shared machine: without file locks, into a pipe, and on other people's text.

use std::process::Stdio;

use e2e::{Output, Sandbox, assert_has, text_of};

use crate::common::{spin_extending, spin_only, standing};

const RUN: &str = "data/submissions/m/spin/run_1";

fn with_a_run() -> Sandbox {
    let sandbox = spin_only();
    sandbox.write(&format!("{RUN}/spin.tla"), "no module");
    sandbox
}

/// Builds where every attempt at a lock fails with this error number.
#[cfg(target_os = "linux")]
fn build_with_failing_locks(sandbox: &Sandbox, errno: i32) -> Output {
    let shim = r#"
        extern "C" { fn __errno_location() -> *mut i32; }
        #[no_mangle]
        pub unsafe extern "C" fn flock(_: i32, _: i32) -> i32 {
            eprintln!("no flock");
            *__errno_location() = ERRNO;
            -1
        }"#;
    sandbox.write("shim.rs", shim.replace("ERRNO", &errno.to_string()));
    Output::of(&mut sandbox.shell("rustc --crate-type=cdylib shim.rs")).exits(0);
    let mut build = sandbox.command("build");
    Output::of(build.env("LD_PRELOAD", sandbox.path("libshim.so"))).says(&["no flock"])
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_needs_no_file_locks() {
    let sandbox = with_a_run();
    // ENOSYS is from Lustre without its `flock` option, and ENOLCK from NFS without its service.
    for errno in [38, 37] {
        build_with_failing_locks(&sandbox, errno).exits(0);
    }
    assert_eq!(standing(&sandbox, "m")["rank"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_lock_that_is_refused_stops_the_build() {
    let sandbox = with_a_run();
    build_with_failing_locks(&sandbox, 13)
        .exits(3)
        .says(&["Permission denied"]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_build_outlives_the_reader_of_its_messages() {
    let sandbox = with_a_run();
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let mut build = sandbox.command("build");
    let status = build.stdout(closed()).stderr(closed()).status();
    assert!(status.unwrap().success());
    assert_eq!(standing(&sandbox, "m")["rank"], 1);
}

#[test]
fn a_log_names_each_run_before_it_is_scored() {
    let said = with_a_run().run("build").exits(0).stderr;
    let at = |text| said.find(text).expect(text);
    assert!(at("Scoring m/spin/run_1") < at("Scored m/spin/run_1"));
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    const CODE: &str = "\u{1b}]0;title\u{7}\u{9b}2J";
    let sandbox = with_a_run();
    let noisy = format!("PrintT(\"{CODE}\") /\\ Assert(FALSE, \"{CODE}\")");
    sandbox.write("spin.tla", spin_extending("TLC", &noisy));
    sandbox.write("spin.cfg", text_of("data/systems/spin/reference/spin.cfg"));
    let record = serde_json::json!({"format": 1, CODE: 1});
    sandbox.write(&format!("{RUN}/run.json"), record.to_string());
    let score = "score spin.tla --task spin";
    let as_json = &format!("{score} --json");
    for line in ["check spin.tla", score, as_json, "build"] {
        let Output { stdout, stderr, .. } = sandbox.run(line);
        let said = stdout + &stderr;
        assert_has(&said, &["]0;title"]);
        assert!(!said.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{said:?}");
    }
    let report = sandbox.run(as_json).json()["runtime"]["errors"][0]["message"].take();
    assert!(report.as_str().unwrap().contains(CODE), "{report}");
}

#[test]
fn an_output_near_the_limit_of_github_pages_is_warned_of() {
    let sandbox = with_a_run();
    let warning = "GitHub Pages";
    assert!(!sandbox.run("build").exits(0).stderr.contains(warning));
    let sparse = std::fs::File::create(sandbox.path("out/video")).unwrap();
    sparse.set_len(900_000_000).unwrap();
    drop(sparse);
    sandbox.run("build").exits(0).says(&[warning]);
}
