//! Finds where the text comes from that a unit's `generate` blocks and `extra_arguments` hand to Terraform.

use std::path::{Path, PathBuf};

use super::evaluate::{MAX_STEPS, PathEvaluator, TraversalResult, UnitFile, known_path};
use super::unit::{OtherInputs, PassedText, Unit};
use crate::module::FileKind;
use crate::module::source::UNKNOWN;
use crate::syntax::{Expr, ExprKind, Item, Node, PartKind, Template};
use crate::text::Location;

/// The functions whose result no file of the repository shows.
const OUTSIDE_FUNCTIONS: [&str; 4] = ["get_env", "sops_decrypt_file", "base64decode", "read_tfvars_file"];

pub(super) struct PassedTextFinder<'c, 'f> {
    evaluator: &'c PathEvaluator<'c, 'f>,
    unit: &'c mut Unit,
    steps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    Code,
    VariableFile,
    Flags,
}

/// What an expression gives to the text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    /// Whole blocks, arguments or their names. If it is unknown, the text may hold anything.
    Structure,
    /// A value inside an argument.
    Value,
}

impl<'c, 'f> PassedTextFinder<'c, 'f> {
    pub fn new(evaluator: &'c PathEvaluator<'c, 'f>, unit: &'c mut Unit) -> Self {
        Self { evaluator, unit, steps: 0 }
    }

    pub fn add_generated_files(&mut self, config: &UnitFile<'f>) {
        for generate in config.body.all("generate") {
            if generate.is_block() {
                self.add_generated_file(config, generate);
            } else {
                self.add_generate_argument(config, &generate.value, 0);
            }
        }
    }

    /// `generate = { NAME = { … } }` is how a unit takes over the blocks of a file that it reads.
    fn add_generate_argument(&mut self, config: &UnitFile<'f>, value: &'f Expr<'f>, depth: usize) {
        if let ExprKind::Access(base, steps @ [.., last]) = &value.unwrapped().kind
            && last.key() == Some("generate")
            && let Some(TraversalResult::Config(other)) =
                self.evaluator.value_of_start(config, base, &steps[..steps.len() - 1])
        {
            for block in other.body.all("generate") {
                self.add_generated_file(&other, block);
            }
            return;
        }
        match self.evaluator.value(config, value) {
            Some(TraversalResult::Expr(config, object)) if object.as_object().is_some() => {
                for entry in object.as_object().into_iter().flat_map(|body| body.items) {
                    self.add_generated_file(&config, entry);
                }
            }
            Some(TraversalResult::Expr(config, call)) if depth == 0 && call.args_of("merge").is_some() => {
                for part in call.args_of("merge").unwrap_or_default() {
                    self.add_generate_argument(&config, part, 1);
                }
            }
            _ => self.push(Destination::Code, PassedText::Unknown(config.file.location(value.span))),
        }
    }

    fn add_generated_file(&mut self, config: &UnitFile<'f>, block: &'f Item<'f>) {
        if block.body().is_none() {
            return self.push(Destination::Code, PassedText::Unknown(config.file.location(block.span)));
        }
        let Some(contents) = block.value_of("contents") else { return };
        let path = block.value_of("path").map_or(UNKNOWN.to_owned(), |path| self.evaluator.text(config, path));
        let destination = match FileKind::of(&path.rsplit('/').next().unwrap_or_default().replace(UNKNOWN, "x")) {
            Some(FileKind::Variables) => Destination::VariableFile,
            Some(kind) if kind.is_configuration() => Destination::Code,
            _ if path.ends_with(UNKNOWN) => Destination::Code,
            _ => return,
        };
        self.steps = 0;
        match contents.as_template() {
            Some(template) if destination == Destination::Code && !path.ends_with(".json") => {
                self.push(destination, PassedText::Contents(config.file.location(contents.span)));
                self.add_interpolations(config, contents, template, destination, Share::Structure);
            }
            _ => self.add(config, contents, destination, Share::Structure),
        }
    }

    pub fn add_extra_arguments(&mut self, config: &UnitFile<'f>) {
        let blocks = config.body.all("terraform").flat_map(|block| block.all("extra_arguments"));
        for argument in blocks.flat_map(Item::items) {
            self.steps = 0;
            match argument.name() {
                "env_vars" => self.add(config, &argument.value, Destination::Flags, Share::Structure),
                "arguments" => {
                    self.add(config, &argument.value, Destination::Flags, Share::Value);
                    self.add_variable_files(config, argument);
                }
                "required_var_files" | "optional_var_files" => self.add_variable_files(config, argument),
                _ => {}
            }
        }
    }

