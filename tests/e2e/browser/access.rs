//! Every page: without JavaScript, by keyboard alone, under axe-core, and with links that lead somewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use e2e::browser::{Key, Page, Server};
use e2e::{files_under, root};
use serde_json::json;

use super::{FAULTY_CELL, PAGES, browser, site};

#[test]
#[ignore = "needs AXE_CORE"]
fn axe_finds_no_violation_in_either_theme() {
    let file = env::var_os("AXE_CORE").expect("AXE_CORE is not set");
    let axe = fs::read_to_string(root().join(file)).expect("AXE_CORE names no file");
    let page = browser();
    let audit = "document.documentElement.dataset.theme = arguments[0];
        return axe.run({ resultTypes: ['violations'] }).then(({ violations }) =>
            violations.map(found => `${found.id}: ${found.nodes[0].html} ${found.nodes[0].failureSummary}`));";
    let mut violations = BTreeMap::new();
    for address in PAGES {
        page.open(address).script(&axe, ());
        for theme in ["light", "dark"] {
            violations.insert((address, theme), page.script(audit, theme));
        }
    }
    violations.retain(|_, found| *found != json!([]));
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn every_page_reads_without_javascript() {
    let page = Page::new(site(), false);
    for address in PAGES {
        assert_eq!(page.open(address).texts("h1").len(), 1, "{address}");
        assert_eq!(page.texts(".needs-js"), [""; 0], "{address}");
    }
    assert_eq!(page.open("").texts(".ranked tbody .entry a").len(), 11);
    assert_eq!(page.texts(".standings thead button"), [""; 0]);
    page.shows(".ranked thead", "Overall");
    page.follow("nav.no-js a[href$='evaluated-repaired.html']")
        .shows("#view-label", "Evaluated board");
    page.follow(".heat-map a[href$='faulty/spin.html']")
        .shows(".current .wrong", "holding");
    page.click("#finding-Spin-1 .all summary")
        .shows("#finding-Spin-1 .all li:last-child", "spinning");
    page.shows(".listing", "MODULE spin");
    page.open("systems/spin.html")
        .shows("#contract", "ReleaseLock")
        .shows("#traces", "1 of 1");
    page.open("no/such/page.html")
        .follow("main a")
        .shows("#view-label", "Published board");
}

#[test]
fn the_site_is_worked_by_keyboard_alone() {
    let page = browser();
    page.open("")
        .tab_to(".skip")
        .press(Key::Enter)
        .tab_to("button[value=evaluated]")
        .press(Key::Space);
    page.tab_to(".ranked [value=name]")
        .press(Key::Enter)
        .settles_on(Page::ranking, ["faulty", "mended"]);
    page.tab_to("#weight-1").press(Key::Right).press(Key::Right);
    page.until("the weights", Page::address, |address| {
        address.contains("weights=17,15,35,35")
    });
    page.shows("#by-system .quiet", "Evaluated board");
    page.tab_to(".heat-map a[href$='faulty/spin.html']")
        .press(Key::Enter);
    page.settles_on(Page::address, format!("/{FAULTY_CELL}"))
        .ready();
    page.tab_to("#finding-Spin-1 > div > .stepper .next")
        .press(Key::Enter)
        .shows("#finding-Spin-1 .stepper", "Transition 2");

    page.open("compare.html")
        .tab_to("#b")
        .press(Key::Down)
        .shows("#difference", "minus GPT-5.4");
    page.open("specs.html")
        .tab_to("#entry")
        .press(Key::End)
        .shows("[role=status]", "1 spec");
    page.open("diff.html")
        .tab_to(".fold summary")
        .press(Key::Enter)
        .shows(".fold .line", "CONSTANT");
    page.open("playground.html?spec=reference/spin/run_1")
        .shows(".sheet", "MODULE spin");
    page.tab_to("#score")
        .press(Key::Enter)
        .shows("#stage .strip", "100.0");
    page.tab_to("#spec").tab_to("footer a");
}

#[test]
fn the_theme_is_switched_and_remembered() {
    let page = browser();
    let background =
        |page: &Page| page.script("return getComputedStyle(document.body).backgroundColor", ());
    let before = background(page.open("method.html"));
    let after = background(page.click("#theme"));
    assert_ne!(before, after);
    assert_eq!(background(page.open("contribute.html")), after);
}

#[test]
fn the_first_press_leaves_the_theme_that_the_system_prefers() {
    let page = browser();
    page.open("method.html").script(
        "window.matchMedia = query => ({ matches: query.includes('dark') })",
        (),
    );
    let theme = "return document.documentElement.dataset.theme";
    assert_eq!(page.click("#theme").script(theme, ()), "light");
}

/// The values of an attribute in a page, whose text has its quotes only outside tags.
fn attributes<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    let opening = format!(" {name}=\"");
    let tags = html.split('<').filter_map(|part| part.split('>').next());
    tags.filter_map(|tag| tag.split_once(&opening)?.1.split('"').next())
        .collect()
}

/// The file that a link names, from the top of the site.
fn resolve(page: &str, link: &str) -> String {
    if let Some(path) = link.strip_prefix(Server::BASE_PATH) {
        return path.to_owned();
    }
    let mut parts: Vec<&str> = page.split('/').collect();
    if !link.is_empty() {
        parts.pop();
    }
    for part in link.split('/').filter(|part| !part.is_empty()) {
        match part {
            ".." => assert!(parts.pop().is_some(), "{page}: {link} leaves the site"),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[test]
fn every_page_is_described_has_nothing_inline_and_links_only_to_what_exists() {
    let files = files_under(site());
    let pages = files.iter().filter(|(path, _)| path.ends_with(".html"));
    let pages: BTreeMap<&str, &str> = pages
        .map(|(path, html)| (&**path, str::from_utf8(html).unwrap()))
        .collect();
    let mut broken = BTreeSet::new();
    for (path, html) in &pages {
        for required in ["<title>", "name=\"description\"", "default-src 'none'"] {
            assert!(html.contains(required), "{path} lacks {required}");
        }
        assert_eq!(attributes(html, "style"), [""; 0], "{path}");
        let sources = attributes(html, "src");
        assert_eq!(
            html.matches("<script").count(),
            sources
                .iter()
                .filter(|source| source.ends_with(".js"))
                .count(),
            "{path}"
        );
        let links = attributes(html, "href")
            .into_iter()
            .filter(|link| !link.starts_with("http") && !link.starts_with("data:"));
        for link in links.chain(sources).chain(attributes(html, "data-source")) {
            let (address, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = resolve(path, address.split('?').next().unwrap());
            let has_anchor =
                || anchor.is_empty() || pages[&*target].contains(&format!(" id=\"{anchor}\""));
            if !files.contains_key(&target) || !has_anchor() {
                broken.insert(format!("{path}: {link}"));
            }
        }
    }
    assert!(pages.len() > 150 && broken.is_empty(), "{broken:#?}");
}
