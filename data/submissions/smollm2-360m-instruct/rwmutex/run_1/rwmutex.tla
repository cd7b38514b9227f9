The sleeping reader-writer lock of the Asterinas kernel, with upgradeable readers.

Write a TLA+ specification of what this Rust implementation really does, which may differ from the textbook algorithm.

## Scope

Model one `RwMutex` of the Asterinas kernel (the crate `ostd`), with its `WaitQueue`, shared by several threads. A thread without a guard may call `read`, `write`, `upread` or their `try_` forms at any time. A thread with a guard may drop it at any time, or call `upgrade` on an upgradeable guard, or `downgrade` on a write guard. Threads do this for ever, one call at a time, and each has at most one guard. An attempt is one execution of `try_read`, `try_write` or `try_upread`, whether called directly or by a blocking call.

Memory is sequentially consistent, and one thread runs at a time. A thread pauses at these places, and nowhere else:

- between calls;
- before each atomic operation on the lock word, except the first one of an outermost call;
- before `WaitQueue::enqueue`;
- before `WaitQueue::wake_one` and `WaitQueue::wake_all`.

One step runs one thread from a pause to its next pause. So the first step of a call includes its first operation on the lock word and no step has two, a wake call runs to its end within one step, and whatever happens to a waker's `has_woken` flag belongs to the step that it falls in, destructors included. An operation that fails is a step too, even if it changes nothing.

`park_current` returns at once, without a pause, if its closure gives true. Otherwise the thread cannot run until `unpark_target` has been called for it. There are no spurious wake-ups, time-outs or cancellations.

The reader count never comes near `MAX_READER`. Leave out the protected data, the wait queue's own spinlock and `num_wakers`, direct calls of `try_upgrade`, `get_mut` and the `Arc` variants.

## Contract

Use exactly these names and representations.

### Constants

- `Threads`, for example `{"t1", "t2", "t3"}`. The threads that share the mutex.

### Definitions

The types and domains below use these. Copy those that you need.

```
Place == {"idle", "reading", "writing", "upreading", "undo", "enqueue", "recheck",
          "recheck_undo", "asleep", "exchange", "drop_old", "wake_one", "wake_all"}
Call == {"none", "read", "write", "upread", "try_read", "try_write", "try_upread",
         "upgrade", "downgrade", "drop"}
```

### Observed variables

- `lock`, in `[writer : BOOLEAN, upreader : BOOLEAN, upgrading : BOOLEAN, readers : Nat]`, initially `[writer |-> FALSE, upreader |-> FALSE, upgrading |-> FALSE, readers |-> 0]`. The atomic lock word, exactly as it is in memory: its `WRITER`, `UPGRADEABLE_READER` and `BEING_UPGRADED` bits, and the count in its low bits.
- `queue`, in `Seq([thread : Threads, hasWoken : BOOLEAN])`, initially `<<>>`. Every waker in the wait queue's `wakers`, front first: the thread that created it, and the present value of that waker's own `has_woken` flag.
- `woken`, in `SUBSET Threads`, initially `{}`. The threads whose call in progress has a `Waiter` whose `has_woken` flag is true at present, whether or not its waker is in the queue. A thread between calls: "idle" without a guard, and "reading", "writing" or "upreading" with a read, write or upgradeable guard. In an acquiring call, which makes one or more attempts: "undo" before a second operation on the lock word within the call's first attempt; "recheck" before the first operation of a later attempt; "recheck_undo" before a second operation within a later attempt; "enqueue" before `WaitQueue::enqueue`; "asleep" inside `park_current`, where it stays until its next step, even once