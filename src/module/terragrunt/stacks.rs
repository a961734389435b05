//! Works out the units that `terragrunt.stack.hcl` files make.
//!
//! Terragrunt copies the folder that a `unit` block names to `.terragrunt-stack/PATH`, and runs it there. So the
//! relative paths in the unit start from a folder that is not in the repository.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::evaluate::{Files, PathEvaluator, UnitFile, known_path};
use crate::module::File;
use crate::syntax::Item;

pub(super) const STACK_FILE: &str = "terragrunt.stack.hcl";

/// Far more than a real stack has. A stack may hold itself, and more than once.
const MAX_NESTED_STACKS: usize = 1000;

/// A `unit` block, as one stack has it.
pub(super) struct StackUnit<'f> {
    pub stack: UnitFile<'f>,
    pub block: &'f Item<'f>,
    /// Among the items of the stack's file.
    pub position: usize,
    /// The `terragrunt.hcl` that is copied and the path at which it is listed, where it is in the repository.
    pub original: Option<(&'f File, PathBuf)>,
    pub working_folder: PathBuf,
}

#[derive(Default)]
pub(super) struct StackContents<'f> {
    pub units: Vec<StackUnit<'f>>,
    /// The files of the stacks inside this one.
    pub nested: Vec<PathBuf>,
}

pub(super) fn expand<'f>(files: &Files<'f>, repository: &Path, root: UnitFile<'f>) -> StackContents<'f> {
    let mut expansion = StackContents::default();
    let mut pending = vec![root];
    while let Some(stack) = pending.pop() {
        let evaluator = || PathEvaluator::new(files, repository, &stack.folder);
        for (position, block) in stack.body.items.iter().enumerate() {
            if block.name() == "include" && expansion.nested.len() < MAX_NESTED_STACKS {
                let path = block.value_of("path").and_then(|path| evaluator().path(&stack, path));
                if let Some((file, path)) = path.and_then(|path| Some((files.get(&path)?, path))) {
                    expansion.nested.push(path.clone());
                    pending.push(UnitFile { file, body: file.body(), path, ..stack.clone() });
                }
            }
            let names: &[&str] = match block.name() {
                "unit" => &["terragrunt.hcl", "terragrunt.hcl.json"],
                "stack" => &[STACK_FILE],
                _ => continue,
            };
            let source = block.value_of("source").map(|source| evaluator().text(&stack, source)).unwrap_or_default();
            let source = known_path(&stack.folder, source.strip_prefix("file://").unwrap_or(&source));
            let mut candidates = source.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
            let original = candidates.find_map(|path| Some((files.get(&path)?, path)));
            // A computed `path` is most often one name, and then relative paths lead to the same folders.
            let working_folder = evaluator()
                .generated_folder(&stack, block)
                .unwrap_or_else(|| stack.folder.join(".terragrunt-stack").join(block.label(0).unwrap_or_default()));

            let made = StackUnit { stack: stack.clone(), block, position, original, working_folder };
            if block.name() == "unit" {
                expansion.units.push(made);
            } else if let Some((file, path)) = &made.original
                && expansion.nested.len() < MAX_NESTED_STACKS
            {
                expansion.nested.push(path.clone());
                pending.push(made.copy_of(file, STACK_FILE));
            }
        }
    }
    expansion
}

impl<'f> StackUnit<'f> {
    /// A file as Terragrunt reads it once it has been copied.
    pub fn copy_of(&self, file: &'f File, name: &str) -> UnitFile<'f> {
        let values = self.block.value_of("values").map(|values| Rc::new((self.stack.clone(), values)));
        UnitFile { values, ..UnitFile::new(file, self.working_folder.join(name)) }
    }

    /// The settings that the stack merges into the unit.
    pub fn autoinclude(&self) -> Option<UnitFile<'f>> {
        Some(UnitFile { body: self.block.get("autoinclude")?.body()?, ..self.stack.clone() })
    }
}
