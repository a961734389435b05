//! The `terraform test` files that run a module.

use crate::module::{File, FileKind, Module};
use crate::syntax::{Expr, Item, Node};

/// A test file, and the module in whose folder `terraform test` reads it.
#[derive(Clone, Copy)]
pub(crate) struct TestFile<'a> {
    pub owner: Module<'a>,
    pub file: &'a File,
}

impl<'a> TestFile<'a> {
    /// Each `run` block with the module that it runs, unless that is a remote one.
    pub fn runs(self) -> impl Iterator<Item = (&'a Item<'a>, Option<Module<'a>>)> {
        let tested = move |run: &Item<'_>| match run.get("module") {
            Some(module) => self.owner.module_at(module.value_of("source")?),
            None => Some(self.owner),
        };
        self.file.body().all("run").map(move |run| (run, tested(run)))
    }

    pub fn runs_of(self, module: Module<'a>) -> impl Iterator<Item = &'a Item<'a>> {
        self.runs().filter(move |(_, tested)| tested.is_some_and(|tested| tested.id == module.id)).map(|(run, _)| run)
    }
}

impl<'a> Module<'a> {
    /// The test files with a `run` block for this module, and its own files of mocks.
    pub fn test_files(self) -> impl Iterator<Item = TestFile<'a>> {
        let owners = [self].into_iter().chain(self.data().testers.iter().map(move |&id| self.project.module(id)));
        let files = owners.flat_map(|owner| {
            owner.other_files().filter(|file| file.kind == FileKind::Test).map(move |file| TestFile { owner, file })
        });
        files.filter(move |test| test.runs_of(self).next().is_some() || test.runs().next().is_none())
    }

    /// The parts of tests in which an address is one of this module's: assertions, overrides and the like.
    pub fn test_items(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.test_files().flat_map(move |test| {
            let in_runs = test.runs_of(self).flat_map(Item::items);
            let in_runs = in_runs.filter(|item| !matches!(item.name(), "variables" | "module" | "providers"));
            let for_all_runs = test.file.body().items.iter();
            in_runs.chain(
                for_all_runs.filter(|block| block.name().starts_with("override_") || block.name().starts_with("mock_")),
            )
        })
    }

    /// The `mock_resource`, `mock_data` and `override_…` blocks of its tests.
    pub fn test_doubles(self) -> impl Iterator<Item = &'a Item<'a>> {
        let items = self.test_items().flat_map(|item| Node::Item(item).descendants()).filter_map(Node::item);
        let is_double = |name: &str| name.starts_with("override_") || matches!(name, "mock_resource" | "mock_data");
        items.filter(move |item| item.is_block() && is_double(item.name()))
    }
}

/// The values that a module's tests put in place of what a provider would compute.
pub(crate) struct TestFiles {
    /// The type or the address, an attribute, and the file that gives it a value.
    mocked: Vec<(String, String, String)>,
}

impl TestFiles {
    pub fn of(module: Module<'_>) -> Self {
        let mut mocked = Vec::new();
        for double in module.test_doubles() {
            let Some(subject) = double.label(0).or(double.value_of("target").map(|target| target.text)) else {
                continue;
            };
            let values = ["defaults", "values", "outputs"].into_iter().filter_map(|name| double.value_of(name));
            let values = values.flat_map(Expr::descendants);
            for entry in values.filter_map(Expr::as_object).flat_map(|object| object.items) {
                mocked.push((subject.to_owned(), entry.name().to_owned(), module.file_of(entry).source.name.clone()));
            }
        }
        Self { mocked }
    }

    /// The step for a person where `words` are an address and an attribute that a test mocks.
    pub fn step(&self, words: &[&str]) -> Option<String> {
        let [address, attribute] = words else { return None };
        let is_of_block = |subject: &str| subject == *address || address.split('.').rev().nth(1) == Some(subject);
        let (.., file) = self.mocked.iter().find(|(subject, name, _)| name == attribute && is_of_block(subject))?;
        Some(format!("A mock or an override in {file} sets the old `{attribute}`. Change it by hand."))
    }
}
