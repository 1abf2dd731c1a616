//! `why` on moves from games of every bundled variant, and on every card in every window: no answer has
//! code in it, and with what it blames taken away, that objection goes.

use std::collections::{BTreeSet, HashMap};

use overrule::{Explanation, Game, Rule, Variant};

use crate::support::{Scratch, files, read};

/// Phrases that name no condition.
const CATCH_ALLS: [&str; 6] = [
    "forbids it",
    "does not let it go through",
    "does not offer",
    "has no way",
    "has no such move",
    "of that description",
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }
}

/// What a bundled variant is with some of its rules taken away.
struct Counterfactuals {
    name: &'static str,
    scratch: Scratch,
    known: HashMap<BTreeSet<(String, usize)>, Variant>,
}

fn file_name(path: &str) -> String {
    path.rsplit('/').next().unwrap().to_owned()
}

/// A rule gets `while false`, which keeps its definitions for others to use. A window is open at any
/// time, to either player who holds the card and has used none: any wider, and turns would have no end.
fn take_away(text: &str, line: usize) -> String {
    let start = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let (before, rest) = text.split_at(start);
    let (head, body) = rest.split_at(rest.find(" {").unwrap());
    let head = match head {
        _ if head.starts_with("window") => {
            let (title, rest) = head.split_once(" for ").unwrap();
            let (players, condition) = rest.split_once("if ").unwrap();
            let gap = &players[players.trim_end().len()..];
            format!(
                "{title} for mover, opponent{gap}if card in hand(you) and no played(you) or false and {condition}"
            )
        }
        _ if head.contains(" while ") => head.replace(" while ", " while false and "),
        _ => format!("{head} while false"),
    };
    // Settings cannot be switched off, so they go to the end of the file.
    let (inside, after) = body.split_at(if body.starts_with(" {\n") { body.find("\n}").unwrap() } else { 0 });
    let is_setting =
        |line: &&str| ["read ", "merge ", "draw clock"].iter().any(|word| line.trim().starts_with(word));
    let kept: Vec<_> = inside.split('\n').map(|line| if is_setting(&line) { "" } else { line }).collect();
    let settings: Vec<_> = inside.lines().filter(is_setting).collect();
    format!("{before}{head}{}{after}{}\n", kept.join("\n"), settings.join("\n"))
}

impl Counterfactuals {
    fn without(&mut self, rules: &[Rule], game: &Game) -> Game {
        let mut places: BTreeSet<_> =
            rules.iter().map(|rule| (file_name(&rule.place.file), rule.place.line)).collect();
        // Without windows, or with one always open, the search for a safe end of the turn would run away.
        if rules.iter().any(|rule| rule.name == "windows" || rule.standing.is_none()) {
            let safety = read("variants/frames/card_play.rules")
                .lines()
                .position(|line| line.contains("rule king_safety"));
            places.insert(("card_play.rules".to_owned(), safety.unwrap() + 1));
        }
        let variant = self.known.entry(places.clone()).or_insert_with(|| {
            for path in [files("variants", ".rules"), files("variants/frames", ".rules")].concat() {
                let own = places.iter().filter(|place| place.0 == file_name(&path));
                let text = own.fold(read(&path), |text, place| take_away(&text, place.1));
                let beside =
                    |line: &str| match line.split_once(" extends ").filter(|_| line.starts_with("variant")) {
                        Some((head, parents)) => {
                            format!("{head} extends \"{}.rules\"\n", parents.replace(", ", ".rules\", \""))
                        }
                        None => format!("{line}\n"),
                    };
                self.scratch.write(&file_name(&path), text.lines().map(beside).collect::<String>());
            }
            Variant::load(&self.scratch.path(&format!("{}.rules", self.name))).unwrap()
        });
        variant.position(&game.position()).unwrap()
    }
}

