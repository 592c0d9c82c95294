//! Putting a package's files beside a solution, as its site does.
//!
//! Only the files that the solution names are brought, so a package runs no code unasked.

use super::source::{Source, is_source};
use crate::cases::list_files;
use crate::files::inspect;
use crate::process::{Program, cleanup};
use anyhow::Result;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use tempfile::TempDir;

/// What Kattis calls the file that a program starts from.
const ENTRY_POINTS: [&str; 3] = ["__main__", "main", "Main"];
const LONGEST_SOURCE: u64 = 1 << 20;
/// Exits with 0 if none of its arguments is a module that Python has already.
const ARE_NEW_MODULES: &str =
    "import importlib.util, sys; sys.exit(any(map(importlib.util.find_spec, sys.argv[1:])))";

pub enum Included {
    Nothing,
    /// A copy of the solution, in a folder with the files.
    Beside(Box<Source>, TempDir),
    /// The solution may need files that it cannot be given.
    Lacking,
    /// The site would run another program than the solution alone, for this reason.
    Unsupported(String),
}

/// `folders` are by language, from `home`.
pub fn include(
    solution: &Source,
    folders: &HashMap<String, PathBuf>,
    home: &Path,
) -> Result<Included> {
    if folders.is_empty() {
        return Ok(Included::Nothing);
    }
    let (Some(file), Some(extension)) = (solution.file(), solution.extension()) else {
        return Ok(Included::Lacking);
    };
    let Some(folder) = folders.get(&extension).or(folders.get("default")) else {
        return Ok(Included::Nothing);
    };
    let folder = home.join(folder);
    let is_c = ["c", "cpp"].contains(&&*extension);
    let (mut unnamed, mut named, mut unread) =
        (list_files(&folder)?, Vec::new(), vec![file.to_owned()]);
    while let Some(source) = unread.pop() {
        let text = inspect::text(&source, LONGEST_SOURCE);
        for other in unnamed.extract_if(.., |other| names(&text, other, is_c)) {
            unread.push(folder.join(&other));
            named.push(other);
        }
    }
    let is_driver = |other: &&PathBuf| match is_c {
        true => {
            is_source(other) && Source::from_file(other).extension().as_ref() == Some(&extension)
        }
        false => {
            other.extension() == file.extension()
                && ENTRY_POINTS
                    .iter()
                    .any(|name| other.with_extension("") == Path::new(name))
        }
    };
    if let Some(driver) = unnamed
        .iter()
        .chain(named.iter().filter(|_| !is_c))
        .find(is_driver)
    {
        let reason = format!(
            "the package's {}, which is built with the solution, is not supported",
            driver.display()
        );
        return Ok(Included::Unsupported(reason));
    }
    if named.is_empty() || extension == "rs" {
        return Ok(if named.is_empty() {
            Included::Nothing
        } else {
            Included::Lacking
        });
    }
    if extension == "py" && replaces_a_module(&named) {
        return Ok(Included::Unsupported(
            "the package's files would replace a module of Python's own".to_owned(),
        ));
    }

    let copy = cleanup::scratch_folder()?;
    let own = solution.outside_files().into_iter().filter_map(|own| {
        let name = own.strip_prefix(file.parent()?).ok()?.to_owned();
        name.iter().all(|part| part != "..").then_some((own, name))
    });
    let name = PathBuf::from(file.file_name().unwrap_or_default());
    let brought = named
        .into_iter()
        .filter(|other| *other != name)
        .map(|other| (folder.join(&other), other));
    for (original, name) in own.chain(brought) {
        let target = copy.path().join(name);
        fs::create_dir_all(target.parent().unwrap_or(copy.path()))?;
        fs::write(target, fs::read(original)?)?;
    }
    Ok(Included::Beside(
        Box::new(solution.moved_to(&copy.path().join(name))),
        copy,
    ))
}

/// Whether `text` has the path `file` in quotes or, outside C, the name of its module as a word.
fn names(text: &str, file: &Path, is_c: bool) -> bool {
    let path = file.to_string_lossy();
    let is_quoted = ["\"", "'", "./"]
        .iter()
        .any(|opening| text.contains(&format!("{opening}{path}")));
    let module = path.split(['/', '.']).next().unwrap_or_default();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    is_quoted || (!is_c && words.any(|word| word == module))
}

fn replaces_a_module(files: &[PathBuf]) -> bool {
    let code = files.iter().filter(|file| {
        file.extension()
            .is_some_and(|kind| ["py", "pyc", "so"].iter().any(|known| kind == *known))
    });
    let modules = code.filter_map(|file| file.to_str()?.split(['/', '.']).next());
    let python = Program::new("python3")
        .with_arguments(["-I", "-c", ARE_NEW_MODULES])
        .with_arguments(modules);
    !python
        .command()
        .stdin(Stdio::null())
        .output()
        .is_ok_and(|ran| ran.status.success())
}
