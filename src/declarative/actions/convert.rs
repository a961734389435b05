//! `values`, `wrap`, `spellings`, `case` and `id_of`: gives an argument the value that means the same now.

use super::editor::{Converted, DraftPath, Editor, new_value, replace_value};
use crate::declarative::literals::literal_text;
use crate::declarative::literals::{joined_lists, shown_elements, shown_scalars, unguarded};
use crate::declarative::rule::{Conversion, IdOf, Others};
use crate::declarative::snippet::Snippet;
use crate::module::Module;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Style, as_operand, quote};
use crate::syntax::{self, Expr, ExprKind, Item, Target};
use crate::text::Fix;

impl Editor<'_> {
    pub fn convert(&mut self, place: &DraftPath, name: &str, conversion: &Conversion, converted: Converted) -> Outcome {
        let Some(item) = self.holder(place)?.members(name).next() else { return Ok(()) };
        if conversion.is_none() || item.value.text == "null" {
            return Ok(());
        }
        if item.is_block() {
            let message = format!("`{name}` is a block, so it has no value");
            return Err(Obstacle::new(item.header(), message, "Change it by hand."));
        }
        let argument =
            ConvertedArgument { editor: self, place, holder: self.holder(place)?, item, conversion, converted };
        let fix = argument.fix()?;
        if fix.is_empty() { Ok(()) } else { self.edit(item.key().span, new_value(name), &fix) }
    }
}

struct ConvertedArgument<'e> {
    editor: &'e Editor<'e>,
    place: &'e DraftPath,
    holder: &'e Item<'e>,
    item: &'e Item<'e>,
    conversion: &'e Conversion,
    converted: Converted,
}

/// What takes the place of a literal.
enum NewLiteral {
    Nothing,
    Text(String),
}

