//! What a reader does before a bundle has arrived is not lost.

use e2e::browser::{Key, Page};

use super::browser;
use crate::common::spin_reference;

/// Opens a page, and acts on it while its bundle is kept back.
fn before_the_bundle(page: &Page, address: &str, act: impl FnOnce()) {
    page.server.hold(Some(".wasm"));
    page.open_without_waiting(address);
    act();
    page.server.hold(None);
    page.ready();
}

#[test]
fn a_slider_move_and_an_export_wait_for_their_bundles() {
    let page = browser();
    before_the_bundle(&page, "", || {
        page.type_in("#weight-2", &Key::End)
            .click(".export [value=csv]");
    });
    page.settles_on(Page::address, "/?weights=15,100,35,35");
    let csv = page.download("sysmobench-published-repaired.csv");
    assert!(
        csv.lines().nth(1).unwrap().contains(&page.ranking()[0]),
        "{csv}"
    );
}

#[test]
fn text_waits_for_its_bundle() {
    let page = browser();
    before_the_bundle(&page, "specs.html", || {
        page.type_in("#q", "lokced");
    });
    page.shows(".hits mark", "lokced");
    before_the_bundle(&page, "playground.html", || {
        page.paste("#spec", &spin_reference()).click("#score");
    });
    page.shows("#stage .strip", "100.0");
    assert_eq!(page.value("#spec"), spin_reference());
}
