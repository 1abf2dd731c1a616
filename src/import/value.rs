//! The value of one key.

use std::collections::BTreeMap;

use serde::Serialize;

use super::glossary::{Key, Sort};
use super::squares::{self, MOST_FILES, MOST_RANKS};
use crate::problem::wording;

/// A piece is given by its key, since its letter may change.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Value {
    Truth(bool),
    Number(i32),
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<String, Value>),
}

/// Stands for every piece.
const ANY: &str = "*";
const LARGEST_NUMBER: i32 = 10_000;

fn number(text: &str, least: i32, most: i32) -> Result<i32, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("`{text}` is no number from {least} to {most}"))
}

impl Value {
    pub fn default_of(key: &Key) -> Option<Self> {
        let sort = key.sort?;
        Some(match sort {
            Sort::Piece => Self::Text(key.default.clone()),
            Sort::Pieces => Self::List(key.default.split_whitespace().map(str::to_owned).collect()),
            Sort::Truth if key.default.is_empty() => Self::Truth(false),
            Sort::Number | Sort::Rank if key.default.is_empty() => Self::Number(0),
            _ => Self::read(sort, &key.values, &key.default, &|_| None).ok()?,
        })
    }

    /// `piece` gives the key of the piece that has a letter. The error says what is wrong.
    pub fn read(
        sort: Sort,
        words: &[String],
        text: &str,
        piece: &dyn Fn(char) -> Option<String>,
    ) -> Result<Self, String> {
        let one = |text: &str| {
            let letter = text.parse().map_err(|_| format!("`{text}` is not one letter"))?;
            piece(letter).ok_or_else(|| format!("no piece has the letter `{letter}`"))
        };
        let several = || -> Result<Vec<_>, _> {
            let letters = text.matches(|sign: char| text != "-" && !sign.is_whitespace());
            letters.map(|letter| if letter == ANY { Ok(ANY.to_owned()) } else { one(letter) }).collect()
        };
        let pairs = |value: &dyn Fn(&str) -> Result<Self, String>| {
            let pair = |pair: &str| {
                let (left, right) = pair.split_once(':').ok_or_else(|| format!("`{pair}` has no `:`"))?;
                Ok((one(left)?, value(right)?))
            };
            let pairs = text.split_whitespace().filter(|_| text != "-");
            pairs.map(pair).collect::<Result<_, String>>().map(Self::Map)
        };
        Ok(match sort {
            Sort::Truth => {
                Self::Truth(text.parse().map_err(|_| format!("`{text}` is not `true` or `false`"))?)
            }
            Sort::Number => Self::Number(number(text, 0, LARGEST_NUMBER)?),
            Sort::Rank => Self::Number(number(text, 1, MOST_RANKS)?),
            Sort::File => Self::Number(match text.parse().ok().and_then(squares::file_of) {
                Some(file) => file,
                None => number(text, 1, MOST_FILES)?,
            }),
            Sort::Word if !words.iter().any(|word| word == text) => {
                return Err(format!("`{text}` is not {}", wording::quoted_list(words, "or")));
            }
            Sort::Word | Sort::Text => Self::Text(text.to_owned()),
            Sort::Squares => Self::List(squares::read(text)?),
            Sort::Piece => Self::Text(several()?.pop().filter(|piece| piece != ANY).unwrap_or_default()),
            Sort::Pieces => Self::List(several()?),
            Sort::PieceToPiece => {
                pairs(&|text| if text == "-" { Ok(String::new()) } else { one(text) }.map(Self::Text))?
            }
            Sort::PieceToNumber => pairs(&|text| number(text, 0, LARGEST_NUMBER).map(Self::Number))?,
        })
    }
}
