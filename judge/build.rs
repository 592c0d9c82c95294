//! Embeds `assets/workspace`, the files that `judge init` writes, with no list kept by hand.
//!
//! The library is there as a symbolic link, which `cargo package` turns into a copy. Cargo and
//! Git would act on a `Cargo.toml` or a `.gitignore`, so a name loses a final `.asset`.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};
use walkdir::WalkDir;

const FOLDER: &str = "assets/workspace";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    if !PathBuf::from(FOLDER).join("shared/src").is_dir() {
        return Err(
            format!("{FOLDER}/shared/src is no folder: clone with symbolic links on").into(),
        );
    }
    let walk = WalkDir::new(FOLDER).follow_links(true).sort_by_file_name();
    // Editors and file managers leave hidden files about.
    let is_wanted = |name: &str| !name.starts_with('.') || name.ends_with(".asset");
    let mut table = String::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| entry.file_name().to_str().is_some_and(is_wanted))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(FOLDER)?.to_string_lossy();
            let name = path.strip_suffix(".asset").unwrap_or(&path);
            let source = format!("/{FOLDER}/{path}");
            writeln!(
                table,
                "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {source:?}))),"
            )?;
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("assets.rs"), format!("&[\n{table}]"))?)
}
