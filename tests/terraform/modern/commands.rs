//! Picks the commands to run on a generated repository.

use fastrand::Rng;

use super::modules::{CHILD, ROOT, UNREAD};
use crate::support::Tree;

/// Each of these must succeed on some seed.
pub const NAMES: [&str; 5] = ["rename", "move", "remove", "for-each", "apply"];

/// What the commands so far have left.
#[derive(Clone)]
pub struct Session {
    /// Each module's folder, with the addresses that it declares.
    modules: Vec<(&'static str, Vec<String>)>,
    /// The names of the resources that were removed without `--keep-resource`.
    pub destroyed: Vec<String>,
    /// The module that the last command has taken a name from, and that name.
    freed: Option<(usize, String)>,
}

impl Session {
    pub fn new(modules: Vec<(&'static str, Vec<String>)>) -> Self {
        Self { modules, destroyed: Vec::new(), freed: None }
    }

    /// A command, and the session as it is once that succeeds.
    pub fn next_command(&self, rng: &mut Rng, turn: usize, tree: &Tree) -> (String, Self) {
        let mut afterwards = self.clone();
        let command = match afterwards.freed.take() {
            Some((module, name)) if rng.bool() => afterwards.reuse_name(rng, module, &name),
            _ => {
                let module = rng.usize(..self.modules.len());
                match rng.u8(..9) {
                    0 | 1 => afterwards.for_each(rng, module),
                    2 => afterwards.remove(rng, module),
                    3 => afterwards.move_to_file(rng, module, turn),
                    4 | 5 => afterwards.move_to_child(rng, module, turn),
                    6 => afterwards.rename_by_codemod(rng, turn, tree),
                    _ => afterwards.rename(rng, module, &format!("new{turn}"), |_| true),
                }
            }
        };
        (command.unwrap_or_else(|| "apply --codemod upgrade".to_owned()), afterwards)
    }

    fn pick(&self, rng: &mut Rng, module: usize, fits: impl Fn(&str) -> bool) -> Option<String> {
        let candidates: Vec<&String> = self.modules[module].1.iter().filter(|address| fits(address)).collect();
        rng.choice(candidates).cloned()
    }

    /// Picks an address that the module will no longer have.
    fn take(&mut self, rng: &mut Rng, module: usize, fits: impl Fn(&str) -> bool) -> Option<String> {
        let address = self.pick(rng, module, fits)?;
        self.modules[module].1.retain(|other| *other != address);
        if let Some(name) = address.strip_prefix("terraform_data.") {
            self.freed = Some((module, name.to_owned()));
        }
        Some(address)
    }

    fn for_each(&self, rng: &mut Rng, module: usize) -> Option<String> {
        Some(format!("for-each {} --module {}", self.pick(rng, module, has_state)?, self.modules[module].0))
    }

    fn remove(&mut self, rng: &mut Rng, module: usize) -> Option<String> {
        let address = self.take(rng, module, |address| address.contains(UNREAD))?;
        let command = format!("remove {address} --module {}", self.modules[module].0);
        if rng.bool() {
            return Some(format!("{command} --keep-resource"));
        }
        self.destroyed.push(address.rsplit('.').next()?.to_owned());
        Some(command)
    }

    fn move_to_file(&self, rng: &mut Rng, module: usize, turn: usize) -> Option<String> {
        let address = self.pick(rng, module, |_| true)?;
        Some(format!("move {address} --to file{turn}.tf --module {}", self.modules[module].0))
    }

    fn move_to_child(&mut self, rng: &mut Rng, module: usize, turn: usize) -> Option<String> {
        let can_move = |address: &str| has_state(address) || address.starts_with("local.");
        let moved: Vec<String> = (0..rng.u8(1..4)).filter_map(|_| self.take(rng, module, can_move)).collect();
        let folder = self.modules[module].0;
        (!moved.is_empty()).then(|| format!("move {} --to parts/new{turn} --module {folder}", moved.join(" ")))
    }

    fn rename(&mut self, rng: &mut Rng, module: usize, name: &str, fits: impl Fn(&str) -> bool) -> Option<String> {
        let address = self.take(rng, module, fits)?;
        let (folder, addresses) = &mut self.modules[module];
        addresses.push(format!("{}.{name}", address.split_once('.')?.0));
        Some(format!("rename {address} {name} --module {folder}"))
    }

    /// The state may still hold another object under that name.
    fn reuse_name(&mut self, rng: &mut Rng, module: usize, name: &str) -> Option<String> {
        self.rename(rng, module, name, |address| address.starts_with("terraform_data."))
    }

    fn rename_by_codemod(&mut self, rng: &mut Rng, turn: usize, tree: &Tree) -> Option<String> {
        let module = self.modules.iter().position(|(folder, _)| *folder == ROOT)?;
        let address = self.take(rng, module, |address| !address.starts_with("local."))?;
        let (kind, old) = address.split_once('.')?;
        self.modules[module].1.push(format!("{kind}.new{turn}"));
        let header = match kind {
            "var" => "variable",
            "terraform_data" => r#"resource "terraform_data""#,
            other => other,
        };
        let codemod = format!(
            r#"format = 1
{header} "{old}" {{
  rename_block {{ name = "new{turn}" }}
}}
"#
        );
        tree.write("rules/rename/codemod.hcl", codemod);
        // The root module's run must leave the child's blocks of the same name alone.
        Some(format!("apply --codemod-dir rules --codemod rename --exclude /{CHILD} --exclude parts"))
    }
}

fn has_state(address: &str) -> bool {
    address.starts_with("terraform_data.") || address.starts_with("module.")
}
