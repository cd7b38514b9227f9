---- MODULE Reals ----
\* The real numbers can be named, but not computed with.
EXTENDS Integers

Real == CHOOSE R : Int \subseteq R
a / b == CHOOSE q \in Real : a = q * b
Infinity == CHOOSE top : top \notin Real
====
