//! The cell page: findings, counterexamples, the annotated spec and its diffs.

use e2e::browser::Page;

use super::{FAULTY_CELL, HOSTILE, browser, edited};
use crate::common::spin_reference;

#[test]
fn a_failing_transition_is_diffed_to_the_leaf_and_links_to_its_line() {
    let page = browser();
    let within = |selector: &str| format!("#finding-TryAcquireLock-1 {selector}");
    let paths = |page: &Page| page.texts(&within(".current tbody th"));
    page.open(FAULTY_CELL)
        .shows(&within("h3"), "Misses a real step");
    let changed = paths(&page);
    assert!(
        changed
            .iter()
            .any(|path| path.starts_with("pc[") || path.starts_with("pc.")),
        "{changed:?}"
    );
    assert!(!changed.contains(&"pc".to_owned()) && !changed.contains(&"locked".to_owned()));
    page.click(&within(".check input"))
        .shows(&within(".current .unchanged"), "locked");

    let first = page.texts(&within(".call"));
    page.click(&within("> div > .stepper .next"))
        .reload()
        .shows(&within(".stepper"), "Transition 2 of");
    assert_ne!(page.texts(&within(".call")), first);
    page.click("#finding-Spin-1 .suspects a")
        .shows(".line:target", "/\\ locked");
    page.shows(".line:target .diagnostic", "Spin");
}

#[test]
fn a_set_is_diffed_by_member() {
    let page = browser();
    let paths = page
        .open("cells/evaluated/control-do-nothing/spin.html#finding-AcquireLock-2")
        .texts(".current .changed th");
    assert!(
        paths
            .iter()
            .any(|path| path.starts_with("preemptDisabled{\"t")),
        "{paths:?}"
    );
    assert!(!paths.contains(&"preemptDisabled".to_owned()), "{paths:?}");
}

#[test]
fn a_lasso_is_stepped_through_and_goes_round_its_loop() {
    let page = browser();
    let within = |selector: &str| format!("#counterexample-SpinningEndsInAcquisition {selector}");
    page.open(&format!(
        "{FAULTY_CELL}#counterexample-SpinningEndsInAcquisition"
    ))
    .shows(&within(".loop-note"), "for ever");
    page.click(&within(".next"))
        .shows(&within(".stepper"), "State 2 of");
    page.click(&within(".timeline li:last-child button"))
        .click(&within(".next"));
    page.shows(&within(".loop [aria-current]"), "No further step");
    assert_eq!(page.texts(&within(".timeline .loop")).len(), 1);
    page.open(&format!("{FAULTY_CELL}?finding-Spin-1=999&unchanged=x"));
    page.shows("#finding-Spin-1 .stepper", "Transition 1 of");
}

#[test]
fn the_spec_has_an_outline_and_its_coverage_beside_each_action() {
    let page = browser();
    page.open(FAULTY_CELL)
        .click(".outline li:has(.verdict.fail) a");
    page.shows(".line:target .t-name", "TryAcquireLock");
    page.shows(".line:target .beside", "windows")
        .shows(".line:target .beside", "fired");
    page.shows("#reference .added mark", "holding");
}

#[test]
fn a_rejected_spec_shows_its_diagnostic_and_its_repair() {
    let page = browser();
    page.open("cells/evaluated/mended/spin.html")
        .shows(".line.faulty .diagnostic", "lokced");
    page.shows("#repair .removed mark", "lokced")
        .shows(".runs", "Mean of 2");
    page.follow(".runs a[href$='run_1_repaired.html']")
        .shows(".lede", "repaired");
    page.shows("#p3 > header", "Pass");
    page.shows(".runs", "Run 2, could not be repaired");
}

#[test]
fn what_a_submission_says_stays_text() {
    let page = browser();
    let places = [
        ("index.html?board=evaluated", "[data-entry=faulty] a"),
        ("compare.html?board=evaluated&a=faulty", "#difference"),
        ("models/evaluated/faulty.html", ".sentence"),
        (FAULTY_CELL, ".t-comment"),
        ("specs.html?q=onerror", ".hits .line"),
        ("diff.html?b=faulty/spin/run_1", ".added"),
    ];
    for (address, selector) in places {
        page.open(address).shows(selector, HOSTILE);
        assert_eq!(
            page.script("return document.images.length", ()),
            0,
            "{address}"
        );
    }
    let title = page.open(FAULTY_CELL).script("return document.title", ());
    assert!(title.as_str().unwrap().starts_with(HOSTILE), "{title}");
}

