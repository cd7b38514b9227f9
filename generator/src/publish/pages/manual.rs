//! Renders `docs/` as the pages under `method/`, with links that work there.
//! HTML in the Markdown stays text.

use std::collections::HashMap;

use include_dir::{Dir, include_dir};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use site::{Manual, ManualPage};

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../docs");

/// The parts of the manual, each with its pages in reading order.
const PARTS: [(&str, &str); 5] = [
    ("Start here", "example glossary installing"),
    (
        "Guides",
        "site your-spec running-a-model adding-a-system adding-a-fork publishing migrating",
    ),
    ("The method", "scoring boards forks benchmark figures"),
    (
        "Reference",
        "commands models bindings repair tasks formats addresses language engine tlc architecture",
    ),
    // The last part takes any page that no other names.
    ("More", ""),
];

/// Each page that a release had and the manual has no more, with the place that has its content.
const MOVED: [(&str, &str); 13] = [
    ("mutants", "adding-a-system.html#test-its-strength"),
    ("performance", "figures.html"),
    ("systems/curp", "benchmark.html#curp"),
    ("systems/dqueue", "benchmark.html#dqueue"),
    ("systems/etcd", "benchmark.html#etcd"),
    ("systems/locksvc", "benchmark.html#locksvc"),
    ("systems/mutex", "benchmark.html#mutex"),
    ("systems/raftkvs", "benchmark.html#raftkvs"),
    ("systems/redisraft", "benchmark.html#redisraft"),
    ("systems/ringbuffer", "benchmark.html#ringbuffer"),
    ("systems/rwmutex", "benchmark.html#rwmutex"),
    ("systems/spin", "benchmark.html#spin"),
    ("systems/zookeeper", "benchmark.html#zookeeper"),
];

pub(super) fn read() -> Manual {
    let pages = files(&DOCS).into_iter().filter_map(|(path, bytes)| {
        let name = path.strip_suffix(".md")?;
        Some((place(name), render(name, &String::from_utf8_lossy(bytes))))
    });
    let mut pages = Vec::from_iter(pages);
    pages.sort_by_key(|(place, _)| *place);
    let moved = MOVED.map(|(old, new)| (format!("method/{old}.html"), format!("method/{new}")));
    Manual {
        pages: pages.into_iter().map(|(_, page)| page).collect(),
        moved: moved.into(),
    }
}

/// A page's part, and its place there, as indices into [`PARTS`].
fn place(name: &str) -> (usize, usize) {
    let mut parts = PARTS.iter().enumerate();
    let known = parts.find_map(|(part, (_, names))| {
        Some((part, names.split(' ').position(|known| known == name)?))
    });
    known.unwrap_or((PARTS.len() - 1, 0))
}

/// The images and other files that pages refer to, each with its path in the site.
pub(super) fn attachments() -> impl Iterator<Item = (String, &'static [u8])> {
    let others = files(&DOCS)
        .into_iter()
        .filter(|(path, _)| !path.ends_with(".md"));
    others.map(|(path, bytes)| (format!("method/{path}"), bytes))
}

fn files(folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let named = |file: &'static include_dir::File| {
        (
            file.path().to_string_lossy().replace('\\', "/"),
            file.contents(),
        )
    };
    folder
        .files()
        .map(named)
        .chain(folder.dirs().flat_map(files))
        .collect()
}

fn render(name: &str, markdown: &str) -> ManualPage {
    let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let first = |is_start: fn(&Tag) -> bool| {
        let start = events
            .iter()
            .position(|event| matches!(event, Event::Start(tag) if is_start(tag)))?;
        Some(text_of_block(&events[start..]))
    };
    let title = first(|tag| matches!(tag, Tag::Heading { .. })).unwrap_or_else(|| name.to_owned());
    let opening = first(|tag| matches!(tag, Tag::Paragraph)).unwrap_or_else(|| title.clone());
    let description = opening
        .split_inclusive(". ")
        .next()
        .unwrap_or_default()
        .trim()
        .to_owned();
    let sections = name_headings(&mut events);
    let mut html = String::new();
    let events = safe_events(events, name.matches('/').count());
    html::push_html(&mut html, link_pictures(events));
    ManualPage {
        part: PARTS[place(name).0].0,
        path: format!("method/{name}.html"),
        sections,
        title,
        description,
        html: fit_to_site(&html),
    }
}

