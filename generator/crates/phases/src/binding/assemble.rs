//! Puts the parts of a binding together into the module that extends the spec.

use board::Location;
use task::text::applied;
use task::yaml::Text;
use task::{InputError, Submission};
use tla_syntax::{DefId, ExprId, ExprKind, LibraryOnly, Spec, Symbol};

use super::behaviours::Behaviours;
use super::checked::{Binding, UNLISTED, Unlisted};
use super::choices::{self, Choice};
use super::constants::Constants;
use super::disjuncts::{Disjuncts, Way};
use super::file::{BindingFile, refusal};
use super::map::Map;
use super::module::Module;
use super::steps::Steps;
use crate::machine::Subject;

/// The modules that a binding can use, unless the spec has its own meaning for one of their names.
const STANDARD: [&str; 5] = ["Integers", "Sequences", "FiniteSets", "Bags", "TLC"];

/// The action that takes any listed disjunct, with only its fixed arguments tied.
pub(super) const LISTED: &str = "Bind_Listed";

/// A listed disjunct with a fixed argument, and the action that takes it with any.
pub(super) struct Narrowed {
    pub(super) item: Text,
    pub(super) definition: String,
}

pub(super) fn binding(
    file: &BindingFile,
    subject: &Subject,
) -> Result<(Binding, Vec<Narrowed>), InputError> {
    let (task, own) = (subject.task, &subject.spec);
    let Behaviours { init, next } = Behaviours::of(subject).map_err(|it| refusal(1, it))?;
    let mut constants = Constants::new(file, subject)?;
    let overruled = super::hidden::keep_values_of_cfg(&mut constants, subject, init)?;
    let disjuncts = Disjuncts::of(own, next);

    let mut module = Module::new("SysMoBenchBinding", &heading(subject));
    let map = Map::write(file, task, &mut module)?;
    let choices = choices::read(file, subject, &disjuncts, &mut module)?;
    let analyze = |_: &str, text: &str| extending(subject.submission, text).analyze();
    let resolved = module.analyze(analyze)?;
    map.check(&resolved, task)?;
    choices.iter().try_for_each(|it| it.check(&resolved))?;

    let mut steps = Steps {
        spec: own,
        module: &mut module,
        count: 0,
    };
    let narrowed = write_listed(&mut steps, subject, &choices, &resolved);
    let unlisted = write_unlisted(&mut steps, subject, next, &disjuncts, &choices);
    let first_place = |action| {
        let first = choices.iter().find(|choice| choice.action == action)?;
        Some(place(subject, &first.disjunct.way[..=first.disjunct.depth]))
    };
    let binding = Binding {
        formulas: map.widen_bounds(task)?,
        map,
        init: own[init].name.clone(),
        constants,
        submission: extending(subject.submission, &module.text()),
        spec: module.analyze(analyze)?,
        module,
        places: (0..task.contract().actions.len())
            .map(first_place)
            .collect(),
        unlisted,
        doubts: [overruled, unused_parameters(subject, &choices, &resolved)].concat(),
    };
    Ok((binding, narrowed))
}

/// Extends the spec, and declares the contract's constants that it lacks.
fn heading(subject: &Subject) -> String {
    let spec = &subject.spec;
    let is_free = |name: &String| match spec.lookup(name) {
        Some(Symbol::Def(def)) => {
            STANDARD.contains(&&*spec[def].module) || spec[def].module == "Naturals"
        }
        other => other.is_none() && spec.locals.iter().all(|local| local.name != *name),
    };
    let fits = |module: &&str| {
        let text = format!("---- MODULE Only ----\nEXTENDS {module}\n====");
        let library = tla_syntax::analyze("Only.tla", &text, &LibraryOnly);
        library.is_ok_and(|library| library.scope.keys().all(is_free))
    };
    let modules: Vec<_> = [&*spec.name]
        .into_iter()
        .chain(STANDARD.into_iter().filter(fits))
        .collect();
    let constants = subject.task.contract().constants.keys();
    let lacking = constants.filter(|name| spec.lookup(name).is_none() && is_free(name));
    let declarations: String = lacking.map(|name| format!("CONSTANT {name}\n")).collect();
    format!("EXTENDS {}\n{declarations}", modules.join(", "))
}

fn extending(original: &Submission, text: &str) -> Submission {
    let mut submission = original.clone();
    let spec = std::mem::replace(&mut submission.spec, text.to_owned());
    submission
        .modules
        .insert(original.module().to_owned(), spec);
    submission
}

