//! Noticing the settings of a judge whose format is not read.

use crate::cases::find::Listing;
use crate::cases::{Case, words};
use crate::files::inspect;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The settings of judges that are known by name, wherever they lie.
const CERTAIN: &str =
    "problem.xml problem.yaml task.yaml problem.conf init.yml domjudge-problem.ini";
/// Those that other programs might have too, so they count only near the cases.
const LIKELY: &str =
    "testdata.yaml test_group.yaml config.yaml config.yml config.ini data.yml info.toml";
/// Any other file of these kinds counts if it has one of the words.
const KINDS: &str = "yaml yml toml xml json conf cfg ini properties";
const WORDS: &str = "time memory limit score points subtask checker";
/// The judge's own, and those of build tools.
const HARMLESS: &str = "problem.toml sites.toml languages.toml compete.toml Cargo.toml package.json \
    package-lock.json tsconfig.json pyproject.toml compile_commands.json pom.xml";
/// How far above a folder of cases the package that it is a part of is looked for.
const LEVELS_ABOVE: usize = 3;

fn is_among(file: &Path, names: &str) -> bool {
    let own = file.file_name().unwrap_or_default();
    names.split(' ').any(|name| own.eq_ignore_ascii_case(name))
}

fn extension(file: &Path) -> String {
    words::extension(&file.to_string_lossy())
}

/// A `.cdf` is Lemon's.
fn is_certain(file: &Path) -> bool {
    is_among(file, CERTAIN) || extension(file) == "cdf"
}

pub fn is_known(file: &Path) -> bool {
    is_certain(file) || is_among(file, LIKELY)
}

fn is_settings(file: &Path) -> bool {
    let speaks_of_judging = || {
        let text = inspect::text(file, 16 << 10).to_lowercase();
        let is_a_saved_comparison = text.starts_with("{\"format\":");
        !is_a_saved_comparison && WORDS.split(' ').any(|word| text.contains(word))
    };
    let is_of_a_kind = KINDS.split(' ').any(|kind| kind == extension(file));
    is_known(file) || (is_of_a_kind && !is_among(file, HARMLESS) && speaks_of_judging())
}

/// The files of settings among, beside and above the cases of `listing`, as the user would name them.
pub fn files(listing: &Listing) -> Vec<PathBuf> {
    let cases: HashSet<&PathBuf> = listing.cases.iter().flat_map(Case::files).collect();
    let is_unread = |file: &&PathBuf| {
        let file = listing.root.join(file);
        !cases.contains(&file) && is_settings(&file)
    };
    let mut files: Vec<PathBuf> = listing.files.iter().filter(is_unread).cloned().collect();
    let outer = listing
        .outer
        .iter()
        .map(|(file, _)| file)
        .filter(|file| is_settings(file));
    files.extend(outer.filter_map(|file| file.file_name()).map(PathBuf::from));

    let root = listing.root.canonicalize().unwrap_or_default();
    let levels = if listing.unpacked.is_some() {
        0
    } else {
        LEVELS_ABOVE
    };
    for (level, (below, folder)) in root
        .ancestors()
        .zip(root.ancestors().skip(1))
        .take(levels)
        .enumerate()
    {
        // Nobody's package is a folder that everybody writes to.
        if folder.parent().is_none() || folder == std::env::temp_dir() {
            break;
        }
        let is_half = level == 0
            && words::is_input_folder(&below.file_name().unwrap_or_default().to_string_lossy());
        let names = CERTAIN
            .split(' ')
            .chain(LIKELY.split(' ').filter(|_| is_half));
        let mut found: Vec<PathBuf> = names
            .map(|name| folder.join(name))
            .filter(|file| file.is_file())
            .collect();
        // Lemon's file has the contest's name, and lies beside `data/`.
        if below.ends_with("data") {
            let entries = inspect::entries(folder).into_iter();
            found.extend(entries.filter(|file| extension(file) == "cdf"));
        }
        let up = PathBuf::from("../".repeat(level + 1));
        files.extend(
            found
                .iter()
                .filter_map(|file| Some(up.join(file.file_name()?))),
        );
    }
    files
}
