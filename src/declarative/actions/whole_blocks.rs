//! `add_resource`, `remove_block` and `needs_data`: top-level blocks that come or go.

use super::optional_resource::OptionalResource;
use crate::declarative::rule::NewResource;
use crate::declarative::select::selected::Selected;
use crate::declarative::snippet::{Fillings, Snippet};
use crate::module::Module;
use crate::refactor::{self, Change, Objects, Obstacle, Outcome, imports};
use crate::rewrite::{self, Draft, Style, quote};
use crate::schema::{Prefer, Subject};
use crate::syntax::{Expr, Item, Target};
use crate::text::Fix;

const BY_HAND: &str = "Make the change by hand.";

/// `None` where the block sets nothing that the new resource takes. The caller cuts what it takes.
pub(crate) fn add_resource(selected: &Selected<'_, '_>, new: &NewResource) -> Outcome<Option<Change>> {
    let (module, block) = (selected.module, selected.block);
    let optional = OptionalResource::of(module, block, new);
    let mut taken = Vec::new();
    for (path, name) in &new.takes {
        taken.extend(items_to_take(block, path, optional.as_ref())?.into_iter().map(|item| (item, name.as_str())));
    }
    let (Some(old), Some((first, _))) = (block.target(), taken.first()) else { return Ok(None) };
    let address = format!("{}.{}", new.kind, old.name());
    let message = format!("`{}` now belongs in an `{}`", first.generated_name(), new.kind);
    if let Some(reason) = hindrance(selected, old, new, &taken, optional.as_ref()) {
        return Err(Obstacle::new(
            first.header(),
            format!("{message}, but {reason}"),
            "Move it by hand, and import the new resource.",
        ));
    }
    let instance = match (block.get("count"), block.get("for_each")) {
        (Some(_), _) => format!("{old}[count.index]"),
        (_, Some(_)) => format!("{old}[each.key]"),
        _ => old.to_string(),
    };
    let (file, fillings) = (module.file_of(block), Fillings { this: &instance, ..Fillings::of(block) });
    let style = Style::of(file);
    let mut change = Change::new(block.header(), message, moved_reads(selected, old, new, &address)?);
    let mut additions = resource_text(module, block, &new.kind, (&new.content, fillings), &taken, optional.as_ref())?;
    let id = new.import_id.fill(file, fillings, style.unit)?;
    if module.is_surely_root() {
        let import = match &optional {
            Some(optional) => imports::import_with_keys(module, block, Some(&optional.for_each), &address, &id),
            None => imports::import(module, block, &address, &id),
        };
        additions += &(style.newline.repeat(2) + &import.text);
        change.require_terraform(import.terraform);
        change.add_note(imports::IMPORT_NOTE);
    } else {
        change.add_step(block.header(), "`import` works only in a root module", imports::import_by_hand(&address, &id));
    }
    change.fix.add(rewrite::insert_after_block(file, block, &additions));
    Ok(Some(change))
}

fn items_to_take<'a>(
    block: &'a Item<'a>,
    path: &[String],
    optional: Option<&OptionalResource<'_>>,
) -> Outcome<Vec<&'a Item<'a>>> {
    let Some((name, rest)) = path.split_first() else { return Ok(Vec::new()) };
    let found: Vec<&Item<'_>> = block.members(name).collect();
    match found.as_slice() {
        _ if rest.is_empty() => Ok(found),
        [] => Ok(Vec::new()),
        [only] if only.body().is_some() && !only.is_dynamic() => items_to_take(only, rest, None),
        [only] if optional.is_some() => items_to_take(only.content(), rest, None),
        [first, ..] => Err(Obstacle::new(
            first.header(),
            format!("`{name}` is not one static block, so it cannot become a resource"),
            BY_HAND,
        )),
    }
}

