//! Looks inside a formula for what would let it do more than read.

use task::InputError;
use tla_syntax::{Def, ExprKind, Spec};

use super::file::refusal;
use crate::reads::parts;

/// The library's operators whose value depends on more than their arguments.
const IMPURE: [&str; 3] = ["TLCSet", "TLCGet", "RandomElement"];

/// Refuses a formula that could keep a state of its own.
pub(super) fn check(spec: &Spec, formula: &Def, line: u32) -> Result<(), InputError> {
    for kind in parts(spec, formula.body, |def| !def.library) {
        if let ExprKind::Call(def, _) = *kind
            && spec[def].library
            && IMPURE.contains(&spec[def].name.as_str())
        {
            let message = format!("a binding cannot use `{}`", spec[def].name);
            return Err(refusal(line, message));
        }
    }
    Ok(())
}
