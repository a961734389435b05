//! `each`, `to_map`, `to_list`, `join`, `distribute` and `spread`: actions on the list or the map that an argument holds.

use std::collections::BTreeSet;

use super::editor::{Converted, DraftPath, Editor};
use crate::declarative::literals::literal_text;
use crate::declarative::rule::{CollectionAction, Condition, RuleBody};
use crate::declarative::select::conditions::{Applies, judge};
use crate::module::File;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{self, Draft, Style};
use crate::semantic::Kinds;
use crate::syntax::{Expr, ExprKind, Item};
use crate::text::{Fix, Span};

/// Makes an element an item, which is what the other actions work on.
const ELEMENT: &str = "element = ";
const BY_HAND: &str = "Make the change by hand.";

/// An object in a collection.
struct Element<'a> {
    /// The text of the expression that gives its key or its position.
    key: Option<String>,
    value: &'a Expr<'a>,
}

impl Editor<'_> {
    pub fn reshape(&mut self, place: &DraftPath, name: &str, action: &CollectionAction) -> Outcome {
        let Some(item) = self.holder(place)?.get(name).filter(|item| !item.is_block() && item.value.text != "null")
        else {
            return Ok(());
        };
        let (at, file) = (item.header(), self.file());
        let (fix, what) = match action {
            CollectionAction::Each { scope, key_as } => return self.in_each(place, name, scope, key_as.as_deref()),
            CollectionAction::Join { into, conditions } if conditions.is_empty() => {
                return self.join(place, name, into);
            }
            CollectionAction::Join { into, conditions } => return self.join_some(place, name, into, conditions),
            CollectionAction::Distribute { into, by, under } => return self.distribute(place, name, [into, by, under]),
            CollectionAction::Spread(into) => return self.spread(place, name, into),
            CollectionAction::ToMap { .. } if is_surely(&item.value, Kinds::MAP, self) => return Ok(()),
            CollectionAction::ToList { .. } if is_surely(&item.value, Kinds::LIST, self) => return Ok(()),
            CollectionAction::ToMap { key, prefix } => {
                (rewrite::list_to_map(file, &item.value, own_keys(&item.value, key.as_deref()), prefix), "a map")
            }
            CollectionAction::ToList { pick } => (rewrite::map_to_list(file, &item.value, pick.as_deref()), "a list"),
        };
        self.edit(at, format!("`{name}` is now {what}"), &fix)
    }

    fn in_each(&mut self, place: &DraftPath, name: &str, scope: &RuleBody, key_as: Option<&str>) -> Outcome {
        let Some(item) = self.holder(place)?.get(name) else { return Ok(()) };
        let (at, mut fix) = (item.header(), Fix::default());
        let (mut reports, mut warnings) = (Vec::new(), Vec::new());
        for element in elements_of(&item.value) {
            if element.value.as_object().is_none() {
                // An upgrade of a module compares the plans afterwards, which shows whether this mattered.
                if self.converted == Converted::Never || element.value.text == "null" {
                    continue;
                }
                let message =
                    format!("`{name}` has elements that are not written out, which the rule cannot look into");
                return Err(Obstacle::new(element.value, message, BY_HAND));
            }
            let internal = |_| Obstacle::internal(element.value);
            let draft =
                Draft::with_text_at(self.file(), element.value.span, &format!("{ELEMENT}{}", element.value.text));
            let mut inner = Editor {
                converted: self.converted,
                phase: self.phase,
                ..Editor::new(self.module, draft.map_err(internal)?)
            };
            let object = inner.draft.item(&[]).map_err(internal)?;
            let verdict = judge(self.module, &scope.conditions, &[object], self.phase, || None);
            if matches!(verdict, Applies::No) {
                continue;
            }
            if let (Some(name), Some(key)) = (key_as.filter(|name| object.get(name).is_none()), &element.key) {
                let entry = rewrite::add_entry(inner.file(), object, &format!("{name} = {key}"));
                inner.edit(object.header(), String::new(), &entry)?;
            }
            inner.run(scope, &DraftPath::default())?;
            if let (Applies::Unknown(unknown), false) = (verdict, inner.changes.is_empty() && inner.reports.is_empty())
            {
                return Err(Obstacle { span: element.value.span, ..unknown });
            }
            if !inner.changes.is_empty() {
                fix.add(Fix::replace(element.value, &inner.draft.text()[ELEMENT.len()..]));
            }
            let in_real_file = |remark: Obstacle| Obstacle { span: self.draft.origin(remark.span), ..remark };
            reports.extend(inner.reports.into_iter().map(in_real_file));
            warnings.extend(inner.warnings.into_iter().map(in_real_file));
        }
        self.reports.append(&mut reports);
        self.warnings.append(&mut warnings);
        if fix.is_empty() { Ok(()) } else { self.edit(at, format!("the elements of `{name}` have another form"), &fix) }
    }

    fn join(&mut self, place: &DraftPath, name: &str, into: &str) -> Outcome {
        let (file, holder) = (self.file(), self.holder(place)?);
        let Some(from) = holder.get(name) else { return Ok(()) };
        let (at, message) = (from.header(), format!("`{name}` is now part of `{into}`"));
        let Some(target) = holder.get(into) else { return self.edit(at, message, &rewrite::rename(&from.key(), into)) };
        if let Some(twice) = from.items().iter().find(|entry| target.get(entry.name()).is_some()) {
            return Err(Obstacle::new(
                at,
                format!("`{name}` and `{into}` both have the key `{}`", twice.name()),
                BY_HAND,
            ));
        }
        let fix = match (from.body(), target.body()) {
            (Some(entries), Some(_)) => copy_entries(file, entries.items.iter(), &target.value, Comments::Copied),
            _ => Fix::wrap(&target.value, "merge(", format!(", {})", text_at(file, &from.value, target.span))),
        };
        self.edit(at, message.clone(), &fix)?;
        self.cut_with_value(place, name, message)
    }

    fn join_some(&mut self, place: &DraftPath, name: &str, into: &str, conditions: &[Condition]) -> Outcome {
        let message = format!("entries of `{name}` are now in `{into}`");
        loop {
            let Some(from) = self.holder(place)?.get(name) else { return Ok(()) };
            let mut chosen = None;
            for (index, entry) in written_entries(from)?.iter().enumerate() {
                match judge(self.module, conditions, &[entry], self.phase, || None) {
                    Applies::Yes => chosen = chosen.or(Some(index)),
                    Applies::No => {}
                    Applies::Unknown(unknown) => return Err(unknown),
                }
            }
            let Some(index) = chosen else { return Ok(()) };
            self.move_entry(place, (name, index), place, into, &message)?;
        }
    }

    fn distribute(&mut self, place: &DraftPath, name: &str, [into, by, under]: [&String; 3]) -> Outcome {
        let message = format!("`{name}` is now in the elements of `{into}`");
        loop {
            let holder = self.holder(place)?;
            let Some(from) = holder.get(name) else { return Ok(()) };
            let Some(entry) = written_entries(from)?.first() else { return self.cut_with_value(place, name, message) };
            let key = entry.get(by).and_then(|key| literal_text(&key.value));
            let collection = holder.items().iter().position(|item| item.name() == into);
            let is_named = |element: &Item<'_>| Some(element.name()) == key.as_deref() && element.body().is_some();
            let elements = collection.map_or(&[][..], |index| holder.items()[index].items());
            let position = key
                .as_ref()
                .and_then(|key| key.parse().ok())
                .filter(|&position: &usize| elements.get(position).is_some_and(|element| element.body().is_some()));
            let element = elements.iter().position(is_named).or(position);
            let (Some(collection), Some(element), Some(key)) = (collection, element, entry.get(by)) else {
                let message =
                    format!("the code does not show to which element of `{into}` an entry of `{name}` belongs");
                return Err(Obstacle::new(entry.header(), message, BY_HAND));
            };
            self.edit(key.header(), message.clone(), &rewrite::remove_item(self.file(), key))?;
            let target = DraftPath { path: [&place.path[..], &[collection, element]].concat(), schema: None };
            self.move_entry(place, (name, 0), &target, under, &message)?;
        }
    }

    /// Moves one entry of the map `name` into the map `into` at `target`. A map that it leaves empty goes.
    fn move_entry(
        &mut self,
        place: &DraftPath,
        (name, index): (&str, usize),
        target: &DraftPath,
        into: &str,
        message: &str,
    ) -> Outcome {
        let holder = self.holder(target)?;
        if holder.get(into).is_none() {
            self.edit(
                holder.header(),
                message.to_owned(),
                &rewrite::add_entry(self.file(), holder, &format!("{into} = {{}}")),
            )?;
        }
        let (file, from) = (self.file(), self.holder(place)?.get(name));
        let (Some(entry), Some(map)) = (from.and_then(|from| from.items().get(index)), self.holder(target)?.get(into))
        else {
            return Err(Obstacle::internal(self.holder(place)?.header()));
        };
        if written_entries(map)?.iter().any(|other| other.key().text == entry.key().text) {
            return Err(Obstacle::new(
                map.header(),
                format!("`{into}` has the key {} already", entry.key().text),
                BY_HAND,
            ));
        }
        let copy = copy_entries(file, std::iter::once(entry), &map.value, Comments::Copied);
        self.edit(
            entry.header(),
            message.to_owned(),
            &copy.and(rewrite::cut(file, rewrite::with_comments(file, entry))),
        )?;
        match self.holder(place)?.get(name) {
            Some(from) if from.items().is_empty() => self.cut_with_value(place, name, message.to_owned()),
            _ => Ok(()),
        }
    }

    fn spread(&mut self, place: &DraftPath, name: &str, into: &str) -> Outcome {
        let (file, holder) = (self.file(), self.holder(place)?);
        let Some(from) = holder.get(name) else { return Ok(()) };
        let (at, message) = (from.header(), format!("`{name}` is now set in each element of `{into}`"));
        let mut fix = Fix::default();
        let mut comments = Comments::Copied;
        for Element { value, .. } in holder.value_of(into).map(elements_of).unwrap_or_default() {
            let defaults = text_at(file, &from.value, value.span);
            let is_whole = !is_element(holder.value_of(into), value);
            fix.add(match (from.body(), value.as_object()) {
                (Some(entries), Some(own)) => {
                    let lacking = entries.items.iter().filter(|entry| own.get(entry.name()).is_none());
                    copy_entries(file, lacking, value, std::mem::replace(&mut comments, Comments::Dropped))
                }
                _ if is_whole => {
                    Fix::wrap(value, "{ for key, element in ", format!(" : key => merge({defaults}, element) }}"))
                }
                _ => Fix::wrap(value, format!("merge({defaults}, "), ")"),
            });
        }
        self.edit(at, message.clone(), &fix)?;
        self.cut_with_value(place, name, message)
    }

    /// Removes an argument whose value has been copied elsewhere. The comments that were not copied stay.
    fn cut_with_value(&mut self, place: &DraftPath, name: &str, message: String) -> Outcome {
        let (file, holder) = (self.file(), self.holder(place)?);
        let Some(item) = holder.get(name) else { return Ok(()) };
        let text_of = |comment: &Span| &file.text()[comment.range()];
        let elsewhere: Vec<&str> = file
            .comments_in(holder.span)
            .iter()
            .filter(|comment| !item.span.contains(**comment))
            .map(text_of)
            .collect();
        let kept: Vec<&str> =
            file.comments_in(item.span).iter().map(text_of).filter(|comment| !elsewhere.contains(comment)).collect();
        let (style, whole) = (Style::of(file), item.comma().map_or(item.span, |comma| item.span.through(comma)));
        let fix = match kept[..] {
            [] => rewrite::cut(file, whole),
            _ => rewrite::replace_and_end_line(
                file,
                whole,
                kept.join(&format!("{}{}", style.newline, style.indent(item.span))),
            ),
        };
        self.edit(item.header(), message, &fix)
    }
}

