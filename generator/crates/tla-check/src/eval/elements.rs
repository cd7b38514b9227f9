//! The elements of a set, one at a time and in order.
//! Ranges, power sets and products are generated, so a search through one never builds it.

use std::rc::Rc;

use super::operands::{domain_of, not_listed, set};
use super::scopes::is_indirect;
use super::{Env, Machine, Parts, check_count};
use crate::compile::{Node, Op, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::random::Random;
use crate::value::{Form, Items, Kind, Repr, Value};

/// A constant set up to this size is kept; a larger one is generated each time.
const KEPT: u64 = 1 << 16;

#[derive(Clone)]
pub(super) enum Elements {
    /// A set, and the position of the next element.
    Listed(Rc<Items>, usize),
    Range(std::ops::RangeInclusive<i32>),
    Subsets(Box<Subsets>),
    Functions(Box<Functions>),
}

/// The subsets of a set, the smaller first.
#[derive(Clone)]
pub(super) struct Subsets {
    base: Rc<Items>,
    /// The positions of the next subset's elements.
    chosen: Option<Vec<usize>>,
    largest: usize,
}

/// The functions that take each key into its own set: tuples, records or `[S -> T]`.
#[derive(Clone)]
pub(super) struct Functions {
    /// Absent for tuples.
    domain: Option<Rc<Items>>,
    factors: Vec<Rc<Items>>,
    /// The position in each factor of the next function's value.
    chosen: Option<Vec<usize>>,
}

impl Elements {
    pub(super) fn of(value: &Value) -> Result<Elements> {
        Ok(Elements::Listed(items(value)?, 0))
    }

    /// The subsets of `base` whose size is in `smallest..=largest`.
    pub(super) fn subsets(base: &Value, smallest: usize, largest: usize) -> Result<Elements> {
        let base = items(base)?;
        let chosen = (smallest <= base.values.len()).then(|| (0..smallest).collect());
        let largest = largest.min(base.values.len());
        Ok(Elements::Subsets(Box::new(Subsets {
            base,
            chosen,
            largest,
        })))
    }

    fn functions(domain: Option<Rc<Items>>, factors: Vec<Rc<Items>>) -> Elements {
        let is_empty = factors.iter().any(|factor| factor.values.is_empty());
        let chosen = (!is_empty).then(|| vec![0; factors.len()]);
        Elements::Functions(Box::new(Functions {
            domain,
            factors,
            chosen,
        }))
    }

    /// All of them, if they are not generated.
    #[inline]
    pub(super) fn listed(&self) -> &[Value] {
        match self {
            Elements::Listed(items, _) => &items.values,
            _ => &[],
        }
    }

    /// How many there are before any has been taken; the count saturates.
    pub(super) fn total(&self) -> u64 {
        match self {
            Elements::Listed(items, _) => items.values.len() as u64,
            Elements::Range(range) => {
                (i64::from(*range.end()) - i64::from(*range.start()) + 1).max(0) as u64
            }
            Elements::Subsets(subsets) => subsets.total(),
            Elements::Functions(functions) => (functions.factors.iter())
                .fold(1, |total, it| total.saturating_mul(it.values.len() as u64)),
        }
    }

    /// The elements that are in a set of this form only if all are, if there are such.
    pub(super) fn extremes(&self, form: Form) -> Option<Vec<Value>> {
        match (self, form) {
            (Elements::Range(range), Form::Range | Form::Nat | Form::Int) => {
                Some(vec![Value::from(*range.start()), Value::from(*range.end())])
            }
            (Elements::Subsets(subsets), Form::Subsets) => {
                Some(vec![Value::of(subsets.base.clone())])
            }
            _ => None,
        }
    }

    /// Any one element of a set that is not empty, each as likely as the others.
    pub(super) fn draw(&self, random: &mut Random) -> Value {
        let mut pick = |items: &Rc<Items>| items.values[random.below(items.values.len())].clone();
        match self {
            Elements::Listed(items, _) => pick(items),
            Elements::Functions(it) => it.with_values(it.factors.iter().map(pick).collect()),
            Elements::Range(range) => {
                let offset = random.below(usize::try_from(self.total()).unwrap_or(usize::MAX));
                Value::from(range.start().wrapping_add(offset as i32))
            }
            Elements::Subsets(it) => {
                let chosen = it.base.values.iter().filter(|_| random.below(2) == 1);
                Value::sorted_set(chosen.cloned().collect())
            }
        }
    }

    /// The work of producing one element.
    #[inline]
    pub(super) fn cost(&self) -> usize {
        match self {
            Elements::Listed(..) | Elements::Range(_) => 1,
            Elements::Subsets(it) => 1 + it.chosen.as_ref().map_or(0, Vec::len),
            Elements::Functions(it) => 1 + it.factors.len(),
        }
    }
}

fn items(value: &Value) -> Result<Rc<Items>> {
    match value.repr() {
        Repr::Set(items) => Ok(items.clone()),
        _ => Err(not_listed(value)),
    }
}

impl Iterator for Elements {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        match self {
            Elements::Listed(items, position) => {
                *position += 1;
                items.values.get(*position - 1).cloned()
            }
            Elements::Range(range) => range.next().map(Value::from),
            Elements::Subsets(subsets) => subsets.next(),
            Elements::Functions(functions) => functions.next(),
        }
    }
}

