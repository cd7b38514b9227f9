---------------------------- MODULE ringbuffer ----------------------------
EXTENDS Integers, Sequences

CONSTANTS Capacity, Items, MaxBatch

VARIABLES head, tail, slots, nextTail, nextHead, received

vars == <<head, tail, slots, nextTail, nextHead, received>>

Batches == UNION {[1..n -> Items] : n \in 0..MaxBatch}

Smaller(a, b) == IF a <= b THEN a ELSE b

\* head and tail are free-running counters; only offsets are masked.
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

\* Copy the first n items into the segment, wrapping around its end,
\* and pause before the store to tail (even when n = 0).
CopyIn(items, n) ==
    /\ slots' = [i \in 0..(Capacity - 1) |->
                    LET d == (i + Capacity - (tail % Capacity)) % Capacity
                    IN IF d < n THEN items[d + 1] ELSE slots[i]]
    /\ nextTail' = tail + n
    /\ UNCHANGED <<head, tail, nextHead, received>>

Push(item) ==
    /\ ProducerIdle
    /\ IF FreeLen = 0
          THEN UNCHANGED vars
          ELSE CopyIn(<<item>>, 1)

PushSlice(items) ==
    /\ ProducerIdle
    /\ IF FreeLen < Len(items)
          THEN UNCHANGED vars
          ELSE CopyIn(items, Len(items))

Write(items) ==
    /\ ProducerIdle
    /\ CopyIn(items, Smaller(Len(items), FreeLen))

AdvanceTail ==
    /\ ~ProducerIdle
    /\ tail' = nextTail
    /\ nextTail' = -1
    /\ UNCHANGED <<head, slots, nextHead, received>>

(* Consumer *)

\* Copy n bytes out of the segment, wrapping around its end,
\* and pause before the store to head (even when n = 0).
CopyOut(n) ==
    /\ received' = IF n = 0
                      THEN <<>>
                      ELSE [k \in 1..n |-> slots[(head + k - 1) % Capacity]]
    /\ nextHead' = head + n
    /\ UNCHANGED <<head, tail, slots, nextTail>>

\* The call returns None: it copies nothing and stores nothing.
ReturnNone ==
    /\ received' = <<>>
    /\ UNCHANGED <<head, tail, slots, nextTail, nextHead>>

Pop ==
    /\ ConsumerIdle
    /\ IF UsedLen = 0 THEN ReturnNone ELSE CopyOut(1)

PopSlice(n) ==
    /\ ConsumerIdle
    /\ IF UsedLen < n THEN ReturnNone ELSE CopyOut(n)

Read(n) ==
    /\ ConsumerIdle
    /\ CopyOut(Smaller(n, UsedLen))

\* skip panics if fewer than n bytes are available, so that call is never made.
Skip(n) ==
    /\ ConsumerIdle
    /\ UsedLen >= n
    /\ received' = <<>>
    /\ nextHead' = head + n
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

\* Model bound, used only as the CONSTRAINT in the cfg.
StateBound ==
    /\ tail <= Capacity + 2
    /\ nextTail <= Capacity + 2

=============================================================================
