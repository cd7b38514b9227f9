//! Real threads that run one at a time, each from one pause to the next, when the recorder says so.

use std::{
    cell::{Cell, OnceCell},
    sync::{
        mpsc::{channel, Receiver, Sender},
        Arc,
    },
    thread,
};

use crate::{sync::wait::Waker, systems::System, task::Task};

/// Where a thread is paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Point {
    /// Between calls, with the kind of guard that the last call returned.
    Idle(Option<&'static str>),
    /// Before the named operation on the lock's atomic.
    Atomic(&'static str),
    Enqueue,
    Asleep,
    WakeOne,
    WakeAll,
}

/// The name of a call to make, or `None` to go on with the current one.
pub type Order = Option<&'static str>;

/// The recorder's handle on a thread.
pub struct Thread {
    pub task: Arc<Task>,
    pub point: Point,
    pub previous_point: Point,
    /// The call that it began last.
    pub call: &'static str,
    /// The waker that its current call has enqueued.
    pub waker: Option<Arc<Waker>>,
    orders: Sender<Order>,
    pauses: Receiver<Point>,
}

impl Thread {
    pub fn spawn<S: System>(system: &'static S, name: String) -> Self {
        let task = Task::new(name);
        let (order_sender, order_receiver) = channel();
        let (pause_sender, pause_receiver) = channel();
        let context = Context {
            task: task.clone(),
            last_point: Cell::new(Point::Idle(None)),
            orders: order_receiver,
            pauses: pause_sender,
        };
        thread::spawn(move || serve(system, context));
        let point = pause_receiver.recv().expect("the thread starts");
        Self {
            task,
            point,
            previous_point: point,
            call: "none",
            waker: None,
            orders: order_sender,
            pauses: pause_receiver,
        }
    }

    /// Runs one step. The first step of a call includes its first atomic operation.
    pub fn step(&mut self, order: Order) {
        self.previous_point = self.point;
        if let Some(call) = order {
            self.call = call;
            self.run(order);
            assert!(matches!(self.point, Point::Atomic(_)));
        }
        self.run(None);
        if self.is_idle() {
            self.waker = None;
        }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.point, Point::Idle(_))
    }

    pub fn is_woken(&self) -> bool {
        self.waker.as_ref().is_some_and(|waker| waker.peek())
    }

    fn run(&mut self, order: Order) {
        self.orders.send(order).expect("the thread is alive");
        self.point = self.pauses.recv().expect("the thread pauses again");
    }
}

/// Hands control to the recorder until it schedules this thread again.
pub fn pause(point: Point) -> Order {
    CONTEXT.with(|context| {
        let context = context.get().expect("only scheduled threads pause");
        context.last_point.set(point);
        let order = context.pauses.send(point).ok();
        let order = order.and_then(|()| context.orders.recv().ok());
        // The trace has ended. Unwinding would run the guard's destructor, which pauses too.
        order.unwrap_or_else(|| loop {
            thread::park();
        })
    })
}

pub fn current_task() -> Option<Arc<Task>> {
    CONTEXT.with(|context| Some(context.get()?.task.clone()))
}

/// Where this thread last paused, or `None` on the recorder's own thread.
pub fn last_point() -> Option<Point> {
    CONTEXT.with(|context| Some(context.get()?.last_point.get()))
}

struct Context {
    task: Arc<Task>,
    last_point: Cell<Point>,
    orders: Receiver<Order>,
    pauses: Sender<Point>,
}

thread_local! {
    static CONTEXT: OnceCell<Context> = const { OnceCell::new() };
}

fn serve<S: System>(system: &'static S, context: Context) {
    CONTEXT.with(|cell| assert!(cell.set(context).is_ok()));
    let mut guard = None;
    loop {
        let call = pause(Point::Idle(guard.as_ref().map(S::guard_kind)));
        guard = system.call(call.expect("an idle thread is given a call"), guard);
    }
}
