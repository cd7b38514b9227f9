//! The frame of every page: its head, the navigation, the title and the footer.

use board::BoardId;
use leptos::prelude::*;

use super::file::File;
use crate::shared::address::{self, Root};
use crate::shared::text;
use crate::shared::widgets::Link;

pub(super) const SYSTEMS: &str = "systems.html";
pub(super) const METHOD: &str = "method.html";
pub(super) const CONTRIBUTE: &str = "contribute.html";

/// Nothing is inline and nothing leaves the origin. WebAssembly is the only code that is compiled.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'";

const NAVIGATION: [(&str, &str); 8] = [
    (address::LEADERBOARD, "Leaderboard"),
    (address::COMPARE, "Compare"),
    (address::FINDINGS, "Findings"),
    (SYSTEMS, "Systems"),
    (address::SPECS, "Specs"),
    (address::PLAYGROUND, "Playground"),
    (METHOD, "Method"),
    (CONTRIBUTE, "Contribute"),
];

/// What all the pages of a site share.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// Whether the bundles are there. Without them, pages load no script that needs them.
    pub interactive: bool,
    /// The web address of the site's own repository, if it is known.
    pub repository: Option<&'a str>,
}

/// What a page says of itself.
#[derive(Default)]
pub(super) struct Page<'a> {
    pub(super) path: &'a str,
    pub(super) title: &'a str,
    pub(super) description: &'a str,
    /// The item of the navigation that it belongs under.
    pub(super) under: &'a str,
    /// Whether it holds an [`App`].
    pub(super) has_app: bool,
    /// Where its links start from, if not from its own folder.
    pub(super) base: Option<&'a str>,
    /// The address that has taken its place, to which a browser goes on at once.
    pub(super) moved_to: Option<&'a str>,
}

impl Page<'_> {
    pub(super) fn render(self, setup: Setup, body: impl FnOnce(Root) -> AnyView) -> File {
        let root = Root::of(self.path);
        let top = self.base.map_or_else(|| root.to(""), String::from);
        let start = (self.has_app && setup.interactive).then(|| {
            view! {
                <script src=format!("{top}assets/early.js")></script>
                <script type="module" src=format!("{top}assets/start.js")></script>
            }
        });
        let class = (!setup.interactive).then_some("inert");
        let owner = Owner::new();
        let html = owner.with(|| {
            let document = view! {
                <html lang="en" class=class>
                    <head><Head page=&self top=&top />{start}</head>
                    <body>
                        <a class="skip" href="#content">"Skip to the content"</a>
                        <Masthead top=&top under=self.under />
                        <main id="content">{body(root)}</main>
                        <Footer top=&top repository=setup.repository />
                    </body>
                </html>
            };
            document.to_html()
        });
        owner.cleanup();
        let (path, text) = (self.path.to_owned(), format!("<!DOCTYPE html>\n{html}\n"));
        File { path, text }
    }
}

#[component]
fn Head<'a>(page: &'a Page<'a>, top: &'a str) -> AnyView {
    let title = format!("{} · SysMoBench", page.title);
    let redirect = page.moved_to.map(|address| {
        view! {
            <meta http-equiv="refresh" content=format!("0; url={top}{address}") />
            <link rel="canonical" href=format!("{top}{address}") />
        }
    });
    view! {
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content=POLICY />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        {redirect}
        <meta name="description" content=page.description.to_owned() />
        <link rel="icon" href=format!("{top}assets/icon.svg") />
        <link rel="stylesheet" href=format!("{top}assets/site.css") />
        <script src=format!("{top}assets/theme.js")></script>
        <script type="module" src=format!("{top}assets/links.js")></script>
    }
    .into_any()
}

#[component]
fn Masthead<'a>(top: &'a str, under: &'a str) -> AnyView {
    let links = || {
        NAVIGATION.map(|(page, name)| {
            let current = (page == under).then_some("true");
            view! { <a href=format!("{top}{page}") aria-current=current>{name}</a> }
        })
    };
    view! {
        <header class="masthead">
            <a class="wordmark" href=format!("{top}{}", address::LEADERBOARD)>"SysMoBench"</a>
            <nav aria-label="Site">
                <div class="links">{links()}</div>
                <details class="menu"><summary>"Menu"</summary><div>{links()}</div></details>
            </nav>
            <button type="button" id="theme" aria-label="Switch between light and dark" title="Light or dark"></button>
        </header>
    }
    .into_any()
}