/// The text of the heading or paragraph with which the events start.
fn text_of_block(events: &[Event]) -> String {
    let is_end =
        |event: &&Event| matches!(event, Event::End(TagEnd::Heading(_) | TagEnd::Paragraph));
    let parts = events
        .iter()
        .take_while(|event| !is_end(event))
        .map(|event| match event {
            Event::Text(text) | Event::Code(text) => &**text,
            Event::SoftBreak => " ",
            _ => "",
        });
    parts.collect()
}

/// Gives each heading the anchor that GitHub gives it, so that one link works in both places.
/// Returns the anchor and the title of each section.
fn name_headings(events: &mut [Event]) -> Vec<(String, String)> {
    let (mut seen, mut sections) = (HashMap::new(), Vec::new());
    for index in 0..events.len() {
        if !matches!(events[index], Event::Start(Tag::Heading { .. })) {
            continue;
        }
        let title = text_of_block(&events[index..]);
        let mut anchor = title.to_lowercase().replace(' ', "-");
        anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let repeats = seen
            .entry(anchor.clone())
            .and_modify(|count| *count += 1)
            .or_insert(0);
        if *repeats > 0 {
            anchor = format!("{anchor}-{repeats}");
        }
        if let Event::Start(Tag::Heading { id, level, .. }) = &mut events[index] {
            *id = Some(anchor.clone().into());
            sections.extend((*level == HeadingLevel::H2).then_some((anchor, title)));
        }
    }
    sections
}

/// Turns HTML into text, and keeps only the text of a link that has no target on the site.
fn safe_events(events: Vec<Event>, depth: usize) -> impl Iterator<Item = Event> {
    let mut is_dropped = false;
    events.into_iter().filter_map(move |mut event| {
        match &mut event {
            Event::Html(text) | Event::InlineHtml(text) => return Some(Event::Text(text.clone())),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let target = target_of(dest_url, depth);
                is_dropped = target.is_none();
                *dest_url = CowStr::from(target?);
            }
            Event::End(TagEnd::Link) if is_dropped => return None,
            _ => {}
        }
        Some(event)
    })
}

/// Makes each picture a link to itself, since a phone shows it too small to read.
fn link_pictures<'a>(events: impl Iterator<Item = Event<'a>>) -> impl Iterator<Item = Event<'a>> {
    let mut is_in_link = false;
    events.flat_map(move |event| match &event {
        Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {
            is_in_link = !is_in_link;
            vec![event]
        }
        Event::Start(Tag::Image {
            link_type,
            dest_url,
            ..
        }) if !is_in_link => {
            let link = Tag::Link {
                link_type: *link_type,
                dest_url: target_of(dest_url, 0).unwrap_or_default().into(),
                title: "".into(),
                id: "".into(),
            };
            vec![Event::Start(link), event]
        }
        Event::End(TagEnd::Image) if !is_in_link => vec![event, Event::End(TagEnd::Link)],
        _ => vec![event],
    })
}

/// Where a link leads on the site, from a page that is `depth` folders below `docs/`.
fn target_of(link: &str, depth: usize) -> Option<String> {
    if link.starts_with("https://") || link.starts_with("http://") {
        return Some(link.to_owned());
    }
    let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    let leaves_docs = path.matches("../").count() > depth || path.starts_with('/');
    if leaves_docs || path.contains(':') || path.ends_with('/') {
        return None;
    }
    Some(
        path.strip_suffix(".md")
            .map_or(link.to_owned(), |page| format!("{page}.html{anchor}")),
    )
}

