//! A workspace with one problem, `p`, and a library, `shared`.

use crate::support::{Folder, Ran};
use std::process::Command;

pub const REGISTRY_CRATES: &str = r#"
proconio = { version = "=0.5.0", features = ["derive"] }
itertools = "=0.14.0"
"#;

pub struct Fixture(Folder);

impl std::ops::Deref for Fixture {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Fixture {
    pub fn new(library: &str, solution: &str) -> Self {
        let fixture = Self(Folder::workspace());
        fixture.add_problem("p", solution);
        fixture.library("shared", "", library).depend_on("");
        fixture
    }

    /// `manifest` follows the heading `[dependencies]`.
    pub fn library(&self, name: &str, manifest: &str, source: &str) -> &Self {
        self.write(&format!("{name}/src/lib.rs"), source);
        self.manifest(name, name, manifest)
    }

    /// Gives the problem these dependencies beside `shared`.
    pub fn depend_on(&self, lines: &str) -> &Self {
        self.manifest(
            "problems/p",
            "p",
            &format!("shared.path = \"../../shared\"\n{lines}"),
        )
    }

    pub fn manifest(&self, folder: &str, name: &str, dependencies: &str) -> &Self {
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\nedition = \"2021\"\n");
        self.write(
            &format!("{folder}/Cargo.toml"),
            format!("{package}[dependencies]\n{dependencies}"),
        );
        if dependencies.contains("\"=") {
            // With our versions locked, Cargo need not ask the registry.
            self.write("Cargo.lock", include_str!("../../../Cargo.lock"));
        }
        self
    }

    pub fn case(&self, input: &str, answer: &str) -> &Self {
        self.write("testcases/p/1.in", input)
            .write("testcases/p/1.out", answer);
        self
    }

    pub fn bundle(&self, flags: &[&str]) -> Ran {
        self.judge(&[&["bundle", "p"], flags].concat())
    }

    /// Asserts that the bundle compiles without a warning and prints `expected`.
    #[track_caller]
    pub fn prints(&self, expected: &str) -> Bundle {
        self.prints_with(&[], "", expected)
    }

    #[track_caller]
    pub fn prints_with(&self, flags: &[&str], input: &str, expected: &str) -> Bundle {
        let ran = self.bundle(&[&["--no-proof"], flags].concat());
        let text = ran.exits(0).stdout.clone();
        assert!(!ran.stderr.contains("does not compile"), "{}", ran.stderr);
        let elsewhere = Folder::new();
        elsewhere.write("main.rs", &text).write("input", input);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-Dwarnings", "main.rs"]);
        let compiled = Ran::from(rustc.current_dir(elsewhere.path("")));
        assert_eq!(compiled.status, 0, "{text}\n{}", compiled.stderr);
        let input = std::fs::File::open(elsewhere.path("input")).unwrap();
        let ran = Ran::from(Command::new(elsewhere.path("main")).stdin(input));
        assert_eq!(ran.exits(0).stdout.trim_end(), expected, "{text}");
        Bundle(text)
    }

    /// Asserts that no bundle is made, and returns the reason.
    #[track_caller]
    pub fn is_refused(&self) -> Ran {
        let ran = self.bundle(&["--no-proof"]);
        assert_eq!(ran.exits(1).stdout, "");
        ran
    }
}

pub struct Bundle(pub String);

impl Bundle {
    #[track_caller]
    pub fn has(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.0.contains(part), "no {part:?} in\n{}", self.0);
        }
        self
    }

    #[track_caller]
    pub fn lacks(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(!self.0.contains(part), "{part:?} is in\n{}", self.0);
        }
        self
    }
}
