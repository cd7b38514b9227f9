format: 1
slips:
  - name: no-vars
    description: It uses `vars` without defining it, and forgets to extend `Sequences`.
    edits:
      - find: 'vars == <<producerPc, consumerPc, producerInbox, consumerInbox, requester, produced, proc>>'
        replace: ""
      - find: EXTENDS Integers, Sequences
        replace: EXTENDS Integers
mutants:
  - name: loop-waits-for-quiet
    kind: strict
    description: A consumer starts a round only when no request is waiting.
    loses: [ConsumerLoop]
    edits:
      - find: consumerPc[c] = "c"
        replace: consumerPc[c] = "c" /\ producerInbox = <<>>
  - name: loop-gives-up
    kind: loose
    description: A waiting consumer may start over.
    loses: [ConsumerLoop]
    violates: [OneAnswerPerRequest]
    edits:
      - find: consumerPc[c] = "c"
        replace: consumerPc[c] \in {"c", "c2"}
  - name: one-slot-mailbox
    kind: strict
    description: The producer's mailbox holds one request.
    loses: [Request]
    edits:
      - find: consumerPc[c] = "c1"
        replace: consumerPc[c] = "c1" /\ producerInbox = <<>>
  - name: request-skips-loop
    kind: loose
    description: A consumer may ask straight from the top of its loop.
    loses: [Request]
    edits:
      - find: consumerPc[c] = "c1"
        replace: consumerPc[c] \in {"c", "c1"}
  - name: consume-waits-for-producer
    kind: strict
    description: A consumer cannot take its item while the producer serves another.
    loses: [Consume]
    edits:
      - find: consumerPc[c] = "c2"
        replace: consumerPc[c] = "c2" /\ producerPc /= "p2"
  - name: consume-may-peek
    kind: loose
    description: An item may stay in the mailbox once consumed.
    loses: [Consume]
    edits:
      - find: consumerInbox' = [consumerInbox EXCEPT ![c] = Tail(@)]
        replace: consumerInbox' \in {consumerInbox, [consumerInbox EXCEPT ![c] = Tail(@)]}
  - name: producer-sleeps
    kind: strict
    description: The producer starts a round only when a request is waiting.
    loses: [ProducerLoop]
    edits:
      - find: |-
          producerPc = "p"
              /\ producerPc' = "p1"
        replace: |-
          producerPc = "p"
              /\ producerPc' = "p1" /\ producerInbox /= <<>>
  - name: producer-abandons
    kind: loose
    description: The producer may abandon a request that it has taken.
    loses: [ProducerLoop]
    violates: [ConsumerAlwaysConsumes]
    edits:
      - find: |-
          producerPc = "p"
              /\ producerPc' = "p1"
        replace: |-
          producerPc \in {"p", "p2"}
              /\ producerPc' = "p1"
  - name: never-twice-running
    kind: strict
    description: The producer does not serve one consumer twice running.
    loses: [TakeRequest]
    edits:
      - find: producerInbox /= <<>>
        replace: producerInbox /= <<>> /\ Head(producerInbox) /= requester
  - name: take-at-any-label
    kind: loose
    description: The producer may take a request before it has answered the last.
    loses: [TakeRequest]
    edits:
      - find: producerPc = "p1"
        replace: 'TRUE'
  - name: one-item-in-flight
    kind: strict
    description: The producer waits until every item sent has been consumed.
    loses: [Produce]
    edits:
      - find: producerPc = "p2"
        replace: 'producerPc = "p2" /\ \A c \in Consumers : consumerInbox[c] = <<>>'
  - name: produce-unasked
    kind: loose
    description: The producer may push an item to the last requester unasked.
    loses: [Produce]
    edits:
      - find: producerPc = "p2"
        replace: requester /= 0
  - name: take-and-answer
    kind: merged
    description: The producer answers in the step that takes the request.
    loses: [TakeRequest]
    edits:
      - find: |-
          producerPc' = "p2"
              /\ UNCHANGED <<consumerPc, consumerInbox, produced, proc>>
        replace: |-
          producerPc' = "p"
              /\ produced' = produced + 1
              /\ consumerInbox' = [consumerInbox EXCEPT ![Head(producerInbox)] = Append(@, produced + 1)]
              /\ UNCHANGED <<consumerPc, proc>>
  - name: stream-stands-still
    kind: faulty
    description: Reading the stream does not advance it.
    violates: [NoSharedItem]
    edits:
      - find: produced' = produced + 1
        replace: produced' = produced
  - name: stream-skips
    kind: faulty
    description: The producer reads two items and sends one.
    violates: [NoItemSkipped]
    edits:
      - find: produced' = produced + 1
        replace: produced' = produced + 2
