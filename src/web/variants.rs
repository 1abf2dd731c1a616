//! The variants that are in use, and the served one's files, which are read again when they change.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::{Answer, Request, Workbench, problems, shelf::name_of};
use crate::problem::{Error, Problem, Source};
use crate::variant::{Files, Loader, Origin, Variant, kept_rulings};
use crate::{play::Computer, store::TextFile, syntax::highlight};

const MOST_KEPT: usize = 16;

/// Rules that the page keeps. They may be a stranger's, so they reach no file.
#[derive(Clone, Hash, PartialEq, Eq, Deserialize, Serialize)]
pub struct Draft {
    /// The name of the variant's own file.
    pub root: String,
    pub files: Files,
    /// Whether it is the served file, with changes that are not yet saved.
    #[serde(default)]
    pub is_served: bool,
}

impl Draft {
    pub fn text(&self) -> &str {
        self.files.get(&self.root).map_or("", String::as_str)
    }

    pub fn rulings_file(&self) -> String {
        let new = || format!("{}.rulings.yaml", self.root.trim_end_matches(".rules"));
        kept_rulings(&self.files, &self.root).next().map_or_else(new, |(name, _)| name.clone())
    }
}

/// A bundled name or a draft, and options.
type Choice = (Option<String>, Option<Draft>, Vec<String>);

pub struct Variants {
    workbench: Workbench,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// Rises whenever a file changes.
    version: u64,
    /// The last rules that were sound, and what is wrong with the files since.
    served: Option<Variant>,
    error: Option<Error>,
    /// What each file held when it was last looked at.
    files: BTreeMap<PathBuf, Option<String>>,
    /// A computer is kept for what it has learnt.
    configured: HashMap<Choice, (Variant, Computer)>,
}

fn text_of(loader: Loader, path: &std::path::Path) -> Option<String> {
    loader.host.entry(path)?;
    TextFile::open(loader.host, path).ok().map(|file| file.text.replace("\r\n", "\n"))
}

impl Cache {
    /// It fits in a number of JavaScript's.
    fn version_of(&self, request: &Request) -> u64 {
        let hash = |draft| BuildHasherDefault::<DefaultHasher>::default().hash_one(draft) >> 16;
        self.version + request.draft.as_ref().map_or(0, hash)
    }

    fn reload(&mut self, &Workbench { loader, ref variant, ref rulings, .. }: &Workbench) {
        // Read first, so that a change during the loading is seen as one more.
        self.files.iter_mut().for_each(|(path, text)| *text = text_of(loader, path));
        if let Some(path) = rulings {
            self.files.entry(path.clone()).or_insert_with_key(|path| text_of(loader, path));
        }
        self.version += 1;
        let Some(name) = variant else { return };
        let loaded = loader.load(name);
        let paths = match &loaded {
            Ok(variant) => variant.files(),
            Err(error) => error
                .problems()
                .iter()
                .filter_map(|problem| Some(problem.place()?.file.into()))
                .chain([name.into()])
                .collect(),
        };
        for path in paths {
            self.files.entry(path).or_insert_with_key(|path| text_of(loader, path));
        }
        self.error = loaded.as_ref().err().cloned();
        if let Ok(variant) = loaded {
            self.served = Some(variant);
        }
        self.configured.retain(|(name, ..), _| name.is_some());
    }
}

impl Variants {
    pub fn new(workbench: &Workbench, version: u64) -> Result<Self, Error> {
        let mut cache = Cache { version, ..Cache::default() };
        cache.reload(workbench);
        if let Some(name) = &workbench.variant {
            match (&cache.served, &cache.error) {
                (Some(variant), _) => drop(variant.with_options(&workbench.options)?),
                // A file with a mistake is shown, and can be mended while the page is open.
                (_, Some(error)) if !workbench.loader.host.is_file(name) => return Err(error.clone()),
                _ => {}
            }
        } else if !workbench.options.is_empty() {
            return Err(Problem::usage("an option belongs to a variant", "name one before --set").into());
        }
        Ok(Self { workbench: workbench.clone(), cache: Mutex::new(cache) })
    }

