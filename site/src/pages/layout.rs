//! The frame of every page: its head, the navigation, the title and the footer.

use board::BoardId;
use leptos::prelude::*;

use super::file::File;
use crate::shared::address::{self, Root};
use crate::shared::text;
use crate::shared::widgets::link;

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
}

impl Page<'_> {
    /// A page that is not `interactive` loads no script that needs the bundles.
    pub(super) fn render(self, interactive: bool, body: impl FnOnce(Root) -> AnyView) -> File {
        let root = Root::of(self.path);
        let top = self.base.map_or_else(|| root.to(""), String::from);
        let start = (self.has_app && interactive).then(|| {
            view! {
                <script src=format!("{top}assets/early.js")></script>
                <script type="module" src=format!("{top}assets/start.js")></script>
            }
        });
        let class = (!interactive).then_some("inert");
        let owner = Owner::new();
        let html = owner.with(|| {
            let document = view! {
                <html lang="en" class=class>
                    <head><Head page=&self top=&top />{start}</head>
                    <body>
                        <a class="skip" href="#content">"Skip to the content"</a>
                        <Masthead top=&top under=self.under />
                        <main id="content">{body(root)}</main>
                        <Footer top=&top />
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
    view! {
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content=POLICY />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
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
fn Footer<'a>(top: &'a str) -> AnyView {
    let citation = link(
        format!("{top}{CONTRIBUTE}#citation"),
        "Cheng et al., ICLR 2026",
    );
    let tables = ["published", "evaluated"].map(|board| {
        link(
            format!("{top}boards/{board}/data.json"),
            format!("The {board} board as JSON"),
        )
    });
    view! {
        <footer>
            <p>"The method is that of "{citation}"."</p>
            <p class="links">{tables}</p>
        </footer>
    }
    .into_any()
}

/// The title of a page, with the way to it above and a sentence below.
#[component]
pub(super) fn Heading(
    #[prop(into)] title: String,
    #[prop(into)] lede: String,
    #[prop(optional)] trail: Vec<AnyView>,
) -> AnyView {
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

/// A link to a board's leaderboard.
pub(super) fn board_link(root: Root, board: BoardId) -> AnyView {
    let value = if board == BoardId::default() {
        ""
    } else {
        board.as_str()
    };
    let name = text::board_name(board);
    link(
        root.to_view(address::LEADERBOARD, &[("board", value)]),
        name,
    )
}
