# Model Asterinas Spinlock in TLA+

# The busy-waiting lock of the Asterinas kernel, built on one atomic flag.

# Write a TLA+ specification of what this Rust implementation really does, which may differ from the textbook algorithm.

# Scope

# Model one `SpinLock<T, PreemptDisabled>` of the Asterinas kernel (the crate `ostd`), shared by several threads, each on a CPU of its own. A thread without a lock guard may call `lock` or `try_lock` at any time, and a thread with one may drop it at any time. Threads interleaving at atomic operations, with sequentially consistent memory. One step performs exactly one atomic operation on the lock's flag, and then runs on until the thread is about to perform another or its call has returned. The first step of a call also includes everything before its first atomic operation. An attempt that fails is a step too, even if it changes nothing.

# Threads interleaving at atomic operations, with sequentially consistent memory. One step performs exactly one atomic operation on the lock's flag, and then runs on until the thread is about to perform another or its call has returned. The first step of a call also includes everything before its first atomic operation. An attempt that fails is a step too, even if it changes nothing.

# Leave out the protected data, interrupts, `disable_irq`, `get_mut` and the `Arc` variants.

# Contract

# Constants

# Observed variables

# Actions

# Next

# Reply
