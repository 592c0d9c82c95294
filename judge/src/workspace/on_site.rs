//! Defining `ONLINE_JUDGE` in a Rust program's libraries too, as its bundle will have it.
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

/// For rustc.
pub const FLAG: &str = "--cfg=ONLINE_JUDGE";

/// Whether any code at or below `folder` names it. Little does, and the rest needs no other build.
pub fn is_named_in(folder: &Path) -> bool {
    let asks = |text: Vec<u8>| memchr::memmem::find(&text, b"ONLINE_JUDGE").is_some();
    inputs::rust_files(folder).any(|file| fs::read(file).is_ok_and(asks))
}

/// The wrapper, if a library of the program in `source` may ask whether it is on the site.
pub fn wrapper(workspace: &Workspace, source: &Path, flags: &BuildArgs) -> Result<Option<PathBuf>> {
    let crates = workspace.features(source, flags)?;
    let places = crates
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once(" (")?.1.rsplit_once(") |"));
    let mut places = places.map(|(place, _)| Path::new(place));
    let mut targets = workspace.program_at(source)?.0.targets.iter();
    // Cargo does not say where it keeps a crate from Git.
    if !places.any(|place| !place.is_absolute() || is_named_in(place))
        && !targets.any(|it| it.is_lib() && is_named_in(it.src_path.with_file_name("").as_ref()))
    {
        return Ok(None);
    }
    // A build script never reaches the site, so it runs alike for a bundle and for the judge.
    let script = format!(
        "#!/bin/sh\ncase $CARGO_CRATE_NAME in build_script_*) exec \"$@\";; esac\nexec \"$@\" {FLAG}\n"
    );
    let wrapper = shelve(&[("wrapper", script.as_bytes())])?.join("wrapper");
    Program::permit(&wrapper)?;
    Ok(Some(wrapper))
}
