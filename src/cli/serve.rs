//! `serve`.

use std::path::PathBuf;

use clap::Args;
use overrule::Workbench;
use serde_json::json;

use crate::{Answer, arguments::Options, output::Output};

#[derive(Args)]
pub struct Serve {
    /// A bundled variant's name, or the path of a .rules file [default: choose on the page]
    variant: Option<String>,
    #[command(flatten)]
    options: Options,
    /// The port on 127.0.0.1; with 0, any that is free
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// The file that rulings are saved to [default: the one beside the rules]
    #[arg(long, value_name = "FILE")]
    rulings: Option<PathBuf>,
}

pub fn serve(arguments: &Serve, output: &Output) -> Answer {
    let mut workbench = Workbench::default();
    (workbench.variant, workbench.options) = (arguments.variant.clone(), arguments.options.set.clone());
    (workbench.port, workbench.rulings, workbench.loader) =
        (arguments.port, arguments.rulings.clone(), crate::loader());
    workbench.serve(|address| {
        output.line(format!("the workbench is at {address}\nopen that in a browser; Ctrl-C ends"));
        output.json(&json!({ "address": address }));
    })?;
    Ok(true)
}
