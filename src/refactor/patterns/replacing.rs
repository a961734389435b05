//! Writes a replacement in the place of each match.

use super::matching::{Binding, Match, loop_variables, values_in};
use super::pattern::{Hole, Pattern, PatternError, as_written, sequence};
use super::position::{Position, with_parsed};
use super::term::Term;
use crate::module::{File, Module};
use crate::refactor::expressions::{Context, arguments, comments_above};
use crate::refactor::{Change, Obstacle, Outcome};
use crate::rewrite::{Style, quote};
use crate::syntax::{Expr, ExprKind, MAX_FILE_BYTES, MAX_NESTING, Node, is_identifier, is_word_character};
use crate::text::{Fix, Span, line_end};

const BY_HAND: &str = "Change it by hand, or put a `tfmod-ignore` comment above it.";

pub(crate) struct Rewrite {
    pattern: Pattern,
    replacement: Pattern,
}

impl Rewrite {
    pub fn parse(pattern: &str, replacement: &str) -> Result<Self, PatternError> {
        let (pattern, replacement) = (Pattern::parse(pattern)?, Pattern::parse_any(replacement)?);
        let is_bound = |hole: &Hole<'_>| hole.name() != "_" && pattern.holes().any(|(_, other)| other == *hole);
        if let Some((_, hole)) = replacement.holes().find(|(_, hole)| !is_bound(hole)) {
            let help = "Give each hole the name that it has in the pattern. In a shell, put both in single quotes.";
            return Err(PatternError::new(
                format!("the replacement uses `{hole}`, which the pattern does not fill"),
                help,
            ));
        }
        if let Some(hole) = replacement.quoted_holes().find(is_bound) {
            let message = format!("`{hole}` is plain text inside the replacement's string");
            return Err(PatternError::new(message, format!("Write `${{{hole}}}` there.")));
        }
        Ok(Self { pattern, replacement })
    }

    /// One change, with this message, for each outermost match in a file.
    pub fn in_file<'a>(&self, module: Module<'a>, file: &'a File, message: &str) -> Vec<Outcome<Change>> {
        let mut all = Vec::new();
        for (argument, place) in arguments(file).into_iter().filter(|(_, place)| *place != Context::Syntax) {
            let writer = ReplacementWriter { rewrite: self, module, file, place };
            for (term, found) in writer.outermost(Term::of(&argument.value)) {
                all.push(writer.fix(term, &found).map(|fix| Change::new(term.span(), message, fix)));
            }
        }
        all
    }

    /// Whether a second run would match what the first wrote, and so never end.
    pub fn repeats_itself(&self) -> bool {
        let mut pending = vec![Term::of(self.replacement.expr())];
        while let Some(term) = pending.pop() {
            if Match::by_form(&self.pattern, term).is_some() {
                return true;
            }
            pending.extend(term.parts());
        }
        false
    }
}

#[derive(Clone, Copy)]
struct ReplacementWriter<'r, 'a> {
    rewrite: &'r Rewrite,
    module: Module<'a>,
    file: &'a File,
    place: Context,
}

/// New text, and the comments of the old text that it does not hold.
#[derive(Default)]
struct NewText {
    text: String,
    loose_comments: Vec<Span>,
}

impl<'r, 'a> ReplacementWriter<'r, 'a> {
    fn outermost(self, within: Term<'a>) -> Vec<(Term<'a>, Match<'r, 'a>)> {
        let (mut pending, mut all) = (vec![within], Vec::new());
        while let Some(term) = pending.pop() {
            match Match::of(self.module, &self.rewrite.pattern, term) {
                Some(found) => all.push((term, found)),
                None => pending.extend(values_in(term).into_iter().rev()),
            }
        }
        all
    }

    fn fix(self, term: Term<'a>, found: &Match<'r, 'a>) -> Outcome<Fix> {
        let mut written = self.replacement(term, found, 0)?;
        written.text = self.fitted_in_code(term, written.text)?;
        if written.text == term.text() {
            return Ok(Fix::default());
        }
        // `f(x)if y` needs no blank before its keyword, and `x` does.
        if written.text.ends_with(is_word_character)
            && self.file.text()[term.span().end()..].starts_with(char::is_alphabetic)
        {
            written.text.push(' ');
        }
        written.loose_comments.sort();
        written.loose_comments.dedup();
        Ok(comments_above(self.file, term.span(), &written.loose_comments).and(Fix::replace(term.span(), written.text)))
    }