/// The policy forbids inline styles, and what scrolls must take the keyboard's focus.
fn fit_to_site(html: &str) -> String {
    html.replace("<table>", r#"<div class="scroll" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>")
        .replace("<pre>", r#"<pre tabindex="0">"#)
        .replace("<th></th>", "<td></td>")
        .replace(r#" style="text-align: right">"#, r#" class="figure">"#)
        .replace(r#" style="text-align: center">"#, ">")
        .replace(r#" style="text-align: left">"#, ">")
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn links_lead_to_pages_or_become_text() {
        let links = "[a](../scoring.md#p3) [b](../../README.md) [c](javascript:alert(1)) [d](#top)";
        let page = render(
            "systems/spin",
            &format!("# The `spin` lock\n\nOne. Two.\n\n{links}"),
        );
        assert_eq!(
            (&*page.title, &*page.description),
            ("The spin lock", "One.")
        );
        assert!(page.html.contains(r#"<h1 id="the-spin-lock">"#));
        let expected = r##"<a href="../scoring.html#p3">a</a> b c <a href="#top">d</a>"##;
        assert!(page.html.contains(expected), "{}", page.html);
    }

    #[test]
    fn a_picture_links_to_itself_unless_it_is_a_link() {
        let html = render("x", "![A](a.png) [![B](b.png)](y.md)").html;
        let expected = r#"<a href="a.png"><img src="a.png" alt="A" /></a> <a href="y.html"><img src="b.png" alt="B" /></a>"#;
        assert_eq!(html, format!("<p>{expected}</p>\n"));
    }

    #[test]
    fn each_page_has_one_place_and_each_moved_one_a_target() {
        let named = Vec::from_iter(PARTS.iter().flat_map(|it| it.1.split_whitespace()));
        let manual = read();
        let paths = Vec::from_iter(named.iter().map(|name| format!("method/{name}.html")));
        assert!(
            manual.pages.iter().map(|it| &it.path).eq(&paths),
            "PARTS must name each page of docs/"
        );
        for (old, new) in MOVED {
            let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/index.md");
            assert!(
                !named.contains(&old) && resolves(&from, &new.replace(".html", ".md")),
                "{old}"
            );
        }
    }

    /// Whether a link from a file names a file of the checkout and, if it has an anchor, a heading there.
    fn resolves(from: &Path, link: &str) -> bool {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = match path {
            "" => from.to_owned(),
            _ => from.parent().unwrap().join(path),
        };
        let has_anchor = || {
            let page = render("x", &fs::read_to_string(&target).unwrap());
            page.html.contains(&format!(" id=\"{anchor}\""))
        };
        target.exists() && (anchor.is_empty() || has_anchor())
    }

    #[test]
    fn every_link_picture_and_anchor_of_the_manual_resolves() {
        let top = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let beside = top.read_dir().unwrap().map(|it| it.unwrap().path());
        let pages = files(&DOCS)
            .into_iter()
            .map(|it| top.join("docs").join(it.0));
        let (mut checked, mut broken) = (0, Vec::new());
        for page in pages
            .chain(beside)
            .filter(|it| it.extension() == Some("md".as_ref()))
        {
            let markdown = fs::read_to_string(&page).unwrap();
            for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
                if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) =
                    event
                    && !dest_url.contains("://")
                {
                    checked += 1;
                    if !resolves(&page, &dest_url) {
                        broken.push(format!("{}: {dest_url}", page.display()));
                    }
                }
            }
        }
        assert!(checked > 50 && broken.is_empty(), "{broken:#?}");
        assert!(!resolves(
            &top.join("README.md"),
            "docs/commands.md#no-such-heading"
        ));
    }

    #[test]
    fn html_stays_text() {
        let page = render(
            "x",
            "<script>alert(1)</script>\n\nA <img src=x onerror=alert(1)>.",
        );
        assert!(
            !page.html.contains("<script") && !page.html.contains("<img"),
            "{}",
            page.html
        );
    }
}
