//! The manual on the site: its order, its pictures, and the addresses that releases gave it.

use e2e::browser::Page;
use e2e::systems;

use super::{browser, site};

/// The pages of every release so far, besides one for each system.
const RELEASED: &str = "adding-a-system architecture benchmark bindings boards commands engine \
    forks formats installing language migrating mutants performance repair running-a-model scoring \
    site tasks tlc your-spec";

#[test]
fn a_released_address_leads_to_its_content_without_javascript() {
    let of_systems = systems().into_iter().map(|id| format!("systems/{id}"));
    for name in RELEASED.split(' ').map(String::from).chain(of_systems) {
        assert!(
            site().join(format!("method/{name}.html")).exists(),
            "{name}"
        );
    }
    let page = Page::new(site(), false);
    page.open("method/performance.html")
        .settles_on(Page::address, "/method/figures.html");
    page.open("method/systems/etcd.html")
        .shows(".prose :target", "etcd");
}

#[test]
fn next_leads_through_the_pages_in_the_order_of_the_contents_and_each_picture_loads() {
    let page = browser();
    let titles = page.open("method.html").texts("#manual li a");
    page.follow("#manual li a");
    let loaded = "return Promise.all([...document.images].map(it => it.decode().then(() => 1, () => it.src)))";
    let mut pictures = Vec::new();
    for (index, title) in titles.iter().enumerate() {
        if index > 0 {
            page.follow(".neighbours [rel=next]");
        }
        page.shows("h1", title)
            .shows(".outline [aria-current]", title);
        pictures.extend(page.script(loaded, ()).as_array().unwrap().clone());
    }
    assert_eq!(page.texts(".neighbours [rel=next]"), [""; 0]);
    assert!(
        !pictures.is_empty() && pictures.iter().all(|it| *it == 1),
        "{pictures:?}"
    );
}
