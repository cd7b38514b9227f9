//! The picture of a behaviour as an SVG file: the lanes as the page has drawn them, with the text
//! that stands around them there.

use crate::shared::svg::escaped;

/// The height of a step's row in pixels, as in the style sheet.
pub(super) const ROW: usize = 44;

const LANE_WIDTH: usize = 110;
const TEXT_WIDTH: usize = 420;
const NAMES_HEIGHT: usize = 28;

const STYLE: &str = "text{fill:var(--ink);font:12px sans-serif}\
    .name{font-weight:bold;text-anchor:middle}.title{font-family:monospace}.about{fill:var(--muted)}\
    .lifeline{stroke:var(--faint)}.message{stroke:var(--muted)}.partial{stroke-dasharray:3 3}\
    .step{stroke:var(--accent);stroke-width:9;stroke-linecap:round}\
    .step.failing,.step.loop{stroke:var(--contrast)}marker path{fill:var(--muted)}\
    .lanes text{font-size:10px;paint-order:stroke;stroke:white;stroke-width:3;text-anchor:middle}";

/// What is written beside a step.
#[derive(Clone)]
pub(super) struct Caption {
    pub(super) title: String,
    pub(super) about: String,
    /// The word that marks a step of the fault or the loop.
    pub(super) tag: Option<&'static str>,
}

/// `lanes` is the markup of the page's drawing, whose places across are shares of its width.
pub(super) fn svg(names: &[String], lanes: &str, captions: &[Caption]) -> String {
    let (left, height) = (
        names.len() * LANE_WIDTH,
        NAMES_HEIGHT + captions.len() * ROW,
    );
    let width = left + TEXT_WIDTH;
    let mut svg = format!(r#"<svg viewBox="0 0 {width} {height}"><style>{STYLE}</style>"#);
    for (index, name) in names.iter().enumerate() {
        let x = index * LANE_WIDTH + LANE_WIDTH / 2;
        svg += &format!(
            r#"<text class="name" x="{x}" y="18">{}</text>"#,
            escaped(name)
        );
    }
    for (index, Caption { title, about, tag }) in captions.iter().enumerate() {
        let (number, top) = (index + 1, NAMES_HEIGHT + index * ROW);
        let (title, about) = (escaped(title), escaped(about));
        let fill = tag.map_or("none", |_| "var(--contrast-tint)");
        let about = match tag {
            Some(tag) if about.is_empty() => tag.to_string(),
            Some(tag) => format!("{tag}: {about}"),
            None => about,
        };
        svg += &format!(
            r#"<g transform="translate(0 {top})"><rect width="100%" height="{ROW}" fill="{fill}"/><text class="title" x="{left}" y="19">{number} {title}</text><text class="about" x="{left}" y="35">{about}</text></g>"#
        );
    }
    // HTML writes this one entity that XML lacks.
    let lanes = lanes.replace("&nbsp;", " ");
    svg + &format!(r#"<svg y="{NAMES_HEIGHT}" width="{left}">{lanes}</svg></svg>"#)
}
