//! Turns pest's list of rules that might have come next into a message for people.

use pest::error::ErrorVariant;
use std::sync::Arc;

use super::Rule;
use crate::problem::{Code, Problem, Source, Span, wording};

/// The words with which a line may begin, and an example of each.
pub const OPENINGS: &[(&str, &str)] = &[
    ("variant", "variant my_game \"My Game\" extends parent"),
    ("board", "board 8 x 8"),
    ("players", "players one \"w\" facing north, two \"b\" facing south"),
    ("boards", "boards A, B"),
    ("teams", "teams A:one and B:two, A:two and B:one"),
    ("pockets", "pockets hold stone, pebble"),
    ("towers", "towers of LAYER up to 24"),
    ("first", "first PLAYER"),
    ("layer", "layer stones"),
    ("piece", "piece stone \"S\""),
    ("start", "start stones \"sss/3/SSS\""),
    ("position", "position turn, clock, move_number"),
    ("write", "write stones as \"a1-b2\""),
    ("option", "option speed: slow | fast house"),
    ("counter", "counter score per player = 0"),
    ("rule", "rule NAME house { … }"),
    ("card", "card NAME \"Title\" costs 3 { play WINDOW { … } }"),
    ("zone", "zone hand per player private"),
    ("window", "window NAME for mover if … { … }"),
    ("deck", "deck of PLAYER: CARD, CARD"),
    ("replace", "replace rule NAME house { … }"),
    ("remove", "remove rule NAME"),
    ("invariant", "invariant NAME for each move { given … expect … }"),
    ("situation", "situation NAME { … }"),
    ("path", "path NAME = step forward to empty"),
    ("when", "when a piece moves if … { … }"),
    ("forbid", "forbid move if …"),
    ("never", "never capture PIECES"),
    ("must", "must move so that …"),
    ("require", "require … else \"what is wrong\""),
    ("claim", "claim draw if …"),
    ("declare", "declare draw if …"),
];

/// The reserved words that people are likely to take for a name.
const RESERVED: [&str; 8] = ["loses", "no", "any", "all", "some", "after", "moves", "wins"];

/// The words that carry a clause on.
const JOINTS: [&str; 6] = ["then", "else", "unless", "through", "except", "attacks"];