fn hindrance<'a>(
    selected: &Selected<'a, '_>,
    old: Target<'a>,
    new: &NewResource,
    taken: &[(&Item<'_>, &str)],
    optional: Option<&OptionalResource<'_>>,
) -> Option<&'static str> {
    let (module, block) = (selected.module, selected.block);
    let schema = module.schemas().find(Subject::Resource, &new.kind, Prefer::Newest).next();
    let is_required =
        |name: &str| schema.and_then(|schema| schema.member(name)).is_some_and(|member| member.is_required());
    let may_be_missing = |(item, name): &(&Item<'_>, &str)| {
        is_required(name)
            && ((item.is_dynamic() && !optional.is_some_and(|optional| optional.is_for(item)))
                || module.may_be(&item.value, &["null", "\"\""]))
    };
    let loses_iterator = |(item, name): &(&Item<'_>, &str)| {
        item.is_dynamic() && item.iterator_name() != Some(name) && item.get("iterator").is_none()
    };
    let names_taken = |entry: &Expr<'_>| {
        let first = entry.text.trim_matches('"').split(['.', '[']).next();
        new.takes.iter().any(|(path, _)| path.first().map(String::as_str) == first)
    };
    let ignored = block.get("lifecycle").and_then(|lifecycle| lifecycle.value_of("ignore_changes"));
    let readers =
        selected.module.references_to(old).into_iter().filter_map(|reference| module.block_of(reference.expr));
    Some(if module.declarations_of(old).count() > 1 {
        "another file declares this block too"
    } else if module.declaration(Target::Resource(&new.kind, old.name())).is_some()
        || readers.into_iter().any(|reader| reader.label(0) == Some(&new.kind))
    {
        "there is one already"
    } else if taken.iter().any(may_be_missing) {
        "it can be empty, and then there must be none"
    } else if optional.is_some() && !moved_reads(selected, old, new, "").is_ok_and(|reads| reads.is_empty()) {
        "it is dynamic, and read elsewhere"
    } else if taken.iter().any(loses_iterator) {
        "it is dynamic, and has another name there"
    } else if ignored.is_some_and(|list| list.as_list().is_none_or(|entries| entries.iter().any(names_taken))) {
        "`ignore_changes` covers it, so its value may not be the real one"
    } else {
        return None;
    })
}

