//! A variant as the engine knows it: a value for every key, after inheritance.

use std::collections::BTreeMap;

use minijinja::{Environment, context, value::Serde};

use super::glossary::{Glossary, Key, Piece, Sort};
use super::{Refusal, ini::Section, value::Value};
use crate::problem::{Span, wording};

const MOST_REFUSALS: usize = 20;

#[derive(Clone)]
pub struct Definition {
    pub values: BTreeMap<String, Value>,
    /// The letter and the Betza notation of each piece that is in the game, by its key.
    pub pieces: BTreeMap<String, (char, String)>,
    /// What could not be read. A child that gives the key again is rid of it.
    pub refusals: Vec<Refusal>,
    /// Where each key was last given in the user's file.
    pub places: BTreeMap<String, Span>,
}

impl Definition {
    pub fn new(glossary: &Glossary) -> Self {
        let values = glossary.keys.iter().filter_map(|key| Some((key.key.clone(), Value::default_of(key)?)));
        Self {
            values: values.collect(),
            pieces: BTreeMap::new(),
            refusals: Vec::new(),
            places: BTreeMap::new(),
        }
    }

    /// The keys take effect in the engine's order, whatever their order in the section.
    pub fn extended(mut self, glossary: &Glossary, section: &Section, is_built_in: bool) -> Self {
        self.refusals.retain(|refusal| section.entry(&refusal.key).is_none());
        let mut known = glossary.ignored.clone();
        let mut apply = |key: String, change: &dyn Fn(&mut Self, &str) -> Result<(), String>| {
            if let Some((name, value)) = section.entry(&key) {
                self.places.extend((!is_built_in).then(|| (key.clone(), name.through(value))));
                if let Err(reason) = change(&mut self, value.text()) {
                    self.refusals.push(Refusal::new(&key, reason));
                }
            }
            known.push(key);
        };
        for piece in &glossary.pieces {
            apply(piece.key.clone(), &|this, text| this.set_piece(glossary, piece, text));
            for key in glossary.region_keys(piece) {
                apply(key.clone(), &|this, text| this.store(&key, Sort::Squares, &[], text));
            }
        }
        for key in glossary.keys.iter().filter(|key| is_built_in || !key.internal) {
            apply(key.key.clone(), &|this, text| this.set(glossary, key, text));
        }
        let unknown = section.entries.iter().filter(|(key, _)| !known.iter().any(|it| it == key.text()));
        for (key, _) in unknown.take(MOST_REFUSALS) {
            let help =
                wording::suggest(key.text(), known.iter().map(String::as_str), "the engine would skip it");
            self = self.refused(key, format!("there is no such key; {help}"));
        }
        let reason = "this line is not of the form `key = value`";
        section.strays.iter().fold(self, |this, line| this.refused(line, reason.to_owned()))
    }

    /// Each such word is kept once, and no more of them than a reader would go through.
    pub fn refused(mut self, word: &Span, reason: String) -> Self {
        if self.refusals.len() < MOST_REFUSALS && self.refusals.iter().all(|known| known.key != word.text()) {
            self.places.insert(word.text().to_owned(), word.clone());
            self.refusals.push(Refusal::new(word.text(), reason));
        }
        self
    }

    pub fn piece_with(&self, letter: char) -> Option<String> {
        let mut pieces = self.pieces.iter();
        pieces.find(|(_, (known, _))| known.eq_ignore_ascii_case(&letter)).map(|(key, _)| key.clone())
    }

    fn remove_piece(&mut self, glossary: &Glossary, piece: &str) {
        self.pieces.remove(piece);
        for key in glossary.keys.iter().filter(|key| key.forgets) {
            if let Some(Value::List(pieces)) = self.values.get_mut(&key.key) {
                pieces.retain(|known| known != piece);
            }
        }
    }

    fn set_piece(&mut self, glossary: &Glossary, piece: &Piece, text: &str) -> Result<(), String> {
        if text == "-" {
            self.remove_piece(glossary, &piece.key);
            return Ok(());
        }
        let (letter, betza) = text.split_once(':').unwrap_or((text, &piece.betza));
        let letter = letter.parse().ok().filter(char::is_ascii_alphabetic);
        let letter = letter.ok_or_else(|| format!("`{text}` is not a letter, or `-`"))?;
        if text.contains(':') && !piece.takes_betza {
            return Err("this piece has its own moves, so it takes only a letter".to_owned());
        }
        if let Some(earlier) = self.piece_with(letter) {
            self.remove_piece(glossary, &earlier);
        }
        self.pieces.insert(piece.key.clone(), (letter.to_ascii_uppercase(), betza.trim().to_owned()));
        for key in piece.joins_with_e.iter().filter(|_| betza.contains('e')) {
            if let Some(Value::List(pieces)) = self.values.get_mut(key) {
                pieces.push(piece.key.clone());
            }
        }
        Ok(())
    }

    fn set(&mut self, glossary: &Glossary, key: &Key, text: &str) -> Result<(), String> {
        let store = |this: &mut Self, name: &str, text: &str| match glossary.key(name) {
            Some(Key { sort: Some(sort), values, .. }) => this.store(name, *sort, values, text),
            _ => Ok(()),
        };
        key.sets.iter().chain([&key.key]).try_for_each(|name| store(self, name, text))?;
        key.derives.iter().try_for_each(|(name, template)| {
            let values = context!(..minijinja::Value::from(Serde(&self.values)));
            let text = Environment::new().render_str(template, values).map_err(|error| error.to_string())?;
            store(self, name, text.trim())
        })
    }

    fn store(&mut self, key: &str, sort: Sort, words: &[String], text: &str) -> Result<(), String> {
        match (Value::read(sort, words, text, &|letter| self.piece_with(letter))?, self.values.get_mut(key)) {
            (Value::Map(new), Some(Value::Map(old))) => old.extend(new),
            (value, _) => drop(self.values.insert(key.to_owned(), value)),
        }
        Ok(())
    }
}
