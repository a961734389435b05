//! The providers that moved blocks use, so that the new module gets the same configurations of them.

use std::collections::{BTreeMap, BTreeSet};

use crate::module::Module;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::{Block, quote};
use crate::semantic::Interface;
use crate::syntax::{Expr, Item};

/// The configurations of each provider, by its local name: `aws` for the default one, and `aws.west` for an alias.
pub(super) struct Providers<'a>(BTreeMap<&'a str, BTreeSet<&'a str>>);

impl<'a> Providers<'a> {
    pub fn used_by(module: Module<'a>, blocks: &[&'a Item<'a>]) -> Self {
        let mut providers: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        let mut configurations = BTreeSet::new();
        for block in blocks {
            configurations.extend(configurations_of(module, block));
            for call in block.value.descendants().filter_map(Expr::as_call) {
                if let Some((name, _)) = call.name.strip_prefix("provider::").and_then(|rest| rest.split_once("::")) {
                    providers.entry(name).or_default();
                }
            }
        }
        for configuration in configurations.into_iter().filter(|name| *name != "terraform") {
            let name = configuration.split('.').next().unwrap_or_default();
            let blocks: Vec<_> = module.blocks_of("provider").filter(|block| block.label(0) == Some(name)).collect();
            // Terraform cannot pass on a default configuration that is only implied beside aliases. It is inherited.
            let is_implied =
                configuration == name && !blocks.is_empty() && blocks.iter().all(|block| block.get("alias").is_some());
            providers.entry(name).or_default().extend((!is_implied).then_some(configuration));
        }
        Self(providers)
    }

    /// The local name of each provider.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }

    /// Such as `aws` and `aws.west`.
    pub fn configurations(&self) -> impl Iterator<Item = &'a str> {
        self.0.values().flatten().copied()
    }

    /// Refuses a module in which one of the local names would mean another provider.
    pub fn check_same_sources(&self, from: Module<'_>, to: Module<'_>, at: &Item<'_>) -> Outcome {
        let source = |module: Module<'_>, name: &str| {
            let written = module.provider_source(name).to_lowercase();
            let mut parts = written.rsplit('/');
            (parts.next().unwrap_or_default().to_owned(), parts.next().unwrap_or("hashicorp").to_owned())
        };
        match self.names().find(|name| source(from, name) != source(to, name)) {
            Some(name) => {
                let message = format!("the provider `{name}` has another `source` in {}", to.name());
                Err(Obstacle::new(at.header(), message, "Give it the same entry in `required_providers` there."))
            }
            None => Ok(()),
        }
    }

    /// The call's `providers`. Default configurations are inherited, unless it passes anything at all.
    pub fn passed(&self) -> Option<Block> {
        let configurations = || self.0.values().flatten();
        let has_alias = configurations().any(|name| name.contains('.'));
        has_alias.then(|| configurations().fold(Block::object("providers"), |map, name| map.argument(name, name)))
    }

    /// The new module's `terraform` block. It requires each provider as its parent does.
    pub fn required(&self, parent: &Interface<'_>) -> Option<Block> {
        let mut entries = Block::new("required_providers");
        for (name, configurations) in &self.0 {
            let requirement = parent.providers.get(name);
            let source = requirement.and_then(|requirement| requirement.source).map(|source| source.text.to_owned());
            let aliases: Vec<&str> = configurations.iter().copied().filter(|name| name.contains('.')).collect();
            let aliases = (!aliases.is_empty()).then(|| format!("[{}]", aliases.join(", ")));
            let entry = Block::object(name)
                .argument("source", source.unwrap_or_else(|| quote(&format!("hashicorp/{name}"))))
                .optional_argument(
                    "version",
                    requirement.and_then(|requirement| requirement.version).map(|version| version.text),
                )
                .optional_argument("configuration_aliases", aliases);
            entries = entries.nested(entry);
        }
        (!self.0.is_empty()).then(|| Block::new("terraform").nested(entries))
    }
}

fn configurations_of<'a>(module: Module<'a>, block: &'a Item<'a>) -> Vec<&'a str> {
    if block.target().is_none() {
        return Vec::new();
    }
    match (block.name(), block.get("providers"), block.value_of("provider")) {
        ("module", Some(passed), _) => passed.items().iter().map(|entry| entry.value.text.trim_matches('"')).collect(),
        // A call with no `providers` hands on every default configuration.
        ("module", None, _) => {
            let configured = module.blocks_of("provider").filter(|block| block.get("alias").is_none());
            configured.filter_map(|block| block.label(0)).chain(module.provider_entries().map(Item::name)).collect()
        }
        (_, _, Some(chosen)) => vec![chosen.text.trim_matches('"')],
        _ => Vec::from_iter(block.label(0).and_then(|kind| kind.split('_').next())),
    }
}

/// The `provider` block for a configuration such as `aws` or `aws.west`.
pub(super) fn provider_block<'a>(module: Module<'a>, configuration: &str) -> Option<&'a Item<'a>> {
    let (name, alias) =
        configuration.split_once('.').map_or((configuration, None), |(name, alias)| (name, Some(alias)));
    let mut blocks = module.blocks_of("provider");
    blocks.find(|block| block.label(0) == Some(name) && block.value_of("alias").and_then(Expr::word) == alias)
}