pub fn explain(source: &Arc<Source>, text: &str, offset: usize, error: &ErrorVariant<Rule>) -> Problem {
    let whole = Span::whole(source);
    let rest = &source.text[offset..];
    let ErrorVariant::ParsingError { positives, .. } = error else {
        return super::node::too_deep(&whole.part(&rest[..0]), None);
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let first_length = rest.chars().next().map_or(0, char::len_utf8);
    let found = &rest[..rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first_length)];
    let mut expected: Vec<_> = positives.iter().map(|&rule| describe(rule)).collect();
    if let Some(summary) =
        ["a clause", "a declaration"].into_iter().find(|all| expected.iter().any(|one| one == all))
    {
        let is_opening = |phrase: &str| {
            phrase == "a name"
                || phrase.trim_start_matches('`').starts_with(char::is_alphabetic) && phrase.starts_with('`')
        };
        expected.retain(|phrase| phrase == summary || !is_opening(phrase));
    }
    expected.sort();
    expected.dedup();
    let expected = wording::list(&expected, "or");

    if found.is_empty() {
        let end = source.text.trim_end().len();
        let help = if text.trim().is_empty() {
            format!("begin like this: {}", OPENINGS[0].1)
        } else {
            "finish the last line, and close every bracket that is open".to_owned()
        };
        return Problem::new(Code::Syntax, format!("expected {expected}, but the file ends"), help)
            .at(&Span::new(source, end..end));
    }
    let line = &source.text[source.text[..offset].rfind('\n').map_or(0, |index| index + 1)..];
    let opening = line.trim_start().split(|c| !is_word(c)).next().unwrap_or_default();
    let standings =
        [Rule::STATED, Rule::INFERRED, Rule::HOUSE].iter().filter(|_| positives.contains(&Rule::standing));
    let keywords: Vec<_> = positives.iter().chain(standings).filter_map(|&rule| keyword(rule)).collect();
    let near = wording::nearest(found, keywords.iter().map(String::as_str)).filter(|_| found.len() > 2);
    let near_opening = wording::nearest(opening, OPENINGS.iter().map(|&(word, _)| word));
    let unclosed = text[..offset].matches('{').count() > text[..offset].matches('}').count();

    // A misspelt keyword is taken for the name with which a new clause begins, so the error comes after it.
    let last_word = line[..line.len() - rest.len()].split_whitespace().skip(1).last().unwrap_or_default();
    let near_joint = wording::nearest(last_word, JOINTS).filter(|_| positives.contains(&Rule::EQUALS));
    let words: Vec<_> = line.lines().next().unwrap_or_default().split_whitespace().collect();
    let counts_steps = words.windows(2).any(|pair| pair[0] == "step" && pair[1].parse::<u8>().is_ok());
    let is_square = |word: &str| {
        word.strip_prefix(|file: char| file.is_ascii_lowercase())
            .is_some_and(|rank| rank.parse::<u8>().is_ok())
    };
    let is_at_margin = line.len() == rest.len();

    let help = match (found, near, near_opening) {
        (_, Some(near), _) => format!("did you mean `{near}`?"),
        ("=", ..) if positives.contains(&Rule::comparator) => "compare with `==` or `is`".to_owned(),
        (";", ..) => "leave it out: nothing is needed between lines".to_owned(),
        ("#", ..) => "a comment begins with `//`".to_owned(),
        ("&" | "!", ..) => "write `and`, `or` and `not` as words".to_owned(),
        ("\"" | "'" | "“", ..) => "text stands on one line, between two double quotes".to_owned(),
        ("and", ..) if positives.contains(&Rule::MOVES) => "join kinds of piece with `or`".to_owned(),
        _ if ["a", "an", "the"].contains(&last_word) => {
            format!("leave out `{last_word}`: a kind of piece stands for any of them")
        }
        _ if last_word == "on" => "pieces stand `at` squares; `on` belongs in a path".to_owned(),
        _ if RESERVED.contains(&found) && positives.contains(&Rule::name) => {
            format!("`{found}` is a word of the language: choose another name")
        }
        _ if is_square(found) && (is_at_margin || positives.contains(&Rule::name)) => {
            format!("`{found}` is the name of a square: choose another")
        }
        _ if is_square(&last_word.chars().rev().collect::<String>()) => {
            "rules name a square by a letter and then a number, as in `c3`, whatever the game's own notation".to_owned()
        }
        _ if words.len() > 2 && ["rule", "invariant"].contains(&words[0]) && words[2] == found && found.starts_with(char::is_alphabetic) => {
            format!("a name has no blanks: write `{}_{found}`", words[1])
        }
        _ if !unclosed && near_opening.is_none() && opening.starts_with(char::is_uppercase) && words.get(1) == Some(&found) && found.starts_with(char::is_alphabetic) => {
            "words for players begin with `///`, above a rule: rule NAME house { … }".to_owned()
        }
        _ if counts_steps => "a step is one square: write `step forward, step onward`".to_owned(),
        _ if near_joint.is_some() => {
            format!("did you mean `{}` in place of `{last_word}`?", near_joint.unwrap_or_default())
        }
        _ if positives.contains(&Rule::BECOMES) => {
            "an effect begins with a word such as `move`, `capture`, `remove`, `place`, `swap`, `put`, `clear` or `set`".to_owned()
        }
        _ if source.name == "situation" => {
            "write a condition, such as `decided` or `no legal(mover) and in_check(mover)`".to_owned()
        }
        _ if unclosed && is_at_margin => "a `}` is probably missing before this line".to_owned(),
        _ if rest.starts_with("///") => {
            "a sentence stands above a declaration; a comment begins with `//`".to_owned()
        }
        _ if [Rule::file, Rule::header, Rule::VARIANT].iter().any(|rule| positives.contains(rule)) => {
            format!("begin like this: {}", OPENINGS[0].1)
        }
        _ if !unclosed && ["when", "forbid", "never", "must", "require", "claim", "declare"].contains(&opening) => {
            "this belongs inside a rule: rule NAME house { … }".to_owned()
        }
        (_, _, Some(word)) if word != opening => format!("did you mean to begin the line with `{word}`?"),
        _ => match OPENINGS.iter().find(|&&(word, _)| word == opening) {
            Some((_, example)) => format!("it is written like this: {example}"),
            None => "compare it with the examples in docs/language.md".to_owned(),
        },
    };
    Problem::new(Code::Syntax, format!("expected {expected}, but found `{found}`"), help)
        .at(&whole.part(found))
}

