//! Reads the conditions and the actions of a rule.

use super::reader::{OrMistake, Reader, entries, list, mistake, only, required, sole_label};
use super::snippets::SnippetName;
use crate::declarative::glob::Glob;
use crate::declarative::rule::*;
use crate::declarative::snippet::Snippet;
use crate::module::Version;
use crate::refactor::{Package, Risk};
use crate::syntax::{Expr, ExprKind, Item, is_identifier};

pub(crate) const CONDITIONS: [&str; 5] = ["where", "where_not", "has", "lacks", "accepts"];
pub(crate) const ACTIONS: [&str; 20] = [
    "rename",
    "move",
    "change",
    "set",
    "add",
    "default",
    "remove",
    "ignore_changes",
    "to_argument",
    "to_block",
    "join_blocks",
    "report",
    "warn",
    "nested",
    "each",
    "to_map",
    "to_list",
    "join",
    "spread",
    "distribute",
];
const CONVERSIONS: [&str; 10] = [
    "values",
    "replace",
    "wrap",
    "spellings",
    "case",
    "id_of",
    "attribute",
    "in_place_of",
    "through_outputs",
    "others",
];

#[derive(Clone, Copy)]
pub(crate) struct Loader<'l> {
    pub reader: Reader<'l>,
    pub source: &'l str,
}

