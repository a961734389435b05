//! Which providers a module uses, and which releases of them it asks for.

use smallvec::SmallVec;

use crate::module::indexes::LocalProvider;
use crate::module::{Constraint, Module, Version};
use crate::schema::{self, BlockSchema, Digest, Prefer, Subject};
use crate::syntax::{Expr, Item, is_identifier};

/// The namespaces under which registries have published HashiCorp's own providers.
const OFFICIAL: [&str; 4] = ["hashicorp", "opentofu", "terraform-providers", "-"];

/// The provider that a source address stands for: its last part, and `google` for `google-beta` too.
/// Another publisher's provider with the name of one that tfmod knows keeps its whole address.
pub(crate) fn provider_at(source: &str) -> &str {
    let mut parts = source.rsplit('/');
    let name = schema::stable_provider(parts.next().unwrap_or(source));
    let is_official =
        parts.next().is_none_or(|namespace| OFFICIAL.iter().any(|official| official.eq_ignore_ascii_case(namespace)));
    if is_official || schema::majors(name).next().is_none() { name } else { source }
}

/// The entries of `required_providers` in these `terraform` blocks.
pub(in crate::module) fn entries_in<'a>(
    blocks: impl Iterator<Item = &'a Item<'a>>,
) -> impl Iterator<Item = &'a Item<'a>> {
    blocks.flat_map(|terraform| terraform.all("required_providers")).flat_map(Item::items)
}

impl LocalProvider {
    /// A codemod for `google` is for `google-beta` too, and one for `google-beta` is for that alone.
    fn is(&self, provider: &str) -> bool {
        let source = self.source.as_ref().unwrap_or(&self.local_name);
        self.provider == provider
            || (provider != schema::stable_provider(provider) && source.rsplit('/').next() == Some(provider))
    }
}

impl<'a> Item<'a> {
    /// The constraint of an entry of `required_providers`, or of a `provider` block.
    pub fn provider_version(&self) -> Option<&Expr<'a>> {
        if self.body().is_some() { self.value_of("version") } else { Some(&self.value) }
    }
}

impl<'a> Module<'a> {
    pub fn provider_entries(self) -> impl Iterator<Item = &'a Item<'a>> {
        entries_in(self.blocks_of("terraform"))
    }

