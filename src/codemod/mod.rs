//! What a codemod is. The codemods themselves are in `rules/`, `legacy/` and `codemods/`.

mod changes;
mod findings;
mod operation;
mod options;
mod selection;

pub(crate) use crate::refactor::{Flag, Risk};
pub(crate) use findings::{Attention, Author, Finding, Findings, Reminder};
pub(crate) use options::{OptionSpec, Options, Setting};
pub(crate) use selection::{Reads, Role, SelectedCodemod, Selection, Wanted};

use std::borrow::Cow;

use crate::module::{Module, Version};

/// Finds what a codemod changes or reports in one module.
pub(crate) trait Rules: Send + Sync {
    fn check(&self, module: Module<'_>, options: &Options, findings: &mut Findings);

    /// Why these values of its options will not do.
    fn accepts(&self, _: &Options) -> Result<(), String> {
        Ok(())
    }

    /// The options that only reading the rules shows.
    fn options(&self) -> &[OptionSpec] {
        &[]
    }

    /// As [`Codemod::follows_calls`], where only reading the rules shows it.
    fn follows_calls(&self) -> bool {
        false
    }

    /// Whether these rules rename a module's outputs, which any reader of its state may read.
    fn renames_outputs(&self) -> bool {
        false
    }

    /// As [`Codemod::reads_terragrunt`], where only reading the rules shows it.
    fn reads_terragrunt(&self) -> bool {
        false
    }

    /// Whether a run with these rules writes `tfmod-todo` comments, and reports those that it finds.
    fn leaves_todo_comments(&self) -> bool {
        false
    }

    /// Each provider whose constraint these rules raise, with the lowest version that they allow.
    fn required_providers(&self, _: &Options) -> Vec<(String, Version)> {
        Vec::new()
    }

    /// The providers whose version before the run decides what these rules do.
    fn providers_with_old_version(&self) -> Vec<String> {
        self.required_providers(&Options::default()).into_iter().map(|(provider, _)| provider).collect()
    }
}

impl<F: Fn(Module<'_>, &Options, &mut Findings) + Send + Sync> Rules for F {
    fn check(&self, module: Module<'_>, options: &Options, findings: &mut Findings) {
        self(module, options, findings);
    }
}

/// When a codemod runs. Stages start in this order, and `Syntax` and `Migrate` take turns until both are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Decides whether a module may be touched at all.
    Gate,
    /// Mends mistakes that no Terraform reads.
    Repair,
    /// Respells 0.11 text in a way that 0.11 still reads the same. Skips modern modules.
    Normalize,
    /// Keeps 0.11's values where the same text now means something else. These codemods share
    /// one pass, since their output no longer has its 0.11 meaning. Skips modern modules.
    Values,
    /// Changes spelling, not meaning. These codemods share their passes.
    Syntax,
    /// Each of these runs by itself, in the order chosen, on the text that the last one left.
    Migrate,
    /// What a command such as `rename` does. It runs once, so it may write text that it would change again.
    Command,
    /// Only reports, on the final text.
    Audit,
}

impl Stage {
    pub fn keeps_values(self) -> bool {
        matches!(self, Self::Normalize | Self::Values)
    }
}

/// What a codemod's fixes turn into code that can only have been written for modern Terraform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modernizes {
    Nothing,
    /// The values that they move to another place.
    MovedValues,
    /// The expression or the string that they edit.
    Expression,
    /// The whole module, by its `required_version`.
    Module,
}

pub(crate) struct Codemod {
    pub name: String,
    /// The Markdown that `explain` shows.
    pub page: Cow<'static, str>,
    pub stage: Stage,
    pub modernizes: Modernizes,
    pub follows_calls: bool,
    /// It needs Terragrunt's files and other HCL. With `follows_calls`, units count as users of their modules.
    pub reads_terragrunt: bool,
    /// [`Codemod::options`] adds those that the rules declare.
    pub options: Vec<OptionSpec>,
    pub rules: Box<dyn Rules>,
}

/// A name for several codemods or presets.
pub(crate) struct Preset {
    pub name: String,
    pub page: Cow<'static, str>,
    pub members: Vec<String>,
}

impl Codemod {
    /// The catalogue adds its page, from `codemods/SUBJECT/NAME/README.md`.
    pub fn builtin(name: &str, stage: Stage, check: fn(Module<'_>, &mut Findings)) -> Self {
        let rules = move |module: Module<'_>, _: &Options, findings: &mut Findings| check(module, findings);
        Self::with_options(name, stage, Vec::new(), rules)
    }

    pub fn with_options(name: &str, stage: Stage, options: Vec<OptionSpec>, rules: impl Rules + 'static) -> Self {
        Self {
            name: name.to_owned(),
            page: "".into(),
            stage,
            modernizes: Modernizes::Nothing,
            follows_calls: false,
            reads_terragrunt: false,
            options,
            rules: Box::new(rules),
        }
    }

    pub fn options(&self) -> impl Iterator<Item = &OptionSpec> {
        self.options.iter().chain(self.rules.options())
    }

    /// It looks into the modules that call this one or are called by it, so those must be read.
    pub fn follows_calls(&self) -> bool {
        self.follows_calls || self.rules.follows_calls()
    }

    pub fn leaves_todo_comments(&self) -> bool {
        self.rules.leaves_todo_comments()
    }

    pub fn with_page(self, page: Cow<'static, str>) -> Self {
        Self { page, ..self }
    }

    pub fn following_calls(self) -> Self {
        Self { follows_calls: true, ..self }
    }

    pub fn reading_terragrunt(self) -> Self {
        Self { reads_terragrunt: true, ..self }
    }

    pub fn modernizing(self, modernizes: Modernizes) -> Self {
        Self { modernizes, ..self }
    }
}
