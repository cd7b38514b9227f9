//! Dots with names beside them, none of which covers another.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Ink, LETTER, PANEL, Point, shortened};

pub(super) fn label_dots(canvas: &Canvas, dots: &[(String, Point)]) {
    let around = |&(_, (x, y)): &(String, Point)| [(x - 4, y - 4), (x + 4, y + 4)];
    let mut taken: Vec<_> = dots.iter().map(around).collect();
    for (name, dot) in dots {
        canvas.dot(*dot, Ink::ACCENT);
        label(canvas, &shortened(name, 20), *dot, &mut taken);
    }
}

/// Writes a name at the first free place around its dot. In a crowd it is left to the table.
fn label(canvas: &Canvas, name: &str, (x, y): Point, taken: &mut Vec<[Point; 2]>) {
    let width = name.chars().count() as i32 * LETTER;
    let (before, centred) = (-8 - width, -width / 2);
    let offsets = [
        (8, 0),
        (before, 0),
        (centred, -12),
        (centred, 12),
        (6, -9),
        (6, 9),
        (-4, -12),
        (-4, 12),
    ];
    let free = offsets.into_iter().find_map(|(dx, dy)| {
        let [from, to] = [(x + dx, y + dy - 6), (x + dx + width, y + dy + 6)];
        let overlaps =
            |[a, b]: &[Point; 2]| from.0 < b.0 && a.0 < to.0 && from.1 < b.1 && a.1 < to.1;
        (from.0 >= 30 && to.0 <= PANEL.0 && !taken.iter().any(overlaps)).then_some((dx, [from, to]))
    });
    let Some((dx, [from, to])) = free else { return };
    let (anchor, x) = match dx {
        _ if dx == before => (HPos::Right, to.0),
        _ if dx == centred => (HPos::Center, x),
        _ => (HPos::Left, from.0),
    };
    canvas.text(name, (x, from.1 + 6), anchor, Ink::TEXT);
    taken.push([from, to]);
}
