//! `set` and `add`: arguments, keys inside objects, and nested blocks.

use super::condition::{Decision, decide};
use super::editor::{DraftPath, Editor, new_value, replace_value};
use crate::declarative::literals::literal_text;
use crate::declarative::literals::may_compute;
use crate::declarative::rule::{ArgumentPath, Existing};
use crate::declarative::select::conditions::items_at;
use crate::declarative::select::selected::Phase;
use crate::declarative::snippet::{Fillings, Snippet, squeezed};
use crate::module::File;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Style, quote};
use crate::schema::Shape;
use crate::semantic::{Mark, Secrecy};
use crate::syntax::{Expr, ExprKind, Item, is_identifier};
use crate::text::{Fix, line_end};

fn key_text(name: &str) -> String {
    if is_identifier(name) && name != "for" { name.to_owned() } else { quote(name) }
}

fn is_key(entry: &Item<'_>, name: &str) -> bool {
    entry.generated_name() == name || entry.key_node().and_then(Expr::as_string).is_some_and(|key| key == name)
}

/// The value that an object, or the old `map("key", value)`, gives a key.
fn entry_value<'a>(map: &'a Expr<'a>, key: &str) -> Option<&'a Expr<'a>> {
    if let Some(pairs) = map.args_of("map") {
        return pairs
            .chunks_exact(2)
            .rfind(|pair| pair[0].as_string().is_some_and(|written| written == key))
            .map(|pair| &pair[1]);
    }
    let object = if let Some([inner]) = map.args_of("tomap") { inner } else { map };
    object.as_object()?.items.iter().rfind(|entry| is_key(entry, key)).map(|entry| &entry.value)
}

fn has_computed_key(object: &Expr<'_>, name: &str) -> bool {
    object.as_object().is_some_and(|body| body.items.iter().any(|entry| may_compute(entry, name)))
}

/// Adds an entry before all others. Of two entries with one key the later holds, so no value is lost.
fn add_first(file: &File, object: &Expr<'_>, entry: &str) -> Fix {
    let style = Style::of(file);
    let Some(first) = object.as_object().and_then(|body| body.items.first()) else { return Fix::default() };
    if !style.starts_line(first.span) {
        return Fix::insert_before(first, format!("{entry}, "));
    }
    let comma = if first.comma().is_some() { "," } else { "" };
    Fix::insert_before(
        rewrite::with_comments(file, first),
        format!("{entry}{comma}{}{}", style.newline, style.indent(first.span)),
    )
}

pub(crate) fn is_same(old: &Expr<'_>, new: &str) -> bool {
    let new = squeezed(new);
    squeezed(old.text) == new || squeezed(old.unwrapped().text) == new
}

/// What one `set` or `add` writes.
#[derive(Clone, Copy)]
struct Assignment<'s> {
    /// The block that `self` names.
    own: &'s DraftPath,
    whole_path: &'s [String],
    value: &'s Snippet,
    existing: Existing,
}

