//! Reads files, blocks and objects.

use super::cursor::{LineBreak, Parsed, Parser};
use super::error::Problem;
use super::tree::Punctuation;
use super::{Body, Expr, ExprKind, Form, Item, Reading, Tree};

/// What a key may be. Only between braces can it be any expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AllowedKeys {
    Literal,
    Computed,
}

impl<'a> Parser<'a> {
    pub fn file(mut self) -> Parsed<Tree<'a>> {
        while self.at_item() {
            self.item(AllowedKeys::Literal)?;
        }
        self.into_tree()
    }

    /// Takes the open items for those of the file.
    pub fn into_tree(mut self) -> Parsed<Tree<'a>> {
        if !self.at_end() {
            return Err(self.expected("a block or an argument, not this `}`"));
        }
        let items = self.open_items.close(0, self.arena);
        items.iter().filter_map(|block| block.label(0)).for_each(|label| self.summary.add_name(label));
        self.summary.note_comments(self.text, &self.comments);
        let body = self.body(0, items);
        let blocks_stand_alone =
            self.reading == Reading::Hcl2 && self.readings_part_at.is_none() && !self.has_retried();
        Ok(Tree {
            body,
            comments: self.comments,
            traversals: self.traversals,
            summary: self.summary,
            reading: self.reading,
            readings_part_at: self.readings_part_at,
            blocks_stand_alone,
        })
    }

    /// Reads `{ … }`.
    pub fn object(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        self.at += 1;
        let items = self.nested(LineBreak::Ends, Self::entries)?;
        if !self.eat("}") {
            return Err(self.error(start, Problem::Unclosed("`{`")));
        }
        let body = self.body(start, items);
        Ok(self.node(start, ExprKind::Object(self.arena.alloc(body))))
    }

    /// Reads `{ … }` where it is an expression.
    pub fn object_value(&mut self) -> Parsed<Expr<'a>> {
        let object = self.object()?;
        self.summary.may_hold_block_in_value |=
            object.as_object().is_some_and(|body| body.items.iter().any(Item::is_block));
        Ok(object)
    }

    /// The body from `start` to the cursor.
    #[inline(always)]
    fn body(&mut self, start: usize, items: &'a [Item<'a>]) -> Body<'a> {
        items.iter().for_each(|item| self.summary.add_name(item.name));
        Body::new(self.span(start, self.at), items)
    }

    fn entries(&mut self) -> Parsed<&'a [Item<'a>]> {
        let first = self.open_items.mark();
        while self.at_item() {
            self.item(AllowedKeys::Computed)?;
        }
        Ok(self.open_items.close(first, self.arena))
    }

    /// Skips to the next token, and says whether the body goes on there.
    #[inline(always)]
    pub fn at_item(&mut self) -> bool {
        self.skip_space();
        !self.at_end() && self.peek() != b'}'
    }

    /// Adds one item to those that are open. Returning it would copy it twice more.
    pub fn item(&mut self, keys: AllowedKeys) -> Parsed<()> {
        if self.plain_item()? { Ok(()) } else { self.any_item(keys) }
    }

    #[inline(never)]
    pub fn any_item(&mut self, keys: AllowedKeys) -> Parsed<()> {
        let key = self.key(keys)?;
        let first_label = self.open_exprs.mark();
        let assign = loop {
            self.skip_space();
            let label = match self.peek() {
                b'=' | b':' => {
                    self.at += 1;
                    break Some(self.at);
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
        self.add_item(key, labels, assign.map_or(Punctuation::NONE, Punctuation::ending_at), value);
        Ok(())
    }

    /// Reads the comma after an item, and adds the item to those that are open.
    #[inline(always)]
    pub fn add_item(&mut self, key: Expr<'a>, labels: &'a [Expr<'a>], assign: Punctuation, value: Expr<'a>) {
        let (span, name, comma) = (key.span.through(value.span), key.word().unwrap_or_default(), self.comma());
        let key_node = (!matches!(key.kind, ExprKind::Name)).then(|| &*self.arena.alloc(key));
        let item = self.open_items.push(Item { span, name, key_node, labels, assign, value, comma });
        if item.is_dynamic() {
            super::Node::Item(item).mark_bound_names();
        }
    }

    /// Reads the comma after an item, if it has one.
    #[inline(always)]
    pub fn comma(&mut self) -> Punctuation {
        // Nearly every item ends its line.
        self.skip_gap(LineBreak::IsBlank);
        if self.eat(",") { Punctuation::ending_at(self.at) } else { Punctuation::NONE }
    }

    #[inline(always)]
    fn key(&mut self, keys: AllowedKeys) -> Parsed<Expr<'a>> {
        let start = self.at;
        if self.at_word() {
            let name = self.dotted_name();
            self.skip_space();
            let continues = match (self.peek(), self.peek_at(1)) {
                (b'=', b'=') | (b':', b':') => true,
                (b'=' | b'"' | b'{', _) => false,
                (next, _) => b"([.?+-*/%<>!&|".contains(&next),
            };
            if keys == AllowedKeys::Literal || !continues {
                return Ok(name);
            }
            self.at = start;
        }
        match self.peek() {
            _ if keys == AllowedKeys::Computed => self.expression(),
            b'"' => self.quoted(),
            _ => Err(self.expected("a block or an argument")),
        }
    }

    #[inline(always)]
    fn dotted_name(&mut self) -> Expr<'a> {
        let start = self.at;
        self.skip_word();
        while self.peek_at(1) != b'*' && self.eat(".") {
            self.skip_word();
        }
        self.node(start, ExprKind::Name)
    }
}
