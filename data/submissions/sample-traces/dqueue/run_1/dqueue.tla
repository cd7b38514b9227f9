---- MODULE dqueue ----
EXTENDS Naturals, Sequences

CONSTANT NumConsumers

VARIABLES producerPc, consumerPc, producerInbox, consumerInbox,
          requester, produced, proc

vars == <<producerPc, consumerPc, producerInbox, consumerInbox,
          requester, produced, proc>>

Consumers == 1..NumConsumers

Init ==
    /\ producerPc = "p"
    /\ consumerPc = [c \in Consumers |-> "c"]
    /\ producerInbox = <<>>
    /\ consumerInbox = [c \in Consumers |-> <<>>]
    /\ requester = 0
    /\ produced = 0
    /\ proc = [c \in Consumers |-> 0]

\* AConsumer.c: the head of the consumer's loop.
ConsumerLoop(c) ==
    /\ consumerPc[c] = "c"
    /\ consumerPc' = [consumerPc EXCEPT ![c] = "c1"]
    /\ UNCHANGED <<producerPc, producerInbox, consumerInbox,
                   requester, produced, proc>>

\* AConsumer.c1: ask the producer for an item.
Request(c) ==
    /\ consumerPc[c] = "c1"
    /\ producerInbox' = Append(producerInbox, c)
    /\ consumerPc' = [consumerPc EXCEPT ![c] = "c2"]
    /\ UNCHANGED <<producerPc, consumerInbox, requester, produced, proc>>

\* AConsumer.c2: receive an item and write it to the output.
Consume(c) ==
    /\ consumerPc[c] = "c2"
    /\ Len(consumerInbox[c]) > 0
    /\ proc' = [proc EXCEPT ![c] = Head(consumerInbox[c])]
    /\ consumerInbox' = [consumerInbox EXCEPT ![c] = Tail(@)]
    /\ consumerPc' = [consumerPc EXCEPT ![c] = "c"]
    /\ UNCHANGED <<producerPc, producerInbox, requester, produced>>

\* AProducer.p: the head of the producer's loop.
ProducerLoop ==
    /\ producerPc = "p"
    /\ producerPc' = "p1"
    /\ UNCHANGED <<consumerPc, producerInbox, consumerInbox,
                   requester, produced, proc>>

\* AProducer.p1: receive the oldest request.
TakeRequest ==
    /\ producerPc = "p1"
    /\ Len(producerInbox) > 0
    /\ requester' = Head(producerInbox)
    /\ producerInbox' = Tail(producerInbox)
    /\ producerPc' = "p2"
    /\ UNCHANGED <<consumerPc, consumerInbox, produced, proc>>

\* AProducer.p2: send the stream's next item to the requester.
Produce ==
    /\ producerPc = "p2"
    /\ produced' = produced + 1
    /\ consumerInbox' =
           [consumerInbox EXCEPT ![requester] = Append(@, produced + 1)]
    /\ producerPc' = "p"
    /\ UNCHANGED <<consumerPc, producerInbox, requester, proc>>

Next ==
    \/ \E c \in Consumers : ConsumerLoop(c)
    \/ \E c \in Consumers : Request(c)
    \/ \E c \in Consumers : Consume(c)
    \/ ProducerLoop
    \/ TakeRequest
    \/ Produce

\* Used only as the cfg's CONSTRAINT.
StateConstraint == produced <= 5

====
