//! The verdict and the score that a contest would give: protocols, subtasks and packages.

mod auditing;
mod closed;
mod debugging;
mod formats;
mod importing;
mod kattis;
mod layouts;
mod limits;
mod named_files;
mod protocols;
mod scores;
mod stock;
#[path = "../support/mod.rs"]
mod support;
mod users_files;

use support::{Folder, Ran};

impl Folder {
    /// A folder whose `cases/` holds these files.
    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, text) in files {
            folder.write(&format!("cases/{name}"), text);
        }
        folder
    }

    /// Adds cases to `cases/` that `cat` passes, unless their name starts with `!`.
    fn add_cases(&self, names: &str) -> &Self {
        for name in names.split(' ') {
            let (name, answer) = name
                .strip_prefix('!')
                .map_or((name, "1\n"), |name| (name, "2\n"));
            self.write(&format!("cases/{name}.in"), "1\n")
                .write(&format!("cases/{name}.ans"), answer);
        }
        self
    }

    /// The table of `command` on `cases/`.
    fn table(&self, command: &str, flags: &[&str]) -> Ran {
        let mut judge =
            self.command(&[&["run", "--cmd", command, "--cases", "cases"], flags].concat());
        Ran::from(judge.env("XDG_CACHE_HOME", self.path("cache")))
    }

    /// A workspace with the problem `p`, which is only ever judged through `--cmd`.
    fn with_problem(self, settings: &str) -> Self {
        self.write(
            "Cargo.toml",
            "[workspace]\nresolver = \"2\"\nmembers = [\"problems/*\"]\n",
        )
        .add_problem("p", "fn main() {}")
        .write("problems/p/problem.toml", settings);
        self
    }
}

impl Ran {
    /// Asserts how the table's last line starts.
    #[track_caller]
    fn ends(&self, score: &str) -> &Self {
        let last = self.stdout.lines().last().unwrap_or("").trim();
        assert!(
            last.starts_with(&format!("{score}:")),
            "not {score:?}: {self:#?}"
        );
        self
    }
}