    fn fitted_in_code(self, term: Term<'a>, text: String) -> Outcome<String> {
        let span = term.span();
        let position = match self.module.parent(term.whole) {
            Some(parent) if term.is_whole() => Position::under(parent, span),
            _ => Position::BeforeStep,
        };
        let ends_line = self.file.text()[span.end()..line_end(self.file.text(), span.end())].is_empty();
        let refusal = with_parsed(&text, |new| (self.place.refusal(new), new.is_heredoc()));
        match refusal {
            None => Err(not_written(span, "the result would not be valid HCL")),
            Some((Some(why), _)) => Err(not_written(span, why)),
            Some((None, true)) if ends_line && position == Position::Alone => Ok(text),
            Some((None, _)) => Ok(position.fit(text, Style::of(self.file))),
        }
    }

    /// The replacement with its holes filled. `depth` counts the matches round this one.
    fn replacement(self, term: Term<'a>, found: &Match<'r, 'a>, depth: usize) -> Outcome<NewText> {
        let (replacement, span) = (&self.rewrite.replacement, term.span());
        if depth > MAX_NESTING {
            return Err(not_written(span, &format!("more than {MAX_NESTING} matches stand inside one another")));
        }
        self.check_names(term, found)?;
        let style = Style::of(self.file);
        let own_text = |text: &str| as_written(text).replace("\r\n", "\n").replace('\n', style.newline);
        let (mut written, mut done, mut carried) = (NewText::default(), 0, Vec::new());
        for (at, hole) in replacement.holes() {
            written.text += &own_text(&replacement.text()[done..at]);
            done = replacement.end_of_hole(at);
            let Some(binding) = found.get(hole.name()) else { continue };
            let filling = self.filling(at, binding, span, depth, &mut carried)?;
            // Where `$$$NAME` stands for nothing, one of its commas goes too.
            if filling.text.is_empty() {
                match replacement.text()[done..].trim_start().strip_prefix(',') {
                    Some(rest) => done = replacement.text().len() - rest.trim_start().len(),
                    None => written.text.truncate(written.text.trim_end().trim_end_matches(',').len()),
                }
            }
            written.text += &filling.text;
            written.loose_comments.extend(filling.loose_comments);
            if written.text.len() > MAX_FILE_BYTES {
                return Err(not_written(span, "the result would be too large"));
            }
        }
        written.text += &own_text(&replacement.text()[done..]);
        let is_loose = |comment: &&Span| !carried.iter().any(|part: &Span| part.contains(**comment));
        written.loose_comments.extend(self.file.comments_in(span).iter().filter(is_loose));
        Ok(written)
    }

    /// What goes into the replacement's hole at `at`. The code that it repeats is added to `carried`.
    fn filling(
        self,
        at: usize,
        binding: Binding<'a>,
        matched: Span,
        depth: usize,
        carried: &mut Vec<Span>,
    ) -> Outcome<NewText> {
        let plain = |text: &str| Ok(NewText { text: text.to_owned(), ..NewText::default() });
        let path = self.rewrite.replacement.path_to(at);
        let (hole, parent) = match path[..] {
            [.., Node::Item(entry)] => (entry.key().span, Some(Node::Item(entry))),
            [ref above @ .., Node::Expr(expr)] if Hole::of(expr).is_some() => (expr.span, above.last().copied()),
            // It is the name of an attribute, a function or a loop's variable.
            _ => {
                let is_name = |word: &&str| word.split("::").all(is_identifier);
                let is_variable = matches!(binding, Binding::Value(term) if matches!(term.base.kind, ExprKind::Name));
                let name = binding.word().filter(is_name);
                return match name {
                    Some(name) if !is_variable => plain(name),
                    _ => Err(not_written(matched, "the replacement needs a name where this has another value")),
                };
            }
        };
        let position = parent.map_or(Position::Alone, |parent| Position::under(parent, hole));
        match binding {
            Binding::Key(key) if position == Position::Key => plain(key),
            Binding::Key(key) => plain(&quote(key)),
            Binding::Name(name) => plain(&position.fit(name.to_owned(), Style::of(self.file))),
            Binding::Value(term) => {
                carried.push(term.span());
                let mut written = self.with_inner_matches(term.span(), &[term], depth)?;
                // The whole result is fitted to its place in the code.
                if parent.is_some() {
                    written.text = position.fit(written.text, Style::of(self.file));
                }
                Ok(written)
            }
            Binding::Many(holder, elements) => {
                let (Some(first), Some(last)) = (elements.first(), elements.last()) else { return plain("") };
                let is_alone = parent.and_then(Node::expr).and_then(sequence).is_some_and(|all| all.len() == 1);
                let is_all = sequence(holder).is_some_and(|all| all.len() == elements.len());
                let expands = holder.as_call().is_some_and(|call| call.expands);
                // All that is between the brackets goes along if it can, with its lines and comments.
                let span = match self.file.find_in_code(holder.span, if holder.as_list().is_some() { '[' } else { '(' })
                {
                    Some(open) if is_alone && is_all && !expands => open.with(open.end()..holder.span.end() - 1),
                    _ => first.span.through(last.span),
                };
                carried.push(span);
                let mut written =
                    self.with_inner_matches(span, &elements.iter().map(Term::of).collect::<Vec<_>>(), depth)?;
                if last.is_heredoc() && span.end() == last.span.end() {
                    written.text += Style::of(self.file).newline;
                }
                Ok(written)
            }
        }
    }

