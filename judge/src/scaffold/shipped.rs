//! The problems that a new workspace can start with.

use crate::files::staging::Staging;
use crate::sort;
use anyhow::{Result, ensure};
use memchr::memmem;
use std::collections::HashSet;

/// Each file as `PROBLEM/PATH`, with its content. See `build.rs`.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// What their manifests inherit from the workspace's.
pub const INHERITED: &str = r#"
# For the problems that came with the judge.
[workspace.package]
version = "0.1.0"
edition = "2021"
rust-version = "1.70"

[workspace.lints.rust]
unexpected_cfgs = { level = "warn", check-cfg = ["cfg(submission, bundled, ONLINE_JUDGE, atcoder)"] }
"#;

fn files_of(problem: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |&(path, content)| {
        Some((path.strip_prefix(problem)?.strip_prefix('/')?, content))
    })
}

/// The problems called `names`, and those whose tools they borrow.
pub fn with_lenders(names: &[String]) -> Result<Vec<&str>> {
    let manifests = FILES.iter().map(|file| file.0.strip_suffix("/Cargo.toml"));
    let known: Vec<&str> = manifests.flatten().collect();
    let mut pending: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut problems = HashSet::new();
    while let Some(name) = pending.pop() {
        ensure!(
            known.contains(&name),
            "no shipped problem is named {name:?}: there are {}",
            known.join(", ")
        );
        let lends = |other: &&str| {
            let path = format!("../{other}/tools/");
            files_of(name).any(|(_, content)| memmem::find(content, path.as_bytes()).is_some())
        };
        if problems.insert(name) {
            pending.extend(known.iter().copied().filter(lends));
        }
    }
    Ok(sort::distinct(problems))
}

pub fn add(staging: &Staging, problem: &str) -> Result<()> {
    for (path, content) in files_of(problem) {
        let path = match path.strip_prefix("cases/") {
            Some(case) => format!("testcases/{problem}/{case}"),
            None => format!("problems/{problem}/{path}"),
        };
        staging.add_file(path, content)?;
    }
    Ok(())
}
