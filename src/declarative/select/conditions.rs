//! Decides whether a block meets a rule's conditions.

use smallvec::{SmallVec, smallvec};

use super::selected::Phase;
use crate::declarative::glob::Glob;
use crate::declarative::literals::literal_text;
use crate::declarative::literals::may_compute;
use crate::declarative::literals::unguarded;
use crate::declarative::rule::Condition;
use crate::module::Module;
use crate::refactor::{Obstacle, Package};
use crate::schema::BlockSchema;
use crate::syntax::{Expr, Item};

pub(crate) enum Applies {
    Yes,
    No,
    /// It is reported, if the rule would do anything.
    Unknown(Obstacle),
}

impl Applies {
    fn of(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }

    fn negated(self) -> Self {
        match self {
            Self::Yes => Self::No,
            Self::No => Self::Yes,
            unknown @ Self::Unknown(_) => unknown,
        }
    }

    /// `other` is asked only where it matters.
    pub fn and(self, other: impl FnOnce() -> Self) -> Self {
        match self {
            Self::No => Self::No,
            Self::Yes => other(),
            unknown => {
                if let Self::No = other() {
                    Self::No
                } else {
                    unknown
                }
            }
        }
    }
}

/// The items that a path leads to.
pub(crate) fn items_at<'a>(holder: &'a Item<'a>, path: &[String]) -> SmallVec<[&'a Item<'a>; 2]> {
    let mut holders: SmallVec<[&Item<'_>; 2]> = smallvec![holder];
    for name in path {
        for parent in std::mem::take(&mut holders) {
            parent.content().members(name).for_each(|member| holders.push(member));
        }
    }
    holders
}

/// A module's address may name the public registry, or leave it out.
fn without_registry(source: &str) -> &str {
    ["registry.terraform.io/", "registry.opentofu.org/"]
        .iter()
        .find_map(|host| source.strip_prefix(host))
        .unwrap_or(source)
}

/// All the blocks of this one's address: the base, then those in override files.
pub(crate) fn layers<'a>(module: Module<'a>, block: &'a Item<'a>) -> SmallVec<[&'a Item<'a>; 2]> {
    if !module.has_override_files() {
        return smallvec![block];
    }
    let layers = block.target().map(|target| module.layers_of(target)).unwrap_or_default();
    // A `.tf` file and its `.tofu` twin both declare it, and only one of them is read.
    let has_overrides = layers.last().is_some_and(|last| module.file_of(*last).is_override());
    if has_overrides { layers } else { smallvec![block] }
}

/// Whether a path was set in one of these blocks, in the text as it was read.
fn was_set(module: Module<'_>, layers: &[&Item<'_>], path: &[String]) -> bool {
    layers.iter().any(|layer| {
        let file = module.file_of(*layer);
        let start = file.original_range(layer.span.range()).start;
        let is_set = file.with_original_tree(|tree| {
            let old = tree.body.items.iter().find(|old| old.span.range().contains(&start));
            old.is_some_and(|old| !items_at(old, path).is_empty())
        });
        is_set.unwrap_or(false)
    })
}

/// It is a `dynamic` block whose `for_each` is not written out with an element.
fn may_make_no_block(item: &Item<'_>) -> bool {
    let has_element = |collection: &Expr<'_>| {
        collection.as_list().is_some_and(|elements| !elements.is_empty())
            || collection.as_object().is_some_and(|object| !object.items.is_empty())
    };
    item.is_dynamic() && !item.value_of("for_each").is_some_and(has_element)
}