impl ConvertedArgument<'_> {
    fn fix(&self) -> Outcome<Fix> {
        let (value, conversion) = (&self.item.value, self.conversion);
        if let Some(fix) = conversion.id_of.as_ref().and_then(|id_of| self.read_id(id_of)) {
            return Ok(fix);
        }
        let maps_literals = !conversion.values.is_empty() || conversion.case.is_some();
        if maps_literals && let Some(literal) = literal_text(value) {
            return self.whole_literal(&literal);
        }
        if self.converted == Converted::Maybe && self.is_result() {
            return Ok(Fix::default());
        }
        match (&conversion.wrap, conversion.others) {
            (_, Others::Wrapped) if is_list_of_literals(value) => self.where_shown(value),
            (Some(wrap), Others::Reported | Others::Wrapped) => self.wrapped(wrap),
            (Some(wrap), Others::Kept) if self.shows_old_value() => self.wrapped(wrap),
            (Some(_), Others::Kept) => Ok(Fix::default()),
            (None, Others::Kept | Others::Wrapped) => self.where_shown(value),
            (None, Others::Reported) if maps_literals => {
                let message = format!("the values of `{}` changed, and this one is not a literal", self.item.name());
                let olds: Vec<&str> = conversion.values.iter().map(|(old, _)| old.as_str()).collect();
                Err(Obstacle::new(value, message, format!("See whether it can be one of: {}.", olds.join(", "))))
            }
            (None, Others::Reported) => {
                let attribute = conversion.id_of.as_ref().map_or("id", |id_of| &id_of.attribute);
                let message = format!(
                    "the successor of `{}` takes the `{attribute}` of an object, and the code does not show which",
                    self.item.name()
                );
                Err(Obstacle::new(
                    value,
                    message,
                    format!("Look the object up with a data source, and read its `{attribute}`."),
                ))
            }
        }
    }

    fn render(&self, snippet: &Snippet, old: Option<&Expr<'_>>) -> Outcome<String> {
        let file = self.editor.file();
        snippet.render(file, self.holder, old, Style::of(file).indent(self.item.span))
    }

    fn replacement(&self, literal: &str) -> Outcome<Option<NewLiteral>> {
        let conversion = self.conversion;
        Ok(match conversion.values.iter().find(|(old, _)| old == literal) {
            Some((_, None)) => Some(NewLiteral::Nothing),
            Some((_, Some(new))) => {
                let text = rewrite::spliced(&self.render(new, None)?);
                Some(NewLiteral::Text(self.editor.as_value(text, new)))
            }
            None => {
                conversion.case.as_ref().and_then(|case| case.respell(literal)).map(|new| NewLiteral::Text(quote(&new)))
            }
        })
    }

    /// The text for a literal that is only a part of the value, and so cannot be left out.
    fn replacement_inside(&self, literal: &str) -> Outcome<Option<String>> {
        match self.replacement(literal)? {
            Some(NewLiteral::Nothing) => Ok(Some("null".to_owned())),
            Some(NewLiteral::Text(text)) => Ok(Some(text)),
            None => Ok(None),
        }
    }

    fn whole_literal(&self, literal: &str) -> Outcome<Fix> {
        let (file, item) = (self.editor.file(), self.item);
        Ok(match self.replacement(literal)? {
            None => Fix::default(),
            Some(NewLiteral::Text(text)) if text == item.value.text => Fix::default(),
            Some(NewLiteral::Text(text)) => replace_value(file, item, &text),
            // Without the argument, the base's value would hold.
            Some(NewLiteral::Nothing) if self.editor.overrides(self.place) => replace_value(file, item, "null"),
            Some(NewLiteral::Nothing) => rewrite::remove_item(file, item),
        })
    }

    /// The value is one that `values` writes.
    fn is_result(&self) -> bool {
        let mut results = self.conversion.values.iter().filter_map(|(_, new)| new.as_ref());
        results.any(|new| self.render(new, None).is_ok_and(|text| text == self.item.value.unwrapped().text))
    }

    fn shows_old_value(&self) -> bool {
        shown_scalars(self.editor.module, &self.item.value).iter().any(|literal| self.conversion.changes(literal))
    }

    fn wrapped(&self, wrap: &Snippet) -> Outcome<Fix> {
        let (editor, value) = (self.editor, &self.item.value);
        if self.converted == Converted::Maybe && wrap.has_wrapped(editor.file(), self.holder, unguarded(value)) {
            return Ok(Fix::default());
        }
        let text = self.render(wrap, Some(value))?;
        if !wrap.takes_null && editor.module.may_be_null(value) {
            let text = if wrap.is_term { text } else { format!("({text})") };
            return Ok(Fix::replace(value, format!("{} == null ? null : {text}", as_operand(value, value.text))));
        }
        // A wrapper that is done in place must stay, as it is how a second run knows.
        let plain = if self.converted == Converted::Never { simplified(&text) } else { None };
        Ok(Fix::replace(value, plain.unwrap_or_else(|| editor.as_value(text, wrap))))
    }

    /// Converts the literals in a value, and the expressions in it that the code shows to take an old value.
    fn where_shown(&self, expr: &Expr<'_>) -> Outcome<Fix> {
        let expr = expr.unwrapped();
        if let Some(literal) = literal_text(expr) {
            return Ok(self
                .replacement_inside(&literal)?
                .filter(|new| new != expr.text)
                .map(|new| Fix::replace(expr, new))
                .unwrap_or_default());
        }
        match &expr.kind {
            ExprKind::Conditional([test, yes, no]) => {
                // In `x == "" ? null : x`, the test has dealt with what `x` may be.
                let is_tested = |branch: &Expr<'_>| {
                    literal_text(branch).is_none()
                        && test.descendants().any(|part| part.text == branch.unwrapped().text)
                };
                [yes, no]
                    .into_iter()
                    .filter(|branch| !is_tested(branch))
                    .map(|branch| self.where_shown(branch))
                    .collect()
            }
            ExprKind::List(elements) => elements.iter().map(|element| self.element(expr, element)).collect(),
            _ if !joined_lists(expr).is_empty() => {
                joined_lists(expr).iter().map(|list| self.where_shown(list)).collect()
            }
            _ if is_table_lookup(expr) => Ok(Fix::default()),
            _ => self.converted_when_evaluated(expr),
        }
    }

    fn element(&self, list: &Expr<'_>, element: &Expr<'_>) -> Outcome<Fix> {
        match literal_text(element).map(|literal| self.replacement(&literal)).transpose()?.flatten() {
            Some(NewLiteral::Nothing) => Ok(rewrite::remove_from_list(self.editor.file(), list, element)),
            _ => self.where_shown(element),
        }
    }

    /// The value's source may serve other arguments too, so it is converted here and not there.
    fn converted_when_evaluated(&self, expr: &Expr<'_>) -> Outcome<Fix> {
        let (module, operand) = (self.editor.module, as_operand(expr, expr.text));
        let (scalars, elements) = (self.table(shown_scalars(module, expr))?, self.table(shown_elements(module, expr))?);
        if scalars.is_empty() && elements.is_empty() {
            return Ok(Fix::default());
        }
        let text = if !scalars.is_empty() {
            looked_up(&scalars, &operand)
        } else {
            let (dropped, kept): (Vec<_>, Vec<_>) = elements.into_iter().partition(|(_, new)| new == "null");
            let tests: Vec<String> = dropped.iter().map(|(old, _)| format!("it != {}", quote(old))).collect();
            let filter = if tests.is_empty() { String::new() } else { format!(" if {}", tests.join(" && ")) };
            let element = if kept.is_empty() { "it".to_owned() } else { looked_up(&kept, "it") };
            let list = format!("[for it in {operand} : {element}{filter}]");
            if module.may_be_null(expr) { format!("{operand} == null ? null : {list}") } else { list }
        };
        let needs_no_parentheses = expr.span == self.item.value.unwrapped().span || text.starts_with("[for ");
        Ok(Fix::replace(expr, if needs_no_parentheses { text } else { format!("({text})") }))
    }

    /// Each of these literals that changes, with its new text.
    fn table(&self, mut literals: Vec<String>) -> Outcome<Vec<(String, String)>> {
        literals.sort();
        literals.dedup();
        let mut table = Vec::new();
        for literal in literals {
            let new = self.replacement_inside(&literal)?.filter(|new| *new != literal && *new != quote(&literal));
            table.extend(new.map(|new| (literal, new)));
        }
        Ok(table)
    }

    /// Has a read of an object's `name` or `id` read the wanted attribute. `None` for any other value.
    fn read_id(&self, id_of: &IdOf) -> Option<Fix> {
        let value = self.item.value.unwrapped();
        let read = self.editor.module.through_locals(value).as_reference()?;
        let (_, [step]) = read.split_instance() else { return None };
        let (module, name) = (self.editor.module, step.attribute()?);
        let wanted = match read.target {
            Target::Module(_) if id_of.through_outputs => {
                output_with_id(module.callee(module.declaration(read.target)?)?, name, id_of)?
            }
            _ => {
                object_read(module, read.expr, id_of)?;
                if name == "name" && self.may_mean_namesake(module.declaration(read.target)?) {
                    return None;
                }
                &id_of.attribute
            }
        };
        // Another rule may be about to have a local read something else, and a renamed argument is not looked at again.
        let is_direct = read.expr.span == value.span;
        if name == wanted && (is_direct || self.converted != Converted::Never) {
            return Some(Fix::default());
        }
        let object = read.expr.slice(read.expr.span.head().gap_to(step.span));
        Some(Fix::replace(value, format!("{object}.{wanted}")))
    }

    /// A name is unique only beside the other arguments from which `wrap` builds the ID, such as the resource group.
    /// Where those may differ from the `object`'s, the block may mean another object of that name.
    fn may_mean_namesake(&self, object: &Item<'_>) -> bool {
        let (Some(wrap), module) = (&self.conversion.wrap, self.editor.module) else { return false };
        let provider = |block: &Item<'_>| block.value_of("provider").map(|provider| provider.text.to_owned());
        let differs = |name: &str| match (self.holder.value_of(name), object.value_of(name)) {
            (Some(own), Some(theirs)) => source_text(module, own) != source_text(module, theirs),
            _ => false,
        };
        let mut scope = wrap.own_names().peekable();
        scope.peek().is_some() && (scope.any(differs) || provider(self.holder) != provider(object))
    }
}

