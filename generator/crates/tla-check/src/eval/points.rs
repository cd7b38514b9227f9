//! Function application. A recursive or infinite function is applied from its expression, one
//! point at a time, and so is one that is needed at only a few points.

use super::binders::unpack;
use super::env::Memo;
use super::membership::is_faulty_constant;
use super::question::Question;
use super::scopes::is_indirect;
use super::{Env, Machine, Slot, check_count};
use crate::compile::{Inputs, Node, Op, Shape};
use crate::error::{Error, Result};
use crate::value::Value;

/// A named function is built whole once it has been applied this often. Staying lazy for ever,
/// as TLC does, takes exponential time when a recursion builds each function from the last.
const LAZY_POINTS: u32 = 12;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn application(
        &mut self,
        node: &Node,
        env: &Env,
        question: Question,
    ) -> Result<Value> {
        self.with(&node.args[1], env, |this, key| {
            this.ask(&node.args[0], env, key, question)
        })
    }

    pub(super) fn ask(
        &mut self,
        function: &Node,
        env: &Env,
        key: &Value,
        question: Question,
    ) -> Result<Value> {
        if let Some(whole) = self.peek(function, env) {
            return question.answer(whole, key);
        }
        let (shape, cache) = match function.op {
            // As in TLC, `f[a][b]` does not build `f[a]`, which may be infinite or need itself.
            Op::Apply => return self.application(function, env, Question::At(key, &question)),
            Op::Slot(place) if let (Slot::Lazy(node, _, cache), _) = env.slot(place) => {
                (node.shape, Some(cache))
            }
            _ => (function.shape, None),
        };
        // Building is tried just once, since it may fail at a point that is never asked for.
        let is_due = || cache.is_some_and(|cache| cache.count_use() == LAZY_POINTS);
        if shape == Shape::Recursive || shape == Shape::Function && !is_due() {
            return self.ask_expression(function, env, key, question, None);
        }
        let may_be_partial = |error: &Error| shape == Shape::Function && error.is_invalid();
        match self.eval(function, env) {
            Ok(whole) => question.answer(&whole, key),
            Err(error)
                if error.is_unbounded()
                    || is_faulty_constant(function, &error)
                    || may_be_partial(&error) =>
            {
                self.ask_expression(function, env, key, question, Some(error))
            }
            Err(error) => Err(error),
        }
    }

    #[inline(never)]
    fn ask_expression(
        &mut self,
        function: &Node,
        env: &Env,
        key: &Value,
        question: Question,
        failure: Option<Error>,
    ) -> Result<Value> {
        let ask = |this: &mut Self, node: &Node, env: &Env| this.ask(node, env, key, question);
        self.step(function, |this| match &function.op {
            Op::Function(patterns) => this.ask_constructor(function, patterns, env, key, question),
            Op::Recursive => this.in_recursion(function, env, ask),
            Op::Slot(place) if let (Slot::Recursion(body, memo), frame) = env.slot(*place) => {
                this.ask_recursion(body, memo, frame, key, question)
            }
            Op::Except => this.ask_updated(&function.args, env, key, question),
            _ if let Some(part) = written_part(function, key) => this.ask_part(part, env, question),
            _ if is_indirect(function, env) => this.open(function, env, ask),
            _ => match failure {
                Some(error) => Err(error.out_of_reach()),
                None => question.answer(&this.eval(function, env)?, key),
            },
        })
    }

    /// Asks a recursive function from inside its own body, and remembers the values that it gives.
    #[inline(never)]
    fn ask_recursion(
        &mut self,
        body: &Node,
        memo: &Memo,
        frame: &Env,
        key: &Value,
        question: Question,
    ) -> Result<Value> {
        let stamp = self.stamp(body.level);
        if let Some(known) = memo.borrow().get(&(stamp, 1, key.clone())) {
            return question.of_value(known);
        }
        let point = match question.path(key) {
            (keys, Question::Value) if keys.len() == 1 => (stamp, 1, key.clone()),
            (keys, Question::Value) => (
                stamp,
                keys.len(),
                Value::sequence(keys.into_iter().cloned()),
            ),
            _ => return self.ask(body, frame, key, question),
        };
        if let Some(known) = memo.borrow().get(&point) {
            return Ok(known.clone());
        }
        let value = self.ask(body, frame, key, question)?;
        if check_count(memo.borrow().len() as u64).is_ok() {
            memo.borrow_mut().insert(point, value.clone());
        }
        Ok(value)
    }

    /// Asks an `EXCEPT` whose function cannot be built whole. `parts` are that and its updates.
    #[inline(never)]
    fn ask_updated(
        &mut self,
        parts: &[Node],
        env: &Env,
        key: &Value,
        question: Question,
    ) -> Result<Value> {
        let (update, earlier) = match parts.split_last() {
            Some((update, earlier)) if !earlier.is_empty() => (update, earlier),
            _ => return self.ask(&parts[0], env, key, question),
        };
        let before = |this: &mut Self, question: Question| {
            this.step(update, |this| this.ask_updated(earlier, env, key, question))
        };
        let ((keys, last), path) = (question.path(key), self.parts(update.heads(), env)?);
        let shared = keys.len().min(path.len());
        let meets = (keys.iter().zip(&path))
            .try_fold(true, |all, (a, b)| Ok::<_, Error>(all && a.equals(b)?))?;
        if !meets || shared == keys.len() && matches!(last, Question::IsKey) {
            return before(self, question);
        }
        let old = Question::Value.behind(&keys[1..shared], &mut |it| before(self, it));
        if shared < path.len() {
            let old = old?;
            let new = self.update(&old, &update.heads()[shared..], update.body(), env)?;
            return last.of_value(&new.unwrap_or(old));
        }
        let old = match old {
            Err(error) if error.is_unbounded() && !self.mentions_old(update.body()) => {
                [Value::UNSET]
            }
            old => [old?],
        };
        last.behind(&keys[shared..], &mut |it| {
            self.ask_part(update.body(), &env.bind(&old), it)
        })
    }

    /// Whether the new value of an update may use `@`.
    fn mentions_old(&self, new: &Node) -> bool {
        Inputs::of(new, self.program).is_none_or(|it| it.values.iter().any(|place| place.up == 0))
    }

    fn ask_constructor(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
        key: &Value,
        question: Question,
    ) -> Result<Value> {
        match (self.is_key(node, env, key)?, question) {
            (true, _) => self.at_key(patterns, env, key, |this, env| {
                this.ask_part(node.body(), env, question)
            }),
            (false, Question::IsKey) => Ok(Value::from(false)),
            (false, _) => Err(not_a_key(key)),
        }
    }

    /// Whether a key is in the domain of a function constructor.
    pub(super) fn is_key(&mut self, constructor: &Node, env: &Env, key: &Value) -> Result<bool> {
        let domains = constructor.heads();
        let parts = unpack(Some(domains.len() as u32).filter(|&it| it > 1), key)?;
        self.in_each(domains, env, parts)
    }

    /// The answer, given the expression that stands at the key.
    #[inline]
    fn ask_part(&mut self, part: &Node, env: &Env, question: Question) -> Result<Value> {
        match question {
            Question::Value => self.eval(part, env),
            Question::Contains(element) => self.contains(part, env, element).map(Value::from),
            Question::IsKey => Ok(Value::from(true)),
            Question::At(key, rest) => self.ask(part, env, key, *rest),
        }
    }

    /// Hands on the constructor of a recursive function, in the frame that lets it call itself.
    #[inline(never)]
    pub(super) fn in_recursion<T>(
        &mut self,
        node: &Node,
        env: &Env,
        inside: impl FnOnce(&mut Self, &Node, &Env) -> Result<T>,
    ) -> Result<T> {
        let memo = Memo::default();
        let slots = [Slot::Recursion(node.body(), &memo)];
        inside(self, node.body(), &env.with_slots(&slots))
    }
}

#[cold]
pub(super) fn not_a_key(key: &Value) -> Error {
    Error::fault(format!(
        "{} is not in the domain of this function",
        key.abridged()
    ))
}

/// The expression at a key of a record or tuple that is written out.
fn written_part<'n>(function: &'n Node, key: &Value) -> Option<&'n Node> {
    function.args.get(match &function.op {
        Op::Record(names) => names.values.binary_search(key).ok()?,
        Op::Tuple => usize::try_from(key.as_int()?).ok()?.checked_sub(1)?,
        _ => return None,
    })
}
