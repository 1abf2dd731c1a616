//! `snapshot`.

use std::path::Path;

use overrule::{Error, Problem, Variant};
use serde_json::json;

use crate::{Answer, arguments::Snapshot, output::Output};

pub fn snapshot(arguments: &Snapshot, output: &Output) -> Answer {
    let (variant, line) = (arguments.named.load()?, &arguments.line);
    let path = variant.snapshots_file(arguments.file.as_deref())?;
    if let Some(name) = &arguments.add {
        let moves = line.play.as_deref().unwrap_or_default();
        variant.add_snapshot(Some(&path), name, line.position.as_deref(), moves, arguments.depth)?;
        output.line(format!("saved in {}", path.display()));
    } else if line.position.is_some()
        || line.play.is_some()
        || !arguments.named.options.set.is_empty()
        || !path.exists()
    {
        let message = if path.exists() {
            "a position and options are only for a new snapshot".to_owned()
        } else {
            format!("there is no {}", path.display())
        };
        return Err(Problem::usage(message, "take a snapshot with --add NAME").into());
    } else if arguments.accept {
        accept(&variant, arguments.file.as_deref(), output)?;
    }
    let tally = variant.check_snapshots(arguments.file.as_deref())?;
    if tally.passed + tally.failed == 0 {
        let help = "take one with --add NAME";
        return Err(Problem::usage(format!("{} holds no snapshot", path.display()), help).into());
    }
    tally.failures.iter().for_each(|failure| output.line(format!("{failure}\n")));
    output.line(format!("snapshots: {} the same, {} different", tally.passed, tally.failed));
    output.json(&json!({ "ok": tally.failed == 0, "snapshots": tally }));
    Ok(tally.failed == 0)
}

pub fn accept(variant: &Variant, file: Option<&Path>, output: &Output) -> Result<(), Error> {
    let changed = variant.check_snapshots(file)?.failures;
    let accepted = variant.accept_snapshots(file)?;
    for snapshot in changed.into_iter().filter(|snapshot| accepted.contains(&snapshot.id)) {
        output.line(format!(
            "accepted {}:\n    {}",
            snapshot.id.escape_debug(),
            snapshot.differences.join("\n    ")
        ));
    }
    Ok(())
}
