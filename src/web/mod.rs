//! The workbench's server. It keeps no game: each request brings its position and moves.

// A server has threads and a clock of its own.
#![allow(clippy::disallowed_methods)]

mod asking;
mod guard;
mod jobs;
mod line;
mod news;
mod offer;
mod records;
mod rulings;
mod scene;
mod secrets;
mod set_up;
mod state;
mod variants;
mod wording;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use serde::Deserialize;
use serde_json::{Value, json};
use std::net::{Ipv4Addr, TcpListener};
use std::{path::PathBuf, sync::Arc, time::Duration};
use tokio::sync::Semaphore;

use crate::limit::Limit;
use crate::problem::{Error, Problem};
use crate::variant::{Loader, Origin};

const LARGEST_REQUEST: usize = 1 << 20;
const LONGEST_ANSWER: Duration = Duration::from_secs(30);
/// Work that has run past its time keeps its place until the engine's own limits end it.
const MOST_AT_ONCE: usize = 8;

macro_rules! modules {
    ($($name:literal)*) => {
        &[$((concat!("/", $name, ".js"), include_str!(concat!("page/", $name, ".js")))),*]
    };
}

const MODULES: &[(&str, &str)] = modules!(
    "address" "board" "cards" "computer" "desk" "dom" "layout" "list" "main" "motion" "moving" "offers" "options"
    "pieces" "players" "pointer" "records" "rules" "rulings" "seats" "server" "setup" "sketch" "store" "tests" "tree"
);

const PAGE: [(&str, &str, &str); 3] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/page.css", "text/css; charset=utf-8", include_str!("page/page.css")),
    ("/table.css", "text/css; charset=utf-8", include_str!("page/table.css")),
];

/// A page on 127.0.0.1 for playing and testing a variant. Begin with `Workbench::default()` and change what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Workbench {
    /// A bundled variant's name, or the path of a rules file. The page offers the bundled ones too.
    pub variant: Option<String>,
    /// Its options at first, each as `NAME=VALUE`.
    pub options: Vec<String>,
    /// The one file that may be written. Without it, that is the rulings file beside the rules.
    pub rulings: Option<PathBuf>,
    /// With 0, any that is free.
    pub port: u16,
    /// For the variants and their files.
    pub loader: Loader,
}

/// What the page sends. Each request uses some of it.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    /// A bundled name, never a path; without it, the variant that is served.
    variant: Option<String>,
    options: Vec<String>,
    position: Option<String>,
    moves: Vec<String>,
    /// The players for whom nobody at the page may move.
    computer: Vec<String>,
    /// The player whose cards are face up.
    viewer: Option<String>,
    /// Whether all cards are, and all else that chance has decided.
    is_open: bool,
    /// Whether to say so when a player has nothing to do but pass.
    passes: bool,
    effort: u32,
    seed: u64,
    reachable: bool,
    prove: bool,
    /// A move, a record, a position, a condition or an option.
    text: Option<String>,
    /// Which of a file's games.
    game: usize,
    /// Of the rules that the page has, or of the test.
    version: u64,
    sheet: crate::records::Sheet,
    attempt: Option<offer::Attempt>,
    edit: Option<set_up::Edit>,
    ruling: Option<rulings::Draft>,
    #[serde(skip)]
    key: secrets::Key,
}

type Answer = Result<Value, Error>;

struct Server {
    variants: variants::Variants,
    jobs: jobs::Jobs,
    last_game: line::LastGame,
    saving: std::sync::Mutex<()>,
    places: Arc<Semaphore>,
}

fn problems(problems: &[Problem]) -> Value {
    let one = |problem: &Problem| {
        let is_in_file = problem.place().is_some_and(|place| place.file.contains('.'));
        json!({
            "message": problem.message(),
            "help": wording::for_page(problem.help()),
            "place": problem.place().filter(|_| is_in_file),
            "line": problem.underlined().filter(|_| is_in_file),
        })
    };
    problems.iter().take(20).map(one).collect()
}

