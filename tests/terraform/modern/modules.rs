//! Seeded modern modules of `terraform_data` resources, with what makes a refactoring hard: loops that shadow
//! names, override files, linked files, child modules and earlier `moved` blocks.

use std::collections::BTreeMap;

use fastrand::Rng;

pub const ROOT: &str = "stack";
pub const CHILD: &str = "stack/child";
/// A second root module, with an empty state.
pub const OTHER_ROOT: &str = "other";
/// Opens the name of the one resource in each module that nothing reads, so that there is one to remove.
pub const UNREAD: &str = "unread";

const START: &str = r#"variable "name" {
  default = "plain"
}

variable "users" {
  type    = list(string)
  default = ["zoe", "amy"]
}

variable "on" {
  default = true
}

locals {
  first = "one"
  teams = [{ name = "web", size = "s" }, { name = "db", size = "l" }]
}
"#;

const LINKED: &str = r#"locals {
  shared = "${var.name}-${local.first}"
}

resource "terraform_data" "linked" {
  input = local.shared
}
"#;

/// What only the commands for another state, a provider's alias and a `check` act on.
const APART: &str = r#"resource "terraform_data" "portable" {
  for_each = toset(["a", "b c"])
}

provider "terraform" {
  alias = "old"
}

resource "terraform_data" "aliased" {
  provider = terraform.old
}

check "old" {
  assert {
    condition     = var.on
    error_message = "It is off."
  }
}
"#;

/// The ways in which a call can name the child module. `local.child` is declared only where it is read.
const SOURCES: [&str; 6] = ["./child", "./child", "./child", "./child/", r".\\child", "./${local.child}"];

