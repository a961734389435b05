//! An expression or a block that a codemod writes, with holes for `old`, `self.NAME`, `each` and `this`.

use crate::module::{File, Module};
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{Style, as_operand};
use crate::syntax::{Expr, Item, Precedence};

#[derive(Clone)]
pub(crate) struct Snippet {
    pub pieces: Vec<SnippetPart>,
    /// HCL1 reads it outside `"${…}"`.
    pub is_hcl1_form: bool,
    /// It needs no parentheses inside another expression.
    pub is_term: bool,
    /// It has its own answer to a null.
    pub takes_null: bool,
}

#[derive(Clone)]
pub(crate) enum SnippetPart {
    /// In the form that [`Style::lay_out`] takes.
    Text(String),
    /// A hole, and how tightly what fills it must bind.
    Old(Precedence),
    Own(Own),
    This,
    EachKey,
    EachValue(Precedence),
}

/// `self.NAME`, with the steps that follow.
#[derive(Clone)]
pub(crate) struct Own {
    /// It is `provider.NAME`, an argument of the `provider` block that the selected block uses.
    pub is_of_provider: bool,
    /// The name in each step, if it has one, and its text.
    pub steps: Vec<(Option<String>, String)>,
    pub needed: Precedence,
    /// It stands in a list or a string, where a null is an error.
    pub refuses_null: bool,
    /// The `x` of `try(self.NAME, x)`.
    pub fallback: Option<Box<Snippet>>,
}

/// What fills the holes of a snippet.
#[derive(Clone, Copy)]
pub(crate) struct Fillings<'f> {
    /// The block that `self` names.
    pub holder: &'f Item<'f>,
    pub old: Option<&'f Expr<'f>>,
    pub this: &'f str,
    pub each_key: &'f str,
    pub each_value: (&'f str, Precedence),
    /// What stands for an argument that is not set. With `None`, that is an obstacle.
    pub unset: Option<&'static str>,
    /// The path from `holder` to the argument that gets the text.
    pub written_at: &'f [String],
    pub provider: Option<&'f Item<'f>>,
    /// It tells which values may be null, and so need their fallback.
    pub module: Option<Module<'f>>,
}

impl<'f> Fillings<'f> {
    pub fn of(holder: &'f Item<'f>) -> Self {
        Self {
            holder,
            old: None,
            this: "",
            each_key: "",
            each_value: ("", Precedence::Term),
            unset: None,
            written_at: &[],
            provider: None,
            module: None,
        }
    }
}

impl Snippet {
    pub fn of_keyword(keyword: &str) -> Self {
        Self {
            pieces: vec![SnippetPart::Text(keyword.to_owned())],
            is_hcl1_form: true,
            is_term: true,
            takes_null: false,
        }
    }

    /// Its text, where that is the same in every place: one line with no holes.
    pub fn fixed_line(&self) -> Option<&str> {
        let [SnippetPart::Text(text)] = self.pieces.as_slice() else { return None };
        (!text.contains(['\n', '\t'])).then_some(text)
    }

    /// The text for a place whose line has `indent`. `holder` is the block that `self` names.
    pub fn render(&self, file: &File, holder: &Item<'_>, old: Option<&Expr<'_>>, indent: &str) -> Outcome<String> {
        self.fill(file, Fillings { old, ..Fillings::of(holder) }, indent)
    }

