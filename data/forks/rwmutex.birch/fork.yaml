format: 1
public: true
patches:
  - writer-wakes-one
  - upreader-holds-back-readers
  - upgrade-forgets-old-guard
  - wakes-from-the-back
  - enqueue-drops-closed-wakers
  - woken-thread-tries-first
