//! `.tfmod.hcl`: a repository's defaults for the flags.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::Structure;
use ignore::gitignore::Gitignore;

use super::excludes::excludes;
use super::paths::{CONFIG_NAME, display_name, work_tree};
use super::read::read_text;
use super::scope::Scope;
use crate::catalogue::Choice;
use crate::catalogue::{Catalogue, SelectionError};
use crate::codemod::Setting;
use crate::engine::{Diagnostic, Location};
use crate::module::{StatedIn, WrittenFor};
use crate::syntax::{self, Reading};
use crate::text::did_you_mean;
use crate::text::{FileId, Source};

const KEYS: [&str; 4] = ["codemods", "from", "set", "exclude"];

type ConfigResult<T> = Result<T, Box<Diagnostic>>;
/// A value, and where the file gives it.
type Placed<T> = (T, Range<usize>);

#[derive(Clone)]
pub(crate) struct Config {
    pub(super) source: Arc<Source>,
    pub(super) excludes: Gitignore,
    pub from: WrittenFor,
    codemods: Vec<Placed<String>>,
    settings: Vec<Placed<Setting>>,
}

/// What the file chooses, once the catalogue knows each name.
#[derive(Default)]
pub(crate) struct Choices {
    pub codemods: Vec<String>,
    pub settings: Vec<Setting>,
    pub from: WrittenFor,
}

impl Config {
    /// The one file that governs all the paths of a run.
    pub fn find(scope: &Scope) -> ConfigResult<Option<Self>> {
        let starts = scope.starts().into_iter();
        let files: BTreeSet<_> = starts.map(|(_, repository)| file_for(repository, &scope.working_folder)).collect();
        let Some(Some(path)) = files.last() else { return Ok(None) };
        let name = display_name(path, &scope.working_folder);
        if files.len() > 1 {
            let problem = format!("{name} applies to only some of the paths");
            return Err(Diagnostic::error(problem, "Run tfmod once for each repository.").into());
        }
        Self::read(path.clone(), name).map(Some)
    }

    /// The file in a repository's root. `unsaved_text` is what an editor has for it.
    pub fn at_root(root: &Path, unsaved_text: Option<&str>) -> ConfigResult<Option<Self>> {
        let (path, name) = (root.join(CONFIG_NAME), CONFIG_NAME.to_owned());
        match unsaved_text {
            Some(text) => Self::parse(path, name, text).map(Some),
            None if path.is_file() => Self::read(path, name).map(Some),
            None => Ok(None),
        }
    }

    fn read(path: PathBuf, name: String) -> ConfigResult<Self> {
        let unreadable = |error| Diagnostic::error(format!("{name} cannot be read: {error}"), "Correct or remove it.");
        let text = read_text(&path).map_err(unreadable)?;
        Self::parse(path, name, &text)
    }

    fn parse(path: PathBuf, name: String, text: &str) -> ConfigResult<Self> {
        let source = Source { path, name, text: text.trim_start_matches('\u{feff}').into() };
        let (source, codemods, settings) = (Arc::new(source), Vec::new(), Vec::new());
        let mut config = Self { source, excludes: Gitignore::empty(), from: WrittenFor::default(), codemods, settings };
        let unparsable =
            |range, reason: &str| config.error(range, format!("the file does not parse: {reason}"), keys());
        // hcl-edit has no limit on nesting, so the project's own parser goes first.
        syntax::parse(&syntax::Arena::new(), FileId::default(), &config.source.text, Reading::Hcl2)
            .map_err(|error| unparsable(error.range.clone(), &error.to_string()))?;
        let body = hcl_edit::parser::parse_body(&config.source.text)
            .map_err(|error| unparsable(error.location().offset()..error.location().offset(), error.message()))?;
        body.iter().try_for_each(|structure| config.take(structure))?;
        Ok(config)
    }

    fn take(&mut self, structure: &Structure) -> ConfigResult<()> {
        let (key, value) = match structure {
            Structure::Attribute(attribute) => (&attribute.key, Some(&attribute.value)),
            Structure::Block(block) => (&block.ident, None),
        };
        match (key.as_str(), value) {
            ("codemods", Some(value)) => self.codemods = self.list(value)?,
            ("from", Some(value)) => {
                self.from = WrittenFor { terraform_stated_in: StatedIn::Configuration, ..self.versions(value)? };
                self.from.providers_in_flag.clear();
            }
            ("set", Some(value)) => self.settings = self.settings(value)?,
            ("exclude", Some(value)) => self.excludes = self.patterns(value)?,
            (name, _) if KEYS.contains(&name) => {
                return Err(self.error(place(key), format!("`{name}` is not a block"), "Write `=` after the name."));
            }
            (name, _) => {
                let help = did_you_mean(name, KEYS) + &keys();
                return Err(self.error(place(key), format!("there is no key `{name}`"), help));
            }
        }
        Ok(())
    }

