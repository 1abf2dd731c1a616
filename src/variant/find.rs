//! Finds a variant's files: its own and its ancestors'.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::{BUNDLED, Bundled};
use super::extent::{Extent, MOST_FILES};
use super::{beside, loader::Loader};
use crate::problem::{Code, Error, Problem, Source, Span, wording};
use crate::syntax::tree::{File, Parent};
use crate::{host::Host, rules::Lineage};
use crate::{store, syntax};

const KEPT_BESIDE: [&str; 2] = ["rulings", "snapshots"];

#[derive(Clone)]
pub enum Origin {
    Bundled(&'static Bundled),
    File(PathBuf),
    Text(Arc<Source>),
    /// One of some files that are kept elsewhere than on the host, and can extend only each other.
    Kept(Arc<Files>, String),
}

/// Texts by the names of their files, which have no folders.
pub type Files = std::collections::BTreeMap<String, String>;

/// Those of the files that are the rulings of one of them.
pub fn kept_rulings<'a>(files: &'a Files, rules: &str) -> impl Iterator<Item = (&'a String, &'a String)> {
    let stem = format!("{}.rulings", rules.trim_end_matches(".rules"));
    files.iter().filter(move |(name, _)| name.starts_with(&stem))
}

impl Origin {
    /// A bundled name wins over a file of that name; `./name` is the file.
    pub fn named(host: &dyn Host, name: &str) -> Result<Self, Problem> {
        match Self::bundled(name) {
            Err(_) if name.contains(['/', '\\', '.']) || host.is_file(name) => Ok(Self::File(name.into())),
            found => found,
        }
    }

    fn bundled(name: &str) -> Result<Self, Problem> {
        BUNDLED.iter().find(|bundled| bundled.name == name).map(Self::Bundled).ok_or_else(|| {
            let names = BUNDLED.iter().map(|bundled| bundled.name);
            let otherwise =
                format!("`overrule list` names them; or give a file's path, in quotes after `extends`: \"{name}.rules\"");
            let help = wording::suggest(name, names, &otherwise);
            Problem::new(Code::UnknownVariant, format!("no bundled variant is called `{name}`"), help)
        })
    }

    /// What a command line would call it.
    pub fn argument(&self) -> String {
        match self {
            Self::Bundled(bundled) => bundled.name.to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Text(source) => source.name.clone(),
            Self::Kept(_, name) => name.clone(),
        }
    }

    pub(super) fn identity(&self, host: &dyn Host) -> String {
        match self {
            Self::File(path) => host.real_path(path).as_ref().unwrap_or(path).display().to_string(),
            _ => self.argument(),
        }
    }

    fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Where new `rulings` or `snapshots` go, if the rules are in a file.
    pub fn beside(&self, host: &dyn Host, what: &str) -> Option<PathBuf> {
        Some(beside::main(host, self.path()?, what))
    }

    /// The files of `rulings` or of `snapshots` that it has.
    pub fn all_beside(&self, host: &dyn Host, what: &str) -> Vec<PathBuf> {
        self.path().map_or_else(Vec::new, |path| beside::all(host, path, what))
    }

    /// Its own file and those beside it, also where they are yet to be made.
    pub fn files(&self, host: &dyn Host) -> Vec<PathBuf> {
        let kept =
            |what| self.beside(host, what).into_iter().chain(self.all_beside(host, what).into_iter().skip(1));
        self.path().map(Path::to_owned).into_iter().chain(KEPT_BESIDE.into_iter().flat_map(kept)).collect()
    }

    /// Files that look as if they were meant to be its rulings or snapshots, with the name that each would need.
    pub fn misnamed(&self, host: &dyn Host) -> Vec<(PathBuf, PathBuf)> {
        let near = |what| beside::misnamed(host, self.path()?, what).zip(self.beside(host, what));
        KEPT_BESIDE.into_iter().filter_map(near).collect()
    }

    pub fn source(&self, host: &dyn Host) -> Result<Arc<Source>, Problem> {
        match self {
            Self::Bundled(bundled) => Ok(Arc::clone(bundled.source())),
            // The limit on rules is the lower one, so that is the one to be told of.
            Self::File(path) => match host.size(path).filter(|&size| size > store::LARGEST_FILE) {
                Some(size) => {
                    Err(syntax::too_large(size, false).note(format!("{} is that large", path.display())))
                }
                None => store::read(host, path),
            },
            Self::Text(source) => Ok(Arc::clone(source)),
            Self::Kept(files, name) => files.get(name).map(|text| Source::new(name, text)).ok_or_else(|| {
                let help = "open it together with the file that extends it";
                Problem::new(Code::Unreadable, format!("{name} is not among the files of this variant"), help)
            }),
        }
    }

    /// `source` is what its file holds, or is about to.
    fn tree(&self, source: &Arc<Source>) -> Result<Arc<File>, Error> {
        match self {
            Self::Bundled(bundled) if bundled.source().text == source.text => bundled.tree(),
            _ => syntax::parse(source).map(Arc::new),
        }
    }

    pub fn rulings(&self, host: &dyn Host) -> Result<Vec<Arc<Source>>, Problem> {
        match self {
            Self::Bundled(bundled) => Ok(Vec::from_iter(bundled.rulings())),
            Self::Kept(files, name) => {
                Ok(kept_rulings(files, name).map(|(name, text)| Source::new(name, text)).collect())
            }
            _ => self.all_beside(host, "rulings").iter().map(|path| store::read(host, path)).collect(),
        }
    }

