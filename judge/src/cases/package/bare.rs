//! Cases that come with a checker's source, and with no settings that say how to call it.

use super::contents::Contents;
use super::programs;
use crate::files::inspect;
use anyhow::Result;
use std::path::Path;

pub const FORMAT: &str = "testlib";
/// Luogu's, which is always called as testlib's are.
const USUAL_NAME: &str = "checker.cpp";
/// Polygon's name for one. Contestants give it to their stress tests too.
const COMMON_STEM: &str = "check";
const STEMS: [&str; 4] = ["checker", "chk", "spj", COMMON_STEM];

pub fn may_be_checker(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    STEMS.iter().any(|known| stem.eq_ignore_ascii_case(known)) && programs::is_source(file)
}

pub fn read(contents: &mut Contents) -> Result<Option<&'static str>> {
    let is_testlibs = |file: &Path| file.ends_with(USUAL_NAME) || programs::uses_testlib(file);
    let mut files = inspect::entries(&contents.root);
    files.retain(|file| {
        may_be_checker(file)
            && (is_testlibs(file)
                || !file
                    .file_stem()
                    .is_some_and(|it| it.eq_ignore_ascii_case(COMMON_STEM)))
    });
    if files.iter().any(|file| file.ends_with(USUAL_NAME)) {
        files.retain(|file| file.ends_with(USUAL_NAME));
    }
    match &files[..] {
        [] => return Ok(None),
        [file] if is_testlibs(file) => {
            contents.package.settings.checker = Some(std::path::absolute(file)?);
        }
        [file, ..] => contents.unsupported(format!(
            "{} may be the checker of these cases, and the judge does not know how to call it",
            file.file_name().unwrap_or_default().display()
        )),
    }
    Ok(Some(FORMAT))
}
