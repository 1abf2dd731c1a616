//! A workbench that runs for the length of a test.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

/// A program that listens on a port of its own choosing, and is ended with the test.
pub struct Served {
    child: Child,
    pub port: u16,
    /// What follows the port's `/` in its address.
    pub query: String,
}

impl Served {
    /// The port is the number that follows `announcement` in what it prints.
    pub fn start(command: &mut Command, announcement: &str) -> std::io::Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let rest = lines.find_map(|line| Some(line.split_once(announcement)?.1.to_owned())).unwrap();
        let (port, query) = rest.split_once(['.', '/']).unwrap_or((&rest, ""));
        std::thread::spawn(move || lines.count());
        Ok(Self { child, port: port.parse().unwrap(), query: query.to_owned() })
    }

    pub fn workbench(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overrule"));
        Self::start(command.args(["serve", "--port", "0"]).args(arguments), "http://127.0.0.1:").unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
