Module spin;

Constants Threads, pc, lastCall, preemptDisabled, Init, Next;

Observed Variables
  locked, pc, lastCall, preemptDisabled;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, TryAcquireSpinLock, TryReleaseSpinLock, TryAcquireSpinLock, TryReleaseSpinLock, Spin, ReleaseLock;

Actions
  Init, TryAcquireLock, TryReleaseLock, Try