impl Server {
    fn answer(&self, name: &str, request: Request) -> Answer {
        let request = &request.unsealed()?;
        match name {
            "rules" => self.variants.describe(request),
            "deal" => self.deal(request),
            "state" => self.state(request),
            "why" => self.why(request),
            "computer" => self.computer(request),
            "label" => self.label(request),
            "record" => self.record(request),
            "load" => self.load(request),
            "set_up" => self.set_up(request),
            "rulings" => self.rulings(request),
            "save_ruling" => self.save_ruling(request),
            "verify" | "find" | "diff" => self.start_job(name, request),
            "job" => Ok(self.jobs.status(request.version)),
            "cancel" => Ok(self.jobs.cancel()),
            _ => Err(Problem::usage(format!("there is no request `{name}`"), "reload the page").into()),
        }
    }
}

async fn api(
    State(server): State<Arc<Server>>,
    Path(name): Path<String>,
    Extension(key): Extension<secrets::Key>,
    headers: HeaderMap,
    request: Result<Json<Request>, JsonRejection>,
) -> (StatusCode, Json<Value>) {
    let refusal = |status, message: String, help: &str| {
        (status, Json(json!({ "errors": problems(&[Problem::usage(message, help)]) })))
    };
    let request = match request {
        Ok(Json(request)) => Request { key, ..request },
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let (limit, lead) = (Limit::of_bytes(LARGEST_REQUEST), "this request has");
            let stated =
                headers.get(CONTENT_LENGTH).and_then(|length| limit.passed_in(lead, length.to_str().ok()?));
            let message = stated.unwrap_or_else(|| limit.passed_uncounted(lead));
            return refusal(
                rejection.status(),
                message,
                "give less at a time; `overrule replay` takes records of any size",
            );
        }
        Err(rejection) => return refusal(rejection.status(), rejection.body_text(), "send JSON"),
    };
    let work = async {
        let place = Arc::clone(&server.places).acquire_owned().await;
        tokio::task::spawn_blocking(move || (server.answer(&name, request), place).0).await
    };
    match tokio::time::timeout(LONGEST_ANSWER, work).await {
        Ok(Ok(Ok(answer))) => (StatusCode::OK, Json(answer)),
        Ok(Ok(Err(error))) => {
            (StatusCode::UNPROCESSABLE_ENTITY, Json(json!({ "errors": problems(error.problems()) })))
        }
        Ok(Err(_)) => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the request went wrong".to_owned(),
            "this is a fault in overrule, please report it",
        ),
        Err(_) => refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            Limit::new(LONGEST_ANSWER.as_secs(), "seconds").passed_uncounted("the answer takes"),
            "try a simpler position, or the command line",
        ),
    }
}

impl Workbench {
    /// Tells `ready` the page's address, and serves it until the process ends. Where it has a rules or rulings
    /// file to serve, the address holds a secret without which nothing is answered.
    pub fn serve(&self, ready: impl FnOnce(&str)) -> Result<(), Error> {
        let failed = |error: std::io::Error| {
            let help = "give another with --port, or 0 for any";
            Problem::usage(format!("cannot serve on port {}: {error}", self.port), help)
        };
        let places = Arc::new(Semaphore::new(MOST_AT_ONCE));
        let server = Server {
            variants: variants::Variants::new(self)?,
            jobs: Default::default(),
            last_game: Default::default(),
            saving: Default::default(),
            places,
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(failed)?;
        let port =
            listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(failed)?.port();
        let is_own = |name: &String| !matches!(Origin::named(self.loader.host, name), Ok(Origin::Bundled(_)));
        let has_files = self.rulings.is_some() || self.variant.as_ref().is_some_and(is_own);
        let access = Arc::new(guard::Access::new(port, has_files).map_err(failed)?);
        let asset = |router: Router<_>, (path, kind, text): (&str, &'static str, &'static str)| {
            router.route(path, get(async move || ([(CONTENT_TYPE, kind)], text)))
        };
        let router = MODULES
            .iter()
            .map(|&(path, text)| (path, "text/javascript; charset=utf-8", text))
            .chain(PAGE)
            .fold(Router::new(), asset)
            .route("/api/{name}", post(api))
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(middleware::from_fn_with_state(Arc::clone(&access), guard::guard))
            .with_state(Arc::new(server));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(8 << 20)
            .build()
            .map_err(failed)?;
        ready(&access.address());
        Ok(runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
            .map_err(failed)?)
    }
}
