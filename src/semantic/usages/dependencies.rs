//! Which Terragrunt files read an output of some units through a `dependency` block, or hold a mock of it.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::module::terragrunt::{Dependency, Unit, object_parts, written_object};
use crate::module::{File, FileKind, Module, Project};
use crate::syntax::{Expr, ExprKind, Item, Node, Step};
use crate::text::Span;

/// One place that bears on the output.
pub(super) struct DependencyUse<'a> {
    pub form: DependencyForm<'a>,
    pub certainty: Certainty,
}

pub(super) enum DependencyForm<'a> {
    /// The `.name` or `["name"]` of a read.
    Read(Span),
    MockEntry(&'a Item<'a>),
    /// All the outputs are passed on, or a mock may have any key.
    Whole(Span),
}

/// Whether a `dependency` leads to a unit of the module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    Yes,
    No,
    /// It does for some of the units that share the file, and not for others.
    Disputed,
    Unknown,
}

impl Certainty {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            _ => Self::Disputed,
        }
    }
}

pub(super) struct DependencySearch<'a, 'n> {
    module: Module<'a>,
    name: &'n str,
    /// The working folders of the units that have the output, and of those that may.
    sure: FxHashSet<&'a Path>,
    possible: FxHashSet<&'a Path>,
    /// The folders above those. The outputs of a stack are those of its units.
    stacks: FxHashSet<&'a Path>,
}

impl<'a, 'n> DependencySearch<'a, 'n> {
    pub fn new(module: Module<'a>, sure: &[&'a Unit], possible: &[&'a Unit], name: &'n str) -> Self {
        let folders = |units: &[&'a Unit]| units.iter().map(|unit| unit.working_folder.as_path()).collect();
        let in_stacks = sure.iter().chain(possible).filter(|unit| unit.stack.is_some());
        let stacks = in_stacks.flat_map(|unit| unit.working_folder.ancestors().skip(1)).collect();
        Self { module, name, sure: folders(sure), possible: folders(possible), stacks }
    }

    pub fn uses(&self) -> Vec<DependencyUse<'a>> {
        let (project, mut uses) = (self.module.project(), Vec::new());
        for file in self.files(project) {
            for expr in file.expressions().iter().copied().filter(|expr| !expr.is_bound()) {
                self.add_read(file, expr, &mut uses);
            }
            let in_stack = file.body().all("unit").flat_map(|unit| unit.all("autoinclude")).flat_map(Item::items);
            for block in file.body().items.iter().chain(in_stack).filter(|block| block.name() == "dependency") {
                let certainty = self.of_own_dependency(file, block.span, block.label(0));
                for mocks in block.all("mock_outputs") {
                    let forms = mock_forms(self.module, file, &mocks.value, self.name);
                    uses.extend(forms.into_iter().map(|form| DependencyUse { form, certainty }));
                }
            }
        }
        uses.retain(|found| found.certainty != Certainty::No);
        uses
    }

