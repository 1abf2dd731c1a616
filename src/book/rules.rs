//! Rules and options as entries of the book, each marked if it differs from the parents'.

use super::parents::Parents;
use super::{Entry, Remark, anchor, heading, title};
use crate::problem::wording;
use crate::rules::{OptionInfo, Statement};
use crate::syntax::tree::{Body, Category, Declaration, Item, Setting, SettingValue};
use crate::text::spaced;
use crate::{text::one_line, variant::Variant};

/// Its rules, without the cards.
pub(super) fn of(variant: &Variant) -> impl Iterator<Item = &Statement> {
    variant.model().statements.iter().filter(|statement| statement.what == Category::Rule.word())
}

pub(super) fn entry(rule: &Statement) -> Entry {
    Entry {
        anchor: Some(anchor("rule", &rule.name)),
        heading: heading(&rule.name),
        standing: rule.standing,
        paragraphs: vec![rule.sentence.clone()],
        ..Entry::default()
    }
}

/// Each parent's statement of this kind and name.
fn namesakes<'a>(parents: &'a Parents, what: &str, name: &str) -> Vec<(&'a Variant, &'a Statement)> {
    let find = |game: &'a Variant| {
        Some((game, game.model().statements.iter().find(|it| it.what == what && it.name == name)?))
    };
    parents.games().filter_map(find).collect()
}

fn before(namesakes: &[(&Variant, &Statement)]) -> Vec<(String, String)> {
    let told = namesakes.iter().filter(|(_, theirs)| !theirs.sentence.is_empty());
    told.map(|(game, theirs)| (format!("In {}", title(game)), theirs.sentence.clone())).collect()
}

/// Marks the entry of a rule or a card, and adds what the parents say in its place.
pub(super) fn compare(entry: &mut Entry, own: &Statement, parents: &Parents, replacements: &[&Declaration]) {
    let theirs = namesakes(parents, &own.what, &own.name);
    let is_same = |(_, other): &(&Variant, &Statement)| match parents.have(&own.span) {
        // Its sentence grows when a definition inside it is replaced.
        true => other.sentence == own.sentence,
        false => other.meaning == own.meaning,
    };
    entry.remark = match theirs[..] {
        _ if parents.is_empty() => None,
        [] => Some(Remark::New),
        _ if theirs.iter().any(is_same) && replacements.is_empty() => None,
        _ => Some(Remark::Changed),
    };
    if entry.remark == Some(Remark::Changed) {
        entry
            .facts
            .extend(before(&theirs).into_iter().filter(|(_, sentence)| !own.sentence.starts_with(sentence)));
        let untold = replacements.iter().filter(|replacement| replacement.sentence.is_empty());
        entry.facts.extend(untold.map(|replacement| as_written(replacement.span.text())));
    }
}

/// For a change that its author has not put into words.
fn as_written(text: &str) -> (String, String) {
    ("The rules file now says".to_owned(), one_line(text))
}

/// The definitions, paths and windows in force that take the place of earlier ones.
pub(super) fn replacements<'a>(variant: &'a Variant, parents: &Parents) -> Vec<&'a Declaration> {
    let statements = &variant.model().statements;
    let replacing = parents.additions(variant).filter_map(|item| match item {
        Item::Declaration(it) if it.replaces => Some(&**it),
        _ => None,
    });
    let is_helper = |it: &&Declaration| {
        matches!(it.body.category(), Category::Definition | Category::Path | Category::Window)
    };
    replacing
        .filter(is_helper)
        .filter(|it| statements.iter().any(|known| known.span == it.label.span))
        .collect()
}

/// Those of the replacements whose originals stand inside this rule.
pub(super) fn inside<'a>(
    variant: &Variant,
    rule: &Statement,
    all: &[&'a Declaration],
) -> Vec<&'a Declaration> {
    let file =
        variant.lineage().files.iter().filter(|file| file.name.span.source.name == rule.span.source.name);
    let items = file.flat_map(|file| &file.items).filter_map(|item| match item {
        Item::Declaration(it) if it.label.span == rule.span => match &it.body {
            Body::Rule(body) => Some(&body.items),
            _ => None,
        },
        _ => None,
    });
    let items: Vec<_> = items.flatten().collect();
    let is_original = |item: &Item, of: &Declaration| matches!(item, Item::Declaration(it) if it.label.name == of.label.name);
    all.iter().copied().filter(|it| items.iter().any(|item| is_original(item, it))).collect()
}

