//! The leaderboard and Compare: reweighting, sorting, links to views, and exports.

use e2e::Sandbox;
use e2e::browser::{Key, Page};

use super::browser;

/// The order that `reweight` prints.
fn reweighted(flags: &str) -> Vec<String> {
    let output = Sandbox::new().run(&format!("reweight {flags}")).exits(0);
    let rows = output.stdout.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        words.next()?.parse::<u32>().ok()?;
        words.next().map(String::from)
    });
    let order: Vec<String> = rows.collect();
    assert_eq!(order.len(), 11, "{}", output.stdout);
    order
}

#[test]
fn a_slider_gives_the_order_that_reweight_prints_and_a_square_opens_a_failing_transition() {
    let page = browser();
    let (canonical, moved) = (reweighted(""), reweighted("--weights 15,100,35,35"));
    assert_ne!(canonical, moved);
    assert_eq!(page.open("").ranking(), canonical);
    page.type_in("#weight-2", &Key::End)
        .settles_on(Page::ranking, moved);
    page.settles_on(Page::address, "/?weights=15,100,35,35");
    page.shows(".ranked .change.up", "1")
        .shows(".ranked .change.down", "2");
    page.click("#reset").settles_on(Page::ranking, canonical);

    page.click("button[value=evaluated]")
        .follow(".heat-map a[href$='faulty/spin.html']");
    page.shows("#finding-TryAcquireLock-1 .current .wrong", "\"holding\"");
}

#[test]
fn numbers_presets_and_systems_re_rank() {
    let page = browser();
    let backspaces = Key::Backspace.repeat(3);
    page.open("").type_in(
        ".slider [type=number]",
        &format!("{}{backspaces}900{}", Key::End, Key::Enter),
    );
    page.settles_on(Page::ranking, reweighted("--weights 100,15,35,35"));
    assert_eq!(page.value("#weight-1"), "100");
    page.click(".weights .chips button")
        .settles_on(Page::ranking, reweighted("--weights 1,1,1,1"));
    page.click("#reset")
        .click(".systems [value=etcd]")
        .click(".systems [value=curp]");
    page.settles_on(Page::ranking, reweighted("--systems etcd,curp"));
    page.open("?weights=0,0,0,0")
        .shows(".weights .formula", "All four are zero");
    assert_eq!(page.ranking(), reweighted(""));
}

#[test]
fn a_view_is_a_link_and_is_always_labelled() {
    let page = browser();
    let (repaired, original) = (reweighted(""), reweighted("--original"));
    page.open("")
        .shows("#view-label", "Published board, repaired specs");
    page.shows("[data-entry=gpt52] .overall", "66.5");
    page.shows("#range-note", "only 1 of the 10 neighbouring pairs differs");
    page.click("button[value=original]")
        .shows("#view-label", "original specs");
    page.shows("[data-entry=gpt52] .overall", "34.2");
    assert_eq!(page.reload().ranking(), original);
    page.back().settles_on(Page::ranking, repaired.clone());
    page.forward().settles_on(Page::ranking, original);
    page.open(
        "?board=%ff&weights=-1,x&sort=nothing&order=&systems=none&org=nobody&kind=7&runs=mean&%",
    );
    assert_eq!(page.ranking(), repaired);
    page.shows("#view-label", "Published board, repaired specs, best run");
}

#[test]
fn a_rank_belongs_to_its_score_whatever_the_order_or_the_filter() {
    let page = browser();
    let best_first = page.open("").ranking();
    page.click(".ranked [value=overall]")
        .click(".ranked [value=overall]");
    page.settles_on(
        Page::ranking,
        best_first.into_iter().rev().collect::<Vec<_>>(),
    );
    assert_eq!(page.texts(".ranked tbody tr:first-child .rank"), ["11"]);
    page.choose("#org", "OpenAI")
        .settles_on(|page| page.texts(".ranked td.rank"), ["8", "3"]);
}

