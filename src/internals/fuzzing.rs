//! What the fuzz targets call. A broken promise is a panic.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::catalogue::Catalogue;
use crate::catalogue::Choice;
use crate::engine::{Level, RunOutcome};
use crate::module::{Access, File, FileKind, ModuleData, ModuleId, Project, Version};
use crate::syntax::{self, Reading};
use crate::text::{FileId, Source};

/// The files of a fuzzed project, each with its module.
const FILES: [(&str, usize); 5] =
    [("main.tf", 0), ("terraform.tfvars", 0), ("child/main.tf", 1), ("versions.tf", 0), ("child/versions.tf", 1)];
const ROOT: &str = "/no-such-folder";

type FuzzedTexts = [Option<Arc<str>>; FILES.len()];

/// Runs `work` with the stack that the command line gives its threads.
pub fn with_large_stack(work: impl FnOnce() + Send) {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().num_threads(1).stack_size(syntax::STACK_BYTES).build().expect("a thread")
    });
    POOL.install(work);
}

/// Each span of a tree or an error can slice the text.
pub fn check_parser(text: &str) {
    for reading in [Reading::Hcl2, Reading::Hcl1] {
        match syntax::parse(&syntax::Arena::new(), FileId::default(), text, reading) {
            Ok(tree) => {
                let spans = tree.body.descendants().map(|node| node.span()).chain(tree.comments.iter().copied());
                spans.for_each(|span| assert!(text.get(span.range()).is_some(), "{:?} is no slice", span.range()));
                assert!(tree.comments.is_sorted_by(|a, b| a.end() <= b.start()), "comments overlap");
            }
            Err(error) => assert!(error.range.start <= text.len(), "{error} is past the end"),
        }
    }
}

/// No guard refuses what `codemod` makes of the text, the result parses, and a second run leaves it.
/// Form feeds part the text into `main.tf`, `terraform.tfvars` and `child/main.tf`.
pub fn check_codemod(codemod: &str, from: Option<&str>, text: &str) {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::builtin);
    let choice = Choice::new(&CATALOGUE, &[codemod.to_owned()], &[]).expect("a built-in codemod");
    let from = from.map(|version| version.parse().expect("a version"));
    let mut parts = text.splitn(3, '\x0c');
    let mut texts: FuzzedTexts = std::array::from_fn(|_| parts.next().map(Arc::from));
    let Some(first) = run(&choice, from, &texts) else { return };
    for change in first.files() {
        let place = FILES.iter().position(|(name, _)| *name == change.source.name).expect("a known file");
        texts[place] = Some(change.text.clone());
    }
    let second = run(&choice, from, &texts).expect("the output parses");
    if let Some(change) = second.files().first() {
        panic!("a second run changes {}\n{}\nto\n{}", change.source.name, change.source.text, change.text);
    }
}

/// Gives nothing where a text does not parse.
fn run(choice: &Choice<'_>, from: Option<Version>, texts: &FuzzedTexts) -> Option<RunOutcome> {
    let folders = [PathBuf::from(ROOT), Path::new(ROOT).join("child")];
    let module_count = if texts[2].is_some() { 2 } else { 1 };
    let (mut files, mut members) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (&(name, module), text) in FILES.iter().zip(texts) {
        if text.is_none() && !(name.ends_with("versions.tf") && module < module_count) {
            continue;
        }
        let (kind, exists) = (FileKind::of(name)?, text.is_some());
        let (id, text) = (FileId(files.len() as u32), text.clone().unwrap_or_default());
        let source = Source { path: folders[0].join(name), name: name.to_owned(), text };
        let mut file = File::parse(id, source.into(), kind, Access::Editable).ok()?;
        file.exists = exists;
        files.push(file);
        members[module].push(id);
    }
    let module = |(folder, files)| ModuleData::new(folder, Path::new(ROOT).into(), files);
    let modules = folders.into_iter().zip(members).take(module_count).map(module).collect();
    let calls = (1..module_count)
        .map(|child| crate::module::CallLink {
            from: ModuleId(0),
            source: "./child".to_owned(),
            to: ModuleId(child),
            caller: crate::module::Caller::ModuleBlock,
        })
        .collect();
    let mut project =
        Project::new(files, modules, calls, Default::default(), crate::legacy::dialects(module_count, from));
    let outcome = choice.run([(&mut project, &[][..])], &Default::default()).pop()?;
    if let Some(error) = outcome.diagnostics.iter().find(|diagnostic| diagnostic.level == Level::Error) {
        panic!("{}", error.message);
    }
    Some(outcome)
}