fn written_entries<'a>(map: &'a Item<'a>) -> Outcome<&'a [Item<'a>]> {
    match map.body().filter(|body| body.items.iter().all(|entry| entry.body().is_some())) {
        Some(body) => Ok(body.items),
        None => Err(Obstacle::new(
            map.header(),
            format!("`{}` is not written out as a map of objects", map.name()),
            BY_HAND,
        )),
    }
}

/// The elements that the code shows. A collection that is not written out is one element that is no object.
fn elements_of<'a>(collection: &'a Expr<'a>) -> Vec<Element<'a>> {
    let collection = collection.unwrapped();
    match &collection.kind {
        ExprKind::List(values) => {
            let element = |(position, value): (usize, _)| Element { key: Some(position.to_string()), value };
            values.iter().enumerate().map(element).collect()
        }
        ExprKind::Object(body) => body
            .items
            .iter()
            .map(|entry| Element { key: Some(rewrite::key_as_expression(entry)), value: &entry.value })
            .collect(),
        ExprKind::For(each) => {
            vec![Element { key: each.key.as_ref().map(|key| key.text.to_owned()), value: &each.value }]
        }
        ExprKind::Conditional([_, yes, no]) => [yes, no].into_iter().flat_map(elements_of).collect(),
        ExprKind::Call(call) if matches!(call.name, "merge" | "concat") && !call.expands => {
            let elements = call.args.iter().flat_map(elements_of);
            // A position in one of several lists is not that in the whole.
            elements.map(|element| Element { key: element.key.filter(|_| call.name == "merge"), ..element }).collect()
        }
        _ => vec![Element { key: None, value: collection }],
    }
}