#[test]
fn an_empty_cell_sorts_last_in_both_directions() {
    let page = browser();
    page.open("?board=evaluated");
    for direction in ["descending", "ascending"] {
        page.click(".ranked [value=p3]")
            .shows(&format!(".ranked [aria-sort={direction}]"), "P3");
        assert_eq!(page.ranking(), ["faulty", "mended"]);
    }
    page.shows("[data-entry=mended] .part", "–");
    page.choose("#kind", "control")
        .settles_on(Page::ranking, [""; 0]);
    page.choose("#kind", "sample")
        .choose("#org", "Tests")
        .settles_on(Page::ranking, ["mended"]);
}

#[test]
fn the_view_can_be_downloaded_and_copied() {
    let page = browser();
    page.open("?org=Anthropic&sort=name&order=desc")
        .click(".export [value=csv]");
    let csv = page.download("sysmobench-published-repaired.csv");
    let rows: Vec<&str> = csv.lines().skip(1).collect();
    assert!(
        rows[0].contains("claude_sonnet") && !csv.contains("gpt52"),
        "{csv}"
    );
    let json = page
        .click(".export [value=json]")
        .download("sysmobench-published-repaired.json");
    assert!(
        json.parse::<serde_json::Value>()
            .unwrap()
            .to_string()
            .contains("claude_opus_proxy")
    );

    page.script(
        "navigator.clipboard.writeText = async text => { window.copied = text }",
        (),
    );
    for (format, expected) in [("md", "| 4 | Claude Sonnet"), ("tex", "\\begin{tabular}")] {
        page.click(&format!(".export [value={format}]"));
        let copied = |page: &Page| page.script("return window.copied", ()).to_string();
        page.until(expected, copied, |text| text.contains(expected));
    }
}

#[test]
fn two_models_are_compared_with_a_paired_interval() {
    let page = browser();
    page.open("compare.html")
        .shows("#difference", "do not tell the two apart");
    page.choose("#b", "minimax_m27_ds")
        .shows("#difference", "Gemini 3.1 Pro is ahead");
    page.reload()
        .shows(".headline", "+47.5")
        .shows("#splits li", "P3 Conformance");
    page.follow("#splits li a").shows(".lede", "not its spec");
}

#[test]
fn a_failed_request_shows_an_error_and_a_retry() {
    let page = browser();
    for part in ["boards.json", ".wasm"] {
        page.server.fail(Some(part));
        page.open_without_waiting("?specs=original")
            .shows("#failure", "503");
        assert_eq!(page.ranking().len(), 11);
        page.server.fail(None);
        page.click("#failure .retry")
            .ready()
            .shows("#view-label", "original specs");
    }
}

#[test]
fn the_charts_are_loaded_once_the_view_changes_and_then_follow_it() {
    let page = browser();
    let loads_charts = || page.server.was_asked_for("figures");
    page.open("").shows("#by-system .quiet", "repaired specs");
    assert!(!loads_charts());
    page.click("button[value=original]")
        .shows("#by-system .quiet", "original specs");
    assert!(loads_charts());
    page.back().shows("#by-system .quiet", "repaired specs");
    let csv = page
        .open("")
        .click(".export [value=csv]")
        .download("sysmobench-published-repaired.csv");
    assert!(csv.contains("gpt52"), "{csv}");
}

#[test]
fn the_gain_from_the_source_is_shown_and_follows_the_weights() {
    let page = browser();
    page.open("?weights=1,0,0,0")
        .shows("#source-gap .difference", "minus Mended");
    let syntax = page.texts("#source-gap .difference td")[2].clone();
    assert!(syntax.starts_with('+'), "{syntax}");
    assert_eq!(page.texts("#source-gap .headline"), [syntax]);
    page.open("models/evaluated/mended.html")
        .follow("#source-gap .difference a");
    page.shows("#difference", "minus Mended");
}