    /// The files of the units that may depend on one of ours, and those that no known unit reads.
    fn files(&self, project: &'a Project) -> Vec<&'a File> {
        if self.sure.is_empty() && self.possible.is_empty() {
            return Vec::new();
        }
        let dependents =
            project.units_depending_on(self.sure.iter().chain(&self.possible).chain(&self.stacks).copied());
        let mut files: Vec<&File> = project.files_of_no_unit().collect();
        for unit in dependents {
            let others = unit.read_files.iter().chain(unit.stack.iter().map(|(path, _)| path));
            files.extend(project.files_of(unit).chain(others.filter_map(|path| project.file_at(path))));
        }
        files.retain(|file| matches!(file.kind, FileKind::Terragrunt | FileKind::OtherHcl));
        files.sort_by_key(|file| file.id);
        files.dedup_by_key(|file| file.id);
        files
    }

    fn add_read(&self, file: &'a File, expr: &'a Expr<'a>, uses: &mut Vec<DependencyUse<'a>>) {
        let is_keyword = |expr: &Expr<'_>| matches!(expr.kind, ExprKind::Name) && expr.text == "dependency";
        let (base, steps) = match &expr.kind {
            ExprKind::Access(base, steps) => (*base, *steps),
            _ => (expr, &[][..]),
        };
        let is_base =
            || matches!(self.module.parent(expr), Some(Node::Expr(parent)) if parent.as_traversal().is_some());
        let position = |key| steps.iter().position(|step| step.key() == Some(key));
        let (steps, certainty) = if is_keyword(base) && !(steps.is_empty() && is_base()) {
            (steps, self.of_own_dependency(file, expr.span, steps.first().and_then(Step::key)))
        } else if let Some(keyword) = position("dependency") {
            // It reads the block of another file, through `read_terragrunt_config()` or `include`.
            let steps = &steps[keyword + 1..];
            (steps, self.of_dependency_elsewhere(file, expr.span, steps.first().and_then(Step::key)))
        } else {
            // A dependency may have come here by another way, such as through `lookup()`.
            let output = position("outputs").and_then(|outputs| steps.get(outputs + 1));
            if let Some(output) = output.filter(|output| output.key() == Some(self.name)) {
                let certainty = self.of_dependency_elsewhere(file, expr.span, None);
                uses.push(DependencyUse { form: DependencyForm::Read(output.span), certainty });
            }
            return;
        };
        let form = match steps {
            [_, member, ..] if member.key().is_some_and(|member| member != "outputs") => return,
            [_, _, output, ..] if output.key() == Some(self.name) => DependencyForm::Read(output.span),
            [_, _, output, inner @ ..] if output.key().is_some() => {
                // The outputs of a stack have the name of a unit first.
                let may_be_of_stack = inner.is_empty() || inner.iter().any(|step| step.key() == Some(self.name));
                if !(may_be_of_stack && self.may_lead_to_stack(file, expr.span, steps[0].key())) {
                    return;
                }
                DependencyForm::Whole(expr.span)
            }
            _ => DependencyForm::Whole(expr.span),
        };
        uses.push(DependencyUse { form, certainty });
    }

    /// The units for which the text at a place is evaluated, each with the file that it only looks into.
    fn readers(&self, file: &'a File, place: Span) -> Vec<(&'a Unit, Option<&'a Path>)> {
        let project = self.module.project();
        let merging = project.units_reading(file.id).chain(project.units_made_by(place)).map(|unit| (unit, None));
        let looking = project.units_looking_into(file.id).map(|unit| (unit, Some(file.source.path.as_path())));
        merging.chain(looking).collect()
    }

    /// For `dependency.LABEL`. With no label, it may be any of them.
    fn of_own_dependency(&self, file: &'a File, place: Span, label: Option<&str>) -> Certainty {
        let mut verdicts = Vec::new();
        for (unit, read_from) in self.readers(file, place) {
            let mut declared = labelled(unit, label).filter(|dependency| dependency.read_from.as_deref() == read_from);
            match label {
                // Where several files declare it, the first wins.
                Some(_) => {
                    let mut unknown = unit.dependencies.iter().filter(|dependency| dependency.is_of_unknown_file());
                    let found = declared.next().or_else(|| unknown.find(|dependency| dependency.read_from.is_none()));
                    verdicts.push(found.map_or(Certainty::No, |found| self.certainty(found)));
                }
                None => verdicts.push(self.any_of(declared)),
            }
        }
        verdicts.into_iter().reduce(Certainty::and).unwrap_or(Certainty::Unknown)
    }

    fn of_dependency_elsewhere(&self, file: &'a File, place: Span, label: Option<&str>) -> Certainty {
        let mut verdicts = Vec::new();
        for (unit, _) in self.readers(file, place) {
            verdicts.push(match label {
                Some(_) => {
                    let all = labelled(unit, label).map(|dependency| self.certainty(dependency));
                    all.reduce(Certainty::and).unwrap_or(Certainty::Unknown)
                }
                None => self.any_of(labelled(unit, None)),
            });
        }
        verdicts.into_iter().reduce(Certainty::and).unwrap_or(Certainty::Unknown)
    }

    fn any_of<'d>(&self, mut dependencies: impl Iterator<Item = &'d Dependency>) -> Certainty {
        if dependencies.all(|dependency| self.certainty(dependency) == Certainty::No) {
            return Certainty::No;
        }
        Certainty::Unknown
    }

    fn certainty(&self, dependency: &Dependency) -> Certainty {
        match dependency.folder.as_deref() {
            Some(folder) if self.possible.contains(folder) => Certainty::Unknown,
            Some(folder) if self.sure.contains(folder) => Certainty::Yes,
            Some(folder) if !self.stacks.contains(folder) => Certainty::No,
            _ => Certainty::Unknown,
        }
    }

    fn may_lead_to_stack(&self, file: &'a File, place: Span, label: Option<&str>) -> bool {
        if self.stacks.is_empty() {
            return false;
        }
        let mut dependencies = self.readers(file, place).into_iter().flat_map(|(unit, _)| labelled(unit, label));
        dependencies.any(|dependency| dependency.folder.as_deref().is_some_and(|folder| self.stacks.contains(folder)))
    }
}

fn labelled<'u>(unit: &'u Unit, label: Option<&str>) -> impl Iterator<Item = &'u Dependency> {
    unit.dependencies.iter().filter(move |dependency| label.is_none_or(|label| dependency.label == label))
}

/// Where an object that stands in for all outputs has the key `name`, or may.
pub(super) fn mock_forms<'a>(
    module: Module<'a>,
    file: &'a File,
    mocks: &'a Expr<'a>,
    name: &str,
) -> Vec<DependencyForm<'a>> {
    let mut forms = Vec::new();
    for part in object_parts(file, mocks) {
        if let Some(object) = written_object(part) {
            let entries = object.items.iter().filter(|entry| entry.name() == name);
            forms.extend(entries.map(DependencyForm::MockEntry));
        } else if written_object(module.through_locals(part)).is_none_or(|shared| shared.get(name).is_some()) {
            forms.push(DependencyForm::Whole(part.span));
        }
    }
    forms
}
