//! One game out of a record, to be played on a board.

use super::{reader::Reader, referee};
use crate::{Code, Error, Problem, Variant};

pub struct Recorded {
    pub options: Vec<String>,
    pub position: Option<String>,
    pub moves: Vec<String>,
    /// What the record says that the board will not show.
    pub notes: Vec<String>,
}

pub fn first_game(text: &str, variant: &Variant) -> Result<Recorded, Error> {
    let unreadable = |message: String, help: &str| Error::from(Problem::new(Code::Unreadable, message, help));
    let record = Reader::new(text.as_bytes()).record().ok().flatten();
    let record = record
        .ok_or_else(|| unreadable("this holds no game".to_owned(), "give PGN, PDN or a list of moves"))?;
    if let Some((flaw, line)) = record.flaw {
        return Err(unreadable(format!("line {line}: {flaw}"), "mend the record"));
    }
    let named = record.tag("Variant");
    let bundled = named.and_then(Variant::recorded_as);
    let is_of =
        |own: &str| named == Some(own) || bundled.as_ref().is_some_and(|bundled| bundled.name() == own);
    // An offshoot may well want to try its parents' games.
    if let Some(name) = named.filter(|_| !variant.lineage_names().any(is_of)) {
        return Err(unreadable(
            format!("this is a game of `{name}`, not of `{}`", variant.name()),
            "choose that variant first",
        ));
    }
    let options: Vec<_> =
        record.tag("Options").unwrap_or_default().split_whitespace().map(str::to_owned).collect();
    let (own, position) =
        (variant.with_options(&options)?, referee::opening(&record, !variant.model().zones.is_empty()));
    // What is no game from its first word on must not replace the one on the board.
    let start = own.position(position.as_deref().unwrap_or("start"))?;
    start.clone().play(record.moves.first().map_or("", |(text, _)| text))?;
    let notes = [
        record.damage(&start),
        super::language::two_readings(&record, &start),
        named
            .filter(|_| !is_of(own.name()))
            .map(|name| format!("It is a game of {name}, and is played here as {}.", own.name())),
        record.has_other_rules(&own.fingerprint()).then(|| "It was recorded under other rules.".to_owned()),
        record
            .result
            .as_ref()
            .filter(|result| *result != "*")
            .map(|result| format!("Its recorded result is {result}.")),
    ];
    Ok(Recorded {
        options,
        position,
        notes: notes.into_iter().flatten().collect(),
        moves: record.moves.into_iter().map(|(text, _)| text).collect(),
    })
}
