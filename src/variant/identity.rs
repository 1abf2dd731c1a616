//! Which variant this is: its files, its fingerprint, and what commands and records call it.

use std::{path::PathBuf, sync::Arc};

use super::{Game, Variant};
use crate::problem::{Error, Problem, Source};
use crate::rules::{EDITION, Edition, Statement};
use crate::store::encoding_warning;
use crate::{engine::Setup, notation};

impl Variant {
    /// The files on which it depends: its own and its ancestors', and the rulings and snapshots that may be beside them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origins().iter().flat_map(|origin| origin.files(self.host())).collect()
    }

    /// One for each of its [files](Self::files), and of `further` ones, whose letters had to be guessed.
    pub fn encoding_warnings(&self, further: &[PathBuf]) -> Vec<Problem> {
        self.files().iter().chain(further).filter_map(|path| encoding_warning(self.host(), path)).collect()
    }

    /// Whether it, or one of its ancestors, has this for a name, a title or an alias.
    pub(crate) fn descends_from(&self, name: &str) -> bool {
        self.loaded.ancestry.lineage.files.iter().any(|file| super::bundled::answers_to(file, name))
    }

    /// Its own aliases first, and then its ancestors'.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &str> {
        let files = self.loaded.ancestry.lineage.files.iter().rev();
        files.flat_map(|file| &file.aliases).map(|alias| alias.text.as_str())
    }

    pub(crate) fn lineage(&self) -> &crate::rules::Lineage {
        &self.loaded.ancestry.lineage
    }

    /// The text of each of its files, parents before children.
    pub(crate) fn sources(&self) -> Vec<&Arc<Source>> {
        self.loaded.ancestry.lineage.files.iter().map(|file| &file.name.span.source).collect()
    }

    /// Twelve digits that change with the rules and options in force, but not with comments,
    /// sentences, standings, layout, invariants, amendments or the order of declarations.
    pub fn fingerprint(&self) -> String {
        self.fingerprint_up_to(Edition::MAX)
    }

    fn fingerprint_up_to(&self, edition: Edition) -> String {
        let counts = |statement: &Statement| !statement.is_amendment && statement.edition <= edition;
        crate::seal::short_digest(&self.model().meaning_among(counts).join("\n"))
    }

    /// The game at a position, or without one a new game.
    pub(crate) fn position_or_start(&self, position: Option<&str>) -> Result<Game, Error> {
        position.map_or_else(|| Ok(self.start()), |text| self.position(text))
    }

    /// Whether this is the start, with the deal of any edition, or one of the shuffles that are tested.
    pub(crate) fn is_start(&self, setup: &Setup) -> bool {
        let (rules, start) = (self.model(), self.start_setup());
        let is_earlier = || {
            let text = format!("start {EDITION}={}", rules.edition_with(setup.zones.concat()));
            notation::read_position(rules, &notation::position_source(&text)).is_ok_and(|it| it == *setup)
        };
        setup == start
            || self.shuffles().contains(setup)
            || setup.pieces().eq(start.pieces()) && self.start_to_save().is_some() && is_earlier()
    }

    /// What a saved game must name as its position if it is a new one: nothing, unless its deck is of a later edition.
    pub(crate) fn start_to_save(&self) -> Option<String> {
        Some(self.model().new_start()).filter(|text| text != "start")
    }

    /// The title and the sentence of each of its files, its own first.
    pub(crate) fn credits(&self) -> Vec<(&str, &str)> {
        let files = self.loaded.ancestry.lineage.files.iter().rev();
        files
            .map(|file| (file.title.as_ref().unwrap_or(&file.name).text.as_str(), file.about.as_str()))
            .collect()
    }

    /// The words with which a command names this variant and its options.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let name = self.origins().last().map(|origin| origin.argument());
        name.into_iter()
            .chain(self.changed_options().into_iter().flat_map(|option| ["--set".to_owned(), option]))
            .collect()
    }
}

impl Game {
    /// The earliest edition that has all of its cards.
    pub(crate) fn edition(&self) -> Edition {
        let cards = self.setup.boards().flat_map(|board| {
            board.zones.concat().into_iter().chain(board.in_force.iter().map(|it| it.card.held()))
        });
        self.variant.model().edition_with(cards)
    }

    /// Its variant's, without the cards of later editions, which have no part in it.
    pub(crate) fn fingerprint(&self) -> String {
        self.variant.fingerprint_up_to(self.edition())
    }
}
