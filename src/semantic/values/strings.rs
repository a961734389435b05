//! Takes a string apart into the literals that it is built from, for what must know where its text is written.

use std::borrow::Cow;

use super::budget::Budget;
use crate::module::Module;
use crate::syntax::{Expr, ExprKind, Form, Item, PartKind, Target};
use crate::text::Span;

/// Whether the default of a variable counts as its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defaults {
    Ignored,
    /// It does for a `const` variable that nothing in the repository sets. Only such a one can be part of a `source`.
    OfConstants,
    /// It does where nothing in the repository sets the variable.
    WhereUnset,
}

pub(crate) enum StringPart<'a> {
    Literal {
        /// The string that holds it.
        string: &'a Expr<'a>,
        span: Span,
        /// The locals and variables through which it is read, outermost first.
        through: Vec<&'a Item<'a>>,
    },
    /// Only a run would show its text.
    Computed(&'a Expr<'a>),
}

impl<'a> StringPart<'a> {
    /// The value of a literal, with its escapes read.
    pub fn value(&self) -> Option<Cow<'a, str>> {
        match self {
            Self::Literal { string, span, .. } => string.literal_at(*span),
            Self::Computed(_) => None,
        }
    }
}

impl<'a> Module<'a> {
    /// Follows templates, locals and `format("%s…")`. The `~` of a `pathexpand()` stays in the text.
    pub fn string_parts(self, expr: &'a Expr<'a>, defaults: Defaults) -> Vec<StringPart<'a>> {
        let mut reader =
            StringPartFinder { module: self, defaults, budget: Budget::new(), through: Vec::new(), parts: Vec::new() };
        reader.read(expr, 0);
        reader.parts
    }
}

struct StringPartFinder<'a> {
    module: Module<'a>,
    defaults: Defaults,
    budget: Budget,
    through: Vec<&'a Item<'a>>,
    parts: Vec<StringPart<'a>>,
}

impl<'a> StringPartFinder<'a> {
    fn read(&mut self, expr: &'a Expr<'a>, depth: usize) {
        let expr = expr.unwrapped();
        if depth >= Budget::DEPTH || !self.budget.spend(16 + self.through.len()) {
            return self.parts.push(StringPart::Computed(expr));
        }
        match (&expr.kind, expr.args_of("format"), expr.args_of("pathexpand")) {
            (ExprKind::Template(template), ..) if !template.form.is_heredoc() => {
                let mut parts = template.parts.iter();
                for literal in template.literals() {
                    self.add_literal(expr, literal);
                    match parts.next().map(|part| &part.kind) {
                        Some(PartKind::Interpolation(inner)) => self.read(inner, depth + 1),
                        Some(_) => self.parts.push(StringPart::Computed(expr)),
                        None => {}
                    }
                }
            }
            (_, Some([pattern, values @ ..]), _) => self.read_format(expr, pattern, values, depth),
            (_, _, Some([path])) => self.read(path, depth + 1),
            _ => match self.definition_of(expr) {
                Some((definition, value)) => {
                    self.through.push(definition);
                    self.read(value, depth + 1);
                    self.through.pop();
                }
                None => self.parts.push(StringPart::Computed(expr)),
            },
        }
    }

    fn read_format(&mut self, call: &'a Expr<'a>, pattern: &'a Expr<'a>, values: &'a [Expr<'a>], depth: usize) {
        let template =
            pattern.as_template().filter(|template| template.form == Form::Quoted && template.parts.is_empty());
        let Some(mut rest) = template.map(|template| template.content) else {
            return self.parts.push(StringPart::Computed(call));
        };
        let text = pattern.slice(rest);
        if text.matches('%').count() != values.len() || text.matches("%s").count() != values.len() {
            return self.parts.push(StringPart::Computed(call));
        }
        for (literal, value) in text.split("%s").zip(values) {
            let end = rest.start() + literal.len();
            self.add_literal(pattern, rest.with(rest.start()..end));
            self.read(value, depth + 1);
            rest = rest.with(end + "%s".len()..rest.end());
        }
        self.add_literal(pattern, rest);
    }

    fn add_literal(&mut self, string: &'a Expr<'a>, span: Span) {
        self.parts.push(StringPart::Literal { string, span, through: self.through.clone() });
    }

    /// The local or the variable that an expression names, with its value.
    fn definition_of(&self, expr: &'a Expr<'a>) -> Option<(&'a Item<'a>, &'a Expr<'a>)> {
        let (module, reference) = (self.module, expr.as_reference()?);
        match (reference.target, reference.rest) {
            (Target::Local(name), []) => module.local_for(expr, name).map(|local| (local, &local.value)),
            (Target::Variable(name), [])
                if (self.defaults == Defaults::WhereUnset
                    || (self.defaults == Defaults::OfConstants && module.has_flag(reference.target, "const")))
                    && !module.is_variable_set(name) =>
            {
                module.declaration(reference.target).zip(module.argument(reference.target, "default"))
            }
            _ => None,
        }
    }
}
