//! What a module's ignore comments do to findings and to their fixes.

use rustc_hash::FxHashMap;

use super::ignores::Ignores;
use crate::codemod::{Attention, Finding, Step};
use crate::module::{File, Module};
use crate::text::{FileId, Span};

const UNMENDED: &str = "A `tfmod-ignore` comment keeps this fix out, and once the upgrade is recorded no run offers it \
                        again. Check that the code means what you want on Terraform 1.x.";
const NOT_UNDERSTOOD: &str = "The `tfmod-ignore` comment here shields nothing. Write `# tfmod-ignore`, or \
                              `# tfmod-ignore: NAME` with a name that `tfmod list` shows.";

pub(super) struct Shields<'a> {
    module: Module<'a>,
    by_file: FxHashMap<FileId, Ignores<'a>>,
}

impl<'a> Shields<'a> {
    pub fn new(module: Module<'a>) -> Self {
        Self { module, by_file: FxHashMap::default() }
    }

    /// What is still to be done or said about a finding.
    pub fn let_through(&mut self, step: &Step<'_>, mut finding: Finding) -> Option<Finding> {
        if finding.is_about_module {
            if self.cover_file(step, self.module.file_of(finding.span)) {
                finding.span = self.open_place(step)?;
            }
        } else if self.cover(step, finding.span.head()) {
            let loses_value = step.codemod.stage.keeps_values() && self.module.is_upgrading();
            finding.fix.take().filter(|_| loses_value && self.open_place(step).is_some())?;
            finding.warn(UNMENDED);
        } else if finding.fix.iter().flat_map(|fix| &fix.edits).any(|edit| self.fail(step, edit.span)) {
            let help = finding.help.map_or(NOT_UNDERSTOOD.into(), |help| format!("{help} {NOT_UNDERSTOOD}").into());
            finding.help = Some(help);
            if finding.attention == Attention::None {
                finding.attention = Attention::Warning;
            }
        }
        Some(finding)
    }

    /// A comment shields some of the span from this codemod.
    pub fn cover(&mut self, step: &Step<'_>, span: Span) -> bool {
        self.ignores(step, self.module.file_of(span)).covers(span.range(), &step.names)
    }

    /// What to say where a comment over the span nearly names this codemod.
    pub fn misspelling(&mut self, step: &Step<'_>, span: Span) -> Option<String> {
        self.ignores(step, self.module.file_of(span)).names_over(span.range()).find_map(|written| {
            let meant = step.name_meant_by(written)?;
            Some(format!("Nothing was changed, as a `tfmod-ignore` comment names `{written}`. Did you mean `{meant}`?"))
        })
    }

    fn fail(&mut self, step: &Step<'_>, span: Span) -> bool {
        self.ignores(step, self.module.file_of(span)).fails_over(span.range())
    }

    fn cover_file(&mut self, step: &Step<'_>, file: &'a File) -> bool {
        self.ignores(step, file).covers_file(&step.names)
    }

    /// The first block in a file that is not ignored as a whole.
    fn open_place(&mut self, step: &Step<'_>) -> Option<Span> {
        let mut open = self.module.configuration().filter(|file| file.is_editable() && !self.cover_file(step, file));
        open.find_map(|file| Some(file.body().items.first()?.header()))
    }

    fn ignores(&mut self, step: &Step<'_>, file: &'a File) -> &Ignores<'a> {
        self.by_file.entry(file.id).or_insert_with(|| Ignores::of(file, |name| step.knows(name)))
    }
}