impl Loader<'_> {
    pub fn version(self, expr: &Expr<'_>) -> OrMistake<Version> {
        self.reader.parsed(expr, Version::default(), "5.0", |text| text.parse().ok())
    }

    pub fn snippet(self, block: &Item<'_>, name: &str, names: SnippetName) -> OrMistake<Option<Snippet>> {
        block.value_of(name).map(|expr| Snippet::read(self.reader, self.source, expr, names)).transpose()
    }

    /// What one of a few words stands for.
    pub fn choice<T: Copy>(self, expr: &Expr<'_>, choices: &[(&str, T)]) -> OrMistake<T> {
        let word = self.reader.text(expr)?;
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        let wrong =
            || mistake(expr, format!("`{word}` means nothing here"), format!("Write one of: {}.", words.join(", ")));
        choices.iter().find(|(choice, _)| *choice == word).map(|(_, meaning)| *meaning).ok_or_else(wrong)
    }

    fn switch(self, block: &Item<'_>, name: &str) -> OrMistake<bool> {
        block
            .value_of(name)
            .map_or(Ok(false), |value| self.reader.parsed(value, false, "true", |text| text.parse().ok()))
    }

    fn texts(self, expr: &Expr<'_>) -> OrMistake<Vec<String>> {
        list(expr)?.iter().map(|element| self.reader.text(element)).collect()
    }

    pub fn scope(self, block: &Item<'_>) -> OrMistake<RuleBody> {
        if !block.items().iter().any(Item::is_block) {
            return Err(mistake(
                block.header(),
                "this selects blocks and does nothing",
                "Add an action, such as `rename`.",
            ));
        }
        let conditions = self.conditions(block)?;
        // An action is large, and most rules have one.
        let mut actions = Vec::with_capacity(block.items().iter().filter(|item| item.is_block()).count());
        for item in block.items().iter().filter(|item| ACTIONS.contains(&item.name()) || item.name() == "bump") {
            actions.push(self.action(item)?);
        }
        Ok(RuleBody { conditions, actions })
    }

    pub fn conditions(self, block: &Item<'_>) -> OrMistake<Vec<Condition>> {
        let mut conditions = Vec::new();
        let named = |name| block.value_of(name).map_or(Ok(&[][..]), list);
        for name in named("has")? {
            conditions.push(Condition::Has(self.reader.path(name)?));
        }
        for name in named("lacks")? {
            conditions.push(Condition::Lacks(self.reader.path(name)?));
        }
        for name in named("lacked")? {
            conditions.push(Condition::Lacked(self.reader.path(name)?));
        }
        for entry in block.value_of("where").map_or(Ok(&[][..]), entries)? {
            let pattern = Glob::new(&self.reader.text(&entry.value)?);
            conditions.push(Condition::Is(self.reader.path(&entry.key())?, pattern));
        }
        for entry in block.value_of("where_not").map_or(Ok(&[][..]), entries)? {
            let pattern = Glob::new(&self.reader.text(&entry.value)?);
            conditions.push(Condition::IsNot(self.reader.path(&entry.key())?, pattern));
        }
        for name in named("accepts")? {
            conditions.push(Condition::Accepts(self.reader.name(name)?));
        }
        if let Some(source) = block.value_of("calls") {
            let package = self.reader.parsed(source, None, "acme/network/aws", |text| Package::of(text).map(Some))?;
            conditions.push(Condition::Calls(package));
        }
        if self.switch(block, "imported")? {
            conditions.push(Condition::Imported);
        }
        Ok(conditions)
    }

    fn action(self, block: &Item<'_>) -> OrMistake<Action> {
        let takes = |arguments: &[&str]| only(block.items(), arguments, &[]);
        if matches!(block.name(), "report" | "warn") && block.labels.is_empty() {
            return self.report(block, None);
        }
        if block.name() == "bump" {
            takes(&["version"])?;
            let release =
                self.reader.parsed(required(block, "version")?, None, "3.0.0", |text| text.parse().ok().map(Some));
            return release.map(Action::Bump);
        }
        let path = self.reader.path(sole_label(block)?)?;
        let (name, parents) = path.split_last().map(|(name, parents)| (name.clone(), parents)).unwrap_or_default();
        let action = match block.name() {
            "set" => return self.set(block, path, Existing::Replaced),
            "add" => return self.set(block, path, Existing::Kept),
            "move" => return self.movement(block, &path),
            "ignore_changes" => return takes(&[]).map(|()| Action::IgnoreChanges(path)),
            "report" | "warn" => self.report(block, Some(name))?,
            "default" => {
                takes(&["value"])?;
                Action::Default {
                    name,
                    value: Snippet::read(self.reader, self.source, required(block, "value")?, SnippetName::None)?,
                }
            }
            "nested" => {
                only(block.items(), &CONDITIONS, &ACTIONS)?;
                Action::Nested(name, self.scope(block)?)
            }
            "each" | "to_map" | "to_list" | "join" | "spread" | "distribute" => {
                Action::Collection(name, self.collection(block)?)
            }
            "rename" => {
                takes(&[&["to"][..], &CONVERSIONS].concat())?;
                let to = required(block, "to")?;
                if self.reader.text(to)? == name {
                    return Err(mistake(to, "this is the old name", "To change only the value, use `change`."));
                }
                if self.reader.text(to)?.contains('.') {
                    return Err(mistake(
                        to,
                        "`rename` takes a name, not a path",
                        "Use `move`, or give the last name only.",
                    ));
                }
                Action::Rename { from: name, to: self.reader.text(to)?, conversion: self.conversion(block)? }
            }
            "change" => {
                takes(&CONVERSIONS)?;
                self.check_settles(block)?;
                Action::Change(name, self.conversion(block)?)
            }
            "to_argument" => {
                takes(&["list", "pick", "flag", "unique"])?;
                let unique = block.value_of("unique").map(|value| self.reader.name(value)).transpose()?;
                Action::ToArgument { name, form: self.argument_form(block)?, unique }
            }
            "join_blocks" => takes(&[]).map(|()| Action::JoinBlocks(name))?,
            "to_block" => {
                takes(&["name", "keys"])?;
                let keys =
                    block.value_of("keys").map_or(Ok(&[][..]), list)?.iter().map(|element| self.reader.name(element));
                let to = block.value_of("name").map_or(Ok(name.clone()), |value| self.reader.name(value))?;
                Action::ToBlock { name, to, keys: keys.collect::<OrMistake<_>>()? }
            }
            _ => {
                takes(&["unless"])?;
                match self.snippet(block, "unless", SnippetName::None)? {
                    Some(condition) => Action::RemoveUnless(name, condition),
                    None => Action::Remove(name),
                }
            }
        };
        Ok(under(parents, action))
    }

    fn collection(self, block: &Item<'_>) -> OrMistake<CollectionAction> {
        let name = |argument| block.value_of(argument).map(|value| self.reader.name(value)).transpose();
        let needed = |argument| self.reader.name(required(block, argument)?);
        let takes = |arguments: &[&str]| only(block.items(), arguments, &[]);
        match block.name() {
            "each" => {
                only(block.items(), &[&CONDITIONS[..], &["key_as"]].concat(), &ACTIONS)?;
                let has_actions = block.items().iter().any(Item::is_block) || block.get("key_as").is_none();
                let scope = if has_actions {
                    self.scope(block)?
                } else {
                    RuleBody { conditions: self.conditions(block)?, ..RuleBody::default() }
                };
                Ok(CollectionAction::Each { scope, key_as: name("key_as")? })
            }
            "to_map" => {
                takes(&["key", "prefix"])?;
                let prefix = self.reader.optional_text(block, "prefix")?.unwrap_or_default();
                Ok(CollectionAction::ToMap { key: name("key")?, prefix })
            }
            "to_list" => {
                takes(&["pick"])?;
                Ok(CollectionAction::ToList { pick: name("pick")? })
            }
            "join" => {
                takes(&[&CONDITIONS[..], &["into"]].concat())?;
                Ok(CollectionAction::Join { into: needed("into")?, conditions: self.conditions(block)? })
            }
            "distribute" => {
                takes(&["into", "by", "under"])?;
                Ok(CollectionAction::Distribute { into: needed("into")?, by: needed("by")?, under: needed("under")? })
            }
            _ => {
                takes(&["into"])?;
                Ok(CollectionAction::Spread(needed("into")?))
            }
        }
    }

    fn argument_form(self, block: &Item<'_>) -> OrMistake<ArgumentForm> {
        let picked = block.value_of("pick").map(|value| self.reader.name(value)).transpose()?;
        match (self.switch(block, "list")?, picked, self.switch(block, "flag")?) {
            (false, None, false) => Ok(ArgumentForm::Object),
            (true, None, false) => Ok(ArgumentForm::List),
            (true, Some(name), false) => Ok(ArgumentForm::ListOf(name)),
            (false, None, true) => Ok(ArgumentForm::Flag),
            _ => Err(mistake(
                block.header(),
                "these do not go together",
                "`pick` needs `list = true`, and `flag` stands alone.",
            )),
        }
    }

    fn report(self, block: &Item<'_>, at: Option<String>) -> OrMistake<Action> {
        let arguments = ["message", "help", "may_replace", "values", "other_than"];
        only(block.items(), if at.is_some() { &arguments } else { &arguments[..3] }, &[])?;
        let patterns = |name| match block.value_of(name) {
            Some(list) => Ok(Some(Glob::new(&self.texts(list)?.join("|")))),
            None => Ok(None),
        };
        Ok(Action::Report(Report {
            at,
            values: patterns("values")?,
            other_than: patterns("other_than")?,
            risk: if self.switch(block, "may_replace")? { Risk::Replacement } else { Risk::None },
            message: self.reader.text(required(block, "message")?)?,
            help: self.reader.optional_text(block, "help")?.unwrap_or_default(),
            severity: if block.name() == "warn" { Severity::Warning } else { Severity::NeedsPerson },
        }))
    }

    fn set(self, block: &Item<'_>, mut path: ArgumentPath, existing: Existing) -> OrMistake<Action> {
        if let Some(content) = block.get("content") {
            only(block.items(), if existing == Existing::Kept { &["when", "for_each"] } else { &[] }, &["content"])?;
            let repeat = match (
                self.snippet(block, "when", SnippetName::None)?,
                self.snippet(block, "for_each", SnippetName::None)?,
            ) {
                (None, None) => Repeat::Once,
                (Some(condition), None) => Repeat::When(condition),
                (None, Some(collection)) => Repeat::ForEach(collection),
                _ => {
                    return Err(mistake(block.header(), "this has both `when` and `for_each`", "Keep one of them."));
                }
            };
            let names = if matches!(repeat, Repeat::ForEach(_)) { SnippetName::Each } else { SnippetName::None };
            let content = Snippet::read(self.reader, self.source, &content.value, names)?;
            let name = path.pop().filter(|name| is_identifier(name));
            let name =
                name.ok_or_else(|| mistake(block.header(), "a block cannot have this name", "Use a plain name."))?;
            return Ok(under(&path, Action::SetBlock { name, content, existing, repeat }));
        }
        only(block.items(), &["value", "key"], &["content"])?;
        path.extend(self.reader.optional_text(block, "key")?);
        let value = Snippet::read(self.reader, self.source, required(block, "value")?, SnippetName::None)?;
        Ok(Action::Set { path, value, existing })
    }

    fn movement(self, block: &Item<'_>, from: &[String]) -> OrMistake<Action> {
        only(block.items(), &[&["to"][..], &CONVERSIONS].concat(), &[])?;
        let target = required(block, "to")?;
        let to = self.reader.path(target)?;
        if to.starts_with(from) || from.starts_with(&to) || !to.iter().all(|name| is_identifier(name)) {
            let help = "Give a path of plain names that neither holds the old one nor lies inside it.";
            return Err(mistake(target, "nothing can move to this place", help));
        }
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let conversion = self.conversion(block)?;
        let action = match (&from[shared..], &to[shared..]) {
            ([from], [to]) => Action::Rename { from: from.clone(), to: to.clone(), conversion },
            (from, to) => Action::Move { from: from.to_vec(), to: to.to_vec(), conversion },
        };
        Ok(under(&from[..shared], action))
    }

    fn conversion(self, block: &Item<'_>) -> OrMistake<Conversion> {
        let mapping = |entry: &Item<'_>| {
            let is_null = matches!(entry.value.kind, ExprKind::Null);
            // In parentheses, a null is written out and does not remove the argument.
            let new = (!is_null)
                .then(|| Snippet::read(self.reader, self.source, without_parentheses(&entry.value), SnippetName::None));
            Ok((self.reader.key(&entry.key())?, new.transpose()?))
        };
        let values = value_table(block)?.iter().map(mapping);
        let case = match (block.value_of("spellings"), block.value_of("case")) {
            (Some(_), Some(case)) => return Err(mistake(case, "this has `spellings` too", "Keep one of the two.")),
            (Some(spellings), None) => Some(LetterCase::Spellings(self.texts(spellings)?)),
            (None, Some(case)) if self.choice(case, &[("lower", true), ("upper", false)])? => Some(LetterCase::Lower),
            (None, Some(_)) => Some(LetterCase::Upper),
            (None, None) => None,
        };
        let attribute = block.value_of("attribute").map_or(Ok("id".to_owned()), |value| self.reader.name(value))?;
        let in_place_of = match block.value_of("in_place_of") {
            Some(names) => self.texts(names)?,
            None => vec!["name".to_owned(), "id".to_owned()],
        };
        let types = self.reader.optional_text(block, "id_of")?;
        let through_outputs = self.switch(block, "through_outputs")?;
        let id_of = types.map(|types| IdOf { types: Glob::new(&types), attribute, in_place_of, through_outputs });
        let others = match block.value_of("others") {
            Some(others) => {
                let choice = self.choice(
                    others,
                    &[("keep", Others::Kept), ("report", Others::Reported), ("wrap", Others::Wrapped)],
                )?;
                if choice == Others::Wrapped {
                    required(block, "wrap")?;
                }
                choice
            }
            None if case.is_some() || block.get("replace").is_some() => Others::Kept,
            None => Others::Reported,
        };
        Ok(Conversion {
            values: values.collect::<OrMistake<_>>()?,
            case,
            id_of,
            wrap: self.snippet(block, "wrap", SnippetName::Old)?,
            others,
        })
    }

    /// A second run must change nothing, so no new value may be an old one.
    fn check_settles(self, block: &Item<'_>) -> OrMistake<()> {
        let values = value_table(block)?;
        if self.conversion(block)?.is_none() {
            let help = "Add one of them, or one of `replace`, `spellings`, `case` and `id_of`.";
            return Err(mistake(block.header(), "`change` needs `values` or `wrap`", help));
        }
        let olds = values.iter().map(|entry| self.reader.key(&entry.key())).collect::<OrMistake<Vec<_>>>()?;
        for (entry, old) in values.iter().zip(&olds) {
            if self.reader.text(&entry.value).is_ok_and(|new| new != *old && olds.contains(&new)) {
                let help = "A second run would change it again. Map each old value straight to its last form.";
                return Err(mistake(&entry.value, "this new value is also an old one", help));
            }
        }
        Ok(())
    }
}

/// The old and the new literals of a conversion.
fn value_table<'a>(block: &'a Item<'a>) -> OrMistake<&'a [Item<'a>]> {
    match (block.value_of("values"), block.value_of("replace")) {
        (Some(_), Some(replace)) => Err(mistake(replace, "this has `values` too", "Keep one of the two.")),
        (Some(table), None) | (None, Some(table)) => entries(table),
        (None, None) => Ok(&[]),
    }
}

/// Puts an action on the last name of a path inside the blocks that lead to it.
pub(super) fn under(parents: &[String], action: Action) -> Action {
    let nest =
        |inner, name: &String| Action::Nested(name.clone(), RuleBody { actions: vec![inner], ..RuleBody::default() });
    parents.iter().rev().fold(action, nest)
}

fn without_parentheses<'a>(expr: &'a Expr<'a>) -> &'a Expr<'a> {
    match expr.kind {
        ExprKind::Parenthesized(inner) if inner.text == "null" => inner,
        _ => expr,
    }
}
