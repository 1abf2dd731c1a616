//! `why`, `ruling` and `book`: from a question to the rulebook.

use std::time::SystemTime;

use overrule::{Format, Standing};
use serde_json::json;

use crate::{
    Answer,
    arguments::{Book, Ruling, Why, Work},
    output::{Output, joined},
};

pub fn why(arguments: &Why, output: &Output) -> Answer {
    let variant = arguments.subject.named.load()?;
    output.warn(&variant.encoding_warnings(&[]));
    let game = arguments.subject.game_of(&variant)?;
    let explanation = game.why(arguments.text.as_deref())?;
    let text = if arguments.full { format!("{explanation:#}") } else { explanation.to_string() };
    let svg = arguments.svg.then(|| game.svg_of(&explanation));
    output.line(svg.as_ref().unwrap_or(&text));
    let rule = explanation.rule.as_ref();
    let mut answer = json!({ "legal": null, "rule": rule.map(|rule| &rule.name), "sentence": rule.map(|rule| &rule.sentence), "text": text });
    svg.into_iter().for_each(|svg| answer["svg"] = json!(svg));
    output.json(&joined(answer, &explanation));
    Ok(true)
}

pub fn ruling(arguments: &Ruling, output: &Output) -> Answer {
    let (variant, line) = (arguments.named.load()?, &arguments.line);
    let path = variant.rulings_file(arguments.rulings.as_deref())?;
    let mut ruling = variant.ruling(
        line.position.as_deref(),
        line.play.as_deref().unwrap_or_default(),
        &arguments.moves,
    )?;
    let today = || {
        humantime::format_rfc3339(SystemTime::now()).to_string().chars().take("2000-01-01".len()).collect()
    };
    (ruling.id, ruling.question) = (arguments.id.clone(), arguments.question.clone());
    (ruling.source, ruling.by, ruling.supersedes) =
        (arguments.source.clone(), arguments.by.clone(), arguments.supersedes.clone());
    ruling.answer = arguments.answer.clone().or(ruling.answer);
    ruling.date = arguments.date.clone().or_else(|| arguments.by.as_ref().map(|_| today()));
    ruling.standing = [Standing::Stated, Standing::Inferred, Standing::House]
        .into_iter()
        .find(|known| known.to_string() == arguments.standing);
    variant.save_ruling(&ruling, &path)?;
    output.line(format!("{ruling}\n\nsaved in {}", path.display()));
    output
        .json(&json!({ "file": path.display().to_string(), "id": ruling.id, "ruling": ruling.to_string() }));
    Ok(true)
}

pub fn book(arguments: &Book, output: &Output) -> Answer {
    let (variant, path) = (arguments.named.load()?, &arguments.output);
    Format::of(path)?;
    output.warn(&variant.encoding_warnings(&arguments.further.rulings));
    let book = if arguments.cards {
        Ok(variant.card_sheets()?)
    } else {
        variant.book(&arguments.further.rulings, arguments.only.as_deref())?
    };
    match book {
        Ok(mut book) => {
            if !arguments.cards && arguments.only.is_none() {
                book = Work { seed: 1, solver: arguments.solver, ..Work::default() }.run(
                    "testing",
                    |mut settings| {
                        settings.rulings.clone_from(&arguments.further.rulings);
                        book.with_invariants(&settings)
                    },
                )?;
            }
            book.save(path)?;
            output.line(format!("wrote {}", path.display()));
            output.json(&json!({ "ok": true, "file": path.display().to_string() }));
            Ok(true)
        }
        Err(failures) => {
            failures.iter().for_each(|failure| output.line(format!("the ruling {failure}\n")));
            output.line("no book was written, since it would hold a ruling that fails; `overrule verify` says how to mend it");
            output.json(&json!({ "ok": false, "failures": failures }));
            Ok(false)
        }
    }
}
