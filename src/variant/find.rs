//! Finds a variant's files: its own, its ancestors', and the rulings beside each.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    problem::{Code, Error, Problem, Source, Span, wording},
    rules::Lineage,
    syntax::{self, tree::Parent},
};

const MOST_FILES: usize = 64;

pub struct Bundled {
    pub name: &'static str,
    /// A frame is there to be extended, and is not listed among the games.
    pub is_frame: bool,
    rules: &'static str,
    rulings: Option<&'static str>,
}

impl Bundled {
    /// Whether its name, title or an alias is this, letters and digits alone counting.
    pub fn answers_to(&'static self, name: &str) -> bool {
        let bare = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let file = Origin::Bundled(self).source().ok().and_then(|source| syntax::parse(&source).ok());
        file.is_some_and(|file| {
            file.title
                .iter()
                .chain(&file.aliases)
                .chain([&file.name])
                .any(|word| bare(&word.text) == bare(name))
        })
    }

    fn path(&self, ending: &str) -> String {
        format!("variants/{}{}.{ending}", if self.is_frame { "frames/" } else { "" }, self.name)
    }
}

pub const BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

#[derive(Clone)]
pub enum Origin {
    Bundled(&'static Bundled),
    File(PathBuf),
    Text(Arc<Source>),
}

impl Origin {
    /// A bundled name wins over a file of that name; `./name` is the file.
    pub fn named(name: &str) -> Result<Self, Problem> {
        match Self::bundled(name) {
            Err(_) if name.contains(['/', '\\', '.']) || Path::new(name).is_file() => {
                Ok(Self::File(name.into()))
            }
            found => found,
        }
    }

    fn bundled(name: &str) -> Result<Self, Problem> {
        BUNDLED.iter().find(|bundled| bundled.name == name).map(Self::Bundled).ok_or_else(|| {
            let names = BUNDLED.iter().map(|bundled| bundled.name);
            let otherwise =
                format!("`overrule list` names them; or give a file's path, in quotes after `extends`: \"{name}.rules\"");
            Problem::new(
                Code::UnknownVariant,
                format!("no bundled variant is called `{name}`"),
                wording::suggest(name, names, &otherwise),
            )
        })
    }

    /// What a command line would call it.
    pub fn argument(&self) -> String {
        match self {
            Self::Bundled(bundled) => bundled.name.to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Text(source) => source.name.clone(),
        }
    }

    fn identity(&self) -> String {
        match self {
            Self::File(path) => path.canonicalize().as_ref().unwrap_or(path).display().to_string(),
            _ => self.argument(),
        }
    }

    /// Where a file of this ending would lie beside the rules, if they are in a file.
    pub fn beside(&self, ending: &str) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        let path = Self::without_txt(path);
        let [usual, short] = ["yaml", "yml"].map(|yaml| path.with_extension(format!("{ending}.{yaml}")));
        Some(if short.exists() && !usual.exists() { short } else { usual })
    }

    fn without_txt(path: &Path) -> PathBuf {
        let is_added = path.to_string_lossy().to_lowercase().ends_with(".rules.txt");
        if is_added { path.with_extension("") } else { path.to_owned() }
    }

    /// Files that look as if they were meant to be its rulings or snapshots, with the name that each would need.
    pub fn misnamed(&self) -> Vec<(PathBuf, PathBuf)> {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut found = Vec::new();
        for wanted in ["rulings", "snapshots"]
            .into_iter()
            .filter_map(|ending| self.beside(ending))
            .filter(|path| !path.exists())
        {
            let (folder, stem) = (wanted.with_file_name("."), name(&wanted.with_extension("")));
            let beside = folder.read_dir().into_iter().flatten().flatten();
            let near = beside
                .map(|entry| wanted.with_file_name(entry.file_name()))
                .filter(|path| name(path).starts_with(&stem));
            found.extend(near.min().map(|near| (near, wanted)));
        }
        found
    }

