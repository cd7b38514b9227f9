format: 1
mutants:
  - name: keeps-the-last-permit
    kind: strict
    description: Acquire refuses the last permit.
    loses: [Acquire]
    edits: [{find: free > 0, replace: free > 1}]
  - name: overdraws
    kind: loose
    description: Acquire needs no free permit.
    loses: [Acquire]
    violates: [NeverOverdrawn]
    edits: [{find: free > 0, replace: "TRUE"}]
  - name: stays-empty
    kind: strict
    description: Release does nothing once all permits are taken.
    loses: [Release]
    violates: [EventuallyFree]
    edits: [{find: free < Permits, replace: free < Permits /\ free > 0}]
  - name: inflates
    kind: loose
    description: Release has no upper limit.
    loses: [Release]
    violates: [NeverInflated]
    edits: [{find: free < Permits, replace: "TRUE"}]
  - name: releases-all
    kind: faulty
    description: One release returns every permit.
    violates: [OneAtATime]
    edits: [{find: free' = free + 1, replace: free' = Permits}]
