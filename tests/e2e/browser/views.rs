//! A view stays what the reader made it: through links, typed weights, the history and Compare.

use e2e::browser::{Key, Page};

use super::browser;

#[test]
fn each_board_opens_on_its_own_kind_of_spec_and_says_how_its_files_differ() {
    let page = browser();
    page.open("?specs=original")
        .shows("#csv-note", "equal weights");
    page.open("")
        .click("button[value=evaluated]")
        .shows("#view-label", "Evaluated board, original specs");
    assert_eq!(page.texts("#csv-note"), [""; 0]);
    page.choose("#org", "Tests")
        .click("button[value=repaired]")
        .click("button[value=evaluated]");
    page.settles_on(Page::address, "/?board=evaluated&org=Tests&specs=repaired");
    page.follow(".heat-map a[href*=mended]")
        .shows(".lede", "Run 1 of 2, repaired");
}

#[test]
fn weights_typed_as_fractions_stay_as_typed() {
    let page = browser();
    page.open("");
    for (phase, weight) in (1..).zip(["0.1", "0.2", "0.5", "0.2"]) {
        let keys = format!(
            "{}{}{weight}{}",
            Key::End,
            Key::Backspace.repeat(3),
            Key::Enter
        );
        page.type_in(&format!("#weight-{phase} + input"), &keys);
    }
    page.settles_on(Page::address, "/?weights=0.1,0.2,0.5,0.2");
    assert_eq!(
        [page.value("#weight-3"), page.value("#weight-3 + input")],
        ["50", "0.5"]
    );
    let typed = page.ranking();
    assert_eq!(page.open("?weights=10,20,50,20").ranking(), typed);
}

#[test]
fn arrow_keys_on_one_control_are_one_step_of_the_history() {
    let page = browser();
    page.open("").type_in("#weight-1", &Key::Right.repeat(5));
    page.settles_on(Page::address, "/?weights=20,15,35,35");
    page.back().settles_on(Page::address, "/");
}

#[test]
fn links_keep_the_view() {
    let page = browser();
    let view = "specs=original&weights=0,0,1,0";
    let score = page
        .open(&format!("?{view}"))
        .texts("[data-entry=gpt52] .overall b");
    page.follow("[data-entry=gpt52] a")
        .shows("#view-label", "original specs");
    assert_eq!(page.texts(".strip > :first-child b"), score);
    page.follow(".masthead .links a[href*=compare]")
        .follow(".wordmark");
    assert_eq!(page.address(), format!("/index.html?{view}"));
}

#[test]
fn compare_changes_one_side_at_a_time_and_names_no_winner_against_the_unranked() {
    let page = browser();
    let b = page.open("compare.html").value("#b");
    page.choose("#a", "gpt52")
        .shows("#difference", "GPT-5.2 minus");
    assert_eq!(page.value("#b"), b);
    page.open("compare.html?board=evaluated&a=reference&b=faulty")
        .shows("#difference .notice", "Reference is not ranked");
    page.open("compare.html?a=nobody")
        .shows("#app .error", "called nobody");
    let unranked = page.script(
        "return document.querySelector('#b option:last-child').value",
        (),
    );
    page.choose("#a", "gpt52")
        .choose("#b", unranked.as_str().unwrap())
        .shows("#difference .notice", "is not ranked");
    assert!(!page.texts("#difference")[0].contains("is ahead"));
}

#[test]
fn an_export_leaves_out_the_rows_that_are_folded() {
    let page = browser();
    let ranked = page.open("").ranking().len();
    let csv = page
        .click(".export [value=csv]")
        .download("sysmobench-published-repaired.csv");
    assert_eq!(csv.lines().count(), 1 + ranked, "{csv}");
}
