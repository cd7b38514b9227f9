//! Makes the mutants that need no understanding of a spec: each changes one operator or number, or
//! drops one guard or update, in a definition that `Next` uses.
//!
//! From `IF a < b THEN a ELSE b` come `a <= b` (a comparison), and `IF TRUE` and `IF FALSE` (a
//! dropped guard). The text is edited in place, so every line keeps its number.

use std::collections::BTreeSet;
use std::ops::Range;

use tla_syntax::{Builtin, DefId, ExprId, ExprKind, FileId, Level, Lexeme, Spec};

use super::layout::{Replacement, replaced};
use crate::Submission;

/// A spec with one mechanical fault. It passes P1, but may behave just as the original does.
#[derive(Clone, Debug)]
pub struct MechanicalMutant {
    pub mutation: Mutation,
    /// The top-level definition that holds the edit.
    pub definition: String,
    /// Where the edit starts, counted from 1.
    pub line: u32,
    pub column: u32,
    /// The text that was replaced, and what stands in its place.
    pub old: String,
    pub new: String,
    pub submission: Submission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mutation {
    /// `=`, `\in` and their negations trade places, as do `<` and `<=`, and `>` and `>=`.
    Comparison,
    /// In a condition, `/\` and `\/` trade places, as do `\A` and `\E`; or a `~` goes.
    Connective,
    /// A number is one more, or one less.
    OffByOne,
    /// A conjunct that only tests becomes `TRUE`, a disjunct `FALSE`, a branch's condition either.
    DroppedGuard,
    /// A variable, or a part that `EXCEPT` sets, keeps its old value.
    DroppedUpdate,
}

impl Mutation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Comparison => "comparison",
            Self::Connective => "connective",
            Self::OffByOne => "off by one",
            Self::DroppedGuard => "dropped guard",
            Self::DroppedUpdate => "dropped update",
        }
    }
}

/// The mutants of a spec's own module, in the order of its text. A spec that does not parse, or has
/// no `Next`, has none.
pub fn mechanical(original: &Submission) -> Vec<MechanicalMutant> {
    let Ok(spec) = original.analyze() else {
        return Vec::new();
    };
    let source = spec.sources.file(FileId::default());
    let text = source.text();
    let mut finder = Finder {
        spec: &spec,
        lexemes: tla_syntax::lexemes(text),
        visited: BTreeSet::new(),
        edits: Vec::new(),
    };
    if let Some(next) = spec.definition("Next") {
        finder.definition(next);
    }
    let mut edits = finder.edits;
    edits.sort_by_key(|(mutation, edit)| (edit[0].0.start, *mutation));

    let mut seen = BTreeSet::from([text.to_owned()]);
    let mutants = edits.into_iter().filter_map(|(mutation, edit)| {
        let (range, new) = edit[0].clone();
        let submission = Submission {
            spec: replaced(text, &edit),
            ..original.clone()
        };
        let is_new = text[range.clone()] != new && seen.insert(submission.spec.clone());
        let start = source.position(range.start as u32);
        (is_new && submission.analyze().is_ok()).then(|| MechanicalMutant {
            mutation,
            definition: definition_at(&spec, range.start).to_owned(),
            line: start.line,
            column: start.column,
            old: text[range].to_owned(),
            new,
            submission,
        })
    });
    mutants.collect()
}

fn definition_at(spec: &Spec, offset: usize) -> &str {
    let mut own = spec
        .defs
        .iter()
        .filter(|def| def.span.file == FileId::default());
    let found = own.find(|def| !def.nested && def.span.range().contains(&offset));
    found.map_or("", |def| &def.name)
}

struct Finder<'s> {
    spec: &'s Spec,
    lexemes: Vec<Lexeme<'s>>,
    visited: BTreeSet<DefId>,
    /// Each mutant's replacements, in the order of the text.
    edits: Vec<(Mutation, Vec<Replacement>)>,
}

