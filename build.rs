//! Compiles the files of variants/ into the binary, so that src/ need not name them.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=variants");
    let include = |file: &str| format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{file}\"))");
    let mut table = String::from("vec![\n");
    for (folder, is_frame) in [("variants", false), ("variants/frames", true)] {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)? {
            names.extend(entry?.file_name().to_string_lossy().strip_suffix(".rules").map(str::to_owned));
        }
        names.sort();
        for name in names {
            let (rules, rulings) =
                (include(&format!("{folder}/{name}.rules")), format!("{folder}/{name}.rulings.yaml"));
            let rulings = if Path::new(&rulings).exists() {
                format!("Some({})", include(&rulings))
            } else {
                "None".to_owned()
            };
            writeln!(table, "Bundled::new({name:?}, {is_frame}, {rules}, {rulings}),")?;
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), table + "]")?;

    let mut names = Vec::new();
    for entry in fs::read_dir("variants/import")? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    let row = |name: &String| format!("({name:?}, {}),\n", include(&format!("variants/import/{name}")));
    let rows: String = names.iter().map(row).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("import.rs"), format!("&[\n{rows}]"))?;
    Ok(())
}
