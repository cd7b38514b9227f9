------------------------------- MODULE Narrow -------------------------------
(* Many states of some size, of which only a few wait in the queue at a time. *)
EXTENDS Naturals
CONSTANT Steps
VARIABLES step, turn, seen

Nodes == 1..10
Init == step = 0 /\ turn \in Nodes /\ seen = [n \in Nodes |-> [step |-> 0, by |-> turn]]
Next == /\ step' = (step + 1) % Steps
        /\ turn' = (turn % 10) + 1
        /\ seen' = [n \in Nodes |-> [step |-> step', by |-> turn']]
=============================================================================
