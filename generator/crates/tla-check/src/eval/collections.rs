//! Native operators on sets and functions, and the folds of the community modules.

use super::arithmetic::overflow;
use super::elements::Elements;
use super::operands::{expected, range, sequence, set, value_at};
use super::{Env, Machine, Parts, check_count};
use crate::compile::{Collection, Fold, Node};
use crate::error::{Error, Result};
use crate::value::{Comparer, Value};

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn on_collection(
        &mut self,
        operation: Collection,
        args: &[Node],
        env: &Env,
    ) -> Result<Value> {
        match operation {
            Collection::Cardinality => {
                let total = self
                    .elements(&args[0], env)
                    .map_err(Error::enumerated)?
                    .total();
                i32::try_from(total)
                    .map(Value::from)
                    .map_err(|_| overflow())
            }
            Collection::IsFiniteSet => match self.elements(&args[0], env) {
                Err(error) if error.is_unbounded() => {
                    let is_finite = self.part(&args[0], env).ok().and_then(|it| it.is_finite());
                    let unknown = || Error::fault("cannot tell whether this set is finite");
                    is_finite.map(Value::from).ok_or_else(unknown)
                }
                elements => elements.map(|_| Value::from(true)),
            },
            Collection::Graph(question, edges) => self.on_graph(question, edges, args, env),
            Collection::IsABag => Ok(Value::from(counts(&self.part(&args[0], env)?).is_ok())),
            Collection::BagCardinality => {
                let counts = counts(&self.part(&args[0], env)?)?;
                self.spend(counts.len())?;
                let total = counts.into_iter().try_fold(0, i32::checked_add);
                total.map(Value::from).ok_or_else(overflow)
            }
            Collection::BagSum => {
                let (left, right) = (self.part(&args[0], env)?, self.part(&args[1], env)?);
                self.built(bag_sum(&left, &right)?)
            }
            Collection::Pair => {
                let pair = (self.part(&args[0], env)?, self.part(&args[1], env)?);
                self.built(Value::function([pair]))
            }
            Collection::Merge => {
                let mut pairs = Vec::new();
                for function in self.parts(args, env)? {
                    pairs.extend(
                        function
                            .entries()
                            .ok_or_else(|| expected("a function", &function))?,
                    );
                }
                self.built(Comparer::strictly(|comparer| comparer.function(pairs))?)
            }
            Collection::SetToSeq => {
                let whole = self.part(&args[0], env)?;
                self.built(Value::tuple(set(&whole)?.to_vec()))
            }
            Collection::Permutations | Collection::SetToSeqs => {
                let whole = self.part(&args[0], env)?;
                let domain = whole
                    .items()
                    .filter(|_| operation == Collection::Permutations);
                self.orderings(set(&whole)?, |values| match domain {
                    Some(domain) => Value::over(domain, values),
                    None => Value::tuple(values),
                })
            }
            Collection::KSubset => {
                let size = usize::try_from(self.integer(&args[0], env)?).unwrap_or(usize::MAX);
                let subsets = Elements::subsets(&self.part(&args[1], env)?, size, size)?;
                self.collect(subsets)
            }
        }
    }

    /// The set of what `build` makes of each ordering of the elements.
    fn orderings(
        &mut self,
        elements: &[Value],
        build: impl Fn(Vec<Value>) -> Value,
    ) -> Result<Value> {
        check_count((1..=elements.len() as u64).fold(1, u64::saturating_mul))?;
        let mut order: Vec<usize> = (0..elements.len()).collect();
        let mut all = Parts::default();
        loop {
            self.spend(order.len())?;
            all.push(build(
                order.iter().map(|&at| elements[at].clone()).collect(),
            ))?;
            let Some(rise) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
                return self.built(Value::sorted_set(all.values));
            };
            let larger = order
                .iter()
                .rposition(|&it| it > order[rise])
                .unwrap_or(rise);
            order.swap(rise, larger);
            order[rise + 1..].reverse();
        }
    }

    #[inline(never)]
    pub(super) fn fold(&mut self, fold: Fold, args: &[Node], env: &Env) -> Result<Value> {
        let operands = self.parts(&args[1..], env)?;
        let (base, subject) = match fold {
            Fold::Right => (&operands[1], &operands[0]),
            _ => (&operands[0], &operands[1]),
        };
        let items: Vec<&Value> = match fold {
            Fold::Set => set(subject)?.iter().collect(),
            Fold::Function => range(subject)?.iter().collect(),
            Fold::Left => sequence(subject)?.iter().collect(),
            Fold::Right => sequence(subject)?.iter().rev().collect(),
            Fold::FunctionOnSet => {
                let keys = set(&operands[2])?.iter();
                keys.map(|key| value_at(subject, key))
                    .collect::<Result<_>>()?
            }
        };
        items
            .into_iter()
            .try_fold(base.clone(), |total, item| match fold {
                Fold::Left => self.call(&args[0], env, [&total, item]),
                _ => self.call(&args[0], env, [item, &total]),
            })
    }
}

/// The numbers of copies in a bag.
fn counts(bag: &Value) -> Result<Vec<i32>> {
    let count = |it: &Value| it.as_int().filter(|&count| count > 0);
    let counts = bag.range().and_then(|all| all.iter().map(count).collect());
    counts.ok_or_else(|| expected("a bag, whose counts are all positive", bag))
}

fn bag_sum(left: &Value, right: &Value) -> Result<Value> {
    let mut pairs = Vec::new();
    for (bag, other) in [(left, right), (right, left)] {
        for (position, count) in counts(bag)?.into_iter().enumerate() {
            let element = bag.key(position);
            let more = other.get(&element).and_then(Value::as_int).unwrap_or(0);
            pairs.push((
                element,
                count.checked_add(more).ok_or_else(overflow)?.into(),
            ));
        }
    }
    Comparer::strictly(|comparer| comparer.function(pairs))
}
