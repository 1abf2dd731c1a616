//! Keeps others out: a browser lets any page send requests to this machine, and so can any account on it.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::sync::Arc;

use super::secrets::Key;
use crate::problem::Problem;

/// The rest of the policy is in the page, where a static host has it too.
const POLICY: &str = "frame-ancestors 'none'";

pub struct Access {
    port: u16,
    /// Only a workbench that has files of its user's has one.
    secret: Option<String>,
    /// For a browser that has none yet.
    key: Key,
}

fn random_text() -> std::io::Result<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

impl Access {
    pub fn new(port: u16, has_files: bool) -> std::io::Result<Self> {
        Ok(Self { port, secret: has_files.then(random_text).transpose()?, key: Key(random_text()?) })
    }

    pub fn address(&self) -> String {
        let query = self.secret.as_ref().map_or(String::new(), |secret| format!("?token={secret}"));
        format!("http://127.0.0.1:{}/{query}", self.port)
    }

    /// The page's own code is no secret.
    fn admits(&self, request: &Request) -> bool {
        let in_header = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let in_query = request.uri().query().unwrap_or_default().split('&');
        let given = in_header.and_then(|value| value.strip_prefix("token "));
        let mut given = given.into_iter().chain(in_query.filter_map(|pair| pair.strip_prefix("token=")));
        // The time that it takes to compare digests tells nothing of the secret.
        let secret = self.secret.as_ref().filter(|_| request.uri().path().starts_with("/api/"));
        secret.is_none_or(|secret| given.any(|given| Sha256::digest(given) == Sha256::digest(secret)))
    }
}

fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    // Browsers leave the usual port out.
    let is_own = |host: &str| {
        matches!(
            host.strip_suffix(&format!(":{port}")).or((port == 80).then_some(host)),
            Some("127.0.0.1" | "localhost")
        )
    };
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::HOST).is_some_and(is_own)
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
}

pub async fn guard(State(access): State<Arc<Access>>, mut request: Request, next: Next) -> Response {
    let port = access.port;
    if !is_from_own_page(request.headers(), port) {
        return (
            StatusCode::FORBIDDEN,
            format!("The workbench answers only its own page, at http://127.0.0.1:{port}/\n"),
        )
            .into_response();
    }
    if !access.admits(&request) {
        let help = "open the whole address that `overrule serve` printed, which is new each time";
        let problem = Problem::usage("this page does not have the workbench's secret", help);
        return (StatusCode::FORBIDDEN, Json(json!({ "errors": super::problems(&[problem]) })))
            .into_response();
    }
    // In such a cookie the key outlives the server, and is out of the page's reach.
    let cookies = request.headers().get(header::COOKIE).and_then(|value| value.to_str().ok());
    let kept =
        cookies.unwrap_or_default().split("; ").find_map(|cookie| cookie.strip_prefix("overrule_key="));
    let key = kept.map_or_else(|| access.key.clone(), |kept| Key(kept.to_owned()));
    let cookie = format!("overrule_key={}; HttpOnly; SameSite=Strict; Path=/api; Max-Age=34560000", key.0);
    let cookie = HeaderValue::from_str(&cookie).ok().filter(|_| request.uri().path().starts_with("/api/"));
    request.extensions_mut().insert(key);
    let mut response = next.run(request).await;
    response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
