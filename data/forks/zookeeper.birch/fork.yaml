format: 1
public: true
patches:
  - send-queue-holds-two
  - settled-answer-has-own-zxid
  - later-round-keeps-proposal
  - later-round-ends-final-wait
  - last-vote-before-settling
