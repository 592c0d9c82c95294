//! Building only the crates that a program needs, which the compiler tells.
//!
//! rustc opens a crate only when the code names it. So a program that compiles without some of
//! its package's crates is the program that it would be with them, and one that needs a crate
//! fails with an error that points at the crate's name. A build starts with none, and adds those.

use super::compile::Failure;
use super::solvers::{Solvers, words};
use crate::files::user_folders;
use crate::toolchain::{Diagnostic, Span};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::Hash;
use std::path::PathBuf;

/// The errors that come of a missing crate. The last two mean that std's private copy was found.
const NO_SUCH_CRATE: [&str; 5] = ["E0432", "E0433", "E0463", "E0464", "E0658"];

#[derive(Default, Serialize, Deserialize)]
pub struct Needs {
    /// The dependencies that are left out, each with its name in code.
    pub unused: HashMap<String, String>,
    /// Whether the library's [solvers](super::solvers) are needed.
    pub has_solvers: bool,
}

impl Needs {
    pub fn none_of(crates: HashMap<String, String>) -> Self {
        Self {
            unused: crates,
            has_solvers: false,
        }
    }

    /// What the last build of `program` needed. It spares the next one the failed attempts.
    pub fn recall(program: impl Hash) -> Option<Self> {
        let file = memo(program)?;
        user_folders::mark_used(&file);
        serde_json::from_str(&fs::read_to_string(file).ok()?).ok()
    }

    pub fn remember(&self, program: impl Hash) {
        if let (Some(file), Ok(text)) = (memo(program), serde_json::to_vec(self)) {
            user_folders::make_room(&file);
            let _ = fs::write(file, text);
        }
    }

    /// Adds the crates that `failure` asks for, and the `solvers` if it may be for lack of them.
    /// Returns whether there were any.
    pub fn learn(&mut self, failure: &Failure, solvers: Option<&Solvers>) -> bool {
        let before = (self.unused.len(), self.has_solvers);
        let mut unknown = HashSet::new();
        for error in &failure.errors {
            let code = error.code();
            let names = names_in(error);
            if NO_SUCH_CRATE.contains(&code) {
                self.unused.retain(|_, name| !names.contains(name));
            }
            // The errors about names, methods and traits are among these.
            if code.starts_with("E04") || code.starts_with("E05") || code == "E0277" {
                unknown.extend(names);
            }
        }
        self.has_solvers |= solvers.is_some_and(|solvers| solvers.may_supply(&unknown));
        before != (self.unused.len(), self.has_solvers)
    }
}

fn memo(program: impl Hash) -> Option<PathBuf> {
    let folder = user_folders::cache("rust/needs").ok()?;
    Some(folder.join(user_folders::key(program)))
}

/// The words that `error` quotes or points at.
fn names_in(error: &Diagnostic) -> HashSet<String> {
    let spans = error.spans.iter().filter(|span| span.is_primary);
    let marked = spans.flat_map(Span::marked);
    let quoted = error.message.split('`').skip(1).step_by(2);
    let texts = marked.chain(quoted.map(str::to_owned));
    texts.flat_map(|text| words(&text)).collect()
}
