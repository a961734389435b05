//! Keeps the text of each heredoc, whose edges and indentation the two dialects read differently.

use super::old_text::{self, OldValue};
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::state::UpgradeProgress;
use crate::module::Module;
use crate::rewrite::Style;
use crate::syntax::{Form, Node, Template};
use crate::text::{Fix, Span, line_start};

/// Arguments of aws resources that the provider compares as JSON, so that blanks do not count.
const JSON_ARGUMENTS: [&str; 6] =
    ["access_policies", "assume_role_policy", "container_definitions", "event_pattern", "policy", "redrive_policy"];

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("heredocs", Stage::Values, check)
}

struct Heredoc<'a> {
    module: Module<'a>,
    value: OldValue<'a>,
    template: &'a Template<'a>,
    /// The whole lines.
    lines: Span,
    /// What stands before the closing marker on its line.
    tail: Span,
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for value in old_text::values(module) {
        let Some(template) = value.expr.as_template().filter(|template| template.form.is_heredoc()) else { continue };
        let content = template.content;
        let last_line = line_start(module.file_of(content).text(), content.end());
        let (lines, tail) = (content.with(content.start()..last_line), content.with(last_line..content.end()));
        Heredoc { module, value, template, lines, tail }.check(findings);
    }
}

impl Heredoc<'_> {
    fn check(&self, findings: &mut Findings) {
        let (expr, tail) = (self.value.expr, self.module.text(self.tail));
        let opener = expr.span.head().gap_to(self.lines);
        let ends_mid_line = !tail.trim().is_empty();
        if self.template.form == Form::IndentedHeredoc && ends_mid_line {
            let help = "Put the marker on its own line, and check the value: 0.11 dropped the character before it.";
            findings.report(opener, "this `<<-` heredoc ends in the middle of a line", help);
            return;
        }
        findings.fix(opener, "a line of this heredoc would now end it", self.free_marker());
        if !ends_mid_line && self.ignores_blanks() {
            return;
        }
        let style = Style::of(self.module.file_of(expr));
        let closing = |arguments: &str| format!("{}{}{arguments})", style.newline, style.indent(expr.span));
        // 0.11 read every file with its CRLF turned into LF.
        match self.module.text(self.lines).contains("\r\n") {
            true if self.value.is_constant => {
                findings.report(
                    opener,
                    "0.11 dropped the carriage returns of this heredoc",
                    "Save the file with LF line endings.",
                );
            }
            true => {
                let fix = Fix::wrap(expr, "replace(", closing(", \"\\r\\n\", \"\\n\""));
                findings.fix(opener, "0.11 dropped the carriage returns of this heredoc", fix);
            }
            false => {}
        }
        let line_break = || Fix::insert_after(self.tail, style.newline);
        let (message, fix) = match self.template.form {
            Form::IndentedHeredoc => {
                ("0.11 removed a different amount of indentation from this heredoc", self.keep_indentation(tail))
            }
            _ if ends_mid_line && !self.value.is_constant => {
                ("this heredoc ends in the middle of a line", Fix::wrap(expr, "chomp(", closing("")).and(line_break()))
            }
            // A default can call no function, but `~` strips the line break after it.
            _ if ends_mid_line => (
                "this heredoc ends in the middle of a line",
                Fix::insert_after(self.tail, format!("${{\"\"~}}{}", style.newline)),
            ),
            _ if tail.is_empty() || self.is_command() => return,
            _ => {
                let blanks = format!("${{{}~}}{}", crate::rewrite::quote(tail), style.newline);
                ("0.11 kept the blanks before this heredoc's closing marker", Fix::insert_before(self.tail, blanks))
            }
        };
        findings.fix(opener, message, fix);
    }

    /// Lengthens the marker where a line holds nothing else, as modern Terraform passes over the blanks around it.
    fn free_marker(&self) -> Fix {
        let closing = self.tail.gap_to(self.value.expr.span.tail());
        let (old, content) = (self.module.text(closing), self.module.text(self.template.content));
        let mut new = old.to_owned();
        while content.lines().any(|line| line.trim() == new) {
            new.push('_');
        }
        if new == old {
            return Fix::default();
        }
        let start = self.value.expr.span.start() + if self.template.form == Form::Heredoc { "<<" } else { "<<-" }.len();
        let markers = [closing.with(start..start + old.len()), closing];
        markers.into_iter().map(|marker| Fix::replace(marker, &new)).collect()
    }

    /// 0.11 took the marker's indentation off each line if all had it, and else none.
    /// Modern Terraform takes off the least that any line has, and leaves blank lines alone.
    fn keep_indentation(&self, marker_indent: &str) -> Fix {
        let mut start = self.lines.start();
        let mut lines = Vec::new();
        for line in self.module.text(self.lines).split_inclusive('\n') {
            lines.push((self.lines.with(start..start), line));
            start += line.len();
        }
        let legacy_strip =
            if lines.iter().all(|(_, line)| line.starts_with(marker_indent)) { marker_indent.len() } else { 0 };
        lines.retain(|(at, _)| {
            !self.template.parts.iter().any(|part| part.span.start() < at.start() && at.start() < part.span.end())
        });
        let (blank, filled): (Vec<_>, Vec<_>) = lines.iter().partition(|(_, line)| line.trim().is_empty());
        let modern_strip = filled.iter().map(|(_, line)| line.len() - line.trim_start().len()).min();
        let strip = |lines: &[(Span, &str)]| -> Fix {
            if legacy_strip == 0 {
                return Fix::default();
            }
            lines.iter().map(|(at, _)| Fix::delete(at.with(at.start()..at.start() + legacy_strip))).collect()
        };
        let is_upgrading = self.module.upgrade() == UpgradeProgress::InThisRun;
        if modern_strip.is_none_or(|least| least == legacy_strip) && (is_upgrading || strip(&blank).is_empty()) {
            return strip(&blank);
        }
        let dash = self.value.expr.span.start() + "<<".len();
        let plain = Fix::delete(self.lines.with(dash..dash + 1)).and(strip(&blank)).and(strip(&filled));
        if self.tail.is_empty() || (is_upgrading && legacy_strip == 0) {
            plain
        } else {
            plain.and(Fix::delete(self.tail))
        }
    }

    fn enclosing_names(&self) -> Vec<&str> {
        self.module.path_to(self.value.expr).filter_map(Node::item).map(|item| item.name()).collect()
    }

    fn ignores_blanks(&self) -> bool {
        let is_aws = self
            .module
            .block_of(self.value.expr)
            .and_then(|block| block.label(0))
            .is_some_and(|type_name| type_name.starts_with("aws_"));
        match self.enclosing_names().as_slice() {
            ["variable" | "output", "description"] => true,
            ["resource", name] => {
                is_aws
                    && JSON_ARGUMENTS.contains(name)
                    && self.module.text(self.lines).trim_start().starts_with(['{', '['])
            }
            _ => false,
        }
    }

    /// Blanks after a script's last line do nothing, and no plan shows them.
    fn is_command(&self) -> bool {
        matches!(self.enclosing_names().as_slice(), ["resource", "provisioner", "command" | "inline"])
    }
}
