//! Rules for the errors that P2 meets in a spec that parses.

use std::collections::BTreeMap;

use board::{Problem, RuntimeReport};
use phases::Subject;
use task::Submission;
use tla_check::ErrorKind;
use tla_syntax::{Builtin, ExprId, ExprKind, FileId, Level, Spec};

use crate::code::{Code, Splice, insert};
use crate::writes::Writes;
use crate::{Edit, Fix, config};

/// The errors of a run. An action that never fires has none.
pub(crate) fn errors(report: &RuntimeReport) -> impl Iterator<Item = &Problem> {
    let in_actions = report.actions.iter().filter_map(|it| it.error.as_ref());
    report.errors.iter().chain(in_actions)
}

/// The kinds of a run's errors, each with the action in which it shows, if it shows in one.
pub(crate) type Faults = Vec<(Option<String>, ErrorKind)>;

pub(crate) fn faults(subject: &Subject, report: &RuntimeReport) -> Faults {
    let outside = report.errors.iter().map(|error| (None, error));
    let inside = report
        .actions
        .iter()
        .filter_map(|it| Some((Some(it.name.clone()), it.error.as_ref()?)));
    let with_kind = |(action, error)| Some((action, subject.kind_of(error)?));
    outside.chain(inside).filter_map(with_kind).collect()
}

pub(crate) fn next_fix(subject: &Subject, submission: &Submission, faults: &Faults) -> Option<Fix> {
    let has_unbounded_choose = faults
        .iter()
        .any(|(_, kind)| *kind == ErrorKind::UnboundedChoose);
    config::syntax(submission)
        .or_else(|| config::constant(subject, submission))
        .or_else(|| specification(subject, submission))
        .or_else(|| has_unbounded_choose.then(|| sentinel(subject, submission))?)
        .or_else(|| unchanged(&subject.spec, submission, faults))
}

/// Defines the specification that the cfg names.
fn specification(subject: &Subject, submission: &Submission) -> Option<Fix> {
    let spec = &subject.spec;
    let name = &subject.own_config()?.specification.as_ref()?.text;
    spec.definition("Init").and(spec.definition("Next"))?;
    if spec.lookup(name).is_some() {
        return None;
    }
    let code = Code::new(&submission.spec);
    let end = code
        .tokens
        .iter()
        .find(|it| it.text.starts_with("===="))?
        .range
        .start;
    let variables: Vec<_> = spec.variables.iter().map(|it| it.name.as_str()).collect();
    let definition = format!("{name} == Init /\\ [][Next]_<<{}>>\n", variables.join(", "));
    let edit = Edit::in_spec(
        submission,
        end,
        "A8",
        format!("Defined `{name}`, which the cfg names"),
    );
    Some(spliced(
        submission,
        vec![insert(end, &definition)],
        vec![edit],
    ))
}

/// Turns `Nil == CHOOSE x : x \notin S` into a constant with a model value, which is in no set.
fn sentinel(subject: &Subject, submission: &Submission) -> Option<Fix> {
    let spec = &subject.spec;
    let given = subject.config.iter().flatten().flat_map(|it| &it.constants);
    let def = spec.defs.iter().find(|def| {
        let is_sentinel = matches!(&spec[def.body].kind,
            ExprKind::Choose(bound, condition) if bound.domain.is_none() && only_excludes(spec, *condition));
        let is_own = def.span.file == FileId::default() && !def.nested && def.params.is_empty();
        is_sentinel && is_own && !given.clone().any(|it| it.name.text == def.name)
    })?;
    let summary = format!(
        "Made the sentinel `{}` a constant with a model value",
        def.name
    );
    let edit = Edit::in_spec(submission, def.span.start as usize, "A11", summary);
    let splice = (def.span.range(), format!("CONSTANT {}", def.name));
    let mut fix = spliced(submission, vec![splice], vec![edit]);
    fix.submission.config = Some(config::assign(subject, submission, &def.name, &def.name)?);
    Some(fix)
}

