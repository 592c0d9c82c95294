//! Names that Cargo accepts for a package and a binary, and that nothing else has.

use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::path::Path;

const LONGEST_NAME: usize = 64;
const LONGEST_FROM_TITLE: usize = 40;

/// Why a name is reserved, and the names.
const RESERVED: [(&str, &str); 4] = [
    (
        "a Rust keyword",
        "abstract as async await become box break const continue crate do dyn else enum extern \
         false final fn for gen if impl in let loop macro match mod move mut override priv pub \
         ref return self static struct super trait true try type typeof unsafe unsized use \
         virtual where while yield",
    ),
    (
        "a folder in Cargo's target folder",
        "build deps examples incremental",
    ),
    ("a crate of Rust's own", "alloc core proc_macro std test"),
    (
        "a device on Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

/// The names in use in a workspace, and what has each.
#[derive(Default)]
pub struct Names(HashMap<String, String>);

/// Cargo sees no difference between `-` and `_`, and some file systems none between cases.
fn key(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

impl Names {
    pub fn of(workspace: &Workspace) -> Self {
        let mut names = Self::default();
        // A later owner replaces an earlier one, so the most telling come last.
        names.claim_entries(&workspace.root, "problems");
        for package in &workspace.metadata.packages {
            for dependency in &package.dependencies {
                names.claim(&dependency.name, "a dependency");
            }
            let targets = package.targets.iter().filter(|target| target.is_bin());
            for name in targets.map(|target| &target.name).chain([&package.name]) {
                names.claim(name, format!("the package {}", package.name));
            }
        }
        for solution in workspace
            .problems
            .iter()
            .flat_map(|problem| &problem.solutions)
        {
            names.claim(
                &solution.binary.name,
                format!("the solution {}", solution.name),
            );
        }
        // A workspace with no problem yet does not show all that the template depends on.
        for name in ["itertools", "proconio", "proconio-derive"] {
            names.claim(name, "a dependency");
        }
        names
    }

    /// Takes the names of all that `root/folder` holds.
    pub fn claim_entries(&mut self, root: &Path, folder: &str) {
        for entry in root.join(folder).read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            self.claim(&name, format!("{folder}/{name}"));
        }
    }

    fn claim(&mut self, name: &str, owner: impl Into<String>) {
        self.0.insert(key(name), owner.into());
    }

    /// Fails unless `name` can be given to a new package or binary.
    pub fn check(&self, name: &str) -> Result<()> {
        ensure!(
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && is_plain(name),
            "a name starts with a letter, and has only ASCII letters, digits, `-` and `_`"
        );
        ensure!(
            name.len() <= LONGEST_NAME,
            "a name has at most {LONGEST_NAME} characters"
        );
        let key = key(name);
        let holds_it = |(_, names): &&(&str, &str)| names.split(' ').any(|name| name == key);
        if let Some((reason, _)) = RESERVED.iter().find(holds_it) {
            bail!("it is {reason}");
        }
        match self.0.get(&key) {
            Some(owner) => bail!("the name {name} is taken by {owner}"),
            None => Ok(()),
        }
    }

    /// Fails unless `contest` and `short` can name the two folders of a problem.
    pub fn check_in_contest(&self, contest: &str, short: &str) -> Result<()> {
        ensure!(
            !short.is_empty() && is_plain(short) && !is_device(short),
            "a name is NAME or CONTEST/NAME, each of ASCII letters, digits, `-` and `_`"
        );
        match self.0.get(&key(contest)) {
            Some(owner) if *owner == format!("problems/{contest}") => Ok(()),
            _ => self.check(contest),
        }
    }

    /// A free name for a problem with any title, for which `is_usable` holds too.
    pub fn for_title(&self, title: &str, is_usable: impl Fn(&str) -> bool) -> String {
        let stem = slug(title);
        let (mut name, mut number) = (stem.clone(), 1);
        while self.check(&name).is_err() || !is_usable(&name) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}

fn is_device(name: &str) -> bool {
    let [.., (_, devices)] = RESERVED;
    devices.split(' ').any(|device| device == key(name))
}

pub fn is_plain(name: &str) -> bool {
    name.chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

/// The words of `title` in lower-case Latin letters, joined by hyphens.
pub fn slug(title: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(title, " ")
        .to_ascii_lowercase()
        .replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric());
    let mut slug = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    if slug.is_empty() {
        slug += "problem";
    } else if slug.starts_with(|c: char| c.is_ascii_digit()) {
        slug.insert(0, 'p');
    }
    if slug.len() > LONGEST_FROM_TITLE {
        let word_end = slug[..=LONGEST_FROM_TITLE].rfind('-');
        slug.truncate(word_end.unwrap_or(LONGEST_FROM_TITLE));
    }
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_become_readable_names() {
        for (title, name) in [
            ("A. Vasya's Watermelon", "a-vasyas-watermelon"),
            ("P1784 数独", "p1784-shu-du"),
            ("Б. Арбуз", "b-arbuz"),
            ("1001: A+B", "p1001-a-b"),
            ("../../etc", "etc"),
            ("?!", "problem"),
            ("Match", "match-2"),
            ("Build", "build-2"),
        ] {
            assert_eq!(Names::default().for_title(title, |_| true), name);
        }
    }

    #[test]
    fn any_titles_get_plain_and_distinct_names() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut names, mut seen) = (Names::default(), std::collections::HashSet::new());
        for _ in 0..400 {
            let last = ['/', 'z', 'я', char::MAX][rng.usize(..4)];
            let title: String = (0..rng.usize(..60)).map(|_| rng.char(..=last)).collect();
            let name = names.for_title(&title, |_| true);
            let is_safe = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
            assert!(name.bytes().all(is_safe) && name.len() < 50, "{name:?}");
            assert!(name.as_bytes()[0].is_ascii_lowercase(), "{name:?}");
            names.claim(&name, "an earlier title");
            assert!(seen.insert(name));
        }
    }
}
