//! The position at which a record begins, or from which it goes on after a set-up.

use super::record::{Record, Word};
use crate::problem::{Error, Source, Span, wording};
use crate::rules::{FIRST_EDITION, Field, Rules};
use crate::variant::{Game, Variant};

/// The position as the record gives it, unless it is just the start of a new game.
pub fn text(record: &Record, rules: &Rules) -> Option<String> {
    let field = |tag: &str| Some(format!(" {}={}", tag.to_lowercase(), record.tag(tag)?.replace(' ', "")));
    let has_editions = rules.newest_edition() > FIRST_EDITION;
    let deal: String = ["Seed", "Draws"]
        .into_iter()
        .filter(|_| rules.has_chance || !rules.zones.is_empty())
        .chain(has_editions.then_some("Edition"))
        .filter_map(field)
        .collect();
    record
        .tag("FEN")
        .or((has_editions || !deal.is_empty()).then_some("start"))
        .map(|position| format!("{position}{deal}"))
}

/// The game at a record's position, with a note if anything of that was dropped. `next` is the move that follows.
pub fn game_at(variant: &Variant, text: &str, next: Option<&Word>) -> Result<(Game, Option<String>), Error> {
    // PDN may leave open who is to move, which the first move then shows.
    if let Some((rest, next)) = text.strip_prefix("?:").zip(next) {
        let with_turn =
            |player: &crate::rules::Player| variant.position(&format!("{}:{rest}", player.letter)).ok();
        let allows =
            |game: &Game| game.clone().play_one(&Span::whole(&Source::new("moves", &next.text))).is_ok();
        if let Some(game) = variant.model().players.iter().filter_map(with_turn).find(allows) {
            return Ok((game, None));
        }
    }
    match variant.position(text) {
        Ok(game) => Ok((game, None)),
        Err(error) => without_stale_rights(variant, text).map(|(game, note)| (game, Some(note))).ok_or(error),
    }
}

/// `B::` only passes the turn.
pub fn after_set_up(game: &Game, text: &str, next: Option<&Word>) -> Result<(Game, Option<String>), Error> {
    let players = &game.variant.model().players;
    let is_named =
        |player: &crate::rules::Player| text.trim().eq_ignore_ascii_case(&format!("{}::", player.letter));
    let Some(player) = players.position(is_named) else { return game_at(&game.variant, text, next) };
    let mut setup = game.setup.clone();
    setup.actor = player;
    Ok((game.variant.game_at(setup, &Span::whole(&Source::new("position", text)))?, None))
}

/// Programs that set a position up often leave the rights to castle as they were, and the en passant square.
fn without_stale_rights(variant: &Variant, text: &str) -> Option<(Game, String)> {
    let rules = variant.model();
    let mut words: Vec<_> = text.replace('|', " | ").split_whitespace().map(str::to_owned).collect();
    let (mut rights, mut board_start) = (Vec::new(), 0);
    for (index, word) in words.iter_mut().enumerate() {
        board_start = if word == "|" { index + 1 } else { board_start };
        let field = index.checked_sub(board_start + 1).and_then(|place| rules.notation.fields.get(place));
        let own: Vec<_> = match field {
            Some(&Field::Tag(tag)) => {
                let letters = crate::notation::tag_letters(rules, tag);
                let letters = letters.chars();
                let is_known = word.chars().all(|letter| letters.clone().any(|known| known == letter));
                letters.filter(|&letter| is_known && word.contains(letter)).map(String::from).collect()
            }
            Some(&Field::Mark(mark)) if rules.marks[mark].fleeting && rules.board.named(word).is_some() => {
                vec![word.clone()]
            }
            _ => continue,
        };
        if !own.is_empty() {
            "-".clone_into(word);
        }
        rights.extend(own.into_iter().map(|right| (index, right)));
    }
    let (mut game, mut dropped) = (variant.position(&words.join(" ")).ok()?, Vec::new());
    for (index, right) in rights {
        let mut tried = words.clone();
        tried[index] = format!("{}{right}", words[index].trim_start_matches('-'));
        match variant.position(&tried.join(" ")) {
            Ok(valid) => (game, words) = (valid, tried),
            Err(_) => dropped.push(right),
        }
    }
    let dropped = wording::quoted_list(&dropped, "and");
    Some((
        game,
        format!("Its position has stale rights, which the pieces no longer have: {dropped} dropped."),
    ))
}
