//! Which crates some Rust code may use, told from its words alone. It errs towards too many.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Crates that code uses under another word: their library's name, or a macro that calls them.
const OTHER_WORDS: [(&str, &str); 3] = [
    ("ac-library-rs", "ac_library"),
    ("num-traits", "num_derive"),
    ("proconio", "argio"),
];
/// Modules lie at most this deep below a crate's root, in any solution that people write.
const DEEPEST_MODULE: usize = 6;

#[derive(Default)]
pub struct Mentions {
    words: HashSet<String>,
    /// The words that stand where a crate's name can: before `::`, or after `use` or `crate`.
    roots: HashSet<String>,
    /// The files that a path in the code has led to.
    followed: HashSet<PathBuf>,
}

impl Mentions {
    /// Those of the crate whose root file is `root`.
    pub fn of(root: &Path) -> Self {
        let mut mentions = Self::default();
        mentions.add_crate(root);
        mentions
    }

    /// If the root brings in other files, all the files near it count.
    pub fn add_crate(&mut self, root: &Path) {
        if self.add_file(root) {
            let near = WalkDir::new(root.with_file_name(""))
                .max_depth(DEEPEST_MODULE)
                .follow_links(true);
            for entry in near
                .into_iter()
                .filter_entry(|entry| entry.file_name() != "target")
                .flatten()
            {
                if entry.path().extension() == Some("rs".as_ref()) {
                    self.add_file(entry.path());
                }
            }
        }
    }

    /// Returns whether the file brings in others.
    fn add_file(&mut self, file: &Path) -> bool {
        let text = fs::read_to_string(file).unwrap_or_default();
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let (mut rest, mut before, mut has_parts) = (text.as_str(), "", false);
        while let Some(start) = rest.find(is_in_word) {
            let is_inner = &rest[..start] == "::";
            let word = rest[start..].split(|c| !is_in_word(c)).next().unwrap_or("");
            rest = &rest[start + word.len()..];
            let next = rest.trim_start();
            if (next.starts_with("::") && !is_inner) || matches!(before, "use" | "crate") {
                self.roots.insert(word.to_owned());
            }
            self.words.insert(word.to_owned());
            has_parts |= before == "mod" && next.starts_with(';');
            has_parts |= word == "include" && next.starts_with('!');
            before = word;
        }
        // `#[path]` and `include!` can lead anywhere, as to a library beside all the contests.
        for path in text.split('"').filter(|piece| piece.ends_with(".rs")) {
            if let Ok(part) = file.with_file_name("").join(path).canonicalize()
                && self.followed.insert(part.clone())
            {
                self.add_crate(&part);
            }
        }
        has_parts
    }

    pub fn names_crate(&self, package: &str) -> bool {
        let is_other_word =
            |&(name, word): &(&str, &str)| name == package && self.roots.contains(word);
        self.roots.contains(&package.replace('-', "_")) || OTHER_WORDS.iter().any(is_other_word)
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }
}

#[cfg(test)]
mod tests {
    use super::Mentions;
    use std::fs;

    #[test]
    fn a_path_is_followed_out_of_the_folder_and_not_in_a_circle() {
        let folder = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("abc/a.rs", r#"#[path = "../lib/tree.rs"] mod tree;"#),
            (
                "lib/tree.rs",
                r#"use rand::Rng; const A: &str = "../abc/a.rs";"#,
            ),
            ("lib/other.rs", "use regex::Regex;"),
        ] {
            let file = folder.path().join(file);
            fs::create_dir_all(file.with_file_name("")).unwrap();
            fs::write(file, text).unwrap();
        }
        let mentions = Mentions::of(&folder.path().join("abc/a.rs"));
        assert!(mentions.names_crate("rand") && !mentions.names_crate("regex"));
    }
}
