//! Writes new rulings into a file, and leaves all that is there as it is.

use std::path::{Path, PathBuf};

use super::{
    append,
    yaml::{self, Finder, RulingsFile, scalar},
};
use crate::{
    Code, Error, Problem, Report, Standing, Variant,
    problem::{Source, wording},
    store::TextFile,
};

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
        let ruling = |invariant: &crate::InvariantReport| {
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
    /// Its answer and the rules that it cites are those of [`Game::why`](crate::Game::why).
    pub fn ruling(&self, position: Option<&str>, moves: &str, asked: &[String]) -> Result<NewRuling, Error> {
        let mut game = self.position(position.unwrap_or("start"))?;
        let position = position.map(|_| game.position());
        let mut ruling = NewRuling {
            options: self.changed_options(),
            position,
            play: game.play_and_list(moves)?,
            ..NewRuling::default()
        };
        let (mut legal, mut illegal, mut explanations) = (Vec::new(), Vec::new(), Vec::new());
        for text in asked {
            let (judgement, mut why) = (game.judge(text)?, game.why(Some(text))?);
            // Where no rule forbids the move, a slip in the question must show in the answer.
            if let Some(obstacle) = why.facts.first().filter(|_| judgement.text.is_none()) {
                why.verdict = format!("{}: {}.", why.verdict.trim_end_matches('.'), obstacle.text);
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
        let sentences = explanations
            .iter()
            .flat_map(|why| [Some(&why.verdict), why.rule.as_ref().map(|rule| &rule.sentence)]);
        ruling.answer =
            Some(crate::text::one_line(&sentences.flatten().cloned().collect::<Vec<_>>().join(" ")));
        ruling.rules = explanations
            .into_iter()
            .filter_map(|why| why.rule)
            .filter(|rule| rule.standing.is_some())
            .map(|rule| rule.name)
            .collect();
        let cards = ruling
            .play
            .iter()
            .chain(asked)
            .filter_map(|text| crate::notation::action_name(self.model(), text));
        ruling.rules.extend(cards.filter(|name| self.model().card_named(name).is_some()).map(str::to_owned));
        let mut cited = std::collections::HashSet::new();
        ruling.rules.retain(|name| cited.insert(name.clone()));
        Ok(ruling)
    }

    /// Where new rulings go: into `given`, or else into the file beside the rules.
    pub fn rulings_file(&self, given: Option<&Path>) -> Result<PathBuf, Error> {
        given.map(Path::to_owned).or_else(|| self.origins().last()?.beside("rulings")).ok_or_else(|| {
            let message =
                format!("`{}` is not a file of yours, so no rulings can be kept beside it", self.name());
            Problem::new(Code::Unwritable, message, "name a file with --rulings").into()
        })
    }
}

impl NewRuling {
    /// Adds it to a file, which is made if need be. Its id must be new there.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        if self.id.trim().is_empty() || self.question.trim().is_empty() {
            return Err(Problem::usage("a ruling needs a name and a question", "give both").into());
        }
        let file = TextFile::open(path)?;
        if read(path, &file.text)?.rulings.iter().any(|known| known.id == self.id) {
            let message = format!("{} has a ruling `{}` already", path.display(), self.id);
            return Err(Problem::new(
                Code::Duplicate,
                message,
                "give another id; --supersedes marks the old one",
            )
            .into());
        }
        let text = self.added_to(path, &file.text)?;
        Ok(file.save(&text)?)
    }

    /// Adds rulings to a file, and gives their ids. An id that is taken gets a number; a ruling that the
    /// file has already, whatever its id, is left out.
    pub fn save_all(rulings: &[Self], path: &Path) -> Result<Vec<String>, Error> {
        let (file, mut ids) = (TextFile::open(path)?, Vec::new());
        let mut text = file.text.clone();
        for ruling in rulings {
            let (known, alone) =
                (read(path, &text)?.rulings, read(path, &format!("rulings:\n{ruling}"))?.rulings);
            if !known.iter().any(|known| alone.iter().all(|new| new.tests_the_same_as(known))) {
                let mut numbered = [ruling.id.clone()]
                    .into_iter()
                    .chain((2..).map(|number| format!("{}_{number}", ruling.id)));
                let id = numbered.find(|id| known.iter().all(|known| known.id != *id)).unwrap_or_default();
                text = Self { id: id.clone(), ..ruling.clone() }.added_to(path, &text)?;
                ids.push(id);
            }
        }
        if !ids.is_empty() {
            file.save(&text)?;
        }
        Ok(ids)
    }

    fn added_to(&self, path: &Path, text: &str) -> Result<String, Problem> {
        let (mut expected, mut text) = (read(path, text)?, text.to_owned());
        if let Some(old) = &self.supersedes {
            let ids: Vec<_> = expected.rulings.iter().map(|known| known.id.clone()).collect();
            let Some(known) = expected.rulings.iter_mut().find(|known| known.id == *old) else {
                let help = wording::suggest(
                    old,
                    ids.iter().map(String::as_str),
                    "a ruling of another file is set aside under `overrules:`",
                );
                return Err(Problem::new(
                    Code::BadRuling,
                    format!("{} has no ruling `{old}`", path.display()),
                    help,
                ));
            };
            if let Some(later) = known.superseded_by.replace(self.id.clone()) {
                let message = format!("`{later}` has already superseded `{old}`");
                return Err(Problem::new(Code::BadRuling, message, format!("supersede `{later}`")));
            }
            let mut finder = Finder::new(&Source::new("", &text));
            let line = ids
                .iter()
                .map(|id| (id, finder.entry("id", id).place().line))
                .find(|(id, _)| *id == old)
                .map_or(1, |(_, line)| line);
            text = append::insert_key(&text, line, &format!("superseded_by: {}", scalar(&self.id)));
        }
        text = append::to_list(&text, "rulings", &self.to_string());
        let is_whole = |mut after: RulingsFile| {
            after.rulings.pop().is_some_and(|last| last.id == self.id) && after == expected
        };
        if !read(path, &text).is_ok_and(is_whole) {
            let message = format!("cannot add to {} without changing what is there", path.display());
            let help = format!(
                "write `rulings:` as a list with a `-` before each ruling, or paste this in yourself:\n{self}"
            );
            return Err(Problem::new(Code::Unwritable, message, help));
        }
        Ok(text)
    }
}

fn read(path: &Path, text: &str) -> Result<RulingsFile, Problem> {
    yaml::read(&Source::new(path.display().to_string(), text))
}
