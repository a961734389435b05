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
pub(super) fn mentions_in_script(file_name: &str, text: &str) -> Vec<(Mention, Range<usize>)> {
    let mut names: Vec<Range<usize>> = after_each(text, "TF_VAR_").map(|start| name_at(text, start)).collect();
    // In `TF_VAR_$name`, the name may come from anywhere in the script.
    if names.iter().any(|name| name.is_empty() && text[name.end..].starts_with(['$', '{', '%', '"', '\''])) {
        names = words_in(text, 0..text.len());
    } else if writes_variables(file_name, text) {
        let is_assigned =
            |name: &Range<usize>| text[name.end..].trim_start_matches(['"', '\\', ' ']).starts_with(['=', ':']);
        names.extend(words_in(text, 0..text.len()).into_iter().filter(is_assigned));
    }
    for start in after_flag(text, "-var") {
        let name = name_at(text, start);
        if text[name.end..].trim_start_matches(['"', '\'']).starts_with('=') {
            names.push(name);
        }
    }
    let mut mentions: Vec<_> = names.into_iter().map(|name| (Mention::Variable, name)).collect();
    mentions.extend(values_of_flag(text, "-var-file").map(|path| (Mention::VariableFile, path)));
    mentions.extend(outputs_and_addresses_in(text));
    mentions.retain(|(_, range)| !range.is_empty());
    mentions
}

/// It is the template of a variable file, or writes one, or gives its text to a pipeline's Terraform step.
fn writes_variables(file_name: &str, text: &str) -> bool {
    let mut lines = after_each(text, ".tfvars").map(|end| line_before(text, end));
    file_name.contains("tfvars")
        || lines.any(|line| line.contains('>') || line.contains("tee "))
        || (text.contains("variables: |") && (text.contains("terraform-") || text.contains("tofu-")))
}

/// What any text, such as a hook of Terragrunt, names after `terraform output`, `-target` or `-replace`.
pub(crate) fn outputs_and_addresses_in(text: &str) -> Vec<(Mention, Range<usize>)> {
    let addresses = values_of_flag(text, "-target").chain(values_of_flag(text, "-replace"));
    let mut mentions: Vec<_> = addresses.map(|address| (Mention::Address, address)).collect();
    for start in after_each(text, " output ").chain(after_each(text, "\"output\",")) {
        let command = line_before(text, start).to_lowercase();
        let runs_terraform = ["terraform", "tofu", "terragrunt"].iter().any(|program| command.contains(program))
            || words_in(&command, 0..command.len()).into_iter().any(|word| command[word].starts_with("tf"));
        if !runs_terraform {
            continue;
        }
        let rest = start..start + line_after(text, start).len();
        let names = words_in(text, rest.clone()).into_iter().filter(|word| !text[word.clone()].starts_with('-'));
        // With `-json`, a filter such as `jq .NAME.value` may follow.
        let count = if text[rest].contains("-json") { usize::MAX } else { 1 };
        mentions.extend(names.take(count).map(|name| (Mention::Output, name)));
    }
    // Generated code may read a module's outputs from its state.
    for start in
        after_each(text, ".outputs.").filter(|&start| line_before(text, start).contains("terraform_remote_state"))
    {
        mentions.push((Mention::Output, name_at(text, start)));
    }
    mentions
}

fn values_of_flag<'t>(text: &'t str, flag: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    after_flag(text, flag).map(|start| {
        let word = line_after(text, start).split(char::is_whitespace).next().unwrap_or_default();
        start..start + word.trim_end_matches(['"', '\'', '\\', ',', ']', ')']).len()
    })
}

fn words_in(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let (mut words, mut at) = (Vec::new(), range.start);
    while let Some(gap) = text[at..range.end].find(is_word_character) {
        let word = name_at(&text[..range.end], at + gap);
        at = word.end;
        words.push(word);
    }
    words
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

fn line_after(text: &str, offset: usize) -> &str {
    text[offset..text.floor_char_boundary(offset + 400)].lines().next().unwrap_or_default()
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
            (r#"run(["tofu", "output", "-raw", "url"])"#, vec![(Output, "url")]),
            ("echo 'size = 1' > a.auto.tfvars", vec![(Variable, "size")]),
            ("printf the output is here", vec![]),
        ];
        for (script, expected) in scripts {
            let found: Vec<_> =
                mentions_in_script("run.sh", script).into_iter().map(|(kind, range)| (kind, &script[range])).collect();
            assert_eq!(found, expected, "{script}");
        }
    }
}
