//! Renames the alias of a provider's configuration, and a `check` block. No expression reads either as a value.

use crate::module::{File, Module};
use crate::refactor::{Change, Obstacle, Outcome, check_name, history, unfollowed};
use crate::rewrite::{self, quote};
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::{Fix, Location};

/// `None` where the module neither configures nor expects that alias.
///
/// ```hcl
/// provider "aws" { alias = "old" }   =>   provider "aws" { alias = "west" }
/// provider  = aws.old                     provider  = aws.west
/// providers = { aws.old = aws.old }       providers = { aws.old = aws.west }
/// ```
pub(crate) fn rename_alias(module: Module<'_>, provider: &str, old: &str, new: &str) -> Outcome<Option<Change>> {
    let Some(&first) = alias_declarations(module, provider, old).first().filter(|_| old != new) else {
        return Ok(None);
    };
    let alias = Alias { provider, old, new };
    check_name(Target::Local(new)).map_err(|error| Obstacle::new(first, error.to_string(), error.help()))?;
    if let Some(taken) = alias_declarations(module, provider, new).first() {
        return Err(Obstacle::new(taken, format!("`{provider}.{new}` exists already"), "Choose another name."));
    }

    let mut change = Change::new(first, format!("`{provider}.{old}` is now `{provider}.{new}`"), Fix::default());
    for declaration in alias_declarations(module, provider, old) {
        change.fix.add(alias.in_choice(declaration).unwrap_or_else(|| Fix::replace(declaration, quote(new))));
    }
    for block in module.blocks().filter(|block| block.name() != "locals") {
        let passed = block.all("providers").flat_map(Item::items).map(|entry| &entry.value);
        let choices = block.value_of("provider").filter(|_| block.name() != "module").into_iter().chain(passed);
        change.fix.add(choices.filter_map(|choice| alias.in_choice(choice)).collect());
    }
    for (_, call) in module.callers() {
        change.fix.add(alias.in_keys(call));
    }
    for test in module.test_files() {
        for run in test.runs_of(module).filter(|run| run.get("providers").is_some()) {
            change.fix.add(alias.in_keys(run));
        }
        // A run with no `providers` gets the test's configurations by their names.
        if test.runs_of(module).any(|run| run.get("providers").is_none()) {
            let serves_others = test.runs().any(|(_, tested)| tested.is_none_or(|tested| tested.id != module.id));
            alias.in_test(module, test.file, serves_others, &mut change);
        }
    }

    change.steps.extend(unfollowed::generated_uses(module, Target::Resource(provider, old), first.span));
    report_users_of_old_name(module, &alias, &mut change);
    Ok(Some(change))
}

/// The `alias` of each `provider` block with that name, and its entry in `configuration_aliases`.
pub(crate) fn alias_declarations<'a>(module: Module<'a>, provider: &str, alias: &str) -> Vec<&'a Expr<'a>> {
    let blocks = module.blocks_of("provider").filter(|block| block.label(0) == Some(provider));
    let mut found: Vec<&Expr<'_>> = blocks.filter_map(|block| block.value_of("alias")).collect();
    found.retain(|name| name.word() == Some(alias));
    let expected = module.provider_entries().filter_map(|entry| entry.value_of("configuration_aliases")?.as_list());
    found.extend(expected.flatten().filter(|entry| entry.text.trim_matches('"') == format!("{provider}.{alias}")));
    found
}

struct Alias<'n> {
    provider: &'n str,
    old: &'n str,
    new: &'n str,
}

impl Alias<'_> {
    /// For `aws.old`, `"aws.old"` and OpenTofu's `aws.old[key]`.
    fn in_choice(&self, choice: &Expr<'_>) -> Option<Fix> {
        let rest = choice.text.trim_start_matches('"').strip_prefix(self.provider)?.strip_prefix('.')?;
        let after = rest.strip_prefix(self.old)?;
        let start = choice.span.end() - rest.len();
        let ends_there = after.is_empty() || after.starts_with(['"', '[']);
        ends_there.then(|| Fix::replace(choice.span.with(start..start + self.old.len()), self.new))
    }

    /// The keys of `providers` are the names that the called module uses.
    fn in_keys(&self, call: &Item<'_>) -> Fix {
        call.all("providers").flat_map(Item::items).filter_map(|entry| self.in_choice(&entry.key())).collect()
    }

    fn in_test(&self, module: Module<'_>, file: &File, serves_others: bool, change: &mut Change) {
        let is_configuration = |block: &&Item<'_>| {
            matches!(block.name(), "provider" | "mock_provider") && block.label(0) == Some(self.provider)
        };
        let aliases = file.body().items.iter().filter(is_configuration).filter_map(|block| block.value_of("alias"));
        for name in aliases.filter(|name| name.word() == Some(self.old)) {
            if serves_others {
                let message = format!("{} configures the old alias for other modules too", module.location(name));
                change.add_step(name, message, "Add a configuration with the new alias there.");
                continue;
            }
            change.fix.add(Fix::replace(name, quote(self.new)));
            let passed = file.body().all("run").flat_map(|run| run.all("providers")).flat_map(Item::items);
            change.fix.add(passed.filter_map(|entry| self.in_choice(&entry.value)).collect());
        }
    }
}

fn report_users_of_old_name(module: Module<'_>, alias: &Alias<'_>, change: &mut Change) {
    let mut blocks = module.blocks_of("provider").filter(|block| block.label(0) == Some(alias.provider));
    if blocks.any(|block| block.value_of("alias").and_then(Expr::word) == Some(alias.old)) {
        // The state names the configuration of each object, and only a block can give it another.
        let removals: Vec<Location> =
            Module::with_callees_of(vec![module]).into_iter().flat_map(history::removals).collect();
        if !removals.is_empty() {
            let message =
                format!("an object that is being removed may need the old alias: {}", Location::list(removals));
            change.add_step(change.span, message, "Apply those removals before this change.");
        }
        return;
    }
    let mut others: Vec<Location> = module.possible_calls().iter().map(|call| call.location.clone()).collect();
    for unit in module.units() {
        let files = module.project().files_of(unit);
        others.extend(files.flat_map(|file| file.find_words(file.span(), &[alias.old.to_owned()])));
    }
    if !others.is_empty() {
        let message = format!("these may pass the old alias: {}", Location::list(others));
        change.add_step(change.span, message, "Change them by hand.");
    }
    change.add_note("Callers in other repositories must follow.");
}

/// `None` where the module has no such block.
pub(crate) fn rename_check(module: Module<'_>, old: &str, new: &str) -> Outcome<Option<Change>> {
    let named = |name| module.blocks_of("check").filter(move |block| block.label(0) == Some(name));
    let Some(first) = named(old).next().filter(|_| old != new) else { return Ok(None) };
    check_name(Target::Local(new)).map_err(|error| Obstacle::new(first.header(), error.to_string(), error.help()))?;
    if let Some(taken) = named(new).next() {
        return Err(Obstacle::new(taken.header(), format!("`check.{new}` exists already"), "Choose another name."));
    }
    let mut fix: Fix = named(old).map(|block| rewrite::rename(&block.labels[0], new)).collect();
    for expected in module.test_items().flat_map(|item| Node::Item(item).descendants()).filter_map(Node::expr) {
        if expected.is_path("check", old) {
            fix.add(Fix::replace(expected, format!("check.{new}")));
        }
    }
    Ok(Some(Change::new(first.header(), format!("`check.{old}` is now `check.{new}`"), fix)))
}