/// The text that a value comes from, through local values and the arguments of the module's resources.
fn source_text<'a>(module: Module<'a>, value: &'a Expr<'a>) -> &'a str {
    const MAX_STEPS: usize = 8;
    let argument_read = |value: &&'a Expr<'a>| {
        let read =
            value.as_reference().filter(|read| matches!(read.target, Target::Resource(..) | Target::Data(..)))?;
        let (_, [attribute]) = read.split_instance() else { return None };
        Some(module.through_locals(module.argument(read.target, attribute.key()?)?))
    };
    let sources = std::iter::successors(Some(module.through_locals(value)), argument_read);
    sources.take(MAX_STEPS).last().unwrap_or(value).text
}

fn is_list_of_literals(value: &Expr<'_>) -> bool {
    value.as_list().is_some_and(|elements| elements.iter().all(|element| literal_text(element).is_some()))
}

/// The object and the attribute of a read such as `azurerm_storage_account.main[0].name`, if `id_of` is about it.
fn object_read<'a>(module: Module<'a>, value: &'a Expr<'a>, id_of: &IdOf) -> Option<(&'a str, &'a str)> {
    let read = module.through_locals(value).as_reference()?;
    let (Target::Resource(kind, _) | Target::Data(kind, _)) = read.target else { return None };
    let (_, [step]) = read.split_instance() else { return None };
    let attribute = step.attribute()?;
    let is_about_it = attribute == id_of.attribute || id_of.in_place_of.iter().any(|name| name == attribute);
    if !is_about_it || !id_of.types.matches(kind) || module.declaration(read.target).is_none() {
        return None;
    }
    Some((read.expr.slice(read.expr.span.head().gap_to(step.span)), attribute))
}

