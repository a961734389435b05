//! Reads the expressions and blocks that a codemod writes, and finds their holes.

use super::reader::{OrMistake, Reader, mistake};
use crate::declarative::snippet::{Own, Snippet, SnippetPart};
use crate::rewrite::quote;
use crate::syntax::{Call, Expr, ExprKind, Node, Precedence, Step};
use crate::text::{Span, indent_at};

/// The name that a snippet may use besides `self` and `option`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SnippetName {
    None,
    /// It must use this one.
    Old,
    Each,
    This,
}

impl Snippet {
    /// `source` is the text of the codemod file.
    pub fn read(reader: Reader<'_>, source: &str, expr: &Expr<'_>, names: SnippetName) -> OrMistake<Self> {
        let mut finder = HoleFinder { reader, source, names, holes: Vec::new() };
        finder.visit(Node::Expr(expr), None)?;
        let holes = finder.holes;
        match holes.iter().find(|(_, piece)| matches!(piece, SnippetPart::Old(_))) {
            None if names == SnippetName::Old => {
                return Err(mistake(expr, "`wrap` does not use the old value", "Put `old` where it belongs."));
            }
            Some((span, _)) if names != SnippetName::Old => {
                return Err(mistake(span, "there is no old value here", "`old` can be used only in `wrap`."));
            }
            _ => {}
        }
        let indent = indent_at(source, expr.span.start());
        let text = |span: Span| SnippetPart::Text(with_tabs(expr.slice(span), indent));
        let is_text = matches!(holes.as_slice(), [(span, SnippetPart::Text(_))] if *span == expr.span);
        let (mut pieces, mut done) = (Vec::new(), expr.span.head());
        for (span, hole) in holes {
            pieces.extend([text(done.gap_to(span)), hole]);
            done = span;
        }
        pieces.push(text(done.gap_to(expr.span.tail())));
        Ok(Self {
            pieces,
            is_hcl1_form: is_text || expr.is_hcl1_form(),
            is_term: expr.precedence() == Precedence::Term,
            takes_null: expr.descendants().any(handles_null),
        })
    }
}

fn handles_null(expr: &Expr<'_>) -> bool {
    let deals_with_it = |call: &Call<'_>| matches!(call.name, "coalesce" | "compact" | "merge" | "try");
    matches!(expr.kind, ExprKind::Null)
        || (expr.as_call().is_some_and(deals_with_it) && own_with_fallback(expr).is_none())
}

/// The two parts of `try(self.NAME, x)` or `try(provider.NAME, x)`.
fn own_with_fallback<'a>(expr: &'a Expr<'a>) -> Option<(&'a [Step<'a>], &'a Expr<'a>)> {
    let [first, fallback] = expr.args_of("try")? else { return None };
    let ("self" | "provider", steps) = first.as_traversal()? else { return None };
    let is_plain = steps.iter().all(|step| step.attribute().is_some());
    (is_plain && !fallback.descendants().any(|part| part.text == "old")).then_some((steps, fallback))
}

struct HoleFinder<'r> {
    reader: Reader<'r>,
    source: &'r str,
    names: SnippetName,
    holes: Vec<(Span, SnippetPart)>,
}

impl HoleFinder<'_> {
    fn visit(&mut self, node: Node<'_>, parent: Option<&Expr<'_>>) -> OrMistake<()> {
        if let Some(hole) = node.expr().map(|expr| self.hole(expr, parent)).transpose()?.flatten() {
            self.holes.push(hole);
            return Ok(());
        }
        let mut result = Ok(());
        node.each_child(|child| {
            if result.is_ok() {
                result = self.visit(child, node.expr());
            }
        });
        result
    }

    fn hole(&self, expr: &Expr<'_>, parent: Option<&Expr<'_>>) -> OrMistake<Option<(Span, SnippetPart)>> {
        if expr.is_heredoc() {
            return Err(mistake(expr, "a codemod cannot write a heredoc", "Write a string in quotes, with `\\n`."));
        }
        let needed = match parent.map(|parent| &parent.kind) {
            Some(ExprKind::Binary(..) | ExprKind::Unary(..)) => Precedence::Term,
            Some(ExprKind::Access(base, _)) if base.span == expr.span => Precedence::Term,
            Some(ExprKind::Conditional(_)) => Precedence::Or,
            _ => Precedence::Conditional,
        };
        let own = |steps: &[Step<'_>], fallback| {
            let steps = steps.iter().map(|step| (step.key().map(str::to_owned), expr.slice(step.span).to_owned()));
            let refuses_null =
                parent.is_some_and(|parent| parent.as_list().is_some() || parent.as_template().is_some());
            let is_of_provider = expr.args_of("try").is_some_and(|args| args[0].text.starts_with("provider"));
            Some((
                expr.span,
                SnippetPart::Own(Own { is_of_provider, steps: steps.collect(), needed, refuses_null, fallback }),
            ))
        };
        if let Some((steps, fallback)) = own_with_fallback(expr) {
            let names = if self.names == SnippetName::Old { SnippetName::None } else { self.names };
            return Ok(own(steps, Some(Box::new(Snippet::read(self.reader, self.source, fallback, names)?))));
        }
        let is_plain_string = expr.as_template().is_some_and(|template| template.parts.is_empty());
        let is_name = |name: &str| matches!(expr.kind, ExprKind::Name) && expr.text == name;
        Ok(match (expr.as_traversal(), self.reader.constant(expr)?) {
            (Some(("self", steps)), _) => own(steps, None),
            (Some(("each", [step, rest @ ..])), _) if self.names == SnippetName::Each => {
                let needed = if rest.is_empty() { needed } else { Precedence::Term };
                let piece =
                    if step.key() == Some("key") { SnippetPart::EachKey } else { SnippetPart::EachValue(needed) };
                Some((expr.span.through(step.span), piece))
            }
            (_, Some(text)) if !is_plain_string => Some((expr.span, SnippetPart::Text(quote(&text)))),
            _ if is_name("old") => Some((expr.span, SnippetPart::Old(needed))),
            _ if is_name("this") && self.names == SnippetName::This => Some((expr.span, SnippetPart::This)),
            _ => None,
        })
    }
}

/// Takes `indent` off the later lines, and makes a tab of each further level.
fn with_tabs(text: &str, indent: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().replace('\t', " ");
    lines.fold(first, |done, line| {
        let line = line.strip_prefix(indent).unwrap_or(line);
        let content = line.trim_start_matches([' ', '\t']);
        let levels = line[..line.len() - content.len()].replace('\t', "  ").len() / 2;
        format!("{done}\n{}{content}", "\t".repeat(levels))
    })
}
