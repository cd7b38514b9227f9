//! Reads the binding's `actions`: which disjuncts of `Next` stand for each action of the contract,
//! and which of their arguments are tied.

use task::InputError;
use task::error::{position, quoted, unknown};
use task::yaml::Text;
use tla_syntax::ExprKind::{self, Case, Choose, If};
use tla_syntax::{Level, Spec};

use super::call::Call;
use super::disjuncts::{Disjunct, Disjuncts, Slot};
use super::file::{BindingFile, refusal};
use super::module::{Module, formula};
use super::purity;
use crate::machine::Subject;
use crate::reads;

/// One disjunct that stands for an action.
pub(super) struct Choice<'d> {
    pub(super) action: usize,
    pub(super) disjunct: &'d Disjunct,
    pub(super) ties: Vec<Tie>,
    /// What the binding says.
    pub(super) item: Text,
}

/// A slot that must have the value of a formula of the action's parameters.
#[derive(Clone)]
pub(super) struct Tie {
    pub(super) slot: Slot,
    pub(super) definition: String,
}

/// Defines each tied argument in `module`.
pub(super) fn read<'d>(
    file: &BindingFile,
    subject: &Subject,
    disjuncts: &'d Disjuncts,
    module: &mut Module,
) -> Result<Vec<Choice<'d>>, InputError> {
    let spec = &subject.spec;
    let (mut choices, mut seen) = (Vec::new(), Vec::new());
    for (key, listed) in &file.actions.0 {
        let (action, parameters) = heading(key, subject)?;
        if seen.contains(&action) {
            return Err(refusal(key.line, "this action is listed twice"));
        }
        seen.push(action);
        for item in listed.items(key.line) {
            let call = Call::parse(&item.text).ok_or_else(|| not_a_call(&item))?;
            for disjunct in matching(&call, &item, disjuncts, spec)? {
                let mut ties = Vec::new();
                for (&slot, &arg) in disjunct.slots.iter().zip(&call.args) {
                    if arg != "_" && !is_passed(slot, arg, spec) {
                        let definition = format!("Bind_Argument{}_{}", choices.len(), ties.len());
                        check_parameters(key, &parameters, spec)?;
                        let (text, line) = (arg.to_owned(), item.line);
                        module.define(&definition, &parameters, &Text { text, line });
                        ties.push(Tie { slot, definition });
                    }
                }
                choices.push(Choice {
                    action,
                    disjunct,
                    ties,
                    item: item.clone(),
                });
            }
        }
    }
    if choices.is_empty() {
        let line = file.actions.0.first().map_or(1, |it| it.0.line);
        return Err(refusal(line, "the binding lists no disjunct of `Next`"));
    }
    Ok(choices)
}

impl Choice<'_> {
    /// Refuses an argument through which the binding could decide whether the step is taken.
    pub(super) fn check(&self, spec: &Spec) -> Result<(), InputError> {
        let Text { text, line } = &self.item;
        for tie in &self.ties {
            let def = formula(spec, &tie.definition);
            purity::check(spec, def, *line)?;
            let decides = |kind: &ExprKind| matches!(kind, If(..) | Case(..) | Choose(..));
            let mut parts = reads::parts(spec, def.body, |def| def.nested).into_iter();
            let fault = match def.level {
                Level::Constant if !parts.any(decides) => continue,
                Level::Constant => "has a condition: a binding cannot add a guard",
                Level::State => "reads the state: a binding cannot add a guard",
                _ => "speaks of the next state: a binding cannot add an effect",
            };
            let hint = "pass a parameter of the action, or `_` for whatever `Next` passes";
            let message = format!("an argument of `{text}` {fault}");
            return Err(refusal(*line, message).with_hints([hint]));
        }
        Ok(())
    }

    /// The ties that give one value, whatever the action's arguments are.
    pub(super) fn fixed_ties(&self, spec: &Spec) -> Vec<Tie> {
        let is_fixed = |tie: &&Tie| !self.uses(spec, tie).contains(&true);
        self.ties.iter().filter(is_fixed).cloned().collect()
    }

    /// Whether the action's parameter at this position reaches the disjunct.
    pub(super) fn passes(&self, spec: &Spec, parameter: usize) -> bool {
        self.ties.iter().any(|tie| self.uses(spec, tie)[parameter])
    }

    /// For each parameter of the action, whether a tie mentions it.
    fn uses(&self, spec: &Spec, tie: &Tie) -> Vec<bool> {
        let def = formula(spec, &tie.definition);
        let parts = reads::parts(spec, def.body, |def| def.nested);
        let is_used = |it| {
            (parts.iter()).any(|kind| matches!(kind, ExprKind::Local(local, _) if local == it))
        };
        def.params.iter().map(is_used).collect()
    }
}

