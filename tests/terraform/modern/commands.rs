//! Picks the commands to run on a generated repository.

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;

use super::judge::Judge;
use super::modules::{CHILD, OTHER_ROOT, ROOT, UNREAD};
use super::users::{OLD_ROOT_FILE, UNIT};
use crate::support::Tree;

/// Each of these must succeed on some seed.
pub const COMMON_KINDS: [&str; 9] =
    ["rename", "move", "remove", "for-each", "codemod", "extract", "expose", "toggle", "unused"];

/// These need more luck, so only a long run asks for them.
pub const RARE_KINDS: [&str; 9] = [
    "toggle --remove",
    "remove --cascade",
    "move into",
    "move out",
    "move --state",
    "prune",
    "infer-moves",
    "rename alias",
    "terragrunt",
];

pub struct Step {
    pub kind: &'static str,
    pub command: String,
}

/// What the commands so far have left.
#[derive(Clone)]
pub struct Session {
    /// Each module's folder, with the addresses that it declares.
    modules: Vec<(&'static str, Vec<String>)>,
    /// The names of the resources that were removed without `--keep-resource`.
    pub destroyed: Vec<String>,
    /// The module that the last command has taken a name from, and that name.
    freed: Option<(usize, String)>,
    /// The module that a `move` has taken blocks from, the folder that they are in, and one of them.
    part: Option<(usize, String, String)>,
    /// The module in which a block has been made optional, and its address.
    toggled: Option<(usize, String)>,
}

impl Session {
    pub fn new(modules: Vec<(&'static str, Vec<String>)>) -> Self {
        Self { modules, destroyed: Vec::new(), freed: None, part: None, toggled: None }
    }

    /// A command, and the session as it is once that succeeds.
    pub fn next_command(&self, rng: &mut Rng, turn: usize, tree: &Tree, judge: &Judge<'_>) -> (Step, Self) {
        let mut next = self.clone();
        let module = rng.usize(..self.modules.len());
        let state = judge.state_file().display().to_string();
        let (kind, command) = match next.freed.take() {
            Some((module, name)) if rng.u8(..3) == 0 => ("rename", next.reuse_name(rng, module, &name)),
            _ if self.toggled.is_some() && rng.u8(..3) == 0 => ("toggle --remove", next.remove_toggle()),
            _ if self.part.is_some() && rng.u8(..4) == 0 => ("move into", next.move_into_part(rng)),
            _ if self.part.is_some() && rng.u8(..3) == 0 => ("move out", next.move_out_of_part()),
            _ if tree.join(OLD_ROOT_FILE).exists() && rng.bool() => {
                ("terragrunt", Some("apply --codemod terragrunt".into()))
            }
            _ => match rng.u8(..24) {
                0 | 1 => ("for-each", next.for_each(rng, module, tree)),
                2 => ("remove", next.remove(rng, module)),
                3 => ("remove --cascade", next.remove(rng, module).map(|command| command + " --cascade")),
                4 => ("move", next.move_to_file(rng, module, turn)),
                5..=7 => ("move", next.move_to_child(rng, module, turn)),
                8 => ("codemod", next.rename_by_codemod(rng, turn, tree)),
                9..=11 => ("extract", next.extract(rng, module, turn)),
                12 | 13 => ("expose", next.expose(rng)),
                14..=16 => ("toggle", next.toggle(rng, module)),
                17 => ("unused", Some("apply --codemod unused".to_owned())),
                18 => ("prune", Some(format!("prune --state {state} --module {ROOT}"))),
                19 => ("infer-moves", next.rename_by_hand(rng, module, turn, tree, judge)),
                20 if rng.bool() => ("move --state", move_to_other_root(tree, &state)),
                20 => ("rename alias", rename_apart(rng, turn, tree)),
                _ => ("rename", next.rename(rng, module, &format!("new{turn}"), |_| true)),
            },
        };
        match command {
            Some(command) => (Step { kind, command }, next),
            None => (Step { kind: "codemod", command: "apply --codemod upgrade".to_owned() }, self.clone()),
        }
    }

    /// Forgets the variables and local values that went because nothing used them.
    pub fn without_removed(mut self, tree: &Tree) -> Self {
        let files = tree.files();
        for (folder, addresses) in &mut self.modules {
            let own = files
                .keys()
                .filter(|name| name.ends_with(".tf") && Path::new(name).parent() == Some(Path::new(folder)));
            let lines: Vec<String> =
                own.flat_map(|name| tree.read(name).lines().map(str::to_owned).collect::<Vec<_>>()).collect();
            addresses.retain(|address| match address.split_once('.') {
                Some(("var", name)) => lines.iter().any(|line| line.starts_with(&format!("variable \"{name}\""))),
                Some(("local", name)) => lines.iter().any(|line| line.starts_with(&format!("  {name} "))),
                _ => true,
            });
        }
        self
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

    fn for_each(&self, rng: &mut Rng, module: usize, tree: &Tree) -> Option<String> {
        tree.write("defaults.txt", "");
        let flags = rng.choice(["", "", "--var-file defaults.txt", "--key size"])?;
        Some(format!("for-each {} --module {} {flags}", self.pick(rng, module, has_state)?, self.modules[module].0))
    }

    fn extract(&self, rng: &mut Rng, module: usize, turn: usize) -> Option<String> {
        let address =
            self.pick(rng, module, |address| address.starts_with("terraform_data.") || address.starts_with("local."))?;
        let (value, kind) = match address.starts_with("local.") {
            true => (address, rng.choice(["var", "var", "local"])?),
            false => (format!("{address}.input"), "local"),
        };
        Some(format!("extract {value} {kind}.taken{turn} --module {}", self.modules[module].0))
    }

    fn expose(&self, rng: &mut Rng) -> Option<String> {
        let child = self.modules.iter().position(|(folder, _)| *folder == CHILD)?;
        let address = self.pick(rng, child, |address| address.starts_with("var.") || address.starts_with("output."))?;
        Some(format!("expose {address} --module {CHILD}"))
    }

    fn toggle(&mut self, rng: &mut Rng, module: usize) -> Option<String> {
        let address = self.pick(rng, module, has_state)?;
        self.toggled = Some((module, address.clone()));
        Some(format!("toggle {address} var.on --module {}", self.modules[module].0))
    }

    fn remove_toggle(&mut self) -> Option<String> {
        let (module, address) = self.toggled.take()?;
        let (folder, addresses) = &self.modules[module];
        addresses.contains(&address).then(|| format!("toggle {address} --remove --module {folder}"))
    }

    fn move_into_part(&mut self, rng: &mut Rng) -> Option<String> {
        let (module, part, _) = self.part.clone()?;
        let address = self.take(rng, module, can_move)?;
        Some(format!("move {address} --to {part} --module {}", self.modules[module].0))
    }

    fn move_out_of_part(&mut self) -> Option<String> {
        let (module, part, address) = self.part.take().filter(|(.., address)| has_state(address))?;
        self.modules[module].1.push(address.clone());
        Some(format!("move {address} --to ../.. --module {}/{part}", self.modules[module].0))
    }

    /// Renames a block as a person would who forgets the `moved` block.
    fn rename_by_hand(
        &mut self,
        rng: &mut Rng,
        module: usize,
        turn: usize,
        tree: &Tree,
        judge: &Judge<'_>,
    ) -> Option<String> {
        if tree.join(UNIT).exists() {
            return None;
        }
        let (before, name) = (tree.files(), format!("new{turn}"));
        let command = self.rename(rng, module, &name, has_state)?;
        if tree.run(&command).code != 0 {
            restore(tree, &before);
            return None;
        }
        let old = command.split(' ').nth(1)?;
        let moved = format!("moved {{\n  from = {old}\n  to   = {}.{name}\n}}", old.split_once('.')?.0);
        for file in tree.files().keys().filter(|file| file.ends_with(".tf") && tree.read(file).contains(&moved)) {
            tree.write(file, tree.read(file).replace(&moved, ""));
        }
        Some(format!("infer-moves {} --module {ROOT}", judge.plan_file().unwrap().display()))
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
        let moved: Vec<String> = (0..rng.u8(1..4)).filter_map(|_| self.take(rng, module, can_move)).collect();
        let folder = self.modules[module].0;
        self.part = Some((module, format!("parts/new{turn}"), moved.first()?.clone()));
        Some(format!("move {} --to parts/new{turn} --module {folder}", moved.join(" ")))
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

fn can_move(address: &str) -> bool {
    has_state(address) || address.starts_with("local.")
}

fn move_to_other_root(tree: &Tree, state: &str) -> Option<String> {
    let is_there = tree.read(&format!("{ROOT}/apart.tf")).contains(r#""portable""#);
    is_there.then(|| format!("move terraform_data.portable --to ../{OTHER_ROOT} --state {state} --module {ROOT}"))
}

fn rename_apart(rng: &mut Rng, turn: usize, tree: &Tree) -> Option<String> {
    let (address, sign) = rng.choice([("provider.terraform.old", "terraform.old"), ("check.old", r#"check "old""#)])?;
    tree.read(&format!("{ROOT}/apart.tf")).contains(sign).then(|| format!("rename {address} new{turn} --module {ROOT}"))
}

/// Takes back all changes to the files.
pub fn restore(tree: &Tree, before: &BTreeMap<String, Vec<u8>>) {
    let now = tree.files();
    for name in now.keys().filter(|name| !before.contains_key(*name)) {
        std::fs::remove_file(tree.join(name)).unwrap();
    }
    for (name, bytes) in before.iter().filter(|(name, bytes)| now.get(*name) != Some(bytes)) {
        tree.write(name, bytes);
    }
}
