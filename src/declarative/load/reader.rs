//! Reads the values of a `codemod.hcl` or a `case.hcl`, and points at its mistakes.

use std::ops::Range;

use crate::codemod::Options;
use crate::declarative::literals::literal_text;
use crate::syntax::{self, Arena, Expr, ExprKind, Form, Item, PartKind, Reading, Tree, is_identifier};
use crate::text::did_you_mean;
use crate::text::{FileId, Spanned};

#[derive(Debug)]
pub(crate) struct Mistake {
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
}

pub(crate) type OrMistake<T> = Result<T, Mistake>;

pub(crate) fn mistake(node: impl Spanned, message: impl Into<String>, help: impl Into<String>) -> Mistake {
    Mistake { range: node.span().range(), message: message.into(), help: help.into() }
}

const IS_HCL: &str = "The file is HCL, as in Terraform 1.x.";

pub(crate) fn parse<'a>(arena: &'a Arena, text: &'a str) -> OrMistake<Tree<'a>> {
    syntax::parse(arena, FileId::default(), text, Reading::Hcl2).map_err(|error| Mistake {
        message: format!("the file does not parse: {error}"),
        range: error.range,
        help: IS_HCL.to_owned(),
    })
}

/// Refuses the HCL1 spellings that [`parse`] takes. That goes first, since it limits nesting.
pub(crate) fn parse_strictly<'a>(arena: &'a Arena, text: &'a str) -> OrMistake<Tree<'a>> {
    let tree = parse(arena, text)?;
    let content = text.trim_start_matches('\u{feff}');
    let Err(error) = hcl_edit::parser::parse_body(content) else { return Ok(tree) };
    let at = text.floor_char_boundary(text.len() - content.len() + error.location().offset());
    let message = format!("the file does not parse: {}", error.message());
    Err(Mistake { range: at..at, message, help: IS_HCL.to_owned() })
}

/// Refuses the items that are not among these arguments and blocks.
pub(crate) fn only(items: &[Item<'_>], arguments: &[&str], blocks: &[&str]) -> OrMistake<()> {
    for item in items {
        let name = item.name();
        let (own, other) = if item.is_block() { (blocks, arguments) } else { (arguments, blocks) };
        if own.contains(&name) {
            continue;
        }
        if other.contains(&name) {
            let (what, form) = if item.is_block() { ("an argument", "= …") } else { ("a block", "{ … }") };
            return Err(mistake(item.key(), format!("`{name}` is {what}"), format!("Write `{name} {form}`.")));
        }
        let all = [arguments, blocks].concat();
        let help = match all.is_empty() {
            true => "This block takes nothing: write `{}`.".to_owned(),
            false => format!("{}Here you can write: {}.", did_you_mean(name, all.iter().copied()), all.join(", ")),
        };
        return Err(mistake(item.key(), format!("`{name}` means nothing here"), help));
    }
    Ok(())
}

pub(crate) fn required<'a>(block: &'a Item<'a>, name: &str) -> OrMistake<&'a Expr<'a>> {
    let lack = || mistake(block.header(), format!("`{}` needs `{name}`", block.name()), format!("Add `{name} = …`."));
    block.value_of(name).ok_or_else(lack)
}

pub(crate) fn sole_label<'a>(block: &'a Item<'a>) -> OrMistake<&'a Expr<'a>> {
    if let [label] = block.labels {
        return Ok(label);
    }
    let help = format!("Write `{} \"NAME\" {{ … }}`.", block.name());
    Err(mistake(block.header(), format!("`{}` takes one label", block.name()), help))
}

pub(crate) fn list<'a>(expr: &'a Expr<'a>) -> OrMistake<&'a [Expr<'a>]> {
    expr.as_list().ok_or_else(|| mistake(expr, "this must be a list", "Write it as `[\"a\", \"b\"]`."))
}

pub(crate) fn entries<'a>(expr: &'a Expr<'a>) -> OrMistake<&'a [Item<'a>]> {
    let body = expr.as_object().ok_or_else(|| mistake(expr, "this must be an object", "Write it as `{ a = \"b\" }`."));
    body.map(|body| body.items)
}

