//! Fills in the templates of variants/import, which give every rule of a definition's game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use minijinja::value::{Rest, Serde};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, context, syntax::SyntaxConfig};

use super::glossary::{self, Glossary};
use super::parts::{Library, Part};
use super::paths::{Moves, quiet_offsets};
use super::squares::{self, Size};
use super::{Refusal, betza, definition::Definition, directions::directions, start::Start};
use crate::problem::wording;

/// The keys that the templates cannot do without.
const FILES: &str = "maxFile";
const RANKS: &str = "maxRank";
pub const START: &str = "startFen";

/// A whole game, before it is compared with any parent.
pub struct Draft {
    pub text: String,
    /// What it need not say, but may inherit.
    pub harmless: Vec<Part>,
}

fn failure(reason: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, reason.to_string())
}

/// With the macros of words.jinja, and one template, `main`, made of the files whose names end so.
pub fn environment(ending: &str) -> Result<Environment<'static>, Error> {
    let mut environment = Environment::new();
    environment
        .set_syntax(SyntaxConfig::builder().line_statement_prefix("%").line_comment_prefix("##").build()?);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_template_owned("main", glossary::text("words.jinja") + &glossary::text(ending))?;
    environment.add_filter("listed", |items: Vec<String>, word: Option<&str>| {
        wording::list(&items, word.unwrap_or("or"))
    });
    environment.add_function("directions", |Serde(vectors): Serde<Vec<betza::Vector>>| {
        Value::from(Serde(directions(vectors)))
    });
    environment.add_function("moves_of", |text: &str| {
        betza::read(text).map(|ways| Value::from(Serde(Moves::of(&ways)))).map_err(failure)
    });
    Ok(environment)
}

fn add_geometry(environment: &mut Environment, size: Size) {
    let names = |squares: BTreeSet<_>| Vec::from_iter(squares.into_iter().map(squares::name));
    environment.add_global("board", names(size.squares().collect()));
    environment.add_function("square", |file, rank| squares::name((file, rank)));
    environment.add_function("rank_squares", move |rank: i32| {
        names(size.squares().filter(|square| square.1 == rank).collect())
    });
    environment.add_filter("on_board", move |squares: Vec<String>| names(size.among(&squares)));
    environment
        .add_filter("mirrored", move |squares: Vec<String>| names(size.mirrored(&size.among(&squares))));
    environment.add_filter("shifted", move |squares: Vec<String>, east: i32, north: i32| {
        let shifted = size.among(&squares).into_iter().map(|(file, rank)| (file + east, rank + north));
        names(shifted.filter(|square| size.has(*square)).collect())
    });
    environment.add_function("zone", move |Serde(sides): Serde<[Vec<String>; 2]>, player: Option<&str>| {
        Value::from(Serde(size.zone(&sides.map(|side| size.among(&side)), player.unwrap_or("mover"))))
    });
    // For each player, the squares from which the piece has no quiet move, whatever else is on the board.
    environment.add_function("dead_ends", move |text: &str, walls: Vec<String>| {
        let (offsets, walls) =
            (quiet_offsets(&betza::read(text).map_err(failure)?, false), size.among(&walls));
        let side = |sign: i32| {
            let is_free = |square| size.has(square) && !walls.contains(&square);
            let leads_on =
                |(file, rank)| offsets.iter().any(|(x, y)| is_free((file + sign * x, rank + sign * y)));
            names(size.squares().filter(|square| is_free(*square) && !leads_on(*square)).collect())
        };
        Ok::<_, Error>(Value::from(Serde(vec![side(1), side(-1)])))
    });
}

/// The pieces of the game, in the engine's order.
fn pieces(glossary: &Glossary, definition: &Definition, refusals: &mut Vec<Refusal>) -> Vec<Value> {
    let piece = |piece: &glossary::Piece| {
        let (letter, text) = definition.pieces.get(&piece.key)?;
        let ways = betza::read(text).and_then(|ways| betza::check_playable(&ways).map(|()| ways));
        let ways = ways
            .map_err(|reason| refusals.push(Refusal::new(&piece.key, format!("in `{text}`, {reason}"))))
            .ok()?;
        let regions: Vec<_> = glossary.region_keys(piece).map(|key| definition.values.get(&key)).collect();
        Some(context! {
            key => piece.key.clone(),
            letter => letter.to_string(),
            betza => text.clone(),
            moves => Serde(Moves::of(&ways)),
            regions => Serde(regions),
        })
    };
    glossary.pieces.iter().filter_map(piece).collect()
}

/// Collects what a template reports while it is filled in.
struct Notes<T>(Arc<Mutex<Vec<T>>>);

impl<T: Send> Notes<T> {
    fn new() -> (Self, impl Fn(T) + Send + Sync) {
        let notes = Arc::new(Mutex::new(Vec::new()));
        (Self(Arc::clone(&notes)), move |note| {
            notes.lock().unwrap_or_else(PoisonError::into_inner).push(note)
        })
    }

    fn taken(self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn draft(
    mut environment: Environment<'static>,
    glossary: &Glossary,
    library: &Arc<Library>,
    definition: &Definition,
) -> Result<Draft, Vec<Refusal>> {
    let mut refusals = definition.refusals.clone();
    let pieces = pieces(glossary, definition, &mut refusals);
    let values: BTreeMap<_, _> =
        definition.values.iter().map(|(key, it)| (&**key, Value::from(Serde(it)))).collect();
    let number = |key| values[key].as_usize().unwrap_or(1) as i32;
    let size = Size { files: number(FILES), ranks: number(RANKS) };
    let start = Start::read(&values[START].to_string(), size);
    let start = start.map_err(|reason| refusals.push(Refusal::new(START, reason))).ok();
    if !refusals.is_empty() {
        return Err(refusals);
    }
    add_geometry(&mut environment, size);
    let ((refused, refuse), (harmless, tolerate)) = (Notes::new(), Notes::new());
    environment.add_function("refuse_if", move |condition: Value, key: &str, reason: &str| {
        if condition.is_true() {
            refuse(Refusal::new(key, reason));
        }
    });
    let shelf = Arc::clone(library);
    environment.add_function("take", move |variant: &str, category: &str, names: Rest<String>| {
        let parts = shelf.parts(variant, category, &names).map_err(failure)?;
        Ok::<_, Error>(parts.iter().map(|part| part.written(part.is_inner)).collect::<Vec<_>>().join("\n"))
    });
    let shelf = Arc::clone(library);
    environment.add_function("tolerate", move |variant: &str, category: &str, names: Rest<String>| {
        shelf
            .parts(variant, category, &names)
            .map(|parts| parts.into_iter().for_each(&tolerate))
            .map_err(failure)
    });
    let values = context! { pieces, start => Serde(start), ..Value::from_pairs(values) };
    let text = environment.get_template("main").and_then(|template| template.render(values));
    match (text, refused.taken()) {
        // What is refused may well trip up the rest.
        (_, refusals) if !refusals.is_empty() => Err(refusals),
        (Ok(text), _) => Ok(Draft { text, harmless: harmless.taken() }),
        (Err(error), _) => Err(vec![Refusal::whole(format!("its rules cannot be written: {error}"))]),
    }
}
