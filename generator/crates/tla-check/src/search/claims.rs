//! The invariants and properties of a configuration, sorted by when they can be checked: in each
//! state, in the initial states, on each step, or on the whole graph.

use tla_syntax::{Config, Level, Name};

use super::outcome::Claim;
use crate::compile::{Node, Op, Operator};
use crate::error::{Error, Result};
use crate::eval::{Closure, Env};
use crate::evaluator::Evaluator;
use crate::liveness::{FormulaId, Translator, has_structure, tautology};
use crate::model::{Model, Names};

#[derive(Default)]
pub(super) struct Claims<'a> {
    pub(super) invariants: Vec<(Claim, Closure<'a>)>,
    pub(super) initial: Vec<(Claim, Closure<'a>)>,
    pub(super) steps: Vec<(Claim, Closure<'a>)>,
    /// Each with the formula that a behaviour satisfies if it is fair and violates the claim.
    pub(super) temporal: Vec<(Claim, FormulaId)>,
}

impl<'a> Claims<'a> {
    pub(super) fn new(
        names: &Names<'a>,
        config: &Config,
        model: &'a Model,
        translator: &mut Translator<'a>,
        steps: u64,
    ) -> Result<Claims<'a>> {
        let mut claims = Claims::default();
        let claimed = |name: &Name, highest| {
            let operator = names.one(name, highest)?;
            refuse_false(model, operator, steps).map(|()| Closure::root(&operator.node))
        };
        for name in &config.invariants {
            let formula = claimed(name, Level::State)?;
            claims.invariants.push((claim(name, formula), formula));
        }
        for name in &config.properties {
            for conjunct in translator.conjuncts(claimed(name, Level::Temporal)?)? {
                if conjunct.node.is_constant_name() {
                    refuse_false_part(model, conjunct.node, steps)?;
                }
                claims.add_property(claim(name, conjunct), conjunct, translator)?;
            }
        }
        claims.assume_fairness(model, translator)?;
        Ok(claims)
    }

    fn add_property(
        &mut self,
        claim: Claim,
        formula: Closure<'a>,
        translator: &mut Translator<'a>,
    ) -> Result<()> {
        let node = formula.node;
        let always = matches!(node.op, Op::Always).then(|| formula.argument(0));
        match always {
            Some(body) if matches!(body.node.op, Op::BoxAction) => self.steps.push((claim, body)),
            Some(body) if body.node.own_level <= Level::State && !has_structure(body.node) => {
                self.invariants.push((claim, body));
            }
            _ if has_structure(node) => self
                .temporal
                .push((claim, translator.translate(formula, false)?)),
            _ if node.own_level <= Level::State => self.initial.push((claim, formula)),
            _ => {
                let error = Error::fault("an action is not a property").at(node.span);
                return Err(
                    error.with_hint("write `[][A]_vars` to say that every step is an A step")
                );
            }
        }
        Ok(())
    }

    fn assume_fairness(&mut self, model: &'a Model, translator: &mut Translator<'a>) -> Result<()> {
        let behaviours = model.behaviours.as_ref().map_err(Error::clone)?;
        let Some((first, _)) = self.temporal.first() else {
            return Ok(());
        };
        let span = first.span;
        if let Some(fairness) = &behaviours.fairness {
            let fairness = translator.translate(Closure::root(fairness), true)?;
            for (_, violation) in &mut self.temporal {
                *violation = translator
                    .formulas
                    .junction(true, vec![fairness, *violation]);
            }
        }
        self.temporal
            .retain(|(_, violation)| !translator.formulas.is_false(*violation));
        if self.temporal.is_empty() {
            Err(tautology().at(span))
        } else {
            Ok(())
        }
    }
}

fn claim(name: &Name, formula: Closure) -> Claim {
    Claim {
        name: name.text.clone(),
        span: formula.node.span,
    }
}

/// TLC takes a claim that is the constant `FALSE` for a mistake, not for a violation.
fn refuse_false(model: &Model, claim: &Operator, steps: u64) -> Result<()> {
    if claim.node.level == Level::Constant
        && !Evaluator::new(model, steps).holds(claim, &[], &[])?
    {
        let message = format!("`{}` is FALSE whatever the state", claim.name());
        return Err(Error::fault(message).at(claim.span()));
    }
    Ok(())
}

fn refuse_false_part(model: &Model, conjunct: &Node, steps: u64) -> Result<()> {
    match Evaluator::new(model, steps).run(&[], |machine| machine.truth(conjunct, &Env::ROOT))? {
        true => Ok(()),
        false => Err(Error::fault("this conjunct is FALSE whatever the state").at(conjunct.span)),
    }
}

/// TLC does the same for a constraint and a conjunct of the specification, and it takes no
/// constant at all for `INIT` or `NEXT`.
pub(super) fn refuse_constants(model: &Model, config: &Config, steps: u64) -> Result<()> {
    for conjunct in model.behaviours.iter().flat_map(|it| &it.constants) {
        refuse_false_part(model, conjunct, steps)?;
    }
    for constraint in model
        .constraints
        .iter()
        .chain(&model.action_constraints)
        .flatten()
    {
        refuse_false(model, constraint, steps)?;
    }
    let mut names = config.init.iter().chain(&config.next);
    let is_constant = |name: &&Name| {
        model
            .operator(&name.text)
            .is_some_and(|it| it.node.level == Level::Constant)
    };
    names.find(is_constant).map_or(Ok(()), |name| {
        Err(Error::fault(format!("`{}` mentions no variable", name.text)).in_config(name.span))
    })
}
