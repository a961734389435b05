//! Finds where a version is written, when a `source` or a `version` is built from locals and `const` variables.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::module::terragrunt::{Unit, UnitSource};
use crate::module::{File, Module};
use crate::refactor::Package;
use crate::semantic::{Defaults, StringPart, keys_after};
use crate::syntax::{Expr, Item, Target};
use crate::text::{FileId, Fix, Span};

/// Stands in a text for a part that only a run would show.
pub(super) const UNKNOWN: char = '\0';

/// A string's text, with the literals that it is made of.
#[derive(Default)]
pub(super) struct Pieces<'a> {
    pub text: String,
    /// Where each literal starts in `text`, where it is written, and the locals that lead to it.
    literals: Vec<(usize, Span, Vec<&'a Item<'a>>)>,
}

impl<'a> Pieces<'a> {
    pub fn of(module: Module<'a>, expr: &'a Expr<'a>) -> Self {
        let mut pieces = Self::default();
        for part in module.string_parts(expr, Defaults::OfConstants) {
            match part {
                StringPart::Literal { string, span, through } => {
                    pieces.literals.push((pieces.text.len(), span, through));
                    pieces.text += string.slice(span);
                }
                StringPart::Computed(_) => pieces.text.push(UNKNOWN),
            }
        }
        pieces
    }

    /// For a copy of a block, in which names cannot be followed.
    pub fn literal(expr: &Expr<'_>) -> Self {
        let mut pieces = Self::default();
        let literals = expr.as_template().into_iter().flat_map(|template| template.literals());
        for (position, literal) in literals.enumerate() {
            if position > 0 {
                pieces.text.push(UNKNOWN);
            }
            pieces.literals.push((pieces.text.len(), literal, Vec::new()));
            pieces.text += expr.slice(literal);
        }
        if pieces.literals.is_empty() {
            pieces.text.push(UNKNOWN);
        }
        pieces
    }

    /// Replaces a range of the text, if what differs lies in one literal.
    pub fn edit(&self, range: Range<usize>, new: &str) -> Option<(Fix, Vec<&'a Item<'a>>)> {
        // The `v` of a tag may stand apart from its number.
        let kept = if self.text[range.clone()].starts_with('v') && new.starts_with('v') { 1 } else { 0 };
        let range = range.start + kept..range.end;
        let holds =
            |(start, span, _): &&(usize, Span, _)| *start <= range.start && range.end <= start + span.range().len();
        let (start, span, locals) = self.literals.iter().find(holds)?;
        let place = span.with(span.start() + range.start - start..span.start() + range.end - start);
        // A literal that holds the address too is about this module, whoever reads it.
        let is_only_version = !self.text[*start..range.start].contains('/');
        Some((Fix::replace(place, &new[kept..]), if is_only_version { locals.clone() } else { Vec::new() }))
    }
}

/// What reads each local and variable, apart from the `source` and `version` of the calls that are bumped.
pub(super) struct Readers<'a> {
    module: Module<'a>,
    calls: FxHashSet<Span>,
    package: Package,
    by_local: OnceCell<ByLocal<'a>>,
}

type ByLocal<'a> = FxHashMap<(Option<FileId>, Target<'a>), Vec<Span>>;

impl<'a> Readers<'a> {
    pub fn of(module: Module<'a>, calls: FxHashSet<Span>, package: &Package) -> Self {
        Self { module, calls, package: package.clone(), by_local: OnceCell::new() }
    }

    pub fn others_of(&self, local: &Item<'a>) -> &[Span] {
        let key = (own_scope(self.module.file_of(local)), target_of(local));
        self.by_local.get_or_init(|| self.gather()).get(&key).map_or(&[], Vec::as_slice)
    }

    fn gather(&self) -> ByLocal<'a> {
        let is_bumped = |argument: &Item<'_>| {
            matches!(argument.name(), "source" | "version")
                && self.module.owner(argument).is_some_and(|block| self.calls.contains(&block.span))
        };
        let mut by_local = ByLocal::default();
        for file in self.module.all_files() {
            for reference in file.expressions().iter().copied().filter_map(Expr::as_reference) {
                if matches!(reference.target, Target::Local(_) | Target::Variable(_))
                    && !self.module.owner(reference.expr).is_some_and(is_bumped)
                {
                    by_local.entry((own_scope(file), reference.target)).or_default().push(reference.expr.span);
                }
            }
        }
        self.add_units(&mut by_local);
        by_local
    }

    /// A unit reads the `locals` of the files that it includes or reads. Its own source may need the bump too.
    fn add_units(&self, by_local: &mut ByLocal<'a>) {
        let project = self.module.project();
        for read_file in self.module.other_files() {
            let is_own = |unit: &Unit| unit.configs.first() == Some(&read_file.source.path);
            let including = project.units_reading(read_file.id).filter(|unit| !is_own(unit));
            for unit in including.chain(project.units_looking_into(read_file.id)) {
                let is_bumped = match &unit.source {
                    UnitSource::Elsewhere(source) => {
                        Package::of(source).is_some_and(|package| self.package.holds(&package))
                    }
                    UnitSource::Folder(_) => false,
                };
                for expr in project.files_of(unit).flat_map(File::expressions) {
                    let Some(name) = keys_after(expr, "locals").and_then(|keys| keys.first().copied()) else {
                        continue;
                    };
                    if !(is_bumped && self.module.owner(*expr).is_some_and(|argument| argument.name() == "source")) {
                        by_local.entry((Some(read_file.id), Target::Local(name))).or_default().push(expr.span);
                    }
                }
            }
        }
    }
}

/// The local or the variable that an item defines.
pub(super) fn target_of<'a>(definition: &Item<'a>) -> Target<'a> {
    definition.label(0).map_or(Target::Local(definition.name()), Target::Variable)
}

/// A Terragrunt file has locals of its own, while a module's files share theirs.
fn own_scope(file: &File) -> Option<FileId> {
    (!file.kind.is_configuration()).then_some(file.id)
}
