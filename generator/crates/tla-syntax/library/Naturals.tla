---- MODULE Naturals ----
\* Arithmetic is built into the evaluator. A body here only gives its operator
\* the level of its operands.
Nat == {}
a + b == <<a, b>>
a - b == <<a, b>>
a * b == <<a, b>>
a ^ b == <<a, b>>
a % b == <<a, b>>
a \div b == <<a, b>>
a < b == <<a, b>>
a > b == <<a, b>>
a \leq b == <<a, b>>
a \geq b == <<a, b>>
a .. b == {n \in Nat : a \leq n /\ n \leq b}
====
