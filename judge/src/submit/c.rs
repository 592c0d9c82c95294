//! A C or C++ solution for its site: its own headers inlined, and built as the solution was.

use crate::bundle;
use crate::process::{Program, cleanup};
use crate::report;
use crate::workspace::build::Profile;
use crate::workspace::{BuildArgs, Language, file_build};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Where people install a library for themselves. The compiler looks there, and no site has it.
const LOCAL_HEADERS: &str = "/usr/local/include";

pub fn is_c(file: &Path) -> bool {
    let extension = file.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("c" | "C" | "cc" | "cpp" | "cxx" | "c++"))
}

pub fn bundle(file: &Path) -> Result<String> {
    let file = &std::path::absolute(file)?;
    let command = language(file)?.build.unwrap_or_default();
    let words = shlex::split(&command).unwrap_or_default();
    let flag =
        |name: &str| -> Vec<PathBuf> {
            let values = words.iter().enumerate().filter_map(|(at, word)| {
                match word.strip_prefix(name)? {
                    "" => words.get(at + 1).map(PathBuf::from),
                    attached => Some(attached.into()),
                }
            });
            values.collect()
        };
    let variable = |name: &str| {
        let paths = std::env::var_os(name);
        Vec::from_iter(paths.iter().flat_map(std::env::split_paths))
    };
    let own = match file.extension().is_some_and(|it| it == "c") {
        true => "C_INCLUDE_PATH",
        false => "CPLUS_INCLUDE_PATH",
    };
    let folders = [
        flag("-iquote"),
        flag("-I"),
        variable("CPATH"),
        flag("-isystem"),
        variable(own),
        vec![LOCAL_HEADERS.into()],
    ];
    // The compiler runs in the file's folder.
    let folders =
        (folders.into_iter().flatten()).map(|folder| file.with_file_name("").join(folder));
    let is_systems = |folder: &PathBuf| {
        ["/usr/include", "/usr/lib"]
            .iter()
            .any(|it| folder.starts_with(it))
    };
    bundle::inline_headers(file, &Vec::from_iter(folders.filter(|it| !is_systems(it))))
}

/// Builds the bundle `text` of `file` in a folder of its own, and reports how that went.
pub fn compile(text: &str, file: &Path, flags: &BuildArgs) -> Result<Option<Program>> {
    let (folder, language) = (cleanup::scratch_folder()?, language(file)?);
    let alone = (folder.path().join("bundle")).with_extension(file.extension().unwrap_or_default());
    std::fs::write(&alone, text)?;
    let built = file_build::build(&alone, &language, Profile::Release, flags)?;
    let command = language.build.unwrap_or_default();
    let how = command.split(" -MD").next().unwrap_or_default();
    report::bundle::compiled(how, built.as_ref().err());
    Ok(built.ok())
}

fn language(file: &Path) -> Result<Language> {
    Language::of(file)?.context("its language is not known")
}
