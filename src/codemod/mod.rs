//! What a codemod is, and the catalogue of them.

mod aws;
mod builtin;
mod catalogue;
mod declarative;
mod findings;
mod options;
mod selection;
mod templatefile;

pub(crate) use catalogue::{Catalogue, Entry, LoadError, did_you_mean};
pub(crate) use declarative::CaseSettings;
pub(crate) use findings::{Attention, Finding, Findings};
pub(crate) use options::{OptionSpec, Options, Setting};
pub(crate) use selection::{Duty, Selection, SelectionError, Step};

use crate::module::Module;

/// Finds what a codemod changes or reports in one module.
pub(crate) trait Rules: Send + Sync {
    fn check(&self, module: Module<'_>, options: &Options, findings: &mut Findings);

    /// Why these values of its options will not do.
    fn accepts(&self, _: &Options) -> Result<(), String> {
        Ok(())
    }
}

impl<F: Fn(Module<'_>, &Options, &mut Findings) + Send + Sync> Rules for F {
    fn check(&self, module: Module<'_>, options: &Options, findings: &mut Findings) {
        self(module, options, findings);
    }
}

/// When a codemod runs. Stages run in this order.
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
    /// Only reports, on the final text.
    Audit,
}

impl Stage {
    pub fn keeps_values(self) -> bool {
        matches!(self, Self::Normalize | Self::Values)
    }
}

/// What of a codemod's work must wait while a 0.11 meaning in the module is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caution {
    None,
    /// Its fixes move values into modern code, so those that would move a doubt that the run has found wait.
    Moved,
    /// Its fixes make an expression modern, so those that touch the doubtful one wait.
    Expression,
    /// Its fixes declare the module modern, so all of them wait.
    Module,
}

pub(crate) struct Codemod {
    pub name: String,
    /// The Markdown that `explain` shows.
    pub page: String,
    pub stage: Stage,
    pub caution: Caution,
    /// It looks into the modules that call this one or are called by it, so those must be read.
    pub follows_calls: bool,
    pub options: Vec<OptionSpec>,
    pub rules: Box<dyn Rules>,
}

/// A name for several codemods or presets.
pub(crate) struct Preset {
    pub name: String,
    pub page: String,
    pub members: Vec<String>,
}

impl Codemod {
    fn builtin(name: &str, stage: Stage, check: fn(Module<'_>, &mut Findings)) -> Self {
        let rules = move |module: Module<'_>, _: &Options, findings: &mut Findings| check(module, findings);
        Self::with_options(name, stage, Vec::new(), rules)
    }

    fn with_options(name: &str, stage: Stage, options: Vec<OptionSpec>, rules: impl Rules + 'static) -> Self {
        let (page, rules) = (catalogue::embedded_page(name), Box::new(rules));
        Self { name: name.to_owned(), page, stage, caution: Caution::None, follows_calls: false, options, rules }
    }

    fn following_calls(self) -> Self {
        Self { follows_calls: true, ..self }
    }

    fn with_caution(self, caution: Caution) -> Self {
        Self { caution, ..self }
    }
}