/// Its rules; then what else it says in place of a parent's; then the parents' rules that it lacks.
pub(super) fn entries(variant: &Variant, parents: &Parents) -> Vec<Entry> {
    let replacements = replacements(variant, parents);
    let compared = |rule| {
        let mut entry = entry(rule);
        compare(&mut entry, rule, parents, &inside(variant, rule, &replacements));
        entry
    };
    let mut entries: Vec<_> = of(variant).map(compared).collect();
    entries.extend(replacements.iter().filter_map(|replacement| helper(variant, parents, replacement)));
    let settings = parents.additions(variant).filter(|_| !parents.is_empty());
    entries.extend(settings.filter_map(|item| if let Item::Setting(it) = item { setting(it) } else { None }));
    for (game, rule) in parents.games().flat_map(|game| of(game).map(move |rule| (game, rule))) {
        if entries.iter().all(|entry| entry.heading != heading(&rule.name)) {
            entries.push(Entry::removed(heading(&rule.name), before(&[(game, rule)])));
        }
    }
    entries
}

/// One that stands by itself in a parent, so that no rule's sentence tells of the change.
fn helper(variant: &Variant, parents: &Parents, replacement: &Declaration) -> Option<Entry> {
    let Declaration { label, sentence, body, span, .. } = replacement;
    let theirs = namesakes(parents, &body.category().word(), &label.name);
    let users = of(variant).filter(|rule| rule.meaning.split(' ').any(|word| word == label.name));
    (!theirs.is_empty()).then(|| Entry {
        heading: heading(&label.name),
        remark: Some(Remark::Changed),
        paragraphs: vec![sentence.clone()],
        facts: before(&theirs)
            .into_iter()
            .chain(sentence.is_empty().then(|| as_written(span.text())))
            .collect(),
        rules: users.map(|rule| rule.name.clone()).collect(),
        ..Entry::default()
    })
}

/// One that bears on play, and has no rule to speak for it.
fn setting(setting: &Setting) -> Option<Entry> {
    let written = || vec![as_written(setting.span.text())];
    let (name, sentence, facts) = match &setting.value {
        SettingValue::NoMove(_) => ("A player with no move", None, written()),
        SettingValue::Check(_) => ("What counts as check", None, written()),
        SettingValue::DrawClock(turns) => {
            ("The count toward a draw", Some(format!("It runs out after {} turns.", turns.value)), Vec::new())
        }
        SettingValue::Budget(points) => {
            ("The budget", Some(format!("A deck may cost up to {points} points.")), Vec::new())
        }
        _ => return None,
    };
    let (heading, paragraphs) = (name.to_owned(), sentence.into_iter().collect());
    Some(Entry { heading, remark: Some(Remark::Changed), paragraphs, facts, ..Entry::default() })
}

pub(super) fn options(variant: &Variant, parents: &Parents) -> Vec<Entry> {
    let choices = |option: &OptionInfo| spaced(&wording::list(&option.values, "or"));
    let inherited =
        || parents.games().flat_map(|game| game.options().iter().map(move |option| (game, option)));
    let entry = |option: &OptionInfo| {
        let theirs = inherited().find(|(_, theirs)| theirs.name == option.name);
        let other = theirs.filter(|(_, it)| (&it.default, &it.values) != (&option.default, &option.values));
        let before = other.map(|(game, it)| {
            (format!("In {}", title(game)), format!("{}; {} unless agreed", choices(it), spaced(&it.default)))
        });
        let facts = [
            ("Choices", Some(choices(option))),
            ("Unless agreed", Some(spaced(&option.default))),
            ("In this book", (option.value != option.default).then(|| spaced(&option.value))),
            ("Written", Some(format!("{}={}", option.name, option.value))),
        ];
        Entry {
            heading: heading(&option.name),
            standing: option.standing,
            remark: match theirs {
                None => (!parents.is_empty()).then_some(Remark::New),
                Some(_) => other.map(|_| Remark::Changed),
            },
            paragraphs: vec![option.sentence.clone()],
            facts: super::facts(facts).chain(before).collect(),
            ..Entry::default()
        }
    };
    let gone = inherited().filter(|(_, theirs)| variant.options().iter().all(|own| own.name != theirs.name));
    let gone = gone.map(|(game, theirs)| {
        Entry::removed(heading(&theirs.name), Some((format!("In {}", title(game)), theirs.sentence.clone())))
    });
    variant.options().iter().map(entry).chain(gone).collect()
}
