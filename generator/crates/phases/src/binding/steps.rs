//! Writes disjuncts of `Next` as actions of their own. Each is `Next`'s own text on the way down to
//! it, with its quantifiers and guards, and an equation for each tied argument.

use task::text::applied;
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
struct Job<'a> {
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
        let job = Job {
            way: &choice.disjunct.way[..=end],
            ties,
            line: choice.item.line,
        };
        let values: Vec<_> = ties
            .iter()
            .map(|it| applied(&it.definition, args))
            .collect();
        let name = self.define(&job, 0, &[]);
        (format!("{name}(<<{}>>)", values.join(", ")), job.line)
    }

    /// A call of a disjunct with nothing tied.
    pub(super) fn whole(&mut self, way: &[ExprId]) -> (String, u32) {
        let (ties, line) = (&[], 1);
        let name = self.define(&Job { way, ties, line }, 0, &[]);
        (format!("{name}(<<>>)"), line)
    }

    /// Defines the part of the way that lies in one of the spec's definitions, and names it.
    fn define(&mut self, job: &Job, start: usize, parameters: &[LocalId]) -> String {
        let (spec, last) = (self.spec, job.way.len() - 1);
        let is_call = |&at: &usize| matches!(spec[job.way[at]].kind, ExprKind::Call(..));
        let end = (start..last).find(is_call).unwrap_or(last);
        let inner = match &spec[job.way[end]].kind {
            ExprKind::Call(def, args) if end < last => {
                Some((self.define(job, end + 1, &spec[*def].params), args))
            }
            _ => None,
        };
        self.count += 1;
        let name = format!("Bind_Step{}", self.count);
        let parameters = parameters.iter().map(|&it| spec[it].name.as_str());
        let heading = applied(&name, parameters.chain([GIVEN]));
        self.module.push(&format!("{heading} =="), job.line);
        (start..=end).for_each(|at| self.open(job, at, at == end));
        match inner {
            Some((inner, args)) => {
                self.module.push(&format!("{inner}("), job.line);
                args.iter().for_each(|&arg| self.copy(job, "", arg, ","));
                self.module.push(&format!("{GIVEN})"), job.line);
            }
            None => self.copy(job, "", job.way[end], ""),
        }
        (start..end).rev().for_each(|at| self.close(job, at));
        name
    }

    /// Writes what the expression at this position has before the next one, and then its ties.
    fn open(&mut self, job: &Job, at: usize, is_last: bool) {
        let spec = self.spec;
        match &spec[job.way[at]].kind {
            _ if is_last => {}
            ExprKind::Exists(bounds, _) => {
                self.module.push("(", job.line);
                bounds.iter().for_each(|bound| self.quantify(job, bound));
            }
            ExprKind::Let(defs, _) => {
                self.module.push("(LET", job.line);
                (defs.iter()).for_each(|&def| self.module.copy(spec, spec[def].span, job.line));
                self.module.push("IN", job.line);
            }
            ExprKind::And(items) => {
                let before = items.iter().take_while(|&&it| it != job.way[at + 1]);
                before.for_each(|&item| self.copy(job, "", item, " /\\"));
                self.module.push("(", job.line);
            }
            _ => self.module.push("(", job.line),
        }
        for (number, tie) in (1..).zip(job.ties).filter(|it| it.1.slot.depth == at) {
            let equation = format!(" = {GIVEN}[{number}] /\\");
            match tie.slot.passed {
                Some(passed) => self.copy(job, "", passed, &equation),
                None => {
                    let name = &spec[tie.slot.local].name;
                    self.module.push(&format!("{name}{equation}"), job.line);
                }
            }
        }
    }

    fn close(&mut self, job: &Job, at: usize) {
        self.module.push(")", job.line);
        if let ExprKind::And(items) = &self.spec[job.way[at]].kind {
            let after = items.iter().skip_while(|&&it| it != job.way[at + 1]);
            (after.skip(1)).for_each(|&item| self.copy(job, "/\\ ", item, ""));
        }
    }

    fn quantify(&mut self, job: &Job, bound: &Bound) {
        let names = bound.pattern.locals().iter();
        let names: Vec<_> = names.map(|&it| self.spec[it].name.as_str()).collect();
        let pattern = match bound.pattern {
            Pattern::Name(_) => names.concat(),
            Pattern::Tuple(_) => format!("<<{}>>", names.join(", ")),
        };
        let domain = bound.domain.expect("a way passes bounded quantifiers only");
        self.copy(job, &format!("\\E {pattern} \\in "), domain, " :");
    }

    /// Repeats an expression of the spec in parentheses, between two texts.
    fn copy(&mut self, job: &Job, before: &str, id: ExprId, after: &str) {
        self.module.push(&format!("{before}("), job.line);
        self.module.copy(self.spec, self.spec[id].span, job.line);
        self.module.push(&format!("){after}"), job.line);
    }
}
