//! Synthesises positions. What a position needs, and where each piece may stand, is learnt by
//! putting the variant's own `require` clauses and endings to the test.

use index_vec::{IndexVec, index_vec};

use super::random::Random;
use crate::board::{Bits, Square, SquareSet};
use crate::engine::{Piece, Question, Setup};
use crate::rules::{BoardId, EDGES, Field, LayerId, Rules, Sort};
use crate::variant::Variant;

pub struct Synthesiser {
    pub variant: Variant,
    /// The fewest pieces with which a board is valid and undecided.
    essentials: Vec<Sort>,
    /// The sorts of which there may be further ones, by layer.
    pub extras: IndexVec<LayerId, Vec<Sort>>,
    /// By sort, where it has been seen to be allowed.
    habitats: IndexVec<Sort, SquareSet>,
    /// The cells of zones to which cards come as the game begins; or else all but the decks; or else those.
    pub hands: Vec<usize>,
    /// In the variant's own file, and in its ancestors.
    pub named_squares: [SquareSet; 2],
}

#[derive(Clone, Copy)]
pub enum Layout {
    Sparse,
    /// On other layers' pieces.
    Stacked,
    /// In line with another piece, which makes for attacks and pins.
    Aligned,
    Within(SquareSet),
}

impl Synthesiser {
    pub fn learn(variant: &Variant) -> Self {
        let rules = variant.model();
        let endings = || (0..rules.endings.len()).map(Question::Ending);
        // With rules that are too costly for this, positions are made up with less knowledge.
        let budget = crate::engine::StepBudget::new(variant.model(), 2);
        let goes_on = |setup: &Setup| {
            budget.lasts()
                && variant.is_valid(setup)
                && endings().all(|ending| variant.evaluator().answer(setup, ending, 1) == Ok(false))
        };
        let mut bare = variant.start_setup().clone();
        for (layer, square, piece) in variant.start_setup().pieces() {
            keep_if(&mut bare, goes_on, |setup| *setup.cell(layer, square) = Some(Piece::new(piece.sort())));
        }
        for (layer, square, _) in variant.start_setup().pieces() {
            keep_if(&mut bare, goes_on, |setup| *setup.cell(layer, square) = None);
        }
        let habitat = |sort: Sort, base: &Setup| -> SquareSet {
            let is_allowed = |&square: &Square| {
                let mut setup = base.clone();
                setup.cell(rules.layer_of(sort), square).replace(Piece::new(sort)).is_none()
                    && rules.players.indices().any(|actor| {
                        setup.actor = actor;
                        !budget.lasts() || variant.is_valid(&setup)
                    })
            };
            rules.board.squares.squares().filter(is_allowed).collect()
        };
        let mut habitats = index_vec![SquareSet::EMPTY; rules.sort_count()];
        let mut extras = index_vec![Vec::new(); rules.layers.len()];
        for sort in rules.sorts() {
            let mut squares = habitat(sort, &bare);
            if squares.any() {
                extras[rules.layer_of(sort)].push(sort);
            } else if let Some((layer, square, _)) = bare.pieces().find(|(.., piece)| piece.sort() == sort) {
                let mut without = bare.clone();
                *without.cell(layer, square) = None;
                squares = habitat(sort, &without);
            }
            habitats[sort] = squares;
        }
        extras.retain(|sorts| !sorts.is_empty());
        Self {
            variant: variant.clone(),
            essentials: bare.pieces().map(|(.., piece)| piece.sort()).collect(),
            extras,
            habitats,
            hands: hands(variant),
            named_squares: rules.named_squares(),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.variant.model()
    }

    /// Most of these are valid, and the others nearly so.
    pub fn position(&self, random: &mut Random) -> Setup {
        let mut setup = Setup::of_boards(match self.rules().shares_turn && random.one_in(2) {
            true => self.scattered(random),
            false => self.rules().boards.iter().map(|_| self.board(random)).collect(),
        });
        for board in self.rules().boards.indices() {
            while random.one_in(2) {
                keep_if(
                    &mut setup,
                    |setup| self.variant.is_valid(setup),
                    |setup| self.vary_state(setup, board, random),
                );
            }
        }
        setup
    }

    /// One set of pieces over all the boards, as in a game where they pass from one to another.
    fn scattered(&self, random: &mut Random) -> Vec<Setup> {
        let whole = self.board(random);
        let mut boards = vec![whole.clone(); self.rules().boards.len()];
        for (layer, square, _) in whole.pieces() {
            let home = random.below(boards.len());
            for (_, board) in boards.iter_mut().enumerate().filter(|(index, _)| *index != home) {
                *board.cell(layer, square) = None;
            }
        }
        boards
    }

    pub fn board(&self, random: &mut Random) -> Setup {
        let (rules, mut setup) = (self.rules(), Setup::empty(self.rules()));
        setup.actor = random.id(&rules.players);
        let mut missing = self.essentials.clone();
        // Rights belong to pieces that are still at home.
        if random.one_in(4) {
            for (layer, square, piece) in self.variant.start_setup().pieces() {
                let index = missing.iter().position(|&sort| sort == piece.sort());
                if index.is_some() || random.one_in(if piece.tags().is_empty() { 12 } else { 2 }) {
                    *setup.cell(layer, square) = Some(piece.clone());
                    index.map(|index| missing.swap_remove(index));
                }
            }
        }
        let layout = self.layout(random);
        for sort in missing {
            let layout = if random.one_in(2) { layout } else { Layout::Sparse };
            self.place(&mut setup, sort, layout, random);
        }
        let only = random.pick(&self.extras.raw).filter(|_| random.one_in(2));
        for _ in 0..random.below(12) {
            if let Some(&sort) =
                only.or_else(|| random.pick(&self.extras.raw)).and_then(|sorts| random.pick(sorts))
            {
                self.place(&mut setup, sort, layout, random);
            }
        }
        for _ in 0..if rules.towers.is_empty() { 0 } else { random.below(8) } {
            self.bury_one(&mut setup, random);
        }
        for &hand in &self.hands {
            (0..random.below(3)).for_each(|_| _ = self.give_card(&mut setup, hand, random));
        }
        setup
    }

    /// Puts a piece under one that may have a tower.
    fn bury_one(&self, setup: &mut Setup, random: &mut Random) -> Option<()> {
        let rules = self.rules();
        let (layer, square, top) = random.pick(&setup.lifted_pieces())?.clone();
        let sort =
            *random.pick(&rules.sorts().filter(|&sort| rules.layer_of(sort) == layer).collect::<Vec<_>>())?;
        // Far from the limit, so that a move from here does not pass it.
        let has_room = setup.piece_count() < rules.tower_height(layer)?;
        has_room.then(|| *setup.cell(layer, square) = Some(top.over([sort])))
    }

    pub fn layout(&self, random: &mut Random) -> Layout {
        match random.below(6) {
            0 => Layout::Sparse,
            1 => Layout::Stacked,
            2 => Layout::Aligned,
            _ => {
                let centre = random.square(self.rules().board.squares).unwrap_or_default();
                Layout::Within(self.around(centre, random))
            }
        }
    }

    /// The squares near one, or only those of its colour.
    pub fn around(&self, centre: Square, random: &mut Random) -> SquareSet {
        let board = &self.rules().board;
        let ((x, y), reach, one_colour) = (board.coordinates(centre), random.between(1, 3), random.one_in(2));
        board.select(|file, rank| {
            (file - x).abs().max((rank - y).abs()) <= reach && !(one_colour && (file + rank + x + y) % 2 == 1)
        })
    }

    pub fn place(&self, setup: &mut Setup, sort: Sort, layout: Layout, random: &mut Random) {
        let (board, layer) = (&self.rules().board, self.rules().layer_of(sort));
        let (mut taken, mut under) = (SquareSet::EMPTY, SquareSet::EMPTY);
        for (own, square, _) in setup.pieces() {
            let squares = if own == layer { &mut taken } else { &mut under };
            *squares = *squares | SquareSet::single(square);
        }
        let wanted = match layout {
            Layout::Sparse => board.squares,
            Layout::Stacked => under,
            Layout::Within(squares) => squares,
            Layout::Aligned => {
                let vectors = self.rules().board.tiling.all_round();
                let anchor = random.square(taken);
                anchor
                    .iter()
                    .flat_map(|&anchor| vectors.iter().flat_map(move |&vector| board.ray(anchor, vector)))
                    .collect()
            }
        };
        // What was learnt in one position need not hold in all.
        let free = !taken & if random.one_in(40) { board.squares } else { self.habitats[sort] };
        if let Some(square) = random.square(free & wanted).or_else(|| random.square(free)) {
            *setup.cell(layer, square) = Some(Piece::new(sort));
        }
    }

    pub fn give_card(&self, setup: &mut Setup, cell: usize, random: &mut Random) -> Option<()> {
        let rules = self.rules();
        let deck = random.pick(&rules.deal.as_ref()?.decks)?;
        let card = *random.pick(deck)?;
        (setup.zones.iter().map(Vec::len).sum::<usize>() < rules.card_capacity())
            .then(|| setup.zones[cell].push(card.held()))
    }

    /// Changes one thing that is not a piece on the board.
    pub fn vary_state(&self, setup: &mut Setup, board: BoardId, random: &mut Random) -> Option<()> {
        setup.change_board(board, |board| self.vary_field(board, random))
    }

    fn vary_field(&self, setup: &mut Setup, random: &mut Random) -> Option<()> {
        let rules = self.rules();
        // The rest of the state has to go with what is remembered.
        setup.memories.iter().all(Option::is_none).then_some(())?;
        let tags = rules.tags.indices().filter(|&tag| rules.tags[tag].suffix.is_some()).map(Field::Tag);
        // What belongs to a lasting rule, and what is remembered, makes sense only as play leaves it.
        let is_free = |field: &Field| match *field {
            Field::Tag(tag) => rules.tags[tag].lapses_with.is_none(),
            Field::Mark(mark) => rules.marks[mark].lapses_with.is_none(),
            _ => !matches!(field, Field::Memory(_) | Field::InForce | Field::Rolls),
        };
        let fields = rules.notation.fields.iter().chain(&rules.notation.named);
        let fields: Vec<_> = fields.copied().chain(tags).filter(is_free).collect();
        if !rules.pocket.is_empty() && random.one_in(2) {
            setup.pockets[rules.sort(*random.pick(&rules.pocket)?, random.id(&rules.players))] =
                random.below(3) as u8;
            return Some(());
        }
        match *random.pick(&fields)? {
            Field::Turn => setup.actor = random.id(&rules.players),
            Field::Clock => setup.clock = random.between(0, 160),
            Field::MoveNumber => setup.move_number = random.between(1, 200),
            Field::Tag(tag) => {
                let layer = rules.tags[tag].layer;
                let square = random
                    .square(setup.pieces().filter(|piece| piece.0 == layer).map(|piece| piece.1).collect())?;
                let piece = setup.cell(layer, square).as_mut()?;
                piece.set(tag, !piece.has(tag));
            }
            Field::Mark(mark) => {
                let mark =
                    if rules.marks[mark].edge.is_some() { mark + random.below(EDGES.len()) } else { mark };
                let square = random.square(rules.board.squares)?;
                rules.marks[mark].edge.map_or(Some(square), |way| rules.board.step(square, way))?;
                setup.marks[mark] = setup.marks[mark] ^ SquareSet::single(square)
            }
            Field::Zone(zone) => {
                let cells = &rules.zones[zone].cells;
                self.give_card(setup, cells.start + random.below(cells.len()), random)?;
            }
            Field::Seed if rules.has_chance => setup.chance.seed = random.below(1000) as u32,
            Field::Counter(id) if !rules.counters[id].words.is_empty() => {
                let counter = &rules.counters[id];
                setup.counters[counter.cells.start + random.below(counter.cells.len())] =
                    random.below(counter.words.len()) as i32;
            }
            Field::Counter(id) => {
                let counter = &rules.counters[id];
                setup.counters[counter.cells.start + random.below(counter.cells.len())] =
                    random.between(counter.initial.min(0), counter.initial.max(0).saturating_add(3));
            }
            Field::Unused | Field::Memory(_) | Field::InForce | Field::Seed | Field::Rolls => {}
        }
        Some(())
    }
}

fn hands(variant: &Variant) -> Vec<usize> {
    let (rules, zones) = (variant.model(), &variant.start_setup().zones);
    let decks = rules.deal.as_ref().map_or(0..0, |deal| rules.zones[deal.zone].cells.clone());
    let hands: Vec<_> =
        (0..zones.len()).filter(|cell| !zones[*cell].is_empty() && !decks.contains(cell)).collect();
    match rules.zones.len() {
        _ if !hands.is_empty() || rules.deal.is_none() => hands,
        1 => decks.collect(),
        _ => (0..zones.len()).filter(|cell| !decks.contains(cell)).collect(),
    }
}

fn keep_if<T>(setup: &mut Setup, is_fine: impl Fn(&Setup) -> bool, change: impl FnOnce(&mut Setup) -> T) {
    let mut changed = setup.clone();
    change(&mut changed);
    if changed != *setup && is_fine(&changed) {
        *setup = changed;
    }
}
