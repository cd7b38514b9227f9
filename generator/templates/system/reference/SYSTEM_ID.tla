---- MODULE SYSTEM_ID ----
EXTENDS Integers

CONSTANT Permits
VARIABLE free

Init == free = Permits

Acquire ==
    /\ free > 0
    /\ free' = free - 1

Release ==
    /\ free < Permits
    /\ free' = free + 1

Next == Acquire \/ Release
====
