//! The Terragrunt units that run a module, and what they add to it.

use rustc_hash::FxHashSet;

use crate::module::terragrunt::{PassedText, Unit};
use crate::module::{File, FileKind, Module, Project};
use crate::syntax::Item;

impl<'a> Module<'a> {
    /// The Terragrunt units that run this module.
    pub fn units(self) -> impl Iterator<Item = &'a Unit> {
        self.project.users_are_needed();
        self.data().units.iter().map(move |&id| &self.project.units()[id])
    }

    /// The units whose `source` does not show whether they run this module.
    pub fn possible_units(self) -> impl Iterator<Item = &'a Unit> {
        self.project.users_are_needed();
        self.project.units_that_may_run(self.folder())
    }

    /// What its units, or those that may be its units, generate as Terraform code. Many may share one text.
    pub fn generated_code(self) -> Vec<&'a PassedText> {
        /// The id of a unit, and a position in its generated code.
        struct GeneratedCode(Vec<(usize, usize)>);

        let GeneratedCode(places) = self.data().original_memo.get_or_init(|| {
            let (mut places, mut seen) = (Vec::new(), FxHashSet::default());
            for unit in self.units().chain(self.possible_units()) {
                for (position, text) in unit.generated_code.iter().enumerate() {
                    if seen.insert((&text.location().source.name, text.location().range.clone())) {
                        places.push((unit.id, position));
                    }
                }
            }
            GeneratedCode(places)
        });
        places.iter().map(|&(unit, position)| &self.project.units()[unit].generated_code[position]).collect()
    }
}

impl Project {
    /// The `autoinclude` block that a stack merges into a unit.
    pub fn autoinclude_of(&self, unit: &Unit) -> Option<&Item<'_>> {
        let (path, position) = unit.stack.as_ref()?;
        self.file_at(path)?.body().items.get(*position)?.get("autoinclude")
    }

    /// The keys of a unit's `inputs` that are written out, and the values in its variable files.
    pub fn inputs_of(&self, unit: &Unit) -> Vec<&Item<'_>> {
        let mut inputs: Vec<&Item<'_>> = self.files_of(unit).flat_map(File::terragrunt_inputs).collect();
        inputs.extend(self.inputs_from_stack(unit));
        inputs
    }

    pub(super) fn inputs_from_stack(&self, unit: &Unit) -> impl Iterator<Item = &Item<'_>> + use<'_> {
        let settings = self.autoinclude_of(unit).and_then(Item::body);
        settings.into_iter().flat_map(|settings| self.file(settings.span.file).inputs_in(settings))
    }
}

impl File {
    /// What this file sets for a unit that reads it.
    pub fn terragrunt_inputs(&self) -> Vec<&Item<'_>> {
        match self.kind {
            FileKind::Variables => self.body().items.iter().collect(),
            _ => self.inputs_in(self.body()).collect(),
        }
    }
}