/// The action that a key names, and what the binding calls its parameters.
fn heading(key: &Text, subject: &Subject) -> Result<(usize, Vec<String>), InputError> {
    let contract = subject.task.contract();
    let call = Call::parse(&key.text);
    let name = call.as_ref().map_or(&*key.text, |call| call.name);
    let at = position("action", name, contract.action_names());
    let at = at.map_err(|cause| refusal(key.line, cause))?;
    let action = &contract.actions[at];
    let names = call.map(|call| call.args).unwrap_or_default();
    let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if names.is_empty() {
        Ok((at, action.parameters.keys().cloned().collect()))
    } else if names.len() == action.parameters.len() && names.iter().all(is_name) {
        Ok((at, names.into_iter().map(str::to_owned).collect()))
    } else {
        let message = format!("the contract has `{}`", action.signature(name));
        Err(refusal(key.line, message))
    }
}

fn check_parameters(key: &Text, parameters: &[String], spec: &Spec) -> Result<(), InputError> {
    match parameters.iter().find(|name| spec.lookup(name).is_some()) {
        Some(name) => Err(refusal(
            key.line,
            format!("the spec has its own `{name}`: give this parameter another name in the key"),
        )),
        None => Ok(()),
    }
}

fn not_a_call(item: &Text) -> InputError {
    let hint = match item.text.trim_start().starts_with("\\E") {
        true => "write `_` for an argument that stays existential",
        false => "list each disjunct on a line of its own, as `Name(arguments)`",
    };
    let message = format!(
        "`{item}` is not one whole disjunct of `Next`: a binding cannot add a guard or an effect"
    );
    refusal(item.line, message).with_hints([hint])
}

/// The disjuncts that a call names. Of `Step(1) \/ Step(2)`, `Step(1)` names only the first.
fn matching<'d>(
    call: &Call,
    item: &Text,
    disjuncts: &'d Disjuncts,
    spec: &Spec,
) -> Result<Vec<&'d Disjunct>, InputError> {
    let name = call.name;
    let mut found = Vec::from_iter(disjuncts.named.iter().filter(|it| it.name == name));
    let Some(first) = found.first() else {
        let known = disjuncts.distinct().map(|it| it.name.as_str());
        let message = match spec.lookup(name) {
            Some(_) => format!(
                "`{name}` is no whole disjunct of `Next`; those are {}",
                quoted(known)
            ),
            None => unknown("disjunct", name, known),
        };
        return Err(refusal(item.line, message));
    };
    if !call.args.is_empty() && !(first.arity()..=first.slots.len()).contains(&call.args.len()) {
        let (signature, given) = (first.signature(spec), call.args.len());
        let message = format!("the spec has `{signature}`, and this gives it {given} arguments");
        return Err(refusal(item.line, message));
    }
    let spelled_alike = |disjunct: &Disjunct| {
        let pairs = disjunct.slots.iter().zip(&call.args);
        pairs
            .filter(|(slot, arg)| is_passed(**slot, arg, spec))
            .count()
    };
    let most = found.iter().map(|it| spelled_alike(it)).max();
    found.retain(|it| Some(spelled_alike(it)) == most);
    Ok(found)
}

/// Whether `Next` itself passes just this, with no quantified name in it.
fn is_passed(slot: Slot, arg: &str, spec: &Spec) -> bool {
    slot.passed.is_some_and(|passed| {
        let mut parts = reads::parts(spec, passed, |def| def.nested).into_iter();
        spec.sources.text(spec[passed].span) == arg
            && !parts.any(|kind| matches!(kind, ExprKind::Local(..)))
    })
}
