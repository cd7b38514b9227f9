//! The playground's drafts: none is overwritten, and none passes for something else.

use e2e::Sandbox;
use e2e::browser::Page;

use super::browser;
use crate::common::spin_reference;

const REFERENCE: &str = "playground.html?spec=reference/spin/run_1";

fn spec(page: &Page) -> String {
    page.value("#spec")
}

#[test]
fn a_second_tab_leaves_the_first_its_draft_and_each_can_get_the_others() {
    let page = browser();
    page.open("playground.html").type_in("#spec", "first");
    page.in_another_tab(|tab| {
        tab.open("playground.html")
            .settles_on(spec, "first")
            .paste("#spec", "second");
    });
    page.reload()
        .settles_on(spec, "first")
        .type_in("#spec", "!");
    page.click("#earlier summary")
        .click("#earlier button")
        .settles_on(spec, "second");
    page.click("#earlier button").settles_on(spec, "first!");
}

#[test]
fn a_draft_of_the_release_before_opens_and_a_system_has_a_draft_of_its_own() {
    let page = browser();
    let store =
        "localStorage.setItem('sysmobench:draft:1:', JSON.stringify({ spec: 'old', config: '' }))";
    page.open("method.html").script(store, ());
    page.open("playground.html?system=spin")
        .settles_on(spec, "old")
        .paste("#spec", "for spin");
    page.open("playground.html").settles_on(spec, "old");
    page.follow("#other-drafts a").settles_on(spec, "for spin");
}

#[test]
fn an_old_edit_is_marked_and_discarding_it_can_be_undone() {
    let page = browser();
    page.open(REFERENCE).settles_on(spec, spin_reference());
    assert_eq!(page.texts("#edited"), [""; 0]);
    page.type_in("#spec", "edit")
        .open(REFERENCE)
        .shows("#edited", "your edit of Reference");
    page.click("#restore").settles_on(spec, spin_reference());
    page.click("#undo")
        .settles_on(spec, spin_reference() + "edit");
    assert_eq!(
        page.click("#download").download("spin.tla"),
        spin_reference() + "edit"
    );
}

#[test]
fn another_spec_does_not_inherit_the_cfg() {
    let (page, sandbox) = (browser(), Sandbox::new());
    sandbox.write("REPLY.MD", "---- MODULE spin ----\n====\n");
    page.open(REFERENCE)
        .shows("details[open] label", "The .cfg file");
    page.type_in("#file", sandbox.path("REPLY.MD").to_str().unwrap());
    page.settles_on(|page| page.value("#config"), "")
        .click("#undo");
    page.until(
        "the cfg",
        |page| page.value("#config"),
        |cfg| cfg.starts_with("SPECIFICATION"),
    );
    assert_eq!(spec(&page), "---- MODULE spin ----\n====\n");
}

#[test]
fn an_unknown_spec_or_system_is_named() {
    let page = browser();
    page.open("playground.html").type_in("#spec", "mine");
    page.open("playground.html?spec=gone/spin/run_1")
        .shows("#app .error", "no spec called gone/spin/run_1");
    assert_eq!(spec(&page), "");
    page.open("playground.html?system=gone")
        .shows("#app .error", "no system called gone");
}
