//! Keeps from the page what its players may not see. The server keeps no game, so the page holds that sealed.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce, aead::Aead};
use sha2::{Digest, Sha256};

use super::Request;
use crate::engine::{Action, Chance, Pick, Setup, on_board};
use crate::problem::{Error, Problem};
use crate::rules::{BoardId, CardId, PlayerId, Rules, Visibility};
use crate::variant::{Game, Variant};

/// No move or position begins with it.
const SEALED: &str = "sealed~";
const NONCE_LENGTH: usize = 12;
/// Texts are padded to a multiple of this, since a length can tell a card.
const BLOCK: usize = 64;

pub type Seat = (BoardId, PlayerId);

#[derive(Clone, Default)]
pub struct Key(pub String);

impl Key {
    /// A seed that nobody without the key can tell from `number`.
    pub fn seed(&self, number: u64) -> u32 {
        Sha256::digest(format!("{} seed {number}", self.0))[..4]
            .iter()
            .fold(0, |seed, &byte| seed << 8 | u32::from(byte))
    }

    fn cipher(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&Sha256::digest(&self.0))
    }

    /// The same text at the same place in a game is always sealed alike, and at another place differently.
    pub fn seal(&self, text: &str, place: usize) -> String {
        let digest = Sha256::digest(format!("{} {place} {text}", self.0));
        let nonce = Nonce::try_from(&digest[..NONCE_LENGTH]).expect("a digest is longer than a nonce");
        let padded = text.to_owned() + &" ".repeat(BLOCK - text.len() % BLOCK);
        let sealed =
            self.cipher().encrypt(&nonce, padded.as_bytes()).expect("a request is not too long to seal");
        format!("{SEALED}{}", BASE64.encode([&nonce[..], &sealed].concat()))
    }

    fn open(&self, text: &mut String) -> Result<(), Problem> {
        let Some(sealed) = text.strip_prefix(SEALED) else { return Ok(()) };
        let opened = BASE64.decode(sealed).ok().and_then(|bytes| {
            let (nonce, sealed) = bytes.split_at_checked(NONCE_LENGTH)?;
            String::from_utf8(self.cipher().decrypt(&Nonce::try_from(nonce).ok()?, sealed).ok()?).ok()
        });
        let help = "lay everything open there, under Players, and copy its link again; or begin a new game";
        let opened =
            opened.ok_or_else(|| Problem::usage("this game was dealt face down in another browser", help))?;
        opened.trim_end().clone_into(text);
        Ok(())
    }
}

impl Request {
    pub(super) fn unsealed(mut self) -> Result<Self, Problem> {
        let plies = self.sheet.plies.iter_mut().map(|ply| &mut ply.text);
        self.position
            .iter_mut()
            .chain(&mut self.moves)
            .chain(plies)
            .try_for_each(|text| self.key.open(text))?;
        Ok(self)
    }
}

pub fn has_secrets(rules: &Rules) -> bool {
    rules.has_chance || rules.zones.iter().any(|zone| zone.visibility != Visibility::Open)
}

/// What the people at the page may see.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    variant: &'a Variant,
    key: &'a Key,
    viewer: Option<Seat>,
    pub is_open: bool,
}

impl<'a> Sight<'a> {
    pub fn of(variant: &'a Variant, request: &'a Request) -> Result<Self, Problem> {
        let viewer = request.viewer.as_deref().map(|name| variant.seat_named(name)).transpose()?;
        Ok(Self {
            variant,
            key: &request.key,
            viewer,
            is_open: request.is_open || !has_secrets(variant.model()),
        })
    }

    pub fn sees_hand_of(self, seat: Seat) -> bool {
        self.is_open || self.viewer == Some(seat)
    }

    /// By board and cell.
    pub fn cells(self, setup: &Setup) -> Result<Vec<Vec<bool>>, Error> {
        let of_board = |(board, view): (BoardId, std::borrow::Cow<Setup>)| {
            let viewer = self.viewer.filter(|seat| seat.0 == board || self.variant.model().shares_turn);
            match self.is_open {
                true => Ok(vec![true; view.zones.len()]),
                false => self
                    .variant
                    .checked(on_board(board, self.variant.seen_cells(&view, viewer.map(|seat| seat.1)))),
            }
        };
        setup.views().map(of_board).collect()
    }

    /// A position as the page may hold it.
    pub fn held(self, position: &str) -> String {
        if self.is_open { position.to_owned() } else { self.key.seal(position, 0) }
    }

    /// Likewise a move's text, at so many plies into a game.
    pub fn held_move(self, text: String, is_secret: bool, ply: usize) -> String {
        if is_secret { self.key.seal(&text, ply) } else { text }
    }

    /// Whether an action picks a card that stays face down for an onlooker.
    pub fn is_secret(self, before: &Setup, action: &Action, after: &Setup) -> Result<bool, Error> {
        let onlooker = Self { viewer: None, ..self };
        for choice in action.choices.iter().filter(|_| !self.is_open) {
            let Pick::Card(card) = choice.pick else { continue };
            let copies = |setup: &Setup| {
                let (seen, setup) =
                    (onlooker.cells(setup)?.swap_remove(action.board.index()), setup.board(action.board));
                let copies = |(cards, is_seen): (&Vec<_>, _)| {
                    cards.iter().filter(|&&it| is_seen && it == card).count()
                };
                let is_in_force = setup.in_force.iter().any(|it| it.card == CardId::new(card.into()));
                Ok::<_, Error>((setup.zones.iter().zip(seen).map(copies).collect::<Vec<_>>(), is_in_force))
            };
            let (earlier, later) = (copies(before)?, copies(after)?);
            if earlier == later && !later.1 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The game as it might be for all that can be seen, so that nothing which is said of it gives anything away.
    pub fn guess(self, game: &Game) -> Result<Game, Error> {
        let mut guess = game.clone();
        if !self.is_open {
            guess.setup = self.variant.checked(self.variant.guess_by(
                &game.setup,
                self.viewer,
                &mut Chance::default(),
            ))?;
        }
        Ok(guess)
    }

    /// For what cannot be done without telling all.
    pub fn must_be_open(self, what: &str) -> Result<(), Problem> {
        let message = format!("{what} tells what is still hidden in this game");
        let help = "finish the game first, or lay everything open under Players";
        if self.is_open { Ok(()) } else { Err(Problem::usage(message, help)) }
    }
}
