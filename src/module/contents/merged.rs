//! The module as Terraform and OpenTofu put it together.
//!
//! Override files are applied in the order of their names, on top of all other files. OpenTofu reads `x.tofu`
//! in place of `x.tf`, so where both exist there are two modules, and a value may differ between them.

use smallvec::{SmallVec, smallvec};

use crate::module::{File, Module};
use crate::syntax::{Expr, Item, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    Terraform,
    OpenTofu,
}

/// How many instances a `resource`, `data` or `module` block has.
#[derive(Clone, Copy)]
pub(crate) enum Repetition<'a> {
    One,
    Count(&'a Expr<'a>),
    ForEach(&'a Expr<'a>),
    /// OpenTofu's `lifecycle { enabled = … }`: one instance or none, with no index.
    Enabled(&'a Expr<'a>),
}

impl File {
    pub fn is_tofu(&self) -> bool {
        self.source.name.ends_with(".tofu") || self.source.name.ends_with(".tofu.json")
    }

    fn hides(&self, other: &Self) -> bool {
        let Some((stem, ending)) = other.name().rsplit_once(".tf") else { return false };
        self.name().strip_prefix(stem).and_then(|rest| rest.strip_prefix(".tofu")) == Some(ending)
    }
}

impl<'a> Module<'a> {
    /// The programs that run the module, as far as its files show.
    pub fn programs(self) -> &'static [Program] {
        struct Programs(&'static [Program]);
        self.remembered(|| Programs(self.find_programs())).0
    }

    fn find_programs(self) -> &'static [Program] {
        if self.written_files().any(File::is_tofu) {
            let has_twins = self.written_files().any(|file| self.has_tofu_twin(file));
            return if has_twins { &[Program::Terraform, Program::OpenTofu] } else { &[Program::OpenTofu] };
        }
        if self.is_locked_by_tofu() { &[Program::OpenTofu] } else { &[Program::Terraform] }
    }

    pub fn is_read_by(self, file: &File, program: Program) -> bool {
        match program {
            Program::Terraform => !file.is_tofu(),
            Program::OpenTofu => !self.has_tofu_twin(file),
        }
    }

    /// A file that a run may create counts once it has text.
    fn written_files(self) -> impl Iterator<Item = &'a File> {
        self.configuration().filter(|file| file.exists || !file.text().is_empty())
    }

    fn has_tofu_twin(self, file: &File) -> bool {
        self.written_files().any(|other| other.hides(file))
    }

    /// The `x.tf` that OpenTofu does not read while this `x.tofu` exists.
    pub fn file_hidden_by(self, file: &File) -> Option<&'a File> {
        self.written_files().find(|other| file.hides(other))
    }

    /// What `pick` finds in the last declaration that has it: one result for each program, without repeats.
    fn winning(
        self,
        target: Target<'_>,
        pick: impl Fn(&'a Item<'a>) -> Option<&'a Item<'a>>,
    ) -> SmallVec<[Option<&'a Item<'a>>; 2]> {
        self.winning_among(&self.layers_of(target), pick)
    }

    /// The declarations of a target, with those in override files last.
    pub fn layers_of(self, target: Target<'_>) -> SmallVec<[&'a Item<'a>; 2]> {
        let mut layers = SmallVec::<[&Item<'_>; 2]>::new();
        self.declarations_of(target).for_each(|layer| layers.push(layer));
        if layers.len() > 1 {
            layers.sort_by_key(|layer| self.file_of(*layer).is_override());
        }
        layers
    }

    fn winning_among(
        self,
        layers: &[&'a Item<'a>],
        pick: impl Fn(&'a Item<'a>) -> Option<&'a Item<'a>>,
    ) -> SmallVec<[Option<&'a Item<'a>>; 2]> {
        if layers.len() <= 1 {
            return smallvec![layers.first().copied().and_then(pick)];
        }
        let of_program = |&program: &Program| {
            layers
                .iter()
                .rev()
                .filter(|layer| self.is_read_by(self.file_of(**layer), program))
                .find_map(|layer| pick(layer))
        };
        let mut found: SmallVec<[Option<&Item<'_>>; 2]> = self.programs().iter().map(of_program).collect();
        found.dedup_by_key(|item| item.map(|item| item.value.text));
        found
    }

    /// The argument or nested block `name` of a declaration, with overrides applied. There are two where
    /// Terraform and OpenTofu read different ones.
    pub fn arguments(self, target: Target<'_>, name: &str) -> Vec<&'a Item<'a>> {
        self.winning(target, |layer| layer.get(name)).into_iter().flatten().collect()
    }

    /// The value of an argument, with overrides applied. `None` too where the two programs read different ones.
    pub fn argument(self, target: Target<'_>, name: &str) -> Option<&'a Expr<'a>> {
        sole(&self.winning(target, |layer| layer.get(name)))
    }

    /// As [`Self::argument`], for a local value.
    pub fn local(self, name: &str) -> Option<&'a Expr<'a>> {
        sole(&self.winning(Target::Local(name), Some))
    }

    pub fn repetition(self, target: Target<'_>) -> Repetition<'a> {
        self.repetition_among(&self.layers_of(target))
    }

    /// As [`Self::repetition`]. With one declaration at hand, most modules need no search for others.
    pub fn repetition_of(self, block: &'a Item<'a>) -> Repetition<'a> {
        match block.target().filter(|_| self.has_override_files() || self.has_tofu_files()) {
            Some(target) => self.repetition(target),
            None => self.repetition_among(&[block]),
        }
    }

    fn repetition_among(self, layers: &[&'a Item<'a>]) -> Repetition<'a> {
        let first = |pick: fn(&'a Item<'a>) -> Option<&'a Item<'a>>| {
            let winner = match layers {
                [only] => pick(only),
                _ => self.winning_among(layers, pick).into_iter().flatten().next(),
            };
            winner.map(|item| &item.value)
        };
        if let Some(keys) = first(|layer| layer.get("for_each")) {
            return Repetition::ForEach(keys);
        }
        if let Some(count) = first(|layer| layer.get("count")) {
            return Repetition::Count(count);
        }
        first(|layer| layer.get("lifecycle")?.get("enabled")).map_or(Repetition::One, Repetition::Enabled)
    }
}

fn sole<'a>(items: &[Option<&'a Item<'a>>]) -> Option<&'a Expr<'a>> {
    if let [Some(only)] = items { Some(&only.value) } else { None }
}
