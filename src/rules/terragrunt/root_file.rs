//! Renames the `terragrunt.hcl` that units include to `root.hcl`, so that it is no longer taken for a unit.

use std::path::{Component, Path, PathBuf};

use crate::codemod::Findings;
use crate::module::terragrunt::Unit;
use crate::module::{File, FileKind, Module};
use crate::rewrite::quote;
use crate::syntax::{Expr, Node};
use crate::text::{Fix, Location};

const OLD_NAME: &str = "terragrunt.hcl";
const NEW_NAME: &str = "root.hcl";
const MESSAGE: &str = "a root configuration that is named `terragrunt.hcl` is deprecated";

/// The units in other folders that merge this file into their own.
pub(super) fn including_units<'a>(module: Module<'a>, file: &'a File) -> impl Iterator<Item = &'a Unit> {
    module.project().units_reading(file.id).filter(|unit| unit.configs.first() != Some(&file.source.path))
}

/// Units below include it, and its own folder has nothing to run.
pub(super) fn is_root(module: Module<'_>, file: &File) -> bool {
    file.kind == FileKind::Terragrunt
        && !file.text().is_empty()
        && module.configuration().all(|own| !own.exists)
        && including_units(module, file).any(|unit| unit.folder.starts_with(module.folder()))
        && !is_dependency(module)
}

fn is_dependency(module: Module<'_>) -> bool {
    let mut dependencies = module.project().units().iter().flat_map(|unit| &unit.dependencies);
    dependencies.any(|dependency| dependency.folder.as_deref() == Some(module.folder()))
}

pub(super) fn check(module: Module<'_>, file: &File, findings: &mut Findings) {
    if !is_root(module, file) || file.is_json {
        return;
    }
    let at = file.span().head();
    let Some(new) = module.other_files().find(|other| !other.exists && other.name() == NEW_NAME) else {
        findings.report(
            at,
            MESSAGE,
            "`root.hcl` is taken. Choose another name, and give it to `find_in_parent_folders()`.",
        );
        return;
    };
    let mut mentions = Mentions { module, root: file, fix: Fix::default(), unclear: Vec::new() };
    mentions.collect();
    if !mentions.unclear.is_empty() {
        let places = Location::list(mentions.unclear);
        findings.report(
            at,
            MESSAGE,
            format!("Rename it to `root.hcl` by hand: these may or may not mean it: {places}."),
        );
        return;
    }
    // The text holds inputs, which no report repeats.
    let moved = Fix::delete(file.span()).and(Fix::insert_after(new.span(), file.text())).private();
    let help = "It is now `root.hcl`. Scripts that name the old file must follow.";
    findings.fix(at, MESSAGE, moved.and(mentions.fix)).warn(help);
}

/// The places that name the root file.
struct Mentions<'a> {
    module: Module<'a>,
    root: &'a File,
    fix: Fix,
    unclear: Vec<Location>,
}

impl<'a> Mentions<'a> {
    fn collect(&mut self) {
        let (module, project) = (self.module, self.module.project());
        for file in project.files().iter().filter(|file| matches!(file.kind, FileKind::Terragrunt | FileKind::OtherHcl))
        {
            let units = project.units_reading(file.id).chain(project.units_looking_into(file.id));
            let mut folders: Vec<&Path> = units.map(|unit| unit.folder.as_path()).collect();
            // A file that is read, and not included, looks upward from its own folder.
            if folders.is_empty() || project.units_looking_into(file.id).next().is_some() {
                folders.extend(file.source.path.parent());
            }
            folders.retain(|folder| file.id != self.root.id || *folder != module.folder());
            for &expr in file.expressions() {
                self.add(file, expr, &folders);
            }
        }
        for unit in including_units(module, self.root).chain(project.units_looking_into(self.root.id)) {
            let read = unit.configs.iter().chain(&unit.read_files).filter_map(|path| project.file_at(path));
            let files: Vec<&File> = read.collect();
            if !self.fix.edits.iter().any(|edit| files.iter().any(|file| file.id == edit.span.file)) {
                self.unclear.extend(files.first().map(|file| file.location(file.span())));
            }
        }
    }

