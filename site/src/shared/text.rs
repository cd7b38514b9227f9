//! How numbers and names are written. Scores are shown out of 100, to one decimal.

use board::{BoardId, Interval, PHASES, Pick, RankRange, Variant, Weights};

pub(crate) const DASH: &str = "–";

/// A score from 0 to 1, or a dash where there is none.
pub(crate) fn score(value: impl Into<Option<f64>>) -> String {
    let points = |value: f64| format!("{:.1}", value * 100.0);
    value.into().map_or_else(|| DASH.to_owned(), points)
}

/// A difference of scores, with its sign.
pub(crate) fn difference(value: f64) -> String {
    match score(value.abs()) {
        zero if zero == "0.0" => zero,
        size if value < 0.0 => format!("−{size}"),
        size => format!("+{size}"),
    }
}

/// An interval of a difference.
pub(crate) fn interval(interval: Option<Interval>) -> String {
    let ends = |Interval { low, high }| format!("{} to {}", difference(low), difference(high));
    interval.map_or_else(|| DASH.to_owned(), ends)
}

/// A range of ranks, or the one rank that it holds.
pub(crate) fn ranks(RankRange { best, worst }: RankRange) -> String {
    if best == worst {
        best.to_string()
    } else {
        format!("{best}–{worst}")
    }
}

/// A number with its thousands set apart.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// To the cent, or more finely for less than ten cents.
pub(crate) fn dollars(amount: f64) -> String {
    let text = format!(
        "${amount:.places$}",
        places = if amount < 0.1 { 4 } else { 2 }
    );
    let cents = text.find('.').map_or(0, |point| point + 3);
    text[..text.trim_end_matches('0').len().max(cents)].to_owned()
}

/// A number and a noun with a regular plural.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count as u64))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|letter| letter.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// A phase's number and name, given its index from 0.
pub(crate) fn phase(index: usize) -> String {
    format!("P{} {}", index + 1, PHASES[index])
}

/// The overall score as a sum.
pub(crate) fn formula(weights: Weights) -> String {
    let shares = weights.shares().into_iter().zip(1..);
    let terms: Vec<_> = shares
        .map(|(share, phase)| format!("{share:.2}\u{a0}P{phase}"))
        .collect();
    terms.join(" + ")
}

pub(crate) fn board_name(board: BoardId) -> String {
    capitalised(board.as_str()) + " board"
}

/// Says which scores a view shows, so that repaired ones never pass for originals.
pub(crate) fn view_label(board: BoardId, variant: Variant, pick: Pick) -> String {
    let runs = match (board, pick) {
        (BoardId::Evaluated | BoardId::Forks, Pick::Mean) => "mean of runs",
        _ => "best run",
    };
    format!("{}, {} specs, {runs}", board_name(board), variant.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(score(0.9999999999999999), "100.0");
        assert_eq!(score(None), DASH);
        assert_eq!(difference(-0.0001), "0.0");
        assert_eq!(difference(-0.25), "−25.0");
        assert_eq!(counted(1_002_030, "state"), "1,002,030 states");
    }
}
