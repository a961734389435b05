//! Reads strings, heredocs and what is interpolated in them.

use super::cursor::{LineBreak, Parsed, Parser};
use super::error::Problem;
use super::{Expr, ExprKind, Form, Part, PartKind, Reading, Template};
use crate::text::{length_until, line_end, next_line_start};

impl<'a> Parser<'a> {
    pub fn quoted(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        self.at += 1;
        let first = self.open_parts.mark();
        let mut form = Form::Quoted;
        loop {
            self.at += length_until(self.rest(), *b"\"\\\n$%");
            match self.peek() {
                b'"' => break,
                b'\\' if matches!(self.peek_at(1), b'"' | b'\\') => self.at += 2,
                b'\\' => self.at += 1,
                b'$' | b'%' => self.add_part(Form::Quoted)?,
                // 0.11 let a string inside `${…}` run over lines.
                b'\n' if self.reading == Reading::Hcl1 && self.in_interpolation => self.at += 1,
                b'\n' if form == Form::BrokenLines || self.opens_user_data(start) => {
                    form = Form::BrokenLines;
                    self.at += 1;
                }
                _ => return Err(self.error(start, Problem::Unclosed("string"))),
            }
        }
        let content = self.span(start + 1, self.at);
        self.at += 1;
        if form == Form::BrokenLines && !self.ends_line() {
            return Err(self.error(start, Problem::Unclosed("string")));
        }
        let parts = self.open_parts.close(first, self.arena);
        Ok(self.template(start, Template { form, content, parts }))
    }

    /// Raw line breaks are read only in a start-up script. Elsewhere a quote is missing.
    fn opens_user_data(&self, quote: usize) -> bool {
        let before = self.text[..quote].trim_end().strip_suffix('=').map(str::trim_end);
        before
            .is_some_and(|key| ["user_data", "custom_data", "user_data_base64"].iter().any(|name| key.ends_with(name)))
    }

    fn ends_line(&self) -> bool {
        let rest = self.text[self.at..line_end(self.text, self.at)].trim_start();
        rest.is_empty() || rest.starts_with('#') || rest.starts_with("//")
    }

    pub fn bare_interpolation(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        let part = self.interpolation(Form::Quoted)?;
        let template = Template { form: Form::Bare, content: part.span, parts: self.arena.alloc([part]) };
        Ok(self.template(start, template))
    }

    /// Reads `'…'` or `\"…\"`.
    pub fn misquoted(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        let (quote, form) =
            if self.peek() == b'\'' { ("'", Form::SingleQuoted) } else { ("\\\"", Form::EscapedQuotes) };
        self.at += quote.len();
        let first = self.open_parts.mark();
        while !self.eat(quote) {
            match self.peek() {
                _ if self.at_end() || self.peek() == b'\n' => {
                    return Err(self.error(start, Problem::Unclosed("string")));
                }
                b'$' => self.add_part(form)?,
                _ => self.at += 1,
            }
        }
        let content = self.span(start + quote.len(), self.at - quote.len());
        let parts = self.open_parts.close(first, self.arena);
        Ok(self.template(start, Template { form, content, parts }))
    }