    fn add_variable_files(&mut self, config: &UnitFile<'f>, argument: &'f Item<'f>) {
        let mut paths = Vec::new();
        let mut words = self.elements(config, &argument.value).into_iter();
        while let Some(word) = words.next() {
            if argument.name() != "arguments" || word == UNKNOWN {
                paths.push(word);
                continue;
            }
            match word.trim_start_matches('-').strip_prefix("var-file") {
                Some("") => paths.extend(words.next()),
                Some(rest) => paths.push(rest.trim_start_matches('=').to_owned()),
                None if word.ends_with("-var") => drop(words.next()),
                None => {}
            }
        }
        for path in paths {
            match known_path(&config.folder, &path) {
                // A stack copies the files beside a unit with it.
                Some(path) => self.unit.variable_files.push(match path.strip_prefix(&self.unit.working_folder) {
                    Ok(inner) => self.unit.folder.join(inner),
                    Err(_) => path,
                }),
                None => {
                    let location = config.file.location(argument.span);
                    self.unit.other_inputs.push(OtherInputs { location, names: None });
                }
            }
        }
    }

    /// The strings that a list may hold, in order.
    fn elements(&mut self, config: &UnitFile<'f>, list: &'f Expr<'f>) -> Vec<String> {
        self.steps += 1;
        let value = if self.steps > MAX_STEPS { None } else { self.evaluator.value(config, list) };
        let Some(TraversalResult::Expr(config, list)) = value else { return vec![UNKNOWN.to_owned()] };
        let parts = match &list.kind {
            ExprKind::List(elements) => {
                return elements.iter().map(|word| self.evaluator.text(&config, word)).collect();
            }
            ExprKind::Call(call) if call.name == "concat" && !call.expands => call.args,
            ExprKind::Conditional(parts) => &parts[1..],
            _ => return vec![UNKNOWN.to_owned()],
        };
        parts.iter().flat_map(|part| self.elements(&config, part)).collect()
    }

    /// Adds every literal and every file that an expression may be made of.
    fn add(&mut self, reader: &UnitFile<'f>, written: &'f Expr<'f>, destination: Destination, share: Share) {
        self.steps += 1;
        if written.is_bound() && destination == Destination::Code {
            return;
        }
        let value =
            if self.steps > MAX_STEPS || written.is_bound() { None } else { self.evaluator.value(reader, written) };
        let (config, expr) = match value {
            Some(TraversalResult::Expr(config, expr)) => (config, expr),
            Some(TraversalResult::Locals(config)) => {
                for locals in config.file.body().all("locals") {
                    self.push(destination, PassedText::Piece(config.file.location(locals.value.span)));
                }
                return;
            }
            Some(TraversalResult::Config(_)) | None => match self.whole_of(reader, written) {
                Some(whole) => whole,
                None => return self.add_unknown(reader, written, destination, share),
            },
        };
        match &expr.kind {
            ExprKind::Template(template) => {
                for literal in template.literals().filter(|literal| !literal.is_empty()) {
                    self.push(destination, PassedText::Piece(config.file.location(literal)));
                }
                self.add_interpolations(&config, expr, template, destination, share);
            }
            ExprKind::Object(object) => {
                for entry in object.items {
                    match (entry.name(), entry.key_node()) {
                        ("", Some(computed)) => self.add(&config, computed, destination, share),
                        _ => self.push(destination, PassedText::Piece(config.file.location(entry.key().span))),
                    }
                    self.add(&config, &entry.value, destination, Share::Value);
                }
            }
            ExprKind::For(repeated) => {
                self.add(&config, &repeated.collection, destination, Share::Value);
                match &repeated.key {
                    Some(_) if destination != Destination::Code => self.add_unknown(&config, expr, destination, share),
                    Some(_) => self.add(&config, &repeated.value, destination, Share::Value),
                    None => self.add(&config, &repeated.value, destination, share),
                }
            }
            ExprKind::Conditional([_, yes, no]) => {
                self.add(&config, yes, destination, share);
                self.add(&config, no, destination, share);
            }
            ExprKind::Call(call) if matches!(call.name, "file" | "templatefile") => {
                if !call.args.first().is_some_and(|path| self.add_file(&config, path, destination)) {
                    self.add_unknown(&config, expr, destination, share);
                }
                for variables in call.args.iter().skip(1) {
                    self.add(&config, variables, destination, Share::Value);
                }
            }
            ExprKind::Call(call) if call.name == "run_cmd" => {
                let is_read = self.add_script(&config, call.args, destination);
                if !is_read {
                    self.add_unknown(&config, expr, destination, share);
                }
            }
            ExprKind::Call(call) if OUTSIDE_FUNCTIONS.contains(&call.name) => {
                self.add_unknown(&config, expr, destination, share);
            }
            ExprKind::Name => self.add_unknown(&config, expr, destination, share),
            ExprKind::Call(_) | ExprKind::List(_) => Node::Expr(expr).each_child(|child| {
                if let Some(child) = child.expr() {
                    self.add(&config, child, destination, share);
                }
            }),
            _ => {}
        }
    }

