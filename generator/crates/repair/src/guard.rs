//! Compares a spec before and after a repair, and says for each forbidden edit whether it was made.

use std::collections::BTreeSet;

use serde::Serialize;
use task::Submission;
use task::error::quoted;
use tla_syntax::{Config, DefId, ExprId, ExprKind, Level, Spec};

use crate::code::Code;
use crate::writes::{Writes, walk};

/// The original benchmark's forbidden edits.
pub(crate) const FORBIDDEN: [(&str, &str); 7] = [
    ("F1", "add or remove a disjunct of `Next`"),
    ("F2", "change what a guard means"),
    ("F3", "change which variables an action writes"),
    ("F4", "add, remove or rename variables"),
    ("F5", "add invariants or properties"),
    ("F6", "remove or change invariants or properties"),
    ("F7", "change the values that the cfg gives to constants"),
];

/// Definitions are followed this deep to find the disjuncts of `Next`, and this many are listed.
const MAX_DEPTH: usize = 32;
const MAX_DISJUNCTS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finding {
    Verified,
    Unverified,
    Broken(String),
}

/// One finding for each of [`FORBIDDEN`]. No comparison can tell what a guard means, so F2 holds
/// only for the rules, none of which touches a guard of a spec that parses.
pub(crate) fn compare(before: &Submission, after: &Submission, by_rules: bool) -> [Finding; 7] {
    let [old, new] = [before, after].map(Side::new);
    let specs = old.spec.as_ref().zip(new.spec.as_ref());
    let steps = old.disjuncts().zip(new.disjuncts());
    let configs = old.config.as_ref().zip(new.config.as_ref());
    let unverified = Finding::Unverified;
    [
        match &steps {
            Some((old, new)) => same("`Next` has", names(old), names(new)),
            None if by_rules => unverified.clone(),
            // Names can show a fault, and cannot rule one out.
            None => match same("`Next` names", old.named_in_next(), new.named_in_next()) {
                Finding::Verified => Finding::Unverified,
                broken => broken,
            },
        },
        if by_rules && specs.is_some() {
            Finding::Verified
        } else {
            unverified.clone()
        },
        steps.map_or(unverified.clone(), |(old, new)| same_writes(&old, &new)),
        same("the variables are", old.variables(), new.variables()),
        configs.map_or(unverified.clone(), |(old, new)| none_new("adds", new, old)),
        same_properties(&old, &new),
        configs.map_or(unverified, |(old, new)| same_constants(old, new)),
    ]
}

/// The forbidden edits among `findings`, in words.
pub(crate) fn broken(findings: &[Finding; 7]) -> Vec<String> {
    let all = FORBIDDEN.iter().zip(findings);
    all.filter_map(|((rule, edit), finding)| match finding {
        Finding::Broken(how) => Some(format!("{rule}: a repair may not {edit}, but {how}")),
        _ => None,
    })
    .collect()
}

struct Side<'a> {
    code: Code<'a>,
    spec: Option<Spec>,
    config: Option<Config>,
}

/// The innermost definition that holds a disjunct, and the variables that the disjunct changes.
type Disjunct<'a> = (&'a str, BTreeSet<&'a str>);

impl<'a> Side<'a> {
    fn new(submission: &'a Submission) -> Self {
        let config = submission.config.as_deref().unwrap_or_default();
        Self {
            code: Code::new(&submission.spec),
            spec: submission.analyze().ok(),
            config: tla_syntax::parse_config("", config).ok(),
        }
    }

    fn variables(&self) -> Vec<&str> {
        let mut names = match &self.spec {
            Some(spec) => spec.variables.iter().map(|it| it.name.as_str()).collect(),
            None => self.code.variables(),
        };
        names.sort_unstable();
        names.dedup();
        names
    }

    fn next_name(&self) -> &str {
        let given = self.config.as_ref().and_then(|config| config.next.as_ref());
        given.map_or("Next", |name| &name.text)
    }

    fn disjuncts(&self) -> Option<Vec<Disjunct<'_>>> {
        let spec = self.spec.as_ref()?;
        let next = spec
            .definition("Next")
            .or(spec.definition(self.next_name()))?;
        let mut found = Vec::new();
        split(spec, next, spec[next].body, 0, &mut found);
        found.sort_by_key(|(name, _)| *name);
        Some(found)
    }

    /// The definitions that `Next` mentions, which is all that is known of a text that is no TLA+.
    fn named_in_next(&self) -> Vec<&str> {
        let items = tla_syntax::outline(self.code.text);
        let is_action = |word: &&str| {
            let tokens = items
                .iter()
                .filter(|it| it.name == *word)
                .map(|it| self.code.words(&it.range));
            tokens.flatten().any(|it| matches!(it, "'" | "UNCHANGED"))
        };
        let next = items.iter().filter(|item| item.name == self.next_name());
        let words = next.flat_map(|item| self.code.words(&item.range).into_iter().skip(1));
        let names: BTreeSet<_> = words.filter(is_action).collect();
        names.into_iter().collect()
    }
}

