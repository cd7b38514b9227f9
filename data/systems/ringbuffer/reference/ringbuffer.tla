----------------------------- MODULE ringbuffer -----------------------------
(* The ring buffer of Asterinas 0.16.0. A model-written reference spec.     *)
(* A call copies in one step, and stores its counter in a second.           *)
EXTENDS Integers, Sequences

CONSTANTS Capacity, Items, MaxBatch

VARIABLES head, tail, slots, nextTail, nextHead, received

vars == <<head, tail, slots, nextTail, nextHead, received>>

Batches == UNION {[1..n -> Items] : n \in 0..MaxBatch}

Init ==
    /\ head = 0
    /\ tail = 0
    /\ slots = [i \in 0..(Capacity - 1) |-> 0]
    /\ nextTail = -1
    /\ nextHead = -1
    /\ received = <<>>

Min(a, b) == IF a < b THEN a ELSE b

\* The counters are never reduced, so their difference tells full from empty.
Used == tail - head
Room == Capacity - Used

-----------------------------------------------------------------------------
(* The producer.                                                            *)

\* Copies items in from the tail's offset on, wrapping at the end of the segment.
CopyIn(items) ==
    /\ slots' = [i \in DOMAIN slots |->
                    LET k == (i - tail) % Capacity
                    IN  IF k < Len(items) THEN items[k + 1] ELSE slots[i]]
    /\ nextTail' = tail + Len(items)
    /\ UNCHANGED <<head, tail, nextHead, received>>

Push(item) ==
    /\ nextTail = -1
    /\ IF Room = 0 THEN UNCHANGED vars ELSE CopyIn(<<item>>)

\* All or nothing.
PushSlice(items) ==
    /\ nextTail = -1
    /\ IF Room < Len(items) THEN UNCHANGED vars ELSE CopyIn(items)

\* As much as fits. It reaches the store even if that is nothing.
Write(items) ==
    /\ nextTail = -1
    /\ CopyIn(SubSeq(items, 1, Min(Len(items), Room)))

AdvanceTail ==
    /\ nextTail /= -1
    /\ tail' = nextTail
    /\ nextTail' = -1
    /\ UNCHANGED <<head, slots, nextHead, received>>

-----------------------------------------------------------------------------
(* The consumer. It never clears a slot.                                    *)

Oldest(n) == [k \in 1..n |-> slots[(head + k - 1) % Capacity]]

Consume(items, next) ==
    /\ received' = items
    /\ nextHead' = next
    /\ UNCHANGED <<head, tail, slots, nextTail>>

CopyOut(n) == Consume(Oldest(n), head + n)

ReturnNone == Consume(<<>>, -1)

Pop ==
    /\ nextHead = -1
    /\ IF Used = 0 THEN ReturnNone ELSE CopyOut(1)

PopSlice(n) ==
    /\ nextHead = -1
    /\ IF Used < n THEN ReturnNone ELSE CopyOut(n)

Read(n) ==
    /\ nextHead = -1
    /\ CopyOut(Min(n, Used))

Skip(n) ==
    /\ nextHead = -1
    /\ n <= Used
    /\ Consume(<<>>, head + n)

AdvanceHead ==
    /\ nextHead /= -1
    /\ head' = nextHead
    /\ nextHead' = -1
    /\ UNCHANGED <<tail, slots, nextTail, received>>

Next ==
    \/ \E item \in Items : Push(item)
    \/ \E items \in Batches : PushSlice(items) \/ Write(items)
    \/ AdvanceTail
    \/ Pop
    \/ \E n \in 0..MaxBatch : PopSlice(n) \/ Read(n) \/ Skip(n)
    \/ AdvanceHead

Spec == Init /\ [][Next]_vars

\* Keeps a search finite.
Bounded == tail <= 6
=============================================================================