    pub fn fill(&self, file: &File, fillings: Fillings<'_>, indent: &str) -> Outcome<String> {
        if let Some(line) = self.fixed_line() {
            return Ok(line.to_owned());
        }
        let style = Style::of(file);
        let placed = |filling: &Expr<'_>, needed: Precedence| {
            let filling = if self.is_hcl1_form { filling } else { filling.sole_interpolation().unwrap_or(filling) };
            if filling.is_heredoc() {
                [filling.text, style.newline, indent].concat()
            } else if filling.precedence() < needed {
                as_operand(filling, filling.text)
            } else {
                filling.text.to_owned()
            }
        };
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                SnippetPart::Text(lines) => {
                    // A piece may end with the indentation of the next one's line.
                    let laid = style.lay_out(&format!("{lines}."), indent);
                    text += laid.strip_suffix('.').unwrap_or(&laid);
                }
                SnippetPart::This => text += fillings.this,
                SnippetPart::EachKey => text += fillings.each_key,
                SnippetPart::EachValue(needed) => match fillings.each_value {
                    (value, binds) if binds < *needed => text += &format!("({value})"),
                    (value, _) => text += value,
                },
                SnippetPart::Old(needed) => {
                    text += &placed(fillings.old.ok_or_else(|| Obstacle::internal(fillings.holder.header()))?, *needed);
                }
                SnippetPart::Own(own) => {
                    let found = match fillings.provider {
                        Some(provider) if own.is_of_provider => own.find(provider, &[])?,
                        None if own.is_of_provider => None,
                        _ => own.find(fillings.holder, fillings.written_at)?,
                    };
                    // The provider takes an empty string for none.
                    let found = found.filter(|(value, _)| !own.is_of_provider || value.text != "\"\"");
                    match (found, &own.fallback, fillings.unset) {
                        (Some((value, rest)), None, _) => text += &own.with_rest(value, rest, placed),
                        (Some((value, rest)), Some(fallback), _) if value.text != "null" => {
                            let (given, other) =
                                (own.with_rest(value, rest, placed), fallback.fill(file, fillings, indent)?);
                            let may_be_null =
                                other != "null" && fillings.module.is_some_and(|module| module.may_be_null(value));
                            text += &if may_be_null { format!("coalesce({given}, {other})") } else { given };
                        }
                        (_, Some(fallback), _) if fallback.is_term => text += &fallback.fill(file, fillings, indent)?,
                        (_, Some(fallback), _) => text += &format!("({})", fallback.fill(file, fillings, indent)?),
                        (None, None, Some(unset)) => text += unset,
                        (None, None, None) => {
                            let message = format!("`{}` is not set here", own.path());
                            return Err(Obstacle::new(fillings.holder.header(), message, "Set it first."));
                        }
                    }
                }
            }
        }
        Ok(text)
    }

    /// Whether it reads an argument that is not set, and has no fallback for it.
    pub fn lacks_a_value<'h>(&self, holder: &'h Item<'h>) -> bool {
        self.own_holes().any(|own| own.fallback.is_none() && matches!(own.find(holder, &[]), Ok(None)))
    }

    pub fn reads_provider(&self) -> bool {
        self.own_holes().any(|own| own.is_of_provider)
    }

    pub fn reads_each_key(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, SnippetPart::EachKey))
    }

    /// The arguments and nested blocks of the selected block that it reads.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        self.own_holes().filter(|own| !own.is_of_provider).filter_map(|own| own.steps.first()?.0.as_deref())
    }

    fn own_holes(&self) -> impl Iterator<Item = &Own> {
        self.pieces.iter().filter_map(|piece| if let SnippetPart::Own(own) = piece { Some(own) } else { None })
    }

    /// The values that `self` gives to places where a null is an error.
    pub fn values_that_refuse_null<'h>(&self, holder: &'h Item<'h>) -> Vec<&'h Expr<'h>> {
        let strict = self.own_holes().filter(|own| own.refuses_null && own.fallback.is_none());
        strict.filter_map(|own| Some(own.find(holder, &[]).ok()??.0)).collect()
    }

    /// The value that it stands for, where it is `self.NAME` and no more.
    pub fn sole_value<'h>(&self, holder: &'h Item<'h>) -> Option<&'h Expr<'h>> {
        let [SnippetPart::Text(before), SnippetPart::Own(own), SnippetPart::Text(after)] = self.pieces.as_slice()
        else {
            return None;
        };
        let (value, rest) = own.find(holder, &[]).ok()??;
        (before.is_empty() && after.is_empty() && rest == own.steps.len()).then_some(value)
    }

    /// The text before and after the only hole.
    pub fn around_old(&self) -> Option<(String, String)> {
        let at = self.pieces.iter().position(|piece| matches!(piece, SnippetPart::Old(_)))?;
        let plain = |pieces: &[SnippetPart]| -> Option<String> {
            pieces
                .iter()
                .map(|piece| if let SnippetPart::Text(text) = piece { Some(text.as_str()) } else { None })
                .collect()
        };
        plain(&self.pieces[..at]).zip(plain(&self.pieces[at + 1..]))
    }

    /// Whether `value` is what wrapping some expression gives.
    pub fn has_wrapped(&self, file: &File, holder: &Item<'_>, value: &Expr<'_>) -> bool {
        let forms = [squeezed(value.text), squeezed(value.unwrapped().text)];
        let Some(SnippetPart::Text(opening)) = self.pieces.first() else { return false };
        let gives = |old| self.render(file, holder, Some(old), "").is_ok_and(|text| forms.contains(&squeezed(&text)));
        forms.iter().any(|form| form.starts_with(&squeezed(opening))) && value.descendants().skip(1).any(gives)
    }
}

impl Own {
    /// The argument that the first steps lead to through nested blocks, and how many steps that took.
    /// A `dynamic` block has a single value only for text that is written inside it.
    fn find<'h>(&self, mut holder: &'h Item<'h>, mut written_at: &[String]) -> Outcome<Option<(&'h Expr<'h>, usize)>> {
        for (position, (name, _)) in self.steps.iter().enumerate() {
            // The `[0]` that Terraform wants after a block leads nowhere here.
            let Some(name) = name else { continue };
            let mut members = holder.members(name);
            let Some(item) = members.next() else { return Ok(None) };
            if !item.is_block() || position + 1 == self.steps.len() {
                return Ok(Some((&item.value, position + 1)));
            }
            written_at = written_at.split_first().filter(|(first, _)| *first == name).map_or(&[], |(_, rest)| rest);
            if (item.is_dynamic() && written_at.is_empty()) || members.next().is_some() {
                let message = format!("`{name}` is not one static block, so `{}` has no single value", self.path());
                return Err(Obstacle::new(item.header(), message, "Make the change by hand."));
            }
            holder = item.content();
        }
        Ok(None)
    }

    fn with_rest(&self, value: &Expr<'_>, taken: usize, placed: impl Fn(&Expr<'_>, Precedence) -> String) -> String {
        let rest: String = self.steps[taken..].iter().map(|(_, text)| text.as_str()).collect();
        placed(value, if rest.is_empty() { self.needed } else { Precedence::Term }) + &rest
    }

    fn path(&self) -> String {
        self.steps.iter().filter_map(|(name, _)| name.as_deref()).collect::<Vec<_>>().join(".")
    }
}

/// Text without the blanks outside its strings, to compare expressions.
pub(crate) fn squeezed(text: &str) -> String {
    let (mut in_string, mut escaped) = (false, false);
    let matters = |&c: &char| {
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        in_string || !c.is_whitespace()
    };
    text.chars().filter(matters).collect()
}
