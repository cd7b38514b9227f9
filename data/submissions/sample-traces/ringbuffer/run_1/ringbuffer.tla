---------------------------- MODULE ringbuffer ----------------------------
EXTENDS Integers, Sequences

CONSTANTS Capacity, Items, MaxBatch

VARIABLES head, tail, slots, nextTail, nextHead, received

vars == <<head, tail, slots, nextTail, nextHead, received>>

Batches == UNION {[1..n -> Items] : n \in 0..MaxBatch}

Smaller(a, b) == IF a <= b THEN a ELSE b

UsedLen == tail - head
FreeLen == Capacity - UsedLen

ProducerIdle == nextTail = -1
ConsumerIdle == nextHead = -1

Init ==
    /\ head = 0
    /\ tail = 0
    /\ slots = [i \in 0..(Capacity - 1) |-> 0]
    /\ nextTail = -1
    /\ nextHead = -1
    /\ received = <<>>

(* Producer *)

\* Copy the first n items into the segment and pause before the store to tail.
CopyIn(items, n) ==
    /\ slots' = [i \in 0..(Capacity - 1) |->
                    LET d == (i + Capacity - (tail % Capacity)) % Capacity
                    IN IF d < n THEN items[d + 1] ELSE slots[i]]
    /\ nextTail' = tail + n
    /\ UNCHANGED <<head, tail, nextHead, received>>

Push(item) ==
    /\ ProducerIdle
    /\ IF FreeLen >= 1
       THEN CopyIn(<<item>>, 1)
       ELSE UNCHANGED vars

PushSlice(items) ==
    /\ ProducerIdle
    /\ IF FreeLen >= Len(items)
       THEN CopyIn(items, Len(items))
       ELSE UNCHANGED vars

Write(items) ==
    /\ ProducerIdle
    /\ CopyIn(items, Smaller(Len(items), FreeLen))

AdvanceTail ==
    /\ ~ProducerIdle
    /\ tail' = nextTail
    /\ nextTail' = -1
    /\ UNCHANGED <<head, slots, nextHead, received>>

(* Consumer *)

\* Copy n bytes out of the segment and pause before the store to head.
CopyOut(n) ==
    /\ received' = IF n = 0
                   THEN <<>>
                   ELSE [i \in 1..n |-> slots[(head + i - 1) % Capacity]]
    /\ nextHead' = head + n
    /\ UNCHANGED <<head, tail, slots, nextTail>>

\* The call returns None, with no copy and no store.
PopNone ==
    /\ received' = <<>>
    /\ UNCHANGED <<head, tail, slots, nextTail, nextHead>>

Pop ==
    /\ ConsumerIdle
    /\ IF UsedLen >= 1 THEN CopyOut(1) ELSE PopNone

PopSlice(n) ==
    /\ ConsumerIdle
    /\ IF UsedLen >= n THEN CopyOut(n) ELSE PopNone

Read(n) ==
    /\ ConsumerIdle
    /\ CopyOut(Smaller(n, UsedLen))

Skip(n) ==
    /\ ConsumerIdle
    /\ n <= UsedLen
    /\ nextHead' = head + n
    /\ received' = <<>>
    /\ UNCHANGED <<head, tail, slots, nextTail>>

AdvanceHead ==
    /\ ~ConsumerIdle
    /\ head' = nextHead
    /\ nextHead' = -1
    /\ UNCHANGED <<tail, slots, nextTail, received>>

Next ==
    \/ \E item \in Items : Push(item)
    \/ \E items \in Batches : PushSlice(items)
    \/ \E items \in Batches : Write(items)
    \/ AdvanceTail
    \/ Pop
    \/ \E n \in 0..MaxBatch : PopSlice(n)
    \/ \E n \in 0..MaxBatch : Read(n)
    \/ \E n \in 0..MaxBatch : Skip(n)
    \/ AdvanceHead

\* Model bound, used only by the cfg.
StateBound ==
    /\ tail <= 2 * Capacity
    /\ nextTail <= 2 * Capacity

=============================================================================
