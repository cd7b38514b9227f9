//! Renders `docs/` as the pages under `method/`, with links that work there.
//! HTML in the Markdown stays text.

use std::collections::HashMap;

use include_dir::{Dir, include_dir};
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html};
use site::ManualPage;

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../docs");

/// The parts of the manual, each with its pages in reading order. A name may be that of a folder.
const PARTS: [(&str, &[&str]); 5] = [
    (
        "The method",
        &[
            "benchmark",
            "scoring",
            "tasks",
            "forks",
            "boards",
            "repair",
            "bindings",
        ],
    ),
    (
        "Using it",
        &[
            "installing",
            "your-spec",
            "commands",
            "running-a-model",
            "adding-a-system",
            "mutants",
            "migrating",
            "formats",
            "site",
        ],
    ),
    ("The engine", &["engine", "language", "tlc", "performance"]),
    (OTHER_PART, &["architecture"]),
    ("The systems", &["systems"]),
];

/// Takes any page that [`PARTS`] does not name.
const OTHER_PART: &str = "The project";

/// The pages, in reading order.
pub(super) fn pages() -> Vec<ManualPage> {
    let pages = files(&DOCS).into_iter().filter_map(|(path, bytes)| {
        Some(render(
            path.strip_suffix(".md")?,
            &String::from_utf8_lossy(bytes),
        ))
    });
    let mut pages: Vec<_> = pages.collect();
    pages.sort_by_key(|page| (place(&page.path), page.title.to_lowercase()));
    pages
}

/// A page's part, and its place there, as indices into [`PARTS`].
fn place(path: &str) -> (usize, usize) {
    let name = path.split(['/', '.']).nth(1).unwrap_or_default();
    let mut parts = PARTS.iter().enumerate();
    let known = parts.find_map(|(part, (_, names))| {
        Some((part, names.iter().position(|known| *known == name)?))
    });
    let other = PARTS.iter().position(|(title, _)| *title == OTHER_PART);
    known.unwrap_or((other.unwrap_or_default(), usize::MAX))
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
    name_headings(&mut events);
    let mut html = String::new();
    html::push_html(&mut html, safe_events(events, name.matches('/').count()));
    let path = format!("method/{name}.html");
    ManualPage {
        part: PARTS[place(&path).0].0,
        path,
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
fn name_headings(events: &mut [Event]) {
    let mut seen = HashMap::new();
    for index in 0..events.len() {
        if !matches!(events[index], Event::Start(Tag::Heading { .. })) {
            continue;
        }
        let mut anchor = text_of_block(&events[index..])
            .to_lowercase()
            .replace(' ', "-");
        anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let repeats = seen
            .entry(anchor.clone())
            .and_modify(|count| *count += 1)
            .or_insert(0);
        if *repeats > 0 {
            anchor = format!("{anchor}-{repeats}");
        }
        if let Event::Start(Tag::Heading { id, .. }) = &mut events[index] {
            *id = Some(anchor.into());
        }
    }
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
    fn a_page_that_no_part_names_has_a_place() {
        let part = |name| render(name, "# Title").part;
        assert_eq!(part("scoring"), "The method");
        assert_eq!(part("systems/new"), "The systems");
        assert_eq!(part("anything-else"), OTHER_PART);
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
