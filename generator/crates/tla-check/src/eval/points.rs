//! Function application. A recursive or infinite function is applied from its expression, one
//! point at a time, and so is one that is needed at only a few points.

use super::binders::unpack;
use super::env::Memo;
use super::membership::is_faulty_constant;
use super::question::Question;
use super::scopes::is_indirect;
use super::{Env, Machine, Slot, check_count};
use crate::compile::{Node, Op, Shape};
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
        self.step(function, |this| match (&function.op, question) {
            (Op::Function(patterns), _) => {
                this.ask_constructor(function, patterns, env, key, question)
            }
            (Op::Recursive, _) => this.in_recursion(function, env, ask),
            (Op::Slot(place), Question::Value)
                if let (Slot::Recursion(body, memo), frame) = env.slot(*place) =>
            {
                let point = (this.stamp(body.level), key.clone());
                if let Some(known) = memo.borrow().get(&point) {
                    return Ok(known.clone());
                }
                let value = ask(this, body, frame)?;
                if check_count(memo.borrow().len() as u64).is_ok() {
                    memo.borrow_mut().insert(point, value.clone());
                }
                Ok(value)
            }
            (Op::Except, Question::IsKey) => ask(this, &function.args[0], env),
            (Op::Except, _) => {
                let value = this.updated_at(&function.args, env, key)?;
                question.answer(&Value::tuple(vec![value]), &Value::from(1))
            }
            _ if let Some(part) = written_part(function, key) => this.ask_part(part, env, question),
            _ if is_indirect(function, env) => this.open(function, env, ask),
            _ => match failure {
                Some(error) => Err(error.out_of_reach()),
                None => question.answer(&this.eval(function, env)?, key),
            },
        })
    }

    fn ask_constructor(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
        key: &Value,
        question: Question,
    ) -> Result<Value> {
        let parts = unpack(Some(patterns.len() as u32).filter(|&it| it > 1), key)?;
        for (domain, part) in node.heads().iter().zip(parts) {
            match (self.contains(domain, env, part)?, question) {
                (true, _) => {}
                (false, Question::IsKey) => return Ok(Value::from(false)),
                (false, _) => {
                    let key = key.abridged();
                    return Err(Error::fault(format!(
                        "{key} is not in the domain of this function"
                    )));
                }
            }
        }
        self.at_key(patterns, env, key, |this, env| {
            this.ask_part(node.body(), env, question)
        })
    }

    /// The answer, given the expression that stands at the key.
    #[inline]
    fn ask_part(&mut self, part: &Node, env: &Env, question: Question) -> Result<Value> {
        match question {
            Question::Value => self.eval(part, env),
            Question::Contains(element) => self.contains(part, env, element).map(Value::from),
            Question::IsKey => Ok(Value::from(true)),
        }
    }

    /// Hands on the constructor of a recursive function, in the frame that lets it call itself.
    #[inline(never)]
    pub(super) fn in_recursion(
        &mut self,
        node: &Node,
        env: &Env,
        inside: impl FnOnce(&mut Self, &Node, &Env) -> Result<Value>,
    ) -> Result<Value> {
        let memo = Memo::default();
        let slots = [Slot::Recursion(node.body(), &memo)];
        inside(self, node.body(), &env.with_slots(&slots))
    }
}

/// The expression at a key of a record or tuple that is written out.
fn written_part<'n>(function: &'n Node, key: &Value) -> Option<&'n Node> {
    function.args.get(match &function.op {
        Op::Record(names) => names.values.binary_search(key).ok()?,
        Op::Tuple => usize::try_from(key.as_int()?).ok()?.checked_sub(1)?,
        _ => return None,
    })
}