fn only_excludes(spec: &Spec, condition: ExprId) -> bool {
    match &spec[condition].kind {
        ExprKind::Bool(true) | ExprKind::Builtin(Builtin::NotIn | Builtin::NotEqual, _) => true,
        ExprKind::Builtin(Builtin::Not, inner) => {
            matches!(spec[inner[0]].kind, ExprKind::Builtin(Builtin::In, _))
        }
        ExprKind::And(items) => items.iter().all(|&item| only_excludes(spec, item)),
        _ => false,
    }
}

/// Says `UNCHANGED` in each branch of an action that leaves a variable without a next value.
fn unchanged(spec: &Spec, submission: &Submission, faults: &Faults) -> Option<Fix> {
    let (action, missing) = faults.iter().find_map(|fault| match fault {
        (Some(action), ErrorKind::NoNextValue(variables)) => Some((action, variables)),
        _ => None,
    })?;
    let definition = spec.definition(action).or(spec.definition("Next"))?;
    let mut gaps: BTreeMap<ExprId, Vec<&str>> = BTreeMap::new();
    for variable in missing {
        for branch in branches_without(spec, spec[definition].body, variable) {
            gaps.entry(branch).or_default().push(variable);
        }
    }
    // The branch that ends first is edited alone, since others may hold it.
    let (&branch, variables) = gaps.iter().min_by_key(|(id, _)| spec[**id].span.end)?;
    let span = Some(spec[branch].span).filter(|span| span.file == FileId::default())?;
    let conjunct = format!("/\\ UNCHANGED <<{}>>", variables.join(", "));
    let code = Code::new(&submission.spec);
    let (first, after) = (
        code.token_at(span.start as usize),
        code.token_at(span.end as usize),
    );
    let splices = if code.word(first) == "/\\" && code.starts_line(after) {
        let margin = " ".repeat(code.column(first) as usize - 1);
        vec![code.line_after(after - 1, &format!("{margin}{conjunct}"))]
    } else {
        vec![
            insert(span.start as usize, "(("),
            insert(span.end as usize, &format!(") {conjunct})")),
        ]
    };
    let summary = format!("Added `{}` to `{action}`", &conjunct[3..]);
    let edit = Edit::in_spec(submission, span.end as usize, "A15", summary);
    Some(spliced(submission, splices, vec![edit]))
}

fn branches_without(spec: &Spec, id: ExprId, variable: &str) -> Vec<ExprId> {
    let settles = |id: &ExprId| Writes::of(spec, *id).settles(variable);
    let within = |ids: Vec<ExprId>| -> Vec<_> {
        ids.into_iter()
            .flat_map(|id| branches_without(spec, id, variable))
            .collect()
    };
    match &spec[id].kind {
        ExprKind::Bool(false) => Vec::new(),
        ExprKind::Or(items) if settles(&id) => within(items.clone()),
        ExprKind::Exists(_, body) | ExprKind::Let(_, body) => within(vec![*body]),
        ExprKind::Call(def, _) if spec[*def].level == Level::Action && !spec[*def].recursive => {
            within(vec![spec[*def].body])
        }
        _ if !settles(&id) => vec![id],
        ExprKind::If(_, yes, no) => within(vec![*yes, *no]),
        ExprKind::Case(arms, other) => within(arms.iter().map(|arm| arm.1).chain(*other).collect()),
        ExprKind::And(items) => {
            // Where two conjuncts speak of the variable, either may be the one that sets it.
            let settling: Vec<_> = items.iter().copied().filter(settles).collect();
            if settling.len() == 1 {
                within(settling)
            } else {
                Vec::new()
            }
        }
        _ => Vec::new(),
    }
}

fn spliced(submission: &Submission, splices: Vec<Splice>, edits: Vec<Edit>) -> Fix {
    let spec = Code::new(&submission.spec).spliced(splices);
    Fix {
        edits,
        submission: Submission {
            spec,
            ..submission.clone()
        },
    }
}