fn write_listed(
    steps: &mut Steps,
    subject: &Subject,
    choices: &[Choice],
    resolved: &Spec,
) -> Vec<Narrowed> {
    let (mut listed, mut narrowed) = (Vec::new(), Vec::new());
    for (at, action) in subject.task.contract().actions.values().enumerate() {
        let count = action.parameters.len();
        let parameters: Vec<_> = (0..count).map(|at| format!("Bind_arg{at}")).collect();
        let (mut calls, first) = (Vec::new(), listed.len());
        for choice in choices.iter().filter(|choice| choice.action == at) {
            calls.push(steps.chosen(choice, &choice.ties, &parameters));
            let fixed = choice.fixed_ties(resolved);
            listed.push(steps.chosen(choice, &fixed, &vec!["FALSE".to_owned(); count]));
            if !fixed.is_empty() {
                let definition = format!("Bind_Whole{}", narrowed.len());
                let whole = steps.chosen(choice, &[], &[]);
                steps.either(&definition, &[whole]);
                let item = choice.item.clone();
                narrowed.push(Narrowed { item, definition });
            }
        }
        if !calls.is_empty() {
            steps.either(&applied(&Binding::definition(at), parameters), &calls);
            steps.either(&Binding::disjuncts_of(at), &listed[first..]);
        }
    }
    steps.either(LISTED, &listed);
    narrowed
}

fn write_unlisted(
    steps: &mut Steps,
    subject: &Subject,
    next: DefId,
    disjuncts: &Disjuncts,
    choices: &[Choice],
) -> Vec<Unlisted> {
    let mut unlisted = Vec::new();
    for (at, way) in disjuncts.leaves.iter().enumerate() {
        if choices.iter().any(|it| it.disjunct.leaves.contains(&at)) {
            continue;
        }
        let definition = format!("{UNLISTED}{at}");
        let whole = steps.whole(way);
        steps.either(&definition, &[whole]);
        let holder = disjuncts.named.iter().rfind(|it| it.leaves.contains(&at));
        unlisted.push(Unlisted {
            definition,
            name: holder.map(|it| it.name.clone()).unwrap_or_default(),
            aliases: aliases(subject, next, way),
            is_left_out: false,
        });
    }
    let calls = Vec::from_iter(unlisted.iter().map(|it| (it.definition.clone(), 1)));
    steps.either(UNLISTED, &calls);
    unlisted
}

/// P2 names an action by the contract's action that it calls, its innermost definition or its line.
fn aliases(subject: &Subject, next: DefId, way: &Way) -> Vec<String> {
    let spec = &subject.spec;
    let called = way.iter().filter_map(|&id| match spec[id].kind {
        ExprKind::Call(def, _) if !spec[def].library => Some(spec[def].name.clone()),
        _ => None,
    });
    let mut called: Vec<_> = called.collect();
    let innermost = called.pop();
    called.retain(|name| subject.task.contract().actions.contains_key(name));
    let is_guarded = |id: ExprId| matches!(&spec[id].kind, ExprKind::And(items) if items.len() > 1);
    let inline = way.iter().copied().find(|&id| is_guarded(id));
    let span = spec[inline.unwrap_or(way[way.len() - 1])].span;
    called.extend(innermost);
    called.push(format!(
        "{}, line {}",
        spec[next].name,
        subject.locate(span).line
    ));
    called
}

/// Where the spec defines the disjunct at the end of a way.
fn place(subject: &Subject, way: &[ExprId]) -> Location {
    let (spec, last) = (&subject.spec, way[way.len() - 1]);
    subject.locate(match spec[last].kind {
        ExprKind::Call(def, _) if !spec[def].library => spec[def].name_span,
        _ => spec[last].span,
    })
}

/// The audit calls an action with each choice of arguments, and a disjunct that is told none of
/// them is enabled for all.
fn unused_parameters(subject: &Subject, choices: &[Choice], resolved: &Spec) -> Vec<InputError> {
    let mut doubts = Vec::new();
    for choice in choices {
        let (name, action) = subject.task.contract().action(choice.action);
        let has_room = choice.ties.len() < choice.disjunct.slots.len();
        let count = action.parameters.len();
        if has_room && count > 0 && !(0..count).any(|at| choice.passes(resolved, at)) {
            let (item, signature) = (&choice.item, action.signature(name));
            let message = format!(
                "`{item}` is passed no parameter of `{signature}`, so one call of it can take another's step"
            );
            doubts.push(refusal(item.line, message));
        }
    }
    doubts.dedup();
    doubts
}