    pub fn heredoc(&mut self) -> Parsed<Expr<'a>> {
        let start = self.at;
        self.at += 2;
        let form = if self.eat("-") { Form::IndentedHeredoc } else { Form::Heredoc };
        let marker = self.word();
        if marker.is_empty() || !(self.eat("\n") || self.eat("\r\n")) {
            return Err(self.expected("a marker, such as `<<EOT`, and then a line break with no space before it"));
        }
        let first = self.at;
        let Some(end) = self.heredoc_end(marker) else {
            return Err(self.error(start, Problem::Unclosed("heredoc")));
        };
        // Nothing inside may read past the closing marker.
        let whole = self.text;
        self.text = &whole[..end];
        let parts = self.heredoc_parts();
        self.text = whole;
        let template = Template { form, content: self.span(first, end), parts: parts? };
        self.at = end + marker.len();
        Ok(self.template(start, template))
    }

    /// Where the closing marker starts. HCL1 takes it at the end of any line, HCL2 only alone.
    fn heredoc_end(&mut self, marker: &str) -> Option<usize> {
        let mut start = self.at;
        while start < self.text.len() {
            let line = &self.text[start..line_end(self.text, start)];
            let trimmed = line.trim_end();
            if let Some(before) = trimmed.strip_suffix(marker) {
                let ends_modern = before.trim_start().is_empty();
                let ends_legacy = trimmed.len() == line.len();
                if ends_modern != ends_legacy {
                    self.readings_part(start + before.len());
                }
                if if self.reading == Reading::Hcl2 { ends_modern } else { ends_legacy } {
                    return Some(start + before.len());
                }
            }
            start = next_line_start(self.text, start);
        }
        None
    }

    fn heredoc_parts(&mut self) -> Parsed<&'a [Part<'a>]> {
        let first = self.open_parts.mark();
        while let Some(distance) = memchr::memchr2(b'$', b'%', self.rest()) {
            self.at += distance;
            let start = self.at;
            if self.attempt(|parser| parser.add_part(Form::Heredoc))?.is_err() {
                self.at = self.text.len();
                self.open_parts.push(Part { span: self.span(start, self.at), kind: PartKind::Malformed });
            }
        }
        Ok(self.open_parts.close(first, self.arena))
    }

    fn add_part(&mut self, form: Form) -> Parsed<()> {
        if let Some(part) = self.part(form)? {
            self.open_parts.push(part);
        }
        Ok(())
    }

    /// Reads a run of `$` or `%`, and the interpolation or directive that it opens, if any.
    fn part(&mut self, form: Form) -> Parsed<Option<Part<'a>>> {
        let sign = self.peek();
        let run = self.rest().iter().take_while(|&&b| b == sign).count();
        if self.peek_at(run) != b'{' {
            self.at += run;
            return Ok(None);
        }
        self.at += run - 1;
        let legacy = self.reading == Reading::Hcl1;
        // To 0.11 each `$$` is one `$`, so an odd run still interpolates. Before no expression, it can only be text.
        if sign == b'$' && run > 1 && run % 2 == 1 {
            let start = self.at;
            self.readings_part(start);
            if legacy && let Ok(expr) = self.try_interpolation(form)? {
                return Ok(Some(Part { span: self.span(start, self.at), kind: PartKind::Interpolation(expr) }));
            }
        }
        match (sign, run) {
            (b'$', 1) => return self.interpolation(form).map(Some),
            // HCL1 lets quotes and line breaks stand between the braces of an escaped `$${…}` too.
            (b'$', _) if legacy && form == Form::Quoted => {
                self.at =
                    balanced_end(self.text, self.at).ok_or_else(|| self.error(self.at, Problem::Unclosed("`${`")))?;
                return Ok(None);
            }
            (b'$', _)
                if form == Form::Quoted && self.rest().iter().find(|byte| b"}\"\n".contains(byte)) == Some(&b'"') =>
            {
                self.readings_part(self.at);
            }
            (b'%', 1) if !legacy => {
                if let Ok(directive) = self.attempt_braces(Self::directive)? {
                    self.readings_part(directive.span.start());
                    return Ok(Some(directive));
                }
            }
            _ => {}
        }
        self.at += 2;
        Ok(None)
    }

    fn interpolation(&mut self, form: Form) -> Parsed<Part<'a>> {
        let start = self.at;
        let kind = match self.try_interpolation(form)? {
            Ok(expr) => PartKind::Interpolation(expr),
            Err(error) => {
                let end = balanced_end(self.text, start);
                self.spend(end.unwrap_or(self.text.len()) - start)?;
                // Over several lines, a missing brace is likelier than text that was meant.
                let plausible = |&end: &usize| {
                    form != Form::Quoted || !self.text[start..end].contains('\n') || self.reading == Reading::Hcl1
                };
                self.at = end.filter(plausible).ok_or(error)?;
                PartKind::Malformed
            }
        };
        Ok(Part { span: self.span(start, self.at), kind })
    }

    /// 0.11 ended a `${…}` by counting braces, also those in what now reads as a comment or a string.
    fn try_interpolation(&mut self, form: Form) -> Parsed<Parsed<Expr<'a>>> {
        self.attempt_braces(|parser| {
            let (start, known) = (parser.at, parser.comments.len());
            let expr = parser.braced(Self::expression)?;
            let (comments, is_legacy) = (&parser.comments[known..], parser.reading == Reading::Hcl1);
            let may_differ = is_legacy || !comments.is_empty();
            let early_end = may_differ.then(|| balanced_end(&parser.text[..parser.at - 1], start)).flatten();
            let Some(end) = early_end else { return Ok(expr) };
            let is_in_comment = comments.iter().any(|comment| comment.range().contains(&(end - 1)));
            let stays_open =
                form == Form::Quoted && !parser.text[parser.at..line_end(parser.text, parser.at)].contains('"');
            if is_in_comment {
                parser.readings_part(start);
            }
            match is_legacy && (is_in_comment || stays_open) {
                true => Err(parser.error(end - 1, Problem::Expected("the end of the comment or string"))),
                false => Ok(expr),
            }
        })
    }

    /// Remembers a failure, or mistakes inside one another would take exponential time.
    fn attempt_braces<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Parsed<T>> {
        let place = (self.at, self.text.len());
        if let Some(error) = self.failed_braces.get(&place) {
            return Ok(Err(error.clone()));
        }
        let result = self.attempt(read)?;
        if let Err(error) = &result {
            self.failed_braces.insert(place, error.clone());
        }
        Ok(result)
    }

    fn directive(&mut self) -> Parsed<Part<'a>> {
        let start = self.at;
        let kind = self.braced(|parser| match parser.word() {
            "if" => parser.next_expression().map(|condition| PartKind::Directive(Some(condition))),
            "for" => parser.for_clause().map(|(variables, collection)| PartKind::For(variables, collection)),
            "else" | "endif" => Ok(PartKind::Directive(None)),
            "endfor" => Ok(PartKind::EndFor),
            _ => Err(parser.expected("a directive")),
        })?;
        Ok(Part { span: self.span(start, self.at), kind })
    }

    #[inline(always)]
    fn template(&mut self, start: usize, template: Template<'a>) -> Expr<'a> {
        let Template { form, content, parts } = template;
        self.summary.may_hold_sole_interpolation |= matches!(parts, [only] if only.span == content);
        self.summary.may_hold_mistaken_string |= matches!(form, Form::Bare | Form::SingleQuoted | Form::EscapedQuotes)
            || parts.iter().any(|part| matches!(part.kind, PartKind::Malformed));
        // A node that is only returned is built in place, and nearly every string has no loop.
        if !template.parts.iter().any(|part| matches!(part.kind, PartKind::For(..))) {
            return self.node(start, ExprKind::Template(template));
        }
        let expr = self.node(start, ExprKind::Template(template));
        super::Node::Expr(&expr).mark_bound_names();
        expr
    }

    /// Reads `${~ … ~}` or `%{~ … ~}`.
    fn braced<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.at += 2;
        self.eat("~");
        self.skip_space();
        let outer = std::mem::replace(&mut self.in_interpolation, true);
        let inner = self.nested(LineBreak::IsBlank, read);
        self.in_interpolation = outer;
        let inner = inner?;
        self.skip_space();
        self.eat("~");
        self.expect("}", "`}`")?;
        Ok(inner)
    }
}

/// The end of the `${…}` at `start`, by counting braces as HCL1 does.
fn balanced_end(text: &str, start: usize) -> Option<usize> {
    let mut open = 0usize;
    let length = text.as_bytes()[start + 1..].iter().position(|&byte| {
        open += usize::from(byte == b'{');
        open -= usize::from(byte == b'}');
        open == 0
    })?;
    Some(start + length + 2)
}
