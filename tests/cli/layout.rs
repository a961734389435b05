//! A file that `terraform fmt` would have left alone stays that way, and no other is laid out.

use super::*;

const SETTINGS: &str = r#"locals {
  size = 1
  zone = 2
}
"#;

/// Enough formatted blocks that the file is checked in several parts.
fn many_blocks() -> String {
    (0..100).map(|number| format!("\noutput \"o{number}\" {{\n  value = {number}\n}}\n")).collect()
}

fn renamed(text: &str, rename: &str) -> String {
    let tree = Tree::with(&[("main.tf", text)]);
    tree.run(&format!("rename {rename}")).ends(0, &["1 changed"]);
    tree.read("main.tf")
}

#[test]
fn a_long_formatted_file_stays_formatted() {
    let text = SETTINGS.to_owned() + &many_blocks();
    let expected = text.replace("size =", "capacity =").replace("zone =", "zone     =");
    assert_eq!(renamed(&text, "local.size capacity"), expected);
}

#[test]
fn one_wrong_blank_far_from_the_edit_shows_that_a_file_was_not_formatted() {
    let text = SETTINGS.to_owned() + &many_blocks().replace("value = 99", "value  = 99");
    assert_eq!(renamed(&text, "local.size capacity"), text.replace("size =", "capacity ="));
}

#[test]
fn comments_after_blocks_of_one_line_keep_their_column() {
    let text = r#"variable "a" {}    # first
variable "size" {} # second
variable "b" {}    # third
"#;
    let expected = r#"variable "a" {}        # first
variable "capacity" {} # second
variable "b" {}        # third
"#;
    assert_eq!(renamed(text, "var.size capacity"), expected);
}

#[test]
fn comments_that_were_not_lined_up_move_only_beside_an_edit() {
    let text = r#"locals {
  size = 1 # first
  zone = 22 # second

  left = 1 # third
  over = 22 # fourth
}
"#;
    let expected = r#"locals {
  capacity = 1  # first
  zone     = 22 # second

  left = 1 # third
  over = 22 # fourth
}
"#;
    assert_eq!(renamed(text, "local.size capacity"), expected);
}
