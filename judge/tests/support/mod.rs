//! Driving the judge's binary in a temporary folder.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use serde_json::Value;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use zip::write::{SimpleFileOptions, ZipWriter};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// The command that runs `fixtures/actor.rs` in a role.
pub fn actor(role: &str) -> String {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    let path = PATH.get_or_init(|| {
        let mut hasher = DefaultHasher::new();
        include_str!("../fixtures/actor.rs").hash(&mut hasher);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let path = folder.join(format!("actor-{:x}", hasher.finish()));
        if !path.exists() {
            let scratch = tempfile::tempdir_in(folder).unwrap();
            let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/actor.rs");
            let mut rustc = Command::new("rustc");
            rustc
                .args(["--edition=2024", "-O", source, "--out-dir"])
                .arg(scratch.path());
            assert!(rustc.status().unwrap().success());
            fs::rename(scratch.path().join("actor"), &path).unwrap();
        }
        path
    });
    format!(
        "{} {role}",
        shlex::try_quote(path.to_str().unwrap()).unwrap()
    )
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("judge test ")
                .tempdir()
                .unwrap(),
        )
    }

    /// A folder whose `cases/` holds one case.
    pub fn with_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder
            .write("cases/1.in", input)
            .write("cases/1.out", answer);
        folder
    }

    /// A workspace with no dependencies and no problems.
    pub fn workspace() -> Self {
        let folder = Self::new();
        folder.write(
            "Cargo.toml",
            "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\n",
        );
        folder
    }

    pub fn add_problem(&self, name: &str, source: &str) -> &Self {
        let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n");
        self.write(&format!("problems/{name}/Cargo.toml"), manifest)
            .write(&format!("problems/{name}/src/main.rs"), source)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(JUDGE);
        command
            .args(args)
            .current_dir(self.path(""))
            .env(
                "XDG_CACHE_HOME",
                concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
            )
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .stdin(Stdio::null());
        for variable in ["CARGO_TARGET_DIR", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn judge(&self, args: &[&str]) -> Ran {
        Ran::from(&mut self.command(args))
    }

    /// Runs `command` on `cases/`, with JSON output.
    pub fn run(&self, command: &str, flags: &[&str]) -> Ran {
        self.judge(
            &[
                &[
                    "run", "--cmd", command, "--cases", "cases", "--format", "json",
                ],
                flags,
            ]
            .concat(),
        )
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    pub fn json(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// One text field of every JSON line.
    pub fn column(&self, field: &str) -> Vec<String> {
        self.json()
            .iter()
            .map(|line| line[field].as_str().unwrap().to_owned())
            .collect()
    }

    /// One numeric field of the first JSON line.
    pub fn number(&self, field: &str) -> f64 {
        self.json()[0][field].as_f64().unwrap()
    }

    /// Asserts the verdict of the only case, and the exit status that goes with it.
    #[track_caller]
    pub fn gets(&self, verdict: &str) -> &Self {
        assert_eq!(self.column("verdict"), [verdict], "{self:#?}");
        self.exits(match verdict {
            "AC" => 0,
            "JE" | "UNCHECKED" => 2,
            _ => 1,
        })
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in {self:#?}"
        );
        self
    }
}

/// `text` as Windows PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A text of `->TARGET` makes a link.
pub fn zip<T: AsRef<[u8]>>(entries: &[(&str, T)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        let options = SimpleFileOptions::default();
        if let Some(target) = text.as_ref().strip_prefix(b"->") {
            let target = str::from_utf8(target).unwrap();
            writer.add_symlink(*name, target, options).unwrap();
        } else {
            writer.start_file(*name, options).unwrap();
            writer.write_all(text.as_ref()).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

/// Waits up to a minute for `condition`.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}
