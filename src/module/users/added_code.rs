//! What the code declares that Terragrunt adds to a module: generated files, and the `.tf` files of a unit's folder.

use rustc_hash::FxHashSet;

use crate::module::Module;
use crate::module::terragrunt::{Generated, PassedText};
use crate::syntax::{Body, Target, is_word_character};
use crate::text::{Location, Span};

impl<'a> Module<'a> {
    /// Where code that is added to the module declares the target.
    pub fn added_declarations(self, target: Target<'_>) -> Vec<Location> {
        let mut places = Vec::new();
        for text in self.generated_code() {
            let parsed = self.read_generated(text, target.name(), |code| {
                let declared = declarations_in(code.body, target).into_iter();
                declared.map(|span| self.location(code.place_of(span))).collect::<Vec<_>>()
            });
            match (parsed, text) {
                (Some(declarations), _) => places.extend(declarations),
                (None, PassedText::Unknown(_)) => {}
                (None, _) => places.extend(may_declare(text.location(), target).then(|| text.location().clone())),
            }
        }
        for beside in self.folders_of_units() {
            places.extend(beside.declarations_of(target).map(|block| beside.location(block)));
        }
        places
    }

    /// The module declares it, or code that is added to the module does.
    pub fn has_declaration(self, target: Target<'_>) -> bool {
        self.declaration(target).is_some() || !self.added_declarations(target).is_empty()
    }

    /// Terragrunt copies the Terraform files in a unit's folder into the module that the unit runs.
    pub fn folders_of_units(self) -> Vec<Module<'a>> {
        let mut folders: Vec<_> = self.units().filter_map(|unit| self.project().module_in(&unit.folder)).collect();
        // Where this is a unit's own folder, its files become one module with those that the unit runs.
        folders.extend(self.units().filter_map(|unit| self.project().module_of(unit)));
        folders.retain(|folder| folder.id != self.id && folder.configuration().next().is_some());
        folders.sort_by_key(|folder| folder.id);
        folders.dedup_by_key(|folder| folder.id);
        folders
    }

    /// `None` where the text can only be searched. Text without `word` is not parsed.
    pub fn read_generated<T: Default>(
        self,
        text: &PassedText,
        word: &str,
        visit: impl FnOnce(&Generated<'_>) -> T,
    ) -> Option<T> {
        let PassedText::Contents(location) = text else { return None };
        let contents = self.project().file_at(&location.source.path)?.generated_contents_at(location.range.start)?;
        if !contents.text.contains(word) {
            return Some(T::default());
        }
        Generated::read(contents, visit)
    }

    /// Added code overrides one of the module's local values, so the module's own text does not show its value.
    pub fn is_local_overridden_by_units(self, name: &str) -> bool {
        struct OverriddenLocals(FxHashSet<String>);

        if self.data().units.is_empty() {
            return false;
        }
        let OverriddenLocals(names) = self.remembered(|| {
            let has_locals = |text: &&PassedText| text.location().written_text().contains("locals");
            let mut names = FxHashSet::default();
            if self.generated_code().iter().any(has_locals) || !self.folders_of_units().is_empty() {
                let own = self.blocks_of("locals").flat_map(|locals| locals.items()).map(|local| local.name());
                names.extend(
                    own.filter(|name| !self.added_declarations(Target::Local(name)).is_empty()).map(str::to_owned),
                );
            }
            OverriddenLocals(names)
        });
        names.contains(name)
    }
}

fn declarations_in<'a>(body: &'a Body<'a>, target: Target<'_>) -> Vec<Span> {
    match target {
        Target::Local(name) => body.all("locals").flat_map(|locals| locals.all(name)).map(|local| local.span).collect(),
        _ => body.items.iter().filter(|block| block.target() == Some(target)).map(|block| block.span).collect(),
    }
}

/// For text that cannot be parsed: whether it has the words of such a declaration.
fn may_declare(text: &Location, target: Target<'_>) -> bool {
    let header = match target {
        Target::Local(name) => {
            let is_assigned = |found: &Location| found.source.text[found.range.end..].trim_start().starts_with('=');
            return !text.find_word("locals").is_empty() && text.find_word(name).iter().any(is_assigned);
        }
        Target::Variable(name) => vec!["variable", name],
        Target::Output(name) => vec!["output", name],
        Target::Module(name) => vec!["module", name],
        Target::Resource(kind, name) => vec!["resource", kind, name],
        Target::Data(kind, name) => vec!["data", kind, name],
        Target::Ephemeral(kind, name) => vec!["ephemeral", kind, name],
        Target::Action(kind, name) => vec!["action", kind, name],
    };
    if !header.iter().all(|word| text.written_text().contains(word)) {
        return false;
    }
    // With the dots, a reference is one word and does not pass for a header.
    let words = text.written_text().split(|character| !is_word_character(character) && character != '.');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.windows(header.len()).any(|window| window == header)
}
