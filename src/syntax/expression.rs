//! Reads expressions.

use super::cursor::{LineBreak, Parsed, Parser};
use super::error::Problem;
use super::{BinaryOp, Call, Expr, ExprKind, For, MAX_OPERATORS, Precedence, Step, StepKind, UnaryOp};

impl<'a> Parser<'a> {
    pub fn lone_expression(mut self) -> Parsed<Expr<'a>> {
        self.skip_space();
        let expr = self.expression()?;
        self.skip_space();
        if self.at_end() { Ok(expr) } else { Err(self.expected("the end of the expression")) }
    }

    /// Leaves the cursor right after the expression.
    pub fn expression(&mut self) -> Parsed<Expr<'a>> {
        let beside = std::mem::take(&mut self.operators);
        let mut expr = if self.unary_operator().is_some() { self.unary() } else { self.term() };
        // Most values are one term, and handing a node from level to level costs more than reading it.
        if !self.at_value_end() {
            expr = expr.and_then(|first| self.conditional(first));
        }
        self.operators = self.operators.max(beside);
        expr
    }

    /// Skips to the next token, then reads an expression.
    pub fn next_expression(&mut self) -> Parsed<Expr<'a>> {
        self.skip_space();
        self.expression()
    }

    /// Reads all that follows an expression's first term.
    fn conditional(&mut self, first: Expr<'a>) -> Parsed<Expr<'a>> {
        let first = if matches!(first.kind, ExprKind::Unary(..)) { first } else { self.access(first)? };
        if self.at_value_end() {
            return Ok(first);
        }
        let condition = self.binary(first, Precedence::Conditional)?;
        self.skip_inner_space();
        if !self.eat("?") {
            self.at = condition.span.end();
            return Ok(condition);
        }
        let (yes, no) = self.nested(self.line_break, |parser| {
            let yes = parser.next_expression()?;
            parser.expect(":", "`:`")?;
            Ok((yes, parser.next_expression()?))
        })?;
        Ok(self.node(condition.span.start(), ExprKind::Conditional(self.arena.alloc([condition, yes, no]))))
    }

    fn at_value_end(&self) -> bool {
        matches!(self.peek(), b',' | b')' | b']' | b'}') || (self.peek() == b'\n' && self.line_break == LineBreak::Ends)
    }

    /// Reads the operators after `left` that bind more tightly than `above`.
    fn binary(&mut self, mut left: Expr<'a>, above: Precedence) -> Parsed<Expr<'a>> {
        loop {
            self.skip_inner_space();
            let Some((op, width)) = self.operator().filter(|(op, _)| op.precedence() > above) else {
                self.at = left.span.end();
                return Ok(left);
            };
            self.operators += 1;
            if self.operators > MAX_OPERATORS {
                return Err(self.error(self.at, Problem::TooManyOperators));
            }
            self.at += width;
            self.skip_space();
            let operand = self.unary()?;
            let right = self.binary(operand, op.precedence())?;
            left = self.node(left.span.start(), ExprKind::Binary(op, self.arena.alloc([left, right])));
        }
    }

    fn operator(&self) -> Option<(BinaryOp, usize)> {
        Some(match (self.peek(), self.peek_at(1)) {
            (b'|', b'|') => (BinaryOp::Or, 2),
            (b'&', b'&') => (BinaryOp::And, 2),
            (b'=', b'=') => (BinaryOp::Equal, 2),
            (b'!', b'=') => (BinaryOp::NotEqual, 2),
            (b'<', b'=') => (BinaryOp::LessOrEqual, 2),
            (b'>', b'=') => (BinaryOp::GreaterOrEqual, 2),
            (b'<', b'<') | (b'/', b'/' | b'*') => return None,
            (b'<', _) => (BinaryOp::Less, 1),
            (b'>', _) => (BinaryOp::Greater, 1),
            (b'+', _) => (BinaryOp::Add, 1),
            (b'-', _) => (BinaryOp::Subtract, 1),
            (b'*', _) => (BinaryOp::Multiply, 1),
            (b'/', _) => (BinaryOp::Divide, 1),
            (b'%', _) => (BinaryOp::Remainder, 1),
            _ => return None,
        })
    }

    fn unary_operator(&self) -> Option<UnaryOp> {
        match self.peek() {
            b'-' => Some(UnaryOp::Negate),
            b'!' => Some(UnaryOp::Not),
            _ => None,
        }
    }

    fn unary(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        let Some(op) = self.unary_operator() else { return self.term().and_then(|base| self.access(base)) };
        self.at += 1;
        self.skip_space();
        let operand = self.nested(self.line_break, Self::unary)?;
        Ok(self.node(start, ExprKind::Unary(op, self.arena.alloc(operand))))
    }

    fn access(&mut self, base: Expr<'a>) -> Parsed<Expr<'a>> {
        let first = self.open_steps.mark();
        while !self.at_value_end() {
            let end = self.at;
            self.skip_inner_space();
            let start = self.at;
            let kind = match (self.peek(), self.peek_at(1)) {
                (b'.', next) if next != b'.' => self.dotted_step()?,
                // HCL1 needs no comma between the lists inside a list.
                (b'[', _) if start == end || base.as_list().is_none() || self.holds_one_index() => {
                    self.nested(LineBreak::IsBlank, Self::bracket_step)?
                }
                _ => {
                    self.at = end;
                    break;
                }
            };
            self.open_steps.push(Step { span: self.span(start, self.at), kind });
        }
        let steps = self.open_steps.close(first, self.arena);
        if steps.is_empty() {
            return Ok(base);
        }
        let start = base.span.start();
        let kind = self.access_kind(base, steps);
        Ok(self.node(start, kind))
    }

    fn holds_one_index(&self) -> bool {
        self.rest()[1..].iter().find(|b| !b.is_ascii_whitespace()).is_some_and(|b| !b"\"]{[".contains(b))
    }

    fn dotted_step(&mut self) -> Parsed<StepKind<'a>> {
        self.at += 1;
        self.skip_inner_space();
        if self.eat("*") {
            return Ok(StepKind::DottedSplat);
        }
        let start = self.at;
        let word = self.word();
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        match word.as_bytes()[digits..] {
            _ if word.is_empty() => Err(self.expected("a name after `.`")),
            [] | [b'-'] | [b'-', b'0'..=b'9', ..] if digits > 0 => {
                self.at = start + digits;
                Ok(StepKind::DottedIndex(&word[..digits]))
            }
            _ => Ok(StepKind::Attribute(word)),
        }
    }

    fn bracket_step(&mut self) -> Parsed<StepKind<'a>> {
        self.at += 1;
        self.skip_space();
        let kind = if self.eat("*") { StepKind::Splat } else { StepKind::Index(self.arena.alloc(self.expression()?)) };
        self.expect("]", "`]`")?;
        Ok(kind)
    }

    fn term(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        match (self.peek(), self.peek_at(1)) {
            (b'"', _) => self.quoted(),
            (b'<', b'<') => self.heredoc(),
            (b'$', b'{') => self.bare_interpolation(),
            (b'\'', _) | (b'\\', b'"') => self.misquoted(),
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => Ok(self.number()),
            (b'[' | b'{', _) if self.opens_for() => self.nested(LineBreak::IsBlank, Self::for_expression),
            (b'{', _) => self.object_value(),
            (b'[', _) => {
                self.at += 1;
                let (elements, _) = self.nested(LineBreak::IsBlank, |parser| parser.sequence("]", "`,` or `]`"))?;
                Ok(self.node(start, ExprKind::List(elements)))
            }
            (b'(', _) => {
                self.at += 1;
                let inner = self.nested(LineBreak::IsBlank, Self::next_expression)?;
                self.expect(")", "`)`")?;
                Ok(self.node(start, ExprKind::Parenthesized(self.arena.alloc(inner))))
            }
            _ if self.at_word() => self.name_or_call(),
            _ => Err(self.expected("a value")),
        }
    }

    fn name_or_call(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        self.skip_word();
        while self.peek_at(2).is_ascii_alphabetic() && self.eat("::") {
            self.skip_word();
        }
        let name = &self.text[start..self.at];
        self.skip_inner_space();
        if self.eat("(") {
            self.summary.add_name(name);
            let (args, expands) = self.nested(LineBreak::IsBlank, |parser| parser.sequence(")", "`,` or `)`"))?;
            return Ok(self.node(start, ExprKind::Call(self.arena.alloc(Call { name, args, expands }))));
        }
        self.at = start + name.len();
        Ok(self.node(start, ExprKind::of_word(name)))
    }

    /// Reads expressions up to `close`, and whether the last is followed by `...`.
    fn sequence(&mut self, close: &str, wanted: &'static str) -> Parsed<(&'a [Expr<'a>], bool)> {
        let first = self.open_exprs.mark();
        let mut expands = false;
        loop {
            self.skip_space();
            if self.eat(close) {
                return Ok((self.open_exprs.close(first, self.arena), expands));
            }
            // Long lists are mostly of plain strings.
            if self.peek() == b'"'
                && let Some(end) = self.plain_string_end(self.at)
                && self.text.as_bytes().get(end) == Some(&b',')
            {
                self.open_exprs.push(self.plain_string(self.at, end));
                (self.at, expands) = (end + 1, false);
                continue;
            }
            let element = self.expression()?;
            let comma_is_optional = element.as_list().is_some() && close == "]";
            self.open_exprs.push(element);
            self.skip_space();
            expands = self.eat("...");
            self.skip_space();
            if !self.eat(",") && !comma_is_optional && self.peek() != close.as_bytes()[0] {
                return Err(self.expected(wanted));
            }
        }
    }

    fn number(&mut self) -> Expr<'a> {
        let start = self.at;
        let digits = |parser: &mut Self, radix| {
            parser.at += parser.rest().iter().take_while(|&&b| char::from(b).is_digit(radix)).count();
        };
        if self.eat("0x") || self.eat("0X") {
            digits(self, 16);
            return self.node(start, ExprKind::Number);
        }
        digits(self, 10);
        let after_dot = self.peek_at(1);
        if !after_dot.is_ascii_alphabetic() && !b"._*".contains(&after_dot) && self.eat(".") {
            digits(self, 10);
        }
        let sign = usize::from(matches!(self.peek_at(1), b'+' | b'-'));
        if matches!(self.peek(), b'e' | b'E') && self.peek_at(1 + sign).is_ascii_digit() {
            self.at += 1 + sign;
            digits(self, 10);
        }
        self.node(start, ExprKind::Number)
    }

    fn opens_for(&mut self) -> bool {
        let start = self.at;
        self.at += 1;
        self.skip_space();
        let found = self.eat_keyword("for") && {
            self.skip_space();
            self.at_word()
        };
        self.at = start;
        found
    }

    fn for_expression(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        let is_object = self.peek() == b'{';
        self.at += 1;
        self.skip_space();
        self.skip_word();
        let (variables, collection) = self.for_clause()?;
        self.expect(":", "`:`")?;
        let mut value = self.next_expression()?;
        let mut key = None;
        if is_object {
            self.expect("=>", "`=>`")?;
            key = Some(std::mem::replace(&mut value, self.next_expression()?));
            self.skip_space();
            self.eat("...");
        }
        self.skip_space();
        let condition = if self.eat_keyword("if") { Some(self.next_expression()?) } else { None };
        if is_object { self.expect("}", "`}`") } else { self.expect("]", "`]`") }?;
        let expr =
            self.node(start, ExprKind::For(self.arena.alloc(For { variables, collection, key, value, condition })));
        super::Node::Expr(&expr).mark_bound_names();
        Ok(expr)
    }

    /// Reads `key, value in collection`.
    pub fn for_clause(&mut self) -> Parsed<(&'a [&'a str], Expr<'a>)> {
        let mut variables = Vec::new();
        while variables.is_empty() || self.eat(",") {
            self.skip_space();
            if !self.at_word() {
                return Err(self.expected("a name"));
            }
            variables.push(self.word());
            self.skip_space();
        }
        if !self.eat_keyword("in") {
            return Err(self.expected("`in`"));
        }
        Ok((self.arena.alloc_slice_copy(&variables), self.next_expression()?))
    }
}
