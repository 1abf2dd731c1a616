//! Editing rules on the page: help with a draft, new drafts, and saving the served file.

use serde_json::json;
use std::path::Path;

use super::{Answer, PageEngine, Request, problems, shelf, variants::Draft, wording::for_page};
use crate::assist::{self, Document};
use crate::problem::{Code, Error, Problem};
use crate::variant::{Files, Origin};
use crate::{import::Import, store::TextFile};

/// More would take too long to wait for.
const MOST_IMPORTED: usize = 20;

impl Request {
    /// Each character of the text is one byte of a file.
    pub(super) fn bytes(&self) -> Vec<u8> {
        self.text.iter().flat_map(|text| text.chars()).map(|byte| byte as u8).collect()
    }
}

/// The text of a file that the user has opened, read as any on a disk would be.
pub(super) fn read(request: &Request) -> Answer {
    struct Opened(Vec<u8>);
    impl crate::host::Host for Opened {
        fn entry(&self, _: &Path) -> Option<crate::host::Entry> {
            Some(crate::host::Entry::File)
        }

        fn open(&self, _: &Path) -> std::io::Result<Box<dyn std::io::Read>> {
            Ok(Box::new(std::io::Cursor::new(self.0.clone())))
        }
    }
    Ok(
        json!({ "text": TextFile::open(&Opened(request.bytes()), request.file.as_ref())?.text.replace("\r\n", "\n") }),
    )
}

impl PageEngine {
    /// The variant's own file, as the request has it.
    fn document(&self, request: &Request) -> Result<(Document, String), Error> {
        let (origin, loader) = (self.variants.origin(request)?, self.variants.loader());
        let text = match &request.draft {
            Some(draft) => draft.text().to_owned(),
            None => origin.source(loader.host)?.text.clone(),
        };
        Ok((Document::new(loader, origin, &text), text))
    }

    pub(super) fn assist(&self, request: &Request) -> Answer {
        let ((root, text), spot) = (self.document(request)?, request.spot);
        let kept = request.draft.as_ref().filter(|draft| draft.root != request.file).and_then(|draft| {
            let text = draft.files.get(&request.file)?;
            Some((
                Document::new(
                    self.variants.loader(),
                    Origin::Kept(draft.files.clone().into(), request.file.clone()),
                    text,
                ),
                text.clone(),
            ))
        });
        let is_root = request.draft.as_ref().map_or(root.name(), |draft| &draft.root) == request.file;
        let other =
            kept.or_else(|| Some((root.ancestor(Some(&request.file).filter(|_| !is_root)?)?, String::new())));
        let (document, text) = other.as_ref().map_or((&root, &text), |(document, text)| (document, text));
        Ok(match request.what.as_str() {
            "problems" if request.file.contains(".rulings") => {
                let variant = self.variants.variant(request).ok();
                let error = variant.as_ref().and_then(|variant| variant.check_rulings(&[]).err());
                let findings: Vec<_> =
                    error.iter().flat_map(Error::problems).map(|it| document.finding(it, false)).collect();
                json!({ "findings": findings, "is_sound": variant.is_some() })
            }
            "start" => {
                let variant = self.variants.variant(request)?;
                let (rules, setup) =
                    (variant.model(), variant.position_or_start(request.position.as_deref())?.setup);
                let first = (setup.actor != rules.first).then(|| rules.players[setup.actor].name.as_str());
                json!({ "edits": root.starting_with(&crate::notation::start_text(rules, &setup), first) })
            }
            "problems" => {
                let mut findings = document.problems().to_vec();
                findings.iter_mut().for_each(|finding| finding.help = for_page(&finding.help));
                let is_sound = other.as_ref().map_or_else(
                    || document.errors().next().is_none(),
                    |_| self.variants.variant(request).is_ok(),
                );
                json!({ "findings": findings, "is_sound": is_sound })
            }
            "outline" => json!({ "outline": document.outline() }),
            "completions" => json!(document.completions(spot)),
            "hover" => json!({ "hover": document.hover(spot) }),
            "definition" => json!({ "places": document.definition(spot) }),
            "rename" => {
                json!({ "edits": document.rename(spot, request.text.as_deref().unwrap_or_default().trim())? })
            }
            "format" => json!({ "edits": document.formatting(text)? }),
            "replace" => json!({ "edits": [root.replacement(&request.file, spot)?] }),
            _ => {
                let design = request
                    .piece
                    .as_ref()
                    .ok_or_else(|| Problem::usage("there is no such request", "reload the page"))?;
                json!({ "edits": [root.piece(design)?] })
            }
        })
    }

    /// A draft that extends the variant in play, with copies of whatever files of its user's that needs.
    pub(super) fn offshoot(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        let parent = match self.variants.origin(request)? {
            Origin::Bundled(bundled) => bundled.name.to_owned(),
            origin => format!("\"{}\"", shelf::name_of(origin.argument())),
        };
        let (root, text) =
            assist::offshoot(request.text.as_deref().unwrap_or_default(), &parent, variant.title())?;
        let mut files = self.variants.own_files(request);
        if files.insert(root.clone(), text).is_some() {
            return Err(Problem::usage(
                format!("it would extend a file that is also called {root}"),
                "give it another name",
            )
            .into());
        }
        Ok(json!(Draft { root, files, is_served: false }))
    }

    /// The last section of some of a `variants.ini`, with those above it for its parents.
    pub(super) fn import(&self, request: &Request) -> Answer {
        const INI: &str = "variants.ini";
        let pasted = Files::from([(INI.to_owned(), request.text.clone().unwrap_or_default())]);
        let sections = pasted[INI].lines().filter(|line| line.trim_start().starts_with('[')).count();
        if sections > MOST_IMPORTED {
            let message = crate::limit::Limit::new(MOST_IMPORTED, "sections").passed("this has", sections);
            return Err(Problem::new(
                Code::Limit,
                message,
                "paste just the one that you want, below any of its parents",
            )
            .into());
        }
        let import = |loader| Import::read(loader, Path::new(INI), &[])?.write(Path::new(""));
        let (mut imported, mut files) = shelf::with_files(pasted, self.variants.loader(), import)?;
        files.remove(INI);
        let last = imported.pop().expect("a text without sections is refused");
        Ok(match last.file {
            Some(root) => json!(Draft { root: shelf::name_of(root), files, is_served: false }),
            None => json!({ "errors": problems(&last.problems) }),
        })
    }

    /// The request's text is what the file held when the editing began.
    pub(super) fn save_rules(&self, request: &Request) -> Answer {
        let (Origin::File(path), Some(draft)) = (self.variants.origin(request)?, &request.draft) else {
            return Err(Problem::usage("these rules are in no file", "download them").into());
        };
        let file = TextFile::open(self.variants.loader().host, &path)?;
        if Some(file.text.replace("\r\n", "\n")) != request.text {
            let message = format!("{} has been changed elsewhere since you began to edit it", path.display());
            let help =
                "nothing is saved; download your text, and then discard your changes to see the file's";
            return Err(Problem::new(Code::Unwritable, message, help).into());
        }
        let text = if file.text.contains("\r\n") {
            draft.text().replace('\n', "\r\n")
        } else {
            draft.text().to_owned()
        };
        file.save(&text)?;
        Ok(json!({ "file": path.display().to_string() }))
    }
}
