//! Makes a ruling out of what the rules do now.

use super::{slip::TURN, yaml::scalar};
use crate::problem::{Code, Error, Problem};
use crate::{harness::Report, harness::verify::InvariantReport, rules::Standing, variant::Variant};

/// A ruling that is yet to be written. `Display` gives it as an entry of a rulings file.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct NewRuling {
    /// Its id.
    pub id: String,
    /// What was asked.
    pub question: String,
    /// What was ruled.
    pub answer: Option<String>,
    /// On whose authority.
    pub standing: Option<Standing>,
    /// Where it comes from.
    pub source: Option<String>,
    /// Who ruled.
    pub by: Option<String>,
    /// When.
    pub date: Option<String>,
    /// The rules that it rests on.
    pub rules: Vec<String>,
    /// Each as `NAME=VALUE`.
    pub options: Vec<String>,
    /// `None` for the start.
    pub position: Option<String>,
    /// Moves from there.
    pub play: Vec<String>,
    /// The id of a ruling in the same file, which this one supersedes.
    pub supersedes: Option<String>,
    /// The keys under `expect`, each with its value as YAML.
    #[serde(skip)]
    pub(crate) expect: Vec<(&'static str, String)>,
}

/// Words as one YAML value.
pub fn words(items: &[String]) -> String {
    if items.is_empty() { "[]".to_owned() } else { scalar(&items.join(" ")) }
}

pub fn mapping<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let pairs: Vec<_> = pairs.map(|(key, value)| format!("{}: {}", scalar(key), scalar(value))).collect();
    format!("{{ {} }}", pairs.join(", "))
}

impl std::fmt::Display for NewRuling {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let text = |value: &Option<String>| value.as_deref().map(scalar);
        let list = |items: &[String]| (!items.is_empty()).then(|| words(items));
        let lines = [
            ("question", Some(scalar(&self.question))),
            ("answer", text(&self.answer)),
            ("standing", self.standing.map(|standing| standing.to_string())),
            ("source", text(&self.source)),
            ("by", text(&self.by)),
            ("date", text(&self.date)),
            ("rules", list(&self.rules)),
            (
                "options",
                list(&self.options)
                    .map(|_| mapping(self.options.iter().filter_map(|option| option.split_once('=')))),
            ),
            ("position", text(&self.position)),
            ("play", list(&self.play)),
        ];
        write!(formatter, "- id: {}", scalar(&self.id))?;
        lines
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .try_for_each(|(key, value)| write!(formatter, "\n  {key}: {value}"))?;
        formatter.write_str("\n  expect:")?;
        self.expect.iter().try_for_each(|(key, value)| write!(formatter, "\n    {key}: {value}"))
    }
}

impl Report {
    /// Each counterexample as a ruling that expects the invariant to hold there.
    pub fn counterexamples_as_rulings(&self) -> Vec<NewRuling> {
        let ruling = |invariant: &InvariantReport| {
            let replay = invariant.counterexample.as_ref()?.replay.clone();
            Some(NewRuling {
                id: format!("{}_holds", invariant.name),
                question: format!("Does {} hold here?", invariant.name),
                answer: Some(format!("It must. {}", invariant.sentence).trim_end().to_owned()),
                options: self.options.clone(),
                position: replay.from,
                play: replay.moves,
                expect: vec![("holds", scalar(&invariant.name))],
                ..NewRuling::default()
            })
        };
        self.invariants.iter().filter_map(ruling).collect()
    }
}

impl Variant {
    /// A ruling that expects what the rules do now after `moves` from a position: of each move that is
    /// `asked` about, whether it is legal and by which rule; or else all the moves, check and the result.
    /// A move of the player who is not to move is asked about as `Nf3: turn`.
    /// Its answer and the rules that it cites are those of [`Game::why`](crate::Game::why).
    pub fn ruling(&self, position: Option<&str>, moves: &str, asked: &[String]) -> Result<NewRuling, Error> {
        let mut game = self.position_or_start(position)?;
        let position = position.map(|_| game.position()).or_else(|| self.start_to_save());
        let mut ruling = NewRuling {
            options: self.changed_options(),
            position,
            play: game.play_and_list(moves)?,
            ..NewRuling::default()
        };
        let (mut legal, mut illegal, mut explanations) = (Vec::new(), Vec::new(), Vec::new());
        for text in asked {
            let before_turn =
                text.trim().strip_suffix(TURN).and_then(|text| text.trim_end().strip_suffix(':'));
            let text = before_turn.unwrap_or(text);
            let (judgement, mut why) = (game.judge(text)?, game.why(Some(text))?);
            let refusal = |message: String, help: String| Problem::new(Code::BadRuling, message, help);
            if before_turn.is_some() {
                let other = || {
                    refusal(
                        format!("`{text}` is not a matter of whose turn it is"),
                        format!("leave out `: {TURN}`"),
                    )
                };
                why.verdict = format!("{text} is not legal: {}.", game.out_of_turn(text)?.ok_or_else(other)?);
                (why.cause, why.rule) = (String::new(), None);
                illegal.push((text.trim().to_owned(), TURN.to_owned()));
                explanations.push(why);
                continue;
            }
            if let Some(slip) = game.slip_in(text)? {
                return Err(refusal(
                    format!("a ruling on `{text}` would test nothing: {}", slip.cause),
                    slip.help,
                )
                .into());
            }
            let written = judgement.text.unwrap_or_else(|| text.trim().to_owned());
            match judgement.legal {
                true => legal.push(written),
                false => illegal.push((
                    written,
                    why.rule
                        .clone()
                        .filter(|rule| rule.standing.is_some())
                        .map(|rule| rule.name)
                        .unwrap_or_default(),
                )),
            }
            explanations.push(why);
        }
        ruling.expect.extend((!legal.is_empty()).then(|| ("legal", words(&legal))));
        ruling.expect.extend((!illegal.is_empty()).then(|| {
            ("illegal", mapping(illegal.iter().map(|(text, rule)| (text.as_str(), rule.as_str()))))
        }));
        if asked.is_empty() {
            explanations.push(game.why(None)?);
            ruling.expect.extend([
                ("moves", words(&game.moves()?)),
                ("in_check", words(&game.in_check()?)),
                ("result", scalar(&game.result()?)),
            ]);
        }
        ruling.expect.extend((!ruling.play.is_empty()).then(|| ("position", scalar(&game.position()))));
        let sentences = explanations.iter().flat_map(|why| [Some(why.lead()), why.citation()]);
        ruling.answer = Some(crate::text::one_line(&sentences.flatten().collect::<Vec<_>>().join(" ")));
        ruling.rules = explanations
            .into_iter()
            .filter_map(|why| why.rule)
            .filter(|rule| rule.standing.is_some())
            .map(|rule| rule.name)
            .collect();
        let cards = ruling.play.iter().chain(asked);
        let cards = cards.filter_map(|text| crate::notation::action_name(self.model(), text));
        ruling.rules.extend(cards.filter(|name| self.model().card_named(name).is_some()).map(str::to_owned));
        let mut cited = std::collections::HashSet::new();
        ruling.rules.retain(|name| cited.insert(name.clone()));
        Ok(ruling)
    }
}
