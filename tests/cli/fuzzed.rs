//! Inputs that fuzzing found, reduced.

use super::*;

#[test]
fn a_forbidden_name_is_renamed_once() {
    for (before, after) in
        [("output \"a b\" extra {", "output \"a_b\" extra {"), ("output \"m²\" {", "output \"m_\" {")]
    {
        let tree = Tree::with(&[("main.tf", &format!("{before}\n  value = 1\n}}\n"))]);
        tree.run("apply --codemod reserved-names --from 0.11").ends(1, &["1 changed: 1 fix"]);
        assert!(tree.read("main.tf").starts_with(after), "{}", tree.read("main.tf"));
    }
}
