//! Pairs of modules that differ in one thing, of which SANY accepts the first only.
//! Each pair pins one rule of the grammar, the scopes or the levels.

use crate::{accepted, rejected};

const PRELUDE: &str = "EXTENDS Integers, Sequences\nCONSTANT c\nVARIABLES x, y\n";
const INNER: &str = "---- MODULE Inner ----\nCONSTANT k\nVARIABLE v\nA == v' = k\n====\n\
    Top == INSTANCE Inner WITH k <- c, v <- x\n";

#[track_caller]
fn check(valid: &str, invalid: &str) {
    accepted(&format!("{PRELUDE}{valid}"));
    assert!(!rejected(&format!("{PRELUDE}{invalid}")).is_limit());
}

#[test]
fn grammar() {
    check(r"D == (x /\ y) \/ c", r"D == x /\ y \/ c");
    check("D == (x = y) = c", "D == x = y = c");
    check("D == 2 * (-1)", "D == 2 * -1");
    check("D == /\\ (x\n        )", "D == /\\ (x\n     )");
    check(
        r"D == {(x[1] \in c) : z \in c}",
        r"D == {x[1] \in c : z \in c}",
    );
    check("D == [IF |-> 1].IF", "D == [a |-> 1, IF |-> 2]");
    check(r#"D == "\n""#, r#"D == "\x""#);
    check("(* (* *) *)", "(* (* *)");
    check("D == WF_x(x' = 1)", "D == WF_x");
    check("a ++ b == a  D == 1 ++ 2", "a = b == a");
}

#[test]
fn scopes() {
    check(r"D == \E z \in c : z", r"D == \E x \in c : x");
    check(
        r"D == \E a \in c : \E b \in a : b",
        r"D == \E a \in c, b \in a : b",
    );
    check("E == 1  D == E", "D == E  E == 1");
    check("D == LET D == 1 IN D", "D == 1  E == LET D == 1 IN D");
    check("VARIABLE x", "CONSTANT x");
    check("D == [x EXCEPT ![1] = @]", "D == [x EXCEPT ![@] = 1]");
    check("D == [a |-> 1, b |-> 1]", "D == [a |-> 1, a |-> 1]");
    check("LOCAL INSTANCE FiniteSets", "Len(s) == 0");
}

#[test]
fn arities() {
    check(
        "F(G(_)) == G(1)  D == F(Len)",
        "F(G(_)) == G(1)  D == F(Append)",
    );
    check(
        "F(G(_, _)) == G(1, 2)  D == F( + )",
        "F(G(_, _)) == G(1, 2)  D == F(1)",
    );
    check("D == SelectSeq(x, LAMBDA e : e)", "D == Len(LAMBDA e : e)");
    check(
        r"f[a, b \in c] == a  D == f[1, 2]",
        r"f[a, b \in c] == a  D == f[1, 2, 3]",
    );
}

#[test]
fn recursion() {
    check("RECURSIVE F(_)  F(n) == F(n)", "F(n) == F(n)");
    check("RECURSIVE F(_)  F(n) == x'", "RECURSIVE F(_)  F(n) == n'");
    check(
        "RECURSIVE F  E == 1  F == 1",
        "RECURSIVE F  ASSUME TRUE  F == 1",
    );
    check(
        "D == LET RECURSIVE F  F == F IN F",
        "RECURSIVE F  D == LET F == F IN F",
    );
    check("RECURSIVE F(_)  F(a) == 1", "RECURSIVE F(_)  F(a, b) == 1");
}

#[test]
fn levels() {
    check("D == (x + y)'", "D == (x' + y)'");
    check(
        "P(e) == e'  Q(e) == P(e)  D == Q(x)",
        "P(e) == e'  Q(e) == P(e)  D == Q(x')",
    );
    check(
        "F(G(_)) == G(x)  D == F(LAMBDA e : e')",
        "F(G(_)) == G(x')  D == F(LAMBDA e : e')",
    );
    check("D == [][x' = x]_y", "D == [](x' = x)");
    check("D == <><<x' = x>>_y", "D == <>[x' = x]_y");
    check(r"D == x = 1 /\ [](x = 1)", r"D == x' = 1 /\ [](x = 1)");
    check("D == x ~> y", "D == x' ~> y");
    check("ASSUME c > 0", "ASSUME x > 0");
}

#[test]
fn instances() {
    let check = |valid, invalid| check(&format!("{INNER}{valid}"), &format!("{INNER}{invalid}"));
    check(
        "INSTANCE Inner WITH k <- c, v <- x",
        "INSTANCE Inner WITH v <- x",
    );
    check(
        "k == 1  INSTANCE Inner WITH v <- x + y",
        "k == 1  INSTANCE Inner WITH v <- x'",
    );
    check(
        "I(k, v) == INSTANCE Inner  D == I(c, x)!A",
        "I(k, v) == INSTANCE Inner  D == I(x, x)!A",
    );
    check(
        "I(k, v) == INSTANCE Inner  D == I(c, x)!A",
        "I(k, v) == INSTANCE Inner  D == I!A",
    );
    check(
        "D(k, v) == LET I == INSTANCE Inner IN I!A",
        "D(k, v) == LET I == INSTANCE Inner IN I",
    );
}

#[test]
fn labels_and_subexpressions() {
    check(r"D == \A z \in c : l(z) :: z", r"D == \A z \in c : l :: z");
    check(
        "D == <<l :: 1, m :: 2>>  E == D!m",
        "D == <<l :: 1, l :: 2>>",
    );
    check("D == x + y  E == D!2", "D == x + y  E == D!3");
    check(
        "D == LET L == 1 IN 2  E == D!:!L",
        "D == LET L == 1 IN 2  E == D!:!1",
    );
}

#[test]
fn proofs() {
    check(
        "THEOREM x <1>1. y OBVIOUS <1> QED BY <1>1",
        "THEOREM x <1>1. y OBVIOUS <1> QED BY <1>2",
    );
    check(
        "THEOREM x <1>1. y <2> QED <1> QED",
        "THEOREM x <1>1. y <2> QED",
    );
    check(
        "THEOREM x <1> SUFFICES ASSUME NEW n PROVE n <1> QED BY n",
        "THEOREM x <1> ASSUME NEW n PROVE n <1> QED BY n",
    );
    check(
        r"THEOREM x <1> PICK n \in c : n <1> QED BY n",
        r"THEOREM x <1> PICK n \in c : n BY n <1> QED",
    );
    check(
        "THEOREM x <1> x = y <1> @ = c <1> QED",
        "THEOREM x <1> @ = c <1> QED",
    );
    check(
        "THEOREM []x <1> CASE c <1> QED",
        "THEOREM []x <1> CASE x <1> QED",
    );
    check("D == 1  THEOREM x BY DEF D", "THEOREM x BY DEF c");
    check(
        "THEOREM T == c  D == T",
        "THEOREM T == ASSUME c PROVE c  D == T",
    );
}
