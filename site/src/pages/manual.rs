//! The pages of the manual, the ways between them, and the addresses that they once had.

use leptos::prelude::*;

use super::file::File;
use super::layout::{Heading, METHOD, Page};
use super::site::Site;
use crate::shared::address::Root;
use crate::shared::widgets::Link;

pub struct Manual {
    /// In reading order.
    pub pages: Vec<ManualPage>,
    /// The path of each page that is gone, with the address that has its content now.
    pub moved: Vec<(String, String)>,
}

/// A page of the manual, rendered from Markdown.
pub struct ManualPage {
    /// From the top of the site.
    pub path: String,
    /// The part of the manual that it stands in. The pages of a part come together.
    pub part: &'static str,
    pub title: String,
    /// Its first sentence.
    pub description: String,
    /// The anchor and the title of each section.
    pub sections: Vec<(String, String)>,
    /// Trusted markup. Whoever renders it has escaped any HTML in the Markdown.
    pub html: String,
}

impl Manual {
    fn parts(&self) -> impl Iterator<Item = (&'static str, &[ManualPage])> {
        let parts = self.pages.chunk_by(|a, b| a.part == b.part);
        parts.map(|pages| (pages[0].part, pages))
    }
}

impl Site<'_> {
    pub(super) fn manual_pages(&self, manual: &Manual) -> impl Iterator<Item = File> {
        let pages = (0..manual.pages.len()).map(|index| self.manual_page(manual, index));
        pages.chain(
            manual
                .moved
                .iter()
                .map(|(old, new)| self.moved_page(old, new)),
        )
    }

    fn manual_page(&self, manual: &Manual, index: usize) -> File {
        let current = &manual.pages[index];
        let page = Page {
            path: &current.path,
            title: &current.title,
            description: &current.description,
            under: METHOD,
            ..Page::default()
        };
        self.render(page, |root| {
            let neighbour = |rel: &'static str, word: &'static str, index: Option<usize>| {
                let page = manual.pages.get(index?)?;
                Some(view! { <a rel=rel href=root.to(&page.path)><small>{word}" "</small>{page.title.clone()}</a> })
            };
            view! {
                <div class="manual">
                    <div>
                        <Sections page=current />
                        <article class="prose" inner_html=current.html.clone()></article>
                        <nav class="neighbours" aria-label="Previous and next page">
                            {neighbour("prev", "Previous", index.checked_sub(1))}
                            {neighbour("next", "Next", Some(index + 1))}
                        </nav>
                    </div>
                    <Outline manual current root />
                </div>
            }
            .into_any()
        })
    }

    fn moved_page(&self, path: &str, address: &str) -> File {
        let (title, lede) = (
            "This page has moved",
            "Its content is elsewhere in the manual now.",
        );
        let page = Page {
            path,
            title,
            description: lede,
            under: METHOD,
            moved_to: Some(address),
            ..Page::default()
        };
        self.render(page, |root| {
            view! { <Heading title lede /><p><Link href=root.to(address) text="Go there" /></p> }
                .into_any()
        })
    }
}

/// Every page with its first sentence, for a page at the top of the site.
#[component]
pub(super) fn Contents<'a>(manual: &'a Manual) -> AnyView {
    let item = |page: &ManualPage| {
        view! { <li><a href=page.path.clone()>{page.title.clone()}</a><small>{page.description.clone()}</small></li> }
    };
    let parts = manual.parts().map(|(title, pages)| {
        view! { <h3>{title}</h3><ul class="ruled columns">{pages.iter().map(item).collect_view()}</ul> }
    });
    parts.collect_view().into_any()
}

/// A fold with links to a page's sections, if it has several.
#[component]
fn Sections<'a>(page: &'a ManualPage) -> AnyView {
    let items = page.sections.iter().cloned();
    let items =
        items.map(|(anchor, text)| view! { <li><Link href=format!("#{anchor}") text /></li> });
    let fold = (page.sections.len() > 2).then(|| {
        view! { <details class="sections"><summary>"On this page"</summary><ul>{items.collect_view()}</ul></details> }
    });
    fold.into_any()
}

#[component]
fn Outline<'a>(manual: &'a Manual, current: &'a ManualPage, root: Root) -> AnyView {
    let item = |page: &ManualPage| {
        let is_current = (page.path == current.path).then_some("page");
        view! { <li><a href=root.to(&page.path) aria-current=is_current>{page.title.clone()}</a></li> }
    };
    let parts = manual.parts().map(|(title, pages)| {
        view! { <p class="eyebrow">{title}</p><ul>{pages.iter().map(item).collect_view()}</ul> }
    });
    view! { <nav class="outline" aria-label="Manual">{parts.collect_view()}</nav> }.into_any()
}
