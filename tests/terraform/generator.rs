//! Writes random modules that Terraform 0.11 can evaluate.
//!
//! Expressions are built by what their value is good for, so that each implicit conversion in
//! them succeeds. Nothing is written that tfmod only reports, such as `1.0 / 3`.

use std::collections::BTreeMap;

const OUTPUTS: usize = 120;
const LOCALS: usize = 8;

const DECLARATIONS: &str = r#"
variable "seven" { default = 7 }
variable "zero" { default = 0 }
variable "one" { default = 1 }
variable "minus" { default = -5 }
variable "three" { default = "3" }
variable "digit" { default = "1" }
variable "on" { default = true }
variable "off" { default = false }
variable "yes" { default = "true" }
variable "no" { default = "false" }
variable "word" { default = "web" }
variable "empty" { default = "" }
variable "given" {}
variable "given_flag" {}
variable "typed" {
  type    = "string"
  default = true
}
variable "names" { default = ["b", "a"] }
variable "ports" { default = [80, 443, 7] }
variable "flags" { default = [true, false] }
variable "typed_ports" {
  type    = "list"
  default = [1, 3]
}
variable "none" { default = [] }
variable "settings" {
  default = { size = 3, on = true, name = "db" }
}
variable "typed_settings" {
  type    = "map"
  default = { size = 7, on = false }
}
"#;

const CHILD: &str = r#"
variable "number" {}
variable "truth" {}
variable "list" { type = "list" }
output "number" { value = "${var.number}" }
output "truth" { value = "${var.truth}" }
output "list" { value = ["${var.list}"] }
"#;

