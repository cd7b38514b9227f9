//! Rules for the cfg: its syntax, and constants that it gives no value.

use phases::Subject;
use task::trace::decode;
use task::{Submission, Task};
use tla_check::{Symbols, Value};
use tla_syntax::Rejection;

use crate::code::{Code, Splice};
use crate::fix::Fix;

/// The widest range that is written out as a set.
const MAX_RANGE: u32 = 100;

pub(crate) fn is_null(name: &str) -> bool {
    ["nil", "null", "none"].contains(&name.to_ascii_lowercase().as_str())
}

/// Mends the first fault in the cfg's syntax.
pub(crate) fn syntax(submission: &Submission) -> Option<Fix> {
    let text = submission.config.as_deref()?;
    let rejection: Rejection = tla_syntax::parse_config("", text).err()?;
    let offset = rejection.diagnostics[0].span.start as usize;
    let code = Code::new(text);
    let (summary, splice) = mend_token(&code, code.token_at(offset))?;
    let (config, summary) = (code.spliced(vec![splice]), summary.to_owned());
    Some(Fix::of_config(submission, config, offset, "A9", summary))
}

fn mend_token(code: &Code, at: usize) -> Option<(&'static str, Splice)> {
    Some(match code.word(at) {
        "," | ";" => ("Dropped a separator", code.replace(at, at, " ")),
        "==" => ("Wrote `=` for `==`", code.replace(at, at, "=")),
        ".." => {
            let [low, high] = [code.before(at), code.word(at + 1)].map(str::parse::<u32>);
            let range = low.ok()?..=high.ok().filter(|&high| high <= MAX_RANGE)?;
            let items: Vec<_> = range.map(|item| item.to_string()).collect();
            let set = format!("{{{}}}", items.join(", "));
            (code.before(at - 1) == "=").then_some(())?;
            ("Wrote a range as a set", code.replace(at - 1, at + 1, &set))
        }
        _ => return None,
    })
}

/// Gives a constant without a value the task's, or a model value if it is a null.
pub(crate) fn constant(subject: &Subject, submission: &Submission) -> Option<Fix> {
    let (task, config) = (subject.task, subject.config.as_ref());
    let given = config.map(Result::as_ref).transpose().ok()?;
    let mut names = subject.spec.constants.iter().map(|it| it.name.as_str());
    names.find_map(|name| {
        let mut assignments = given.iter().flat_map(|config| &config.constants);
        if assignments.any(|it| it.name.text == name) {
            return None;
        }
        let value = match task_value(task, name) {
            // Without a cfg, P2 takes the task's constants by itself.
            Some(value) => given.map(|_| value)?,
            None => is_null(name).then(|| name.to_owned())?,
        };
        let config = assign(subject, submission, name, &value)?;
        let summary = format!("Gave the constant `{name}` the value `{value}`");
        let end = usize::MAX;
        Some(Fix::of_config(submission, config, end, "A4", summary))
    })
}

/// The cfg with one more constant. A spec that has none gets the one that P2 would assume.
pub(crate) fn assign(
    subject: &Subject,
    submission: &Submission,
    name: &str,
    value: &str,
) -> Option<String> {
    let assumed = || {
        let declared = subject.spec.constants.iter().map(|it| &it.name);
        let lines = declared.filter_map(|it| {
            task_value(subject.task, it).map(|value| format!("CONSTANT {it} = {value}\n"))
        });
        format!("INIT Init\nNEXT Next\n{}", lines.collect::<String>())
    };
    let config = submission.config.clone().unwrap_or_else(assumed);
    let config = format!("{}\nCONSTANT {name} = {value}\n", config.trim_end());
    tla_syntax::parse_config("", &config)
        .is_ok()
        .then_some(config)
}

fn task_value(task: &Task, name: &str) -> Option<String> {
    let at = task.contract().constants.get_index_of(name)?;
    let values: Vec<Value> = decode(&task.constants, &Symbols::new());
    Some(values[at].to_string())
}
