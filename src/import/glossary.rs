//! What the engine's keys, pieces and built-in variants are, as variants/import tells it.

use serde::Deserialize;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/import.rs"));

/// The text of those files whose names end so, in the order of their names.
pub fn text(ending: &str) -> String {
    FILES.iter().filter(|(name, _)| name.ends_with(ending)).map(|(_, text)| *text).collect()
}

/// keys.yaml explains each part.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glossary {
    pub pieces: Vec<Piece>,
    pub piece_regions: Vec<String>,
    pub keys: Vec<Key>,
    pub ignored: Vec<String>,
    pub parents: Vec<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub key: String,
    #[serde(default)]
    pub betza: String,
    #[serde(default)]
    pub takes_betza: bool,
    #[serde(default)]
    pub joins_with_e: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub key: String,
    #[serde(rename = "type")]
    pub sort: Option<Sort>,
    #[serde(default)]
    pub values: Vec<String>,
    #[serde(default)]
    pub default: String,
    #[serde(default)]
    pub sets: Vec<String>,
    #[serde(default)]
    pub derives: std::collections::BTreeMap<String, String>,
    #[serde(default)]
    pub forgets: bool,
    #[serde(default)]
    pub internal: bool,
}

/// What a key's value is.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Truth,
    Number,
    Rank,
    File,
    Word,
    Text,
    Squares,
    Piece,
    Pieces,
    PieceToPiece,
    PieceToNumber,
}

impl Glossary {
    pub fn read() -> Self {
        serde_yaml::from_str(&text("keys.yaml")).expect("the bundled keys are well formed")
    }

    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.key == name)
    }

    /// The keys that say where this piece may go, one for each player.
    pub fn region_keys(&self, piece: &Piece) -> impl Iterator<Item = String> {
        let (initial, rest) = piece.key.split_at(1);
        self.piece_regions.iter().map(move |lead| format!("{lead}{}{rest}", initial.to_uppercase()))
    }
}
