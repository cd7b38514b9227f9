format: 1
public: true
patches:
  - upreader-wakes-nobody
  - last-reader-wakes-all
  - downgrade-forgets-old-guard
  - newest-waiter-first
  - second-attempt-before-queueing