fn resource_text(
    module: Module<'_>,
    block: &Item<'_>,
    kind: &str,
    (content, fillings): (&Snippet, Fillings<'_>),
    taken: &[(&Item<'_>, &str)],
    optional: Option<&OptionalResource<'_>>,
) -> Outcome<String> {
    let file = module.file_of(block);
    let Style { newline, unit, .. } = Style::of(file);
    let bad_edit = |_| Obstacle::internal(block.header());
    let schema = module.schemas().find(Subject::Resource, kind, Prefer::Newest).next();
    // In AWS provider 6 a resource can name its own region, and what belongs to it lies there too.
    let region = schema
        .and_then(|schema| schema.member("region"))
        .filter(|member| member.is_settable())
        .map(|member| member.name);
    let shared = ["count", "for_each", "provider"].into_iter().chain(region).filter_map(|name| block.get(name));
    let own_instances = optional.map(|optional| ("for_each", optional.for_each.as_str()));
    let shared = own_instances.into_iter().chain(shared.map(|item| (item.name(), item.value.text)));
    let shared: String = shared.map(|(name, value)| format!("{unit}{name} = {value}{newline}")).collect();
    let body = content.fill(file, fillings, "")?;
    let own_lines = body.trim_start_matches('{').trim_end_matches('}').trim_matches(['\r', '\n']);
    let mut text = format!("resource {} {} {{{newline}", quote(kind), quote(block.label(1).unwrap_or_default()));
    if !shared.is_empty() {
        text += &(shared + newline);
    }
    if !own_lines.trim().is_empty() {
        text.extend([own_lines, newline]);
    }
    let (blocks, arguments): (Vec<_>, Vec<_>) = taken.iter().partition(|(item, _)| item.is_block());
    for &(item, name) in arguments.into_iter().chain(blocks) {
        let gap = if item.is_block() { newline } else { "" };
        text += &format!("{gap}{unit}{}{newline}", rewrite::carried(file, item, name, unit));
    }
    if let Some(enabled) = imports::enabled(block) {
        text += &format!(
            "{newline}{unit}lifecycle {{{newline}{unit}{unit}enabled = {}{newline}{unit}}}{newline}",
            enabled.text
        );
    }
    let mut draft = Draft::with_text(file, block, &(text + "}")).map_err(bad_edit)?;
    if let Some(optional) = optional {
        let fix = optional.iterator_as_each(draft.item(&[]).map_err(bad_edit)?);
        draft.edit(&fix).map_err(bad_edit)?;
    }
    while let Some(unset) =
        { draft.item(&[]).map_err(bad_edit)?.items().iter().find(|argument| argument.value.text == "null") }
    {
        let fix = rewrite::remove_item(draft.file(), unset);
        draft.edit(&fix).map_err(bad_edit)?;
    }
    Ok(draft.text().to_owned())
}

/// Reads that reach the object another way, such as through a local, are left for the schema check to find.
fn moved_reads<'a>(selected: &Selected<'a, '_>, old: Target<'a>, new: &NewResource, address: &str) -> Outcome<Fix> {
    let mut fix = Fix::default();
    for reference in selected.module.references_to(old) {
        let Some((step, name)) = reference.attribute().and_then(|step| Some((step, step.attribute()?))) else {
            continue;
        };
        let taken = new.takes.iter().find(|(path, _)| path == &[name]).map(|(_, to)| to);
        let Some(to) = taken.or(new.reads.iter().find(|read| *read == name)) else { continue };
        fix.add(refactor::write_reference(selected.module, reference.expr.span.through(reference.name.span), address)?);
        if to != name {
            fix.add(Fix::replace(step, format!(".{to}")));
        }
    }
    Ok(fix)
}

/// Deletes a block. What it made stays, as a `removed` block takes its place.
pub(crate) fn remove_block(selected: &Selected<'_, '_>) -> Outcome<Option<Change>> {
    let (module, block) = (selected.module, selected.block);
    let Some(target) = block.target() else { return Ok(None) };
    // The first declaration takes those in override files with it.
    if module.declaration(target).is_some_and(|first| first.span != block.span) {
        return Ok(None);
    }
    let objects = if matches!(target, Target::Data(..)) { Objects::Destroyed } else { Objects::Kept };
    let Some(mut change) = refactor::remove(module, target, objects)? else { return Ok(None) };
    if objects == Objects::Kept && module.provider_has_dropped(block) {
        let help = imports::forget_by_hand(&target.to_string());
        change.add_step(block.header(), "the provider no longer has this type", help);
    }
    Ok(Some(change))
}

/// A data source that takes no arguments, as the text of a rule reads it and as one block must.
pub(crate) struct NeededData {
    /// Each ends with the dot before an attribute.
    pub written: String,
    pub actual: String,
    /// Adds its block, unless the module has it.
    pub declaration: Fix,
}

impl NeededData {
    /// The data source must ask the same provider as the block, so each provider gets one of its own.
    pub fn of(module: Module<'_>, block: &Item<'_>, kind: &str, wanted: &str) -> Self {
        let provider = block.value_of("provider").map(|provider| provider.text);
        let alias = provider
            .and_then(|provider| provider.trim_matches('"').rsplit('.').next())
            .filter(|alias| crate::syntax::is_identifier(alias));
        let mut name = alias.map_or(wanted.to_owned(), |alias| format!("{wanted}_{alias}"));
        let is_alike = |other: &Item<'_>| {
            other.items().iter().all(|argument| argument.name() == "provider")
                && other.value_of("provider").map(|provider| provider.text) == provider
        };
        while module.declaration(Target::Data(kind, &name)).is_some_and(|other| !is_alike(other)) {
            name += "_own";
        }
        let mut declaration = Fix::default();
        if module.declaration(Target::Data(kind, &name)).is_none() {
            let file = module.file_of(block);
            let body = provider.map_or("{}".to_owned(), |provider| format!("{{\n\tprovider = {provider}\n}}"));
            let text = Style::of(file).lay_out(&format!("data {} {} {body}\n\n", quote(kind), quote(&name)), "");
            declaration = Fix::insert_before(rewrite::with_comments(file, block), text);
        }
        Self { written: format!("data.{kind}.{wanted}."), actual: format!("data.{kind}.{name}."), declaration }
    }
}
