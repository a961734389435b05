//! Why the names and options that a user gives make no run.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum SelectionError {
    #[error("there is no codemod `{name}`")]
    UnknownCodemod {
        name: String,
        #[help]
        help: String,
    },
    #[error("`{codemod}` has no option `{key}`")]
    UnknownOption {
        codemod: String,
        key: String,
        #[help]
        help: String,
    },
    #[error("`{value}` is not a value of `{option}`")]
    UnknownChoice {
        option: String,
        value: String,
        #[help]
        help: String,
    },
    #[error("`{codemod}` needs a value for its option `{key}`")]
    #[diagnostic(help("Pass `--set {codemod}.{key}=VALUE`."))]
    MissingOption { codemod: String, key: String },
    #[error("`{codemod}` cannot run with these options: {}", reason.escape_debug())]
    #[diagnostic(help("`tfmod explain {codemod}` shows its options."))]
    UnfitOptions { codemod: String, reason: String },
}
