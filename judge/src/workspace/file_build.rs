//! Building a source file with its language's commands, through the cache.
//!
//! A build is known by its content, so it never changes under a run, and a package's checker is
//! compiled once wherever it is unpacked. `builds/SOURCE/includes` lists the files that the last
//! build read, and `builds/SOURCE/CONTENTS/` holds what was built from their contents.

use super::inputs;
use super::languages::{self, Language};
use super::options::{BuildArgs, Profile};
use crate::files::{inspect, user_folders};
use crate::process::{Program, cleanup, disk};
use crate::sort;
use crate::terminal::{printable, progress};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

/// How often a build starts again because a save came in the middle of it.
const MOST_ATTEMPTS: usize = 5;
/// The variables that add to a C compiler's search for headers.
const INCLUDE_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// The inner error is the compiler's message.
pub fn build(
    file: &Path,
    language: &Language,
    profile: Profile,
    flags: &BuildArgs,
) -> Result<Result<Program, String>> {
    let file = &std::path::absolute(file)?;
    let builds = user_folders::cache("builds")?;
    let read = || fs::read(file).with_context(|| format!("cannot read {file:?}"));
    for _ in 0..MOST_ATTEMPTS {
        let text = read()?;
        let Some(command) = command(language, &text, profile, flags) else {
            return languages::fill(&language.run, file, &builds).map(Ok);
        };
        let entry = builds.join(user_folders::key((
            (&command, file.file_name(), &text),
            compiler_stamp(&command),
            INCLUDE_PATHS.map(std::env::var_os),
        )));
        let known = |list: &Path| match language.standalone {
            true => Some(Vec::new()),
            false => inputs::listed(list, &file.with_file_name("")),
        };
        let out = known(&entry.join("includes")).map(|read| entry.join(reading_key(file, &read)));
        let out = match out.filter(|out| out.is_dir()) {
            Some(out) => out,
            None => {
                user_folders::evict(&builds);
                let (scratch, started) = (cleanup::scratch_folder_in(&builds)?, SystemTime::now());
                if let Some(errors) = compile(&command, file, scratch.path())? {
                    return Ok(Err(errors));
                }
                let list = scratch.path().join("includes.d");
                let Some(includes) = known(&list) else {
                    // It may have read any file, so it serves only this once.
                    let program = languages::fill(&language.run, file, scratch.path())?;
                    return Ok(Ok(program.keeping(scratch)));
                };
                let out = entry.join(reading_key(file, &includes));
                let was_saved = |include: &PathBuf| inputs::changed_since(include, started);
                if read()? != text || includes.iter().any(was_saved) {
                    continue;
                }
                fs::create_dir_all(&entry)?;
                user_folders::evict(&entry);
                let _ = fs::rename(list, entry.join("includes"));
                // This fails only if another judge has just built the same.
                let _ = fs::rename(scratch.path(), &out);
                out
            }
        };
        user_folders::mark_used(&entry);
        user_folders::mark_used(&out);
        return languages::fill(&language.run, file, &out).map(Ok);
    }
    bail!("{file:?} keeps changing while it is built")
}

/// The command that builds the source `text`, if its language has one.
fn command(
    language: &Language,
    text: &[u8],
    profile: Profile,
    flags: &BuildArgs,
) -> Option<String> {
    let is_checked = profile == Profile::Checked;
    // Without its input, a run with checks could find nothing.
    let would_lose_input = memchr::memmem::find(text, b"freopen").is_some();
    let is_on_site = !flags.marks.is_local && (!is_checked || would_lose_input);
    let words = [
        Some(language.build.as_deref()?),
        language.site_flags.as_deref().filter(|_| is_on_site),
        language.debug_flags.as_deref().filter(|_| is_checked),
    ];
    // With -MMD, a compiler lists no header that it has found on an include path.
    let command = Vec::from_iter(words.into_iter().flatten()).join(" ");
    Some(command.replace(" -MMD ", " -MD "))
}

/// It changes when the compiler is upgraded, or another of its name is found first.
fn compiler_stamp(command: &str) -> Option<inspect::Stamp> {
    let name = shlex::Shlex::new(command).next()?;
    let folders = std::env::var_os("PATH")?;
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(&name).metadata());
    Some(inspect::stamp(&files.find_map(Result::ok)?))
}

/// Tells apart all that building `file` can read, if it once read `includes`: their contents, and
/// any file that would now be found in the place of one.
fn reading_key(file: &Path, includes: &[PathBuf]) -> String {
    let mut folders = vec![file.with_file_name("")];
    for paths in INCLUDE_PATHS.iter().filter_map(std::env::var_os) {
        folders
            .extend(std::env::split_paths(&paths).map(|path| file.with_file_name("").join(path)));
    }
    let is_own = |include: &&PathBuf| folders.iter().any(|folder| include.starts_with(folder));
    let own = Vec::from_iter(includes.iter().filter(is_own).map(PathBuf::as_path));
    // A header looks beside itself first.
    folders.extend(sort::distinct(own.iter().map(|it| it.with_file_name(""))));
    let mut names = Vec::from_iter(own.into_iter().chain([file]).flat_map(tested_includes));
    for include in includes {
        let is_name = |part: &Component| matches!(part, Component::Normal(_));
        let below = include.strip_prefix(&folders[0]).unwrap_or(include);
        let parts = Vec::from_iter(below.components().filter(is_name));
        names.extend((0..parts.len()).map(|start| PathBuf::from_iter(&parts[start..])));
    }
    let names = sort::distinct(names);
    let rivals = folders.iter().enumerate().flat_map(|(place, folder)| {
        let found = names.iter().filter(|name| folder.join(name).is_file());
        found.map(move |name| (place, name))
    });
    user_folders::key((inputs::contents_key(includes), Vec::from_iter(rivals)))
}

/// The names that `file` tests with `__has_include`. A compiler does not list one that it missed.
fn tested_includes(file: &Path) -> Vec<PathBuf> {
    let bytes = fs::read(file).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let tests = text.split("__has_include").skip(1);
    let names = tests.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
    names.map(PathBuf::from).collect()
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