    /// The `source` of the provider that has this local name, or else that name.
    pub fn provider_source<'n>(self, local_name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        self.local_provider(local_name).and_then(|found| found.source.as_deref()).unwrap_or(local_name)
    }

    /// The provider that has this local name, as [`provider_at`] names it.
    pub fn provider_named<'n>(self, local_name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        self.local_provider(local_name).map_or_else(|| provider_at(local_name), |found| &found.provider)
    }

    fn local_provider(self, local_name: &str) -> Option<&'a LocalProvider> {
        self.local_providers().iter().find(|found| found.local_name == local_name)
    }

    #[inline]
    fn local_providers(self) -> &'a [LocalProvider] {
        self.data().indexes.providers.get_or_init(|| self.find_local_providers())
    }

    fn find_local_providers(self) -> Vec<LocalProvider> {
        let mut names: SmallVec<[&str; 16]> = self.provider_entries().map(Item::name).collect();
        for block in self.blocks_with_provider() {
            names.extend(block.provider_local_name().filter(|name| names.last() != Some(name)));
        }
        names.sort_unstable();
        names.dedup();
        let unconstrained = |name: &&str| LocalProvider {
            local_name: (*name).to_owned(),
            source: None,
            provider: String::new(),
            allowed: Constraint::ANY,
        };
        let mut found: Vec<LocalProvider> = names.iter().map(unconstrained).collect();
        for entry in self.provider_entries() {
            if let Some(source) = entry.value_of("source").and_then(Expr::word)
                && let Ok(position) = names.binary_search(&entry.name())
            {
                found[position].source = Some(source.to_owned());
            }
        }
        for (name, version) in self.all_provider_constraints() {
            if let Some(allowed) = version.word().and_then(Constraint::parse)
                && let Ok(position) = names.binary_search(&name)
            {
                found[position].allowed = found[position].allowed.and(allowed);
            }
        }
        for local in &mut found {
            local.provider = provider_at(local.source.as_ref().unwrap_or(&local.local_name)).to_owned();
        }
        found
    }

    /// It declares or uses a provider that has this name, in the module or in the registry.
    pub fn mentions_provider(self, name: &str) -> bool {
        self.local_providers().iter().any(|found| found.local_name == name || found.provider == name)
    }

    /// The provider of a `resource`, `data` or `provider` block, whatever its local name.
    pub fn provider_of(self, block: &Item<'a>) -> Option<&'a str> {
        let local_name = block.provider_local_name().filter(|name| is_identifier(name));
        local_name.map(|name| self.provider_named(name)).or(block.provider_name())
    }

    /// The `provider` block of this module that a resource or a data source uses, unless an override or a
    /// `for_each` makes its values unclear.
    pub fn provider_block_of(self, block: &Item<'a>) -> Option<&'a Item<'a>> {
        let name = block.provider_local_name()?;
        let alias =
            block.value_of("provider").and_then(|provider| Some(provider.text.trim_matches('"').split_once('.')?.1));
        let mut found = self
            .blocks_of("provider")
            .filter(|other| other.label(0) == Some(name) && other.value_of("alias").and_then(Expr::word) == alias);
        match (found.next(), found.next()) {
            (Some(only), None) if only.get("for_each").is_none() => Some(only),
            _ => None,
        }
    }

    /// The local name of each provider that the module declares or uses.
    pub fn provider_names(self) -> impl Iterator<Item = &'a str> {
        self.local_providers().iter().map(|found| found.local_name.as_str())
    }

    pub fn local_names_of(self, provider: &str) -> SmallVec<[&'a str; 2]> {
        let found = self.local_providers().iter().filter(|local| local.is(provider));
        found.map(|local| local.local_name.as_str()).collect()
    }

    pub fn blocks_using(self, provider: &str) -> impl Iterator<Item = &'a Item<'a>> {
        let names = self.local_names_of(provider);
        self.blocks_with_provider()
            .filter(move |block| block.provider_local_name().is_some_and(|name| names.contains(&name)))
    }

    /// Every `version` of a provider: in `required_providers`, or in a `provider` block.
    pub fn provider_constraints(self, provider: &str) -> SmallVec<[&'a Expr<'a>; 2]> {
        let names = self.local_names_of(provider);
        self.all_provider_constraints().filter(|(name, _)| names.contains(name)).map(|(_, version)| version).collect()
    }

    /// Each comes with the local name of its provider.
    fn all_provider_constraints(self) -> impl Iterator<Item = (&'a str, &'a Expr<'a>)> {
        let entries = self.provider_entries().map(|entry| (entry.name(), entry));
        let blocks = self.blocks_of("provider").filter_map(|block| Some((block.label(0)?, block)));
        entries.chain(blocks).filter_map(|(name, item)| Some((name, item.provider_version()?)))
    }

    /// The releases that the present text allows, with what Terragrunt generates.
    pub fn allowed_provider_versions(self, provider: &str) -> Constraint {
        let own = self.local_providers().iter().filter(|local| local.is(provider)).map(|local| local.allowed);
        let generated = self.generated_constraints(provider).into_iter().map(|constraint| constraint.allowed());
        own.chain(generated).fold(Constraint::ANY, Constraint::and)
    }

    /// No module in the repository calls it. It may still be published for others to call.
    pub fn has_no_callers(self) -> bool {
        self.callers().next().is_none() && self.possible_calls().is_empty() && self.components().is_empty()
    }

    /// A module that this run has read calls it. Unlike [`Self::has_no_callers`], this makes the run read no more.
    pub fn has_known_caller(self) -> bool {
        !self.data().callers.is_empty()
    }

    pub fn is_surely_root(self) -> bool {
        self.has_no_callers() && self.runs_as_root()
    }

    /// Terraform or Terragrunt runs it as a root, so it decides which releases of the providers are installed.
    pub fn chooses_providers(self) -> bool {
        (self.units().next().is_some() || self.runs_as_root()) && self.has_no_callers()
    }

    /// It has what only a root module has: a backend, a provider's settings or a lock file.
    pub fn runs_as_root(self) -> bool {
        let has_state = |block: &Item<'_>| block.get("backend").or(block.get("cloud")).is_some();
        let has_settings =
            |block: &Item<'_>| block.items().iter().any(|argument| !matches!(argument.name(), "version" | "alias"));
        *self.data().indexes.runs_as_root.get_or_init(|| {
            self.blocks_of("terraform").any(has_state)
                || self.blocks_of("provider").any(has_settings)
                || self.has_lock_file()
        })
    }

    /// The schema of a block in the newest release of its provider that the module can run on, of those `allowed`.
    pub fn schema_within(self, block: &'a Item<'a>, provider: &str, allowed: Constraint) -> Option<BlockSchema> {
        let subject = block.subject()?;
        let name = if subject == Subject::Provider { provider } else { block.label(0)? };
        if self.needs_hcl1() {
            return self.schemas().find(subject, name, Prefer::Oldest).next();
        }
        let capped = schema::majors(provider)
            .find(|&major| major >= allowed.lowest.0 && !allowed.reaches(Version(major + 1, 0, 0)));
        let of_cap = capped.and_then(|major| schema::release(provider, major)?.block(subject, name));
        of_cap.or_else(|| self.schemas().find(subject, name, Prefer::Newest).next())
    }

    /// An older release had the block's type, and the lowest that the module requires does not.
    pub fn provider_has_dropped(self, block: &Item<'a>) -> bool {
        let (Some(subject), Some(kind), Some(provider)) = (block.subject(), block.label(0), self.provider_of(block))
        else {
            return false;
        };
        let required = self.allowed_provider_versions(provider).lowest.0;
        let has_it = |digest: Digest| digest.block(subject, kind).is_some();
        schema::release(provider, required).is_some_and(|digest| !has_it(digest))
            && (0..required).filter_map(|major| schema::release(provider, major)).any(has_it)
    }
}
