//! The variants that are in use, and the served one's files, which are read again when they change.

use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Answer, Request, Workbench, problems};
use crate::host::Host;
use crate::problem::{Error, Problem, Source};
use crate::variant::{Loader, Variant};
use crate::{play::Computer, syntax::highlight};

const MOST_KEPT: usize = 16;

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
    /// By bundled name and options. A computer is kept for what it has learnt.
    configured: HashMap<(Option<String>, Vec<String>), (Variant, Computer)>,
}

fn text_of(loader: Loader, path: &std::path::Path) -> Option<String> {
    crate::store::read(loader.host, path).ok().map(|source| source.text.clone())
}

impl Cache {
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
            self.configured.retain(|(name, _), _| name.is_some());
        }
    }
}

impl Variants {
    pub fn new(workbench: &Workbench) -> Result<Self, Error> {
        // The clock, so that a page which is still open sees a new server's rules as new.
        let version = std::time::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_millis() as u64);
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

    pub fn host(&self) -> &'static dyn Host {
        self.workbench.loader.host
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn variant(&self, request: &Request) -> Result<Variant, Error> {
        Ok(self.with_computer(request)?.0)
    }

    pub fn with_computer(&self, request: &Request) -> Result<(Variant, Computer), Error> {
        let (mut cache, key) = (self.cache(), (request.variant.clone(), request.options.clone()));
        if let Some(known) = cache.configured.get(&key) {
            return Ok(known.clone());
        }
        let variant = match &request.variant {
            Some(name) if Variant::bundled().contains(&name.as_str()) => self.workbench.loader.load(name)?,
            Some(name) => {
                let help = "choose one from the list";
                return Err(Problem::usage(format!("no bundled variant is called `{name}`"), help).into());
            }
            None => cache.served.clone().ok_or_else(|| {
                Problem::usage("there are no rules to play by yet", "choose a variant, or mend its file")
            })?,
        };
        let variant = variant.with_options(&request.options)?;
        if cache.configured.len() >= MOST_KEPT {
            cache.configured.clear();
        }
        let both = (variant.clone(), Computer::new(&variant, 0));
        cache.configured.insert(key, both.clone());
        Ok(both)
    }

    /// The file given with `--rulings` is about the variant that is served, or else about whichever is chosen.
    pub fn further_rulings(&self, request: &Request) -> Option<PathBuf> {
        self.workbench
            .rulings
            .clone()
            .filter(|_| request.variant.is_none() || self.workbench.variant.is_none())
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
        cache.error.clone().filter(|_| request.variant.is_none()).map_or(Ok(cache.version), Err)
    }

    /// The rules as text and as a table to play on, unless the page has this version.
    pub fn describe(&self, request: &Request) -> Answer {
        let cache = self.fresh_cache();
        if request.version == cache.version {
            return Ok(json!({ "version": cache.version }));
        }
        let (version, on_disk, error) =
            (cache.version, cache.files.clone(), cache.error.clone().filter(|_| request.variant.is_none()));
        drop(cache);
        let variant = self.variant(&Request { options: Vec::new(), ..request.clone() });
        let unknown = variant
            .as_ref()
            .err()
            .filter(|_| request.variant.is_some())
            .map(|error| problems(error.problems()));
        let variant = variant.ok();
        let wrong = error.map(Error::into_problems).unwrap_or_default();
        // A faulty file is shown as it now is, not as it was when it last loaded.
        let faulty = wrong.iter().filter_map(|problem| Some(problem.place()?.file));
        let sound = variant.iter().flat_map(|variant| variant.sources().into_iter().rev().cloned());
        let mut sources: Vec<Arc<Source>> = Vec::new();
        for (name, text) in faulty
            .map(|name| (name, None))
            .chain(sound.map(|source| (source.name.clone(), Some(source.text.clone()))))
        {
            let text = on_disk.get(&PathBuf::from(&name)).cloned().flatten().or(text);
            sources.extend(
                text.filter(|_| sources.iter().all(|source| source.name != name))
                    .map(|text| Source::new(name, &text)),
            );
        }
        let file = |source: &Arc<Source>| json!({ "name": source.name, "lines": source.text.lines().map(highlight::parts).collect::<Vec<_>>() });
        let warnings = variant.as_ref().filter(|_| wrong.is_empty()).map_or_else(Vec::new, |variant| {
            [variant.warnings(), variant.encoding_warnings(self.further_rulings(request).as_slice())].concat()
        });
        let target = variant
            .as_ref()
            .and_then(|variant| variant.rulings_file(self.further_rulings(request).as_deref()).ok());
        Ok(json!({
            "version": version,
            "served": self.workbench.variant,
            "preset": self.workbench.options.iter().map(|option| option.replace(' ', "")).collect::<Vec<_>>(),
            "bundled": Variant::bundled(),
            "files": sources.iter().map(file).collect::<Vec<_>>(),
            "unknown": unknown,
            "errors": problems(&wrong),
            "warnings": problems(&warnings),
            "rulings_file": target.map(|path| path.display().to_string()),
            "table": variant.as_ref().map_or(Value::Null, super::scene::table),
        }))
    }
}
