//! The site's own compiler if it is installed, and what Clippy knows of it if not.

use super::compiler::{Compiler, Target};
use crate::bundle::Bundle;
use crate::report;
use crate::settings::sites::Release;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Compiles `bundle` into `folder` and reports how, with the compiler `chosen` if there is one.
/// Tells whether the site will compile it too, as far as that can be known.
pub fn compiles(
    bundle: &Bundle,
    target: Target,
    chosen: Option<&Path>,
    folder: &Path,
) -> Result<bool> {
    let with = |command: Option<&Path>| -> Result<(Compiler, Option<String>)> {
        let compiler = Compiler::find(command, target)?;
        let errors = compiler.compile(bundle, folder)?;
        Ok((compiler, errors))
    };
    let site = target.site;
    let installed = site
        .rust
        .filter(|_| chosen.is_none())
        .and_then(|release| installed(release, target));
    // Today's Cargo may be unable to build the site's crates with an old compiler.
    let (compiler, errors) = match installed.map(|command| with(Some(&command))) {
        Some(Ok(outcome)) => outcome,
        _ => with(chosen)?,
    };
    let how = format!(
        "{compiler}, --edition {} {}",
        bundle.edition,
        site.flags.join(" ")
    );
    report::bundle::compiled(&how, errors.as_ref());
    let is_other = |theirs: &Release| errors.is_none() && compiler.release() != Some(*theirs);
    let Some(theirs) = site.rust.filter(is_other) else {
        return Ok(errors.is_none());
    };
    let too_new = match compiler.release() {
        Some(ours) if ours < theirs => Some(Vec::new()),
        _ => Compiler::find(None, target)?.too_new(bundle, theirs)?,
    };
    report::bundle::other_compiler(&site.name, theirs, too_new.as_deref());
    Ok(too_new.is_none_or(|uses| uses.is_empty()))
}

/// The compiler of a toolchain that rustup has under the name of `release`. Nothing is downloaded.
fn installed(release: Release, target: Target) -> Option<PathBuf> {
    let rustup = |arguments: &[&str]| {
        let mut rustup = target.workspace.command("rustup");
        let output = rustup
            .env("RUSTUP_AUTO_INSTALL", "0")
            .args(arguments)
            .output();
        String::from_utf8(output.ok().filter(|it| it.status.success())?.stdout).ok()
    };
    let list = rustup(&["toolchain", "list"])?;
    let mut names = list.lines().filter_map(|line| line.split(' ').next());
    let name = names.rfind(|name| Release::opening(name) == Some(release))?;
    Some(
        rustup(&["which", "--toolchain", name, "rustc"])?
            .trim_end()
            .into(),
    )
}
