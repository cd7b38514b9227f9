---- MODULE DyadicRationals ----
\* Fractions whose denominator is a power of two, as records of `num` and `den` in lowest terms.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

LOCAL Fraction(above, below) ==
  LET RECURSIVE Lowest(_, _)
      Lowest(a, b) ==
        IF a % 2 = 0 /\ b % 2 = 0 THEN Lowest(a \div 2, b \div 2) ELSE [num |-> a, den |-> b]
  IN Lowest(above, below)

Zero == Fraction(0, 1)
One == Fraction(1, 1)
IsDyadicRational(r) == r.den \in {2^k : k \in 0..30}
Half(p) == Fraction(p.num, 2 * p.den)
Add(p, q) ==
  LET common == IF p.den > q.den THEN p.den ELSE q.den
  IN Fraction(p.num * (common \div p.den) + q.num * (common \div q.den), common)
PrettyPrint(p) ==
  IF p \in {Zero, One} THEN ToString(p.num) ELSE ToString(p.num) \o "/" \o ToString(p.den)
====
