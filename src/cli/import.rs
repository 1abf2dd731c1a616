//! `import`.

use std::path::PathBuf;

use clap::Args;
use overrule::{Imported, Problem};
use serde_json::json;

use crate::{Answer, output, output::Output};

#[derive(Args)]
pub struct Import {
    /// A file of definitions, such as variants.ini
    file: PathBuf,
    /// The variants to import [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Where to write them; it is made if need be, and nothing in it is overwritten
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

pub fn import(arguments: &Import, output: &Output) -> Answer {
    let (import, folder) =
        (overrule::Import::read(crate::loader(), &arguments.file, &arguments.names)?, &arguments.output);
    std::fs::create_dir_all(folder).map_err(|error| {
        let message = format!("cannot make the folder {}: {error}", folder.display());
        Problem::usage(message, "give a folder that is yours to write in")
    })?;
    let variants = import.write(folder)?;
    for variant in &variants {
        output.warn(&variant.problems);
        variant.file.iter().for_each(|file| output.line(format!("wrote {}", file.display())));
    }
    let written = variants.iter().filter(|variant| variant.file.is_some()).count();
    output.line(format!("imported {written} of {}", variants.len()));
    let entry = |Imported { name, file, unsupported, problems, .. }: &Imported| {
        let file = file.as_ref().map(|file| file.display().to_string());
        json!({ "name": name, "file": file, "unsupported": unsupported, "problems": output::problems(problems) })
    };
    let ok = written == variants.len();
    output.json(&json!({ "ok": ok, "variants": Vec::from_iter(variants.iter().map(entry)) }));
    Ok(ok)
}
