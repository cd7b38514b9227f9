//! Prints a counterexample: its first state whole, and then only what each step changes.

use tla_check::{Trace, Value};

pub(crate) fn trace(trace: &Trace) -> String {
    let mut lines = Vec::new();
    for (index, step) in trace.steps.iter().enumerate() {
        lines.push(format!(
            "{}. {}",
            index + 1,
            step.action.as_deref().unwrap_or("Initially")
        ));
        let before = index
            .checked_sub(1)
            .map(|before| &trace.steps[before].state);
        for (position, (name, value)) in trace.variables.iter().zip(&step.state).enumerate() {
            match before {
                Some(before) => changes(name, &before[position], value, &mut lines),
                None => lines.push(format!("   {name} = {value}")),
            }
        }
    }
    lines.extend(trace.loops_to.map(|index| match index + 1 {
        last if last == trace.steps.len() => "Then it stays in this state for ever.".to_owned(),
        first => format!("Then it goes back to state {first}, and repeats for ever."),
    }));
    lines.join("\n")
}

/// One line for each entry that differs, and for what a set gains and loses.
fn changes(path: &str, old: &Value, new: &Value, lines: &mut Vec<String>) {
    if old == new {
        return;
    }
    if let (Some(old), Some(new)) = (old.as_set(), new.as_set()) {
        for (verb, these, those) in [("loses", old, new), ("gains", new, old)] {
            let only = these.iter().filter(|it| those.binary_search(it).is_err());
            lines.extend(only.map(|element| format!("   {path} {verb} {element}")));
        }
    } else if let (Some(old), Some(new)) = (old.entries(), new.entries())
        && old.iter().map(|it| &it.0).eq(new.iter().map(|it| &it.0))
    {
        for ((key, old), (_, new)) in old.iter().zip(&new) {
            let is_name = |text: &&str| {
                text.starts_with(char::is_alphabetic)
                    && text.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            let path = match key.as_str().filter(is_name) {
                Some(field) => format!("{path}.{field}"),
                None => format!("{path}[{key}]"),
            };
            changes(&path, old, new, lines);
        }
    } else {
        lines.push(format!("   {path} = {new}"));
    }
}
