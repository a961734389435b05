//! Lets a codemod in Rust apply rules to a block that it is about to write.

use crate::declarative::actions::editor::{Converted, DraftPath, Editor};
use crate::declarative::definition::CodemodFile;
use crate::declarative::load::definition::definition;
use crate::declarative::load::reader::{self, Mistake};
use crate::declarative::rule::BlockKind;
use crate::module::Module;
use crate::refactor::{Obstacle, Outcome};
use crate::rewrite::Draft;
use crate::schema::{Prefer, Subject};
use crate::syntax::{Arena, Item};

pub(crate) struct NewBlockRules(CodemodFile);

impl NewBlockRules {
    pub fn read(source: &str) -> Result<Self, Mistake> {
        definition(source, &reader::parse(&Arena::new(), source)?.body, None).map(Self)
    }

    /// Applies the rules for its type to the resource in `text`, which will stand beside `neighbour`.
    /// A report is an obstacle.
    pub fn apply(&self, module: Module<'_>, neighbour: &Item<'_>, text: &str) -> Outcome<String> {
        let bad_edit = |_| Obstacle::internal(neighbour);
        let draft = Draft::with_text(module.file_of(neighbour), neighbour, text).map_err(bad_edit)?;
        let kind = draft.item(&[]).map_err(bad_edit)?.label(0).unwrap_or_default().to_owned();
        let schema = module.schemas().find(Subject::Resource, &kind, Prefer::Newest).next();
        let mut editor = Editor { converted: Converted::Never, ..Editor::new(module, draft) };
        for rule in self.0.rules.selecting(BlockKind::Resource, [Some(&kind), None]) {
            editor.run(&rule.scope, &DraftPath { path: Vec::new(), schema })?;
        }
        editor.reports.pop().map_or_else(|| Ok(editor.draft.text().to_owned()), Err)
    }
}
