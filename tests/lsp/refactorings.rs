//! Refactorings as code actions.

use crate::editor::Editor;
use crate::{MODERN, repository};

const MAIN: &str = r#"variable "spare" {}

locals {
  names = ["ana", "bo"]
  input = "taken"
}

resource "terraform_data" "user" {
  count = length(local.names)
  input = local.names[count.index]
}

resource "terraform_data" "site" {
  input = "${upper("eu")}-${local.input}"
}
"#;

const FILES: [(&str, &str); 3] = [("versions.tf", MODERN), ("main.tf", MAIN), ("terraform.tfvars", "spare = 1\n")];

#[test]
fn count_becomes_for_each_as_with_the_command() {
    let twin = repository(&FILES);
    assert_eq!(twin.run("for-each terraform_data.user").code, 0);
    for marked in ["‹count =", "\"‹user\""] {
        let tree = repository(&FILES);
        let mut editor = Editor::start(&tree);
        editor.act("main.tf", marked, "refactor.rewrite").unwrap();
        editor.assert_same_as(&twin);
    }
}
