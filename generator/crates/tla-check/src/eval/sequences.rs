//! The operators of `Sequences`, and sorting.
//! As in TLC, `Len`, `Tail`, `SubSeq` and `\o` also work on strings.

use super::operands::{boolean, expected, sequence, set};
use super::{Env, Machine, check_count};
use crate::compile::{Node, Sequence};
use crate::error::{Error, Result};
use crate::value::Value;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn on_sequence(
        &mut self,
        operation: Sequence,
        args: &[Node],
        env: &Env,
    ) -> Result<Value> {
        self.with(&args[0], env, |this, subject| match operation {
            Sequence::Len => Ok(Value::from(length(subject)? as i32)),
            Sequence::Head => sequence(subject)?
                .first()
                .cloned()
                .ok_or_else(|| empty("Head")),
            Sequence::Tail => match length(subject)? {
                0 => Err(empty("Tail")),
                length => this.slice(subject, 1..length),
            },
            Sequence::Append => {
                let last = this.part(&args[1], env)?;
                let items = sequence(subject)?.iter().cloned().chain([last]);
                this.built(Value::tuple(items.collect()))
            }
            Sequence::Concat => this.with(&args[1], env, |this, it| this.concat(subject, it)),
            Sequence::SubSeq => {
                let (from, to) = (this.integer(&args[1], env)?, this.integer(&args[2], env)?);
                this.sub_sequence(subject, from, to)
            }
            Sequence::SelectSeq => {
                let mut kept = Vec::new();
                for item in sequence(subject)? {
                    if boolean(&this.call(&args[1], env, [item])?)? {
                        kept.push(item.clone());
                    }
                }
                this.built(Value::tuple(kept))
            }
            Sequence::SortSeq => this.sort(sequence(subject)?, &args[1], env),
            Sequence::SetToSortSeq => this.sort(set(subject)?, &args[1], env),
        })
    }

    fn sub_sequence(&mut self, subject: &Value, from: i32, to: i32) -> Result<Value> {
        let length = length(subject)?;
        if from > to {
            return self.slice(subject, 0..0);
        }
        if from < 1 || to as usize > length {
            let subject = subject.described();
            return Err(Error::fault(format!(
                "{from}..{to} is not within the domain of {subject}"
            )));
        }
        self.slice(subject, from as usize - 1..to as usize)
    }

    fn slice(&mut self, subject: &Value, range: std::ops::Range<usize>) -> Result<Value> {
        match subject.as_str() {
            Some(text) => {
                let part: String = text.chars().skip(range.start).take(range.len()).collect();
                self.string(&part)
            }
            None => self.built(Value::tuple(sequence(subject)?[range].to_vec())),
        }
    }

    fn concat(&mut self, left: &Value, right: &Value) -> Result<Value> {
        match (left.as_str(), right.as_str()) {
            (Some(left), Some(right)) => self.string(&[left, right].concat()),
            (Some(_), None) => Err(expected("a string", right)),
            (None, _) => self.built(Value::tuple([sequence(left)?, sequence(right)?].concat())),
        }
    }

    pub(super) fn string(&mut self, text: &str) -> Result<Value> {
        check_count(text.len() as u64)?;
        self.spend(text.len())?;
        Ok(self.program.symbols.string(text))
    }

    /// TLC's insertion sort, which decides the place of items that the operator does not order.
    fn sort(&mut self, items: &[Value], precedes: &Node, env: &Env) -> Result<Value> {
        let mut sorted: Vec<Value> = Vec::with_capacity(items.len());
        for item in items {
            let mut place = sorted.len();
            while place > 0 && boolean(&self.call(precedes, env, [item, &sorted[place - 1]])?)? {
                place -= 1;
            }
            sorted.insert(place, item.clone());
        }
        self.built(Value::tuple(sorted))
    }
}

fn length(subject: &Value) -> Result<usize> {
    match subject.as_str() {
        Some(text) => Ok(text.chars().count()),
        None => Ok(sequence(subject)?.len()),
    }
}

#[cold]
fn empty(operator: &str) -> Error {
    Error::fault(format!("`{operator}` is applied to the empty sequence"))
}
