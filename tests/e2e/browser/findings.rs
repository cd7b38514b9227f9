//! The page of all findings, and a system's page.

use super::browser;

#[test]
fn a_finding_is_reached_from_the_front_page_by_its_cause_and_entry() {
    let page = browser();
    page.open("").follow("main a[href='findings.html']");
    page.choose("#entry", "faulty")
        .choose("#cause", "action disabled");
    page.shows(".findings li:first-child", "Spin");
    assert!(
        page.texts(".findings a")
            .iter()
            .all(|link| link.ends_with("action disabled"))
    );
    page.follow(".findings a")
        .shows(".finding:target", "Misses a real step");
}

#[test]
fn a_systems_page_says_who_got_what_wrong_as_it_was_written() {
    let page = browser();
    page.open("systems/spin.html").shows("#findings", "lokced");
    assert!(!page.texts("#results th").contains(&"Repaired".to_owned()));
    page.shows("#contract .real-code", "spin.rs:99");
    page.follow("#traces a[href$='#finding-Spin-1']")
        .shows(".finding:target", "Spin");
}
