//! The charts that are not drawn as SVG on the page can still be taken away as SVG files.

use e2e::browser::Page;

use super::{FAULTY_CELL, HOSTILE, browser};

/// Presses a download, and gives the texts of the file as a reader of XML finds them.
fn texts_of_download(page: &Page, selector: &str, name: &str) -> Vec<String> {
    let file = page.click(selector).download(name);
    let read = "const file = new DOMParser().parseFromString(arguments[0], 'image/svg+xml');
        return file.querySelector('parsererror')?.textContent
            ?? [...file.getElementsByTagNameNS('http://www.w3.org/2000/svg', 'text')].map(text => text.textContent.trim())";
    assert!(!file.contains("var(--") && !file.contains("<img"), "{file}");
    let texts = page.script(read, file);
    serde_json::from_value(texts.clone()).unwrap_or_else(|_| panic!("{texts}"))
}

#[test]
fn the_heat_map_has_the_squares_of_the_view() {
    let page = browser();
    page.open("?board=evaluated").shows(".heat-map", HOSTILE);
    let texts = texts_of_download(
        &page,
        ".heat-map .download",
        "sysmobench-model-by-system.svg",
    );
    let squares = Vec::from_iter(texts.into_iter().skip(2).step_by(2));
    assert_eq!(squares, page.texts(".heat-map td"));
}

#[test]
fn the_interval_has_its_figures() {
    let page = browser();
    let mean = page.open("compare.html").texts(".headline").remove(0);
    let texts = texts_of_download(
        &page,
        "#difference .download",
        "sysmobench-paired-interval.svg",
    );
    assert_eq!(texts[0], page.texts("#difference .quiet")[0]);
    assert!(texts[1].starts_with(&mean), "{texts:?}");
}

#[test]
fn a_behaviour_has_its_lanes_its_steps_and_its_fault() {
    let page = browser();
    page.open(FAULTY_CELL);
    let within = |selector: &str| format!("#finding-Spin-1 {selector}");
    let texts = texts_of_download(&page, &within(".download"), "sysmobench-thread-lanes.svg");
    assert!(
        texts.starts_with(&page.texts(&within(".lane-names span"))),
        "{texts:?}"
    );
    let steps = page.texts(&within(".timeline code"));
    let last = format!("{} {}", steps.len(), steps.last().unwrap());
    assert!(
        texts.contains(&last) && texts.last().unwrap().starts_with("fails: "),
        "{texts:?}"
    );
}
