//! Building a source file with its language's commands, through the cache.
//!
//! A build is known by its content, so it never changes under a run, and a package's checker is
//! compiled once wherever it is unpacked. `builds/SOURCE/includes` lists the files that the last
//! build read, and `builds/SOURCE/CONTENTS/` holds what was built from their contents.

use super::build::Profile;
use super::languages::{self, Language};
use crate::files::{inspect, user_folders};
use crate::process::{Program, cleanup, disk};
use crate::terminal::{printable, progress};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

/// How often a build starts again because a save came in the middle of it.
const MOST_ATTEMPTS: usize = 5;

/// The inner error is the compiler's message.
pub fn build(
    file: &Path,
    language: &Language,
    profile: Profile,
) -> Result<Result<Program, String>> {
    let file = &std::path::absolute(file)?;
    let builds = user_folders::cache("builds")?;
    let Some(mut command) = language.build.clone() else {
        return languages::fill(&language.run, file, &builds).map(Ok);
    };
    if let (Profile::Checked, Some(flags)) = (profile, &language.debug_flags) {
        command += &format!(" {flags}");
    }
    let read = || fs::read(file).with_context(|| format!("cannot read {file:?}"));
    for _ in 0..MOST_ATTEMPTS {
        let text = read()?;
        let entry = builds.join(user_folders::key((&command, file.file_name(), &text)));
        let mut out = entry.join(contents_key(&included(file, &entry.join("includes"))));
        if !out.is_dir() {
            user_folders::evict(&builds);
            let (scratch, started) = (cleanup::scratch_folder_in(&builds)?, SystemTime::now());
            if let Some(errors) = compile(&command, file, scratch.path())? {
                return Ok(Err(errors));
            }
            let list = scratch.path().join("includes.d");
            let includes = included(file, &list);
            let key = contents_key(&includes);
            if read()? != text
                || includes
                    .iter()
                    .any(|include| changed_since(include, started))
            {
                continue;
            }
            fs::create_dir_all(&entry)?;
            let _ = fs::rename(list, entry.join("includes"));
            out = entry.join(key);
            // This fails only if another judge has just built the same.
            let _ = fs::rename(scratch.path(), &out);
        }
        user_folders::mark_used(&entry);
        return languages::fill(&language.run, file, &out).map(Ok);
    }
    bail!("{file:?} keeps changing while it is built")
}

/// Returns the compiler's message if it fails.
fn compile(command: &str, file: &Path, out: &Path) -> Result<Option<String>> {
    let _spinner = progress::spinner("Building");
    // From the file's folder, so that messages are short and includes are relative.
    let name = Path::new(".").join(file.file_name().unwrap_or_default());
    let compiler = languages::fill(command, &name, out);
    let compiler = compiler
        .with_context(|| format!("{} needs a program that is missing", printable::path(file)))?;
    let log = out.join("log");
    let messages = File::create(&log)?;
    let mut compiler = compiler.command();
    compiler
        .current_dir(file.parent().unwrap_or(file))
        .stdin(Stdio::null());
    compiler.stdout(messages.try_clone()?).stderr(messages);
    let mut child = cleanup::spawn(&mut compiler).context("cannot run the compiler")?;
    let status = child.wait()?;
    cleanup::wait_for(&mut child);
    let said = String::from_utf8_lossy(&inspect::start_of(&log, 1 << 20)).into_owned();
    if !status.success() {
        [out, &std::env::temp_dir()]
            .into_iter()
            .try_for_each(disk::check_room)?;
    }
    match status.code() {
        Some(0) => Ok(None),
        // A shell, or a shim of a version manager, that lacks the compiler.
        None | Some(126 | 127) => bail!("the compiler for {file:?} failed ({status})\n{said}"),
        Some(_) => Ok(Some(printable::first_lines(&said, 60))),
    }
}

/// The files in `list`, a rule for `make` as `gcc -MMD` writes it while building `file`.
fn included(file: &Path, list: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(list).unwrap_or_default();
    let needs = rule.split_once(": ").map_or("", |(_, needs)| needs);
    // `make` escapes spaces and line ends as a shell does, but knows no quotes.
    let needs = needs
        .replace('\'', "\\'")
        .replace('"', "\\\"")
        .replace("$$", "$");
    let words = shlex::split(&needs).unwrap_or_default();
    let words = words.iter().filter(|word| !word.is_empty());
    words
        .map(|word| file.with_file_name("").join(word))
        .collect()
}

fn contents_key(files: &[PathBuf]) -> String {
    user_folders::key(Vec::from_iter(files.iter().map(|file| fs::read(file).ok())))
}

/// A time in the future, as from an unpacked archive, is no change.
fn changed_since(file: &Path, start: SystemTime) -> bool {
    let time = file.metadata().and_then(|file| file.modified());
    time.is_ok_and(|time| start < time && time <= SystemTime::now())
}
