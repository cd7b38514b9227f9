format: 1
public: true
patches:
  - no-wake-call-on-empty-queue
  - wakes-from-the-back
  - woken-thread-tries-first
  - enqueue-drops-closed-wakers
