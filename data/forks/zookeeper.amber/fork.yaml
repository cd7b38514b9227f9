format: 1
public: true
patches:
  - zxid-outranks-epoch
  - start-clears-queue
  - resends-when-all-delivered
  - laggard-gets-no-answer
  - better-vote-is-dropped
  - step-down-votes-for-self
