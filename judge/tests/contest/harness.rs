//! Workspaces to test in, and judges that run in the background.

use crate::support::{Folder, eventually};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub const DOUBLE: &str = r#"fn main() {
    let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    eprintln!("read {n}");
    println!("{}", n * 2);
}"#;

/// A workspace whose template needs no crate, so that its problems build in a moment.
pub fn bare_workspace() -> Folder {
    let folder = Folder::workspace();
    folder
        .write("problems/.gitkeep", "")
        .write("template/main.rs", DOUBLE)
        .write(
            "template/manifest.toml",
            "[package]\nname = \"{{name}}\"\nedition = \"2021\"\n",
        );
    folder
}

/// A [`bare_workspace`] with the problem `two`.
pub fn with_one_problem() -> Folder {
    let folder = bare_workspace();
    folder.judge(&["new", "two"]).exits(0);
    folder
}

/// Readies a workspace from `judge init` to reuse what other tests have compiled, with no
/// network, and returns the target folder for that. Its problems need names of their own.
pub fn share_builds(root: &Path) -> PathBuf {
    let repository = Path::new(REPOSITORY);
    fs::copy(repository.join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    // Cargo goes by the files' times, so the library gets those of its original.
    for path in files(&root.join("shared")).into_keys() {
        if let Ok(original) = repository.join("shared").join(&path).metadata() {
            let copy = File::open(root.join("shared").join(path)).unwrap();
            copy.set_modified(original.modified().unwrap()).unwrap();
        }
    }
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("contest")
}

/// Every file below `folder`, hidden ones too, with its content.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let paths = entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path());
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
    };
    paths
        .map(|path| (name(&path), fs::read(path).unwrap()))
        .collect()
}

/// The names in `folder`, in order, with a space between them.
pub fn listing(folder: &Path) -> String {
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(1)
        .sort_by_file_name();
    let names = entries
        .into_iter()
        .map(|entry| entry.unwrap().file_name().to_str().unwrap().to_owned());
    names.collect::<Vec<_>>().join(" ")
}

/// The words after `judge` in the command that ends `output`.
pub fn printed_command(output: &str) -> Vec<String> {
    let line = output.lines().last().unwrap().trim();
    shlex::split(line.strip_prefix("judge ").unwrap()).unwrap()
}

/// A judge that runs until it is dropped.
pub struct Background {
    pub child: Child,
    log: NamedTempFile,
}

impl Background {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        let child = command.stdout(stream()).stderr(stream()).spawn().unwrap();
        Self { child, log }
    }

    /// Both of its streams, so far.
    pub fn said(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str, times: usize) {
        eventually(|| self.said().matches(text).count() >= times);
    }

    pub fn interrupt(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            let pid = self.child.id().to_string();
            let _ = Command::new("sh")
                .args(["-c", "kill -TERM $0", &pid])
                .status();
            self.child.wait().unwrap();
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.interrupt();
        if std::thread::panicking() {
            eprintln!("The judge said:\n{}", self.said());
        }
    }
}

/// `judge listen`, on a port that the system chose.
pub struct Listener {
    pub judge: Background,
    pub port: u16,
}

impl Listener {
    pub const HEADERS: &str = "Host: localhost:1327\r\nOrigin: chrome-extension://abc\r\n\
                               Content-Type: application/json\r\n";

    pub fn start(listen: &mut Command) -> Self {
        let judge = Background::start(listen.args(["--port", "0"]));
        judge.wait_for(". Click", 1);
        let said = judge.said();
        let (_, rest) = said.split_once("127.0.0.1:").unwrap();
        let port = rest.split('.').next().unwrap().parse().unwrap();
        Self { judge, port }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Sends a request, and returns the status of the response.
    pub fn send(&self, request: &str) -> u16 {
        let (mut stream, mut response) = (self.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn post_with(&self, headers: &str, body: &str) -> u16 {
        let length = body.len();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    /// Posts as the extension does.
    #[track_caller]
    pub fn post(&self, problem: &Value) {
        assert_eq!(self.post_with(Self::HEADERS, &problem.to_string()), 200);
    }
}

/// One of a contest's two problems, as the extension describes it.
pub fn problem(title: &str, url: &str, input: &str, output: &str) -> Value {
    json!({
        "name": title, "group": "Round 1", "url": url, "interactive": false,
        "timeLimit": 1500, "memoryLimit": 64, "testType": "single",
        "tests": [{"input": input, "output": output}],
        "batch": {"id": "round-1", "size": 2},
    })
}