/// A card has no `while`, so one that is in force is struck from the position.
fn without_cards(variant: &Variant, game: &Game, cards: &[Rule]) -> Game {
    let field = |field: &str| match field.strip_prefix("in_force=") {
        Some(list) => {
            let kept = list
                .split(',')
                .filter(|entry| cards.iter().all(|card| entry.split(':').next() != Some(&card.name)));
            Some(kept.collect::<Vec<_>>().join(","))
                .filter(|kept| !kept.is_empty())
                .map(|kept| format!("in_force={kept}"))
        }
        None => Some(field.to_owned()),
    };
    variant.position(&game.position().split(' ').filter_map(field).collect::<Vec<_>>().join(" ")).unwrap()
}

/// For a cause that lies in who holds the card or has used one.
fn agrees_with_the_piles(game: &Game, text: &str, why: &Explanation) -> Option<bool> {
    let (position, card) = (game.position(), text.split(['@', '=']).next()?);
    let pile = |zone: &str, seat: usize| {
        let piles = position.split(' ').find_map(|field| field.strip_prefix(zone)).unwrap_or("-+-");
        piles.split('+').nth(seat).unwrap().split(',').filter(|card| *card != "-").collect::<Vec<_>>()
    };
    ["White", "Black"].into_iter().enumerate().find_map(|(seat, player)| {
        let (says, holds) = (|words: String| why.cause.contains(&words), pile("hand=", seat).contains(&card));
        match () {
            _ if says(format!("{player} is to act, and does not hold")) => Some(!holds),
            _ if says(format!("{player} has already used")) => Some(!pile("played=", seat).is_empty()),
            _ => None,
        }
    })
}

struct Examiner {
    variant: Variant,
    counterfactuals: Counterfactuals,
    dice: Dice,
    illegal: usize,
    legal: usize,
    faults: Vec<String>,
}

impl Examiner {
    fn new(name: &'static str) -> Self {
        Self {
            variant: Variant::load(name).unwrap(),
            counterfactuals: Counterfactuals { name, scratch: Scratch::new(), known: HashMap::new() },
            dice: Dice(name.bytes().map(u64::from).sum()),
            illegal: 0,
            legal: 0,
            faults: Vec::new(),
        }
    }

    fn without(&mut self, rules: &[Rule], game: &Game) -> Game {
        let is_card = |rule: &Rule| self.variant.cards().iter().any(|card| card.name == rule.name);
        let (cards, rules): (Vec<_>, Vec<_>) = rules.iter().cloned().partition(is_card);
        self.counterfactuals.without(&rules, &without_cards(&self.variant, game, &cards))
    }

    fn ask(&mut self, game: &Game, text: &str) {
        // Other options take long to try, and seldom bear on a card.
        let why = if self.variant.cards().iter().any(|card| text.starts_with(&card.name)) {
            game.explain_move(text)
        } else {
            game.why(Some(text))
        }
        .unwrap();
        let (answer, place) =
            (why.to_string(), format!("{} {text} in {}", self.variant.name(), game.position()));
        println!("{place}\n{answer}\n");
        let has_call = answer.match_indices('(').any(|(at, _)| answer[..at].ends_with(char::is_alphanumeric));
        let is_legal = why.legal == Some(true);
        let faults = [
            ("code", has_call || answer.contains(['`', '_', '{', '[', '<', '>'])),
            ("no cause", why.cause.is_empty() || CATCH_ALLS.iter().any(|phrase| why.cause.contains(phrase))),
            ("the wrong cause", !is_legal && !self.is_the_cause(game, text, &why)),
        ];
        let faults = faults.into_iter().filter(|fault| fault.1);
        self.faults.extend(faults.map(|(fault, _)| format!("{fault} in {place}\n{answer}")));
        *(if is_legal { &mut self.legal } else { &mut self.illegal }) += 1;
    }

