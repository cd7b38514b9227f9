//! One row of a table that is being imported, and the ways in which people write its values.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

/// What a cell without a value may hold.
const BLANKS: [&str; 9] = ["", "-", "–", "—", "na", "n/a", "null", "none", "\\n"];

/// The text of each field, by the name of its column.
pub(super) struct Row {
    /// Where it is in its file, such as `line 7`.
    pub(super) place: String,
    fields: BTreeMap<String, String>,
}

impl Row {
    pub(super) fn new(place: String, fields: impl IntoIterator<Item = (String, String)>) -> Self {
        Self {
            place,
            fields: fields.into_iter().collect(),
        }
    }

    pub(super) fn text(&self, column: &str) -> Option<&str> {
        self.fields.get(column).map(String::as_str)
    }

    /// The entry or the system that the row is about.
    pub(super) fn name(&self, column: &str) -> Result<&str> {
        let text = self.text(column).filter(|text| !text.is_empty());
        let text = text.with_context(|| {
            format!("the row has no `{column}`; remove it if it is a total or a note")
        })?;
        ensure!(
            !text.contains(char::is_control),
            "`{column}` has a control character: {text:?}"
        );
        Ok(text)
    }

    /// A field that starts with one of these words, in lower case. A blank one is empty.
    pub(super) fn keyword(&self, column: &str, known: &[&str]) -> Result<String> {
        let text = self.text(column).unwrap_or_default().to_lowercase();
        if known.contains(&text.split(' ').next().unwrap_or_default()) {
            return Ok(text);
        }
        let known = known.join(", ");
        ensure!(
            BLANKS.contains(&&*text),
            "`{column}` is {text:?}, and should be one of {known}"
        );
        Ok(String::new())
    }

    /// The value of a column that the row must have, though it may be blank.
    pub(super) fn get<T>(
        &self,
        column: &str,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let text = self
            .text(column)
            .with_context(|| format!("the row has no `{column}`"))?;
        if BLANKS.contains(&&*text.to_lowercase()) {
            return Ok(None);
        }
        parse(text)
            .map(Some)
            .with_context(|| format!("`{column}` is {text:?}"))
    }

    /// Replaces a value, if the row has that column.
    pub(super) fn update<T>(
        &self,
        value: &mut Option<T>,
        column: &str,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<()> {
        if self.text(column).is_some() {
            *value = self.get(column, parse)?;
        }
        Ok(())
    }
}

/// A number from 0 to 1, or a percentage. It cannot have thousands, so a comma is a decimal mark.
pub(super) fn score(text: &str) -> Result<f64> {
    let text = text.replace(',', ".");
    let value = match text.strip_suffix('%') {
        // Moving the point, unlike dividing, gives the very number that the fraction would.
        Some(percent) => number(&format!("{}e-2", percent.trim_end()))?,
        None => number(&text)?,
    };
    ensure!(
        (0.0..=1.0).contains(&value),
        "a score lies in 0..1, or has a percent sign"
    );
    Ok(value.abs())
}

pub(super) fn flag(text: &str) -> Result<bool> {
    match &*text.to_lowercase() {
        "true" | "t" | "yes" | "y" | "1" | "wahr" | "vrai" | "verdadero" => Ok(true),
        "false" | "f" | "no" | "n" | "0" | "falsch" | "faux" | "falso" => Ok(false),
        _ => bail!("it should be True or False"),
    }
}

/// Which character a table puts before the fraction. The other one groups thousands.
#[derive(Clone, Copy)]
pub(super) struct DecimalMark(char);

impl DecimalMark {
    /// The mark that these scores use.
    pub(super) fn of<'a>(mut scores: impl Iterator<Item = &'a str>) -> Self {
        Self(if scores.any(|score| score.contains(',')) {
            ','
        } else {
            '.'
        })
    }

    /// A number that is not negative, such as a cost.
    pub(super) fn amount(self, text: &str) -> Result<f64> {
        let text = text.trim_matches(|c: char| c == '$' || c.is_whitespace());
        let (whole, fraction) = text.rsplit_once(self.0).unwrap_or((text, ""));
        let is_grouping = |c: char| c != self.0 && (",.'’_".contains(c) || c.is_whitespace());
        let groups: Vec<&str> = whole.split(is_grouping).collect();
        ensure!(
            groups.len() == 1
                || (!groups[0].starts_with('0') && groups.last().is_some_and(|g| g.len() == 3)),
            "the scores of this table have `{}` as their decimal mark, and this number does not",
            self.0
        );
        let point = if fraction.is_empty() { "" } else { "." };
        let value = number(&format!("{}{point}{fraction}", groups.concat()))?;
        ensure!(value >= 0.0, "it cannot be negative");
        Ok(value)
    }

    pub(super) fn count(self, text: &str) -> Result<u64> {
        let value = self.amount(text)?;
        ensure!(value.fract() == 0.0, "it should be a whole number");
        Ok(value as u64)
    }
}

fn number(text: &str) -> Result<f64> {
    let value = text
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite());
    value.context("it is not a number")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_exactly_in_each_spelling() {
        for text in ["0.857", "0,857", "85.7%", "85,7 %", ".857", "8.57E-01"] {
            assert_eq!(score(text).unwrap(), 0.857, "{text}");
        }
        for text in ["85.7", "-0.1", "101%", "NaN", "inf", "#DIV/0!", "0.8.5"] {
            assert!(score(text).is_err(), "{text}");
        }
    }

    #[test]
    fn thousands_follow_the_decimal_mark_of_the_table() {
        let (point, comma) = (DecimalMark('.'), DecimalMark(','));
        assert_eq!(point.amount("$1,139.42").unwrap(), 1139.42);
        assert_eq!(comma.amount("1.139,42").unwrap(), 1139.42);
        assert_eq!(comma.count("60 537").unwrap(), 60537);
        assert_eq!(point.count("60537.0").unwrap(), 60537);
        assert!(point.amount("2,48").is_err() && comma.amount("0.125").is_err());
        assert!(point.count("60.537").is_err());
    }
}
