//! The workbench's server: the page's files, and its requests over HTTP.

// A server has threads and a clock of its own.
#![allow(clippy::disallowed_methods)]

mod guard;
mod jobs;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use serde_json::{Value, json};
use std::net::{Ipv4Addr, TcpListener};
use std::{sync::Arc, time::Duration};
use tokio::sync::Semaphore;

use super::{Answer, LARGEST_REQUEST, PageEngine, Request, Workbench, problems, secrets};
use crate::limit::Limit;
use crate::problem::{Error, Problem};
use crate::variant::Origin;

const LONGEST_ANSWER: Duration = Duration::from_secs(30);
/// Work that has run past its time keeps its place until the engine's own limits end it.
const MOST_AT_ONCE: usize = 8;

macro_rules! modules {
    ($($name:literal)*) => {
        &[$((concat!("/", $name, ".js"), include_str!(concat!("../page/", $name, ".js")))),*]
    };
}

const MODULES: &[(&str, &str)] = modules!(
    "address" "asking" "board" "cards" "computer" "designer" "desk" "dom" "drafts" "editor" "highlight" "layout" "list" "main" "motion" "moving" "offers" "options"
    "past" "pieces" "players" "pointer" "records" "rules" "rulings" "seats" "server" "session" "setup" "sketch" "store" "tests" "transport" "tree"
);

const PAGE: [(&str, &str, &str); 4] = [
    ("/editor.css", "text/css; charset=utf-8", include_str!("../page/editor.css")),
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/page.css", "text/css; charset=utf-8", include_str!("../page/page.css")),
    ("/table.css", "text/css; charset=utf-8", include_str!("../page/table.css")),
];

struct Server {
    engine: Arc<PageEngine>,
    jobs: jobs::Jobs,
    places: Arc<Semaphore>,
}

impl Server {
    fn answer(&self, name: &str, request: Request) -> Answer {
        match name {
            "test" => self.jobs.start(&self.engine, request),
            "job" => Ok(self.jobs.status(request.version)),
            "cancel" => Ok(self.jobs.cancel()),
            _ => self.engine.reply(name, request),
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
        // The clock, so that a page which is still open sees a new server's rules as new.
        let version = std::time::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_millis() as u64);
        let server = Server {
            engine: Arc::new(PageEngine::serving(self, version)?),
            jobs: Default::default(),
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
