//! The library's feature `solvers`, which takes nine tenths of its build.
//!
//! While the feature only adds modules, code that compiles without it is the same program with it.
//! The user may edit the library, so that is checked in its source.

use super::inputs::rust_files;
use memchr::memmem;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

const FEATURE: &str = "solvers";

pub struct Solvers {
    /// The library's `src`.
    sources: PathBuf,
    /// The modules that the feature adds, and what it imports from them.
    names: HashSet<String>,
}

impl Solvers {
    /// Those of the library in `folder`. None if its feature does more than add them.
    pub fn of(folder: &Path) -> Option<Self> {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        let manifest: toml::Table = manifest.parse().ok()?;
        let expected = toml::toml! { default = [FEATURE] solvers = [] };
        let (sources, quoted) = (folder.join("src"), format!("{FEATURE:?}"));
        let root = sources.join("lib.rs");
        let asks = |text: Vec<u8>| memmem::find(&text, quoted.as_bytes()).is_some();
        if manifest.get("features")?.as_table() != Some(&expected)
            || rust_files(&sources).any(|file| file != root && fs::read(file).is_ok_and(asks))
        {
            return None;
        }
        let (text, mut names) = (fs::read_to_string(root).ok()?, HashSet::new());
        for (at, _) in text.match_indices(&quoted) {
            let (before, after) = (&text[..at], &text[at + quoted.len()..]);
            if before.ends_with("cfg_attr(not(feature = ") && after.starts_with("), allow(") {
                continue;
            }
            let item = after.strip_prefix(")]")?.split(';').next()?;
            let item = item.replace("#[doc(no_inline)]", "");
            let item = item.trim().trim_start_matches("pub ");
            let path = item.strip_prefix("mod ").or(item.strip_prefix("use "))?;
            if !before.ends_with("#[cfg(feature = ") || path.contains('*') {
                return None;
            }
            names.extend(words(path.rsplit("::").next()?));
        }
        Some(Self { sources, names })
    }

    /// Whether they could mend code whose errors have the words `unknown`: these name one of the
    /// modules, or a type or a trait of the others that has an `impl` in them.
    pub fn may_supply(&self, unknown: &HashSet<String>) -> bool {
        let (mut declared, mut extended) = (HashSet::new(), HashSet::new());
        for file in rust_files(&self.sources) {
            let top = file
                .strip_prefix(&self.sources)
                .ok()
                .and_then(|it| it.iter().next()?.to_str());
            let is_theirs = top.is_some_and(|top| self.names.contains(top.trim_end_matches(".rs")));
            let text = fs::read_to_string(&file).unwrap_or_default();
            let headers = |keyword: &'static str, ends: &'static [char]| {
                let rests = text.split(keyword).skip(1);
                rests.flat_map(move |rest| words(rest.split(ends).next().unwrap_or_default()))
            };
            if is_theirs && text.contains("#[macro_export") {
                return true;
            } else if is_theirs {
                extended.extend(headers("impl", &['{', ';', ')']));
            } else {
                let keywords = ["pub enum ", "pub struct ", "pub trait "].into_iter();
                declared.extend(keywords.flat_map(|it| headers(it, &['{', ';', '(', '<', ':'])));
            }
        }
        !self.names.is_disjoint(unknown) || !(&declared & &extended).is_disjoint(unknown)
    }
}

pub fn words(text: &str) -> HashSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_library_can_be_built_without_its_solvers() {
        let solvers = Solvers::of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"));
        let supplies = |names: &str| solvers.as_ref().unwrap().may_supply(&words(names));
        assert!(supplies("cover") && supplies("matrix_size Reader"));
        assert!(!supplies("random HashMap count"));
    }
}