#[test]
fn a_page_opens_with_what_failed_and_folds_what_passed() {
    let page = browser();
    let titles = page.open(FAULTY_CELL).texts(".phase > header h2");
    assert_eq!(titles[..2], ["P3 Conformance", "P4 Invariants"]);
    assert_eq!(page.texts("#p3 tbody .verdict.pass"), [""; 0]);
    page.click("#p3 .passed summary")
        .shows("#p3 .passed tbody", "ReleaseLock");
}

#[test]
fn the_steps_to_a_failing_window_are_drawn_and_stepped_through_without_history() {
    let page = browser();
    let within = |selector: &str| format!("#finding-Spin-1 {selector}");
    let history = |page: &Page| page.script("return history.length", ());
    let before = history(page.open(FAULTY_CELL));
    page.shows(&within(".failing [aria-current]"), "Spin(")
        .shows(&within(".lane-names"), "t1")
        .shows(&within(".suspects"), "/\\ locked")
        .shows(&within(".current tbody th"), "locked");
    let code = page.script(
        "return document.querySelector(arguments[0]).href",
        within(".real-code"),
    );
    assert!(
        code.as_str()
            .unwrap()
            .ends_with("f76643e/ostd/src/sync/spin.rs#L121"),
        "{code}"
    );
    page.click(&within(".way .previous"))
        .shows(&within(".current thead"), "After");
    page.click(&within(".way .next"))
        .shows(&within(".current thead"), "Real code");
    assert_eq!(history(&page), before);
}

#[test]
fn a_counterexample_says_what_its_property_means_and_keeps_its_step_in_sight() {
    let page = browser();
    let within = |selector: &str| format!("#counterexample-MutualExclusion {selector}");
    page.open(&format!("{FAULTY_CELL}#counterexample-MutualExclusion"))
        .shows(&within(".sentence"), "At most one thread has a guard.")
        .shows(&within(".quote"), "Cardinality(Holders) <= 1")
        .shows(&within(".timeline li:last-child"), "violation");
    page.script(
        "document.querySelector(arguments[0]).style.maxHeight = '90px'",
        within(".picture"),
    );
    let last = within(".failing button");
    assert!(!page.sees(&last));
    page.click(&within(".to-fault"))
        .settles_on(|page| page.sees(&last), true);
    // The property reads `pc`, so the threads that did not move stay in view.
    page.shows(&within(".current .unchanged"), "holding");
}

#[test]
fn a_loop_is_closed_by_its_own_step() {
    let page = browser();
    let within = |selector: &str| format!("#counterexample-EventualRelease {selector}");
    let release = "ReleaseLock(t) ==
    /\\ pc[t] = \"holding\"
    /\\ Begin(t, IF lastCall[t] = \"drop\" THEN \"lock\" ELSE \"drop\")
    /\\ UNCHANGED <<locked, pc, preemptDisabled>>
Unused(t) ==";
    let spec = edited(&spin_reference(), "ReleaseLock(t) ==", release);
    page.open("playground.html")
        .paste("#spec", &spec)
        .click("#score");
    page.shows(&within(".loop-note"), "again, so it loops for ever");
    let last = within(".timeline li:last-child");
    page.shows(&format!("{last}.loop"), "ReleaseLock(")
        .click(&format!("{last} button"));
    page.shows(&within(".current .changed"), "lastCall")
        .click(&within(".next"));
    page.shows(
        &within("li:not(.loop) + .loop [aria-current]"),
        "ReleaseLock(",
    );
}

#[test]
fn a_spec_with_many_faults_lists_a_few_of_each_action_and_a_link_unfolds_the_rest() {
    let page = browser();
    let address = "cells/evaluated/control-do-nothing/spin.html";
    let actions = page.open(address).texts("#p3 .finding h3 code");
    assert_eq!(actions.len(), 8);
    assert_eq!(actions[..4], actions[4..]);
    assert_eq!(page.texts("#p4 .scroll tbody th").len(), 5);
    let folded = page.script("return document.querySelector('#p3 .more .finding').id", ());
    page.open(&format!("{address}#{}", folded.as_str().unwrap()))
        .shows(".more .finding:target .sentence", "The spec");
}
