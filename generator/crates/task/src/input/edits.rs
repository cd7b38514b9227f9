//! Edits of a task's reference, as mutants, slips and patches write them.

use serde::Deserialize;

use super::yaml::Text;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edit {
    find: Text,
    replace: Option<Text>,
}

/// Makes the edits one after another. Of one whose text is not there just once, the error has its
/// line and how often the text is there.
pub(crate) fn apply(edits: &[Edit], spec: &mut String) -> Result<(), (u32, usize)> {
    for Edit { find, replace } in edits {
        match spec.matches(&find.text).count() {
            1 => *spec = spec.replace(&find.text, replace.as_ref().map_or("", |it| &it.text)),
            count => return Err((find.line, count)),
        }
    }
    Ok(())
}