impl Subsets {
    fn next(&mut self) -> Option<Value> {
        let (base, chosen) = (&self.base.values, self.chosen.as_mut()?);
        let subset = chosen.iter().map(|&at| base[at].clone()).collect();
        let size = chosen.len();
        match (0..size).rfind(|&at| chosen[at] < base.len() - size + at) {
            Some(at) => {
                let following = chosen[at] + 1..;
                chosen[at..]
                    .iter_mut()
                    .zip(following)
                    .for_each(|(it, to)| *it = to);
            }
            None => self.chosen = (size < self.largest).then(|| (0..=size).collect()),
        }
        Some(Value::sorted_set(subset))
    }

    fn total(&self) -> u64 {
        let Some(chosen) = &self.chosen else { return 0 };
        let count = self.base.values.len();
        let binomial = |size: usize| {
            let mut factors = 0..size.min(count - size) as u64;
            factors.try_fold(1u64, |it, at| {
                Some(it.checked_mul(count as u64 - at)? / (at + 1))
            })
        };
        let total =
            (chosen.len()..=self.largest).try_fold(0u64, |sum, it| sum.checked_add(binomial(it)?));
        total.unwrap_or(u64::MAX)
    }
}

impl Functions {
    fn next(&mut self) -> Option<Value> {
        let (factors, chosen) = (&self.factors, self.chosen.as_mut()?);
        let values = factors.iter().zip(&*chosen);
        let values = values
            .map(|(factor, &at)| factor.values[at].clone())
            .collect();
        match (0..factors.len()).rfind(|&at| chosen[at] + 1 < factors[at].values.len()) {
            Some(at) => {
                chosen[at] += 1;
                chosen[at + 1..].fill(0);
            }
            None => self.chosen = None,
        }
        Some(self.with_values(values))
    }

