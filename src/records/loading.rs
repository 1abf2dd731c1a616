//! The games of a file, and one of them whole, to be played on a board.

use super::reader::Reader;
use super::record::Record;
use super::sheet::{Ply, Sheet, within_depth};
use super::{naming, opening, referee};
use crate::problem::{Code, Error, Problem};
use crate::{rules::Rules, variant::Variant};

pub(crate) struct Collection(Vec<Record>);

pub(crate) struct Recorded {
    pub options: Vec<String>,
    pub position: Option<String>,
    pub sheet: Sheet,
    /// What the record says that the board will not show.
    pub notes: Vec<String>,
}

fn unreadable(message: impl Into<String>, help: &str) -> Error {
    Problem::new(Code::Unreadable, message, help).into()
}

impl Collection {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let games = super::decoding(bytes).and_then(|text| {
            let mut reader = Reader::whole(text);
            std::iter::from_fn(|| reader.record().transpose()).collect::<Result<Vec<_>, _>>()
        });
        let games = games.ok().filter(|games| !games.is_empty());
        games
            .map(Self)
            .ok_or_else(|| unreadable("this holds no game", "give PGN, PDN, a list of moves or a position"))
    }

    /// What tells each game from the others.
    pub fn titles(&self) -> Vec<String> {
        let title = |record: &Record| {
            let players: Vec<_> = ["White", "Black"].iter().filter_map(|tag| record.tag(tag)).collect();
            let opening: Vec<_> = record.moves().take(4).map(|word| word.text.as_str()).collect();
            let lead = if players.is_empty() { opening.join(" ") } else { players.join(" – ") };
            let more = ["Event", "Date", "Result"].iter().filter_map(|tag| record.tag(tag));
            more.filter(|value| !value.starts_with(['?', '*']))
                .fold(lead, |all, next| format!("{all}, {next}"))
        };
        self.0.iter().map(title).collect()
    }

    /// The bundled variant that a game names, unless this one descends from it and begins where the game does.
    pub fn other_variant(&self, index: usize, variant: &Variant) -> Option<Variant> {
        let record = self.0.get(index)?;
        let name = naming::name(variant.loader(), record)?;
        let named = variant.loader().recorded_as(&name)?;
        let start = |variant: &Variant| {
            let (rules, game) = (variant.model(), variant.position_or_start(None).ok()?);
            Some((crate::notation::start_text(rules, &game.setup), rules.first))
        };
        let begins_alike = || record.tag("FEN").is_some() || start(&named) == start(variant);
        (!(variant.descends_from(&name) && begins_alike())).then_some(named)
    }

    /// Its moves are judged only when they are played.
    pub fn game(self, index: usize, variant: &Variant) -> Result<Recorded, Error> {
        let record = self.0.into_iter().nth(index);
        let mut record = record.ok_or_else(|| unreadable("there is no such game", "load the file again"))?;
        settle(&mut record, variant.model());
        if let Some((flaw, line)) = &record.flaw {
            return Err(unreadable(format!("line {line}: {flaw}"), "mend the record"));
        }
        let named = naming::name(variant.loader(), &record);
        // An offshoot may well want to try its parents' games.
        if let Some(name) = named.as_ref().filter(|name| !variant.descends_from(name)) {
            let help = "open the rules of that variant first";
            return Err(unreadable(format!("this is a game of `{name}`, not of `{}`", variant.name()), help));
        }
        let options: Vec<_> =
            record.tag("Options").unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        let (own, position) = (variant.with_options(&options)?, opening::text(&record, variant.model()));
        let (start, dropped) =
            opening::game_at(&own, position.as_deref().unwrap_or("start"), record.words.first())?;
        let moves: Vec<_> =
            record.words.iter().take_while(|word| !word.is_set_up).map(|word| word.text.as_str()).collect();
        // What is no game from its first word on must not replace the one on the board.
        start.clone().play(moves.first().unwrap_or(&"")).map_err(|error| {
            let message = format!("no tag says what game this is, so it is read as {}", own.title());
            let doubt = (named.is_none() && (moves.len() > 1 || !record.tags.is_empty()))
                .then(|| Problem::usage(message, "if it is another, choose that variant first"));
            doubt.into_iter().fold(error, Error::led_by)
        })?;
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
            record
                .has_other_rules(&start.fingerprint())
                .then(|| "It was recorded under other rules.".to_owned()),
            record
                .words
                .get(moves.len())
                .map(|set_up| format!("It is loaded as far as the set-up on line {}.", set_up.line)),
        ];
        let (tags, result) = (record.tags.clone(), result.filter(|result| result != "*"));
        let mut sheet = Sheet { tags, plies: vec![Ply::default()], result };
        sheet.add_line(&record, 0, 0, own.model())?;
        let position = position.map(|_| start.position());
        Ok(Recorded { options, position, notes: notes.into_iter().flatten().collect(), sheet })
    }
}