    /// The expression of which a traversal reads a part, as `jsondecode(…)` is for `local.decoded.code`.
    fn whole_of(&self, config: &UnitFile<'f>, traversal: &'f Expr<'f>) -> Option<(UnitFile<'f>, &'f Expr<'f>)> {
        let ExprKind::Access(base, steps) = &traversal.unwrapped().kind else { return None };
        if self.steps > MAX_STEPS || traversal.is_bound() {
            return None;
        }
        (0..steps.len()).rev().find_map(|count| match self.evaluator.value_of_start(config, base, &steps[..count])? {
            TraversalResult::Expr(config, whole) if whole.as_call().is_some() => Some((config, whole)),
            _ => None,
        })
    }

    /// Adds the files of the repository that a command names, and those that they name. Returns whether there were any.
    fn add_script(&mut self, config: &UnitFile<'f>, arguments: &'f [Expr<'f>], destination: Destination) -> bool {
        // The names in a variable file may come from anywhere, while code is spelled out in the script that prints it.
        if destination != Destination::Code {
            return false;
        }
        let words: Vec<String> = arguments.iter().map(|argument| self.evaluator.text(config, argument)).collect();
        let named: Vec<Location> = words.iter().flat_map(|word| self.files_named(config, word, None)).collect();
        for script in &named {
            for path in self.evaluator.files.paths_in(script).iter() {
                for file in self.files_named(config, path, script.source.path.parent()) {
                    self.push(destination, PassedText::Piece(file));
                }
            }
            self.push(destination, PassedText::Piece(script.clone()));
        }
        !named.is_empty()
    }

    fn add_interpolations(
        &mut self,
        config: &UnitFile<'f>,
        string: &'f Expr<'f>,
        template: &'f Template<'f>,
        destination: Destination,
        share: Share,
    ) {
        let literals: Vec<&str> = template.literals().map(|literal| string.slice(literal)).collect();
        for (position, part) in template.parts.iter().enumerate() {
            let Some(inner) = part.expr() else { continue };
            let is_edge = |neighbour: Option<usize>| {
                let neighbour = neighbour.and_then(|neighbour| template.parts.get(neighbour));
                neighbour.is_none_or(|neighbour| !matches!(neighbour.kind, PartKind::Interpolation(_)))
            };
            let before = literals[position].trim_end_matches([' ', '\t']);
            let starts_line = before.ends_with('\n')
                || before.ends_with("\\n")
                || (before.is_empty() && is_edge(position.checked_sub(1)));
            let after = literals[position + 1].trim_start_matches([' ', '\t']);
            let ends_line = after.starts_with(['\r', '\n'])
                || after.starts_with("\\n")
                || (after.is_empty() && is_edge(Some(position + 1)));
            let is_structure = match destination {
                _ if !matches!(part.kind, PartKind::Interpolation(_)) => false,
                Destination::Code => starts_line && ends_line,
                Destination::VariableFile => starts_line,
                Destination::Flags => starts_line || before.ends_with("TF_VAR_"),
            };
            self.add(config, inner, destination, if is_structure { share } else { Share::Value });
        }
    }

    /// Returns whether the file was found.
    fn add_file(&mut self, config: &UnitFile<'f>, path: &'f Expr<'f>, destination: Destination) -> bool {
        let files = self.files_named(config, &self.evaluator.text(config, path), None);
        for text in &files {
            // A loop in a template may write a variable of any name.
            let has_loop = text.written_text().contains("%{") && destination == Destination::VariableFile;
            let text = text.clone();
            self.push(destination, if has_loop { PassedText::Unknown(text) } else { PassedText::Piece(text) });
        }
        !files.is_empty()
    }

    /// A relative path may start from the unit, from an included file, or from `other_base`.
    fn files_named(&self, config: &UnitFile<'f>, path: &str, other_base: Option<&Path>) -> Vec<Location> {
        let bases = [Some(config.folder.as_path()), config.file.source.path.parent(), other_base];
        // Only the words inside a script come in such numbers that a listing pays.
        let is_likely = |base: &&Path| other_base.is_none() || self.evaluator.files.may_lead_to_file(base, path);
        let bases = bases.into_iter().flatten().filter(is_likely);
        let mut paths: Vec<PathBuf> = bases.filter_map(|base| known_path(base, path)).collect();
        paths.sort();
        paths.dedup();
        paths
            .iter()
            .filter_map(|path| self.evaluator.files.text_of(path, self.evaluator.repository, &config.file.source))
            .collect()
    }

    fn add_unknown(&mut self, config: &UnitFile<'f>, expr: &Expr<'_>, destination: Destination, share: Share) {
        if share == Share::Structure {
            self.push(destination, PassedText::Unknown(config.file.location(expr.span)));
        }
    }

    fn push(&mut self, destination: Destination, text: PassedText) {
        match destination {
            Destination::Code => self.unit.generated_code.push(text),
            Destination::VariableFile => self.unit.variable_texts.push(text),
            Destination::Flags => self.unit.flags.push(text),
        }
    }
}