    fn source(&self) -> Result<Arc<Source>, Problem> {
        match self {
            Self::Bundled(bundled) => Ok(Source::new(bundled.path("rules"), bundled.rules)),
            Self::File(path) => Source::read(path),
            Self::Text(source) => Ok(Arc::clone(source)),
        }
    }

    pub fn rulings(&self) -> Result<Option<Arc<Source>>, Problem> {
        match self {
            Self::Bundled(bundled) => {
                Ok(bundled.rulings.map(|text| Source::new(bundled.path("rulings.yaml"), text)))
            }
            _ => self
                .beside("rulings")
                .filter(|path| path.exists())
                .map(|path| Source::read(&path))
                .transpose(),
        }
    }

    fn parent(&self, parent: &Parent) -> Result<(Self, Span), Problem> {
        match parent {
            Parent::Bundled(name) => {
                Ok((Self::bundled(&name.text).map_err(|problem| problem.at(&name.span))?, name.span.clone()))
            }

            Parent::Path(path) => {
                let folder = if let Self::File(own) = self { own.parent() } else { None };
                let way = path.text.replace('\\', "/");
                let file = folder.unwrap_or(Path::new("")).join(&way);
                let is_rules = |file: &Path| file.extension().is_some_and(|ending| ending == "rules");
                // On Windows `//` would ask another machine, and a link may lead anywhere.
                if way.starts_with("//")
                    || !is_rules(&file)
                    || file.canonicalize().is_ok_and(|real| !is_rules(&real))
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
    pub lineage: Lineage,
    pub origins: Vec<Origin>,
    bytes: usize,
    tried: usize,
}

impl Ancestry {
    pub fn gather(origin: &Origin) -> Result<Self, Error> {
        let mut ancestry = Self::default();
        ancestry.add(origin, origin.source()?, &mut Vec::new())?;
        Ok(ancestry)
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
            return Err(syntax::too_large(&Span::new(&source, 0..0)).into());
        }
        let named = syntax::parents(&source);
        // Parsing is most of the time to start, so a file is parsed while its parents are.
        let (file, parents) = std::thread::scope(|scope| {
            let parse = || syntax::parse(&source);
            let helper =
                (!named.is_empty()).then(|| std::thread::Builder::new().spawn_scoped(scope, parse).ok());
            let parents = self.add_parents(origin, &named, descendants);
            (helper.flatten().and_then(|helper| helper.join().ok()).unwrap_or_else(parse), parents)
        });
        let (file, parents) = (file?, parents?);
        self.origins.push(origin.clone());
        Ok(self.lineage.add(file, &parents))
    }

    fn add_parents(
        &mut self,
        origin: &Origin,
        named: &[Parent],
        descendants: &mut Vec<String>,
    ) -> Result<Vec<usize>, Error> {
        descendants.push(origin.identity());
        let (mut parents, mut problems) = (Vec::new(), Vec::new());
        for parent in named {
            match self.add_parent(origin, parent, descendants) {
                Ok(parent) => parents.push(parent),
                Err(error) => problems.extend(error.into_problems()),
            }
            // A faulty ancestor is read anew on every path to it, and paths multiply.
            if !problems.is_empty() && (descendants.len() > 1 || self.bytes > syntax::MOST_BYTES) {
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
        let (origin, span) = child.parent(parent)?;
        let identity = origin.identity();
        if let Some(known) = self.origins.iter().position(|known| known.identity() == identity) {
            return Ok(known);
        }
        // Counted as it is tried, so that a parent which cannot be read is not tried without end.
        self.tried += 1;
        let problem = if descendants.contains(&identity) {
            Problem::new(Code::Cycle, "this variant would be its own ancestor", "take out one `extends`")
        } else if self.tried >= MOST_FILES {
            Problem::new(
                Code::Limit,
                format!("a variant may be made of at most {MOST_FILES} files"),
                "join some of them",
            )
        } else {
            match origin.source() {
                Ok(source) => return self.add(&origin, source, descendants),
                Err(problem) => problem,
            }
        };
        Err(problem.at(&span).into())
    }
}