/// `value` is one element of `collection`, and not a part of it that holds several.
fn is_element(collection: Option<&Expr<'_>>, value: &Expr<'_>) -> bool {
    let holds = |expr: &Expr<'_>| match &expr.kind {
        ExprKind::List(values) => values.iter().any(|element| element.span == value.span),
        ExprKind::Object(body) => body.items.iter().any(|entry| entry.value.span == value.span),
        ExprKind::For(each) => each.value.span == value.span,
        _ => false,
    };
    collection.is_some_and(|collection| collection.descendants().any(holds))
}

fn is_surely(value: &Expr<'_>, kind: Kinds, editor: &Editor<'_>) -> bool {
    match &value.kind {
        ExprKind::Object(_) => kind == Kinds::MAP,
        ExprKind::List(_) => kind == Kinds::LIST,
        ExprKind::For(each) => each.key.is_some() == (kind == Kinds::MAP),
        _ => editor.module.kinds(value) == kind,
    }
}

/// Each element's own value of `key`, where all are literals and differ.
fn own_keys(list: &Expr<'_>, key: Option<&str>) -> Option<Vec<String>> {
    let own_key = |element: &Expr<'_>| literal_text(&element.as_object()?.get(key?)?.value);
    let keys: Vec<String> = list.as_list()?.iter().map(own_key).collect::<Option<_>>()?;
    (BTreeSet::from_iter(&keys).len() == keys.len()).then(|| keys.iter().map(|key| rewrite::key_text(key)).collect())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Comments {
    Copied,
    Dropped,
}

/// Adds copies of entries at the end of an object.
fn copy_entries<'a>(
    file: &File,
    entries: impl Iterator<Item = &'a Item<'a>>,
    object: &Expr<'_>,
    comments: Comments,
) -> Fix {
    let style = Style::of(file);
    let (outer, newline) = (style.indent(object.span), style.newline);
    let indent = format!("{outer}{}", style.unit);
    let mut lines = String::new();
    for entry in entries {
        let span = if comments == Comments::Copied { rewrite::with_comments(file, entry) } else { entry.span };
        lines += &format!("{indent}{}{newline}", style.reindented(span, style.indent(entry.span), &indent));
    }
    let close = object.span.with(object.span.end() - 1..object.span.end());
    let blanks = rewrite::blanks_before(file, close);
    let first = object.as_object().and_then(|body| body.items.first()).filter(|first| !style.starts_line(first.span));
    match first {
        _ if lines.is_empty() => Fix::default(),
        None => Fix::replace(blanks, format!("{newline}{lines}{outer}")),
        Some(first) => Fix::replace(rewrite::blanks_before(file, first.span), format!("{newline}{indent}"))
            .and(Fix::replace(blanks, format!("{newline}{lines}{outer}"))),
    }
}

/// The text of a value, indented for the line of `place`.
fn text_at(file: &File, value: &Expr<'_>, place: Span) -> String {
    let style = Style::of(file);
    style.reindented(value.span, style.indent(value.span), style.indent(place))
}
