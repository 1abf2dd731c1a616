//! Compiles the files of variants/ into the binary, so that src/ need not name them.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=variants");
    let mut names = Vec::new();
    for entry in fs::read_dir("variants")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".rules").map(str::to_owned));
    }
    names.sort();

    let include = |file: &str| format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{file}\"))");
    let mut table = String::from("&[\n");
    for name in names {
        let rules = include(&format!("variants/{name}.rules"));
        let rulings_file = format!("variants/{name}.rulings.yaml");
        let rulings = if Path::new(&rulings_file).exists() {
            format!("Some({})", include(&rulings_file))
        } else {
            "None".to_owned()
        };
        writeln!(table, "Bundled {{ name: {name:?}, rules: {rules}, rulings: {rulings} }},")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), table + "]")?;
    Ok(())
}