    /// `folders` are those from which the expression is worked out.
    fn add(&mut self, file: &'a File, expr: &'a Expr<'a>, folders: &[&Path]) {
        let parent = self.module.parent(expr).and_then(Node::expr);
        let (fix, verdicts): (Fix, Vec<Option<bool>>) = match expr.args_of("find_in_parent_folders") {
            Some([]) => {
                let close = expr.span.with(expr.span.end() - 1..expr.span.end());
                (
                    Fix::insert_before(close, quote(NEW_NAME)),
                    folders.iter().map(|folder| self.is_found_from(folder)).collect(),
                )
            }
            Some([name, ..]) if name.word() == Some(OLD_NAME) => {
                (Fix::replace(name, quote(NEW_NAME)), folders.iter().map(|folder| self.is_found_from(folder)).collect())
            }
            Some([name, ..]) if name.word() == Some(NEW_NAME) => {
                // The renamed file would be found in the place of one further up.
                let is_hidden = folders.iter().any(|folder| self.would_be_found_from(folder));
                return self.unclear.extend(is_hidden.then(|| file.location(expr.span)));
            }
            _ if expr.as_template().is_none() || !expr.text.trim_end_matches('"').ends_with(OLD_NAME) => return,
            _ if expr.word() == Some(OLD_NAME)
                && parent.is_some_and(|parent| parent.args_of("find_in_parent_folders").is_some()) =>
            {
                return;
            }
            _ => {
                let end = expr.span.end() - '"'.len_utf8();
                let fix = Fix::replace(expr.span.with(end - OLD_NAME.len()..end), NEW_NAME);
                (fix, folders.iter().map(|folder| self.is_named_by(expr, folder)).collect())
            }
        };
        if verdicts.iter().all(|verdict| *verdict == Some(false)) {
            return;
        }
        if verdicts.iter().all(|verdict| *verdict == Some(true)) && file.id != self.root.id {
            self.fix.add(fix);
        } else {
            self.unclear.push(file.location(expr.span));
        }
    }

    /// `None` where the search finds the root today, and would find another `root.hcl` on the way.
    fn is_found_from(&self, start: &Path) -> Option<bool> {
        let (project, mut is_hidden) = (self.module.project(), false);
        for folder in start.ancestors().skip(1) {
            if folder == self.module.folder() {
                return (!is_hidden).then_some(true);
            }
            if self.module.disk().has_file(&folder.join(OLD_NAME)) || project.file_at(&folder.join(OLD_NAME)).is_some()
            {
                break;
            }
            is_hidden |= self.module.disk().has_file(&folder.join(NEW_NAME));
        }
        Some(false)
    }

    fn would_be_found_from(&self, start: &Path) -> bool {
        let root = self.module.folder();
        let mut between = start.ancestors().skip(1).take_while(|folder| *folder != root);
        start != root
            && start.starts_with(root)
            && !between.any(|folder| self.module.disk().has_file(&folder.join(NEW_NAME)))
    }

    /// `None` where the path is computed in a way that is not followed.
    fn is_named_by(&self, path: &Expr<'_>, folder: &Path) -> Option<bool> {
        let written = path.text.trim_matches('"');
        let (start, rest) = match written.split_once("}/") {
            Some(("${get_terragrunt_dir()", rest)) => (folder, rest),
            Some(("${get_repo_root()" | "${get_path_to_repo_root()", rest)) => (self.module.repository(), rest),
            _ => (folder, written),
        };
        if rest.contains("${") {
            // The last folder's name may show that this is another file.
            let last = rest.strip_suffix(OLD_NAME)?.strip_suffix('/')?.rsplit_once('/')?.1;
            let is_other = !last.contains(['}', '.']) && !self.module.folder().ends_with(last);
            return is_other.then_some(false);
        }
        let mut resolved = PathBuf::from(start);
        for part in Path::new(rest).components() {
            match part {
                Component::ParentDir => drop(resolved.pop()),
                _ => resolved.push(part),
            }
        }
        Some(resolved == self.root.source.path)
    }
}
