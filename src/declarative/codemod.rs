//! Makes a codemod or a preset of a `codemod.hcl`.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::definition::CodemodFile;
use super::glob::Glob;
use super::load::reader::{self, Mistake, printable};
use super::load::{built_in, definition};
use super::rule::{BlockKind, Rule};
use super::run::requirement::{Raise, chooses_for_callees};
use super::run::walk;
use super::run::{generated, units};
use crate::codemod::{Author, Codemod, Findings, OptionSpec, Options, Preset, Rules, Stage};
use crate::module::{Module, Version};
use crate::syntax::Arena;

pub(crate) enum CodemodOrPreset {
    Codemod(Codemod),
    Preset(Preset),
}

/// Reads and checks a user's `codemod.hcl`.
pub(crate) fn load(name: &str, page: &str, source: &str) -> Result<CodemodOrPreset, Mistake> {
    let arena = Arena::new();
    let mut definition = definition::definition(source, &reader::parse_strictly(&arena, source)?.body, None)?;
    let page = printable(page).into();
    if let Some(members) = definition.preset.take() {
        return Ok(CodemodOrPreset::Preset(Preset { name: name.to_owned(), page, members }));
    }
    let definition = OnceLock::from(Arc::new(definition));
    let rules =
        Declared { source: source.to_owned().into(), author: Author::User, definition, by_options: Mutex::default() };
    Ok(CodemodOrPreset::Codemod(Codemod::with_options(name, Stage::Migrate, Vec::new(), rules).with_page(page)))
}

/// Takes a built-in `codemod.hcl`. Tests check it, so its rules are not even parsed until a run needs them.
pub(crate) fn embed(name: &str, page: &'static str, source: &'static str) -> CodemodOrPreset {
    // A preset is a few lines, and a long file is not searched to its end.
    let is_preset = source.lines().take(20).any(|line| line.starts_with("preset"));
    if is_preset {
        let members = definition::read(source, None).ok().and_then(|definition| definition.preset).unwrap_or_default();
        return CodemodOrPreset::Preset(Preset { name: name.to_owned(), page: page.into(), members });
    }
    let rules = Declared {
        source: source.into(),
        author: Author::Tfmod,
        definition: OnceLock::new(),
        by_options: Mutex::default(),
    };
    CodemodOrPreset::Codemod(Codemod::with_options(name, Stage::Migrate, Vec::new(), rules).with_page(page.into()))
}

struct Declared {
    source: Cow<'static, str>,
    author: Author,
    /// As it reads before any option has a value.
    definition: OnceLock<Arc<CodemodFile>>,
    /// Options may stand for names and patterns, so the file is read again with their values.
    by_options: Mutex<BTreeMap<BTreeMap<String, String>, Arc<CodemodFile>>>,
}

impl Declared {
    fn definition(&self) -> &Arc<CodemodFile> {
        self.definition.get_or_init(|| match &self.source {
            Cow::Borrowed(source) => built_in::definition(source),
            Cow::Owned(source) => Arc::new(definition::read(source, None).unwrap_or_default()),
        })
    }

    fn definition_for(&self, options: &Options) -> Result<Cow<'_, Arc<CodemodFile>>, Mistake> {
        // All threads come here for each module, so they do not write to one count of references.
        if !self.definition().has_own_options {
            return Ok(Cow::Borrowed(self.definition()));
        }
        let mut known = self.by_options.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(definition) = known.get(&options.0) {
            return Ok(Cow::Owned(definition.clone()));
        }
        let definition = Arc::new(definition::read(&self.source, Some(options))?);
        known.insert(options.0.clone(), definition.clone());
        Ok(Cow::Owned(definition))
    }
}

impl Rules for Declared {
    fn options(&self) -> &[OptionSpec] {
        &self.definition().options
    }

    fn follows_calls(&self) -> bool {
        let looks_at_callers =
            |rule: &Rule| rule.depends_on_old_version() || rule.acts_on_whole_block() || rule.moves_units();
        !self.definition().requirements.is_empty() || self.definition().rules.all().iter().any(looks_at_callers)
    }

    fn renames_outputs(&self) -> bool {
        let renames_output = |rule: &Rule| rule.address.is_some() && matches!(rule.kind, BlockKind::Output);
        self.definition().rules.all().iter().any(|rule| renames_output(rule) || rule.moves_units())
    }

    fn reads_terragrunt(&self) -> bool {
        let changes_interface =
            |rule: &Rule| rule.address.is_some() && matches!(rule.kind, BlockKind::Variable | BlockKind::Output);
        // A unit gives its module values, a lock file and constraints.
        !self.definition().requirements.is_empty()
            || self.definition().rules.all().iter().any(|rule| changes_interface(rule) || rule.moves_units())
    }

    fn leaves_todo_comments(&self) -> bool {
        self.definition().leaves_todo_comments
    }

    fn required_providers(&self, options: &Options) -> Vec<(String, Version)> {
        let Ok(definition) = self.definition_for(options) else { return Vec::new() };
        definition.requirements.iter().map(|requirement| (requirement.provider.clone(), requirement.lowest())).collect()
    }

    fn providers_with_old_version(&self) -> Vec<String> {
        let definition = self.definition();
        let mut providers: BTreeSet<&str> =
            definition.requirements.iter().map(|requirement| requirement.provider.as_str()).collect();
        for rule in definition.rules.all().iter().filter(|rule| rule.depends_on_old_version()) {
            providers.extend(rule.labels.first().into_iter().flat_map(Glob::providers));
        }
        providers.into_iter().map(str::to_owned).collect()
    }

    fn accepts(&self, options: &Options) -> Result<(), String> {
        self.definition_for(options).map(drop).map_err(|mistake| mistake.message)
    }

    fn check(&self, module: Module<'_>, options: &Options, findings: &mut Findings) {
        // A selection has only options that `accepts` took.
        let Ok(definition) = self.definition_for(options) else { return };
        if !module.project().units().is_empty() {
            generated::check(module, &definition, findings);
        }
        if definition.sole_provider.as_deref().is_some_and(|provider| !module.mentions_provider(provider))
            && !definition.requirements.iter().any(|requirement| chooses_for_callees(module, requirement))
        {
            return;
        }
        let codemod = walk::Configured {
            definition: &definition,
            author: self.author,
            raise: if options.get(definition::RAISE_CONSTRAINT) == definition::IF_NEEDED {
                Raise::IfNeeded
            } else {
                Raise::Always
            },
        };
        walk::Run::new(codemod, module).check(findings);
        if !module.project().units().is_empty() {
            units::check(module, definition.rules.all(), findings);
        }
        definition.expressions.iter().for_each(|rule| rule.check(module, self.author, findings));
    }
}
