//! Scratch trees, and runs of the real binary in them.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub struct Tree(TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Tree {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let tree = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| tree.write(name, text));
        tree
    }

    pub fn copy_of(folder: &Path) -> Self {
        let tree = Self::with(&[]);
        files_in(folder).iter().for_each(|(name, bytes)| tree.write(name, bytes));
        tree
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        fs::write(self.join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(self.path())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfmod"));
        command.current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run_with(&self, args: &[&str]) -> Ran {
        self.command().args(args).output().unwrap().into()
    }

    /// Runs tfmod with arguments that spaces part.
    pub fn run(&self, args: &str) -> Ran {
        self.command().args(args.split_whitespace()).output().unwrap().into()
    }
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let named = |path: &Path| {
        (path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/"), fs::read(path).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| named(entry.path())).collect()
}

/// The folder of each built-in codemod and preset, by its name.
pub fn codemod_folders() -> BTreeMap<String, PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("codemods");
    let mut folders = BTreeMap::new();
    for entry in walkdir::WalkDir::new(root).min_depth(2).max_depth(2) {
        let entry = entry.unwrap();
        if entry.file_type().is_dir() {
            folders.insert(entry.file_name().to_string_lossy().into_owned(), entry.into_path());
        }
    }
    folders
}

/// One folder of `codemods/SUBJECT/NAME/cases`.
pub struct Case {
    pub codemod: String,
    pub name: String,
    pub before: PathBuf,
    /// The flags that its `case.hcl` stands for.
    pub flags: Vec<String>,
}

pub fn cases() -> Vec<Case> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("codemods");
    let folders = walkdir::WalkDir::new(&root).min_depth(4).max_depth(4).sort_by_file_name();
    let case = |folder: PathBuf| {
        let name_of = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
        let codemod = name_of(folder.ancestors().nth(2).unwrap());
        let flags = flags(&codemod, &fs::read_to_string(folder.join("case.hcl")).unwrap_or_default());
        Case { codemod, name: name_of(&folder), before: folder.join("before"), flags }
    };
    folders
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.join("before").is_dir())
        .map(case)
        .collect()
}

fn flags(codemod: &str, settings: &str) -> Vec<String> {
    let body = hcl_edit::parser::parse_body(settings).unwrap();
    let value = |name| body.get_attribute(name).map(|attribute| &attribute.value);
    let others = value("with").into_iter().flat_map(|list| list.as_array().unwrap()).map(|name| name.as_str().unwrap());
    let mut flags: Vec<String> = others.chain([codemod]).map(|name| format!("--codemod={name}")).collect();
    flags.extend(value("from").map(|version| format!("--from={}", version.as_str().unwrap())));
    for (key, value) in value("set").into_iter().flat_map(|object| object.as_object().unwrap()) {
        flags.push(format!("--set={}={}", key.as_expr().unwrap().as_str().unwrap(), value.expr().as_str().unwrap()));
    }
    flags
}
