//! A package's program: which files it is made of, and which of them it starts from.

use crate::cases::find::list_files;
use crate::files::inspect;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

const SOURCES: [&str; 8] = ["c", "cc", "cpp", "cxx", "c++", "C", "py", "rs"];
const HEADERS: [&str; 3] = ["h", "hpp", "hh"];
/// How much of a source file is searched for the names of others.
const LONGEST_SOURCE: u64 = 1 << 20;
/// Kattis's script that builds a folder, and the file that then runs.
pub const BUILD_SCRIPT: &str = "build";
pub const RUN_SCRIPT: &str = "run";
const TESTLIB: &str = "testlib.h";
pub const TESTLIB_ADVICE: &str =
    "Get testlib.h from github.com/MikeMirzayanov/testlib, and put it beside the source.";

/// How the program at a path, which may be a folder, is started.
pub enum Start {
    /// From a source file in a language that the judge builds.
    Source(PathBuf),
    /// From [`RUN_SCRIPT`], after [`BUILD_SCRIPT`] if the folder has that.
    Scripts,
    /// From a script or a binary, as it is.
    Executable(PathBuf),
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension()
        .is_some_and(|found| extensions.iter().any(|known| found == *known))
}

pub fn is_source(file: &Path) -> bool {
    has_extension(file, &SOURCES)
}

pub fn is_header(file: &Path) -> bool {
    has_extension(file, &HEADERS)
}

pub fn start_of(program: &Path) -> Result<Start> {
    let mut file = program.to_owned();
    if program.is_dir() {
        if [BUILD_SCRIPT, RUN_SCRIPT]
            .iter()
            .any(|script| program.join(script).is_file())
        {
            return Ok(Start::Scripts);
        }
        let mut files = list_files(program)?;
        if files.len() > 1 {
            files.retain(|file| is_source(file));
        }
        if files.len() > 1 {
            files.retain(|file| {
                ["__main__.py", "main.py", "main.rs"]
                    .iter()
                    .any(|main| file == Path::new(main))
            });
        }
        let [main] = &files[..] else {
            bail!("it needs one source file in C, C++, Python or Rust, or a `{RUN_SCRIPT}` script");
        };
        file.push(main);
    }
    if is_source(&file) {
        return Ok(Start::Source(file));
    }
    ensure!(file.exists(), "there is no such file");
    ensure!(
        is_executable(&file),
        "it is neither in C, C++, Python or Rust, nor a script that starts with #!"
    );
    Ok(Start::Executable(file))
}

/// Whether the system can run `file` as it is, given the right to.
pub fn is_executable(file: &Path) -> bool {
    let start = inspect::start_of(file, 256);
    // No text has a zero byte, and every binary's header has one.
    start.starts_with(b"#!") || start.contains(&0)
}

/// The folder of `program`, and its files from there: all of a folder, or a file with the
/// headers or the modules beside it.
pub fn files_of(program: &Path) -> Result<(&Path, Vec<PathBuf>)> {
    if program.is_dir() {
        return Ok((program, list_files(program)?));
    }
    let folder = program.parent().unwrap_or(program);
    let source = inspect::start_of(program, LONGEST_SOURCE);
    let is_part = |file: &Path| match has_extension(program, &["py"]) {
        true => {
            let module = file.file_stem().unwrap_or_default().as_encoded_bytes();
            has_extension(file, &["py"]) && memchr::memmem::find(&source, module).is_some()
        }
        false => is_header(file),
    };
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let file = entry?.path();
        if file == program || (file.is_file() && is_part(&file)) {
            files.push(file.strip_prefix(folder)?.to_owned());
        }
    }
    Ok((folder, files))
}

pub fn uses_testlib(program: &Path) -> bool {
    inspect::text(program, LONGEST_SOURCE).contains(TESTLIB)
}

/// Luogu's and Hydro's packages leave testlib to the site.
pub fn lacks_testlib(program: &Path) -> bool {
    uses_testlib(program) && !program.with_file_name(TESTLIB).exists()
}
