//! Browsing rulings, saving one, and setting one aside.

use serde::Deserialize;
use serde_json::json;
use std::path::{Path, PathBuf};

use super::{Answer, PageEngine, Request, secrets::Sight, wording::for_page};
use crate::harness::ruling::{BindingRulings, Case, differences, setup};
use crate::variant::{Loader, Variant};
use crate::{harness::ruling::yaml::Ruling, notation, problem::Error, rules::Standing};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Draft {
    id: String,
    question: String,
    answer: String,
}

fn entry(case: &Case<Ruling>) -> serde_json::Value {
    let ruling = &case.it;
    let found = |variant: &Variant| differences(variant, case);
    let failures = case
        .variant
        .clone()
        .and_then(|variant| if ruling.idleness().is_some() { Ok(Vec::new()) } else { found(&variant) });
    // One that is no longer valid is shown too, and so is the reason.
    let read =
        |variant: &Variant| Some(notation::position_text(variant.model(), &setup(variant, case).ok()?.0));
    let position = case.variant.as_ref().ok().and_then(read).or(ruling.position.clone());
    json!({
        "id": ruling.id,
        "question": ruling.question,
        "answer": ruling.answer,
        "standing": ruling.standing,
        "from": case.is_inherited.then(|| case.author.name()),
        "place": case.span.place(),
        "idle": ruling.idleness(),
        "failures": failures.unwrap_or_else(|error| error.problems().iter().map(|problem| problem.message().to_owned()).collect()).iter().map(|text| for_page(text)).collect::<Vec<_>>(),
        "options": ruling.options.settings(),
        "position": position,
        "moves": notation::split_moves(case.author.model(), &ruling.play.0.join(" ")).iter().map(|text| text.text()).collect::<Vec<_>>(),
    })
}

impl PageEngine {
    /// The further file need not be there until a ruling is saved.
    pub(super) fn rulings_files(&self, request: &Request) -> Vec<PathBuf> {
        self.variants
            .further_rulings(request)
            .into_iter()
            .filter(|path| self.variants.loader().host.entry(path).is_some())
            .collect()
    }

    pub(super) fn rulings(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(&Request { options: Vec::new(), ..request.clone() })?;
        let mut binding = BindingRulings::gather(&variant, &self.rulings_files(request))?;
        binding.rulings.sort_by_key(|case| case.is_inherited);
        let overruled =
            binding.skipped.iter().filter(|it| it.overruled_by.as_deref() == Some(variant.name()));
        Ok(
            json!({ "rulings": binding.rulings.iter().map(entry).collect::<Vec<_>>(), "overruled": overruled.collect::<Vec<_>>() }),
        )
    }

    pub(super) fn save_ruling(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        Sight::of(&variant, request)?.must_be_open("a ruling")?;

        let draft = request.ruling.clone().unwrap_or_default();
        // Even the start is written out, since the designer may go on to change that.
        let position = variant.position_or_start(request.position.as_deref())?.position();
        let mut ruling =
            variant.ruling(Some(&position), &request.moves.join(" "), request.text.as_slice())?;
        (ruling.id, ruling.question, ruling.standing) =
            (draft.id.trim().to_owned(), draft.question.trim().to_owned(), Some(Standing::House));
        ruling.answer =
            Some(draft.answer.trim().to_owned()).filter(|answer| !answer.is_empty()).or(ruling.answer);
        self.change_rulings(request, |variant, path| variant.save_ruling(&ruling, path))
    }

    /// The ruling's answer is the reason.
    pub(super) fn overrule(&self, request: &Request) -> Answer {
        let Draft { id, answer, .. } = request.ruling.clone().unwrap_or_default();
        self.change_rulings(request, |variant, path| variant.save_overruling(&id, answer.trim(), path))
    }

    /// The page keeps a draft's file, and so is given its new text.
    fn change_rulings(
        &self,
        request: &Request,
        change: impl Fn(&Variant, &Path) -> Result<(), Error>,
    ) -> Answer {
        if let Some(draft) = request.draft.as_ref().filter(|draft| !draft.is_served) {
            let file = draft.rulings_file();
            let save = |loader: Loader| change(&loader.load(&format!("./{}", draft.root))?, file.as_ref());
            let ((), mut files) =
                super::shelf::with_files(draft.files.clone(), self.variants.loader(), save)?;
            return Ok(json!({ "text": files.remove(&file), "file": file }));
        }
        let variant = self.variants.variant(request)?;
        let path = variant.rulings_file(self.variants.further_rulings(request).as_deref())?;
        let _one_at_a_time = self.saving.lock();
        change(&variant, &path)?;
        Ok(json!({ "file": path.display().to_string() }))
    }
}