    fn is_the_cause(&mut self, game: &Game, text: &str, why: &Explanation) -> bool {
        let (rule, is_over) =
            (why.rule.clone().unwrap(), game.outcome().unwrap().is_some_and(|it| it.is_final));
        let is_about_it = text.rsplit(':').next().unwrap().split(['@', '=']).next() == Some(&rule.name);
        let objects = |game: &Game| {
            let again = game.explain_move(text).unwrap();
            again.legal == Some(false)
                && again.rule.is_some_and(|it| it.name == rule.name)
                && again.cause == why.cause
        };
        if let Some(outcome) = game.outcome().unwrap().filter(|it| is_over && it.rule == rule) {
            return why.cause.starts_with(&outcome.headline);
        } else if rule.name == "turn" {
            // No rule is blamed, but the lack of a piece: then no move of that piece can be conceived.
            return why.cause.starts_with("There is no ")
                && game.judge(text).is_ok_and(|it| it.text.is_none())
                || ["is ever dropped", "has a move of its own"]
                    .iter()
                    .any(|words| why.cause.contains(words));
        } else if let Some(is_so) = agrees_with_the_piles(game, text, why) {
            return is_so;
        } else if is_about_it {
            // A card that is blamed for itself is not played by opening every window.
            let windows: Vec<_> = self.windows();
            let opened = self.without(&windows, game);
            // They open for the opponent too, whose own piece may well be chosen.
            let is_theirs = |judged: overrule::Judgement| {
                let piece = format!("the {}", game.to_move()[0]);
                judged.deeds.first().is_some_and(|deed| !deed.text.starts_with(&piece))
            };
            let own_hand = |game: &Game, seat: usize| {
                game.position()
                    .split(' ')
                    .find_map(|field| Some(field.strip_prefix("hand=")?.split('+').nth(seat)?.to_owned()))
            };
            let (seat, mut played) = (usize::from(game.to_move()[0] != "white"), opened.clone());
            let is_from_their_hand = played.play(text).is_ok()
                && own_hand(&played, seat).is_some_and(|hand| Some(hand) == own_hand(game, seat));
            return is_from_their_hand || opened.judge(text).ok().filter(|it| it.legal).is_none_or(is_theirs);
        } else if objects(&self.without(std::slice::from_ref(&rule), game)) && !is_over {
            return false;
        }
        // Of rules that forbid, each that is blamed in turn must be needed to keep the move illegal.
        let Some(written) = game.judge(text).ok().and_then(|it| it.text).filter(|_| !is_over) else {
            return true;
        };
        let mut blamed = vec![rule];
        loop {
            let freer = self.without(&blamed, game);
            let Ok(judged) = freer.judge(&written) else { return true };
            if judged.legal {
                return !self.without(&blamed[1..], game).moves().unwrap().contains(&written);
            }
            match judged.rule.filter(|next| blamed.iter().all(|known| known.name != next.name)) {
                Some(next) => blamed.push(next),
                None => return true,
            }
        }
    }

    /// As they are blamed for a card that nobody holds.
    fn windows(&self) -> Vec<Rule> {
        let game = self.variant.position("start hand=-+-").unwrap();
        let mut windows: Vec<Rule> = Vec::new();
        for card in self.variant.cards() {
            if card.windows.iter().any(|window| windows.iter().all(|known| known.name != *window)) {
                windows.extend(game.explain_move(&card.name).unwrap().rule);
            }
        }
        windows
    }

    /// Moves that players try: those of a moment ago, those with a square changed, and castling.
    fn slip(&mut self, now: &[String], earlier: &[String]) -> Option<String> {
        let squares = |text: &str| {
            let starts = text.char_indices().filter(|&(at, sign)| {
                sign.is_ascii_lowercase() && text[at + 1..].starts_with(|next: char| next.is_ascii_digit())
            });
            let digits = |at: usize| text[at + 1..].chars().take_while(char::is_ascii_digit).count();
            starts.map(|(at, _)| at..at + 1 + digits(at)).collect::<Vec<_>>()
        };
        let kind = self.dice.below(20);
        if kind == 0 && self.variant.start().judge("O-O").is_ok() {
            return Some(["O-O", "O-O-O"][self.dice.below(2)].to_owned());
        } else if kind < 10 {
            return self.dice.pick(earlier).cloned();
        }
        let mut text = self.dice.pick(now)?.clone();
        let last = squares(&text).pop()?;
        let (file, rank): (_, usize) =
            (usize::from(text.as_bytes()[last.start]), text[last.start + 1..last.end].parse().ok()?);
        let (file, rank) = (file + self.dice.below(5) - 2, (rank + self.dice.below(5)).checked_sub(2)?);
        text.replace_range(last, &format!("{}{rank}", char::from(file as u8)));
        Some(text)
    }

