//! The remote modules that `terraform init` has installed for a root module.

use serde::Deserialize;

use super::requirements::{entries_in, provider_at};
use crate::module::{Constraint, Module, Version};
use crate::syntax::{self, Expr, Reading};
use crate::text::FileId;

/// A constraint on a provider in an installed module.
pub(crate) struct InstalledConstraint {
    /// The names of the calls that lead to the module, with dots between them.
    pub key: String,
    pub provider: String,
    pub text: String,
}

/// `.terraform/modules/modules.json`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Record>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Record {
    key: String,
    source: String,
    version: Option<String>,
    dir: String,
}

impl Module<'_> {
    /// Leaves out each module whose call has changed or gone since it was installed.
    pub fn installed_constraints(self) -> Vec<InstalledConstraint> {
        let Some(manifest) = self.disk().installed_modules() else { return Vec::new() };
        let records = serde_json::from_str::<Manifest>(&manifest).unwrap_or_default().modules;
        let is_remote = |record: &Record| record.dir.replace('\\', "/").starts_with(".terraform/");
        let mut found = Vec::new();
        for record in records.iter().filter(|record| is_remote(record) && self.still_calls(&record.key, &records)) {
            for text in self.disk().installed_files(&record.dir) {
                let arena = syntax::Arena::new();
                let Ok(tree) = syntax::parse(&arena, FileId::default(), &text, Reading::Hcl2) else { continue };
                for entry in entries_in(tree.body.all("terraform")) {
                    let Some(text) = entry.provider_version().and_then(Expr::word) else { continue };
                    let source = entry.value_of("source").and_then(Expr::word).unwrap_or(entry.name());
                    let provider = provider_at(source).to_owned();
                    found.push(InstalledConstraint { key: record.key.clone(), provider, text: text.to_owned() });
                }
            }
        }
        found
    }

    /// Follows a key through the local modules to the first remote call, and compares that with what was installed.
    fn still_calls(self, key: &str, records: &[Record]) -> bool {
        let (mut module, mut length) = (self, 0);
        for name in key.split('.') {
            length += name.len() + 1;
            let Some(call) = module.declaration(syntax::Target::Module(name)) else { return false };
            if let Some(callee) = module.callee(call) {
                module = callee;
                continue;
            }
            let Some(record) = records.iter().find(|record| record.key == key[..length - 1]) else { return false };
            let wanted = call.value_of("version").and_then(|version| Constraint::parse(version.word()?));
            let installed = record.version.as_deref().and_then(|version| version.parse::<Version>().ok());
            let query = |source: &str| source.split_once('?').map(|(_, query)| query.to_owned());
            return wanted.zip(installed).is_none_or(|(wanted, installed)| wanted.allows(installed))
                && call.module_source().is_none_or(|source| query(source) == query(&record.source));
        }
        false
    }
}