    fn text(&self, value: &Expression) -> ConfigResult<String> {
        match value {
            Expression::String(text) => Ok(text.to_string()),
            // As written, so that 0.10 is not 0.1.
            Expression::Number(_) | Expression::Bool(_) => {
                Ok(self.source.text.get(place(value)).unwrap_or_default().trim().to_owned())
            }
            _ => Err(self.error(place(value), "this is not plain text", "Write it in quotes, with no `${…}`.")),
        }
    }

    fn list(&self, value: &Expression) -> ConfigResult<Vec<Placed<String>>> {
        let not_a_list = || self.error(place(value), "this is not a list", "Write it as `[\"one\", \"two\"]`.");
        value.as_array().ok_or_else(not_a_list)?.iter().map(|item| Ok((self.text(item)?, place(item)))).collect()
    }

    fn versions(&self, value: &Expression) -> ConfigResult<WrittenFor> {
        let help = "Give the versions that the code was written for, such as `\"0.11,aws=2.70\"`.";
        let text = match value.is_array() {
            true => self.list(value)?.into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(","),
            false => self.text(value)?,
        };
        text.parse::<WrittenFor>().map_err(|error| self.error(place(value), error.to_string(), help))
    }

    fn settings(&self, value: &Expression) -> ConfigResult<Vec<Placed<Setting>>> {
        let help = "Write it as `set = { \"file-interpolation.form\" = \"call\" }`.";
        let object = value.as_object().ok_or_else(|| self.error(place(value), "this is not an object", help))?;
        let setting = |(key, value): (&ObjectKey, &hcl_edit::expr::ObjectValue)| {
            let names = key.as_expr().and_then(Expression::as_str).and_then(|path| path.split_once('.'));
            let (codemod, option) =
                names.ok_or_else(|| self.error(place(key), "this key is not of the form \"NAME.KEY\"", help))?;
            let setting = Setting { codemod: codemod.into(), key: option.into(), value: self.text(value.expr())? };
            Ok((setting, place(key)))
        };
        object.iter().map(setting).collect()
    }

    fn patterns(&self, value: &Expression) -> ConfigResult<Gitignore> {
        let root = self.source.path.parent().unwrap_or(&self.source.path);
        let patterns: Vec<String> = self.list(value)?.into_iter().map(|(pattern, _)| pattern).collect();
        let help = "Write each pattern as a line of .gitignore.";
        excludes(root, root, &patterns).map_err(|error| self.error(place(value), error.to_string(), help))
    }

    pub fn into_excludes(self) -> (PathBuf, Gitignore) {
        (self.source.path.clone(), self.excludes)
    }

    pub fn choices(&self, catalogue: &Catalogue) -> ConfigResult<Choices> {
        let pointed = |error: SelectionError, range: &Range<usize>| {
            let help = miette::Diagnostic::help(&error).map(|help| help.to_string()).unwrap_or_default();
            self.error(range.clone(), error.to_string(), help)
        };
        let mut choices = Choices { from: self.from.clone(), ..Choices::default() };
        for (name, range) in &self.codemods {
            catalogue.find_stored(name).map_err(|error| pointed(error, range))?;
            choices.codemods.push(name.clone());
        }
        for (stored, range) in &self.settings {
            let migrated = catalogue.migrate_setting(stored.clone(), &mut choices.from);
            if let Some(setting) = migrated.map_err(|error| pointed(error, range))? {
                Choice::new(catalogue, &[], std::slice::from_ref(&setting)).map_err(|error| pointed(error, range))?;
                choices.settings.push(setting);
            }
        }
        Ok(choices)
    }

    fn error(&self, range: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error(message.into(), help.into()).at(Location { source: self.source.clone(), range }).into()
    }
}

/// Outside git nothing marks the root, so the search goes up as far as the working folder.
fn file_for(repository: &Path, working_folder: &Path) -> Option<PathBuf> {
    let is_in_git = work_tree(repository).is_some();
    let above = repository.ancestors().skip(1).take_while(|folder| !is_in_git && folder.starts_with(working_folder));
    [repository].into_iter().chain(above).map(|folder| folder.join(CONFIG_NAME)).find(|path| path.is_file())
}

fn place(node: &impl Span) -> Range<usize> {
    node.span().unwrap_or_default()
}

fn keys() -> String {
    format!("The keys are {}.", KEYS.map(|key| format!("`{key}`")).join(", "))
}
