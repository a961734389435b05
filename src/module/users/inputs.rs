//! Who sets a module's variables: variable files, calls, tests, Terragrunt units and components, all at once.

use super::loose::PossibleCall;
use super::scripts::Mention;
use crate::module::terragrunt::{OtherInputs, Unit};
use crate::module::{File, Module};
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
    /// A `component` block of a Terraform stack.
    Component,
}

/// Why a place that may set a variable cannot be followed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UnclearInput {
    /// A unit takes inputs from a value that is computed, or that serves other ends too.
    Indirect,
    /// A `-var` flag or an environment variable that Terragrunt, a script or a pipeline passes.
    Flag,
    /// A unit or a call sets it, and its `source` is remote or computed.
    OtherSource,
    /// A variable file that belongs to no module sets it, or one of another module that a script passes.
    LooseFile,
    /// Code that Terragrunt adds declares it too, and may give it another default.
    Override,
    /// The file holds the name, and does not parse.
    Unparsed,
}

impl<'a> Module<'a> {
    /// The calls that may lead to this module: those that take it from git, and those whose `source` is not known.
    pub fn possible_calls(self) -> Vec<&'a PossibleCall> {
        self.project.users_are_needed();
        self.project.loose_users.possible_calls(self.folder())
    }

    /// What the repository's scripts and pipelines name, if Terraform may run with this module as the root.
    pub fn script_mentions(self, kind: Mention) -> Vec<&'a Location> {
        if !self.may_be_root() {
            return Vec::new();
        }
        self.project.loose_users.mentions(self.repository(), kind).collect()
    }

    /// Terraform may run in its folder, and so give it a state, flags and an environment.
    pub fn may_be_root(self) -> bool {
        let is_run_by_unit = self.units().chain(self.possible_units()).next().is_some();
        let is_called = self.callers().next().is_some() || !self.components().is_empty();
        is_run_by_unit || !is_called || self.runs_as_root()
    }

    /// A component, or a call that may lead here, leaves the variable at its default.
    pub fn has_other_caller_without(self, name: &str) -> bool {
        self.possible_calls().iter().any(|call| !call.may_set(name))
            || self.components().iter().any(|component| component.inputs().all(|input| input.name() != name))
            || self.possible_units().next().is_some()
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
            for item in file.terragrunt_inputs().into_iter().filter(|item| item.name() == name) {
                let readers = self.project.units_reading(file.id).map(|unit| self.project.module_of(unit));
                inputs.push(Input { item, setter: Setter::Terragrunt, shared_with: self.others(readers) });
            }
        }
        for item in self.units().flat_map(|unit| self.project.inputs_from_stack(unit)) {
            if item.name() == name {
                let readers = self.project.units_made_by(item.span).map(|unit| self.project.module_of(unit));
                inputs.push(Input { item, setter: Setter::Terragrunt, shared_with: self.others(readers) });
            }
        }
        for item in self.components().into_iter().flat_map(|component| component.inputs()) {
            inputs.extend((item.name() == name).then(|| own(Setter::Component, item)));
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
        for input in self.possible_units().flat_map(|unit| self.project.inputs_of(unit)) {
            places.extend((input.name() == name).then(|| (UnclearInput::OtherSource, self.location(input))));
        }
        for part in self.components().into_iter().flat_map(|component| component.computed_inputs()) {
            places.push((UnclearInput::Indirect, self.location(part)));
        }
        if self.may_be_root() {
            let settings = self.project.loose_users.inputs(self.repository(), name);
            let settings = settings.filter(|setting| self.files().all(|own| own.source.path != setting.source.path));
            places.extend(settings.map(|location| (UnclearInput::LooseFile, location.clone())));
        }
        for flag in self.script_mentions(Mention::VariableFile) {
            let files = self.disk().variable_files_passed_by(flag);
            let settings = files.iter().flat_map(|file| file.find_word(name)).filter(is_assigned);
            places.extend(settings.map(|location| (UnclearInput::LooseFile, location)));
        }
        places.extend(self.inputs_in_scripts(name).into_iter().map(|location| (UnclearInput::Flag, location.clone())));
        let overrides = self.added_declarations(Target::Variable(name));
        places.extend(overrides.into_iter().map(|location| (UnclearInput::Override, location)));
        let calls = self.possible_calls().into_iter().filter(|call| call.may_set(name));
        places.extend(calls.map(|call| (UnclearInput::OtherSource, call.location.clone())));
        places.extend(self.unread_mentions(name).map(|place| (UnclearInput::Unparsed, place)));
        places.sort_by_key(|(why, _)| *why);
        places
    }

    /// Where a script or a pipeline sets a variable of this name, for this module or for another.
    pub fn inputs_in_scripts(self, name: &str) -> Vec<&'a Location> {
        if !self.may_be_root() {
            return Vec::new();
        }
        self.project.loose_users.variable_mentions(self.repository(), name).collect()
    }

    /// The places that surely give its units an input of this name, and cannot be edited.
    pub fn indirect_inputs(self, name: &str) -> impl Iterator<Item = &'a Location> {
        let others = self.units().flat_map(|unit| &unit.other_inputs);
        others
            .filter(move |other| other.names.iter().flatten().any(|output| output == name))
            .map(|other| &other.location)
    }

    /// As [`Self::unclear_inputs`], for one unit of the project, whichever module that runs.
    pub fn unclear_inputs_of(self, unit: &Unit, name: &str) -> Vec<(UnclearInput, Location)> {
        let may_set =
            |other: &&OtherInputs| other.names.as_ref().is_none_or(|all| all.iter().any(|output| output == name));
        let others = unit.other_inputs.iter().filter(may_set);
        let mut places: Vec<_> = others.map(|other| (UnclearInput::Indirect, other.location.clone())).collect();
        let flags = [format!("TF_VAR_{name}"), format!("{name}=")];
        for text in &unit.flags {
            places.extend(text.places_of(&flags).into_iter().map(|place| (UnclearInput::Flag, place)));
        }
        for text in &unit.variable_texts {
            places.extend(text.places_of(&[name.to_owned()]).into_iter().map(|place| (UnclearInput::Indirect, place)));
        }
        places
    }

    /// Where a word stands in files of its users that do not parse.
    pub fn unread_mentions(self, word: &str) -> impl Iterator<Item = Location> {
        let in_project = self.project.unread_files().map(|file| &file.source);
        let callers = self.project.loose_users.unread_callers(self.folder()).map(|file| &file.source);
        in_project.chain(callers).filter_map(move |source| {
            let start = source.text.find(word)?;
            Some(Location { source: source.clone(), range: start..start + word.len() })
        })
    }

    pub fn declares_variable(self, name: &str) -> bool {
        self.declaration(Target::Variable(name)).is_some()
    }
}

/// The name is the key of a value, in HCL or in JSON.
fn is_assigned(name: &Location) -> bool {
    name.source.text[name.range.end..].trim_start_matches(['"', ' ', '\t']).starts_with(['=', ':'])
}
