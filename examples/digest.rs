//! Turns the output of `terraform providers schema -json` into a digest, for `scripts/update-schemas`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::io::read_to_string(std::io::stdin())?;
    print!("{}", tfmod::internals::digest(&json)?);
    Ok(())
}
