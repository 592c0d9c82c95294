//! Giving a Rust program its site's conditions, such as `cfg(ONLINE_JUDGE)`. Its libraries get them
//! too, as they will in its bundle.
//!
//! Cargo takes rustc's flags from only one of four places, so a flag of ours could displace the
//! user's. A wrapper around rustc adds to whichever they are.

use super::inputs;
use super::options::BuildArgs;
use super::root::Workspace;
use super::vendored::shelve;
use crate::process::Program;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub fn rustc_flags(flags: &BuildArgs) -> impl Iterator<Item = String> {
    (flags.marks.conditions.iter()).map(|condition| format!("--cfg={condition}"))
}

/// Whether any code at or below `folder` may test a condition. Little does, and the rest needs no
/// other build.
pub fn is_tested_in(folder: &Path, flags: &BuildArgs) -> bool {
    flags.marks.conditions.iter().any(|condition| {
        let name = condition.split('=').next().unwrap_or_default();
        let tests = |text: String| {
            // A link to atcoder.jp is no test of `atcoder`.
            let mut rests = text.split(name).skip(1);
            rests.any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || "._-".contains(c)))
        };
        inputs::rust_files(folder).any(|file| fs::read_to_string(file).is_ok_and(tests))
    })
}

/// The wrapper, if a library of the program in `source` may ask whether it is on the site.
pub fn wrapper(workspace: &Workspace, source: &Path, flags: &BuildArgs) -> Result<Option<PathBuf>> {
    if flags.marks.conditions.is_empty() {
        return Ok(None);
    }
    let is_tested = |folder: &Path| is_tested_in(folder, flags);
    let crates = workspace.features(source, flags)?;
    let places = crates
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(" (")?.1.rsplit_once(") |"));
    let mut places = places.map(|(place, _)| Path::new(place));
    let mut targets = workspace.metadata.program_at(source)?.0.targets.iter();
    // Cargo does not say where it keeps a crate from Git.
    if !places.any(|place| !place.is_absolute() || is_tested(place))
        && !targets.any(|it| it.is_library() && is_tested(it.src_path.with_file_name("").as_ref()))
    {
        return Ok(None);
    }
    let words = Vec::from_iter(rustc_flags(flags));
    let words = shlex::try_join(words.iter().map(String::as_str))?;
    // A build script never reaches the site, so it runs alike for a bundle and for the judge.
    let script = format!(
        "#!/bin/sh\ncase $CARGO_CRATE_NAME in build_script_*) exec \"$@\";; esac\nexec \"$@\" {words}\n"
    );
    let wrapper = shelve(&[("wrapper", script.as_bytes())])?.join("wrapper");
    Program::permit(&wrapper)?;
    Ok(Some(wrapper))
}
