//! The operands that start with a keyword, a bullet, a name or a literal.
//! Those that start with a bracket are in `brackets`.

use super::{Parsed, Parser, fail};
use crate::ast::{Binder, Binding, Item, Node, NodeKind, Segment, Selector};
use crate::token::{Kind, MODULE_END, MODULE_START, SEPARATOR, Token};
use crate::{Wanted, lexer};

impl Parser<'_> {
    /// Whether the next operand runs as far to the right as it can.
    pub(super) fn at_open_form(&self) -> bool {
        matches!(
            self.peek().symbol(),
            "IF" | "CASE" | "LET" | "CHOOSE" | r"\A" | r"\E" | r"\AA" | r"\EE"
        )
    }

    pub(super) fn primary(&mut self) -> Parsed<Node> {
        let token = self.peek();
        let rule: fn(&mut Self) -> Parsed<NodeKind> = match (token.kind, token.symbol()) {
            (_, "IF") => Self::conditional,
            (_, "CASE") => Self::case,
            (_, "LET") => Self::let_in,
            (_, "CHOOSE") => Self::choose,
            (_, r"\A" | r"\E" | r"\AA" | r"\EE") => Self::quantifier,
            (_, "(" | "{" | "[" | "<<") => Self::bracketed,
            (_, "WF_" | "SF_") => Self::fairness,
            _ if self.is_bullet(token) => Self::junction,
            (Kind::Number | Kind::String, _) => Self::literal,
            (Kind::Name | Kind::Operator(_), _) => Self::path,
            (Kind::Step, _) if self.at_step_reference() => Self::path,
            _ => return Err(self.expected(Wanted::Expression)),
        };
        let kind = rule(self)?;
        Ok(self.node(token.span, kind))
    }

    /// An expression, a `LAMBDA` or an operator symbol.
    pub(super) fn argument(&mut self) -> Parsed<Node> {
        let start = self.peek();
        if start.operator().is_some() && ends_argument(self.ahead(1)) {
            // SANY refuses the two ASCII spellings only.
            if matches!(self.text_of(start), r"\X" | r"\times") {
                return fail(
                    start.span,
                    r"`\X` is not an operator, so it cannot be passed as one",
                );
            }
            return Ok(Node::name(self.take_name()?));
        }
        if !self.eat("LAMBDA")? {
            return self.expression();
        }
        let binders = vec![self.unbounded()?];
        let kind = self.binding_body(Binding::Lambda, binders)?;
        Ok(self.node(start.span, kind))
    }

    pub(super) fn arguments(&mut self) -> Parsed<Vec<Node>> {
        if !self.at("(") {
            return Ok(Vec::new());
        }
        let opener = self.bump()?;
        let args = self.list(Self::argument)?;
        self.close(opener, ")")?;
        Ok(args)
    }

    fn literal(&mut self) -> Parsed<NodeKind> {
        let token = self.bump()?;
        if token.kind == Kind::String {
            return Ok(NodeKind::String(lexer::unescape(self.text_of(token))));
        }
        if self.at(".") && self.ahead(1).kind == Kind::Number {
            self.bump()?;
            self.bump()?;
            return Ok(NodeKind::Decimal);
        }
        Ok(NodeKind::Integer(lexer::number_value(self.text_of(token))))
    }

    pub(super) fn path(&mut self) -> Parsed<NodeKind> {
        let head = if self.peek().kind == Kind::Step {
            self.step_reference()?
        } else {
            self.take_name()?
        };
        let mut path = vec![Segment {
            selector: Selector::Name(head.text),
            args: self.arguments()?,
            span: head.span,
        }];
        while self.eat("!")? {
            path.push(self.segment()?);
        }
        Ok(NodeKind::Path(path))
    }

    fn segment(&mut self) -> Parsed<Segment> {
        let token = self.peek();
        let span = token.span;
        let text = self.text_of(token);
        let selector = match (token.kind, token.symbol()) {
            (_, "(") => {
                return Ok(Segment {
                    selector: Selector::Body,
                    args: self.arguments()?,
                    span,
                });
            }
            (Kind::Name, _) if text == "@" => Selector::Body,
            (Kind::Name | Kind::Operator(_), _) => {
                let selector = Selector::Name(self.take_name()?.text);
                return Ok(Segment {
                    selector,
                    args: self.arguments()?,
                    span,
                });
            }
            (Kind::Number, _) => Selector::Operand(text.parse().unwrap_or(usize::MAX)),
            (_, "<<") => Selector::Operand(1),
            (_, ">>") => Selector::Right,
            (_, ":") => Selector::Whole,
            _ => return Err(self.expected(Wanted::Described("a name after `!`"))),
        };
        self.bump()?;
        Ok(Segment {
            selector,
            args: Vec::new(),
            span,
        })
    }

    /// `\land` and `\lor` are operators only.
    pub(super) fn is_bullet(&self, token: Token) -> bool {
        matches!(self.text_of(token), r"/\" | r"\/" | "∧" | "∨") && token.operator().is_some()
    }

    fn junction(&mut self) -> Parsed<NodeKind> {
        let first = self.bump()?;
        self.bullets.push(first);
        let mut items = vec![self.expression()?];
        while self.peek().column == first.column
            && self.peek().kind == first.kind
            && self.is_bullet(self.peek())
        {
            self.skip();
            items.push(self.expression()?);
        }
        self.bullets.pop();
        Ok(NodeKind::Junction {
            conjunction: first.is(r"\land"),
            bulleted: true,
            items,
        })
    }

    fn conditional(&mut self) -> Parsed<NodeKind> {
        let opener = self.bump()?;
        let condition = self.expression()?;
        self.close(opener, "THEN")?;
        let yes = self.expression()?;
        self.close(opener, "ELSE")?;
        Ok(NodeKind::If(Box::new([condition, yes, self.expression()?])))
    }

    fn case(&mut self) -> Parsed<NodeKind> {
        self.bump()?;
        let mut arms = Vec::new();
        loop {
            let guard = self.expression()?;
            self.expect("->")?;
            arms.push((guard, self.expression()?));
            if !self.eat("[]")? {
                return Ok(NodeKind::Case(arms, None));
            }
            if self.eat("OTHER")? {
                self.expect("->")?;
                return Ok(NodeKind::Case(arms, Some(Box::new(self.expression()?))));
            }
        }
    }

    fn let_in(&mut self) -> Parsed<NodeKind> {
        let opener = self.bump()?;
        let mut items = Vec::new();
        loop {
            if self.at("RECURSIVE") {
                items.push(Item::Recursive(self.declarations(Self::signature)?));
            } else if self.at_definition() {
                items.push(Item::Definition(self.nested(Self::definition)?));
            } else if items.is_empty() {
                return Err(self.expected_item());
            } else {
                self.close(opener, "IN")?;
                return Ok(NodeKind::Let(items, Box::new(self.expression()?)));
            }
        }
    }

    fn choose(&mut self) -> Parsed<NodeKind> {
        self.bump()?;
        let mut binder = self.pattern()?;
        if self.eat(r"\in")? {
            binder.domain = Some(self.expression()?);
        }
        self.binding_body(Binding::Choose, vec![binder])
    }

    fn quantifier(&mut self) -> Parsed<NodeKind> {
        let (binding, binders) = match self.bump()?.symbol() {
            r"\A" => (Binding::Forall, self.binders()?),
            r"\E" => (Binding::Exists, self.binders()?),
            r"\AA" => (Binding::TemporalForall, vec![self.unbounded()?]),
            _ => (Binding::TemporalExists, vec![self.unbounded()?]),
        };
        self.binding_body(binding, binders)
    }

    pub(super) fn binding_body(
        &mut self,
        binding: Binding,
        binders: Vec<Binder>,
    ) -> Parsed<NodeKind> {
        self.expect(":")?;
        Ok(NodeKind::Binding(
            binding,
            binders,
            Box::new(self.expression()?),
        ))
    }

    /// Names that all have a domain, or that all have none.
    pub(super) fn binders(&mut self) -> Parsed<Vec<Binder>> {
        if self.at("<<") || self.at_bounded() {
            self.list(Self::bounded)
        } else {
            Ok(vec![self.unbounded()?])
        }
    }

    fn unbounded(&mut self) -> Parsed<Binder> {
        Ok(Binder {
            names: self.list(Self::name)?,
            tuple: false,
            domain: None,
        })
    }

    pub(super) fn bounded(&mut self) -> Parsed<Binder> {
        let mut binder = if self.at("<<") {
            self.pattern()?
        } else {
            self.unbounded()?
        };
        self.expect(r"\in")?;
        binder.domain = Some(self.expression()?);
        Ok(binder)
    }

    /// One name, or a tuple of names.
    pub(super) fn pattern(&mut self) -> Parsed<Binder> {
        if !self.at("<<") {
            return Ok(Binder {
                names: vec![self.name()?],
                tuple: false,
                domain: None,
            });
        }
        let opener = self.bump()?;
        let names = if self.at(">>") {
            Vec::new()
        } else {
            self.list(Self::name)?
        };
        self.close(opener, ">>")?;
        Ok(Binder {
            names,
            tuple: true,
            domain: None,
        })
    }

    /// Whether `x, y \in` or `<<...>> \in` comes next.
    pub(super) fn at_bounded(&self) -> bool {
        let mut last = 0;
        if self.at("<<") {
            let mut depth = 1;
            while depth > 0 && self.ahead(last).kind != Kind::End {
                last += 1;
                depth +=
                    i64::from(self.ahead(last).is("<<")) - i64::from(self.ahead(last).is(">>"));
            }
            return self.ahead(last + 1).is(r"\in");
        }
        while self.ahead(last).kind == Kind::Name && self.ahead(last + 1).is(",") {
            last += 2;
        }
        self.ahead(last).kind == Kind::Name && self.ahead(last + 1).is(r"\in")
    }
}

fn ends_argument(token: Token) -> bool {
    const ENDS: &[&str] = &[
        ",",
        ")",
        "LOCAL",
        "INSTANCE",
        "THEOREM",
        "ASSUME",
        "AXIOM",
        "CONSTANT",
        "VARIABLE",
        "RECURSIVE",
        MODULE_START,
        MODULE_END,
        SEPARATOR,
    ];
    token.kind == Kind::DefinitionStart || ENDS.contains(&token.symbol())
}