/// Reads text, in which `option.NAME` may stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reader<'r> {
    pub declared: &'r [String],
    /// `None` while the file is checked, before any option has a value.
    pub values: Option<&'r Options>,
}

impl Reader<'_> {
    /// The value of `option.NAME`; `None` for any other expression.
    pub fn option(self, expr: &Expr<'_>) -> OrMistake<Option<String>> {
        let Some(("option", steps)) = expr.as_traversal() else { return Ok(None) };
        let name = if let [step] = steps { step.attribute().unwrap_or_default() } else { "" };
        if !self.declared.iter().any(|declared| declared == name) {
            let guess = did_you_mean(name, self.declared.iter().map(String::as_str));
            let help =
                format!("{guess}Declare an option with `option \"NAME\" {{ … }}`, and read it as `option.NAME`.");
            return Err(mistake(expr, format!("`{}` is not an option of this codemod", expr.text), help));
        }
        Ok(Some(self.values.map_or("option", |values| values.get(name)).to_owned()))
    }

    /// A string whose interpolations are all options.
    pub fn constant(self, expr: &Expr<'_>) -> OrMistake<Option<String>> {
        let Some(template) = expr.as_template().filter(|template| template.form == Form::Quoted) else {
            return self.option(expr);
        };
        let (mut text, mut parts) = (String::new(), template.parts.iter());
        for literal in template.literals() {
            let Some(literal) = expr.literal_at(literal) else { return Ok(None) };
            text += &literal;
            let value = match parts.next().map(|part| &part.kind) {
                Some(PartKind::Interpolation(inner)) => self.option(inner)?,
                Some(_) => None,
                None => break,
            };
            let Some(value) = value else { return Ok(None) };
            text += &value;
        }
        Ok(Some(text))
    }

    pub fn text(self, expr: &Expr<'_>) -> OrMistake<String> {
        let help = "Write a string in quotes. It may hold `${option.NAME}`.";
        self.constant(expr)?.or_else(|| literal_text(expr)).ok_or_else(|| mistake(expr, "this must be text", help))
    }

    /// A label or the key of an entry, which needs no quotes.
    pub fn key(self, expr: &Expr<'_>) -> OrMistake<String> {
        if matches!(expr.kind, ExprKind::Name) { Ok(expr.text.to_owned()) } else { self.text(expr.unwrapped()) }
    }

    pub fn optional_text(self, block: &Item<'_>, name: &str) -> OrMistake<Option<String>> {
        block.value_of(name).map(|expr| self.text(expr)).transpose()
    }

    pub fn name(self, expr: &Expr<'_>) -> OrMistake<String> {
        let name = self.text(expr)?;
        let help = "A name starts with a letter, and holds letters, digits, `_` and `-`.";
        if is_identifier(&name) { Ok(name) } else { Err(mistake(expr, format!("`{name}` is not a name"), help)) }
    }

    pub fn path(self, expr: &Expr<'_>) -> OrMistake<Vec<String>> {
        let path: Vec<String> = self.key(expr)?.split('.').map(str::to_owned).collect();
        if path.len() > 32 || path.iter().any(|name| name.is_empty() || name.contains(['*', '['])) {
            let help = "Write up to 32 names with dots between them, such as `root_block_device.volume_size`.";
            return Err(mistake(expr, "this is not a path", help));
        }
        Ok(path)
    }

    /// Reads text that must parse. While the file is only checked, an option passes as `stand_in`.
    pub fn parsed<T>(self, expr: &Expr<'_>, stand_in: T, example: &str, parse: fn(&str) -> Option<T>) -> OrMistake<T> {
        let text = self.text(expr)?;
        let waits = self.values.is_none() && literal_text(expr).is_none();
        let wrong =
            || mistake(expr, format!("`{text}` cannot be read here"), format!("Write it like `\"{example}\"`."));
        parse(&text).or(waits.then_some(stand_in)).ok_or_else(wrong)
    }
}

/// Text that cannot act on a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect()
}
