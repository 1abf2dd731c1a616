//! `new`, `fmt` and `completions`.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use overrule::{Error, Problem};
use serde_json::json;

use crate::{Answer, arguments::Arguments, output::Output};

#[derive(Args)]
pub struct New {
    /// The new variant's name, perhaps after a folder
    name: PathBuf,
    /// Its parent: a bundled variant's name, or the path of a .rules file
    #[arg(long, value_name = "VARIANT")]
    from: String,
    /// Add a piece that moves as this Betza notation says, as in wizard=FC; may be repeated
    #[arg(long = "piece", value_name = "NAME=BETZA")]
    pieces: Vec<String>,
}

#[derive(Args)]
pub struct Fmt {
    /// Rules files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file would change
    #[arg(long)]
    check: bool,
}

pub fn new(arguments: &New, output: &Output) -> Answer {
    let [rules, rulings] = crate::loader()
        .load(&arguments.from)?
        .write_offshoot_with(&arguments.name, &arguments.pieces)?
        .map(|path| path.display().to_string());
    output.line(format!("wrote {rules} and {rulings}"));
    output.json(&json!({ "rules": rules, "rulings": rulings }));
    Ok(true)
}

pub fn fmt(arguments: &Fmt, output: &Output) -> Answer {
    let format = |path: &PathBuf| {
        let is_tidy = overrule::format_file(path, !arguments.check)?;
        if !is_tidy {
            output.line(format!(
                "{} {}",
                if arguments.check { "would change" } else { "changed" },
                path.display()
            ));
        }
        Ok((!is_tidy).then(|| path.display().to_string()))
    };
    let changed: Vec<_> = Error::gather(arguments.files.iter().map(format))?.into_iter().flatten().collect();
    let ok = !arguments.check || changed.is_empty();
    output.json(&json!({ "ok": ok, "changed": changed }));
    Ok(ok)
}

pub fn completions(shell: Option<Shell>, output: &Output) -> Answer {
    let shell = shell.or_else(Shell::from_env).ok_or_else(|| {
        Problem::usage("cannot tell which shell this is", "name it: bash, elvish, fish, powershell or zsh")
    })?;
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "overrule", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.line(&script);
    output.json(&json!({ "script": script }));
    Ok(true)
}
