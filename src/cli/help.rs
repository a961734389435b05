//! Lays out `tfmod --help` by job, with an example of each command.

use std::fmt::Write;

use clap::Command;

/// Each heading, with an example of each of its commands. An example starts with the command's name.
const JOBS: &[(&str, &[&str])] = &[
    (
        "Upgrade and clean up",
        &[
            "status",
            "check --codemod aws-v6",
            "apply --codemod aws-v6 --dry-run",
            "bump terraform-aws-modules/vpc/aws 6.0.0",
            "upgrade-module terraform-aws-modules/eks/aws 21.0.0",
            "breaking --since v1.4.0",
        ],
    ),
    (
        "Refactor, with the same plan afterwards",
        &[
            "rename aws_vpc.main core",
            "move aws_sqs_queue.jobs --to modules/queue",
            "remove aws_sqs_queue.jobs --cascade",
            "extract aws_instance.web.instance_type var.size",
            "expose var.retention --module modules/bucket",
            "toggle aws_eip.edge var.public",
            "for-each aws_iam_user.all",
        ],
    ),
    ("Work from a plan or a state", &["infer-moves plan.json", "prune --state prod.tfstate"]),
    (
        "Read and edit values",
        &[
            "get 'aws_instance.*.ami'",
            "set 'aws_instance.*.monitoring' true",
            "find 'lookup($MAP, $KEY)'",
            "rewrite 'lookup($MAP, $KEY)' '$MAP[$KEY]'",
        ],
    ),
    ("Codemods and setup", &["list", "explain aws-v6", "test .tfmod/codemods", "completions bash", "lsp"]),
];

pub(super) fn by_job(mut tfmod: Command) -> Command {
    let styles = tfmod.get_styles().clone();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let width = tfmod.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or_default();
    let mut commands = String::new();
    for (job, examples) in JOBS {
        let _ = writeln!(commands, "{heading}{job}:{heading:#}");
        for example in *examples {
            let name = example.split(' ').next().unwrap_or_default();
            let about = tfmod.find_subcommand(name).and_then(Command::get_about).cloned().unwrap_or_default();
            let _ = writeln!(commands, "  {literal}{name:width$}{literal:#}  {about}");
            if name != *example {
                let _ = writeln!(commands, "  {:width$}    tfmod {example}", "");
            }
            tfmod = tfmod.mut_subcommand(name, |command| command.after_help(format!("Example: tfmod {example}")));
        }
        commands.push('\n');
    }
    let options = format!("{heading}Options:{heading:#}\n{{options}}");
    tfmod.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{commands}{options}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::commands::Cli;

    #[test]
    fn each_command_has_a_job_and_an_example_that_parses() {
        let mut listed = Vec::new();
        for example in JOBS.iter().flat_map(|(_, examples)| *examples) {
            let words = shlex::split(&format!("tfmod {example}")).unwrap();
            Cli::command().try_get_matches_from(&words).unwrap();
            listed.push(words[1].clone());
        }
        let mut all: Vec<String> =
            Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect();
        listed.sort();
        all.sort();
        assert_eq!(listed, all);
    }
}
