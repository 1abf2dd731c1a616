//! The workbench in a headless browser.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
};
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::served::Served;

/// Enough for `verify` as WebAssembly, on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);
/// A person's press takes this long, and the page must not change under it.
const HOLD: Duration = Duration::from_millis(100);
/// Delays every answer of the server, and keeps it in `heard`.
const SLOW_SERVER: &str = "const real = fetch; window.heard = []; window.fetch = async (...request) => {
    const answer = await real(...request);
    heard.push(await answer.clone().text());
    await new Promise((resume) => setTimeout(resume, 120));
    return answer;
}";

pub struct Page {
    client: Client,
    runtime: Runtime,
    address: String,
    server: Option<Served>,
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
        let server = Served::workbench(arguments);
        let page =
            Self::at(driver_port, format!("http://127.0.0.1:{}/{}", server.port, server.query), Some(server));
        page.go("");
        page
    }

    /// In a new profile, which has yet to go there.
    pub fn at(driver_port: u16, site: String, server: Option<Served>) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,1000";
        let flags: Vec<_> = quiet.split(' ').chain(is_root().then_some("--no-sandbox")).collect();
        let capabilities =
            [("goog:chromeOptions".to_owned(), json!({ "args": flags }))].into_iter().collect();
        let (mut builder, address) =
            (ClientBuilder::new(HttpConnector::new()), format!("http://127.0.0.1:{driver_port}"));
        let client = runtime.block_on(builder.capabilities(capabilities).connect(&address)).unwrap();
        Self { client, runtime, address: site, server }
    }

    pub fn stop_server(&mut self) {
        self.server = None;
    }

    /// `game` is what follows `#` in a link.
    pub fn go(&self, game: &str) {
        for address in ["about:blank".to_owned(), format!("{}#{game}", self.address)] {
            self.runtime.block_on(self.client.goto(&address)).unwrap();
        }
        self.arrive();
    }

    fn arrive(&self) {
        self.has(".square, #catalogue button");
        self.run(SLOW_SERVER);
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
        self.arrive();
    }

    pub fn back(&self) {
        self.runtime.block_on(self.client.back()).unwrap();
    }

    /// Gives the page itself just so much room, which a window cannot be made small enough for.
    pub fn resize(&self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.runtime
            .block_on(self.client.issue_cmd(DevTools("Emulation.setDeviceMetricsOverride", metrics)))
            .unwrap();
    }

    pub fn run(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap()
    }

    /// Waits for an expression in JavaScript to come true.
    pub fn holds(&self, test: &str) {
        self.until(&format!("not so: {test}"), async || {
            self.client
                .execute(&format!("return Boolean({test})"), Vec::new())
                .await
                .ok()?
                .as_bool()?
                .then_some(())
        });
    }

    pub fn paste(&self, text: &str) {
        self.run(&format!(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text', {});
             document.body.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true }}))",
            json!(text)
        ));
    }

    fn until(&self, what: &str, attempt: impl AsyncFn() -> Option<()>) {
        let began = Instant::now();
        while self.runtime.block_on(attempt()).is_none() {
            assert!(
                began.elapsed() < PATIENCE,
                "{what}, in:\n{:?}",
                self.run("return [...document.querySelectorAll('[role=alert], #banner, #desk, #side, dialog[open]')].map((it) => it.innerText).join().slice(0, 1500)")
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

    /// To the middle of what a selector finds, once that is there and enabled.
    fn point_at(&self, selector: &str) -> PointerAction {
        self.has(&format!(":is({selector}):not(:disabled)"));
        let middle = self.run(&format!(
            "const it = document.querySelector({}); it.scrollIntoView({{ block: 'nearest' }});
             const box = it.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]",
            json!(format!(":is({selector}):not(:disabled)"))
        ));
        let [x, y] = [0, 1].map(|axis| middle[axis].as_f64().unwrap().round());
        PointerAction::MoveTo { duration: None, x, y }
    }

    fn with_mouse(&self, steps: impl IntoIterator<Item = PointerAction>) {
        let actions = steps.into_iter().fold(MouseActions::new("mouse".to_owned()), MouseActions::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
    }

    /// Just once, so a press that the page loses fails the test.
    pub fn press(&self, selector: &str) {
        // Or else the browser would take two presses at one place for a double click.
        let aside = PointerAction::MoveTo { duration: None, x: 1.0, y: 1.0 };
        let (down, up) = button();
        let (first_down, first_up) = button();
        self.with_mouse([
            aside,
            first_down,
            first_up,
            self.point_at(selector),
            down,
            PointerAction::Pause { duration: HOLD },
            up,
        ]);
    }

    /// The second click comes after the server's answer to the first.
    pub fn double_click(&self, selector: &str) {
        let ((down, up), (down_again, up_again)) = (button(), button());
        self.with_mouse([
            self.point_at(selector),
            down,
            up,
            PointerAction::Pause { duration: 3 * HOLD },
            down_again,
            up_again,
        ]);
    }

    pub fn drag(&self, from: &str, to: &str) {
        let (down, up) = button();
        self.with_mouse([
            self.point_at(from),
            down,
            self.point_at(to),
            PointerAction::Pause { duration: HOLD },
            up,
        ]);
    }

    pub fn key(&self, value: char) {
        let keys =
            KeyActions::new("keys".to_owned()).then(KeyAction::Down { value }).then(KeyAction::Up { value });
        self.runtime.block_on(self.client.perform_actions(keys)).unwrap();
    }

    pub fn choose(&self, selector: &str, value: &str) {
        self.until(&format!("cannot choose {value} in {selector}"), async || {
            self.client.find(Locator::Css(selector)).await.ok()?.select_by_value(value).await.ok()
        });
    }

    /// Into whatever has the focus.
    pub fn keys(&self, keys: &str) {
        self.type_in(":focus", keys);
    }

    /// Presses the button that bears these words.
    pub fn press_words(&self, words: &str) {
        self.press(&format!("button[data-key*={}]", json!(words)));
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
        self.lacks("#boards[aria-busy=true]");
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        drop(self.runtime.block_on(self.client.clone().close()));
    }
}

fn button() -> (PointerAction, PointerAction) {
    (PointerAction::Down { button: MOUSE_BUTTON_LEFT }, PointerAction::Up { button: MOUSE_BUTTON_LEFT })
}

/// A command of Chromium's own protocol.
#[derive(Debug)]
struct DevTools(&'static str, Value);

impl fantoccini::wd::WebDriverCompatibleCommand for DevTools {
    fn endpoint(&self, base: &url::Url, session: Option<&str>) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/goog/cdp/execute", session.unwrap_or_default()))
    }

    fn method_and_body(&self, _: &url::Url) -> (axum::http::Method, Option<String>) {
        (axum::http::Method::POST, Some(json!({ "cmd": self.0, "params": self.1 }).to_string()))
    }
}
