//! The provider constraints that Terragrunt generates into a module.

use super::requirements::provider_at;
use crate::module::{Constraint, File, Module};
use crate::text::Span;

/// A provider's `version` in the `contents` of a `generate` block.
pub(crate) struct GeneratedConstraint {
    pub provider: String,
    /// The value, with its quotes, in the Terragrunt file.
    pub span: Span,
    /// `None` where Terragrunt computes it.
    pub text: Option<String>,
}

impl GeneratedConstraint {
    pub fn allowed(&self) -> Constraint {
        self.text.as_deref().and_then(Constraint::parse).unwrap_or(Constraint::ANY)
    }
}

pub(super) fn constraints_in(file: &File) -> Vec<GeneratedConstraint> {
    let mut found = Vec::new();
    if file.text().contains("version") {
        file.each_generated(|code| {
            for (source, version) in code.provider_constraints() {
                let (provider, text) = (provider_at(source).to_owned(), version.as_string().map(Into::into));
                found.push(GeneratedConstraint { provider, span: code.place_of(version.span), text });
            }
        });
    }
    found
}

impl<'a> Module<'a> {
    /// The files of the Terragrunt units that run this module, each once.
    pub(super) fn unit_files(self) -> Vec<&'a File> {
        let mut files: Vec<&File> = self.units().flat_map(|unit| self.project.files_of(unit)).collect();
        files.sort_by_key(|file| file.id);
        files.dedup_by_key(|file| file.id);
        files
    }

    pub fn generated_constraints(self, provider: &str) -> Vec<GeneratedConstraint> {
        if self.project.units().is_empty() {
            return Vec::new();
        }
        let all = self.unit_files().into_iter().flat_map(constraints_in);
        all.filter(|constraint| constraint.provider == provider).collect()
    }

    /// The `generate` block that gives this module its `required_providers`, or may. A module takes only one.
    pub fn generator_of_required_providers(self) -> Option<Span> {
        for block in self.unit_files().into_iter().flat_map(|file| file.body().all("generate")) {
            let (Some(path), Some(contents)) = (block.value_of("path"), block.value_of("contents")) else { continue };
            // Where the contents come from elsewhere, only the names tell what they hold.
            let is_likely = contents.as_template().is_none() && path.text.contains("version");
            if (is_likely || contents.text.contains("required_providers")) && !path.text.contains("override.") {
                return Some(block.header());
            }
        }
        None
    }
}
