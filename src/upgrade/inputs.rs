//! Reads the values that a call gives, and writes changes of them into its text.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::paths::{InputEdit, InputPath, KeyFate, NewShape, PathStep, with};
use crate::module::{File, Module};
use crate::rewrite::{self, Draft, Style, key_text, quote};
use crate::semantic::{Constant, Inputs, Interface, Names, NoNames, Presence, TypeConstraint, Variable};
use crate::syntax::{Expr, ExprKind, Item, Precedence, Target};
use crate::text::Fix;

/// The arguments of a `module` block that are no inputs.
const META_ARGUMENTS: [&str; 7] = ["source", "version", "count", "for_each", "providers", "depends_on", "lifecycle"];
/// How many locals may wait for one another, which bounds the stack.
const MAX_DEPTH: usize = 200;

/// What the names in a caller stand for. A variable is never looked into: any run may give it another value, and
/// its value must not reach a report.
pub(super) struct CallerNames<'a> {
    module: Module<'a>,
    /// A Terragrunt file has locals of its own.
    terragrunt: Option<&'a File>,
    locals: RefCell<FxHashMap<String, Constant>>,
    depth: std::cell::Cell<usize>,
}

impl Names for CallerNames<'_> {
    fn value_of(&self, target: Target<'_>) -> Constant {
        let is_in_repository =
            || self.module.declaration(target).is_some_and(|call| self.module.callee(call).is_some());
        match target {
            Target::Local(name) => self.local(name),
            Target::Variable(name) => Constant::symbol(target, Presence::MayBeNull).of_type(self.type_of(name)),
            Target::Module(_) if is_in_repository() => Constant::symbol(target, Presence::MayBeNull),
            _ if self.terragrunt.is_some() => Constant::symbol(target, Presence::MayBeNull),
            _ => Constant::symbol(target, Presence::Object),
        }
    }
}

impl<'a> CallerNames<'a> {
    /// For the expressions in `file`.
    pub fn of(module: Module<'a>, file: &'a File) -> Self {
        let terragrunt = (!file.kind.is_configuration()).then_some(file);
        Self { module, terragrunt, locals: RefCell::default(), depth: 0.into() }
    }

    /// The values of these arguments or entries.
    pub fn values<'i>(&self, items: impl IntoIterator<Item = &'i Item<'i>>) -> Inputs {
        let mut inputs = Inputs::new();
        for item in items {
            if self.terragrunt.is_some() || !META_ARGUMENTS.contains(&item.name()) {
                inputs.insert(item.name().into(), self.value(&item.value));
            }
        }
        inputs
    }

    /// The type of one of the caller's variables. One with no `type` is taken to be like its default.
    fn type_of(&self, name: &str) -> Arc<TypeConstraint> {
        let Some(variable) = Variable::values_of(self.module).get(name) else { return Arc::new(TypeConstraint::Any) };
        match (&*variable.constraint, &variable.default) {
            (TypeConstraint::Any, Some(Constant::String(_))) => Arc::new(TypeConstraint::String),
            (TypeConstraint::Any, Some(Constant::Number(_))) => Arc::new(TypeConstraint::Number),
            (TypeConstraint::Any, Some(Constant::Bool(_))) => Arc::new(TypeConstraint::Bool),
            _ => variable.constraint.clone(),
        }
    }

    /// The key of an entry, also where a local gives it.
    fn key_of(&self, entry: &Item<'_>) -> Option<Arc<str>> {
        match entry.key_node() {
            None => Some(entry.name().into()),
            Some(key) => self.value(key).to_text(),
        }
    }

    fn value(&self, expr: &Expr<'_>) -> Constant {
        match self.module.value_in(expr, self, &Vec::new()) {
            value if value.has_gaps() => Constant::symbol(expr.text, Presence::MayBeNull),
            // The caller plans today, so no part of what it gives fails.
            value => value.settled(),
        }
    }

    fn local(&self, name: &str) -> Constant {
        if let Some(value) = self.locals.borrow().get(name) {
            return value.clone();
        }
        let not_known = Constant::symbol((self.terragrunt.map(|file| file.id), name), Presence::MayBeNull);
        let definition = match self.terragrunt {
            Some(file) => file.body().all("locals").find_map(|locals| locals.value_of(name)),
            None => self.module.local(name),
        };
        let (Some(definition), ..MAX_DEPTH) = (definition, self.depth.get()) else { return not_known };
        self.locals.borrow_mut().insert(name.to_owned(), not_known);
        self.depth.update(|depth| depth + 1);
        let value = self.value(definition);
        self.depth.update(|depth| depth - 1);
        self.locals.borrow_mut().insert(name.to_owned(), value.clone());
        value
    }
}

