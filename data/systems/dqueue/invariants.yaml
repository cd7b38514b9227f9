format: 1
definitions: |
  Range(s) == {s[k] : k \in DOMAIN s}
  ItemsOf(c) == (Range(consumerInbox[c]) \cup {proc[c]}) \ {0}
  OpenRequests(c) ==
    Cardinality({k \in DOMAIN producerInbox : producerInbox[k] = c})
      + (IF producerPc = "p2" /\ requester = c THEN 1 ELSE 0)
      + Len(consumerInbox[c])
bounds:
  few_items:
    constraint: |
      /\ produced <= 3
      /\ Len(producerInbox) <= 3
      /\ \A c \in Consumers : Len(consumerInbox[c]) <= 2
invariants:
  - name: NoSharedItem
    type: safety
    natural_language: No item goes to two consumers.
    bounds: few_items
    always: |
      \A c, d \in Consumers : c /= d => ItemsOf(c) \cap ItemsOf(d) = {}
    witness: proc[1] > 0 /\ proc[2] > 0
  - name: OneAnswerPerRequest
    type: safety
    natural_language: A waiting consumer has exactly one request or answer under way, and any other consumer has none.
    bounds: few_items
    always: |
      \A c \in Consumers : OpenRequests(c) = IF consumerPc[c] = "c2" THEN 1 ELSE 0
    witness: proc[1] > 0 /\ consumerInbox[1] /= <<>>
  - name: NoItemSkipped
    type: safety
    natural_language: Each item that is read from the stream is sent to a consumer.
    bounds: few_items
    step: |
      \A n \in (produced + 1)..produced' : \E c \in Consumers : n \in Range(consumerInbox'[c])
    witness: produced >= 2
  - name: ConsumerAlwaysConsumes
    type: liveness
    natural_language: A consumer that has asked for an item gets one.
    bounds: few_items
    for: {c: Consumers}
    whenever: consumerPc[c] = "c2"
    eventually: consumerPc[c] = "c" /\ proc[c] > 0
    fairness:
      weak: [ConsumerLoop, Request, Consume, ProducerLoop, TakeRequest, Produce]
    witness: proc[1] > 0 /\ consumerPc[1] = "c2"
