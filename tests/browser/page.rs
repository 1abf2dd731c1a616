//! The workbench in a headless browser.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;
use tokio::runtime::Runtime;

use crate::served::Served;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Page {
    client: Client,
    runtime: Runtime,
    workbench: Served,
}

pub fn driver() -> std::io::Result<Served> {
    Served::start(Command::new("chromedriver").arg("--port=0"), "successfully on port ")
}

/// Chromium refuses to start as root with its sandbox on.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}

impl Page {
    pub fn open(driver_port: u16, arguments: &[&str]) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,1000";
        let flags: Vec<_> = quiet.split(' ').chain(is_root().then_some("--no-sandbox")).collect();
        let capabilities =
            [("goog:chromeOptions".to_owned(), json!({ "args": flags }))].into_iter().collect();
        let (mut builder, address) =
            (ClientBuilder::new(HttpConnector::new()), format!("http://127.0.0.1:{driver_port}"));
        let client = runtime.block_on(builder.capabilities(capabilities).connect(&address)).unwrap();
        let page = Self { client, runtime, workbench: Served::workbench(arguments) };
        page.go("");
        page
    }

    /// `game` is what follows `#` in a link.
    pub fn go(&self, game: &str) {
        for address in [
            "about:blank".to_owned(),
            format!("http://127.0.0.1:{}/{}#{game}", self.workbench.port, self.workbench.query),
        ] {
            self.runtime.block_on(self.client.goto(&address)).unwrap();
        }
        self.has(".square");
    }

    /// The page is drawn anew after every answer, so whatever is done to it is tried until it works.
    fn until(&self, what: &str, attempt: impl AsyncFn() -> Option<()>) {
        let began = Instant::now();
        while self.runtime.block_on(attempt()).is_none() {
            assert!(
                began.elapsed() < PATIENCE,
                "{what}, in:\n{:?}",
                self.runtime.block_on(self.text("body"))
            );
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    async fn text(&self, selector: &str) -> Option<String> {
        let script = "const it = document.querySelector(arguments[0]); return it?.checkVisibility() ? it.innerText || it.value || '' : null";
        self.client.execute(script, vec![json!(selector)]).await.ok()?.as_str().map(str::to_owned)
    }

    pub fn shows(&self, selector: &str, wanted: &str) {
        self.until(&format!("no `{wanted}` at {selector}"), async || {
            self.text(selector).await?.contains(wanted).then_some(())
        });
    }

    pub fn has(&self, selector: &str) {
        self.shows(selector, "");
    }

    pub fn lacks(&self, selector: &str) {
        self.until(&format!("there is {selector}"), async || {
            self.text(selector).await.is_none().then_some(())
        });
    }

    pub fn press(&self, selector: &str) {
        self.until(&format!("cannot press {selector}"), async || {
            self.client.find(Locator::Css(selector)).await.ok()?.click().await.ok()
        });
    }

    pub fn press_squares(&self, squares: &str) {
        squares.split(' ').for_each(|square| self.press(&format!("[data-square={square}]")));
    }

    pub fn type_in(&self, selector: &str, keys: &str) {
        self.until(&format!("cannot type in {selector}"), async || {
            self.client.find(Locator::Css(selector)).await.ok()?.send_keys(keys).await.ok()
        });
    }

    /// The last move on the list, once the board shows it.
    pub fn has_played(&self, text: &str) {
        self.shows("#line [aria-pressed=true]", text);
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        drop(self.runtime.block_on(self.client.clone().close()));
    }
}
