//! Keeps other sites out: a browser lets any page send requests to this machine.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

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

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers(), port) {
        return (
            StatusCode::FORBIDDEN,
            format!("The workbench answers only its own page, at http://127.0.0.1:{port}/\n"),
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
