//! The playground: the command line's scores, from a worker, with nothing uploaded.

use e2e::Sandbox;
use e2e::browser::Page;

use super::{FAULTY_CELL, browser, edited, faulty_spec};
use crate::common::{replies, report_of, spin_reference};

fn scores(page: &Page) -> Vec<String> {
    page.texts("#stage .strip b")
}

/// The overall score and the four phases that `score` prints for `spin.tla`.
fn command_line_scores(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.run("score spin.tla --task spin --json").json();
    let shown = |key| {
        report[key]
            .as_f64()
            .map_or("–".to_owned(), |score| format!("{:.1}", score * 100.0))
    };
    ["overall", "p1", "p2", "p3", "p4"].map(shown).into()
}

#[test]
fn a_cell_opens_in_it_and_scores_as_on_the_command_line() {
    let (page, sandbox) = (browser(), Sandbox::new());
    sandbox.write("spin.tla", faulty_spec());
    page.open(FAULTY_CELL)
        .follow(".jumps .button")
        .settles_on(|page| page.value("#spec"), faulty_spec());
    let loads_engine = || page.server.was_asked_for("worker");
    assert!(!loads_engine());
    page.click("#score")
        .settles_on(scores, command_line_scores(&sandbox));
    assert!(loads_engine());
    page.click("#finding-Spin-1 .suspects a")
        .shows(".line:target", "/\\ locked");
    assert!(
        page.server
            .requests()
            .iter()
            .all(|request| request.starts_with("GET "))
    );
}

#[test]
fn a_pasted_reply_gets_the_command_lines_report() {
    let page = browser();
    let watch_worker = "const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) {
            this.onmessage = ({ data }) => { window.report = JSON.parse(data).scored?.[0]; };
            post.call(this, request);
        };";
    let paste = "const field = document.getElementById('spec');
        field.value = arguments[0];
        field.dispatchEvent(new Event('input', { bubbles: true }));";
    for (name, reply) in replies() {
        page.open("playground.html").script(watch_worker, ());
        page.script(paste, &*reply);
        page.click("#score")
            .shows("#stage", "read out of the reply");
        // A browser has one kind of number, so both reports go through it.
        let same = |json| page.script("return JSON.parse(arguments[0]);", json);
        assert_eq!(
            page.script("return window.report;", ()),
            same(report_of(&reply).to_string()),
            "{name}"
        );
        assert!(page.value("#spec").starts_with("----"), "{name}");
        if name == "helper-module" {
            assert!(page.value("#module-Util").contains("Yes == TRUE"));
        }
        page.script("localStorage.clear();", ());
    }
}

#[test]
fn a_file_is_opened_and_the_draft_survives_a_reload() {
    let (page, sandbox) = (browser(), Sandbox::new());
    let spec = edited(&spin_reference(), "/\\ locked' = FALSE", "/\\ locked' = ");
    sandbox.write("spin.tla", &spec);
    sandbox.write("notes.pdf", "x");
    page.open("playground.html")
        .click("#score")
        .shows("#stage", "the editor is empty");
    page.type_in("#file", sandbox.path("spin.tla").to_str().unwrap());
    page.settles_on(|page| page.value("#spec"), &*spec);
    assert_eq!(page.value("#system"), "spin");
    page.click("#score")
        .settles_on(scores, command_line_scores(&sandbox));
    // WebDriver adds to the chosen files, so this opens the spec again too.
    page.type_in("#file", sandbox.path("notes.pdf").to_str().unwrap())
        .shows(".editor .error", "notes.pdf was not opened");
    page.type_in("#spec", "draft")
        .shows("#stage", "before your last change");

    page.open("playground.html?spec=reference/spin/run_1")
        .settles_on(|page| page.value("#spec"), spin_reference());
    page.type_in("#spec", "edit")
        .click("#restore")
        .settles_on(|page| page.value("#spec"), spin_reference());
    page.open("playground.html")
        .settles_on(|page| page.value("#spec"), spec + "draft");
}

#[test]
fn a_dropped_spec_shows_its_progress_and_can_be_cancelled() {
    let page = browser();
    let spec = spin_reference();
    let drop = "const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[0]], 'spin.tla'));
        document.getElementById('spec').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));";
    page.open("playground.html?system=spin")
        .script(drop, &*spec);
    page.settles_on(|page| page.value("#spec"), spec);
    // The page presses Cancel itself, since a click through the driver could come after the scores.
    let cancel_at_first_phase = "const stage = document.getElementById('stage');
        new MutationObserver(() => {
            if (/P\\d: /.test(stage.querySelector('.busy')?.textContent)) document.getElementById('cancel').click();
        }).observe(stage, { childList: true, characterData: true, subtree: true });";
    page.script(cancel_at_first_phase, ());
    page.click("#score").shows("#stage", "cancelled");
    assert!(scores(&page).is_empty());
}

#[test]
fn an_engine_that_does_not_load_is_tried_again() {
    let page = browser();
    page.open("playground.html?spec=reference/spin/run_1")
        .settles_on(|page| page.value("#spec"), spin_reference());
    page.server.fail(Some("tasks/spin.json"));
    page.click("#score").shows("#stage .error", "503");
    page.server.fail(None);
    page.click("#stage .retry").settles_on(scores, ["100.0"; 5]);
}

#[test]
fn deep_and_endless_recursion_get_the_commands_scores() {
    let (page, sandbox) = (browser(), Sandbox::new());
    page.open("playground.html?system=spin");
    for (base, is_sound) in [("n = 0", true), ("FALSE", false)] {
        let sum = format!(
            "EXTENDS Integers\nRECURSIVE Sum(_)\nSum(n) == IF {base} THEN 0 ELSE 1 + Sum(n - 1)\nCONSTANT Threads"
        );
        let spec = edited(&spin_reference(), "CONSTANT Threads", &sum);
        let spec = edited(&spec, "/\\ locked = FALSE", "/\\ locked = (Sum(1500) = 0)");
        sandbox.write("spin.tla", &spec);
        let expected = command_line_scores(&sandbox);
        assert_eq!(expected[0] == "100.0", is_sound);
        page.paste("#spec", &spec)
            .click("#score")
            .settles_on(scores, expected);
    }
    page.shows(".problem", "nested more than");
}
