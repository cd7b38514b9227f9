//! Joins operands with prefix, infix and postfix operators, by precedence range.
//! Operators wait on a stack, so a long chain takes no depth of recursion.

use super::{MAX_HEIGHT, Parsed, Parser, fail, too_deep};
use crate::Name;
use crate::ast::{Node, NodeKind};
use crate::operator::{Fixity, NEGATION, Operator};
use crate::token::Token;

struct Operand {
    node: Node,
    height: usize,
}

/// An operator that lacks its right operand.
struct Waiting {
    left: Option<Operand>,
    operator: &'static Operator,
    token: Token,
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Node> {
        let sibling_height = self.tallest;
        let Operand { node, height } = self.nested(Self::chain)?;
        self.tallest = sibling_height.max(height);
        Ok(node)
    }

    fn chain(&mut self) -> Parsed<Operand> {
        let mut stack = Vec::new();
        loop {
            self.prefixes(&mut stack)?;
            let operand = self.operand(stack.last())?;
            match self.peek().infix().filter(|_| self.is_indented()) {
                Some(operator) => self.push_infix(&mut stack, operand, operator)?,
                None => {
                    return stack
                        .into_iter()
                        .try_rfold(operand, |right, waiting| waiting.apply(right));
                }
            }
        }
    }

    fn prefixes(&mut self, stack: &mut Vec<Waiting>) -> Parsed<()> {
        while self.is_indented() {
            let token = self.peek();
            let operator = match token.operator() {
                Some(_) if token.is("-") => &NEGATION,
                Some(operator) if operator.fixity == Fixity::Prefix && !token.is("-.") => operator,
                _ => break,
            };
            if let Some(outer) = stack.last()
                && token.is("-")
                && outer.operator.binds_tighter_than(operator)
            {
                return Err(self.precedence_conflict(outer.token, token));
            }
            self.bump()?;
            stack.push(Waiting {
                left: None,
                operator,
                token,
            });
        }
        Ok(())
    }

    fn push_infix(
        &mut self,
        stack: &mut Vec<Waiting>,
        mut operand: Operand,
        operator: &'static Operator,
    ) -> Parsed<()> {
        let repeats =
            |waiting: &Waiting| waiting.operator == operator && operator.fixity == Fixity::Left;
        while let Some(waiting) = stack
            .pop_if(|waiting| waiting.operator.binds_tighter_than(operator) || repeats(waiting))
        {
            operand = waiting.apply(operand)?;
        }
        self.check_binds_tighter(operator, stack.last())?;
        stack.push(Waiting {
            left: Some(operand),
            operator,
            token: self.bump()?,
        });
        Ok(())
    }

    fn check_binds_tighter(&self, next: &Operator, outer: Option<&Waiting>) -> Parsed<()> {
        match outer {
            Some(outer) if !next.binds_tighter_than(outer.operator) => {
                Err(self.precedence_conflict(outer.token, self.peek()))
            }
            _ => Ok(()),
        }
    }

    fn operand(&mut self, outer: Option<&Waiting>) -> Parsed<Operand> {
        self.tallest = 0;
        let is_open = self.at_open_form();
        let mut node = self.primary()?;
        while !is_open && self.is_indented() && self.at_suffix() {
            self.tallest += 1;
            node = Operand::new(self.suffix(node, outer)?, self.tallest)?.node;
        }
        Operand::new(node, self.tallest + 1)
    }

    fn at_suffix(&self) -> bool {
        matches!(self.peek().symbol(), "." | "[" | "::")
            || self.peek().fixed(Fixity::Postfix).is_some()
    }

    fn suffix(&mut self, node: Node, outer: Option<&Waiting>) -> Parsed<Node> {
        let start = node.span;
        let kind = if let Some(operator) = self.peek().operator() {
            self.check_binds_tighter(operator, outer)?;
            NodeKind::Operation(self.take_name()?, vec![node])
        } else if self.eat(".")? {
            NodeKind::Field(Box::new(node), self.word()?)
        } else if self.at("[") {
            NodeKind::Apply(Box::new(node), self.function_arguments()?)
        } else {
            self.label(&node, outer)?
        };
        Ok(self.node(start, kind))
    }

    fn label(&mut self, label: &Node, outer: Option<&Waiting>) -> Parsed<NodeKind> {
        let colons = self.bump()?;
        let head = label.as_call().and_then(|(name, args)| {
            Some((name, args.iter().map(Node::as_name).collect::<Option<_>>()?))
        });
        let Some((name, params)) = head else {
            return fail(
                colons.span,
                "`::` must follow a label, such as `name` or `name(x)`",
            );
        };
        let body = self.expression()?;
        let is_open_ended = match &body.kind {
            NodeKind::Operation(operator, _) => operator.span.start > body.span.start,
            NodeKind::Junction { bulleted, .. } => !bulleted,
            _ => false,
        };
        if let (true, Some(outer), Some(last)) = (is_open_ended, outer, self.last_operator)
            && !last.binds_tighter_than(outer.operator)
        {
            return fail(
                label.span,
                "this label changes how the expression is grouped; add parentheses",
            );
        }
        Ok(NodeKind::Label(name, params, Box::new(body)))
    }
}

impl Operand {
    fn new(node: Node, height: usize) -> Parsed<Operand> {
        if height > MAX_HEIGHT {
            let message = format!("this expression chains more than {MAX_HEIGHT} operators");
            return Err(too_deep(node.span, message));
        }
        Ok(Operand { node, height })
    }
}

impl Waiting {
    fn apply(self, right: Operand) -> Parsed<Operand> {
        let name = Name {
            text: self.operator.name().to_owned(),
            span: self.token.span,
        };
        let Some(left) = self.left else {
            let span = name.span.to(right.node.span);
            return Operand::new(
                Node {
                    kind: NodeKind::Operation(name, vec![right.node]),
                    span,
                },
                right.height + 1,
            );
        };
        let span = left.node.span.to(right.node.span);
        let mut height = left.height.max(right.height) + 1;
        let mut kind = left.node.kind;
        match (self.operator.name(), &mut kind) {
            (
                r"\land",
                NodeKind::Junction {
                    conjunction: true,
                    bulleted: false,
                    items,
                },
            )
            | (
                r"\lor",
                NodeKind::Junction {
                    conjunction: false,
                    bulleted: false,
                    items,
                },
            )
            | (r"\times", NodeKind::Product(items)) => {
                items.push(right.node);
                height = left.height.max(right.height + 1);
            }
            _ => {
                kind = binary(
                    name,
                    vec![
                        Node {
                            kind,
                            span: left.node.span,
                        },
                        right.node,
                    ],
                )
            }
        }
        Operand::new(Node { kind, span }, height)
    }
}

fn binary(operator: Name, items: Vec<Node>) -> NodeKind {
    match operator.text.as_str() {
        r"\land" => NodeKind::Junction {
            conjunction: true,
            bulleted: false,
            items,
        },
        r"\lor" => NodeKind::Junction {
            conjunction: false,
            bulleted: false,
            items,
        },
        r"\times" => NodeKind::Product(items),
        _ => NodeKind::Operation(operator, items),
    }
}
