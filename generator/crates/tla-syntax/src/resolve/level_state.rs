//! What is noted about levels while a module is read, for the passes of `levels` to check.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ConstId, DefId, ExprId, Level, LocalId, Span, Symbol};

/// The definitions from a `RECURSIVE` to the last that it announces, by index.
pub(super) type RecursiveSection = Range<usize>;

#[derive(Default)]
pub(super) struct Levels {
    /// Checks that wait for the levels of the module being read.
    pub rules: Vec<Rule>,
    pub sections: Vec<RecursiveSection>,
    /// The operators declared `RECURSIVE`.
    pub announced: Vec<DefId>,
    /// The expressions that each `INSTANCE` copied, by index.
    pub instances: Vec<(Range<usize>, Span)>,
    /// By the expression that is substituted.
    pub substitutions: FxHashMap<ExprId, Substitution>,
    /// The levels of the names declared by `NEW`.
    pub declared: FxHashMap<LocalId, Level>,
    /// For each expression so far, the parameters whose level it takes on.
    pub inputs: Vec<Vec<Input>>,
    pub limits: FxHashMap<Input, Limit>,
    /// The first definition that has no level yet.
    pub first_def: usize,
    /// SANY takes `a * b`, and a function inside its own definition, for constants. Its levels
    /// decide the verdict, and then exact ones are computed for the evaluator.
    pub is_exact: bool,
    pub has_understated: bool,
}

/// A name for which an expression of another level can be substituted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Input {
    Local(LocalId),
    Constant(ConstId),
}

/// What the uses of an input demand of whatever is substituted for it.
#[derive(Clone, Default)]
pub(super) struct Limit {
    /// The highest level that it may have, if it is less than temporal.
    pub highest: Option<Level>,
    /// Whether it is primed or the like, so that more than its value matters.
    pub is_opaque: bool,
    /// For an operator, the highest level that it is given at each position.
    pub given: FxHashMap<usize, Level>,
    /// The operator inputs, with positions, to which it is passed.
    pub passed_to: FxHashSet<(Input, usize)>,
}

pub(super) struct Rule {
    pub subject: ExprId,
    pub highest: Level,
    /// The rule holds only if this is a temporal formula.
    pub goal: Option<ExprId>,
    pub span: Span,
    pub message: &'static str,
}

pub(super) struct Substitution {
    pub target: Symbol,
    /// What the instantiated module defines, unless it has variables.
    pub constant_candidates: Option<Vec<DefId>>,
}

impl Rule {
    pub(super) fn at_most(
        subject: ExprId,
        highest: Level,
        span: Span,
        message: &'static str,
    ) -> Rule {
        Rule {
            subject,
            highest,
            goal: None,
            span,
            message,
        }
    }

    pub(super) fn if_temporal(self, goal: ExprId) -> Rule {
        Rule {
            goal: Some(goal),
            ..self
        }
    }
}

impl Levels {
    pub(super) fn declare(&mut self, local: LocalId, level: Level) {
        self.declared.insert(local, level);
    }

    pub(super) fn is_declared(&self, local: LocalId) -> bool {
        self.declared.contains_key(&local)
    }
}