    pub fn parent(&self, host: &dyn Host, parent: &Parent) -> Result<(Self, Span), Problem> {
        match parent {
            Parent::Bundled(name) => {
                Ok((Self::bundled(&name.text).map_err(|problem| problem.at(&name.span))?, name.span.clone()))
            }

            Parent::Path(path) => {
                let way = path.text.replace('\\', "/");
                if let Self::Kept(files, _) = self {
                    let name = way.rsplit('/').next().unwrap_or_default().to_owned();
                    return Ok((Self::Kept(Arc::clone(files), name), path.span.clone()));
                }
                // The way is meant from where the rules are, and only failing that from a link to them.
                let names = self.path().map_or_else(Vec::new, |path| beside::names(host, path));
                let mut files = names.iter().filter_map(|name| Some(name.parent()?.join(&way)));
                let named = files.clone().next().unwrap_or_else(|| way.clone().into());
                let file = files
                    .rfind(|file| !way.starts_with("//") && host.real_path(file).is_some())
                    .unwrap_or(named);
                let is_rules = |file: &Path| file.extension().is_some_and(|ending| ending == "rules");
                // On Windows `//` would ask another machine, and a link may lead anywhere.
                if way.starts_with("//")
                    || !is_rules(&file)
                    || host.real_path(&file).is_some_and(|real| !is_rules(&real))
                {
                    let help =
                        "write a bundled variant's name without quotes, or a path that ends in `.rules`";
                    return Err(Problem::new(Code::BadValue, "only a rules file can be extended", help)
                        .at(&path.span));
                }
                Ok((Self::File(file), path.span.clone()))
            }
        }
    }
}

/// A lineage, and where each of its files came from.
#[derive(Clone, Default)]
pub struct Ancestry {
    pub loader: Loader,
    pub lineage: Lineage,
    pub origins: Vec<Origin>,
    /// The variant's own file.
    root: Option<Origin>,
    bytes: usize,
    tried: usize,
}

impl Ancestry {
    /// `source` is what the variant's own file holds, or is about to.
    pub fn gather(loader: Loader, origin: &Origin, source: Arc<Source>) -> Result<Self, Error> {
        let mut ancestry = Self { loader, root: Some(origin.clone()), ..Self::default() };
        crate::stack::with_plenty(|| ancestry.add(origin, source, &mut Vec::new()))?;
        Ok(ancestry)
    }

    fn is_past_limit(&self) -> bool {
        self.bytes > syntax::MOST_BYTES || self.tried >= MOST_FILES
    }

    fn extent(&self) -> Extent {
        Extent::measure(self.loader.host, self.root.iter().cloned().collect())
    }

    /// `descendants` are the files that are waiting for this one.
    fn add(
        &mut self,
        origin: &Origin,
        source: Arc<Source>,
        descendants: &mut Vec<String>,
    ) -> Result<usize, Error> {
        self.bytes += source.text.len();
        if self.bytes > syntax::MOST_BYTES {
            return Err(self.extent().too_large(self.bytes).at(&Span::new(&source, 0..0)).into());
        }
        let (host, named) = (self.loader.host, syntax::parents(&source));
        let (mut file, mut parents) = (None, Ok(Vec::new()));
        // Parsing is most of the time to start, so a file is parsed while its parents are.
        if !named.is_empty() {
            let add_parents = &mut || parents = self.add_parents(origin, &named, descendants);
            host.both(add_parents, &mut || file = Some(origin.tree(&source)));
        }
        let (file, parents) = (file.unwrap_or_else(|| origin.tree(&source))?, parents?);
        self.origins.push(origin.clone());
        Ok(self.lineage.add(file, &parents))
    }

    fn add_parents(
        &mut self,
        origin: &Origin,
        named: &[Parent],
        descendants: &mut Vec<String>,
    ) -> Result<Vec<usize>, Error> {
        descendants.push(origin.identity(self.loader.host));
        let (mut parents, mut problems) = (Vec::new(), Vec::new());
        for parent in named {
            match self.add_parent(origin, parent, descendants) {
                Ok(parent) => parents.push(parent),
                Err(error) => problems.extend(error.into_problems()),
            }
            // A faulty ancestor is read anew on every path to it, and paths multiply.
            if !problems.is_empty() && (descendants.len() > 1 || self.is_past_limit()) {
                break;
            }
        }
        descendants.pop();
        Error::unless_empty(problems).map(|()| parents)
    }

    fn add_parent(
        &mut self,
        child: &Origin,
        parent: &Parent,
        descendants: &mut Vec<String>,
    ) -> Result<usize, Error> {
        let (origin, span) = child.parent(self.loader.host, parent)?;
        let identity = origin.identity(self.loader.host);
        if let Some(known) =
            self.origins.iter().position(|known| known.identity(self.loader.host) == identity)
        {
            return Ok(known);
        }
        // Counted as it is tried, so that a parent which cannot be read is not tried without end.
        self.tried += 1;
        let problem = if descendants.contains(&identity) {
            Problem::new(Code::Cycle, "this variant would be its own ancestor", "take out one `extends`")
        } else if self.tried >= MOST_FILES {
            self.extent().too_many_files()
        } else {
            match origin.source(self.loader.host) {
                Ok(source) => return self.add(&origin, source, descendants),
                Err(problem) => problem,
            }
        };
        Err(problem.at(&span).into())
    }
}
