//! What a module's ignore comments do to findings and to their fixes.

use rustc_hash::FxHashMap;

use super::ignore_comments::Ignores;
use crate::codemod::{Attention, Finding, SelectedCodemod};
use crate::module::{File, Module};
use crate::text::{FileId, Span};

const NOT_UNDERSTOOD: &str = "The `tfmod-ignore` comment here has no effect. Write `# tfmod-ignore`, or \
                              `# tfmod-ignore: NAME` with a name that `tfmod list` shows.";

pub(super) enum Ignored {
    No,
    Wholly,
    /// A comment covers a finding that has a fix, in a module that is not ignored as a whole.
    WithItsFix,
}

pub(super) struct IgnoredCode<'a> {
    module: Module<'a>,
    by_file: FxHashMap<FileId, Ignores<'a>>,
}

impl<'a> IgnoredCode<'a> {
    pub fn new(module: Module<'a>) -> Self {
        Self { module, by_file: FxHashMap::default() }
    }

    /// Says whether a comment covers the finding. It may give the finding another place, or a warning.
    pub fn apply_to(&mut self, selected: &SelectedCodemod<'_>, finding: &mut Finding) -> Ignored {
        if finding.is_about_module {
            if self.covers_file(selected, self.module.file_of(finding.span)) {
                let Some(place) = self.open_place(selected) else { return Ignored::Wholly };
                finding.span = place;
            }
            return Ignored::No;
        }
        if self.covers(selected, finding.span.head()) {
            let has_fix = finding.fix.is_some() && self.open_place(selected).is_some();
            return if has_fix { Ignored::WithItsFix } else { Ignored::Wholly };
        }
        if finding.fix.iter().flat_map(|fix| &fix.edits).any(|edit| self.has_broken_comment(selected, edit.span)) {
            let help =
                finding.help.take().map_or(NOT_UNDERSTOOD.into(), |help| format!("{help} {NOT_UNDERSTOOD}").into());
            finding.help = Some(help);
            if finding.attention == Attention::None {
                finding.attention = Attention::Warning;
            }
        }
        Ignored::No
    }

    /// A comment closes some of the span to this codemod.
    pub fn covers(&mut self, selected: &SelectedCodemod<'_>, span: Span) -> bool {
        self.ignores(selected, self.module.file_of(span)).covers(span.range(), &selected.names)
    }

    /// What to say where a comment over the span nearly names this codemod.
    pub fn misspelling(&mut self, selected: &SelectedCodemod<'_>, span: Span) -> Option<String> {
        self.ignores(selected, self.module.file_of(span)).names_over(span.range()).find_map(|written| {
            let meant = selected.name_meant_by(written)?;
            Some(format!("Nothing was changed, as a `tfmod-ignore` comment names `{written}`. Did you mean `{meant}`?"))
        })
    }

    fn has_broken_comment(&mut self, selected: &SelectedCodemod<'_>, span: Span) -> bool {
        self.ignores(selected, self.module.file_of(span)).fails_over(span.range())
    }

    fn covers_file(&mut self, selected: &SelectedCodemod<'_>, file: &'a File) -> bool {
        self.ignores(selected, file).covers_file(&selected.names)
    }

    /// The first block in a file that is not ignored as a whole.
    fn open_place(&mut self, selected: &SelectedCodemod<'_>) -> Option<Span> {
        let mut open =
            self.module.configuration().filter(|file| file.is_editable() && !self.covers_file(selected, file));
        open.find_map(|file| Some(file.body().items.first()?.header()))
    }

    fn ignores(&mut self, selected: &SelectedCodemod<'_>, file: &'a File) -> &Ignores<'a> {
        self.by_file.entry(file.id).or_insert_with(|| Ignores::of(file, |name| selected.all_names.contains(name)))
    }
}
