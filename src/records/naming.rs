//! Which variant a record is a game of.

use super::record::Record;
use crate::problem::{Code, Error, Problem, wording};
use crate::variant::{Loader, Variant};

/// The tags that say it.
pub const TAGS: [&str; 2] = ["Variant", "GameType"];

/// What the record calls its game.
pub fn name(loader: Loader, record: &Record) -> Option<String> {
    let number = record.tag("GameType").and_then(|value| value.split(',').next());
    let game_type = number.map(|number| format!("GameType {}", number.trim()));
    let Some(name) = record.tag("Variant") else { return game_type };
    // Draughts sites too call their main game "Standard".
    let means_the_type = |game_type: &String| {
        loader.recorded_as(name).is_some_and(|other| {
            !other.descends_from(game_type) && other.aliases().any(|alias| alias.eq_ignore_ascii_case(name))
        })
    };
    Some(game_type.filter(means_the_type).unwrap_or_else(|| name.to_owned()))
}

/// The variant by which a game is checked, and a note if that is not the one which the record or the user names.
pub fn variant(
    loader: Loader,
    record: &Record,
    given: Option<&Variant>,
) -> Result<(Variant, Option<String>), Error> {
    let Some(name) = name(loader, record) else {
        let missing = || Problem::usage("the record names no variant", "say which it is with --variant");
        return Ok((given.ok_or_else(missing)?.clone(), None));
    };
    // A user's offshoot may well want to try its parents' games.
    if let Some(given) = given.filter(|given| !given.is_bundled() && given.descends_from(&name)) {
        return Ok((given.clone(), None));
    }
    // A record may come from anywhere, so its name is never taken for a path.
    match (loader.recorded_as(&name), given) {
        (Some(bundled), None) => Ok((bundled, None)),
        (Some(bundled), Some(given)) if given.is_bundled() && given.name() == bundled.name() => {
            Ok((given.clone(), None))
        }
        (Some(bundled), Some(given)) if given.is_bundled() => {
            let note = format!(
                "It is checked as {}, which its tag names, and not as {}.",
                bundled.name(),
                given.name()
            );
            Ok((bundled, Some(note)))
        }
        (_, Some(given)) if !given.is_bundled() || record.fingerprint().is_some() => {
            Ok((given.clone(), Some(format!("Its tag names {name}, but it is checked as {}.", given.name()))))
        }
        _ => {
            let help = wording::suggest(
                &name,
                Variant::bundled(),
                "give its rules file with --variant, or take the tag out",
            );
            Err(Problem::new(Code::UnknownVariant, format!("no bundled variant is called `{name}`"), help)
                .into())
        }
    }
}
