//! `ignore_changes`: adds to the list in a resource's `lifecycle` block.

use super::editor::{DraftPath, Editor};
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite;
use crate::schema::{BlockSchema, Shape};
use crate::syntax::Expr;

impl Editor<'_> {
    pub fn ignore_changes(&mut self, place: &DraftPath, path: &[String]) -> Outcome {
        let (file, block) = (self.file(), self.holder(place)?);
        let refuse = |why: &str| {
            Obstacle::new(
                block.header(),
                format!("`{}` cannot go into `ignore_changes`: {why}", path.join(".")),
                "Add it by hand.",
            )
        };
        if !place.path.is_empty() || block.name() != "resource" {
            return Err(refuse("that belongs at the top of a resource"));
        }
        let lifecycle = block.get("lifecycle");
        let list = lifecycle.and_then(|lifecycle| lifecycle.value_of("ignore_changes"));
        let covers = |entry: &Expr<'_>| {
            let names: Vec<&str> = ignored_names(entry).collect();
            names == ["*"] || (names.len() <= path.len() && names.iter().zip(path).all(|(a, b)| a == b))
        };
        let is_done = list.is_some_and(|list| list.as_list().is_none_or(|entries| entries.iter().any(covers)));
        // The list of an override takes the place of its base's, so one that has none needs none.
        if is_done || (list.is_none() && self.overrides(place)) {
            return Ok(());
        }
        let entry = spelled(place.schema, path)
            .ok_or_else(|| refuse("it lies in a set, or in a block that no schema describes"))?;
        let entry = self.module.spelling().ignored_path(entry);
        let fix = match (lifecycle, list) {
            (_, Some(list)) => rewrite::append_to_list(file, list, &entry),
            (Some(lifecycle), None) => rewrite::add_entry(file, lifecycle, &format!("ignore_changes = [{entry}]")),
            (None, None) => rewrite::append_item(
                file,
                block,
                &rewrite::in_block("lifecycle", &format!("ignore_changes = [{entry}]")),
            ),
        };
        self.edit(block.header(), format!("changes of `{}` must be ignored", path.join(".")), &fix)
    }
}

/// The names in an entry of `ignore_changes`, quoted or not, without its indexes.
fn ignored_names<'a>(entry: &Expr<'a>) -> impl Iterator<Item = &'a str> {
    entry.text.split(['.', '[', ']', '"']).filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A path as an expression reads it, with `[0]` after each block that is a list of one.
pub(crate) fn spelled(mut schema: Option<BlockSchema>, path: &[String]) -> Option<String> {
    let (last, parents) = path.split_last()?;
    let mut text = String::new();
    for name in parents {
        let member = schema?.member(name)?;
        text += &match member.value.shape() {
            Shape::List(_) if member.holds_one() || !member.is_block() => format!("{name}[0]."),
            Shape::Object(_) | Shape::Map(_) => format!("{name}."),
            _ => return None,
        };
        schema = member.value.block();
    }
    Some(text + last)
}
