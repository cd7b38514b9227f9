//! A thin layer over plotters: colours that follow the theme, and axes.
//! plotters escapes the text that it draws.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::shared::svg::{COLOURS, escaped};

/// A place in the chart's own pixels.
pub(super) type Point = (i32, i32);

/// The size of the charts that stand three abreast.
pub(super) const PANEL: Point = (370, 330);

/// The usual width of a letter, for placing labels.
pub(super) const LETTER: i32 = 6;

/// A colour, as an index into [`COLOURS`]. plotters knows only RGB, so each is drawn in a stand-in
/// that is then swapped for its CSS variable.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ink(u8);

impl Ink {
    pub(super) const TEXT: Self = Self(0);
    pub(super) const MUTED: Self = Self(1);
    pub(super) const RULE: Self = Self(2);
    pub(super) const FAINT: Self = Self(3);
    pub(super) const ACCENT: Self = Self(4);
    pub(super) const CONTRAST: Self = Self(5);
    pub(super) const PAPER: Self = Self(6);

    fn colour(self) -> RGBColor {
        RGBColor(1, 2, self.0)
    }
}

pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
}

/// The SVG that `paint` draws. `label` describes it to screen readers.
pub(super) fn draw(size: Point, label: &str, paint: impl FnOnce(&Canvas)) -> String {
    let (width, height) = size;
    let mut svg = String::new();
    {
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        paint(&Canvas {
            area: backend.into_drawing_area(),
        });
    }
    let shapes = svg.split_once('>').map_or("", |(_, shapes)| shapes);
    let mut shapes = shapes.trim_end().trim_end_matches("</svg>").to_owned();
    for (index, (name, _)) in COLOURS.iter().enumerate() {
        shapes = shapes.replace(
            &format!("=\"#0102{index:02X}\""),
            &format!("=\"var(--{name})\""),
        );
    }

    let label = escaped(label);
    format!(
        r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{label}"><g aria-hidden="true">{shapes}</g></svg>"#
    )
}

/// Drawing into a string cannot fail, so these drop plotters' results.
impl Canvas<'_> {
    pub(super) fn line(&self, points: Vec<Point>, ink: Ink, width: u32) {
        let _ = self
            .area
            .draw(&PathElement::new(points, ink.colour().stroke_width(width)));
    }

    pub(super) fn dot(&self, at: Point, ink: Ink) {
        let _ = self.area.draw(&Circle::new(at, 4, ink.colour().filled()));
    }

    pub(super) fn ring(&self, at: Point, ink: Ink) {
        self.dot(at, Ink::PAPER);
        let _ = self
            .area
            .draw(&Circle::new(at, 4, ink.colour().stroke_width(2)));
    }

    pub(super) fn text(&self, text: &str, at: Point, anchor: HPos, ink: Ink) {
        let font = ("sans-serif", 14).into_font();
        let style = font
            .color(&ink.colour())
            .pos(Pos::new(anchor, VPos::Center));
        let _ = self.area.draw_text(text, &style, at);
    }

    /// Level lines from 0 to 100, with their figures on the left.
    pub(super) fn score_grid(&self, across: Range<i32>, scores: &Axis) {
        for (score, y) in scores.ticks() {
            self.line(vec![(across.start, y), (across.end, y)], Ink::RULE, 1);
            let figure = format!("{:.0}", score * 100.0);
            self.text(&figure, (across.start - 7, y), HPos::Right, Ink::MUTED);
        }
    }
}

/// A range of values laid along a range of pixels.
pub(super) struct Axis {
    values: RangedCoordf64,
    pixels: (i32, i32),
}

impl Axis {
    pub(super) fn new(values: Range<f64>, from: i32, to: i32) -> Self {
        let (values, pixels) = (values.into(), (from, to));
        Self { values, pixels }
    }

    pub(super) fn at(&self, value: f64) -> i32 {
        self.values.map(&value, self.pixels)
    }

    /// Round values, each with its pixel.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, i32)> {
        let values = self.values.key_points(6).into_iter();
        values.map(|value| (value, self.at(value)))
    }
}

/// A name cut to fit a label. It keeps its end, where related names differ.
pub(super) fn shortened(name: &str, letters: usize) -> String {
    if name.chars().count() <= letters {
        return name.to_owned();
    }
    let (head, all) = (letters / 3, name.chars().count());
    let tail = name.chars().skip(all + head + 1 - letters);
    name.chars().take(head).chain(['…']).chain(tail).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_colours_follow_the_theme() {
        let name = "\"><script>";
        let svg = draw(PANEL, name, |canvas| {
            canvas.text(name, (5, 5), HPos::Left, Ink::ACCENT);
        });
        assert!(!svg.contains("<script"), "{svg}");
        assert_eq!(svg.matches("&lt;script").count(), 2);
        assert!(svg.contains(r#"fill="var(--accent)""#), "{svg}");
    }
}
