//! A chart as an SVG file, which needs no page and no style sheet.

/// Each colour that a chart names as a CSS variable, with its value in the light theme.
pub(crate) const COLOURS: [(&str, &str); 13] = [
    ("ink", "#1b1f24"),
    ("muted", "#5a6069"),
    ("rule", "#e4e1da"),
    ("faint", "#bfc2c5"),
    ("accent", "#17568c"),
    ("contrast", "#9f3f0a"),
    ("paper", "#ffffff"),
    ("contrast-tint", "#fbeee4"),
    ("heat-0", "#f0f2f3"),
    ("heat-1", "#d3e1ed"),
    ("heat-2", "#9fc0de"),
    ("heat-3", "#3c76ab"),
    ("heat-4", "#174a78"),
];

/// The name and the text of the file for an `<svg>` element.
pub(crate) fn file(svg: &str, title: &str, caption: &str) -> (String, String) {
    let name = format!("sysmobench-{}.svg", title.to_lowercase().replace(' ', "-"));
    let (start, shapes) = svg.split_once('>').unwrap_or_default();
    let (title, caption) = (escaped(title), escaped(caption));
    let mut text = format!(
        r#"{start} xmlns="http://www.w3.org/2000/svg"><title>{title}</title><desc>{caption}</desc><rect width="100%" height="100%" fill="white"/>{shapes}"#
    );
    for (name, colour) in COLOURS {
        text = text.replace(&format!("var(--{name})"), colour);
    }
    // XML allows no control character that a name might hold.
    (name, text.replace(char::is_control, " "))
}

pub(crate) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    text.replace('>', "&gt;").replace('"', "&quot;")
}
