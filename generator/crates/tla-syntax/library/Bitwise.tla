---- MODULE Bitwise ----
\* Operations on the binary digits of natural numbers.
LOCAL INSTANCE Integers

LOCAL Bit(x, n) == (x \div 2^n) % 2

\* The number with the digit Digit(i) at each place i from n on, for as many places as m has.
LOCAL FromDigits(Digit(_), n, m) ==
  LET RECURSIVE From(_, _)
      From(place, left) == IF left = 0 THEN 0 ELSE Digit(place) * 2^place + From(place + 1, left \div 2)
  IN From(n, m)
LOCAL Larger(x, y) == IF x < y THEN y ELSE x

And(x, y, n, m) == FromDigits(LAMBDA i : Bit(x, i) * Bit(y, i), n, m)
Or(x, y, n, m) == FromDigits(LAMBDA i : Larger(Bit(x, i), Bit(y, i)), n, m)
Xor(x, y, n, m) == FromDigits(LAMBDA i : IF Bit(x, i) = Bit(y, i) THEN 0 ELSE 1, n, m)
NotR(x, n, m) == FromDigits(LAMBDA i : 1 - Bit(x, i), n, m)

x & y == And(x, y, 0, Larger(x, y))
x | y == Or(x, y, 0, Larger(x, y))
x ^^ y == Xor(x, y, 0, Larger(x, y))
\* Flips the digits up to the highest 1.
Not(x) == NotR(x, 0, x)
shiftR(x, places) == IF places > 30 THEN (IF x < 0 THEN -1 ELSE 0) ELSE x \div 2^places
====