    fn games(&mut self, illegal: usize, legal: usize) {
        while self.illegal < illegal {
            let (mut game, mut lists) = (self.variant.start(), Vec::new());
            for _ in 0..120 {
                let moves = game.moves().unwrap();
                let is_pressed = moves.len() < 5 || !game.in_check().unwrap().is_empty();
                if self.illegal < illegal && self.dice.below(if is_pressed { 2 } else { 6 }) == 0 {
                    let earlier: Vec<_> =
                        lists.iter().rev().skip(1).step_by(2).take(2).flatten().cloned().collect();
                    let slips: Vec<_> =
                        std::iter::repeat_with(|| self.slip(&moves, &earlier)).take(6).flatten().collect();
                    let judged = slips
                        .iter()
                        .filter_map(|slip| Some((slip, game.judge(slip).ok().filter(|it| !it.legal)?)));
                    // Those that a rule forbids are the rarest, and have the most to tell.
                    if let Some((slip, _)) = judged.min_by_key(|(_, judged)| judged.text.is_none()) {
                        self.ask(&game, slip);
                    }
                }
                let Some(chosen) =
                    self.dice.pick(&moves).cloned().filter(|_| self.illegal < illegal || self.legal < legal)
                else {
                    break;
                };
                if self.legal < legal && self.dice.below(10) == 0 {
                    self.ask(&game, &chosen);
                }
                game.play(&chosen).unwrap();
                lists.push(moves);
            }
        }
    }

    /// Both players hold the card, and it is asked about as each window opens.
    fn cards(&mut self, stride: usize) {
        for card in self.variant.cards().iter().step_by(stride) {
            let hand = format!("{},keyhole,objection", card.name);
            let start = format!("start hand={hand}+{hand} deck=-+-");
            for moves in ["", "e2e4", "e2e4 pass", "keyhole", "keyhole objection"] {
                let mut game = self.variant.position(&start).unwrap();
                game.play(moves).unwrap();
                self.ask(&game, &card.name);
                if game.moves().unwrap().iter().any(|text| text.starts_with(&format!("{}@", card.name))) {
                    let square =
                        format!("{}{}", char::from(b'a' + self.dice.below(8) as u8), 1 + self.dice.below(8));
                    self.ask(&game, &format!("{}@{square}", card.name));
                }
            }
        }
    }
}

/// Gives how many illegal and legal moves were asked about.
fn examine(illegal: usize, legal: usize, card_stride: usize) -> (usize, usize) {
    let (mut asked, mut faults) = ((0, 0), Vec::new());
    for name in Variant::bundled() {
        let mut examiner = Examiner::new(name);
        examiner.games(illegal, legal);
        examiner.cards(card_stride);
        asked = (asked.0 + examiner.illegal, asked.1 + examiner.legal);
        faults.extend(examiner.faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    println!("{} illegal and {} legal", asked.0, asked.1);
    asked
}

#[test]
fn some_answers_in_every_variant_are_plain_and_name_the_cause() {
    let (illegal, legal) = examine(2, 1, 25);
    assert!(illegal >= 80 && legal >= 20, "{illegal} and {legal}");
}

#[test]
#[ignore = "slow"]
fn thousands_of_answers_are_plain_and_name_the_cause() {
    let (illegal, legal) = examine(60, 16, 1);
    assert!(illegal >= 2000 && legal >= 500, "{illegal} and {legal}");
}
