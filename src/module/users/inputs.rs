//! Who sets a module's variables: variable files, calls, tests and Terragrunt units, all at once.

use crate::module::terragrunt::{OtherInputs, Unit, input_objects};
use crate::module::{File, FileKind, GitCall, Module};
use crate::syntax::{Item, Target};
use crate::text::Location;

/// One place that gives a variable a value.
pub(crate) struct Input<'a> {
    pub item: &'a Item<'a>,
    pub setter: Setter,
    /// The other modules that get the same item. `None` is one that cannot be seen.
    pub shared_with: Vec<Option<Module<'a>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setter {
    VariableFile,
    Call,
    Test,
    Terragrunt,
}

/// Why a place that may set a variable cannot be followed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UnclearInput {
    /// A unit takes inputs from a value that is computed, or that serves other ends too.
    Indirect,
    /// A `-var` flag or an environment variable that Terragrunt passes.
    Flag,
    /// A unit or a call sets it, and its `source` is remote or computed.
    OtherSource,
    /// A variable file that belongs to no module sets it.
    LooseFile,
    /// The file holds the name, and does not parse.
    Unparsed,
}

impl<'a> Module<'a> {
    /// The Terragrunt units that run this module.
    pub fn units(self) -> impl Iterator<Item = &'a Unit> {
        self.project.users_are_needed();
        self.data().units.iter().map(move |&index| &self.project.units()[index])
    }

    /// The units whose `source` does not show whether they run this module.
    pub fn possible_units(self) -> impl Iterator<Item = &'a Unit> {
        self.project.users_are_needed();
        self.project.units().iter().filter(move |unit| unit.source.may_be(self.folder()))
    }

    /// The calls in its repository that may take this module, or a release of it, from git.
    pub fn git_calls(self) -> &'a [GitCall] {
        self.project.users_are_needed();
        self.project.loose_users.git_calls(self.folder())
    }

    /// Every place in the repository that is known to set the variable.
    pub fn inputs(self, name: &str) -> Vec<Input<'a>> {
        let own = |setter, item| Input { item, setter, shared_with: Vec::new() };
        let mut inputs: Vec<Input<'a>> = self.tfvars_of(name).map(|item| own(Setter::VariableFile, item)).collect();

        // A call uses these names for itself, so they never reach a variable.
        if !matches!(name, "providers" | "source" | "version") {
            for (_, call) in self.callers() {
                for item in call.items().iter().filter(|item| item.name() == name) {
                    // In each module that links to the file, the `source` starts from another folder.
                    let holders = self.project.holders(item.span.file).iter().map(|&id| self.project.module(id));
                    let shared_with = self.others(holders.map(|holder| holder.callee(call)));
                    inputs.push(Input { item, setter: Setter::Call, shared_with });
                }
            }
        }

        for test in self.test_files() {
            let named = |block: &'a Item<'a>| block.items().iter().filter(|item| item.name() == name);
            let of_runs = test.runs_of(self).flat_map(|run| run.all("variables")).flat_map(named);
            inputs.extend(of_runs.map(|item| own(Setter::Test, item)));
            for item in test.file.body().all("variables").flat_map(named) {
                let shared_with = self.others(test.runs().map(|(_, tested)| tested));
                inputs.push(Input { item, setter: Setter::Test, shared_with });
            }
        }

        let mut files: Vec<&File> = self.units().flat_map(|unit| self.project.files_of(unit)).collect();
        files.sort_by_key(|file| file.id);
        files.dedup_by_key(|file| file.id);
        for file in files {
            for item in file.terragrunt_inputs().filter(|item| item.name() == name) {
                let readers = self.project.units_reading(file.id).map(|unit| self.project.module_of(unit));
                inputs.push(Input { item, setter: Setter::Terragrunt, shared_with: self.others(readers) });
            }
        }
        inputs.sort_by_key(|input| input.item.span);
        inputs.dedup_by_key(|input| input.item.span);
        inputs
    }

    fn others(self, modules: impl Iterator<Item = Option<Self>>) -> Vec<Option<Self>> {
        let mut others: Vec<_> = modules.filter(|other| other.is_none_or(|other| other.id != self.id)).collect();
        others.sort_by_key(|other| other.map(|other| other.id));
        others.dedup_by_key(|other| other.map(|other| other.id));
        others
    }

    /// The places that may set the variable in a way that cannot be followed.
    pub fn unclear_inputs(self, name: &str) -> Vec<(UnclearInput, Location)> {
        let units = self.units().chain(self.possible_units());
        let mut places: Vec<_> = units.flat_map(|unit| self.unclear_inputs_of(unit, name)).collect();
        for file in self.possible_units().flat_map(|unit| self.project.files_of(unit)) {
            let inputs = file.terragrunt_inputs().filter(|item| item.name() == name);
            places.extend(inputs.map(|item| (UnclearInput::OtherSource, file.location(item.span))));
        }
        if self.has_no_callers() || self.runs_as_root() {
            let settings = self.project.loose_users.inputs(self.repository(), name);
            places.extend(settings.map(|location| (UnclearInput::LooseFile, location.clone())));
        }
        let git_calls = self.git_calls().iter().filter(|call| call.arguments.iter().any(|it| it == name));
        places.extend(git_calls.map(|call| (UnclearInput::OtherSource, call.location.clone())));
        places.extend(self.unread_mentions(name).map(|place| (UnclearInput::Unparsed, place)));
        places.sort_by_key(|(why, _)| *why);
        places
    }

    /// The places that surely give its units an input of this name, and cannot be edited.
    pub fn indirect_inputs(self, name: &str) -> impl Iterator<Item = &'a Location> {
        let others = self.units().flat_map(|unit| &unit.other_inputs);
        others.filter(move |other| other.names.iter().flatten().any(|it| it == name)).map(|other| &other.location)
    }

    /// As [`Self::unclear_inputs`], for one unit of the project, whichever module that runs.
    pub fn unclear_inputs_of(self, unit: &Unit, name: &str) -> Vec<(UnclearInput, Location)> {
        let may_set = |other: &&OtherInputs| other.names.as_ref().is_none_or(|all| all.iter().any(|it| it == name));
        let others = unit.other_inputs.iter().filter(may_set);
        let mut places: Vec<_> = others.map(|other| (UnclearInput::Indirect, other.location.clone())).collect();
        for file in self.project.files_of(unit) {
            let flags = [format!("TF_VAR_{name}"), format!("{name}=")];
            let settings = file.body().all("terraform").flat_map(|block| file.find_words(block.span, &flags));
            places.extend(settings.map(|place| (UnclearInput::Flag, place)));
            places.extend(file.generated_inputs(name).into_iter().map(|place| (UnclearInput::Indirect, place)));
        }
        places
    }

    /// Where a word stands in files of its users that do not parse.
    pub fn unread_mentions(self, word: &str) -> impl Iterator<Item = Location> {
        let unread = self.project.files().iter().filter(|file| file.is_unread);
        unread.filter_map(move |file| {
            let start = file.source.text.find(word)?;
            Some(Location { source: file.source.clone(), range: start..start + word.len() })
        })
    }

    pub fn declares_variable(self, name: &str) -> bool {
        self.declaration(Target::Variable(name)).is_some()
    }
}

impl File {
    /// What this file sets for a unit that reads it.
    pub fn terragrunt_inputs(&self) -> impl Iterator<Item = &Item<'_>> {
        let objects = if self.kind == FileKind::Variables { vec![self.body()] } else { input_objects(self) };
        objects.into_iter().flat_map(|object| object.items)
    }
}
