format: 1
bounds:
  all: {}
invariants:
  - name: NeverOverdrawn
    type: safety
    natural_language: No more permits are taken than exist.
    bounds: all
    always: free >= 0
    witness: free = 0
  - name: NeverInflated
    type: safety
    natural_language: No permit comes from nowhere.
    bounds: all
    always: free <= Permits
    witness: free < Permits
  - name: OneAtATime
    type: safety
    natural_language: A call moves one permit.
    bounds: all
    step: free' \in {free - 1, free + 1}
    witness: free < Permits
  - name: EventuallyFree
    type: liveness
    natural_language: When all permits are taken, one comes back.
    bounds: all
    whenever: free = 0
    eventually: free > 0
    fairness: {weak: [Release]}
    witness: free = 0
