# Model Asterinas Mutex in TLA+

The sleeping lock of the Asterinas kernel, built on an atomic flag and a wait queue.

Write a TLA+ specification of what this Rust implementation really does, which may differ from the textbook algorithm.

## Scope

Model one `Mutex` of the Asterinas kernel (the crate `ostd`), with its `WaitQueue`, shared by several threads. A thread without a guard may call `lock` or `try_lock` at any time, and a thread with one may drop it at any time. Threads do this for ever, one call at a time. Threads do not pause.

Memory is sequentially consistent, and one thread runs at a time. A thread pauses at these places, and nowhere else:

- between calls;
- before each atomic operation on the mutex's flag, except the first one of a call;
- before a wake call on the wait queue (`wake_one` or `wake_all`)
- inside `park_current`, when it really parks.

One step runs one thread from a pause to its next pause. So the first step of a call includes its first operation on the mutex's flag, a wake call runs to its end within one step, and whatever happens to a waker's `has_woken` flag belongs to the step that it falls in, destructors included. An attempt that fails is a step too.

`park_current` returns at once, without a pause, if its closure gives true. Otherwise the thread cannot run until `unpark_target` has been called for it. There are no spurious wake-ups, time-outs or cancellations.

Leave out the protected data, the wait queue's own spinlock and `num_wakers`, `get_mut` and the `Arc` variants.

## Contract

Use exactly these names and representations.

### Constants

- `Threads`, for example `{"t1", "t2", "t3"}`. The threads that share the mutex.

### Observed variables

- `locked`, in `BOOLEAN`, initially `FALSE`. The value of the mutex's atomic flag.
- `queue`, in `Seq([thread : Threads, hasWoken : BOOLEAN])`, initially `<<>>`. Every waker in the wait queue's `wakers`, front first: the thread that created it, and the present value of that waker's `has_woken` flag.
- `woken`, in `SUBSET Threads`, initially `{}`. The threads whose call in progress has a `Waiter` whose `has_woken` flag is true at present, whether or not its waker is in the queue. A thread between calls is never in this set.
- `pc`, in `[Threads -> {"idle", "holding", "enqueue", "recheck", "asleep", "wake"}]`, initially `[t \in Threads |-> "idle"]`. Where each thread is paused. "idle": between calls, without a guard. "holding": between calls, with a guard. "enqueue": before `WaitQueue::enqueue`. "recheck": before an attempt on the flag that is not the first of its call. "asleep": inside `park_current`, where it stays until its next step, even once it has been unparked. "wake": before a wake call on the wait queue.
- `lastCall`, in `[Threads -> {"none", "lock", "try_lock", "drop"}]`, initially `[t \in Threads |-> "none"]`. The call that each thread began most recently, whether or not it has returned and whatever its result. "drop" is the dropping of a guard; "none" means no call yet.

### Actions

- `AcquireLock(t)`: The first step of `Mutex::lock`, called by an idle thread
  - `t \in Threads`. The caller.
- `TryAcquireLock(t)`: The first step of `Mutex::try_lock`, called by an idle thread, whatever its result
  - `t \in Threads`. The caller.
- `Enqueue(t)`: The step that begins with `WaitQueue::enqueue`
  - `t \in Threads`. The thread that runs.
- `Recheck(t)`: The step that begins with a further attempt on the flag, whatever its result
  - `t \in Threads`. The thread that makes the recheck.
- `Resume(t)`:
