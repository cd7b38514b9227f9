//! The spec explorer and the diff of any two specs.

use e2e::browser::Page;

use super::browser;

#[test]
fn specs_are_browsed_and_searched() {
    let page = browser();
    page.open("specs.html")
        .choose("#entry", "mended")
        .shows("[role=status]", "4 specs");
    page.server.fail(Some("search/"));
    page.type_in("#q", "LOKCED").shows("#app .error", "503");
    page.server.fail(None);
    page.click("#app .retry")
        .shows("[role=status]", "Found in 1 spec");
    let earlier = page.server.requests().len();
    page.reload().shows(".hits mark", "lokced");
    let mut texts = page.server.requests().split_off(earlier);
    texts.retain(|request| request.contains("data/specs/"));
    assert!(
        texts
            .iter()
            .all(|request| request.ends_with("mended/spin/run_1.json")),
        "{texts:?}"
    );
    assert_eq!(page.value("#q"), "LOKCED");
    page.follow(".hits .line").shows(".line:target", "lokced");

    page.open("specs.html?entry=reference&q=locked")
        .click(".hits summary");
    page.shows(".hits .fold .line", "locked' = FALSE");
}

#[test]
fn any_two_specs_are_diffed() {
    let page = browser();
    let folded = |page: &Page| page.texts(".fold .line").len();
    page.open("diff.html?a=nothing")
        .shows("#app .error", "no spec called nothing");
    assert_eq!(page.texts(".diff"), [""; 0]);
    page.choose("#a", "mended/spin/run_1")
        .choose("#b", "mended/spin/run_1_repaired");
    page.settles_on(|page| page.texts(".split mark"), ["lokced", "locked"]);
    page.click("button[value=unified]")
        .reload()
        .shows(".unified .tally", "1 line removed, 1 added");
    assert_eq!(folded(&page), 0);
    page.click(".fold summary")
        .shows(".fold .line", "MODULE spin");
    page.choose("#a", "reference/spin/run_1")
        .shows("#app .notice", "are the same");
}
