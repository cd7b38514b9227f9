format: 1
public: true
patches:
  - pre-candidate-keeps-leader
  - first-probe-from-commit
  - stale-append-unanswered
  - hint-from-commit
  - heartbeat-forgets-sent-commit
  - probe-paused-until-match
