//! `replay` and `record`.

use overrule::Replayed;
use serde_json::json;

use crate::{
    Answer,
    arguments::{Line, Named, Replay},
    output::{self, Output},
    work,
};

pub fn record(named: &Named, line: &Line, output: &Output) -> Answer {
    let record = named.load()?.record(line.position.as_deref(), line.play.as_deref().unwrap_or_default())?;
    output.line(&record);
    output.json(&json!({ "record": record }));
    Ok(true)
}

/// Each game is printed as it is checked, so that a file may be of any length.
pub fn replay(arguments: &Replay, output: &Output) -> Answer {
    let mut replay = overrule::Replay::default();
    replay.loader = crate::loader();
    replay.variant = arguments
        .variant
        .as_ref()
        .map(|name| crate::loader().load(name)?.with_options(&arguments.options.set))
        .transpose()?;
    (replay.options, replay.against) = (arguments.options.set.clone(), arguments.against.clone());
    let (compares, mut errors) = (!arguments.against.is_empty(), Vec::new());
    let (mut games, mut shown, mut faulty, mut affected) = (0_u64, 0_u64, 0_u64, 0_u64);
    let mut visit = |game: Replayed| {
        games += 1;
        faulty += u64::from(game.error.is_some() && game.affected.is_none());
        affected += u64::from(game.affected.is_some());
        if game.error.as_ref().is_some_and(|error| error.is_bad_input) {
            output.fail();
        }
        if !compares || game.affected.is_some() || game.error.is_some() {
            output.line(&game);
            output.json_part(format_args!("{}{}", if shown == 0 { "" } else { "," }, json!(game)));
            shown += 1;
        }
    };
    output.json_part(r#"{"games":["#);
    for path in &arguments.files {
        if let Err(error) = work::on_threads(arguments.threads, || replay.file(path, &mut visit)) {
            output.tell_error(&error);
            output.fail();
            errors.extend_from_slice(error.problems());
        }
    }
    let ok = faulty + affected == 0 && errors.is_empty();
    let affected = if compares { format!(", affected: {affected}") } else { String::new() };
    output.line(format!("games: {games}, with errors: {faulty}{affected}"));
    output
        .json_part(format_args!(r#"],"ok":{ok},"checked":{games},"errors":{}}}"#, output::problems(&errors)));
    Ok(ok)
}
