---- MODULE SequencesExt ----
\* Conversions, searches, edits, prefixes and folds for sequences.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE FiniteSetsExt
LOCAL INSTANCE TLC

LOCAL Take(s, n) == SubSeq(s, 1, n)
LOCAL Drop(s, n) == SubSeq(s, n + 1, Len(s))
LOCAL Occurrences(part, s) ==
  {i \in 1..((Len(s) + 1) - Len(part)) : SubSeq(s, i, (i + Len(part)) - 1) = part}

Cons(e, s) == <<e>> \o s
Snoc(e, s) == Append(s, e)
Front(s) == Take(s, Len(s) - 1)
Last(s) == s[Len(s)]
Reverse(s) == [i \in 1..Len(s) |-> s[(1 + Len(s)) - i]]
Contains(s, e) == \E i \in DOMAIN s : e = s[i]
SeqMod(a, b) == ((a - 1) % b) + 1

FoldLeft(op(_, _), base, s) == FoldFunction(LAMBDA e, sofar : op(sofar, e), base, s)
FoldRight(op(_, _), s, base) == FoldFunction(op, base, Reverse(s))
FoldSeq(op(_, _), base, s) == FoldFunction(op, base, s)
FoldLeftDomain(op(_, _), base, s) == FoldLeft(op, base, [i \in 1..Len(s) |-> i])
FoldRightDomain(op(_, _), s, base) == FoldRight(op, [i \in 1..Len(s) |-> i], base)

ToSet(s) == Range(s)
SetToSeq(S) == FoldSet(Snoc, <<>>, S)
SetToSortSeq(S, op(_, _)) == SortSeq(SetToSeq(S), op)
SetToSeqs(S) ==
  FoldSet(LAMBDA e, made : UNION {{Take(s, i) \o <<e>> \o Drop(s, i) : i \in 0..Len(s)} : s \in made},
          {<<>>}, S)
SetToAllKPermutations(S) == UNION {SetToSeqs(T) : T \in SUBSET S}
TupleOf(S, n) == [1..n -> S]
SeqOf(S, n) == UNION {TupleOf(S, length) : length \in 0..n}
BoundedSeq(S, n) == SeqOf(S, n)

\* Each gives a position in s, or 0 if no element passes the test. It tests none beyond that one.
SelectInSubSeq(s, from, to, Test(_)) ==
  IF \E i \in from..to : Test(s[i]) THEN CHOOSE i \in from..to : Test(s[i]) ELSE 0
SelectLastInSubSeq(s, from, to, Test(_)) ==
  LET Mirror(i) == (from + to) - i
  IN IF \E i \in from..to : Test(s[Mirror(i)])
     THEN Mirror(CHOOSE i \in from..to : Test(s[Mirror(i)]))
     ELSE 0
SelectInSeq(s, Test(_)) == SelectInSubSeq(s, 1, Len(s), Test)
SelectLastInSeq(s, Test(_)) == SelectLastInSubSeq(s, 1, Len(s), Test)

InsertAt(s, i, e) == Take(s, i - 1) \o <<e>> \o Drop(s, i - 1)
ReplaceAt(s, i, e) == [s EXCEPT ![i] = e]
RemoveAt(s, i) == Take(s, i - 1) \o Drop(s, i)
Remove(s, e) == SelectSeq(s, LAMBDA other : other # e)
RemoveFirstMatch(s, Test(_)) == LET i == SelectInSeq(s, Test) IN IF i = 0 THEN s ELSE RemoveAt(s, i)
RemoveFirst(s, e) == RemoveFirstMatch(s, LAMBDA other : other = e)
ReplaceAll(s, old, new) == [i \in DOMAIN s |-> IF s[i] # old THEN s[i] ELSE new]

IsPrefix(s, t) == Len(s) <= Len(t) /\ s = Take(t, Len(s))
IsSuffix(s, t) == Len(s) <= Len(t) /\ s = Drop(t, Len(t) - Len(s))
IsStrictPrefix(s, t) == Len(s) < Len(t) /\ IsPrefix(s, t)
IsStrictSuffix(s, t) == Len(s) < Len(t) /\ IsSuffix(s, t)
Prefixes(s) == {Take(s, n) : n \in 0..Len(s)}
Suffixes(s) == {Drop(s, n) : n \in 0..Len(s)}
CommonPrefixes(S) == {p \in UNION {Prefixes(s) : s \in S} : \A s \in S : IsPrefix(p, s)}
LongestCommonPrefix(S) ==
  LET common == CommonPrefixes(S) IN CHOOSE p \in common : \A q \in common : IsPrefix(q, p)

FlattenSeq(seqs) == IF Len(seqs) = 0 THEN seqs ELSE FoldLeft(\o, Head(seqs), Tail(seqs))
Zip(s, t) == [i \in 1..Min({Len(s), Len(t)}) |-> <<s[i], t[i]>>]
\* Takes two sequences of one length, and wraps each element in a sequence of its own.
Interleave(s, t) ==
  CASE Len(s) = Len(t) ->
    IF Len(s) = 0 THEN << <<>>, <<>> >>
    ELSE FlattenSeq([i \in 1..Len(s) |-> << <<s[i]>>, <<t[i]>> >>])

\* SubSeqs keeps neighbours together; AllSubSeqs may skip elements.
SubSeqs(s) == UNION {Prefixes(suffix) : suffix \in Suffixes(s)}
AllSubSeqs(s) == FoldLeft(LAMBDA made, e : made \cup {Append(t, e) : t \in made}, {<<>>}, s)

IndexFirstSubSeq(part, s) == Min(Occurrences(part, s))
ReplaceSubSeqAt(i, new, old, s) == Take(s, i - 1) \o new \o Drop(s, (i + Len(old)) - 1)
ReplaceFirstSubSeq(new, old, s) ==
  IF Occurrences(old, s) = {} THEN s ELSE ReplaceSubSeqAt(IndexFirstSubSeq(old, s), new, old, s)
ReplaceAllSubSeqs(new, old, s) ==
  LET from[i \in 1..(Len(s) + 1)] ==
        CASE i > Len(s) -> Take(s, 0)
          [] i <= Len(s) /\ Len(old) = 0 -> new \o SubSeq(s, i, i) \o from[i + 1]
          [] i <= Len(s) /\ Len(old) > 0 /\ IsPrefix(old, Drop(s, i - 1)) -> new \o from[i + Len(old)]
          [] OTHER -> SubSeq(s, i, i) \o from[i + 1]
  IN IF old = s THEN new ELSE from[1]
====
