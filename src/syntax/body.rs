//! Reads files, blocks and objects.

use super::cursor::{LineBreak, Parsed, Parser};
use super::error::Problem;
use super::{Body, Expr, ExprKind, Form, Item, Tree};

/// What a key may be. Only between braces can it be any expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keys {
    Literal,
    Computed,
}

impl<'a> Parser<'a> {
    pub fn file(mut self) -> Parsed<Tree<'a>> {
        let items = self.items(Keys::Literal)?;
        if !self.at_end() {
            return Err(self.expected("a block or an argument, not this `}`"));
        }
        let body = Body { span: self.span(0, self.at), items };
        Ok(Tree { body, comments: self.comments, reading: self.reading, readings_part_at: self.readings_part_at })
    }

    /// Reads `{ … }`.
    pub fn object(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        self.at += 1;
        let items = self.nested(LineBreak::Ends, |parser| parser.items(Keys::Computed))?;
        if !self.eat("}") {
            return Err(self.error(start, Problem::Unclosed("`{`")));
        }
        Ok(self.node(start, ExprKind::Object(Body { span: self.span(start, self.at), items })))
    }

    fn items(&mut self, keys: Keys) -> Parsed<&'a [Item<'a>]> {
        let first = self.open_items.mark();
        loop {
            self.skip_space();
            if self.at_end() || self.peek() == b'}' {
                return Ok(self.open_items.close(first, self.arena));
            }
            self.item(keys)?;
        }
    }

    /// Adds one item to those that are open. Returning it would copy it twice more.
    fn item(&mut self, keys: Keys) -> Parsed<()> {
        let key = self.key(keys)?;
        let first_label = self.open_exprs.mark();
        let assign = loop {
            self.skip_space();
            let label = match self.peek() {
                b'=' | b':' => {
                    self.at += 1;
                    break Some(self.span(self.at - 1, self.at));
                }
                b'{' => break None,
                _ if key.word().is_none() && key.as_template().is_none_or(|template| template.form != Form::Quoted) => {
                    return Err(self.expected("`=`"));
                }
                b'"' => self.quoted()?,
                _ if self.at_word() => self.dotted_name(),
                _ => return Err(self.expected("`=` or `{`")),
            };
            self.open_exprs.push(label);
        };
        let labels = self.open_exprs.close(first_label, self.arena);
        self.skip_space();
        if assign.is_some() && !labels.is_empty() && self.peek() != b'{' {
            return Err(self.error(key.span.end(), Problem::Expected("`=` or `{`")));
        }
        let value = if assign.is_some() { self.expression()? } else { self.object()? };
        self.skip_space();
        let comma = self.eat(",").then(|| self.span(self.at - 1, self.at));
        let (span, name) = (key.span.through(value.span), key.word().unwrap_or_default());
        let item = self.open_items.push(Item { span, name, key, labels, assign, value, comma });
        if item.is_dynamic() {
            super::Node::Item(item).mark_bound_names();
        }
        Ok(())
    }

    #[inline(always)]
    fn key(&mut self, keys: Keys) -> Parsed<Expr<'a>> {
        let start = self.at;
        if self.at_word() {
            let name = self.dotted_name();
            self.skip_space();
            let continues = match (self.peek(), self.peek_at(1)) {
                (b'=', b'=') | (b':', b':') => true,
                (next, _) => b"([.?+-*/%<>!&|".contains(&next),
            };
            if keys == Keys::Literal || !continues {
                return Ok(name);
            }
            self.at = start;
        }
        match self.peek() {
            _ if keys == Keys::Computed => self.expression(),
            b'"' => self.quoted(),
            _ => Err(self.expected("a block or an argument")),
        }
    }

    #[inline(always)]
    fn dotted_name(&mut self) -> Expr<'a> {
        let start = self.at;
        self.word();
        while self.peek_at(1) != b'*' && self.eat(".") {
            self.word();
        }
        self.node(start, ExprKind::Name)
    }
}
