"""What the scripts that study provider releases share. docs/new-provider-major.md says how they are used."""
