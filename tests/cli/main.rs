//! The command line, tested through the real binary.

mod breaking;
mod bump;
mod commands;
mod comments;
mod configuration;
mod diffs;
mod discovery;
mod first_use;
mod formats;
mod fuzzed;
mod hidden_users;
mod ignores;
mod layout;
mod module_upgrades;
mod module_values;
mod moves_and_states;
mod named_values;
mod partial_upgrades;
mod patterns;
mod refactorings;
#[cfg(unix)]
mod registry_upgrades;
mod same_plan;
mod stdin;
#[path = "../support/mod.rs"]
mod support;
mod unit_bumps;
mod upgrading;
mod users;
mod values;
#[cfg(unix)]
mod verify;
#[cfg(unix)]
mod writes;

use std::io::Write;
use std::process::{Command, Stdio};

use support::{Ran, Tree};

const OLD: &str = "resource \"aws_vpc\" \"main\" {\n  tags {\n    Name = \"main\"\n  }\n}\n";
const NEW: &str = "resource \"aws_vpc\" \"main\" {\n  tags = {\n    Name = \"main\"\n  }\n}\n";
/// With no schema, `tags-map` leaves a nested block to a person.
const NEEDS_PERSON: &str = "resource \"acme_thing\" \"a\" {\n  inner {\n    tags {\n      a = \"b\"\n    }\n  }\n}\n";
/// No flag settles this one.
const SET_TWICE: &str = "resource \"aws_vpc\" \"a\" {\n  tags = var.tags\n  tags {\n    a = \"b\"\n  }\n}\n";
const BROKEN: &str = "locals {\n  a = (1 +\n}\n";
const APPLY: &str = "apply --codemod tags-map";
const DRY_RUN: &str = "apply --dry-run --codemod tags-map";
const CHECK: &str = "check --codemod tags-map";

impl Tree {
    /// Each of the files holds `OLD`.
    fn of_old(names: &[&str]) -> Self {
        Self::with(&names.iter().map(|&name| (name, OLD)).collect::<Vec<_>>())
    }

    fn in_git(self) -> Self {
        self.git("", &["init", "--quiet"], "");
        self
    }

    fn git(&self, folder: &str, args: &[&str], input: &str) {
        let mut git = Command::new("git");
        git.current_dir(self.join(folder)).args(["-c", "core.autocrlf=false"]).args(args);
        // A hook that runs these tests sets these for its own repository.
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        let ran = fed(git, input.as_bytes());
        assert_eq!(ran.code, 0, "git {args:?}: {}", ran.stderr);
    }

    fn command_of(&self, args: &str) -> Command {
        let mut command = self.command();
        command.args(args.split_whitespace());
        command
    }

    fn run_in(&self, folder: &str, args: &str) -> Ran {
        self.command_of(args).current_dir(self.join(folder)).output().unwrap().into()
    }

    /// The files that hold `NEW`.
    fn rewritten(&self) -> Vec<String> {
        self.files().into_iter().filter(|(_, bytes)| bytes == NEW.as_bytes()).map(|(name, _)| name).collect()
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: impl AsRef<std::path::Path>) {
        std::fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.join(name)).unwrap();
    }
}

impl Ran {
    /// Asserts the exit code, and that standard error holds each part.
    #[track_caller]
    fn ends(self, code: i32, parts: &[&str]) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        for part in parts {
            assert!(self.stderr.contains(part), "no `{part}` in:\n{}", self.stderr);
        }
        self
    }

    #[track_caller]
    fn prints(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stdout.contains(part), "no `{part}` in:\n{}", self.stdout);
        }
        self
    }
}

fn fed(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that refuses its arguments ends without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap().into()
}

/// Waits for another process to get somewhere. The limit only keeps a broken test from hanging.
#[cfg(unix)]
#[track_caller]
fn wait_until(is_reached: impl Fn() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(1));
    assert!((0..120_000).inspect(|_| pause()).any(|_| is_reached()), "it never happened");
}