pub struct Module {
    pub files: Vec<(&'static str, String)>,
    /// The text of each output's value.
    pub values: BTreeMap<String, String>,
}

pub fn module(seed: u64) -> Module {
    let mut generator = Generator { random: fastrand::Rng::with_seed(seed), locals: 0, has_child: false };
    let mut main = format!("{DECLARATIONS}\nlocals {{\n");
    for index in 0..LOCALS {
        let (number, truth, text) = (generator.number(2), generator.truth(2), generator.text(2));
        main +=
            &format!("  n{index} = \"${{{number}}}\"\n  t{index} = \"${{{truth}}}\"\n  s{index} = \"${{{text}}}\"\n");
        generator.locals += 1;
    }
    let (number, truth, list) =
        (generator.number(1), generator.pick(&["true", "\"${1 < 2}\"", "0", "\"false\""]), generator.list(1));
    main += &format!(
        "}}\n\nmodule \"child\" {{\n  source = \"./child\"\n  number = \"${{{number}}}\"\n  truth = {truth}\n  list = [\"${{{list}}}\"]\n}}\n"
    );
    generator.has_child = true;

    let values: BTreeMap<String, String> = (0..OUTPUTS).map(|index| (format!("o{index}"), generator.value())).collect();
    values.iter().for_each(|(name, value)| main += &format!("\noutput \"{name}\" {{\n  value = {value}\n}}\n"));
    let files = vec![
        ("main.tf", main),
        ("child/main.tf", CHILD.into()),
        ("terraform.tfvars", "given = 3\ngiven_flag = true\n".into()),
    ];
    Module { files, values }
}

struct Generator {
    random: fastrand::Rng,
    /// How many locals of each sort may be referred to.
    locals: usize,
    has_child: bool,
}

impl Generator {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.random.usize(..choices.len())].to_owned()
    }

    fn value(&mut self) -> String {
        match self.random.u8(..10) {
            0 => format!("[\"${{{}}}\", \"x${{{}}}\", \"${{{}}}\"]", self.list(2), self.scalar(1), self.list(1)),
            1 => format!("[\"${{{}}}\"]", self.list(2)),
            2 => format!("\"{}${{{}}}{}\"", self.literal_text(true), self.scalar(1), self.literal_text(true)),
            3 => self.heredoc(),
            // Text round the value shows how it is spelled.
            _ => format!("\"<${{{}}}>\"", self.scalar(3)),
        }
    }

    fn literal_text(&mut self, quoted: bool) -> String {
        let pieces =
            ["a", " ", "$$", "$x", "%", "%{a}", "%%{a}", "$${a}", "$$$${a}", "é", "#", "\\n", "\\\"", "\\\\", "\\x41"];
        (0..self.random.u8(..4)).map(|_| self.pick(&pieces[..if quoted { 15 } else { 13 }])).collect()
    }

    fn heredoc(&mut self) -> String {
        let dash = self.pick(&["", "-"]);
        let mut text = format!("<<{dash}END\n");
        for _ in 0..self.random.u8(1..4) {
            let content = match self.random.u8(..6) {
                0 => String::new(),
                1 => format!("${{{}}}", self.scalar(1)),
                _ => format!("x{}", self.literal_text(false)),
            };
            text += &format!("{}{content}\n", self.pick(&["", "  ", "    ", "    ", "      ", "\t"]));
        }
        // 0.11 does not see the end of a `<<-` heredoc in the first column.
        text + &self.pick(if dash.is_empty() { &["", "", "  ", "last"] } else { &["  ", "    ", "\t"] }) + "END"
    }

    fn scalar(&mut self, depth: u8) -> String {
        match self.random.u8(..3) {
            0 => self.number(depth),
            1 => self.truth(depth),
            _ => self.text(depth),
        }
    }

    /// A local, an output of the child, or one of `leaves`.
    fn leaf(&mut self, local: &str, output: &str, leaves: &[&str]) -> String {
        match self.random.u8(..8) {
            0 | 1 if self.locals > 0 => format!("local.{local}{}", self.random.usize(..self.locals)),
            2 if self.has_child => format!("module.child.{output}"),
            _ => self.pick(leaves),
        }
    }

    /// An integer, or a string that spells one.
    fn number(&mut self, depth: u8) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| self.random.u8(..5) > 0) else {
            return self.leaf(
                "n",
                "number",
                &[
                    "0",
                    "1",
                    "2",
                    "9",
                    "\"4\"",
                    "var.seven",
                    "var.zero",
                    "var.minus",
                    "var.three",
                    "var.on",
                    "var.off",
                    "var.given",
                    "var.given_flag",
                    "var.typed",
                    "var.ports[2]",
                    "var.flags[0]",
                    "element(var.typed_ports, 1)",
                    "var.settings[\"size\"]",
                    "lookup(var.typed_settings, \"on\")",
                    "lookup(var.settings, \"other\", 2)",
                ],
            );
        };
        let divisor = self.pick(&["2", "3", "var.seven", "var.three", "var.minus", "var.on", "(0 - 2)"]);
        match self.random.u8(..11) {
            0 | 1 => format!("{} {} {}", self.number(inner), self.pick(&["+", "-", "*"]), self.number(inner)),
            2 => format!("({} {} {})", self.number(inner), self.pick(&["+", "-", "*"]), self.number(inner)),
            3 | 4 => format!("{} {} {divisor}", self.number(inner), self.pick(&["/", "/", "%"])),
            5 => format!("-({})", self.number(inner)),
            6 => format!("({} ? {} : {})", self.truth(inner), self.number(inner), self.number(inner)),
            7 => format!("length({})", self.list(inner)),
            8 => format!("{}(({}) / 4.0)", self.pick(&["floor", "ceil"]), self.number(inner)),
            9 => format!("ceil({}({}, {}))", self.pick(&["max", "min"]), self.number(inner), self.number(inner)),
            _ => format!("\"${{{}}}\"", self.number(inner)),
        }
    }

    /// A bool, or a string that 0.11 took for one.
    fn truth(&mut self, depth: u8) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| self.random.u8(..5) > 0) else {
            return self.leaf(
                "t",
                "truth",
                &[
                    "true",
                    "false",
                    "\"true\"",
                    "\"0\"",
                    "var.on",
                    "var.off",
                    "var.yes",
                    "var.no",
                    "var.one",
                    "var.zero",
                    "var.digit",
                    "var.typed",
                    "var.given_flag",
                    "var.flags[1]",
                    "var.settings[\"on\"]",
                    "lookup(var.typed_settings, \"on\")",
                ],
            );
        };
        let equals = self.pick(&["==", "!="]);
        match self.random.u8(..10) {
            0 => format!("({} {} {})", self.number(inner), self.pick(&["<", ">=", ">"]), self.number(inner)),
            1 | 2 => format!("({} {equals} {})", self.number(inner), self.number(inner)),
            3 => format!("({} {equals} {})", self.truth(inner), self.truth(inner)),
            4 => format!("({} {equals} {})", self.text(inner), self.scalar(inner)),
            5 => format!("({} {} {})", self.truth(inner), self.pick(&["&&", "||"]), self.truth(inner)),
            6 => format!("!{}", self.truth(inner)),
            7 => format!("({} ? {} : {})", self.truth(inner), self.truth(inner), self.truth(inner)),
            8 => format!("contains({}, {})", self.list(inner), self.scalar(inner)),
            _ => format!("\"${{{}}}\"", self.truth(inner)),
        }
    }

    /// Anything that 0.11 typed as a string.
    fn text(&mut self, depth: u8) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| self.random.u8(..5) > 0) else {
            return self.leaf(
                "s",
                "truth",
                &[
                    "\"a\"",
                    "\"\"",
                    "\"1\"",
                    "\"true\"",
                    "var.word",
                    "var.empty",
                    "var.seven",
                    "var.on",
                    "var.yes",
                    "var.digit",
                    "var.typed",
                    "var.names[0]",
                    "var.settings[\"name\"]",
                ],
            );
        };
        match self.random.u8(..11) {
            0 => format!("\"${{{}}}{}${{{}}}\"", self.scalar(inner), self.pick(&["", "-"]), self.scalar(inner)),
            1 => format!("({} ? {} : {})", self.truth(inner), self.text(inner), self.text(inner)),
            2 => format!("{}({})", self.pick(&["upper", "trimspace", "base64encode"]), self.scalar(inner)),
            3 => format!("join(\",\", {})", self.list(inner)),
            4 => format!("coalesce({}, {})", self.scalar(inner), self.text(inner)),
            5 => format!("element(concat({}, list({})), 1)", self.list(inner), self.text(inner)),
            6 => format!(
                "lookup(map(\"k\", {}), \"{}\", {})",
                self.scalar(inner),
                self.pick(&["k", "j"]),
                self.scalar(inner)
            ),
            7 => format!("format(\"%s/%03d\", {}, 0 + {})", self.text(inner), self.number(inner)),
            8 => format!("jsonencode({})", self.list(inner)),
            9 => format!("jsonencode(merge(var.settings, map(\"k\", {})))", self.scalar(inner)),
            _ => format!("\"${{{}}}\"", self.scalar(inner)),
        }
    }

    fn list(&mut self, depth: u8) -> String {
        let Some(inner) = depth.checked_sub(1).filter(|_| self.random.u8(..3) > 0) else {
            let child = if self.has_child { "module.child.list" } else { "list()" };
            return self.pick(&[
                "var.names",
                "var.ports",
                "var.flags",
                "var.typed_ports",
                "var.none",
                "values(var.settings)",
                child,
            ]);
        };
        match self.random.u8(..6) {
            0 | 1 => format!("list({}, {})", self.text(inner), self.text(inner)),
            2 => format!("concat({}, {})", self.list(inner), self.list(inner)),
            3 => format!("{}({})", self.pick(&["compact", "distinct", "sort"]), self.list(inner)),
            4 => format!("coalescelist({}, {})", self.list(inner), self.list(inner)),
            _ => format!("split(\",\", {})", self.text(inner)),
        }
    }
}
