//! Writes a binding to fill in: every name that needs an entry, with what is known about it.

use std::fmt::Write;

use task::text::{applied, one_line};
use task::yaml::FORMAT;
use task::{Submission, Task};
use tla_syntax::Symbol;

use super::behaviours::Behaviours;
use super::disjuncts::Disjuncts;
use super::review::{Unbindable, subject};
use crate::machine::Subject;

/// A binding for this spec in which only the names that agree with the contract are filled in.
pub fn binding_skeleton(task: &Task, submission: &Submission) -> Result<String, Unbindable> {
    let subject = subject(task, submission)?;
    let behaviours = Behaviours::of(&subject).map_err(Unbindable::Spec)?;
    let disjuncts = Disjuncts::of(&subject.spec, behaviours.next);
    Ok(format!(
        "# Binds the module {} to the task {}. An entry that stays blank is left out.\n# Formulas are TLA+. Quote one that starts with [ or {{ or \", or has ` #` or `: ` in it: '...'\nformat: {FORMAT}\n{}{}{}",
        submission.module(),
        task.id(),
        constants(&subject),
        variables(&subject),
        actions(&subject, &disjuncts),
    ))
}

fn constants(subject: &Subject) -> String {
    let contract = &subject.task.contract().constants;
    let mut text =
        "\n# The spec's constants, in terms of the contract's. `Nil: Nil` is a model value.\n"
            .to_owned();
    for (name, constant) in contract {
        let about = format!("{name}, such as {}. {}", constant.value, constant.meaning);
        let _ = writeln!(text, "#   {}", one_line(&about));
    }
    text += "constants:\n";
    let config = subject.hidden_constants();
    for constant in subject.spec.constants.iter().filter(|it| it.arity == 0) {
        let name = &constant.name;
        if let Some(entry) = config.constants.iter().find(|it| it.name.text == *name) {
            let entry = one_line(config.sources.text(entry.span));
            let _ = writeln!(text, "  # If blank, the cfg's: {entry}");
        }
        text += &entry(name, contract.contains_key(name).then_some(name));
    }
    text
}

fn variables(subject: &Subject) -> String {
    let own: Vec<_> = subject.spec.variables.iter().map(|it| &*it.name).collect();
    let mut text = format!(
        "\n# Each observed variable, in terms of the spec's: {}\nvariables:\n",
        own.join(", ")
    );
    for (name, variable) in &subject.task.contract().variables {
        let (set, initial) = (variable.type_in_words(), &variable.initial);
        let about = format!("{set}, initially {initial}");
        let _ = writeln!(
            text,
            "  # {}\n  # {}",
            one_line(&variable.meaning),
            one_line(&about)
        );
        let is_shared = matches!(subject.spec.lookup(name), Some(Symbol::Variable(_)));
        text += &entry(name, is_shared.then_some(name));
    }
    text
}

fn actions(subject: &Subject, disjuncts: &Disjuncts) -> String {
    let spec = &subject.spec;
    let mut text = "\n# For each action, a list of disjuncts of Next. An argument is a parameter of the action, or _\n# for whatever Next passes. The disjuncts are:\n".to_owned();
    for disjunct in disjuncts.distinct() {
        let line = subject.locate(spec[disjunct.way[disjunct.depth]].span).line;
        let _ = writeln!(text, "#   {}, on line {line}", disjunct.signature(spec));
    }
    text += "actions:\n";
    for (name, action) in &subject.task.contract().actions {
        let free = |name: &String| {
            let mut names = (1..).map(|count| format!("{name}{}", "_".repeat(count - 1)));
            names.find(|name| spec.lookup(name).is_none())
        };
        let parameters: Vec<_> = action.parameters.keys().filter_map(free).collect();
        let call = applied(name, &parameters);
        let mut alike = disjuncts.distinct().filter(|it| it.name == *name);
        let is_shared = alike.any(|it| it.arity() == parameters.len());
        let _ = writeln!(text, "  # {}", one_line(&action.call.text));
        text += &entry(&call, is_shared.then(|| format!("[{call}]")).as_ref());
    }
    text
}

fn entry(key: &str, value: Option<&String>) -> String {
    let value = value.map(|value| format!(" {value}"));
    format!("  {key}:{}\n", value.unwrap_or_default())
}