#[derive(Default)]
pub struct Repository {
    pub files: BTreeMap<String, String>,
    /// Each link, and where it leads.
    pub links: Vec<(String, String)>,
    /// Each module's folder, with the addresses that it declares.
    pub addresses: Vec<(&'static str, Vec<String>)>,
    /// A file that an earlier state was made from, where it differs: there, `moved` blocks are still to be applied.
    pub earlier: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Instances {
    One,
    /// `count`, over a list that has at least two elements.
    Counted,
    /// `for_each`, with the keys `a` and `b`.
    Keyed,
}

struct Builder<'g> {
    rng: &'g mut Rng,
    /// Expressions that give a string.
    strings: Vec<String>,
    /// Blocks with an `output` attribute.
    blocks: Vec<(String, Instances)>,
    addresses: Vec<String>,
    text: [String; 2],
    /// Each text, and what stood in its place when the state was made.
    earlier: Vec<(String, String)>,
    overrides: String,
}

pub fn generate(rng: &mut Rng) -> Repository {
    let mut repository = Repository::default();
    module(rng, CHILD, &mut repository);
    module(rng, ROOT, &mut repository);
    if repository.files.values().any(|text| text.contains("local.child")) {
        repository.files.insert(format!("{ROOT}/paths.tf"), "locals {\n  child = \"child\"\n}\n".into());
        repository.addresses[1].1.push("local.child".into());
    }
    repository.files.insert(format!("{ROOT}/apart.tf"), APART.into());
    repository.files.insert(format!("{OTHER_ROOT}/main.tf"), "# Nothing yet.\n".into());
    if rng.u8(..5) == 0 {
        repository.files.insert(format!("{ROOT}/shared.tf"), LINKED.into());
        repository.links.push((format!("{CHILD}/shared.tf"), "../shared.tf".into()));
        for (_, addresses) in &mut repository.addresses {
            addresses.extend(["local.shared".into(), "terraform_data.linked".into()]);
        }
    }
    repository
}

fn module(rng: &mut Rng, folder: &'static str, repository: &mut Repository) {
    let mut builder = Builder {
        rng,
        strings: [
            "var.name",
            "local.first",
            "var.users[1]",
            "path.module",
            "trimspace(file(\"${path.module}/note.txt\"))",
        ]
        .map(String::from)
        .into(),
        blocks: Vec::new(),
        addresses: ["var.name", "var.users", "local.first", "local.teams"].map(String::from).into(),
        text: [START.to_owned(), String::new()],
        earlier: Vec::new(),
        overrides: String::new(),
    };
    for number in 0..builder.rng.usize(3..8) {
        match builder.rng.u8(..6) {
            0 => builder.local(number),
            1 | 2 if folder == ROOT => builder.call(number),
            _ => builder.resource(&format!("r{number}")),
        }
    }
    let all: Vec<String> = (0..3).map(|_| builder.string()).collect();
    builder.text[1] += &format!("\noutput \"output\" {{\n  value = join(\" \", [{}])\n}}\n", all.join(", "));
    if folder == CHILD {
        builder.addresses.push("output.output".into());
    }

    builder.resource(&format!("{UNREAD}_in_{}", folder.replace('/', "_")));

    let Builder { text: [main, more], addresses, overrides, earlier, .. } = builder;
    for (name, text) in
        [("main.tf", main), ("more.tf", more), ("override.tf", overrides), ("note.txt", format!("{folder}note\n"))]
    {
        let old = earlier.iter().fold(text.clone(), |text, (now, before)| text.replace(now, before));
        if old != text {
            repository.earlier.insert(format!("{folder}/{name}"), old);
        }
        repository.files.extend((!text.is_empty()).then(|| (format!("{folder}/{name}"), text)));
    }
    repository.addresses.push((folder, addresses));
}

impl Builder<'_> {
    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())].clone()
    }

    fn read_of_block(&mut self) -> Option<String> {
        let (address, instances) = self.blocks.get(self.rng.usize(..=self.blocks.len()))?.clone();
        let forms = match instances {
            Instances::One => [
                "@.output",
                "(@)[\"output\"]",
                "one(@[*].output)",
                "try(@.output, \"\")",
                "[for it in [@] : it.output][0]",
            ],
            Instances::Counted => [
                "@[1].output",
                "join(\",\", @[*].output)",
                "@.*.output[0]",
                "join(\",\", [for key in @ : key.output])",
                "element(@, length(@) - 1).output",
            ],
            Instances::Keyed => [
                "@[\"a\"].output",
                "lookup(@, \"b\").output",
                "join(\",\", values(@)[*].output)",
                "\"%{ for key, each in @ }${key}${each.output}%{ endfor }\"",
                "join(\",\", keys(@))",
            ],
        };
        Some(self.pick(&forms).replace('@', &address))
    }

    fn string(&mut self) -> String {
        let value = self.read_of_block().unwrap_or_else(|| self.pick(&self.strings.clone()));
        let root = self.pick(&["var", "local", "module", "terraform_data"]);
        let hidden = "{ name = \"n\", first = \"f\", r0 = \"r\", r1 = \"s\", m1 = \"m\" }";
        let field = self.pick(&["name", "first", "r0", "r1", "m1"]);
        match self.rng.u8(..8) {
            0 => format!(
                "[for {root} in [merge({hidden}, {{ own = {value} }})] : \"${{{root}.{field}}}${{{root}.own}}\"][0]"
            ),
            1 => format!("\"%{{ for {root} in [{hidden}] }}${{{root}.{field}}}%{{ endfor }}${{{value}}}\""),
            2 if !value.contains(&format!("{root}.")) => {
                format!("[for {root} in [\"x\"] : \"${{{root}}}${{{value}}}\"][0]")
            }
            3 => format!("\"${{{value}}} var.name terraform_data.r0\""),
            _ => value,
        }
    }

    fn write(&mut self, block: &str) {
        self.text[self.rng.usize(..2)] += &format!("\n{block}\n");
    }

    fn local(&mut self, number: usize) {
        let (value, other) = (self.string(), self.string());
        self.write(&format!("locals {{\n  l{number} = {value} # why\n}}"));
        if self.rng.u8(..4) == 0 {
            self.overrides += &format!("locals {{\n  l{number} = {other}\n}}\n");
        }
        self.strings.push(format!("local.l{number}"));
        self.addresses.push(format!("local.l{number}"));
    }

    /// The meta-argument, and a string that differs for each instance.
    fn instances(&mut self) -> (Instances, &'static str, &'static str) {
        self.pick(&[
            (Instances::One, "", "\"only\""),
            (Instances::One, "", "\"only\""),
            (Instances::Keyed, "  for_each = toset([\"a\", \"b\"])\n", "each.key"),
            (Instances::Counted, "  count = 2\n", "local.teams[count.index].name"),
            (Instances::Counted, "  count = length(var.users)\n", "var.users[count.index]"),
            (
                Instances::Counted,
                "  count = var.name != \"\" ? length(var.users) : 0\n",
                "\"${count.index}${element(var.users, count.index)}\"",
            ),
            (
                Instances::Counted,
                "  count = length(local.teams)\n",
                "\"${count.index}${local.teams[count.index].size}\"",
            ),
        ])
    }

    fn resource(&mut self, name: &str) {
        let (address, (instances, meta, own), value) =
            (format!("terraform_data.{name}"), self.instances(), self.string());
        let earlier = self.blocks.last().map(|(address, _)| address.clone());
        let extra = match (self.rng.u8(..6), earlier) {
            (0, Some(other)) => format!("  depends_on = [{other}]\n"),
            (2, Some(other)) if self.blocks.last().is_some_and(|(_, instances)| *instances == Instances::Counted) => {
                format!("  depends_on = [{other}[0]]\n")
            }
            (1, Some(other)) if !other.starts_with("module") => {
                format!("  lifecycle {{\n    replace_triggered_by = [{other}]\n  }}\n")
            }
            _ => String::new(),
        };
        self.write(&format!("# About {name}.\nresource \"terraform_data\" \"{name}\" {{\n{meta}  input = \"${{{own}}}-${{{value}}}\"\n{extra}}}"));
        if self.rng.u8(..6) == 0 {
            let value = self.string();
            self.overrides += &format!("resource \"terraform_data\" \"{name}\" {{\n  triggers_replace = {value}\n}}\n");
        }
        self.history(&address, &format!("\"terraform_data\" \"{name}\""));
        self.declare(address, instances);
    }

    fn call(&mut self, number: usize) {
        let (address, (instances, meta, own), value) = (format!("module.m{number}"), self.instances(), self.string());
        let users = self.pick(&["", "", "  users  = var.users\n", "  users  = [\"x\", \"y\"]\n"]);
        let source = self.pick(&SOURCES);
        self.write(&format!(
            "module \"m{number}\" {{\n  source = \"{source}\"\n{meta}{users}  name   = \"${{{own}}}-${{{value}}}\"\n}}"
        ));
        if self.rng.u8(..6) == 0 {
            self.overrides += &format!("module \"m{number}\" {{\n  name = \"overridden\"\n}}\n");
        }
        self.history(&address, &format!("module \"m{number}\""));
        self.declare(address, instances);
    }

    /// Sometimes the block had another name, which the state may still have.
    fn history(&mut self, address: &str, header: &str) {
        if self.rng.u8(..4) > 0 {
            return;
        }
        let moved = format!("moved {{\n  from = {address}_old\n  to   = {address}\n}}");
        self.write(&moved);
        // Strings and loop variables spell the first two names too, and those must not change with the state.
        if self.rng.bool() && !address.ends_with(['0', '1']) {
            let old_header = format!("{}_old\"", header.trim_end_matches('"'));
            self.earlier.extend([
                (moved, String::new()),
                (address.to_owned(), format!("{address}_old")),
                (header.to_owned(), old_header),
            ]);
        }
    }

    fn declare(&mut self, address: String, instances: Instances) {
        self.addresses.push(address.clone());
        self.blocks.push((address, instances));
    }
}