impl Editor<'_> {
    pub fn set(&mut self, place: &DraftPath, path: &[String], value: &Snippet, existing: Existing) -> Outcome {
        self.assign(place, path, Assignment { own: place, whole_path: path, value, existing })
    }

    fn rendered(&self, what: Assignment<'_>, indent: &str) -> Outcome<String> {
        let mut fillings = Fillings { written_at: what.whole_path, ..Fillings::of(self.holder(what.own)?) };
        if what.value.reads_provider() {
            fillings.provider = self.block.and_then(|block| self.module.provider_block_of(block));
            fillings.module = Some(self.module);
        }
        what.value.fill(self.file(), fillings, indent)
    }

    fn assign(&mut self, place: &DraftPath, path: &[String], what: Assignment<'_>) -> Outcome {
        let Some((name, rest)) = path.split_first() else { return Ok(()) };
        let holder = self.holder(place)?;
        let found = holder.items().iter().enumerate().filter(|(_, item)| is_key(item, name));
        let indexes: Vec<usize> = found.map(|(index, _)| index).collect();
        if indexes.is_empty() {
            if self.belongs_elsewhere(place, name) {
                return Ok(());
            }
            self.create(place, name, rest, what)?;
            return if rest.is_empty() { Ok(()) } else { self.assign(place, path, what) };
        }
        let mut later = holder.items().iter().skip(indexes.last().map_or(0, |last| last + 1));
        if what.existing == Existing::Replaced
            && let Some(entry) = later.find(|entry| may_compute(entry, name))
        {
            let message = format!("this key is computed, so it may set `{name}` again");
            return Err(Obstacle::new(entry.key(), message, format!("Move it above `{name}`, and run this again.")));
        }
        let message = new_value(&what.whole_path.join("."));
        for index in indexes {
            let Some(item) = self.holder(place)?.items().get(index) else { continue };
            let holds_no_keys = |shape| !matches!(shape, Shape::Map(_) | Shape::Object(_) | Shape::Any);
            let is_plain = place
                .member(name)
                .is_some_and(|member| !member.accepts_blocks() && holds_no_keys(member.value.shape()));
            let fix = match rest {
                [] if item.is_block() => {
                    return Err(Obstacle::new(item.header(), format!("`{name}` is a block"), BY_HAND));
                }
                [] => {
                    let text = self.rendered(what, Style::of(self.file()).indent(item.span))?;
                    // To a provider, a null argument is one that is not set.
                    let is_unset = item.value.text == "null" && place.schema.is_some();
                    match what.existing {
                        _ if is_same(&item.value, &text) => continue,
                        Existing::Kept if !is_unset => self.in_place_of_null(&item.value, &text, what.value),
                        _ => replace_value(self.file(), item, &self.as_value(text, what.value)),
                    }
                }
                _ if is_plain || item.value.as_list().is_some() || literal_text(&item.value).is_some() => {
                    return Err(Obstacle::new(
                        item.key(),
                        format!("`{name}` is not a map, so it takes no key"),
                        BY_HAND,
                    ));
                }
                _ if item.body().is_some() => {
                    let inner = place.inside(index, item);
                    self.assign(&inner, rest, what)?;
                    continue;
                }
                [key] => self.merged(&item.value, key, what)?,
                _ => return Err(Obstacle::new(&item.value, format!("`{name}` is not written as an object"), BY_HAND)),
            };
            if !fix.is_empty() {
                self.edit(item.key().span, message.clone(), &fix)?;
            }
        }
        Ok(())
    }

    /// An upgrade also gives `text` to an argument that is set, and may be null. A `?:` has its own say on that.
    fn in_place_of_null(&self, value: &Expr<'_>, text: &str, snippet: &Snippet) -> Fix {
        let value = value.unwrapped();
        if self.phase != Phase::Upgrade
            || matches!(value.kind, ExprKind::Conditional(_))
            || !self.module.may_be_null(value)
        {
            return Fix::default();
        }
        let other = if snippet.is_term { text.to_owned() } else { format!("({text})") };
        // `coalesce` fails where it is given nothing but nulls and empty strings.
        match text == "\"\"" || text.contains("null") {
            true => Fix::insert_after(value, format!(" != null ? {} : {other}", value.text)),
            false => Fix::wrap(value, "coalesce(", format!(", {text})")),
        }
    }

    /// Adds the argument `name`, or the empty block or object that `rest` then goes into.
    fn create(&mut self, place: &DraftPath, name: &str, rest: &[String], what: Assignment<'_>) -> Outcome {
        let (file, holder) = (self.file(), self.holder(place)?);
        if holder.is_block() && !is_identifier(name) {
            // HCL1 let a map be written as a block. Only the form with `=` takes any key in every version.
            if self.module.needs_hcl1() && !place.path.is_empty() && place.schema.is_none() {
                let fix = rewrite::blocks_to_map(file, &[holder]);
                self.edit(holder.header(), format!("`{}` is a map", holder.name()), &fix)?;
                return self.create(place, name, rest, what);
            }
            return Err(Obstacle::new(holder.header(), format!("an argument cannot be called `{name}`"), BY_HAND));
        }
        let key = key_text(name);
        let fix = if !rest.is_empty() && holder.is_block() && place.member(name).is_some_and(|member| member.is_block())
        {
            rewrite::append_item(file, holder, &format!("{key} {{\n}}"))
        } else if !rest.is_empty() {
            rewrite::add_entry(file, holder, &format!("{key} = {{\n}}"))
        } else if what.existing == Existing::Kept && has_computed_key(&holder.value, name) {
            let text = self.rendered(what, &Style::of(file).inner_indent(holder))?;
            let fix = add_first(file, &holder.value, &format!("{key} = {}", self.as_value(text, what.value)));
            let at = self.holder(what.own)?.header();
            return self.edit(at, format!("`{}` is not set", what.whole_path.join(".")), &fix);
        } else if holder.is_block()
            && let Some(text) = what.value.fixed_line()
        {
            let line = format!("{key} = {}", self.as_value(text.to_owned(), what.value));
            let (at, fix) = (self.holder(what.own)?.header(), rewrite::add_entry(file, holder, &line));
            return self.edit(at, format!("`{}` is not set", what.whole_path.join(".")), &fix);
        } else {
            // The value is laid out once its line exists, as only then is the indentation known.
            rewrite::add_entry(file, holder, &format!("{key} = null"))
        };
        let at = self.holder(what.own)?.header();
        self.edit(at, format!("`{}` is not set", what.whole_path.join(".")), &fix)?;
        if rest.is_empty() {
            self.assign(place, &[name.to_owned()], Assignment { existing: Existing::Replaced, ..what })?;
        }
        Ok(())
    }

    /// Sets a key in a map that an expression gives. Of two values, `merge` takes the later.
    fn merged(&self, value: &Expr<'_>, key: &str, what: Assignment<'_>) -> Outcome<Fix> {
        let (file, map) = (self.file(), value.unwrapped());
        let text = self.rendered(what, Style::of(file).indent(value.span))?;
        let (entry, object) = match self.module.spelling().map_call(key, &text) {
            Some(call) => (None, call),
            None => (Some(format!("{} = {text}", key_text(key))), format!("{{ {} = {text} }}", key_text(key))),
        };
        let parts = map.args_of("merge").filter(|parts| !parts.is_empty());
        let maps = parts.unwrap_or(std::slice::from_ref(map));
        let (Some(first), Some(last)) = (maps.first(), maps.last()) else { return Ok(Fix::default()) };
        if what.existing == Existing::Kept && maps.iter().any(|map| entry_value(map, key).is_some()) {
            return Ok(Fix::default());
        }
        if let Some(old) = entry_value(last, key) {
            return Ok(if is_same(old, &text) { Fix::default() } else { Fix::replace(old, text) });
        }
        let outer = if what.existing == Existing::Kept { first } else { last };
        let style = Style::of(file);
        let gap = if style.starts_line(outer.span) {
            format!("{}{}", style.newline, style.indent(outer.span))
        } else {
            " ".into()
        };
        Ok(match (entry.filter(|entry| outer.as_object().is_some() && !entry.contains('\n')), parts, what.existing) {
            (Some(entry), _, Existing::Kept) if has_computed_key(outer, key) => add_first(file, outer, &entry),
            (Some(entry), ..) => rewrite::add_to_object(file, outer, &entry),
            _ if map.text == "null" => Fix::replace(map, object),
            (_, Some(_), Existing::Kept) => Fix::insert_before(first, format!("{object},{gap}")),
            (_, Some(_), Existing::Replaced) => {
                let line = last.span.with(last.span.end()..line_end(file.text(), last.span.end()));
                let rest = file.text()[line.range()].trim_start();
                match file
                    .comments_in(line)
                    .last()
                    .filter(|comment| comment.end() == line.end() && map.span.contains(line))
                {
                    // The comment is about the map on its line.
                    Some(comment) if style.starts_line(last.span) && rest.starts_with(',') => {
                        Fix::insert_after(comment, format!("{gap}{object},"))
                    }
                    Some(comment) if style.starts_line(last.span) => {
                        Fix::insert_after(last, ",").and(Fix::insert_after(comment, format!("{gap}{object}")))
                    }
                    _ => Fix::insert_after(last, format!(",{gap}{object}")),
                }
            }
            (_, None, Existing::Kept) => Fix::wrap(map, format!("merge({object}, "), ")"),
            (_, None, Existing::Replaced) => Fix::wrap(map, "merge(", format!(", {object})")),
        })
    }

    /// Writes out a default that the provider no longer has, wherever the argument is not set.
    /// The `partners` are the rule's `has`. A provider may refuse the argument where one of them is null.
    pub fn state_default(
        &mut self,
        place: &DraftPath,
        name: &str,
        default: &Snippet,
        partners: &[&ArgumentPath],
    ) -> Outcome {
        if !default.takes_null {
            match self.are_all_set(place, partners)? {
                Decision::Always => {}
                Decision::Never => return Ok(()),
                Decision::If(test) => return self.state_default_if(place, name, default, &test),
            }
        }
        let (file, holder) = (self.file(), self.holder(place)?);
        let text = default.render(file, holder, None, "")?;
        // A test for null that the code decides is written as its result.
        let decided = match text.ends_with("= null").then(|| decide(self.module, &text)) {
            Some(Decision::Always) => Some(Snippet::of_keyword("true")),
            Some(Decision::Never) => Some(Snippet::of_keyword("false")),
            Some(Decision::If(_)) | None => None,
        };
        let default = decided.as_ref().unwrap_or(default);
        let text = default.render(file, holder, None, "")?;
        let earlier_changes = self.changes.len();
        let given = holder.members(name).find(|item| item.value.text != "null");
        if let Some(item) = given {
            // `coalesce` takes an empty string for none, and fails where it is given nothing else.
            if text == "\"\"" || !self.module.may_be_null(&item.value) {
                return Ok(());
            }
            let fix = Fix::wrap(item.value.unwrapped(), "coalesce(", format!(", {text})"));
            self.edit(item.key().span, String::new(), &fix)?;
        } else {
            self.set(place, &[name.to_owned()], default, Existing::Kept)?;
        }
        self.describe_default(earlier_changes, name, &text);
        Ok(())
    }

    fn are_all_set(&self, place: &DraftPath, paths: &[&ArgumentPath]) -> Outcome<Decision> {
        let mut tests = Vec::new();
        for path in paths {
            if let [item] = items_at(self.holder(place)?, path)[..]
                && !item.is_block()
                && self.module.may_be_null(&item.value)
            {
                if item.value.text == "null" {
                    return Ok(Decision::Never);
                }
                let test = format!("{} != null", rewrite::as_operand(&item.value, item.value.text));
                // The result would be sensitive too, which a plan shows as an update.
                let is_secret = self.module.secrecy(&item.value, Mark::Sensitive) == Secrecy::Sensitive;
                tests.push(if is_secret { format!("nonsensitive(sensitive({test}))") } else { test });
            }
        }
        Ok(if tests.is_empty() { Decision::Always } else { Decision::If(tests.join(" && ")) })
    }

    fn state_default_if(&mut self, place: &DraftPath, name: &str, default: &Snippet, test: &str) -> Outcome {
        let (file, holder) = (self.file(), self.holder(place)?);
        let text = default.render(file, holder, None, "")?;
        let (at, fix) = match holder.members(name).next() {
            None if self.belongs_elsewhere(place, name) => return Ok(()),
            None => (holder.header(), rewrite::add_entry(file, holder, &format!("{name} = {test} ? {text} : null"))),
            Some(item) if item.value.text.starts_with(test) || !self.module.may_be_null(&item.value) => return Ok(()),
            Some(item) if item.value.text == "null" => {
                (item.key().span, Fix::replace(&item.value, format!("{test} ? {text} : null")))
            }
            Some(item) => {
                let given = rewrite::as_operand(&item.value, item.value.text);
                (item.key().span, Fix::wrap(&item.value, format!("{test} ? coalesce("), format!(", {text}) : {given}")))
            }
        };
        let earlier_changes = self.changes.len();
        self.edit(at, String::new(), &fix)?;
        self.describe_default(earlier_changes, name, &text);
        Ok(())
    }

    /// Rewords the first change since `earlier_changes`, if there is one.
    fn describe_default(&mut self, earlier_changes: usize, name: &str, text: &str) {
        if let Some((_, what)) = self.changes.get_mut(earlier_changes) {
            *what = format!("the default of `{name}` is no longer `{text}`");
            self.notes.push(format!("The old default of `{name}` is now written out, so that it keeps its value."));
        }
    }
}

const BY_HAND: &str = "Make the change by hand.";
