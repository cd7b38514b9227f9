//! Binding names to the elements of sets, and the expressions that do: `CHOOSE` and the two
//! set comprehensions.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::elements::Elements;
use super::operands::expected;
use super::sieve::Sieve;
use super::{Env, Machine, Parts};
use crate::compile::Node;
use crate::error::{Error, Result};
use crate::value::{Comparer, Value};

pub(super) type Flow = Result<ControlFlow<()>>;

/// The values that a pattern binds to one element.
#[inline]
pub(super) fn unpack(pattern: Option<u32>, element: &Value) -> Result<&[Value]> {
    match (pattern, element.as_sequence()) {
        (None, _) => Ok(std::slice::from_ref(element)),
        (Some(length), Some(items)) if items.len() == length as usize => Ok(items),
        (Some(length), _) => Err(expected(&format!("a tuple of {length}"), element)),
    }
}

impl Machine<'_> {
    /// Visits the values of a binder's names, for each way to bind them.
    #[inline]
    pub(super) fn each_binding(
        &mut self,
        binder: &Node,
        patterns: &[Option<u32>],
        env: &Env,
        mut visit: impl FnMut(&mut Self, &[Value]) -> Flow,
    ) -> Flow {
        let ([pattern], [domain, _]) = (patterns, &*binder.args) else {
            return self.each_combination(binder.heads(), patterns, env, &mut visit);
        };
        let elements = self.elements(domain, env).map_err(Error::enumerated)?;
        let sieve = self.sieve(binder, elements.listed(), env);
        self.each_sifted(elements, sieve, |this, it| {
            visit(this, unpack(*pattern, it)?)
        })
    }

    #[inline]
    pub(super) fn each_element(
        &mut self,
        elements: Elements,
        visit: impl FnMut(&mut Self, &Value) -> Flow,
    ) -> Flow {
        self.each_sifted(elements, None, visit)
    }

    /// An element costs a step, whether the sieve lets it through or not.
    #[inline]
    fn each_sifted(
        &mut self,
        mut elements: Elements,
        sieve: Option<Sieve>,
        mut visit: impl FnMut(&mut Self, &Value) -> Flow,
    ) -> Flow {
        let mut position = 0;
        loop {
            let generated;
            let element = match &mut elements {
                Elements::Listed(items, _) => {
                    if let Some(sieve) = &sieve {
                        let held_back = sieve.holds_back(&items.values[position..]);
                        self.spend(held_back)?;
                        position += held_back;
                    }
                    position += 1;
                    items.values.get(position - 1)
                }
                others => {
                    self.spend(others.cost())?;
                    generated = others.next();
                    generated.as_ref()
                }
            };
            let Some(element) = element else {
                return Ok(Continue(()));
            };
            self.spend(1)?;
            if visit(self, element)?.is_break() {
                return Ok(Break(()));
            }
        }
    }

    /// As in TLC, the first name varies fastest.
    fn each_combination(
        &mut self,
        domains: &[Node],
        patterns: &[Option<u32>],
        env: &Env,
        visit: &mut dyn FnMut(&mut Self, &[Value]) -> Flow,
    ) -> Flow {
        let mut starts = SmallVec::<[Elements; 3]>::new();
        for domain in domains {
            starts.push(self.elements(domain, env).map_err(Error::enumerated)?);
        }
        let mut rests: SmallVec<[Elements; 3]> = starts.iter().cloned().collect();
        let firsts = rests.iter_mut().map(Iterator::next);
        let Some(mut chosen) = firsts.collect::<Option<SmallVec<[Value; 3]>>>() else {
            return Ok(Continue(()));
        };
        let has_tuples = patterns.iter().any(Option::is_some);
        let mut unpacked = Vec::new();
        'combinations: loop {
            if has_tuples {
                unpacked.clear();
                for (pattern, element) in patterns.iter().zip(&chosen) {
                    unpacked.extend_from_slice(unpack(*pattern, element)?);
                }
            }
            if visit(self, if has_tuples { &unpacked } else { &chosen })?.is_break() {
                return Ok(Break(()));
            }
            for ((rest, start), element) in rests.iter_mut().zip(&starts).zip(&mut chosen) {
                self.spend(rest.cost())?;
                if let Some(next) = rest.next() {
                    *element = next;
                    continue 'combinations;
                }
                *rest = start.clone();
                *element = rest.next().unwrap_or(Value::UNSET);
            }
            return Ok(Continue(()));
        }
    }

    /// Every way to bind a binder's names.
    pub(crate) fn bindings(
        &mut self,
        binder: &Node,
        patterns: &[Option<u32>],
        env: &Env,
    ) -> Result<Vec<Vec<Value>>> {
        let mut bindings = Vec::new();
        let _ = self.each_binding(binder, patterns, env, |_, values| {
            bindings.push(values.to_vec());
            super::check_count(bindings.len() as u64).map(Continue)
        })?;
        Ok(bindings)
    }

    #[inline(never)]
    pub(super) fn choose(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
    ) -> Result<Value> {
        let elements = self
            .elements(&node.args[0], env)
            .map_err(Error::enumerated)?;
        let (sieve, mut choice) = (self.sieve(node, elements.listed(), env), None);
        let _ = self.each_sifted(elements, sieve, |this, element| {
            if !this.test(node.body(), &env.bind(unpack(patterns[0], element)?))? {
                return Ok(Continue(()));
            }
            choice = Some(element.clone());
            Ok(Break(()))
        })?;
        choice.ok_or_else(|| Error::fault("no element of the set satisfies this CHOOSE"))
    }

    #[inline(never)]
    pub(super) fn filter(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
    ) -> Result<Value> {
        let elements = self.elements(&node.args[0], env)?;
        let sieve = self.sieve(node, elements.listed(), env);
        self.select(elements, sieve, |this, element| {
            this.test(node.body(), &env.bind(unpack(patterns[0], element)?))
        })
    }

    /// The elements that pass a test. A listed set that loses none is shared, not rebuilt.
    #[inline]
    pub(super) fn select(
        &mut self,
        elements: Elements,
        sieve: Option<Sieve>,
        mut test: impl FnMut(&mut Self, &Value) -> Result<bool>,
    ) -> Result<Value> {
        let whole = match &elements {
            Elements::Listed(items, _) => Some(items.clone()),
            _ => None,
        };
        let mut kept = Parts::default();
        let _ = self.each_sifted(elements, sieve, |this, element| {
            if test(this, element)? {
                kept.push(element.clone())?;
            }
            Ok(Continue(()))
        })?;
        match whole.filter(|items| items.values.len() == kept.values.len()) {
            Some(items) => Ok(Value::of(items)),
            None => self.built(Value::sorted_set(kept.values)),
        }
    }

    #[inline(never)]
    pub(super) fn map(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
    ) -> Result<Value> {
        let mut images = Parts::default();
        let _ = self.each_binding(node, patterns, env, |this, values| {
            images
                .push(this.part(node.body(), &env.bind(values))?)
                .map(Continue)
        })?;
        self.built(Comparer::strictly(|comparer| comparer.set(images.values))?)
    }
}
