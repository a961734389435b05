//! Has a resource take over an object that exists.

pub(super) mod from_root;

use super::change::Change;
use crate::module::{Module, Repetition, Version};
use crate::rewrite::{self, Style};
use crate::semantic::{Mark, Secrecy};
use crate::syntax::{self, Expr, Item};
use crate::text::Fix;

pub(crate) const IMPORT_NOTE: &str =
    "The `import` block needs the object to exist. Delete it once it is applied everywhere.";

pub(crate) struct Import {
    pub text: String,
    /// The first release of Terraform that reads it.
    pub terraform: Version,
}

/// An `import` block for each instance at `address`, which has the same instances as `block`.
/// `id` may read `count.index` and `each`, as the block's own arguments do.
pub(crate) fn import(module: Module<'_>, block: &Item<'_>, address: &str, id: &str) -> Import {
    let keys = match block.target().map_or(Repetition::One, |target| module.repetition(target)) {
        Repetition::One => None,
        Repetition::Count(count) => Some(format!("range({})", count.unwrapped().text)),
        Repetition::ForEach(keys) => Some(keys.text.to_owned()),
        Repetition::Enabled(enabled) => {
            let id = shown_id(module, block, id);
            let text = import_if(Style::of(module.file_of(block)), enabled, address, &id);
            return Import { text, terraform: Version(1, 7, 0) };
        }
    };
    import_with_keys(module, block, keys.as_deref(), address, id)
}

/// An `import` block to stand beside `block`. With `keys` as its `for_each`, it imports one instance for each.
pub(crate) fn import_with_keys(
    module: Module<'_>,
    block: &Item<'_>,
    keys: Option<&str>,
    address: &str,
    id: &str,
) -> Import {
    let id = shown_id(module, block, id);
    let arena = syntax::Arena::new();
    let parsed = syntax::parse_expression(&arena, &id).ok();
    let terraform = match &parsed {
        // Before 1.7, `nonsensitive` fails on a value that turns out not to be sensitive.
        _ if keys.is_some() || id.starts_with("nonsensitive(") => Version(1, 7, 0),
        Some(id) if id.as_string().is_some() => Version(1, 5, 0),
        _ => Version(1, 6, 0),
    };
    let id = parsed.as_ref().map_or(id.clone(), with_each_key);
    Import { text: rewrite::import_block(Style::of(module.file_of(block)), keys, address, &id), terraform }
}

/// OpenTofu refuses a sensitive ID. Terraform takes one, and prints it in the plan all the same.
fn shown_id(module: Module<'_>, block: &Item<'_>, id: &str) -> String {
    let id = rewrite::spliced(id);
    let arena = syntax::Arena::new();
    let is_secret = syntax::parse_expression(&arena, &id).is_ok_and(|id| {
        let declared = block.target().and_then(|target| module.declaration(target));
        declared.map_or(module, |block| module.for_copies_from(block)).secrecy(&id, Mark::Sensitive)
            == Secrecy::Sensitive
    });
    if is_secret { format!("nonsensitive({id})") } else { id }
}

/// Keeps the module's tests working once the resource at `address` has an `import` block. `block` is the one that
/// it comes from. A test has no object to import, and a mocked provider refuses to import without an override.
/// An override of the `old_address` counts, since it follows a renamed resource.
pub(crate) fn for_tests(module: Module<'_>, block: &Item<'_>, address: &str, old_address: Option<&str>) -> Change {
    let mut change = Change::new(block.header(), "", Fix::default());
    let is_for_opentofu = module.configuration().any(|file| file.name().contains(".tofu"));
    for test in module.test_files().filter(|test| test.runs_of(module).next().is_some()) {
        let (file, body) = (test.file, test.file.body());
        let mocks: Vec<&Item<'_>> =
            body.all("mock_provider").filter(|mock| mock.label(0) == block.provider_local_name()).collect();
        let mut overrides =
            body.all("override_resource").chain(mocks.iter().flat_map(|mock| mock.all("override_resource")));
        let covers = |target: &Expr<'_>| target.text == address || Some(target.text) == old_address;
        if overrides.any(|block| block.value_of("target").is_some_and(covers)) {
            continue;
        }
        if mocks.is_empty() || is_for_opentofu || file.name().contains(".tofu") || !file.is_editable() {
            let message = format!("the tests in {} have no `{address}` to import", file.source.name);
            change.add_step(block.header(), message, "They fail until the `import` block is applied and deleted.");
            continue;
        }
        let style = Style::of(file);
        let text = rewrite::Block::new("override_resource").argument("target", address).text(style);
        change.fix.add(rewrite::insert_after_block(file, mocks[0], &text));
    }
    change
}

/// The `enabled` of OpenTofu's `lifecycle` block.
pub(crate) fn enabled<'a>(block: &'a Item<'a>) -> Option<&'a Expr<'a>> {
    block.get("lifecycle")?.value_of("enabled")
}

/// An `import` block for a resource that `enabled` can switch off.
pub(crate) fn import_if(style: Style<'_>, enabled: &Expr<'_>, address: &str, id: &str) -> String {
    let Style { newline, unit, .. } = style;
    let test = rewrite::as_operand(enabled, enabled.text);
    let lines = [format!("for_each = {test} ? [1] : []"), format!("to       = {address}"), format!("id       = {id}")];
    format!("import {{{newline}{}}}", lines.map(|line| format!("{unit}{line}{newline}")).concat())
}

fn with_each_key(id: &Expr<'_>) -> String {
    let indexes = id.descendants().filter(|part| part.is_path("count", "index"));
    rewrite::edited_text(id, &indexes.map(|read| Fix::replace(read, "each.key")).collect())
}

/// The manual step where a module is not known to be a root, as only a root can import.
pub(crate) fn import_by_hand(address: &str, id: &str) -> String {
    format!(
        "In each root module that uses this one, import `{address}` before the next apply. Its ID is `{}`.",
        rewrite::spliced(id)
    )
}

/// Terraform needs a type's schema to read its state, even to forget it.
pub(crate) fn forget_by_hand(address: &str) -> String {
    format!(
        "Run `terraform state rm` on `{address}` before the next plan: the new provider cannot read its state, even to forget it."
    )
}
