//! What pipelines and scripts name on Terraform's command line and in its environment.
//!
//! They are written in any language, so their text is only searched.

use std::ops::Range;

use crate::syntax::is_word_character;

/// Files with these endings are prose, data or output. Any other may run Terraform.
const NEVER_RUN: [&str; 36] = [
    "adoc", "backup", "crt", "css", "csv", "diff", "drawio", "example", "gif", "gz", "html", "ico", "jar", "jpeg",
    "jpg", "lock", "log", "markdown", "md", "mdx", "orig", "patch", "pdf", "pem", "png", "pub", "rst", "sample", "sql",
    "sum", "svg", "tfplan", "tfstate", "tgz", "txt", "zip",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mention {
    /// `TF_VAR_NAME` or `-var NAME=…`
    Variable,
    /// `terraform output NAME`
    Output,
    /// `-target=ADDRESS` and the like.
    Address,
    /// `-var-file=PATH`
    VariableFile,
}

pub(crate) fn may_be_script(file_name: &str) -> bool {
    let ending = file_name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_prose = ["README", "CHANGELOG", "LICENSE"].iter().any(|name| file_name.starts_with(name));
    !is_prose && !NEVER_RUN.iter().any(|never| ending.eq_ignore_ascii_case(never))
}

/// Each mention in a script, with the range of the name, the address or the path.
pub(super) fn mentions_in(text: &str) -> Vec<(Mention, Range<usize>)> {
    let mut mentions: Vec<_> =
        after_each(text, "TF_VAR_").map(|start| (Mention::Variable, name_at(text, start))).collect();
    for start in after_flag(text, "-var") {
        let name = name_at(text, start);
        if text[name.end..].trim_start_matches(['"', '\'']).starts_with('=') {
            mentions.push((Mention::Variable, name));
        }
    }
    let valued = [("-target", Mention::Address), ("-replace", Mention::Address), ("-var-file", Mention::VariableFile)];
    for (flag, mention) in valued {
        for start in after_flag(text, flag) {
            let word = text[start..].split(char::is_whitespace).next().unwrap_or_default();
            mentions.push((mention, start..start + word.trim_end_matches(['"', '\'', '\\', ',', ']', ')']).len()));
        }
    }
    for start in after_each(text, " output ") {
        let command = line_before(text, start).to_lowercase();
        if !["terraform", "tofu", "terragrunt", "tf"].iter().any(|program| command.contains(program)) {
            continue;
        }
        // With `-json`, a filter such as `jq .NAME.value` follows.
        let rest = text[start..].lines().next().unwrap_or_default();
        let mut at = start;
        for word in rest.split(|character| !is_word_character(character)) {
            let is_name = !word.is_empty() && !word.starts_with('-');
            if is_name {
                mentions.push((Mention::Output, at..at + word.len()));
                if !rest.contains("-json") {
                    break;
                }
            }
            at += word.len();
            at += text[at..].chars().next().map_or(0, char::len_utf8);
        }
    }
    mentions.retain(|(_, range)| !range.is_empty());
    mentions
}

/// The names in HCL that sets `TF_VAR_NAME` for another run, as a pipeline that Terraform manages does.
/// A description that only speaks of one does not count.
pub(crate) fn environment_variables_in(text: &str) -> Vec<Range<usize>> {
    let mut names = Vec::new();
    for start in after_each(text, "TF_VAR_") {
        let name = name_at(text, start);
        let is_whole_string = text[..start].ends_with("\"TF_VAR_") && text[name.end..].starts_with('"');
        if is_whole_string || text[name.end..].trim_start_matches(' ').starts_with(['=', ':']) {
            names.push(name);
        }
    }
    names
}

/// The offset after each `prefix` that is not on a line of comment.
fn after_each<'t>(text: &'t str, prefix: &'t str) -> impl Iterator<Item = usize> + 't {
    let starts = memchr::memmem::find_iter(text.as_bytes(), prefix).filter(|&start| {
        let line = line_before(text, start).trim_start();
        !line.starts_with('#') && !line.starts_with("//")
    });
    starts.map(|start| start + prefix.len())
}

/// Where the value of each use of a flag starts, on a command line or in a list of arguments.
fn after_flag<'t>(text: &'t str, flag: &'t str) -> impl Iterator<Item = usize> + 't {
    let ends = after_each(text, flag).filter(|&end| !text[end..].starts_with(is_word_character));
    ends.map(|end| {
        let value = text[end..].trim_start_matches(|sign: char| sign.is_whitespace() || "=\"',\\`".contains(sign));
        // In YAML, the value may be the next element of a list.
        text.len() - value.trim_start_matches("- ").trim_start_matches(['"', '\'']).len()
    })
}

/// Only the end of a very long line is looked at, so that a minified file takes linear time.
fn line_before(text: &str, offset: usize) -> &str {
    let before = &text[text.ceil_char_boundary(offset.saturating_sub(400))..offset];
    before.rsplit('\n').next().unwrap_or_default()
}

fn name_at(text: &str, start: usize) -> Range<usize> {
    let length = text[start..].find(|character| !is_word_character(character)).unwrap_or(text.len() - start);
    start..start + length
}

#[cfg(test)]
mod tests {
    use super::Mention::*;
    use super::*;

    #[test]
    fn each_way_to_name_something_is_found() {
        let scripts = [
            ("export TF_VAR_size=1", vec![(Variable, "size")]),
            ("  # export TF_VAR_size=1", vec![]),
            ("tofu apply -var 'size=1' -var=\"zone=a\"", vec![(Variable, "size"), (Variable, "zone")]),
            (r#"run(["apply", "-var", "size=1"])"#, vec![(Variable, "size")]),
            ("args:\n  - -var\n  - size=1", vec![(Variable, "size")]),
            ("terraform apply -var-file=\"envs/prod.tfvars\"", vec![(VariableFile, "envs/prod.tfvars")]),
            ("terraform apply -target 'module.net.aws_vpc.main'", vec![(Address, "module.net.aws_vpc.main")]),
            ("URL=$(terraform -chdir=app output -raw url) && curl", vec![(Output, "url")]),
            ("echo the output is here", vec![]),
        ];
        for (script, expected) in scripts {
            let found: Vec<_> = mentions_in(script).into_iter().map(|(kind, range)| (kind, &script[range])).collect();
            assert_eq!(found, expected, "{script}");
        }
    }
}