impl Finder<'_> {
    fn definition(&mut self, def: DefId) {
        if !self.spec[def].library && self.visited.insert(def) {
            self.expression(self.spec[def].body);
        }
    }

    fn expression(&mut self, id: ExprId) {
        let expr = &self.spec[id];
        if expr.span.file == FileId::default() {
            self.comparison(id);
            self.connective(id);
            self.off_by_one(id);
            self.dropped_guard(id);
            self.dropped_update(id);
        }
        match &expr.kind {
            ExprKind::Call(def, _) => self.definition(*def),
            // Another literal index is outside the domain more often than not: too easy a catch.
            ExprKind::Apply(function, index)
                if matches!(self.spec[*index].kind, ExprKind::Int(_)) =>
            {
                return self.expression(*function);
            }
            _ => {}
        }
        for child in expr.kind.children() {
            self.expression(child);
        }
    }

    fn comparison(&mut self, id: ExprId) {
        let (new, operands) = match &self.spec[id].kind {
            ExprKind::Builtin(Builtin::Equal, operands) => ("/=", operands),
            ExprKind::Builtin(Builtin::NotEqual, operands) => ("=", operands),
            ExprKind::Builtin(Builtin::In, operands) => ("\\notin", operands),
            ExprKind::Builtin(Builtin::NotIn, operands) => ("\\in", operands),
            ExprKind::Call(def, operands) => match &*self.spec[*def].name {
                "<" => ("<=", operands),
                "\\leq" => ("<", operands),
                ">" => (">=", operands),
                "\\geq" => (">", operands),
                _ => return,
            },
            _ => return,
        };
        if self.is_test(id) {
            let operator = self.sign_before(operands[1]);
            self.add(Mutation::Comparison, operator, new);
        }
    }

    fn connective(&mut self, id: ExprId) {
        let first_token = self.token_at(self.range(id).start);
        let (new, signs): (_, Vec<_>) = match &self.spec[id].kind {
            _ if !self.is_test(id) => return,
            ExprKind::And(items) if items.len() > 1 => ("\\/", self.junction_signs(id, items)),
            ExprKind::Or(items) if items.len() > 1 => ("/\\", self.junction_signs(id, items)),
            ExprKind::Forall(..) => ("\\E", Vec::from_iter(first_token)),
            ExprKind::Exists(..) => ("\\A", Vec::from_iter(first_token)),
            ExprKind::Builtin(Builtin::Not, _) => ("", Vec::from_iter(first_token)),
            _ => return,
        };
        self.add(Mutation::Connective, signs, new);
    }

    fn off_by_one(&mut self, id: ExprId) {
        if let ExprKind::Int(number) = self.spec[id].kind {
            // A negative number would need `Integers`, which the spec may not extend.
            for other in [number.saturating_add(1), (number - 1).max(0)] {
                self.add(Mutation::OffByOne, [self.range(id)], &other.to_string());
            }
        }
    }

    fn dropped_guard(&mut self, id: ExprId) {
        let (guards, values): (_, &[&str]) = match &self.spec[id].kind {
            ExprKind::And(items) => (items.clone(), &["TRUE"]),
            ExprKind::Or(items) => (items.clone(), &["FALSE"]),
            ExprKind::If(condition, ..) => (vec![*condition], &["TRUE", "FALSE"]),
            ExprKind::Case(arms, _) => (arms.iter().map(|arm| arm.0).collect(), &["FALSE"]),
            ExprKind::Filter(_, condition) => (vec![*condition], &["TRUE"]),
            _ => return,
        };
        for guard in guards {
            if self.is_test(guard) {
                for value in values {
                    self.add(Mutation::DroppedGuard, [self.range(guard)], value);
                }
            }
        }
    }

    fn dropped_update(&mut self, id: ExprId) {
        let spec = self.spec;
        match &spec[id].kind {
            ExprKind::Builtin(Builtin::Equal, sides) => {
                // An `EXCEPT` of the variable itself has each of its parts dropped instead.
                if let ExprKind::Builtin(Builtin::Prime, primed) = &spec[sides[0]].kind
                    && let variable @ ExprKind::Variable(_) = &spec[primed[0]].kind
                    && !matches!(&spec[sides[1]].kind, ExprKind::Except(base, _) if spec[*base].kind == *variable)
                {
                    let name = spec.sources.text(spec[primed[0]].span);
                    self.add(Mutation::DroppedUpdate, [self.range(sides[1])], name);
                }
            }
            ExprKind::Except(_, updates) => {
                for update in updates {
                    self.add(Mutation::DroppedUpdate, [self.range(update.value)], "@");
                }
            }
            _ => {}
        }
    }

    fn add(
        &mut self,
        mutation: Mutation,
        ranges: impl IntoIterator<Item = Range<usize>>,
        new: &str,
    ) {
        let edit: Vec<_> = ranges
            .into_iter()
            .map(|range| (range, new.to_owned()))
            .collect();
        if !edit.is_empty() {
            self.edits.push((mutation, edit));
        }
    }

    /// Whether an expression only reads the current state, and so assigns nothing.
    fn is_test(&self, id: ExprId) -> bool {
        self.spec[id].level < Level::Action
    }

    fn range(&self, id: ExprId) -> Range<usize> {
        self.spec[id].span.range()
    }

    /// The bullets of a list, or the signs between the operands of a chain.
    fn junction_signs(&self, junction: ExprId, items: &[ExprId]) -> Vec<Range<usize>> {
        let signs = items.iter().filter_map(|&item| self.sign_before(item));
        signs
            .filter(|sign| sign.start >= self.range(junction).start)
            .collect()
    }

    /// The last token before an expression and any parentheses around it.
    fn sign_before(&self, id: ExprId) -> Option<Range<usize>> {
        let start = self.range(id).start;
        let earlier = &self.lexemes[..self.lexemes.partition_point(|it| it.range.start < start)];
        Some(earlier.iter().rfind(|it| it.text != "(")?.range.clone())
    }

    fn token_at(&self, offset: usize) -> Option<Range<usize>> {
        let found = self
            .lexemes
            .iter()
            .find(|it| it.range.start >= offset && it.text != "(");
        Some(found?.range.clone())
    }
}
