------------------------------- MODULE dqueue -------------------------------
(* PGo's dqueue, one action for each critical section of dqueue.go.        *)
(* Model-written, from the generated Go.                                   *)
EXTENDS Integers, Sequences

CONSTANT NumConsumers

VARIABLES producerPc, consumerPc, producerInbox, consumerInbox, requester, produced, proc

vars == <<producerPc, consumerPc, producerInbox, consumerInbox, requester, produced, proc>>

Consumers == 1..NumConsumers

Init ==
    /\ producerPc = "p"
    /\ consumerPc = [c \in Consumers |-> "c"]
    /\ producerInbox = <<>>
    /\ consumerInbox = [c \in Consumers |-> <<>>]
    /\ requester = 0
    /\ produced = 0
    /\ proc = [c \in Consumers |-> 0]

\* The test of an endless loop is a step of its own.
ConsumerLoop(c) ==
    /\ consumerPc[c] = "c"
    /\ consumerPc' = [consumerPc EXCEPT ![c] = "c1"]
    /\ UNCHANGED <<producerPc, producerInbox, consumerInbox, requester, produced, proc>>

\* A consumer asks for an item by sending its own number.
Request(c) ==
    /\ consumerPc[c] = "c1"
    /\ producerInbox' = Append(producerInbox, c)
    /\ consumerPc' = [consumerPc EXCEPT ![c] = "c2"]
    /\ UNCHANGED <<producerPc, consumerInbox, requester, produced, proc>>

Consume(c) ==
    /\ consumerPc[c] = "c2"
    /\ consumerInbox[c] /= <<>>
    /\ proc' = [proc EXCEPT ![c] = Head(consumerInbox[c])]
    /\ consumerInbox' = [consumerInbox EXCEPT ![c] = Tail(@)]
    /\ consumerPc' = [consumerPc EXCEPT ![c] = "c"]
    /\ UNCHANGED <<producerPc, producerInbox, requester, produced>>

ProducerLoop ==
    /\ producerPc = "p"
    /\ producerPc' = "p1"
    /\ UNCHANGED <<consumerPc, producerInbox, consumerInbox, requester, produced, proc>>

\* Taking a request and answering it are two steps.
TakeRequest ==
    /\ producerPc = "p1"
    /\ producerInbox /= <<>>
    /\ requester' = Head(producerInbox)
    /\ producerInbox' = Tail(producerInbox)
    /\ producerPc' = "p2"
    /\ UNCHANGED <<consumerPc, consumerInbox, produced, proc>>

\* The stream is read only now, and requester keeps its value afterwards.
Produce ==
    /\ producerPc = "p2"
    /\ produced' = produced + 1
    /\ consumerInbox' = [consumerInbox EXCEPT ![requester] = Append(@, produced + 1)]
    /\ producerPc' = "p"
    /\ UNCHANGED <<consumerPc, producerInbox, requester, proc>>

Next ==
    \/ \E c \in Consumers : ConsumerLoop(c)
    \/ \E c \in Consumers : Request(c)
    \/ \E c \in Consumers : Consume(c)
    \/ ProducerLoop
    \/ TakeRequest
    \/ Produce

Spec == Init /\ [][Next]_vars

\* For the configuration only.
FewItems == produced <= 4
=============================================================================
