format: 1
public: true
patches:
  - failed-try-lock-unlocks
  - unlock-wakes-all
  - second-attempt-before-queueing
