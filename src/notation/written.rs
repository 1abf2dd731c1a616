//! The one canonical text of each move.

use crate::board::Square;
use crate::engine::{Action, Choice, Pick};
use crate::rules::{KindId, Rules};

/// An action that is written by the squares that it picks, in place of its name.
pub struct Outline {
    /// Of the piece on the first square, or of the one that is put down.
    pub kind: Option<KindId>,
    pub origin: Option<Square>,
    pub destination: Square,
    /// How many of its choices that says.
    pub said: usize,
}

pub fn outline(rules: &Rules, action: &Action) -> Option<Outline> {
    let family = &rules.families[action.family];
    let style = rules.class_style(family).filter(|_| family.kind.is_none())?;
    let mut picks = action.choices.iter().map(|choice| choice.pick);
    let (first, second) = (picks.next()?, picks.next());
    let placed =
        |kind, pick: Pick, said| Some(Outline { kind, origin: None, destination: pick.square()?, said });
    match (style.placing.as_deref(), first, second) {
        (None, ..) => Some(Outline {
            kind: if let Pick::Piece(_, sort) = first { Some(rules.kind_of(sort)) } else { None },
            origin: Some(first.square()?),
            destination: second?.square()?,
            said: 2,
        }),
        (Some(letter), Pick::Kind(kind), Some(square)) | (Some(letter), square, Some(Pick::Kind(kind)))
            if !letter.is_empty() =>
        {
            placed(Some(kind), square, 2)
        }
        _ => placed(None, first, 1),
    }
}

/// The squares and the name with which a move is written. Moves that differ in these differ in their texts.
pub fn written_ends<'r>(rules: &'r Rules, action: &Action) -> (Square, Square, &'r str) {
    match outline(rules, action) {
        Some(Outline { origin, destination, .. }) => (origin.unwrap_or(destination), destination, ""),
        None => (action.origin, action.destination, &rules.families[action.family].name),
    }
}

pub fn move_text(rules: &Rules, action: &Action) -> String {
    let (family, name) = (&rules.families[action.family], |square| rules.board.name(square));
    let (separator, outline) = (rules.style(family).separator.as_str(), outline(rules, action));
    let placed = |kind: Option<KindId>, square| {
        let example = rules.class_style(family).and_then(|style| style.placing.as_deref()).unwrap_or("P@");
        let lettered = |kind: KindId| match rules.kinds[kind].has_plus {
            true => rules.kinds[kind].symbol() + example.trim_start_matches(|sign| !"@*".contains(sign)),
            false => example.replace(|sign: char| sign.is_ascii_uppercase(), &rules.kinds[kind].symbol()),
        };
        kind.filter(|_| !example.is_empty()).map_or_else(|| example.to_owned(), lettered) + &name(square)
    };
    let mut text = match (family.kind, &outline) {
        (_, Some(Outline { origin: Some(origin), destination, .. })) => {
            name(*origin) + separator + &name(*destination)
        }
        (_, Some(outline)) => placed(outline.kind, outline.destination),
        (None, _) => family.name.clone(),
        (kind, _) if family.is_drop => placed(kind, action.destination),
        _ => name(action.origin),
    };
    let end = family
        .kind
        .map(|_| &action.destination)
        .filter(|&end| !family.is_drop && action.route.last() != Some(end));
    for &square in action.route.iter().chain(end) {
        text.extend([separator, &name(square)]);
    }
    let last =
        outline.as_ref().map(|outline| outline.destination).or(family.kind.map(|_| action.destination));
    let (style, choices) =
        (rules.style(family), &action.choices[outline.map_or(0, |outline| outline.said)..]);
    let lettered = |letter: String| {
        style.before_choice.clone() + &if style.upper_case { letter } else { letter.to_ascii_lowercase() }
    };
    let comma = last.filter(|_| style.has_comma).map(|last| format!(",{}{separator}", name(last)));
    text += &choices_text(rules, action, choices, &lettered, comma.as_deref());
    if rules.boards.len() > 1 { rules.on_board(action.board, &text) } else { text }
}

/// `lettered` writes a kind from its letter. With `comma`, the chosen squares come last, each after that.
pub fn choices_text(
    rules: &Rules,
    action: &Action,
    choices: &[Choice],
    lettered: &dyn Fn(String) -> String,
    comma: Option<&str>,
) -> String {
    let (mut text, mut squares) = (String::new(), String::new());
    for &Choice { pick, .. } in choices {
        match (sign(rules, action, pick), pick, comma) {
            (Some(sign), ..) => text += sign,
            (_, Pick::Kind(_), _) => text += &lettered(pick_text(rules, pick)),
            (_, Pick::Square(square), Some(comma)) => squares.extend([comma, &rules.board.name(square)]),
            _ => text.extend(["@", &pick_text(rules, pick)]),
        }
    }
    text + &squares
}

/// What a choice is written as, if not by its name or letter: an answer's own sign, or that for a turn between
/// a kind and its `+` kind.
pub fn sign<'r>(rules: &'r Rules, action: &Action, pick: Pick) -> Option<&'r str> {
    match pick {
        Pick::Answer(answer) => rules.answers[answer as usize].written.as_deref(),
        Pick::Kind(kind) => {
            let moving = rules.families[action.family].kind?;
            let is_twin = rules.twin(moving).is_some_and(|twin| kind == twin || kind == moving);
            is_twin.then(|| match rules.kinds[kind].has_plus {
                _ if kind == moving => "",
                true => "+",
                false => "-",
            })
        }
        _ => None,
    }
}

pub fn pick_text(rules: &Rules, pick: Pick) -> String {
    match pick {
        Pick::Square(square) => rules.board.name(square),
        Pick::Piece(square, sort) => rules.kinds[rules.kind_of(sort)].symbol() + &rules.board.name(square),
        Pick::Card(card) => rules.cards[usize::from(card)].name.clone(),
        Pick::Number(number) => number.to_string(),
        Pick::Answer(answer) => rules.answers[answer as usize].name.clone(),
        Pick::Kind(kind) => rules.kinds[kind].symbol(),
    }
}

/// What stands between the squares of an ordinary move by this kind of piece, if the rules say.
pub fn separator(rules: &Rules, kind: KindId) -> Option<&str> {
    rules.layer_style(kind).map(|style| style.separator.as_str())
}
