format: 1
name: PGo dqueue
description: A work queue in which consumers ask one producer for items, compiled to Go by PGo.
system_type: distributed
language: Go
public: true
repository:
  url: https://github.com/DistCompiler/pgo
  commit: ed456dbd7710347c07cef4601c5aa7040a04ac50
source_files:
  - path: systems/dqueue/dqueue.go
    description: The generated producer and consumer
    sha256: c60440e841e18f4ad7fa829daa11e6f29a4e4e58e83445331b24080778f77040
specModule: dqueue
trace_origin: >-
  The generated dqueue.go and PGo's distsys runtime at the pinned commit, unmodified, with in-memory
  mailboxes, stepped one critical section at a time under seeded schedules. Recorded outside this
  repository, from the source.
compare:
  - {NumConsumers: "6"}
chart:
  lanes:
    Consumer {c}: [ConsumerLoop, Request, Consume]
    Producer: [ProducerLoop, TakeRequest, Produce]
  channels:
    - variable: producerInbox
      from: Consumer {message}
      to: Producer
      label: request
    - variable: consumerInbox
      indices: [c]
      from: Producer
      to: Consumer {c}
      label: item {message}
contract:
  constants:
    NumConsumers: {value: "3", meaning: "The consumers are numbered from 1 to this. The producer is 0."}
  definitions: |
    Consumers == 1..NumConsumers
  variables:
    producerPc:
      type: '{"p", "p1", "p2"}'
      initial: '"p"'
      meaning: The label of the critical section that the producer runs next.
    consumerPc:
      type: '[Consumers -> {"c", "c1", "c2"}]'
      initial: '[c \in Consumers |-> "c"]'
      meaning: The label of the critical section that each consumer runs next.
    producerInbox:
      type: Seq(Consumers)
      initial: <<>>
      meaning: The producer's mailbox `net[0]`, oldest message first. A message is a consumer's number.
    consumerInbox:
      type: "[Consumers -> Seq(Nat)]"
      initial: '[c \in Consumers |-> <<>>]'
      meaning: Each consumer's mailbox `net[c]`, oldest message first. A message is an item.
    requester:
      type: 0..NumConsumers
      initial: "0"
      meaning: The producer's local variable `requester`, as last written; 0 before the first write.
    produced:
      type: Nat
      initial: "0"
      meaning: How many items have been read from the producer's stream `s`. Its n-th item is the integer n.
    proc:
      type: "[Consumers -> Nat]"
      initial: '[c \in Consumers |-> 0]'
      meaning: The item last written to each consumer's own output `proc`; 0 before the first write.
  actions:
    ConsumerLoop:
      call: The critical section `AConsumer.c`.
      parameters:
        c: {domain: Consumers, meaning: The consumer that runs it.}
      forbidden:
        - when: consumerPc[c] /= "c"
          reason: A process runs only the section at its label.
          source: systems/dqueue/dqueue.go:21
    Request:
      call: The critical section `AConsumer.c1`.
      parameters:
        c: {domain: Consumers, meaning: The consumer that runs it.}
      forbidden:
        - when: consumerPc[c] /= "c1"
          reason: A process runs only the section at its label.
          source: systems/dqueue/dqueue.go:34
    Consume:
      call: The critical section `AConsumer.c2`.
      parameters:
        c: {domain: Consumers, meaning: The consumer that runs it.}
      forbidden:
        - when: consumerPc[c] /= "c2"
          reason: A process runs only the section at its label.
          source: systems/dqueue/dqueue.go:50
        - when: consumerInbox[c] = <<>>
          reason: Reading an empty mailbox aborts the section.
          source: systems/dqueue/dqueue.go:63
    ProducerLoop:
      call: The critical section `AProducer.p`.
      forbidden:
        - when: producerPc /= "p"
          reason: A process runs only the section at its label.
          source: systems/dqueue/dqueue.go:81
    TakeRequest:
      call: The critical section `AProducer.p1`.
      forbidden:
        - when: producerPc /= "p1"
          reason: A process runs only the section at its label.
          source: systems/dqueue/dqueue.go:94
        - when: producerInbox = <<>>
          reason: Reading an empty mailbox aborts the section.
          source: systems/dqueue/dqueue.go:104
    Produce:
      call: The critical section `AProducer.p2`.
      forbidden:
        - when: producerPc /= "p2"
          reason: A process runs only the section at its label.
          source: systems/dqueue/dqueue.go:116
