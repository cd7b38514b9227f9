format: 1
public: true
patches:
  - refusal-carries-last-index
  - tally-outlives-election
  - proposal-waits-for-next-append
  - append-commits-only-its-prefix
  - commit-goes-to-responder
  - heartbeat-answer-carries-index
