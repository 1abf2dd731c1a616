//! The workbench in a headless browser.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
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
    await new Promise((resume) => setTimeout(resume, window.delay ?? 120));
    return answer;
}";

/// The page then deals the same cards in every run, and the computer makes the same moves.
const FIXED_SEEDS: &str = "{ const real = crypto.getRandomValues.bind(crypto); let seed = 0;
    crypto.getRandomValues = (numbers) => (numbers.length === 1 ? numbers.fill(++seed) : real(numbers)); }";

type Point = [f64; 2];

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
        let page = Self { client, runtime, address: site, server };
        page.command("Page.addScriptToEvaluateOnNewDocument", json!({ "source": FIXED_SEEDS }));
        page
    }

    fn command(&self, name: &'static str, parameters: Value) {
        self.runtime.block_on(self.client.issue_cmd(DevTools(name, parameters))).unwrap();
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
        self.command("Emulation.setDeviceMetricsOverride", metrics);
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

    /// Takes steps while the server is so slow that they all come before its answer to the first.
    pub fn ahead_of_the_server(&self, steps: impl FnOnce()) {
        self.run("window.delay = 1500");
        steps();
        self.run("delete window.delay");
    }

    pub fn paste(&self, text: &str) {
        self.run(&format!(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text', {});
             document.body.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true }}))",
            json!(text)
        ));
    }

    fn until(&self, what: &str, attempt: impl AsyncFn() -> Option<()>) {
        self.wait_for(what, || self.runtime.block_on(attempt()));
    }

    fn wait_for<Found>(&self, what: &str, attempt: impl Fn() -> Option<Found>) -> Found {
        let began = Instant::now();
        loop {
            if let Some(found) = attempt() {
                return found;
            }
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

    /// `clicks` is stated, since a count by the clock would depend on how busy the machine is.
    fn mouse(&self, kind: &str, [x, y]: Point, button: &str, clicks: u8) {
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": clicks });
        self.command("Input.dispatchMouseEvent", event);
    }

    /// To the middle of what a selector finds, once that is there and enabled, and has stayed while the pointer came.
    fn point_at(&self, selector: &str, button: &str) -> Point {
        let selector = json!(format!(":is({selector}):not(:disabled)"));
        let script = format!(
            "const it = document.querySelector({selector}); if (!it?.checkVisibility()) return null;
             it.scrollIntoView({{ block: 'nearest' }});
             const box = it.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]"
        );
        let middle = || serde_json::from_value::<Point>(self.run(&script)).ok();
        self.wait_for(&format!("nothing to press at {selector}"), || {
            let point = middle()?;
            self.mouse("mouseMoved", point, button, 0);
            (middle()? == point).then_some(point)
        })
    }

    fn click(&self, point: Point, count: u8) {
        self.mouse("mousePressed", point, "left", count);
        std::thread::sleep(HOLD);
        self.mouse("mouseReleased", point, "left", count);
    }

    /// Just once, so a press that the page loses fails the test.
    pub fn press(&self, selector: &str) {
        self.click(self.point_at(selector, "none"), 1);
    }

    /// The second click comes after the server's answer to the first.
    pub fn double_click(&self, selector: &str) {
        let point = self.point_at(selector, "none");
        self.click(point, 1);
        std::thread::sleep(3 * HOLD);
        self.click(point, 2);
    }

    pub fn drag(&self, from: &str, to: &str) {
        self.mouse("mousePressed", self.point_at(from, "none"), "left", 1);
        let end = self.point_at(to, "left");
        std::thread::sleep(HOLD);
        self.mouse("mouseReleased", end, "left", 1);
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