    pub fn loader(&self) -> Loader {
        self.workbench.loader
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn variant(&self, request: &Request) -> Result<Variant, Error> {
        Ok(self.with_computer(request)?.0)
    }

    pub fn origin(&self, request: &Request) -> Result<Origin, Problem> {
        let host = self.loader().host;
        match (&request.draft, &request.variant, &self.workbench.variant) {
            (Some(draft), ..) if !draft.is_served => {
                Ok(Origin::Kept(draft.files.clone().into(), draft.root.clone()))
            }
            (None, Some(name), _) if Variant::bundled().contains(&name.as_str()) => Origin::named(host, name),
            (None, Some(name), _) => Err(Problem::usage(
                format!("no bundled variant is called `{name}`"),
                "choose one from the list",
            )),
            (draft, _, Some(served))
                if draft.as_ref().is_none_or(|draft| Some(draft.root.as_str()) == self.served_file()) =>
            {
                Origin::named(host, served)
            }
            _ => {
                Err(Problem::usage("there are no rules to play by yet", "choose a variant, or mend its file"))
            }
        }
    }

    fn served_file(&self) -> Option<&str> {
        self.workbench
            .variant
            .as_deref()
            .filter(|name| matches!(Origin::named(self.loader().host, name), Ok(Origin::File(_))))
    }

    pub fn with_computer(&self, request: &Request) -> Result<(Variant, Computer), Error> {
        let key = (request.variant.clone(), request.draft.clone(), request.options.clone());
        let (known, served) = {
            let cache = self.cache();
            (cache.configured.get(&key).cloned(), cache.served.clone())
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let (origin, loader) = (self.origin(request)?, self.loader());
        let variant = match (&request.draft, &request.variant) {
            _ if !request.options.is_empty() => self
                .variant(&Request { options: Vec::new(), ..request.clone() })?
                .with_options(&request.options)?,
            (Some(draft), _) => loader.load_edited(&origin, Source::new(&draft.root, draft.text()))?,
            (None, None) => served
                .ok_or_else(|| Problem::usage("there are no rules to play by yet", "mend their file"))?,
            (None, Some(_)) => loader.load_origin(&origin)?,
        };
        let mut cache = self.cache();
        if cache.configured.len() >= MOST_KEPT {
            cache.configured.clear();
        }
        Ok(cache.configured.entry(key).or_insert((variant.clone(), Computer::new(&variant, 0))).clone())
    }

    /// The file given with `--rulings` is about the variant that is served, or else about whichever bundled one is chosen.
    pub fn further_rulings(&self, request: &Request) -> Option<PathBuf> {
        let is_meant = request
            .draft
            .as_ref()
            .map_or(request.variant.is_none() || self.workbench.variant.is_none(), |draft| draft.is_served);
        self.workbench.rulings.clone().filter(|_| is_meant)
    }

    /// The rules and rulings that are not bundled, as a draft or a link has them.
    pub fn own_files(&self, request: &Request) -> Files {
        let (cache, is_served) = (
            self.cache(),
            request.variant.is_none() && request.draft.as_ref().is_none_or(|draft| draft.is_served),
        );
        let on_disk = cache.files.iter().filter(|(path, _)| {
            is_served
                && !name_of(path).contains(".snapshots")
                && Some(*path) != self.workbench.rulings.as_ref()
        });
        let on_disk = on_disk.filter_map(|(path, text)| Some((name_of(path), text.clone()?)));
        on_disk
            .chain(
                request
                    .draft
                    .iter()
                    .flat_map(|draft| &draft.files)
                    .map(|(name, text)| (name_of(name), text.clone())),
            )
            .collect()
    }

    /// With the files as they are now.
    fn fresh_cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        let mut cache = self.cache();
        let has_changed =
            cache.files.iter().any(|(path, text)| text_of(self.workbench.loader, path) != *text);
        if has_changed {
            cache.reload(&self.workbench);
        }
        cache
    }

    /// The version of the rules, unless their file has a mistake: a test of the last good ones would mislead.
    pub fn version_to_test(&self, request: &Request) -> Result<u64, Error> {
        let cache = self.fresh_cache();
        let error = cache.error.clone().filter(|_| request.variant.is_none() && request.draft.is_none());
        error.map_or(Ok(cache.version_of(request)), Err)
    }

    /// The rules as text and as a table to play on, unless the page has this version.
    pub fn describe(&self, request: &Request) -> Answer {
        let cache = self.fresh_cache();
        let version = cache.version_of(request);
        if request.version == version {
            return Ok(json!({ "version": version }));
        }
        let (on_disk, on_disk_error) =
            (cache.files.clone(), cache.error.clone().filter(|_| request.variant.is_none()));
        drop(cache);
        let loaded = self.variant(&Request { options: Vec::new(), ..request.clone() });
        let (variant, error) = (loaded.as_ref().ok(), loaded.as_ref().err().cloned());
        let unknown =
            error.as_ref().filter(|_| request.variant.is_some()).map(|error| problems(error.problems()));
        let wrong = if request.draft.is_some() { error } else { on_disk_error }
            .map(Error::into_problems)
            .unwrap_or_default();
        // A faulty file is shown as it now is, not as it was when it last loaded.
        let faulty = wrong.iter().filter_map(|problem| Some((problem.place()?.file, None)));
        let sound = variant.iter().flat_map(|variant| variant.sources().into_iter().rev());
        let sound = sound.map(|source| (source.name.clone(), Some(source.text.clone())));
        let is_served =
            request.variant.is_none() && request.draft.as_ref().is_none_or(|draft| draft.is_served);
        let served = self.served_file().filter(|_| is_served);
        let mut files: Vec<(String, String)> = Vec::new();
        for (name, text) in served.map(|name| (name.to_owned(), None)).into_iter().chain(sound).chain(faulty)
        {
            let text = on_disk.get(&PathBuf::from(&name)).filter(|_| is_served).cloned().flatten().or(text);
            files.extend(text.filter(|_| files.iter().all(|file| file.0 != name)).map(|text| (name, text)));
        }
        let further = self.further_rulings(request);
        let target = match &request.draft {
            Some(draft) if !draft.is_served => Some(draft.rulings_file()),
            _ => variant.and_then(|variant| {
                Some(variant.rulings_file(further.as_deref()).ok()?.display().to_string())
            }),
        };
        Ok(json!({
            "version": version,
            "served": self.workbench.variant,
            "served_file": served,
            "preset": self.workbench.options.iter().map(|option| option.replace(' ', "")).collect::<Vec<_>>(),
            "bundled": Variant::bundled(),
            "keywords": *highlight::KEYWORDS,
            "files": files,
            "own_files": served.map(|_| self.own_files(request)),
            "unknown": unknown,
            "errors": problems(&wrong),
            "warnings": problems(&variant.map_or_else(Vec::new, |variant| variant.encoding_warnings(further.as_slice()))),
            "rulings_file": target,
            "table": variant.map_or(Value::Null, super::scene::table),
        }))
    }
}
