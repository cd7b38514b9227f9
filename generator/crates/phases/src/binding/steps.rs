//! Writes disjuncts of `Next` as actions of their own. Each is `Next`'s own text on the way down to
//! it, with its quantifiers and guards, and an equation for each tied argument.

use task::text::{applied, tuple};
use tla_syntax::{Bound, ExprId, ExprKind, LocalId, Pattern, Spec};

use super::choices::{Choice, Tie};
use super::module::Module;

/// The parameter that carries the tuple of tied values.
const GIVEN: &str = "Bind_given";

pub(super) struct Steps<'a> {
    pub(super) spec: &'a Spec,
    pub(super) module: &'a mut Module,
    pub(super) count: usize,
}

/// One disjunct, while it is being written.
struct Branch<'a> {
    way: &'a [ExprId],
    ties: &'a [Tie],
    line: u32,
}

impl Steps<'_> {
    /// Defines `name` as the disjunction of `calls`, each of which is blamed on its line.
    pub(super) fn either(&mut self, name: &str, calls: &[(String, u32)]) {
        let line = calls.first().map_or(1, |it| it.1);
        self.module.push(&format!("{name} =="), line);
        if calls.is_empty() {
            self.module.push("  FALSE", line);
        }
        for (call, line) in calls {
            self.module.push(&format!("  \\/ {call}"), *line);
        }
    }

    /// A call of the chosen disjunct under `ties`, whose formulas get `args`.
    pub(super) fn chosen(
        &mut self,
        choice: &Choice,
        ties: &[Tie],
        args: &[String],
    ) -> (String, u32) {
        let quantifiers = ties.iter().filter(|tie| tie.slot.passed.is_none());
        let end = quantifiers.fold(choice.disjunct.depth, |end, tie| {
            end.max(tie.slot.depth + 1)
        });
        let branch = Branch {
            way: &choice.disjunct.way[..=end],
            ties,
            line: choice.item.line,
        };
        let values = tuple(ties.iter().map(|it| applied(&it.definition, args)));
        let name = self.define(&branch, 0, &[]);
        (format!("{name}({values})"), branch.line)
    }

    /// A call of a disjunct with nothing tied.
    pub(super) fn whole(&mut self, way: &[ExprId]) -> (String, u32) {
        let (ties, line) = (&[], 1);
        let name = self.define(&Branch { way, ties, line }, 0, &[]);
        (format!("{name}(<<>>)"), line)
    }

    /// Defines the part of the way that lies in one of the spec's definitions, and names it.
    fn define(&mut self, branch: &Branch, start: usize, parameters: &[LocalId]) -> String {
        let (spec, last) = (self.spec, branch.way.len() - 1);
        let is_call = |&at: &usize| matches!(spec[branch.way[at]].kind, ExprKind::Call(..));
        let end = (start..last).find(is_call).unwrap_or(last);
        let inner = match &spec[branch.way[end]].kind {
            ExprKind::Call(def, args) if end < last => {
                Some((self.define(branch, end + 1, &spec[*def].params), args))
            }
            _ => None,
        };
        self.count += 1;
        let name = format!("Bind_Step{}", self.count);
        let parameters = parameters.iter().map(|&it| spec[it].name.as_str());
        let heading = applied(&name, parameters.chain([GIVEN]));
        self.module.push(&format!("{heading} =="), branch.line);
        (start..=end).for_each(|at| self.open(branch, at, at == end));
        match inner {
            Some((inner, args)) => {
                self.module.push(&format!("{inner}("), branch.line);
                args.iter().for_each(|&arg| self.copy(branch, "", arg, ","));
                self.module.push(&format!("{GIVEN})"), branch.line);
            }
            None => self.copy(branch, "", branch.way[end], ""),
        }
        (start..end).rev().for_each(|at| self.close(branch, at));
        name
    }

    /// Writes what the expression at this position has before the next one, and then its ties.
    fn open(&mut self, branch: &Branch, at: usize, is_last: bool) {
        let spec = self.spec;
        match &spec[branch.way[at]].kind {
            _ if is_last => {}
            ExprKind::Exists(bounds, _) => {
                self.module.push("(", branch.line);
                bounds.iter().for_each(|bound| self.quantify(branch, bound));
            }
            ExprKind::Let(defs, _) => {
                self.module.push("(LET", branch.line);
                (defs.iter()).for_each(|&def| self.module.copy(spec, spec[def].span, branch.line));
                self.module.push("IN", branch.line);
            }
            ExprKind::And(items) => {
                let before = items.iter().take_while(|&&it| it != branch.way[at + 1]);
                before.for_each(|&item| self.copy(branch, "", item, " /\\"));
                self.module.push("(", branch.line);
            }
            _ => self.module.push("(", branch.line),
        }
        for (number, tie) in (1..).zip(branch.ties).filter(|it| it.1.slot.depth == at) {
            let equation = format!(" = {GIVEN}[{number}] /\\");
            match tie.slot.passed {
                Some(passed) => self.copy(branch, "", passed, &equation),
                None => {
                    let name = &spec[tie.slot.local].name;
                    self.module.push(&format!("{name}{equation}"), branch.line);
                }
            }
        }
    }

    fn close(&mut self, branch: &Branch, at: usize) {
        self.module.push(")", branch.line);
        if let ExprKind::And(items) = &self.spec[branch.way[at]].kind {
            let after = items.iter().skip_while(|&&it| it != branch.way[at + 1]);
            (after.skip(1)).for_each(|&item| self.copy(branch, "/\\ ", item, ""));
        }
    }

    fn quantify(&mut self, branch: &Branch, bound: &Bound) {
        let pattern = match &bound.pattern {
            Pattern::Name(local) => self.spec[*local].name.clone(),
            Pattern::Tuple(locals) => tuple(locals.iter().map(|&it| &self.spec[it].name)),
        };
        let domain = bound.domain.expect("a way passes bounded quantifiers only");
        self.copy(branch, &format!("\\E {pattern} \\in "), domain, " :");
    }

    /// Repeats an expression of the spec in parentheses, between two texts.
    fn copy(&mut self, branch: &Branch, before: &str, id: ExprId, after: &str) {
        self.module.push(&format!("{before}("), branch.line);
        self.module.copy(self.spec, self.spec[id].span, branch.line);
        self.module.push(&format!("){after}"), branch.line);
    }
}
