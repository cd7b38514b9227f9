//! Keeps a binding from changing a hidden constant, such as a switch or the size of a quorum.
//! A binding may replace a value of the spec's cfg only to name things as the contract does.

use task::InputError;
use tla_check::Value;
use tla_syntax::{Builtin, ConfigValue, DefId, ExprId, ExprKind, Meaning, Spec};

use super::constants::Constants;
use super::file::refusal;
use crate::machine::Subject;
use crate::reads;

/// Takes from `constants` those that are hidden and that the cfg gives. Returns a doubt for each
/// whose value would have changed.
pub(super) fn keep_values_of_cfg(
    constants: &mut Constants,
    subject: &Subject,
    init: DefId,
) -> Result<Vec<InputError>, InputError> {
    let mut choices = Vec::new();
    for choice in subject.task.choices_of_constants() {
        let contract = subject.task.oracle(choice, &subject.symbols)?.constants;
        choices.push((constants.values(&contract, &subject.symbols)?, contract));
    }
    let config = subject.hidden_constants();
    let in_cfg = |name: &str| config.constants.iter().find(|it| it.name.text == name);
    let model_value = |name: &str| match &in_cfg(name)?.meaning {
        Meaning::Value(ConfigValue::ModelValue(value)) => Some(value),
        _ => None,
    };

    let mut hidden = Vec::new();
    for (at, name) in &constants.valued {
        let Some(assignment) = in_cfg(&name.text) else {
            continue;
        };
        let values: Vec<_> = choices
            .iter()
            .filter_map(|(given, _)| value_of(given, &name.text))
            .collect();
        let read = constants.read_by(*at);
        let is_of_contract = choices.iter().zip(&values).all(|((_, contract), &value)| {
            let size = |other: &Value| other.as_set().map(|it| Value::from(it.len() as i32));
            contract.iter().any(|(name, other)| {
                let is_read = read.contains(&name.as_str());
                (other == value && (is_read || value.as_set().is_some()))
                    || (is_read && size(other).as_ref() == Some(value))
            })
        });
        let varies = values.iter().any(|it| *it != values[0]);
        let follows_contract = match values[0].as_int() {
            Some(_) => varies,
            None => values[0].weight() > 1 && !read.is_empty(),
        };
        // Model values are only names, as long as those that were equal stay so, and no others.
        let renames = match &assignment.meaning {
            Meaning::Value(ConfigValue::ModelValue(own)) => {
                choices[0].0.iter().all(|(other, value)| {
                    model_value(other).is_none_or(|it| (it == own) == (value == values[0]))
                })
            }
            Meaning::Value(ConfigValue::Set(items)) => {
                !items.is_empty()
                    && items
                        .iter()
                        .all(|it| matches!(it, ConfigValue::ModelValue(_)))
            }
            _ => false,
        };
        let is_scalar = values[0].as_int().is_some() || values[0].as_str().is_some();
        let identifies = is_scalar && is_identifier(&subject.spec, init, &name.text);
        if !(is_of_contract || follows_contract || renames || identifies) {
            let text = config.sources.text(assignment.span);
            let is_same = text
                .split_once('=')
                .is_some_and(|(_, value)| value.trim() == values[0].to_string());
            let message = format!("`{name}` is a hidden constant, so it keeps the cfg's `{text}`");
            hidden.push((*at, (!is_same).then(|| refusal(name.line, message))));
        }
    }
    constants
        .valued
        .retain(|(at, _)| hidden.iter().all(|(it, _)| it != at));
    Ok(hidden.into_iter().filter_map(|(_, doubt)| doubt).collect())
}

/// Whether a constant only names something in the initial state, such as a process: `Init` reads it,
/// and the spec neither computes with it nor compares it with a literal.
fn is_identifier(spec: &Spec, init: DefId, name: &str) -> bool {
    let is_it =
        |kind: &ExprKind| matches!(kind, ExprKind::Constant(it, _) if spec[*it].name == name);
    let has_it = |operands: &[ExprId]| operands.iter().any(|&it| is_it(&spec[it].kind));
    let is_literal = |&id: &ExprId| matches!(spec[id].kind, ExprKind::Int(_) | ExprKind::String(_));
    let looks_at_value = |kind: &ExprKind| match kind {
        ExprKind::Call(def, operands) => {
            ["Naturals", "Integers"].contains(&&*spec[*def].module) && has_it(operands)
        }
        ExprKind::Builtin(Builtin::Equal | Builtin::NotEqual, sides) => {
            has_it(sides) && sides.iter().any(is_literal)
        }
        _ => false,
    };
    reads::parts(spec, spec[init].body, |_| true)
        .into_iter()
        .any(is_it)
        && !spec.exprs.iter().any(|it| looks_at_value(&it.kind))
}

fn value_of<'v>(values: &'v [(String, Value)], name: &str) -> Option<&'v Value> {
    values.iter().find(|it| it.0 == name).map(|it| &it.1)
}
