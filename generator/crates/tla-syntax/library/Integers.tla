---- MODULE Integers ----
\* The negative numbers. `Int` is built into the evaluator.
EXTENDS Naturals

Int == {}
-. a == 0 - a
====
