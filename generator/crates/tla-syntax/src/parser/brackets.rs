//! The operands that start with a bracket, and the subscripts of actions and fairness.
//! What a bracket opens is decided from the tokens just inside it, as SANY decides it.

use super::{Parsed, Parser, fail};
use crate::ast::{Binder, Binding, Node, NodeKind, Replacement, Selector};
use crate::token::{Kind, Token};
use crate::{Builtin, Name, Wanted};

impl Parser<'_> {
    pub(super) fn bracketed(&mut self) -> Parsed<NodeKind> {
        let opener = self.bump()?;
        let (kind, closer) = match opener.symbol() {
            "(" => (NodeKind::Parenthesized(Box::new(self.expression()?)), ")"),
            "{" => (self.set()?, "}"),
            "[" => return self.square(opener),
            _ => return self.tuple(opener),
        };
        self.close(opener, closer)?;
        Ok(kind)
    }

    fn set(&mut self) -> Parsed<NodeKind> {
        if self.at("}") {
            return Ok(NodeKind::Set(Vec::new()));
        }
        if self.at_bounded() {
            return self.filter();
        }
        let first = self.expression()?;
        if !self.eat(":")? {
            return Ok(NodeKind::Set(self.list_from(first)?));
        }
        if matches!(&first.kind, NodeKind::Operation(operator, _) if operator.text == r"\in") {
            return fail(
                first.span,
                r"in `{x \in S : ...}`, what comes before `\in` must be a new name",
            );
        }
        Ok(NodeKind::Binding(
            Binding::Map,
            self.list(Self::bounded)?,
            Box::new(first),
        ))
    }

    /// `{x \in S : p}`, or a set whose first element is the Boolean `x \in S`.
    fn filter(&mut self) -> Parsed<NodeKind> {
        let mut binder = self.pattern()?;
        let member = Name {
            text: r"\in".to_owned(),
            span: self.expect(r"\in")?.span,
        };
        let domain = self.expression()?;
        if self.at(":") || binder.tuple {
            return self.binding_body(
                Binding::Filter,
                vec![Binder {
                    domain: Some(domain),
                    ..binder
                }],
            );
        }
        let element = Node::name(binder.names.remove(0));
        let first = self.node(
            element.span,
            NodeKind::Operation(member, vec![element, domain]),
        );
        Ok(NodeKind::Set(self.list_from(first)?))
    }

    fn list_from(&mut self, first: Node) -> Parsed<Vec<Node>> {
        let mut items = vec![first];
        while self.eat(",")? {
            items.push(self.expression()?);
        }
        Ok(items)
    }

    fn square(&mut self, opener: Token) -> Parsed<NodeKind> {
        let is_name = self.peek().kind == Kind::Name;
        let kind = if self.at_bounded() {
            self.function()?
        } else if self.ahead(1).is("|->") && (is_name || self.peek().is_reserved_word()) {
            NodeKind::Record(self.fields("|->")?)
        } else if self.ahead(1).is(":") && is_name {
            NodeKind::RecordSet(self.fields(":")?)
        } else {
            let first = self.expression()?;
            if self.eat("]_")? {
                return Ok(NodeKind::Subscripted(
                    Builtin::BoxAction,
                    Box::new([first, self.action_subscript()?]),
                ));
            }
            self.square_after(first)?
        };
        self.close(opener, "]")?;
        Ok(kind)
    }

    fn function(&mut self) -> Parsed<NodeKind> {
        let binders = self.list(Self::bounded)?;
        self.expect("|->")?;
        Ok(NodeKind::Binding(
            Binding::Function,
            binders,
            Box::new(self.expression()?),
        ))
    }

    fn square_after(&mut self, first: Node) -> Parsed<NodeKind> {
        if self.eat("->")? {
            Ok(NodeKind::FunctionSet(Box::new([first, self.expression()?])))
        } else if self.eat("EXCEPT")? {
            Ok(NodeKind::Except(
                Box::new(first),
                self.list(Self::replacement)?,
            ))
        } else {
            Err(self.expected(Wanted::BracketForm))
        }
    }

    /// Only the first field may be named by a keyword.
    fn fields(&mut self, separator: &'static str) -> Parsed<Vec<(Name, Node)>> {
        let mut is_first = true;
        self.list(|parser| {
            let name = if std::mem::take(&mut is_first) {
                parser.word()?
            } else {
                parser.name()?
            };
            parser.expect(separator)?;
            Ok((name, parser.expression()?))
        })
    }

    fn replacement(&mut self) -> Parsed<Replacement> {
        self.expect("!")?;
        let mut path = Vec::new();
        while path.is_empty() || !self.eat("=")? {
            if self.eat(".")? {
                let Name { text, span } = self.word()?;
                if text == "@" {
                    return fail(span, "`@` is not a field name");
                }
                path.push(vec![Node {
                    kind: NodeKind::String(text),
                    span,
                }]);
            } else if self.at("[") {
                let opener = self.bump()?;
                path.push(self.indices(opener)?);
            } else {
                return Err(self.expected(if path.is_empty() {
                    Wanted::PathStep
                } else {
                    Wanted::Symbol("=")
                }));
            }
        }
        Ok(Replacement {
            path,
            value: self.expression()?,
        })
    }

    fn indices(&mut self, opener: Token) -> Parsed<Vec<Node>> {
        let indices = self.list(Self::expression)?;
        self.close(opener, "]")?;
        Ok(indices)
    }

    /// The `[a, b]` of `f[a, b]`.
    pub(super) fn function_arguments(&mut self) -> Parsed<Vec<Node>> {
        let opener = self.bump()?;
        if self.at_bounded() {
            self.function()?;
            return fail(
                self.since(opener.span),
                "this function follows an expression with no operator between them",
            );
        }
        self.indices(opener)
    }

    fn tuple(&mut self, opener: Token) -> Parsed<NodeKind> {
        let mut items = if self.at(">>") {
            Vec::new()
        } else {
            self.list(Self::expression)?
        };
        if !self.eat(">>_")? {
            self.close(opener, ">>")?;
            return Ok(NodeKind::Tuple(items));
        }
        items.push(self.action_subscript()?);
        match items.try_into() {
            Ok(operands) => Ok(NodeKind::Subscripted(Builtin::AngleAction, operands)),
            Err(_) => fail(
                self.since(opener.span),
                "`<<A>>_v` takes exactly one action",
            ),
        }
    }

    fn subscript(&mut self) -> Parsed<Node> {
        let start = self.peek();
        let kind = match (start.kind, start.symbol()) {
            (Kind::Name, _) => self.subscript_path()?,
            (_, "(" | "{" | "[" | "<<") => self.nested(Self::bracketed)?,
            _ => {
                return Err(self.expected(Wanted::Described(
                    "a subscript, such as `vars` or `<<x, y>>`",
                )));
            }
        };
        Ok(self.node(start.span, kind))
    }

    fn subscript_path(&mut self) -> Parsed<NodeKind> {
        let kind = self.nested(Self::path)?;
        if let NodeKind::Path(path) = &kind
            && let Some(segment) = path
                .iter()
                .find(|segment| !matches!(segment.selector, Selector::Name(_)))
        {
            return fail(
                segment.span,
                "a subscript that selects by position needs parentheses",
            );
        }
        Ok(kind)
    }

    /// SANY reads the arguments of `[A]_f(x)` and then forgets them.
    fn action_subscript(&mut self) -> Parsed<Node> {
        let mut subscript = self.subscript()?;
        take_arguments(&mut subscript);
        Ok(subscript)
    }

    pub(super) fn fairness(&mut self) -> Parsed<NodeKind> {
        let keyword = self.bump()?;
        let builtin = if keyword.is("WF_") {
            Builtin::WeakFair
        } else {
            Builtin::StrongFair
        };
        let mut subscript = self.subscript()?;
        let actions = if self.at("(") {
            self.arguments()?
        } else {
            take_arguments(&mut subscript)
        };
        match <[Node; 1]>::try_from(actions) {
            Ok([action]) => Ok(NodeKind::Subscripted(
                builtin,
                Box::new([subscript, action]),
            )),
            Err(_) => {
                let form = keyword.symbol();
                fail(
                    self.since(keyword.span),
                    format!("fairness takes a subscript and one action: `{form}vars(Action)`"),
                )
            }
        }
    }
}

/// Strips the last argument list from a path.
fn take_arguments(node: &mut Node) -> Vec<Node> {
    let NodeKind::Path(path) = &mut node.kind else {
        return Vec::new();
    };
    let Some(last) = path.last_mut() else {
        return Vec::new();
    };
    node.span.end = last.span.end;
    std::mem::take(&mut last.args)
}
