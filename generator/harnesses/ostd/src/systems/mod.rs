//! What the recorder needs from a lock: its calls, their action names, and its observed state.

mod exclusive;
mod mutex;
mod rwmutex;
mod spin;

use std::sync::Arc;

use serde_json::{json, Value};

pub use self::{mutex::MutexSystem, rwmutex::RwMutexSystem, spin::SpinSystem};
use crate::{
    sync::wait::WaitQueue,
    threads::{Order, Thread},
};

pub trait System: Sync + 'static {
    const ID: &'static str;
    /// The length of a scored trace and of an example.
    const STEPS: usize;
    const EXAMPLE_STEPS: usize;

    type Guard;

    fn new() -> Self;

    /// Makes a real call, on a scheduled thread that owns `guard`.
    fn call(&'static self, call: &str, guard: Option<Self::Guard>) -> Option<Self::Guard>;

    fn guard_kind(_: &Self::Guard) -> &'static str {
        "exclusive"
    }

    /// The steps that a thread may take from where it is paused.
    fn moves(thread: &Thread) -> Vec<Move>;

    fn observe(&self, threads: &[Thread]) -> Value;

    /// A summary of the state, within which the scheduler spreads its choices.
    fn situation(&self, threads: &[Thread]) -> String {
        self.observe(threads).to_string()
    }

    fn queue(&self) -> Option<&WaitQueue> {
        None
    }

    /// Keeps hold of the waker that a thread has just enqueued, to read it after it is popped.
    fn find_waker(&self, thread: &mut Thread) {
        let wakers = self.queue().map(WaitQueue::peek).unwrap_or_default();
        let own = wakers
            .into_iter()
            .find(|waker| Arc::ptr_eq(waker.owner(), &thread.task) && !waker.peek());
        thread.waker = own.or(thread.waker.take());
    }
}

/// A step that the scheduler can choose, and the action that it is recorded as.
pub struct Move {
    pub action: &'static str,
    pub order: Order,
    /// How much the scheduler prefers it.
    pub weight: u32,
    blocking: Option<bool>,
}

impl Move {
    fn begin(action: &'static str, call: &'static str) -> Self {
        Self {
            order: Some(call),
            ..Self::proceed(action)
        }
    }

    fn proceed(action: &'static str) -> Self {
        Self {
            action,
            order: None,
            weight: 4,
            blocking: None,
        }
    }

    fn weighted(self, weight: u32) -> Self {
        Self { weight, ..self }
    }

    pub fn arguments(&self, thread: &Thread) -> Value {
        match self.blocking {
            Some(blocking) => json!({"t": thread.task.name, "blocking": blocking}),
            None => json!({"t": thread.task.name}),
        }
    }
}

pub fn thread_set(threads: &[Thread], member: impl Fn(&Thread) -> bool) -> Value {
    let members = threads.iter().filter(|thread| member(thread));
    json!({"#set": members.map(|thread| &thread.task.name).collect::<Vec<_>>()})
}

fn per_thread(threads: &[Thread], value: impl Fn(&Thread) -> &'static str) -> Value {
    let entries = threads.iter().map(|t| (t.task.name.clone(), value(t)));
    entries.collect()
}

fn queue_entries(queue: &WaitQueue) -> Value {
    let wakers = queue.peek().into_iter();
    wakers
        .map(|waker| json!({"thread": waker.owner().name, "hasWoken": waker.peek()}))
        .collect()
}

/// The flags of the queued wakers, whoever owns them.
fn queue_shape(queue: &WaitQueue) -> Vec<bool> {
    queue.peek().iter().map(|waker| waker.peek()).collect()
}