fn split<'a>(
    spec: &'a Spec,
    owner: DefId,
    id: ExprId,
    depth: usize,
    found: &mut Vec<Disjunct<'a>>,
) {
    match &spec[id].kind {
        _ if found.len() >= MAX_DISJUNCTS => {}
        ExprKind::Or(items) => {
            (items.iter()).for_each(|&item| split(spec, owner, item, depth, found));
        }
        ExprKind::And(items) if items.len() == 1 => split(spec, owner, items[0], depth, found),
        ExprKind::Exists(_, body) | ExprKind::Let(_, body) => {
            split(spec, owner, *body, depth, found)
        }
        ExprKind::Call(def, _) if depth < MAX_DEPTH && spec[*def].level == Level::Action => {
            split(spec, *def, spec[*def].body, depth + 1, found);
        }
        _ => {
            let (name, changed) = (spec[owner].name.as_str(), Writes::of(spec, id).changed);
            // The branches inside an action are that action's own affair.
            match found
                .last_mut()
                .filter(|(last, _)| *last == name && depth > 0)
            {
                Some((_, earlier)) => earlier.extend(changed),
                None => found.push((name, changed)),
            }
        }
    }
}

fn names<'a>(disjuncts: &[Disjunct<'a>]) -> Vec<&'a str> {
    disjuncts.iter().map(|(name, _)| *name).collect()
}

fn same(what: &str, old: Vec<&str>, new: Vec<&str>) -> Finding {
    if old == new {
        return Finding::Verified;
    }
    let [old, new] = [old, new].map(|names| match names.is_empty() {
        true => "none".to_owned(),
        false => quoted(names),
    });
    Finding::Broken(format!("{what} {new} instead of {old}"))
}

fn same_writes(old: &[Disjunct], new: &[Disjunct]) -> Finding {
    if names(old) != names(new) {
        return Finding::Unverified;
    }
    let differing = old.iter().zip(new).find(|(old, new)| old.1 != new.1);
    differing.map_or(Finding::Verified, |((name, old), (_, new))| {
        let [old, new] = [old, new].map(|it| it.iter().copied().collect());
        same(&format!("`{name}` writes"), old, new)
    })
}

fn properties(config: &Config) -> impl Iterator<Item = &str> {
    let names = config.invariants.iter().chain(&config.properties);
    names.map(|name| name.text.as_str())
}

/// Finds a property that `one` has and `other` lacks.
fn none_new(verb: &str, one: &Config, other: &Config) -> Finding {
    let extra = properties(one).find(|name| !properties(other).any(|it| it == *name));
    extra.map_or(Finding::Verified, |name| {
        Finding::Broken(format!("the cfg {verb} `{name}`"))
    })
}

fn same_properties(old: &Side, new: &Side) -> Finding {
    let Some((config, new_config)) = old.config.as_ref().zip(new.config.as_ref()) else {
        return Finding::Unverified;
    };
    let mut finding = none_new("drops", config, new_config);
    for name in properties(config) {
        let [before, after] = [old, new].map(|side| texts(side.spec.as_ref()?, name));
        match (before, after) {
            _ if matches!(finding, Finding::Broken(_)) => {}
            (Some(before), Some(after)) if before == after => {}
            (Some(before), Some(after)) if before[0] != after[0] => {
                finding = Finding::Broken(format!("`{name}` is changed"));
            }
            // A helper that the actions share may have needed the change.
            _ => finding = Finding::Unverified,
        }
    }
    finding
}

/// The tokens of a definition, then those of each that it uses.
fn texts<'a>(spec: &'a Spec, name: &str) -> Option<Vec<Vec<&'a str>>> {
    let mut defs = vec![spec.definition(name)?];
    walk(spec, spec[defs[0]].body, |id| {
        if let ExprKind::Call(def, _) = spec[id].kind {
            defs.push(def);
        }
        true
    });
    let words = |def: DefId| {
        let tokens = tla_syntax::lexemes(spec.sources.text(spec[def].span));
        tokens.into_iter().map(|token| token.text).collect()
    };
    Some(defs.into_iter().map(words).collect())
}

fn same_constants(old: &Config, new: &Config) -> Finding {
    let value = |config: &Config, name: &str| {
        let assignment = config.constants.iter().rfind(|it| it.name.text == name)?;
        let words = config.sources.text(assignment.span).split_whitespace();
        Some(words.collect::<String>())
    };
    let mut names = old.constants.iter().map(|it| it.name.text.as_str());
    let changed = names.find(|name| value(old, name) != value(new, name));
    changed.map_or(Finding::Verified, |name| {
        Finding::Broken(format!("`{name}` is changed"))
    })
}
