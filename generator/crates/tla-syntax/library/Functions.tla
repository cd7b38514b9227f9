---- MODULE Functions ----
\* Restrictions, inverses, kinds of function, and folds over a function's values.
Range(f) == {f[key] : key \in DOMAIN f}
Restrict(f, S) == [key \in S |-> f[key]]
RestrictDomain(f, Test(_)) == Restrict(f, {key \in DOMAIN f : Test(key)})
RestrictValues(f, Test(_)) == RestrictDomain(f, LAMBDA key : Test(f[key]))
IsRestriction(narrow, wide) == \A key \in DOMAIN narrow : key \in DOMAIN wide /\ narrow[key] = wide[key]
Pointwise(f, g, Op(_, _)) == [key \in DOMAIN f |-> Op(f[key], g[key])]

\* A value that f never takes is mapped to an arbitrary element of S.
Inverse(f, S, T) == [value \in T |-> CHOOSE key \in S : value \notin Range(f) \/ f[key] = value]
AntiFunction(f) == Inverse(f, DOMAIN f, Range(f))

IsInjective(f) == \A key \in DOMAIN f : \A other \in DOMAIN f \ {key} : f[key] # f[other]
Injection(S, T) == {f \in [S -> T] : IsInjective(f)}
Surjection(S, T) == {f \in [S -> T] : T \subseteq Range(f)}
Bijection(S, T) == {f \in Surjection(S, T) : IsInjective(f)}
ExistsInjection(S, T) == \E f \in [S -> T] : IsInjective(f)
ExistsSurjection(S, T) == \E f \in Surjection(S, T) : TRUE
ExistsBijection(S, T) == \E f \in Bijection(S, T) : TRUE

\* The least key is combined first, as TLC does it.
FoldFunctionOnSet(op(_, _), base, f, keys) ==
  LET RECURSIVE Onto(_, _)
      Onto(sofar, rest) ==
        IF rest = {} THEN sofar
        ELSE LET key == CHOOSE any \in rest : TRUE IN Onto(op(f[key], sofar), rest \ {key})
  IN Onto(base, keys)
FoldFunction(op(_, _), base, f) == FoldFunctionOnSet(op, base, f, DOMAIN f)
====