/// `layers` are a block and then its overrides, which Terraform reads as one.
pub(crate) fn judge<'a>(
    module: Module<'a>,
    conditions: &[Condition],
    layers: &[&'a Item<'a>],
    phase: Phase,
    schema: impl Fn() -> Option<BlockSchema>,
) -> Applies {
    let Some(&block) = layers.first() else { return Applies::No };
    let merged = |path: &[String]| {
        let sets = |layer: &&&Item<'_>| path.first().is_some_and(|name| layer.content().members(name).next().is_some());
        layers.iter().rfind(sets).map(|layer| items_at(layer, path)).unwrap_or_default()
    };
    let has = |path: &[String]| {
        if !merged(path).is_empty() {
            return Applies::Yes;
        }
        let Some((name, parents @ [_, ..])) = path.split_last() else { return Applies::No };
        let computed = merged(parents).into_iter().flat_map(Item::items).find(|entry| may_compute(entry, name));
        computed.map_or(Applies::No, |entry| {
            let message = format!("whether the rule applies depends on this key, which may be `{name}`");
            Applies::Unknown(Obstacle::new(entry.key(), message, "Check the key, and make the change by hand."))
        })
    };
    // To the old provider, a null argument was not set. A null that this run wrote stands for another
    // value, unless it only passes an old null on.
    let has_old_null = |item: &Item<'_>| {
        let holder = layers.iter().find(|layer| layer.span.contains(item.span));
        unguarded(&item.value).span != item.value.span
            || holder.is_some_and(|holder| module.file_of(item).source.text.contains(holder.value.slice(item.span)))
    };
    let lacks = |path: &[String]| match merged(path).as_slice() {
        [item] if phase == Phase::Upgrade && item.value.text == "null" && has_old_null(item) => Applies::Yes,
        [item] if phase == Phase::Upgrade && module.may_be_null(&item.value) && has_old_null(item) => {
            let message = format!("whether the rule applies depends on `{}`, which may be null", item.name());
            Applies::Unknown(Obstacle::new(&item.value, message, "Where it is null, make the change by hand."))
        }
        blocks @ [first, ..]
            if phase == Phase::Upgrade
                && blocks.iter().all(|block| may_make_no_block(block))
                && block.name() == "resource"
                && was_set(module, layers, path) =>
        {
            let message =
                format!("whether the rule applies depends on `{}`, which may make no block", first.generated_name());
            Applies::Unknown(Obstacle::new(first.header(), message, "Where it makes none, make the change by hand."))
        }
        _ => has(path).negated(),
    };
    let is = |path: &[String], pattern: &Glob| {
        let items = merged(path);
        let literal = |item: &'a Item<'a>| literal_text(module.through_locals(&item.value));
        let is_source = block.name() == "module" && path == ["source"];
        let matches = |text: String| pattern.matches(&text) || (is_source && pattern.matches(without_registry(&text)));
        if items.iter().any(|item| literal(item).is_some_and(matches)) {
            return Applies::Yes;
        }
        items.iter().find(|item| literal(item).is_none() && item.value.text != "null").map_or(Applies::No, |item| {
            let message = format!("whether the rule applies depends on `{}`, which is not a literal", item.name());
            Applies::Unknown(Obstacle::new(&item.value, message, "Check the value, and make the change by hand."))
        })
    };
    let judge_one = |condition: &Condition| match condition {
        Condition::Has(path) => has(path),
        Condition::Lacks(path) => lacks(path),
        Condition::Is(path, pattern) => is(path, pattern),
        Condition::IsNot(path, pattern) => is(path, pattern).negated(),
        Condition::Calls(package) => {
            let source = merged(&["source".to_owned()])
                .pop()
                .and_then(|source| literal_text(module.through_locals(&source.value)));
            Applies::of(source.is_some_and(|source| Package::of(&source) == *package))
        }
        Condition::Imported => {
            Applies::of(block.target().is_some_and(|target| module.imports(target) || module.callers_import(target)))
        }
        Condition::Lacked(path) => Applies::of(!was_set(module, layers, path)),
        Condition::Accepts(name) => match schema() {
            Some(schema) => Applies::of(schema.member(name).is_some_and(|member| member.is_settable())),
            None if block.content().members(name).next().is_some() => Applies::Yes,
            None => Applies::Unknown(
                Obstacle::new(
                    block.header(),
                    format!("no schema tells whether this block takes `{name}`"),
                    "Pass `--schema FILE`, with the output of `terraform providers schema -json`.",
                )
                .cured_by(crate::refactor::Flag::Schema),
            ),
        },
    };
    conditions.iter().fold(Applies::Yes, |verdict, condition| verdict.and(|| judge_one(condition)))
}
