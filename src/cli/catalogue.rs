//! `list` and `explain`.

use std::fmt::Write;

use super::{Exit, output};
use crate::catalogue::{Catalogue, Entry, Job};
use crate::codemod::{Codemod, OptionSpec};
use crate::report::inert;

/// Whether to list the codemods that presets are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parts {
    Shown,
    Hidden,
}

pub(super) fn list(catalogue: &Catalogue, parts: Parts) -> miette::Result<Exit> {
    let jobs = Job::ALL.into_iter().filter(|&job| job != Job::PartOfPreset || parts == Parts::Shown);
    let groups: Vec<_> =
        jobs.map(|job| (job, catalogue.entries_for(job))).filter(|(_, entries)| !entries.is_empty()).collect();
    let width =
        groups.iter().flat_map(|(_, entries)| entries).map(|entry| entry.name().len()).max().unwrap_or_default();
    let mut text = String::new();
    for (job, entries) in groups {
        let _ = writeln!(text, "{}:", job.title());
        for entry in entries {
            let kind = if matches!(entry, Entry::Preset(_)) { "Preset. " } else { "" };
            let _ = writeln!(text, "  {:width$}  {kind}{}", entry.name(), entry.summary());
        }
        text.push('\n');
    }
    text += "`tfmod status` shows which would help here, and `tfmod explain NAME` what one does.\n";
    if parts == Parts::Hidden {
        text += "`tfmod list --all` adds the parts of presets.\n";
    }
    output::show(&inert(&text)).map(|()| Exit::Done)
}

pub(super) fn explain(catalogue: &Catalogue, name: &str) -> miette::Result<Exit> {
    let entry = catalogue.find(name)?;
    let mut text = format!("{}\n", entry.page().trim_end().replace("\r\n", "\n"));
    let codemods = catalogue.expand(name)?;
    if matches!(entry, Entry::Preset(_)) {
        text += "\n## Codemods\n\n";
        for &codemod in &codemods {
            let _ = writeln!(text, "- `{}`: {}", codemod.name, Entry::Codemod(codemod).summary());
        }
    }
    let options = shared_options(&codemods);
    if !options.is_empty() {
        text += "\n## Options\n\n";
    }
    for SharedOption { spec, codemods } in options {
        // An option that is set on a preset reaches each of its codemods that has it.
        let owner = if let [only] = codemods[..] { only } else { name };
        let (values, description, default) = (values_of(spec), &spec.description, default_of(spec));
        let _ = writeln!(text, "- `--set {owner}.{}={values}`: {description} ({default})", spec.name);
    }
    output::show(&inert(&text)).map(|()| Exit::Done)
}

/// An option, with all the codemods that have it.
pub(super) struct SharedOption<'c> {
    pub spec: &'c OptionSpec,
    pub codemods: Vec<&'c str>,
}

/// The options of these codemods. Those that are the same in every way are listed once.
pub(super) fn shared_options<'c>(codemods: &[&'c Codemod]) -> Vec<SharedOption<'c>> {
    let mut options: Vec<SharedOption<'c>> = Vec::new();
    for codemod in codemods {
        for spec in codemod.options() {
            match options.iter_mut().find(|option| option.spec == spec) {
                Some(option) => option.codemods.push(&codemod.name),
                None => options.push(SharedOption { spec, codemods: vec![&codemod.name] }),
            }
        }
    }
    options
}

pub(super) fn values_of(spec: &OptionSpec) -> String {
    if spec.choices.is_empty() { "VALUE".to_owned() } else { spec.choices.join("|") }
}

fn default_of(spec: &OptionSpec) -> String {
    match &spec.default {
        Some(value) => format!("default: `{value}`"),
        None => "required".to_owned(),
    }
}
