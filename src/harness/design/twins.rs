//! Plays a random game again in the mirror, with the other player first. Only what a player could see is compared,
//! so a counter that is named after one side does no harm.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::engine::{Action, Piece, Setup};
use crate::harness::generate::{TestCase, random::Random};
use crate::harness::verify::mirrored;
use crate::rules::{Role, RuleId, Rules};
use crate::{problem::Span, variant::Variant};

const MOST_PLIES: usize = 300;
/// Every move is compared with its image in one position of so many, and wherever a glance is not enough.
const PLIES_PER_FULL_LOOK: usize = 24;

/// Whether it flips the files, and the ranks.
pub type Mirror = [bool; 2];

pub struct Mismatch {
    pub case: TestCase,
    pub image: Setup,
    pub odd: Odd,
}

pub enum Odd {
    /// A move of the game that its image lacks, or the other way round.
    Move(Action),
    ImageMove(Action),
    Result,
}

/// Without what is only kept count of.
fn visible(rules: &Rules, setup: &Setup) -> Setup {
    let board = |board: &Setup| {
        let mut seen = Setup::empty(rules);
        for (layer, square, piece) in board.pieces() {
            *seen.cell(layer, square) = Piece::tower(&piece.column().collect::<Vec<_>>());
        }
        (seen.pockets, seen.actor) = (board.pockets.clone(), board.actor);
        seen
    };
    Setup::of_boards(setup.boards().map(board).collect())
}

fn image_of(rules: &Rules, setup: &Setup, [files, ranks]: Mirror) -> Setup {
    Setup::of_boards(setup.boards().map(|board| mirrored(rules, board, files, ranks)).collect())
}

pub fn mirrors(variant: &Variant) -> Vec<Mirror> {
    let (rules, start) = (variant.model(), variant.start_setup());
    let is_alike = |&mirror: &Mirror| {
        let image = image_of(rules, start, mirror);
        let mut boards = image.boards().zip(start.boards());
        rules.board.is_symmetric(mirror[0], mirror[1])
            && boards.all(|(image, start)| {
                let sorts = |setup: &'_ Setup| {
                    setup.pieces().map(|(layer, at, it)| (layer, at, it.sort())).collect::<Vec<_>>()
                };
                sorts(image) == sorts(start)
                    && (&image.pockets, &image.counters) == (&start.pockets, &start.counters)
            })
    };
    [[false, true], [true, true], [true, false], [false, false]].into_iter().filter(is_alike).collect()
}

pub struct Twins<'a> {
    pub variant: &'a Variant,
    /// The same rules, with the other player first.
    pub twin: &'a Variant,
    pub mirror: Mirror,
}

