---- MODULE Sequences ----
\* A sequence is a function on 1..n. The evaluator has its own code for these.
LOCAL INSTANCE Naturals

Seq(S) == UNION {[1..n -> S] : n \in Nat}
Len(s) == CHOOSE n \in Nat : 1..n = DOMAIN s
s \o t == [i \in 1..(Len(s) + Len(t)) |-> IF i > Len(s) THEN t[i - Len(s)] ELSE s[i]]
Append(s, e) == s \o <<e>>
Head(s) == s[1]
SubSeq(s, m, n) == [i \in 1..((n + 1) - m) |-> s[(m + i) - 1]]
Tail(s) == SubSeq(s, 2, Len(s))
SelectSeq(s, Test(_)) ==
  LET kept[i \in 0..Len(s)] ==
        IF i = 0 THEN <<>> ELSE kept[i - 1] \o (IF Test(s[i]) THEN <<s[i]>> ELSE <<>>)
  IN kept[Len(s)]
====
