//! Running a problem's binaries. The tests of all the problems share this.

// Each problem uses a part.
#![allow(dead_code)]

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

pub const ACCEPTED: i32 = 0;
pub const WRONG: i32 = 1;
pub const REFUSED: i32 = 2;
pub const CHECKER_FAILED: i32 = 3;

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn assert_ends(&self, status: i32, message: &str) {
        let is_right = self.status == status && self.stderr.contains(message);
        assert!(is_right, "expected {status} and {message:?}, got {self:?}");
    }
}

pub fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run(program: &str, arguments: &[&str], input: &str) -> Run {
    finish(start(Command::new(program).args(arguments)), input)
}

pub fn finish(mut child: Child, input: &str) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses may stop reading early.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs a checker on the texts of the input, the output and the answer.
pub fn check(checker: &str, texts: [impl AsRef<[u8]>; 3]) -> Run {
    static FILES: AtomicUsize = AtomicUsize::new(0);
    let paths = texts.map(|text| {
        let (folder, process) = (env!("CARGO_TARGET_TMPDIR"), std::process::id());
        let number = FILES.fetch_add(1, Ordering::Relaxed);
        let path = format!("{folder}/check-{process}-{number}");
        std::fs::write(&path, text).unwrap();
        path
    });
    let verdict = run(checker, &[&paths[0], &paths[1], &paths[2]], "");
    for path in paths {
        std::fs::remove_file(path).unwrap();
    }
    verdict
}
