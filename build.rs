fn main() {
    // The catalogue is embedded, so a new or edited codemod must rebuild the crate.
    println!("cargo::rerun-if-changed=codemods");
}
