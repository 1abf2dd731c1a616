//! One game out of a record, to be played on a board.

use super::reader::Reader;
use super::{naming, opening, referee};
use crate::problem::{Code, Error, Problem};
use crate::variant::Variant;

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
    let mut record = record
        .ok_or_else(|| unreadable("this holds no game".to_owned(), "give PGN, PDN or a list of moves"))?;
    record.settle(variant.model());
    if let Some((flaw, line)) = &record.flaw {
        return Err(unreadable(format!("line {line}: {flaw}"), "mend the record"));
    }
    let named = naming::name(variant.loader(), &record);
    // An offshoot may well want to try its parents' games.
    if let Some(name) = named.as_ref().filter(|name| !variant.descends_from(name)) {
        let help = "choose that variant first";
        return Err(unreadable(format!("this is a game of `{name}`, not of `{}`", variant.name()), help));
    }
    let options: Vec<_> =
        record.tag("Options").unwrap_or_default().split_whitespace().map(str::to_owned).collect();
    let (own, position) = (variant.with_options(&options)?, opening::text(&record, variant.model()));
    let (start, dropped) =
        opening::game_at(&own, position.as_deref().unwrap_or("start"), record.words.first())?;
    let moves: Vec<_> =
        record.words.iter().take_while(|word| !word.is_set_up).map(|word| word.text.clone()).collect();
    // What is no game from its first word on must not replace the one on the board.
    start.clone().play(moves.first().map_or("", String::as_str))?;
    let mut end = start.clone();
    let end = if end.play(&moves.join(" ")).is_ok() { &end } else { &start };
    let result = referee::scores_given(&record, Some(end)).into_iter().next().map(|(_, result)| result);
    let is_parents = |name: &String| {
        variant.loader().recorded_as(name).map_or(name != own.name(), |named| named.name() != own.name())
    };
    let notes = [
        dropped,
        record.damage(&start),
        super::language::two_readings(&record, &start),
        named
            .filter(is_parents)
            .map(|name| format!("It is a game of {name}, and is played here as {}.", own.name())),
        record.has_other_rules(&start.fingerprint()).then(|| "It was recorded under other rules.".to_owned()),
        record
            .words
            .get(moves.len())
            .map(|set_up| format!("It is loaded as far as the set-up on line {}.", set_up.line)),
        result.filter(|result| result != "*").map(|result| format!("Its recorded result is {result}.")),
    ];
    let position = position.map(|_| start.position());
    Ok(Recorded { options, position, notes: notes.into_iter().flatten().collect(), moves })
}