/// The output of `callee` that gives the wanted attribute of the same object as its output `name`.
fn output_with_id<'a>(callee: Module<'a>, name: &str, id_of: &IdOf) -> Option<&'a str> {
    let read_by = |output: &str| object_read(callee, callee.argument(Target::Output(output), "value")?, id_of);
    let (object, _) = read_by(name)?;
    for output in callee.blocks_of("output").filter_map(|block| block.label(0)) {
        let is_sensitive = callee.argument(Target::Output(output), "sensitive").is_some();
        if read_by(output) == Some((object, &id_of.attribute)) && !is_sensitive {
            return Some(output);
        }
    }
    None
}

/// An expression that gives the new value for each old one in the table, and any other as it is.
fn looked_up(table: &[(String, String)], operand: &str) -> String {
    match table {
        // A number never equals a string, but does find its key in a map.
        [(old, new)] if old.parse::<f64>().is_err() && old.parse::<bool>().is_err() => {
            format!("{operand} == {} ? {new} : {operand}", quote(old))
        }
        _ => {
            let entries: Vec<String> = table.iter().map(|(old, new)| format!("{} = {new}", quote(old))).collect();
            format!("try({{ {} }}[{operand}], {operand})", entries.join(", "))
        }
    }
}

/// It has the second form that [`looked_up`] writes.
fn is_table_lookup(expr: &Expr<'_>) -> bool {
    matches!(expr.args_of("try"), Some([Expr { kind: ExprKind::Access(table, _), .. }, _]) if table.as_object().is_some())
}

/// What a person would write for a wrapper round a literal: `x` for `one([x])`, `"9s"` for `"${9}s"`.
fn simplified(text: &str) -> Option<String> {
    let arena = syntax::Arena::new();
    let expr = syntax::parse_expression(&arena, text).ok()?;
    let Some([list]) = expr.args_of("one") else { return expr.as_template().map(|_| rewrite::spliced(text)) };
    let [element] = list.as_list()? else { return None };
    let is_bare = list.text.replacen(element.text, "", 1).chars().all(|c| "[], \t\r\n".contains(c));
    let stands_alone = !element.text.contains('\n') && text.len() == list.text.len() + "one()".len();
    (is_bare && stands_alone).then(|| element.text.to_owned())
}
