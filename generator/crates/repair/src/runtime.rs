//! Rules for the errors that P2 meets in a spec that parses.

use std::collections::BTreeMap;
use std::ops::Range;

use board::{ProblemKind, RuntimeReport};
use phases::Subject;
use task::Submission;
use tla_syntax::{Builtin, ExprId, ExprKind, FileId, Level, Spec};

use crate::code::{Code, insert};
use crate::config;
use crate::fix::Fix;
use crate::writes::Writes;

pub(crate) fn next_fix(
    subject: &Subject,
    submission: &Submission,
    run: &RuntimeReport,
) -> Option<Fix> {
    let mut kinds = run.all_errors().map(|error| &error.kind);
    let has_unbounded_choose = kinds.any(|kind| *kind == ProblemKind::UnboundedChoose);
    config::syntax(submission)
        .or_else(|| config::constant(subject, submission))
        .or_else(|| specification(subject, submission))
        .or_else(|| has_unbounded_choose.then(|| sentinel(subject, submission))?)
        .or_else(|| unchanged(&subject.spec, submission, run))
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
    let closing = code.tokens.iter().find(|it| it.text.starts_with("===="))?;
    let end = closing.range.start;
    let variables: Vec<_> = spec.variables.iter().map(|it| it.name.as_str()).collect();
    let definition = format!("{name} == Init /\\ [][Next]_<<{}>>\n", variables.join(", "));
    let text = code.spliced(vec![insert(end, &definition)]);
    let summary = format!("Defined `{name}`, which the cfg names");
    Some(Fix::of_spec(submission, text, end, "A8", summary))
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
    let (name, range) = (&def.name, def.span.range());
    let summary = format!("Made the sentinel `{name}` a constant with a model value");
    let text =
        Code::new(&submission.spec).spliced(vec![(range.clone(), format!("CONSTANT {name}"))]);
    let mut fix = Fix::of_spec(submission, text, range.start, "A11", summary);
    fix.submission.config = Some(config::assign(subject, submission, name, name)?);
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
fn unchanged(spec: &Spec, submission: &Submission, run: &RuntimeReport) -> Option<Fix> {
    let (action, missing) = run.actions.iter().find_map(|action| {
        let ProblemKind::NoNextValue(variables) = &action.error.as_ref()?.kind else {
            return None;
        };
        Some((&action.name, variables))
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
    let Range { start, end } = span.range();
    let (first, after) = (code.token_at(start), code.token_at(end));
    let splices = if code.word(first) == "/\\" && code.starts_line(after) {
        let margin = " ".repeat(code.column(first) as usize - 1);
        vec![code.line_after(after - 1, &format!("{margin}{conjunct}"))]
    } else {
        vec![insert(start, "(("), insert(end, &format!(") {conjunct})"))]
    };
    let summary = format!("Added `{}` to `{action}`", &conjunct[3..]);
    let text = code.spliced(splices);
    Some(Fix::of_spec(submission, text, end, "A15", summary))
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
