//! Embeds the files that `judge init` writes, with no list kept by hand: `assets/workspace`, and
//! the problems of `assets/shipped`.
//!
//! The library and the problems are there as symbolic links, which `cargo package` turns into
//! copies. Cargo and Git would act on a `Cargo.toml` or a `.gitignore`, so a name loses a final
//! `.asset`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};
use walkdir::{DirEntry, WalkDir};

const WORKSPACE: &str = "assets/workspace";
const SHIPPED: &str = "assets/shipped";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={WORKSPACE}");
    if !Path::new(WORKSPACE).join("shared/src").is_dir() {
        return Err(
            format!("{WORKSPACE}/shared/src is no folder: clone with symbolic links on").into(),
        );
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let mut table = String::new();
    for file in files(WORKSPACE) {
        let file = file?.into_path();
        let source = format!("/{}", file.display());
        let source = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {source:?})");
        table += &row(file.strip_prefix(WORKSPACE)?, &source);
    }
    fs::write(out.join("assets.rs"), format!("&[\n{table}]"))?;

    // Editing a solution must not rebuild the judge, so Cargo sees only copies of the problems,
    // taken whenever the library changes. A link to a problem that was deleted is passed over.
    let mut table = String::new();
    for (index, file) in files(SHIPPED).flatten().enumerate() {
        let copy = out.join(format!("shipped-{index}"));
        fs::write(&copy, fs::read(file.path())?)?;
        table += &row(file.path().strip_prefix(SHIPPED)?, &format!("{copy:?}"));
    }
    Ok(fs::write(out.join("shipped.rs"), format!("&[\n{table}]"))?)
}

fn files(folder: &str) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    // Editors and file managers leave hidden files about.
    let is_wanted = |name: &str| !name.starts_with('.') || name.ends_with(".asset");
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter()
        .filter_entry(move |entry| entry.file_name().to_str().is_some_and(is_wanted))
        .filter(|entry| !entry.as_ref().is_ok_and(|it| it.file_type().is_dir()))
}

/// `source` is an expression for the path that the content is read from.
fn row(path: &Path, source: &str) -> String {
    let path = path.to_string_lossy();
    let name = path.strip_suffix(".asset").unwrap_or(&path);
    format!("({name:?}, include_bytes!({source})),\n")
}