/// The objects that are written out in a call, and the call itself.
pub(super) fn written_objects(call: &Item<'_>, names: &CallerNames<'_>) -> BTreeSet<InputPath> {
    let mut written = BTreeSet::new();
    let mut pending = vec![(Vec::new(), &call.value)];
    while let Some((path, value)) = pending.pop() {
        for (position, element) in value.as_list().unwrap_or_default().iter().enumerate() {
            pending.push((with(&path, PathStep::Position(position)), element));
        }
        let Some(object) = value.as_object() else { continue };
        for entry in object.items {
            pending.extend(names.key_of(entry).map(|key| (with(&path, PathStep::Name(key)), &entry.value)));
        }
        written.insert(path);
    }
    written
}

/// The innermost argument or entry on the way along a path, and the value at its end where that is written out.
pub(super) fn follow<'a>(
    call: &'a Item<'a>,
    path: &[PathStep],
    names: &CallerNames<'_>,
) -> (&'a Item<'a>, Option<&'a Expr<'a>>) {
    let (mut item, mut value) = (call, &call.value);
    for key in path {
        let next = match key {
            PathStep::Name(name) => {
                let mut entries = value.as_object().map_or(&[][..], |object| object.items).iter();
                entries.rfind(|entry| names.key_of(entry).as_ref() == Some(name)).map(|entry| (entry, &entry.value))
            }
            PathStep::Position(position) => {
                value.as_list().and_then(|list| list.get(*position)).map(|element| (item, element))
            }
        };
        let Some(next) = next else { return (item, None) };
        (item, value) = next;
    }
    (item, Some(value))
}

/// Makes a change in the draft of a call. `None` where that cannot be done.
pub(super) fn write(
    draft: &mut Draft,
    edit: &InputEdit,
    names: &CallerNames<'_>,
    old_release: Module<'_>,
) -> Option<()> {
    let call = draft.item(&[]).ok()?;
    let fix = match edit {
        InputEdit::Rename { holder, from, to } => {
            let entries = follow(call, holder, names).1?.as_object()?.items.iter();
            entries
                .filter(|entry| names.key_of(entry).as_ref() == Some(from))
                .map(|entry| rewrite::rename(&entry.key(), to))
                .collect()
        }
        InputEdit::Reshape { path, shape } => {
            let (entry, value) = follow(call, path, names);
            let value = value?;
            match shape {
                // Nothing may follow the last line of a heredoc.
                NewShape::InList if value.is_heredoc() => {
                    let style = Style::of(draft.file());
                    Fix::wrap(value, "[", format!("{}{}]", style.newline, style.indent(entry.span)))
                }
                NewShape::InList => Fix::wrap(value, "[", "]"),
                NewShape::ListAsMap => rewrite::list_to_map(draft.file(), value, None, ""),
                NewShape::ListByKey { key, fate } => {
                    let (file, elements) = (draft.file(), value.as_list()?);
                    let entries: Vec<&Item<'_>> =
                        elements.iter().map(|element| element.as_object()?.get(key)).collect::<Option<_>>()?;
                    let keys = entries.iter().map(|entry| rewrite::key_for(&entry.value)).collect();
                    let mut fix = rewrite::list_to_map(file, value, Some(keys), "");
                    if *fate == KeyFate::Leaves {
                        fix.add(entries.iter().map(|entry| rewrite::remove_item(file, entry)).collect());
                    }
                    fix
                }
                NewShape::MapAsList => rewrite::map_to_list(draft.file(), value, None),
                NewShape::OnlyElement => rewrite::list_to_element(draft.file(), entry),
            }
        }
        InputEdit::Set { holder, name, value } => {
            let copied = |value: &Constant| {
                let given = call.items().iter().find(|input| names.value(&input.value) == *value)?;
                (!given.value.is_heredoc()).then(|| given.value.text.replace("\r\n", "\n"))
            };
            let text =
                text_of(value).or_else(|| default_text(old_release, value)).or_else(|| text_with(value, &copied));
            let entry = format!("{} = {}", key_text(name), text?);
            match holder[..] {
                [] => rewrite::add_entry(draft.file(), call, &entry),
                _ => rewrite::add_to_object(draft.file(), follow(call, holder, names).1?, &entry),
            }
        }
    };
    draft.edit(&fix).ok()
}

