format: 1
public: true
patches:
  - spins-with-preemption-on
  - attempt-flips-the-flag
