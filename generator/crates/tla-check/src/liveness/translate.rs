//! Reads the temporal structure of a compiled expression.
//! Quantifiers over constants are spelled out, and what has no temporal operator becomes an atom.

use tla_syntax::Level;

use super::formula::{Condition, Formula, FormulaId, Formulas};
use crate::compile::{Node, Op, Program};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::{Closure, Machine, Scopes};

const MAX_NESTING: usize = 1000;
const MAX_PARTS: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Atom<'a> {
    pub(crate) formula: Closure<'a>,
    pub(crate) is_action: bool,
    /// An earlier atom without which this one is false, so that it need not be evaluated.
    pub(crate) needs: Option<u32>,
}

pub(crate) struct Translator<'a> {
    program: &'a Program,
    scopes: &'a Scopes<'a>,
    machine: Machine<'a>,
    nesting: usize,
    parts: usize,
    pub(crate) formulas: Formulas,
    pub(crate) atoms: Vec<Atom<'a>>,
}

/// Whether the expression is temporal, or may be an action or temporal through its arguments.
pub(crate) fn has_structure(node: &Node) -> bool {
    node.own_level == Level::Temporal || node.level > node.own_level.max(Level::State)
}

impl<'a> Translator<'a> {
    pub(crate) fn new(program: &'a Program, scopes: &'a Scopes<'a>, machine: Machine<'a>) -> Self {
        Translator {
            program,
            scopes,
            machine,
            nesting: 0,
            parts: 0,
            formulas: Formulas::default(),
            atoms: Vec::new(),
        }
    }

    /// The formula, or its negation if it is not to hold.
    pub(crate) fn translate(&mut self, formula: Closure<'a>, holds: bool) -> Result<FormulaId> {
        let id = self.part(formula, holds)?;
        if !self.formulas.has_tlc_form(id) {
            let message = "an action in a temporal formula must stand right under `[]<>` or `<>[]`";
            return Err(Error::fault(message).at(formula.node.span));
        }
        Ok(id)
    }

    /// The conjuncts of a formula, through definitions and through `\A` over constants.
    pub(crate) fn conjuncts(&mut self, formula: Closure<'a>) -> Result<Vec<Closure<'a>>> {
        let parts = match &formula.node.op {
            _ if !has_structure(formula.node) => None,
            Op::And => Some(formula.arguments().collect()),
            Op::Forall(patterns) => {
                match formula.instances(patterns, &mut self.machine, self.scopes) {
                    Ok(instances) if instances.is_empty() => {
                        return Err(tautology().at(formula.node.span));
                    }
                    instances => instances.ok(),
                }
            }
            _ => formula
                .unfolded(self.program, self.scopes)
                .map(|inner| vec![inner]),
        };
        let Some(parts) = parts else {
            return Ok(vec![formula]);
        };
        let each = |part| self.nested(formula.node, |this| this.conjuncts(part));
        Ok(parts
            .into_iter()
            .map(each)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    fn nested<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.parts += 1;
        if self.nesting == MAX_NESTING || self.parts > MAX_PARTS {
            let error = Error::new(ErrorKind::Capacity(
                "this temporal formula is too large to check".to_owned(),
            ));
            return Err(error.at(node.span));
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result.map_err(|error| error.at(node.span))
    }

    fn part(&mut self, formula: Closure<'a>, holds: bool) -> Result<FormulaId> {
        if !has_structure(formula.node) {
            return self.atom(formula, holds);
        }
        self.nested(formula.node, |this| this.structure(formula, holds))
    }

    fn structure(&mut self, formula: Closure<'a>, holds: bool) -> Result<FormulaId> {
        let (op, argument) = (&formula.node.op, |index| formula.argument(index));
        match op {
            Op::Not => self.part(argument(0), !holds),
            Op::And | Op::Or => self.junction(
                matches!(op, Op::And) == holds,
                formula.arguments().map(|it| (it, holds)),
            ),
            Op::Implies => self.junction(!holds, [(argument(0), !holds), (argument(1), holds)]),
            Op::If if argument(0).node.level == Level::Constant => {
                let branch = if argument(0).truth(&mut self.machine)? {
                    1
                } else {
                    2
                };
                self.part(argument(branch), holds)
            }
            Op::If => {
                let yes = self.junction(true, [(argument(0), true), (argument(1), holds)])?;
                let no = self.junction(true, [(argument(0), false), (argument(2), holds)])?;
                Ok(self.formulas.junction(false, vec![yes, no]))
            }
            Op::Forall(patterns) | Op::Exists(patterns) => {
                match formula.instances(patterns, &mut self.machine, self.scopes) {
                    Ok(all) => self.junction(
                        matches!(op, Op::Forall(_)) == holds,
                        all.into_iter().map(|it| (it, holds)),
                    ),
                    Err(error) if !error.is_invalid() => Err(error),
                    Err(_) if formula.node.own_level < Level::Temporal => self.atom(formula, holds),
                    Err(error) => Err(error.with_hint(
                        "a quantifier around a temporal formula needs a finite constant set",
                    )),
                }
            }
            Op::Always | Op::Eventually => {
                let body = self.part(argument(0), holds)?;
                Ok(self.formulas.modal(matches!(op, Op::Always) == holds, body))
            }
            Op::LeadsTo => {
                let (cause, effect) = (
                    self.part(argument(0), !holds)?,
                    self.part(argument(1), holds)?,
                );
                let later = self.formulas.modal(!holds, effect);
                let body = self.formulas.junction(!holds, vec![cause, later]);
                Ok(self.formulas.modal(holds, body))
            }
            &Op::Fair(fairness) => {
                let enabled = self.add_atom(argument(0), None);
                let taken = self.add_atom(argument(1), Some(enabled));
                Ok(self.formulas.fair(
                    Condition {
                        fairness,
                        enabled,
                        taken,
                    },
                    holds,
                ))
            }
            Op::Fault(error) => Err(error.clone()),
            _ => match formula.unfolded(self.program, self.scopes) {
                Some(inner) => self.part(inner, holds),
                None if formula.node.own_level < Level::Temporal => self.atom(formula, holds),
                None => Err(Error::fault("this operator cannot join temporal formulas")
                    .with_hint("use only `/\\`, `\\/`, `~`, `=>`, IF and bounded quantifiers")),
            },
        }
    }

    fn junction(
        &mut self,
        is_and: bool,
        parts: impl IntoIterator<Item = (Closure<'a>, bool)>,
    ) -> Result<FormulaId> {
        let parts = parts
            .into_iter()
            .map(|(part, holds)| self.part(part, holds));
        let parts = parts.collect::<Result<_>>()?;
        Ok(self.formulas.junction(is_and, parts))
    }

    fn atom(&mut self, formula: Closure<'a>, holds: bool) -> Result<FormulaId> {
        if formula.node.level == Level::Constant {
            let truth = formula.truth(&mut self.machine)?;
            return Ok(self.formulas.constant(truth == holds));
        }
        let index = self.add_atom(formula, None);
        let is_action = self.atoms[index as usize].is_action;
        Ok(self.formulas.add(Formula::Atom {
            index,
            is_action,
            holds,
        }))
    }

    fn add_atom(&mut self, formula: Closure<'a>, needs: Option<u32>) -> u32 {
        let is_action = formula.node.own_level == Level::Action;
        self.atoms.push(Atom {
            formula,
            is_action,
            needs,
        });
        self.atoms.len() as u32 - 1
    }
}

/// TLC refuses a property that leaves it nothing to check.
pub(crate) fn tautology() -> Error {
    Error::fault("this temporal property is trivially true, so there is nothing to check")
}