/// Closing words such as `Black resigns` are kept as a comment.
fn settle(record: &mut Record, rules: &Rules) {
    let all: Vec<_> = record.words.iter().map(|word| word.text.clone()).collect();
    record.settle(rules);
    if record.closing.is_some() {
        let first = record.words.last().map_or(0, |last| last.ordinal + 1);
        record.asides.push((all.len(), format!("{{{}}}", all[first..].join(" "))));
    }
}

fn add_remark(comment: &mut String, remark: &str) {
    let gap = if comment.is_empty() { "" } else { " " };
    comment.extend([gap, remark.trim()]);
}

impl Sheet {
    /// Adds the record's moves as a line that follows the ply `from`.
    fn add_line(&mut self, record: &Record, from: usize, depth: usize, rules: &Rules) -> Result<(), Problem> {
        within_depth(depth)?;
        let (mut asides, mut preface) = (record.asides.iter().peekable(), String::new());
        let (mut parent, mut last) = (from, None);
        for word in record.words.iter().map(Some).chain([None]) {
            while let Some((_, aside)) =
                asides.next_if(|(count, _)| word.is_none_or(|word| *count <= word.ordinal))
            {
                let inside = aside.get(1..aside.len().saturating_sub(1)).unwrap_or_default();
                let remark = match (aside.as_bytes()[0], last) {
                    (b'(', Some(_)) if self.add_variation(inside, parent, depth + 1, rules)? => continue,
                    (b'{', _) => inside,
                    (b';' | b'%', _) => &aside[1..],
                    (b'(', _) | (_, None) => aside,
                    (_, Some(last)) => {
                        let ply: &mut Ply = &mut self.plies[last];
                        ply.signs.extend([" ", aside]);
                        continue;
                    }
                };
                match last.or((depth == 0).then_some(0)) {
                    Some(last) => add_remark(&mut self.plies[last].comment, remark),
                    None => add_remark(&mut preface, remark),
                }
            }
            let Some(word) = word.filter(|word| !word.is_set_up) else { break };
            let index = self.plies.len();
            parent = last.replace(index).unwrap_or(from);
            self.plies[parent].children.push(index);
            let (signs, preface) = (word.marks.matches(['!', '?']).collect(), std::mem::take(&mut preface));
            self.plies.push(Ply { text: word.text.clone(), signs, preface, ..Ply::default() });
        }
        Ok(())
    }

    /// Gives false for words in brackets that are no moves.
    fn add_variation(
        &mut self,
        text: &str,
        from: usize,
        depth: usize,
        rules: &Rules,
    ) -> Result<bool, Problem> {
        let mut reader = Reader::whole(text.as_bytes());
        let Ok(Some(mut record)) = reader.record() else { return Ok(false) };
        settle(&mut record, rules);
        let is_move = |text| crate::notation::is_move_like(rules, text);
        let is_line = record.flaw.is_none()
            && record.words.first().is_some_and(|word| word.follows_number || is_move(&word.text))
            && matches!(reader.record(), Ok(None));
        if is_line {
            self.add_line(&record, from, depth, rules)?;
        }
        Ok(is_line)
    }
}