    /// The text of `span`, with the matches in its `terms` rewritten.
    fn with_inner_matches(self, span: Span, terms: &[Term<'a>], depth: usize) -> Outcome<NewText> {
        let (mut written, mut done) = (NewText::default(), span.head());
        for (term, found) in terms.iter().flat_map(|term| self.outermost(*term)) {
            let inner = self.replacement(term, &found, depth + 1)?;
            written.text += self.module.text(done.gap_to(term.span()));
            written.text += &if term.span() == span { inner.text } else { self.fitted_in_code(term, inner.text)? };
            written.loose_comments.extend(inner.loose_comments);
            done = term.span();
        }
        written.text += self.module.text(done.gap_to(span.tail()));
        Ok(written)
    }

    /// Every name must mean after the rewrite what it meant before, or what the replacement meant by it.
    fn check_names(self, term: Term<'a>, found: &Match<'r, 'a>) -> Outcome {
        let Rewrite { pattern, replacement } = self.rewrite;
        let span = term.span();
        let variables_at = |within: &'r Pattern, at: usize| -> Vec<&str> {
            let names = loop_variables(&within.path_to(at), within.expr().span.with(at..at + 1)).into_iter();
            names
                .map(|name| Hole::named(name).and_then(|hole| found.get(hole.name())?.word()).unwrap_or(name))
                .collect()
        };
        let captured =
            |name: &str| not_written(span, &format!("`{name}` would mean a loop's variable, or no longer mean it"));

        for name in Term::of(replacement.expr()).names().filter(|name| Hole::of(name).is_none()) {
            let is_own = variables_at(replacement, name.span.start()).contains(&name.text);
            let is_from_pattern = found.outer_names().any(|other| other.text == name.text);
            if !is_own && !is_from_pattern && self.module.binds_at(span, name.text) {
                return Err(captured(name.text));
            }
        }
        for (at, hole) in replacement.holes() {
            let terms: Vec<Term<'a>> = match found.get(hole.name()) {
                Some(Binding::Value(term)) => vec![term],
                Some(Binding::Many(_, elements)) => elements.iter().map(Term::of).collect(),
                _ => continue,
            };
            let first_use = pattern.holes().find(|(_, other)| *other == hole);
            let before = first_use.map(|(at, _)| variables_at(pattern, at)).unwrap_or_default();
            let after = variables_at(replacement, at);
            if before == after {
                continue;
            }
            for term in terms {
                let is_inner = |name: &Expr<'_>| {
                    let above = self.module.path_to(name).filter(|node| term.span().contains(node.span()));
                    loop_variables(&above.collect::<Vec<_>>(), name.span).contains(&name.text)
                };
                let changes =
                    |name: &&Expr<'_>| before.contains(&name.text) != after.contains(&name.text) && !is_inner(name);
                if let Some(name) = term.names().find(changes) {
                    return Err(captured(name.text));
                }
            }
        }
        Ok(())
    }
}

fn not_written(span: Span, why: &str) -> Obstacle {
    Obstacle::new(span, format!("this is not rewritten: {why}"), BY_HAND)
}