pub fn keyword(rule: Rule) -> Option<String> {
    let name = format!("{rule:?}");
    name.starts_with(char::is_uppercase).then(|| name.trim_end_matches("_WORD").to_lowercase())
}

fn describe(rule: Rule) -> String {
    use Rule as R;
    let phrase = match rule {
        R::OPEN | R::effects => "`{`",
        R::CLOSE => "`}`",
        R::LEFT | R::group => "`(`",
        R::RIGHT => "`)`",
        R::LEFT_BRACKET => "`[`",
        R::RIGHT_BRACKET => "`]`",
        R::COMMA => "`,`",
        R::COLON => "`:`",
        R::BAR => "`|`",
        R::BY => "`x`",
        R::EQUALS => "`=`",
        R::DOT
        | R::PLUS
        | R::MINUS
        | R::TIMES
        | R::AND
        | R::OR
        | R::EXCEPT
        | R::OF
        | R::AT
        | R::comparator => "an operator",
        R::EOI | R::item | R::sentence | R::sentence_line => "a declaration",
        R::header | R::file | R::format | R::FORMAT => "`variant`",
        R::name
        | R::label
        | R::qualifier
        | R::reference
        | R::variant_name
        | R::call
        | R::parameter
        | R::parent
        | R::player
        | R::start_field
        | R::team
        | R::seat => "a name",
        R::text | R::tag_letter => "text in quotes",
        R::number | R::range => "a number",
        R::square => "a square",
        R::type_name => "a type",
        R::expression
        | R::conjunction
        | R::negation
        | R::comparison
        | R::sum
        | R::product
        | R::selection
        | R::member_of
        | R::value
        | R::query
        | R::odd_value
        | R::subject
        | R::through
        | R::target
        | R::NOT
        | R::SOME
        | R::NO => "a value",
        R::path | R::sequence => "a step of a path",
        R::effect => "an effect",
        R::clause
        | R::definition
        | R::path_definition
        | R::reading
        | R::board
        | R::players
        | R::first
        | R::start
        | R::position
        | R::boards
        | R::teams
        | R::pockets
        | R::merge
        | R::check
        | R::write
        | R::numbering
        | R::draw_clock
        | R::no_move
        | R::dealing
        | R::deck
        | R::budget
        | R::prices
        | R::tag
        | R::mark => "a clause",
        R::pick => "what is chosen (`kind`, `square`, `piece`, `card` or `number`)",
        R::moment => "`a`",
        R::lasting => "`lasts`",
        R::wording => "`meaning`",
        R::CHOOSES => "`chooses`",
        R::standing => "a standing (stated, inferred, house)",
        R::category => "what to remove, such as `rule`",
        R::event => "an event, such as `moves` or `is captured`",
        R::condition => "`if`",
        R::movement => "`moves`",
        R::aliases => "`also`",
        R::drop => "`drops`",
        R::symmetry => "`expect`",
        R::verdict => "`wins`, `loses`",
        R::arguments | R::parameters => "`(`",
        other => return format!("`{}`", keyword(other).unwrap_or_else(|| format!("{other:?}"))),
    };
    phrase.to_owned()
}