#[component]
fn Footer<'a>(top: &'a str, repository: Option<&'a str>) -> AnyView {
    let (home, about_home) = match repository {
        Some(url) => (url.to_owned(), url.replacen("https://", "", 1)),
        None => (
            format!("{top}{CONTRIBUTE}#install"),
            "how to get it".to_owned(),
        ),
    };
    let (citation, manual) = (
        format!("{top}{CONTRIBUTE}#citation"),
        format!("{top}{METHOD}#manual"),
    );
    let tables = ["published", "evaluated"].map(|board| {
        view! { <Link href=format!("{top}boards/{board}/data.json") text=format!("The {board} board as JSON") /> }
    });
    view! {
        <footer>
            <p>
                {concat!("Made with sysmobench ", env!("CARGO_PKG_VERSION"), ": ")}<Link href=home text=about_home />
                ". The method is that of "<Link href=citation text="Cheng et al., ICLR 2026" />"."
            </p>
            <p class="links"><Link href=manual text="The manual" />{tables}</p>
        </footer>
    }
    .into_any()
}

/// The title of a page, with the way to it above and a sentence below.
#[component]
pub(super) fn Heading(
    #[prop(into)] title: String,
    #[prop(into)] lede: String,
    /// The address and the name of each page on that way.
    #[prop(optional)]
    trail: Vec<(String, String)>,
) -> AnyView {
    let trail = Vec::from_iter(
        trail
            .into_iter()
            .map(|(href, text)| view! { <Link href text /> }),
    );
    let trail = (!trail.is_empty())
        .then(|| view! { <nav class="trail" aria-label="Breadcrumbs">{trail}</nav> });
    view! { <header class="heading">{trail}<h1>{title}</h1><p class="lede">{lede}</p></header> }
        .into_any()
}

/// The notice that `assets/start.js` shows if a request fails. A page has one.
#[component]
fn Failure() -> AnyView {
    view! {
        <p id="failure" class="notice error" role="alert" hidden>
            <span>"The interactive parts of this page could not be loaded."</span>
            <button type="button" class="retry">"Try again"</button>
        </p>
    }
    .into_any()
}

/// The part of a page that `assets/start.js` hydrates. `children` must be the view of that name,
/// rendered from the data at `source`.
#[component]
pub(super) fn App(
    bundle: &'static str,
    name: &'static str,
    source: String,
    children: Children,
) -> AnyView {
    view! {
        <Failure />
        <div id="app" data-bundle=bundle data-view=name data-source=source>{children()}</div>
    }
    .into_any()
}

/// A part whose bundle is loaded when the view first changes, or when one of its buttons is pressed.
#[component]
pub(super) fn LazyApp(
    bundle: &'static str,
    name: &'static str,
    #[prop(into)] source: String,
    /// The `board/entry` that it is about, on a page that has no [`App`].
    #[prop(optional)]
    subject: Option<String>,
    children: Children,
) -> AnyView {
    view! {
        {subject.is_some().then(|| view! { <Failure /> })}
        <div id="lazy" data-bundle=bundle data-view=name data-source=source data-subject=subject>{children()}</div>
    }
    .into_any()
}

/// Text that keeps its lines, and scrolls sideways where it does not fit.
#[component]
pub(super) fn Preformatted(#[prop(into)] text: String) -> AnyView {
    view! { <pre tabindex="0"><code>{text}</code></pre> }.into_any()
}

/// A board's leaderboard, for the trail of a [`Heading`].
pub(super) fn board_crumb(root: Root, board: BoardId) -> (String, String) {
    let value = if board == BoardId::default() {
        ""
    } else {
        board.as_str()
    };
    let page = root.to_view(address::LEADERBOARD, &[("board", value)]);
    (page, text::board_name(board))
}