impl Twins<'_> {
    fn outcomes(variant: &Variant, setup: &Setup) -> Option<Vec<(Action, Setup)>> {
        let legal = variant.evaluator().legal(setup).ok()?.into_iter();
        legal
            .map(|action| {
                Some((variant.evaluator().play(setup, &action).ok()?.setup, action))
                    .map(|(next, action)| (action, next))
            })
            .collect()
    }

    /// Plays a move and its image, if both have as many moves and one between the mirrored squares does the same.
    fn glance(&self, case: &mut TestCase, image: &Setup, random: &mut Random) -> Option<Setup> {
        let (variant, rules, [files, ranks]) = (self.variant, self.variant.model(), self.mirror);
        let (own, theirs) =
            (variant.evaluator().legal(&case.setup).ok()?, self.twin.evaluator().legal(image).ok()?);
        let families: Vec<_> = own.chunk_by(|one, next| one.family == next.family).collect();
        let among = if random.one_in(3) { *random.pick(&families)? } else { &own };
        let action = random.pick(among).filter(|_| own.len() == theirs.len())?;
        let wanted = image_of(rules, &variant.evaluator().play(&case.setup, action).ok()?.setup, self.mirror);
        let squares = [action.origin, action.destination];
        let is_like = |other: &&Action| {
            [squares, squares.map(|square| rules.board.mirror(square, files, ranks))]
                .contains(&[other.origin, other.destination])
        };
        let mut nexts =
            theirs.iter().filter(is_like).filter_map(|other| self.twin.evaluator().play(image, other).ok());
        let next = nexts.find(|next| next.setup == wanted)?.setup;
        case.play(variant, action).map(|()| next)
    }

    pub fn first_mismatch(&self, random: &mut Random, goes_on: &dyn Fn() -> bool) -> Option<Mismatch> {
        let (variant, rules) = (self.variant, self.variant.model());
        let mut case = TestCase::start(variant);
        let mut image = image_of(rules, &case.setup, self.mirror);
        while case.played.len() < MOST_PLIES && goes_on() {
            if !random.one_in(PLIES_PER_FULL_LOOK)
                && let Some(next) = self.glance(&mut case, &image, random)
            {
                image = next;
                continue;
            }
            let (own, theirs) = (Self::outcomes(variant, &case.setup)?, Self::outcomes(self.twin, &image)?);
            let result =
                |variant: &Variant, setup| Some(variant.ending(setup, 1).ok()?.map(|ended| ended.result));
            let reversed =
                result(self.twin, &image)?.map(|result| result.rsplit('-').collect::<Vec<_>>().join("-"));
            let mut matches: FxHashMap<Setup, [Vec<usize>; 2]> = FxHashMap::default();
            let keys: Vec<_> =
                own.iter().map(|(_, next)| visible(rules, &image_of(rules, next, self.mirror))).collect();
            keys.iter()
                .enumerate()
                .for_each(|(index, key)| matches.entry(key.clone()).or_default()[0].push(index));
            theirs
                .iter()
                .enumerate()
                .for_each(|(index, it)| matches.entry(visible(rules, &it.1)).or_default()[1].push(index));
            let unmatched = |side: usize| {
                matches.values().filter(|it| it[1 - side].is_empty()).map(|it| it[side][0]).min()
            };
            let odd = match (unmatched(0), unmatched(1)) {
                _ if own.is_empty() != theirs.is_empty() && (result(variant, &case.setup)? != reversed) => {
                    Some(Odd::Result)
                }
                (Some(index), _) => Some(Odd::Move(own[index].0.clone())),
                (_, Some(index)) => Some(Odd::ImageMove(theirs[index].0.clone())),
                _ => (result(variant, &case.setup)? != reversed).then_some(Odd::Result),
            };
            if let Some(odd) = odd {
                return Some(Mismatch { case, image, odd });
            }
            let index = Some(random.below(own.len())).filter(|_| !own.is_empty())?;
            let (exact, alike) = (image_of(rules, &own[index].1, self.mirror), &matches[&keys[index]][1]);
            let next = match alike[..] {
                [only] => only,
                _ => alike.iter().copied().find(|&other| theirs[other].1 == exact)?,
            };
            image = theirs[next].1.clone();
            case.play(variant, &own[index].0)?;
        }
        None
    }

    /// The rules that act otherwise in the two positions.
    pub fn suspects(&self, Mismatch { case, image, odd }: &Mismatch) -> Vec<RuleId> {
        let (rules, sides) = (self.variant.model(), [(self.variant, &case.setup), (self.twin, image)]);
        if let Odd::Result = odd {
            return sides
                .into_iter()
                .filter_map(|(variant, setup)| Some(variant.ending(setup, 1).ok()??.rule))
                .collect();
        }
        let deeds = sides.map(|(variant, setup)| {
            let hits = variant.plain_evaluator().cover(setup, 1).unwrap_or_default();
            let deeds = rules.sites.iter().zip(&hits).filter(|(site, _)| site.role == Role::Deed);
            let within = |extent: &Span| {
                deeds.clone().filter(|(site, _)| extent.contains(&site.span)).map(|(_, hits)| hits[1]).sum()
            };
            rules
                .statements
                .iter()
                .map(|statement| within(&statement.extent))
                .collect::<IndexVec<RuleId, u64>>()
        });
        let differing = rules.statements.indices().filter(|&rule| deeds[0][rule] != deeds[1][rule]);
        let giver = match odd {
            Odd::Move(action) | Odd::ImageMove(action) => {
                rules.families[action.family].paths.last().map(|way| way.rule)
            }
            Odd::Result => None,
        };
        differing.filter(|&rule| rules.statements[rule].standing.is_some()).chain(giver).collect()
    }
}
