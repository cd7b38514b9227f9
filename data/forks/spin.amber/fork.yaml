format: 1
public: true
patches:
  - spins-with-preemption-on
  - try-lock-tries-twice
