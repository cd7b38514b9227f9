---- MODULE TLAPS ----
\* The names by which a proof picks a prover or a tactic.
\* A proof is never checked here, so a theorem is only a name.

AllIsa == TRUE
AllIsaT(seconds) == TRUE
AllProvers == TRUE
AllProversT(seconds) == TRUE
AllSMT == TRUE
AllSMTT(seconds) == TRUE
Auto == TRUE
AutoBlast == TRUE
AutoUSE == TRUE
Blast == TRUE
CVC3 == TRUE
CVC3T(seconds) == TRUE
CVC4 == TRUE
CVC4T(seconds) == TRUE
CdotWrapper(Op(_)) == FALSE
ENABLEDaxioms == TRUE
EnabledWrapper(Op(_)) == FALSE
ExpandCdot == TRUE
ExpandENABLED == TRUE
Force == TRUE
Isa == TRUE
IsaM(method) == TRUE
IsaMT(method, seconds) == TRUE
IsaT(seconds) == TRUE
IsaWithSetExtensionality == TRUE
LS4 == TRUE
LS4T(seconds) == TRUE
Lambdify == TRUE
LevelComparison == TRUE
PTL == TRUE
SMT == TRUE
SMTT(seconds) == TRUE
SimpleArithmetic == TRUE
Simplification == TRUE
SimplifyAndSolve == TRUE
SlowAuto == TRUE
SlowBlast == TRUE
SlowForce == TRUE
SlowSimplification == TRUE
SlowSimplifyAndSolve == TRUE
SlowZenon == TRUE
SlowerAuto == TRUE
SlowerBlast == TRUE
SlowerForce == TRUE
SlowerSimplification == TRUE
SlowerSimplifyAndSolve == TRUE
SlowerZenon == TRUE
SlowestAuto == TRUE
SlowestBlast == TRUE
SlowestForce == TRUE
SlowestSimplification == TRUE
SlowestSimplifyAndSolve == TRUE
SlowestZenon == TRUE
Spass == TRUE
SpassT(seconds) == TRUE
Trivial == TRUE
VerySlowZenon == TRUE
Yices == TRUE
YicesT(seconds) == TRUE
Z3 == TRUE
Z3T(seconds) == TRUE
Zenon == TRUE
ZenonT(seconds) == TRUE
Zipper == TRUE
ZipperT(seconds) == TRUE
veriT == TRUE
veriTT(seconds) == TRUE

THEOREM SetExtensionality == TRUE
THEOREM NoSetContainsEverything == TRUE
====
