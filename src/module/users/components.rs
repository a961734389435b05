//! The `component` blocks of Terraform stacks, which call modules as `module` blocks do.

use crate::module::terragrunt::{object_parts, written_object};
use crate::module::{File, FileKind, Module};
use crate::syntax::{Expr, Item};

#[derive(Clone, Copy)]
pub(crate) struct Component<'a> {
    /// Stands for the folder of the stack.
    pub stack: Module<'a>,
    pub block: &'a Item<'a>,
}

impl<'a> Module<'a> {
    /// The components that call this module.
    pub fn components(self) -> Vec<Component<'a>> {
        self.project.users_are_needed();
        let mut components = Vec::new();
        for stack in self.data().stacks.iter().map(|&id| self.project.module(id)) {
            for block in stack.component_files().flat_map(|file| file.body().all("component")) {
                let callee = block.value_of("source").and_then(|source| stack.module_at(source));
                if callee.is_some_and(|callee| callee.id == self.id) {
                    components.push(Component { stack, block });
                }
            }
        }
        components
    }

    pub fn component_files(self) -> impl Iterator<Item = &'a File> {
        self.other_files().filter(|file| file.kind == FileKind::Component)
    }
}

impl<'a> Component<'a> {
    /// The keys of its `inputs` that are written out.
    pub fn inputs(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.input_parts().filter_map(written_object).flat_map(|object| object.items)
    }

    /// The parts of its `inputs` that may have any key.
    pub fn computed_inputs(self) -> impl Iterator<Item = &'a Expr<'a>> {
        self.input_parts().filter(|part| written_object(part).is_none())
    }

    fn input_parts(self) -> impl Iterator<Item = &'a Expr<'a>> {
        let file = self.stack.file_of(self.block);
        self.block.all("inputs").flat_map(move |inputs| object_parts(file, &inputs.value))
    }
}