    fn with_values(&self, values: Vec<Value>) -> Value {
        match &self.domain {
            Some(domain) => Value::over(domain, values),
            None => Value::tuple(values),
        }
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn elements(&mut self, node: &Node, env: &Env) -> Result<Elements> {
        match self.peek(node, env).and_then(|it| it.items_if(Kind::Set)) {
            Some(items) => Ok(Elements::Listed(items.clone(), 0)),
            _ => self.generator(node, env),
        }
    }

    #[inline(never)]
    fn generator(&mut self, node: &Node, env: &Env) -> Result<Elements> {
        self.step(node, |this| this.generate(node, env))
    }

    fn generate(&mut self, node: &Node, env: &Env) -> Result<Elements> {
        let args = &*node.args;
        match &node.op {
            Op::Range => {
                let low = self.integer(&args[0], env)?;
                Ok(Elements::Range(low..=self.integer(&args[1], env)?))
            }
            Op::Domain => self.with(&args[0], env, |_, function| match function.as_sequence() {
                Some(items) => Ok(Elements::Range(1..=items.len() as i32)),
                None => Elements::of(&domain_of(function)?),
            }),
            Op::PowerSet => Elements::subsets(&self.eval(&args[0], env)?, 0, usize::MAX),
            Op::Product => self.product(args, env),
            Op::RecordSet(names) => Ok(Elements::functions(
                Some(names.clone()),
                self.factors(args, env)?,
            )),
            Op::FunctionSet => {
                let domain = items(&self.eval(&args[0], env)?)?;
                self.spend(domain.values.len())?;
                let factors = match domain.values.len() {
                    0 => Vec::new(),
                    keys => vec![items(&self.eval(&args[1], env)?)?; keys],
                };
                Ok(Elements::functions(Some(domain), factors))
            }
            Op::Hoisted(cache) if cache.get().is_none() && may_be_generated(node.body()) => {
                let elements = self.generator(node.body(), env)?;
                if elements.total() > KEPT && !matches!(elements, Elements::Listed(..)) {
                    return Ok(elements);
                }
                let whole = self.collect(elements)?;
                if self.runtime.constants.take(whole.weight()) {
                    cache.get_or_init(|| Ok(whole.clone()));
                }
                Elements::of(&whole)
            }
            Op::Call(_) | Op::Let | Op::If if node.shape == Shape::Set => {
                self.open(node, env, Self::elements)
            }
            _ => match self.eval(node, env) {
                Ok(value) => Elements::of(&value),
                Err(error) if error.is_unbounded() && is_indirect(node, env) => {
                    self.open(node, env, Self::elements)
                }
                Err(error) => Err(error),
            },
        }
    }

    pub(super) fn product(&mut self, sets: &[Node], env: &Env) -> Result<Elements> {
        Ok(Elements::functions(None, self.factors(sets, env)?))
    }

    /// As in TLC, a factor after an empty one may be infinite.
    fn factors(&mut self, nodes: &[Node], env: &Env) -> Result<Vec<Rc<Items>>> {
        let mut factors: Vec<Rc<Items>> = Vec::with_capacity(nodes.len());
        for node in nodes {
            match self.eval(node, env).and_then(|it| items(&it)) {
                Err(error)
                    if error.is_unbounded() && factors.iter().any(|it| it.values.is_empty()) =>
                {
                    break;
                }
                factor => factors.push(factor?),
            }
        }
        Ok(factors)
    }

    #[inline(never)]
    pub(super) fn whole_set(&mut self, node: &Node, env: &Env) -> Result<Value> {
        let elements = self.generate(node, env)?;
        self.collect(elements)
    }

    pub(super) fn collect(&mut self, mut elements: Elements) -> Result<Value> {
        if let Elements::Listed(items, _) = elements {
            return Ok(Value::of(items));
        }
        check_count(elements.total())?;
        let mut parts = Parts::for_about(elements.total());
        while let Some(element) = elements.next() {
            self.spend(elements.cost())?;
            parts.push(element)?;
        }
        self.built(Value::sorted_set(parts.values))
    }

    /// `Nat`, `Seq(S)` and the like, of which only `Seq({})` has an end.
    #[inline(never)]
    pub(super) fn infinite_set(&mut self, node: &Node, env: &Env) -> Result<Value> {
        if let [base] = &*node.args
            && self
                .eval(base, env)
                .is_ok_and(|it| set(&it).is_ok_and(<[_]>::is_empty))
        {
            return Ok(Value::set([Value::sequence([])]));
        }
        let error = Error::new(ErrorKind::Infinite);
        Err(error
            .with_hint("use a finite set such as `0..Max`; membership can be tested in any set"))
    }
}

/// Whether a constant set may have a generator.
fn may_be_generated(node: &Node) -> bool {
    node.shape == Shape::Set || matches!(node.op, Op::Range)
}
