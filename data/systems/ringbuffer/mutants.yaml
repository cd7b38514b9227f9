format: 1
slips:
  - name: words-for-operators
    description: It writes `mod` for `%`, and `!=` for `/=`.
    edits:
      - find: (i - tail) % Capacity
        replace: (i - tail) mod Capacity
      - find: nextTail /= -1
        replace: nextTail != -1
mutants:
  - name: push-only-when-empty
    kind: strict
    description: A single item is refused unless the buffer is empty.
    loses: [Push]
    violates: [EventualProducerProgress]
    edits:
      - find: IF Room = 0 THEN
        replace: IF Used > 0 THEN
  - name: push-may-overwrite
    kind: loose
    description: A push to a full buffer may overwrite the oldest item.
    loses: [Push]
    violates: [BufferBoundsInvariant, UnreadItemsAreKept]
    edits:
      - find: IF Room = 0 THEN UNCHANGED vars
        replace: IF Room = 0 THEN UNCHANGED vars \/ CopyIn(<<item>>)
  - name: slices-never-wrap
    kind: strict
    description: A slice that would cross the end of the segment is refused.
    loses: [PushSlice]
    edits:
      - find: IF Room < Len(items) THEN
        replace: IF Min(Room, Capacity - (tail % Capacity)) < Len(items) THEN
  - name: slice-may-be-cut
    kind: loose
    description: A slice that does not fit may go in in part.
    loses: [PushSlice]
    edits:
      - find: IF Room < Len(items) THEN UNCHANGED vars
        replace: IF Room < Len(items) THEN UNCHANGED vars \/ CopyIn(SubSeq(items, 1, Room))
  - name: write-all-or-nothing
    kind: strict
    description: A write that does not fit copies nothing.
    loses: [Write]
    edits:
      - find: Min(Len(items), Room)
        replace: IF Len(items) <= Room THEN Len(items) ELSE 0
  - name: write-may-stop-short
    kind: loose
    description: A write may copy less than fits.
    loses: [Write]
    edits:
      - find: CopyIn(SubSeq(items, 1, Min(Len(items), Room)))
        replace: '\E n \in 0..Min(Len(items), Room) : CopyIn(SubSeq(items, 1, n))'
  - name: tail-waits-for-consumer
    kind: strict
    description: The producer cannot publish while the consumer is in a call.
    loses: [AdvanceTail]
    edits:
      - find: /\ tail' = nextTail
        replace: /\ nextHead = -1 /\ tail' = nextTail
  - name: tail-may-overshoot
    kind: loose
    description: The tail may move one slot past what was written.
    loses: [AdvanceTail]
    violates: [WrittenBeforePublished, BufferBoundsInvariant]
    edits:
      - find: /\ tail' = nextTail
        replace: /\ tail' \in {nextTail, nextTail + 1}
  - name: pop-keeps-the-last-item
    kind: strict
    description: The last item cannot be popped.
    loses: [Pop]
    violates: [EventualConsumerProgress]
    edits:
      - find: IF Used = 0 THEN
        replace: IF Used <= 1 THEN
  - name: pop-may-take-the-newest
    kind: loose
    description: A pop may return the newest item.
    loses: [Pop]
    violates: [OldestItemsFirst]
    edits:
      - find: ELSE CopyOut(1)
        replace: ELSE CopyOut(1) \/ Consume(<<slots[(tail - 1) % Capacity]>>, head + 1)
  - name: pop-slice-never-fails
    kind: strict
    description: Only the successful call is modelled.
    loses: [PopSlice]
    edits:
      - find: IF Used < n THEN ReturnNone ELSE CopyOut(n)
        replace: Used >= n /\ CopyOut(n)
  - name: pop-slice-may-overrun
    kind: loose
    description: A slice may be filled with more items than there are.
    loses: [PopSlice]
    violates: [OldestItemsFirst, BufferBoundsInvariant]
    edits:
      - find: IF Used < n THEN ReturnNone
        replace: IF Used < n THEN ReturnNone \/ CopyOut(n)
  - name: empty-read-skips-the-store
    kind: strict
    description: A read from an empty buffer returns before the store.
    loses: [Read]
    edits:
      - find: CopyOut(Min(n, Used))
        replace: IF Used = 0 THEN ReturnNone ELSE CopyOut(Min(n, Used))
  - name: read-may-stop-short
    kind: loose
    description: A read may copy less than it could.
    loses: [Read]
    edits:
      - find: CopyOut(Min(n, Used))
        replace: '\E count \in 0..Min(n, Used) : CopyOut(count)'
  - name: skip-keeps-the-last-item
    kind: strict
    description: A skip must leave an item behind.
    loses: [Skip]
    edits:
      - find: /\ n <= Used
        replace: /\ n < Used
  - name: skip-past-the-tail
    kind: loose
    description: A skip may pass more items than there are.
    loses: [Skip]
    violates: [BufferBoundsInvariant]
    edits:
      - find: /\ n <= Used
        replace: /\ TRUE
  - name: head-waits-for-producer
    kind: strict
    description: The consumer cannot give up slots while the producer is in a call.
    loses: [AdvanceHead]
    edits:
      - find: /\ head' = nextHead
        replace: /\ nextTail = -1 /\ head' = nextHead
  - name: head-may-stay
    kind: loose
    description: The store to the head may be lost.
    loses: [AdvanceHead]
    violates: [EventualConsumerProgress]
    edits:
      - find: /\ head' = nextHead
        replace: /\ head' \in {head, nextHead}
  - name: one-slot-stays-empty
    kind: textbook
    description: One slot is kept free, to tell a full buffer from an empty one.
    loses: [Push, PushSlice, Write]
    edits:
      - find: Room == Capacity - Used
        replace: Room == Capacity - 1 - Used
  - name: copy-and-publish-at-once
    kind: merged
    description: The producer copies and advances the tail in one step.
    loses: [Push, PushSlice, Write]
    edits:
      - find: |-
          /\ nextTail' = tail + Len(items)
              /\ UNCHANGED <<head, tail, nextHead, received>>
        replace: |-
          /\ tail' = tail + Len(items)
              /\ UNCHANGED <<head, nextTail, nextHead, received>>
