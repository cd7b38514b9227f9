---- MODULE TLCExt ----
\* More of the model checker's own operators. One that needs the checker's state
\* is an unbounded CHOOSE here, so that it has no value unless the evaluator gives one.
LOCAL INSTANCE TLC

AssertEq(a, b) == a = b
AssertError(err, exp) == CHOOSE failed : failed = <<err, exp>>
TLCGetOrDefault(key, default) == CHOOSE v : TRUE
TLCGetAndSet(key, Op(_, _), val, default) ==
  LET old == TLCGetOrDefault(key, default) IN IF TLCSet(key, Op(old, val)) THEN old ELSE old
Trace == CHOOSE states : TRUE
CounterExample == CHOOSE graph : TRUE
ToTrace(graph) == CHOOSE states : TRUE
TLCModelValue(name) == CHOOSE v : name = ToString(v)
TLCDefer(exp) == TRUE
TLCNoOp(val) == val
PickSuccessor(exp) == exp \/ TRUE
TLCCache(exp, key) == exp
TLCFP(val) == CHOOSE fingerprint : TRUE
TLCEvalDefinition(name) == CHOOSE v : TRUE
====