/// Works out the calls that a codemod has put round literals, such as `trimsuffix("web-", "-")`.
pub(super) fn simplify(draft: &mut Draft, old_text: &str, module: Module<'_>) -> Option<()> {
    let mut fix = Fix::default();
    for expr in draft.item(&[]).ok()?.value.descendants() {
        let is_inside_edit = fix.edits.iter().any(|edit| edit.span.contains(expr.span));
        // Terraform knows nothing of a decoded text until all of it is known, not even its keys.
        if let Some([encoded]) = expr.args_of("jsondecode")
            && let Some([value]) = encoded.args_of("jsonencode")
            && !old_text.contains(expr.text)
        {
            fix.add(
                Fix::delete(expr.span.head().gap_to(value.span)).and(Fix::delete(value.span.gap_to(expr.span.tail()))),
            );
            continue;
        }
        let is_plain = !expr.text.contains('\n') && draft.file().comments_in(expr.span).is_empty();
        if expr.as_call().is_none() || is_inside_edit || !is_plain || old_text.contains(expr.text) {
            continue;
        }
        let reads_names = expr.descendants().any(|part| matches!(part.kind, ExprKind::Name));
        let text = match expr.args_of("one").and_then(|args| args.first()?.as_list()) {
            Some([only]) if only.precedence() == Precedence::Term => Some(only.text.to_owned()),
            _ if reads_names => None,
            _ => text_of(&module.value_in(expr, &NoNames, &Vec::new())).filter(|text| !text.contains('\n')),
        };
        fix.add(text.map(|text| Fix::replace(expr, text)).unwrap_or_default());
    }
    draft.edit(&fix).ok()
}

/// A default with a fraction or a heredoc in it is no plain constant, so its text is copied.
fn default_text(module: Module<'_>, value: &Constant) -> Option<String> {
    let values = Variable::values_of(module);
    let (name, _) = values.iter().find(|(_, variable)| variable.default.as_ref() == Some(value))?;
    let default = Interface::of(module).variables.get(&**name)?.default?;
    let has_heredoc = default.descendants().any(Expr::is_heredoc);
    (!has_heredoc).then(|| default.text.replace("\r\n", "\n"))
}

/// The text of a constant, in the form that [`rewrite::Style::lay_out`] takes.
pub(super) fn text_of(value: &Constant) -> Option<String> {
    text_with(value, &|_| None)
}

/// `not_known` gives the text for a part that is not known.
fn text_with(value: &Constant, not_known: &dyn Fn(&Constant) -> Option<String>) -> Option<String> {
    let text_of = |part: &Constant| text_with(part, not_known);
    let indented = |text: String| format!("\t{}\n", text.replace('\n', "\n\t"));
    Some(match value {
        Constant::Null => "null".to_owned(),
        Constant::String(text) => quote(text),
        Constant::Bool(_) | Constant::Number(_) => value.to_text()?.to_string(),
        Constant::List(elements) | Constant::Set(elements) => {
            let texts: Vec<String> = elements.iter().map(text_of).collect::<Option<_>>()?;
            match texts.iter().any(|text| text.contains('\n')) {
                true => format!("[\n{}]", texts.into_iter().map(|text| indented(text + ",")).collect::<String>()),
                false => format!("[{}]", texts.join(", ")),
            }
        }
        Constant::Map(entries) if entries.is_empty() => "{}".to_owned(),
        Constant::Map(entries) => {
            let line =
                |(key, part): (&Arc<str>, &Constant)| Some(indented(format!("{} = {}", key_text(key), text_of(part)?)));
            format!("{{\n{}}}", entries.iter().map(line).collect::<Option<String>>()?)
        }
        Constant::Symbol(_) => not_known(value)?,
        Constant::Unknown | Constant::Error => return None,
    })
}
