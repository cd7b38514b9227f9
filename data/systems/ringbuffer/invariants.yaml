format: 1
definitions: |
  Used == tail - head
  Slot(position) == slots[position % Capacity]
bounds:
  two_slots:
    constants: {Capacity: "2", Items: "{1, 2}", MaxBatch: "3"}
    constraint: tail \in 0..5 /\ head \in 0..5
invariants:
  - name: BufferBoundsInvariant
    type: safety
    natural_language: The number of items is never negative and never above the capacity.
    bounds: two_slots
    always: Used \in 0..Capacity
    witness: Used = Capacity /\ head > 0
  - name: UnreadItemsAreKept
    type: safety
    natural_language: No step changes the slot of an item that the consumer has yet to give up.
    bounds: two_slots
    step: '\A position \in head..(tail - 1) : slots''[position % Capacity] = Slot(position)'
    witness: Used > 0 /\ nextTail > tail /\ tail >= Capacity
  - name: WrittenBeforePublished
    type: safety
    natural_language: The tail never covers a slot that has not been written.
    bounds: two_slots
    always: '\A position \in head..(tail - 1) : Slot(position) /= 0'
    witness: Used > 0
  - name: OldestItemsFirst
    type: safety
    natural_language: A call that copies items out gets the oldest published ones, in order, and will consume just those.
    bounds: two_slots
    step: |
      (nextHead = -1 /\ nextHead' /= -1 /\ Len(received') > 0) =>
          /\ Len(received') <= Used
          /\ nextHead' = head + Len(received')
          /\ \A k \in 1..Len(received') : received'[k] = Slot(head + k - 1)
    witness: Len(received) = 2 /\ received[1] /= received[2]
  - name: EventualProducerProgress
    type: liveness
    natural_language: While there is room, a producer that keeps pushing gets an item in.
    bounds: two_slots
    for: {count: 0..4}
    whenever: tail = count /\ Used < Capacity
    eventually: tail > count
    fairness: {weak: [AdvanceTail], strong: [Push]}
    witness: tail > Capacity
  - name: EventualConsumerProgress
    type: liveness
    natural_language: While there is an item, a consumer that keeps popping gets one out.
    bounds: two_slots
    for: {count: 0..4}
    whenever: head = count /\ Used > 0
    eventually: head > count
    fairness: {weak: [AdvanceHead], strong: [Pop]}
    witness: head > Capacity
