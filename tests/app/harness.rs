//! Starting the binary, and a plain HTTP/1.1 client to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;

/// How long anything may take before a test gives up on it. Nothing is timed against this.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub fn kudo(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kudo"));
    command
        .args(arguments)
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit code, standard output and standard error.
pub fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    finish(&mut kudo(arguments), input)
}

pub fn finish(command: &mut Command, input: &str) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn scratch_file(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, content).unwrap();
    path
}

#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < LONGEST_WAIT, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Server {
    pub child: Child,
    pub address: String,
    log: Arc<Mutex<String>>,
}

impl Server {
    /// Connections are spread over several threads, however few CPUs this machine has.
    pub fn start(flags: &[&str]) -> Self {
        Self::from(kudo(&["serve", "--listen", "127.0.0.1:0", "--io-threads", "3"]).args(flags))
    }

    pub fn from(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let first = lines.next().unwrap();
        let address = first
            .split_once("http://")
            .expect(&first)
            .1
            .split([' ', '"'])
            .next()
            .unwrap()
            .replace("0.0.0.0", "127.0.0.1");
        let log = Arc::new(Mutex::new(first + "\n"));
        let shared = Arc::clone(&log);
        std::thread::spawn(move || {
            lines.for_each(|line| *shared.lock().unwrap() += &(line + "\n"))
        });
        Self { child, address, log }
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(LONGEST_WAIT)).unwrap();
        Client(BufReader::new(stream))
    }

    pub fn request(&self, line: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Reply {
        self.connect().send(line, headers, body).reply()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request(&format!("GET {path}"), &[], "")
    }

    /// Labelled as a form, as `curl -d` does.
    pub fn post(&self, path: &str, body: &str) -> Reply {
        self.request(
            &format!("POST {path}"),
            &["Content-Type: application/x-www-form-urlencoded"],
            body,
        )
    }

    pub fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics").body;
        text.lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
            .unwrap_or_else(|| panic!("there is no metric {name} in\n{text}"))
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Client(pub BufReader<TcpStream>);

impl Client {
    pub fn write(&mut self, text: &str) -> &mut Self {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
        self
    }

    pub fn send(&mut self, line: &str, headers: &[&str], body: impl AsRef<[u8]>) -> &mut Self {
        let body = body.as_ref();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!(
            "{line} HTTP/1.1\r\nHost: test\r\nContent-Length: {}\r\n{headers}\r\n",
            body.len()
        );
        self.0.get_mut().write_all(&[head.as_bytes(), body].concat()).unwrap();
        self
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    pub fn head(&mut self) -> Reply {
        let status = self.line().split(' ').nth(1).expect("a reply").parse().unwrap();
        let lines = std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty());
        let headers = lines
            .map(|line| {
                line.split_once(':')
                    .map(|(name, value)| (name.into(), value.trim().into()))
                    .unwrap()
            })
            .collect();
        Reply { status, headers, body: String::new() }
    }

    pub fn reply(&mut self) -> Reply {
        let mut reply = self.head();
        if let Ok(length) = reply.header("content-length").parse() {
            self.0.by_ref().take(length).read_to_string(&mut reply.body).unwrap();
            return reply;
        }
        while let Ok(length @ 1..) = u64::from_str_radix(&self.line(), 16) {
            self.0.by_ref().take(length).read_to_string(&mut reply.body).unwrap();
            self.line();
        }
        self.line();
        reply
    }

    /// Waits for the server to close the connection, and returns what came before.
    pub fn rest(&mut self) -> String {
        let mut bytes = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    headers: Vec<(String, String)>,
    pub body: String,
}

impl Reply {
    /// All the values of a header, joined.
    pub fn header(&self, name: &str) -> String {
        let values = self.headers.iter().filter(|(key, _)| key == name).map(|(_, value)| &**value);
        values.collect::<Vec<_>>().join(", ")
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }

    pub fn rows(&self) -> Vec<Value> {
        assert_eq!(
            (self.status, &*self.header("content-type")),
            (200, "application/x-ndjson"),
            "{}",
            self.body
        );
        self.body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts that this is a problem document with this status and code, and returns its detail.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> String {
        assert_eq!(
            (self.status, &*self.header("content-type")),
            (status, "application/problem+json"),
            "{}",
            self.body
        );
        let document = self.json();
        assert!(
            document["status"] == status
                && document["code"] == code
                && document["title"].is_string()
                && document["type"] == format!("urn:kudo:problem:{code}"),
            "{document}"
        );
        document["detail"].as_str().unwrap().to_owned()
    }
}
