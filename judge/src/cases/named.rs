//! Cases that are named after a source file, as editors leave them: `sum_input0.txt`, `sum_1.in`
//! and `sum.in1` are all `sum.py`'s.

use super::case::Case;
use super::{pairing, words};
use std::path::Path;

/// What cases are called in any problem, whether or not a script has that name too.
const COMMON: [&str; 6] = ["sample", "test", "stress", "slow", "gen", "generated"];
/// What follows the source's name in an input of CompetiTest's.
const EDITORS_MARK: &str = "_input";

/// The cases directly in a folder, each with the stem of the source that it is named after.
pub struct Named(Vec<(Case, Option<String>)>);

impl Named {
    /// `stems` are those of the sources that may have cases in `folder`.
    pub fn in_folder(folder: &Path, stems: &[String]) -> Self {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
        let cases = pairing::pair_up(&names).0.into_iter().map(|pair| {
            let input = &names[pair.input];
            let fitting = stems.iter().filter(|stem| is_named_after(input, stem));
            let owner = fitting.max_by_key(|stem| stem.len()).cloned();
            let answer = pair.answer.map(|answer| folder.join(&names[answer]));
            (Case::new(pair.name, folder.join(input), answer), owner)
        });
        Self(cases.filter(|(case, _)| case.input.is_file()).collect())
    }

    /// Whether the folder serves several problems. Cases that merely share one source's name, as
    /// `sudoku1.in` does, are for its brute force too.
    pub fn is_shared(&self) -> bool {
        let mut owned = self
            .0
            .iter()
            .filter_map(|(case, owner)| Some((case, owner.as_ref()?)));
        let first = owned.clone().next().map(|(_, owner)| owner);
        owned.any(|(case, owner)| {
            let name = case.input.file_name().unwrap_or_default().to_string_lossy();
            Some(owner) != first || name.starts_with(&format!("{owner}{EDITORS_MARK}"))
        })
    }

    /// As [`Self::of`], with those that are named after no source, since they may be its too.
    pub fn share_of(self, stem: &str) -> Vec<Case> {
        let is_anyones = |case: &Case| {
            !case
                .input
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .contains(EDITORS_MARK)
        };
        let own = self.0.into_iter().filter(|(case, owner)| {
            owner
                .as_ref()
                .map_or(is_anyones(case), |owner| owner == stem)
        });
        own.map(|(case, _)| case).collect()
    }

    pub fn of(self, stem: &str) -> Vec<Case> {
        let own = self
            .0
            .into_iter()
            .filter(|(_, owner)| owner.as_deref() == Some(stem));
        own.map(|(case, _)| case).collect()
    }

    /// As [`Self::of`], in the source's own folder. There `sum.out` is as a rule the program or
    /// what it last wrote, and an input with no answer is a scrap.
    pub fn beside(self, stem: &str) -> Vec<Case> {
        let is_answer = |answer: &Path| {
            answer.file_stem().is_some_and(|name| name != stem)
                || words::extension(&answer.to_string_lossy()) != "out"
        };
        let mut cases = self.of(stem);
        cases.retain(|case| case.answer.as_deref().is_some_and(is_answer));
        cases
    }
}

/// `a1.in` is `a`'s, but `ab.in` is not, and `p12.in` is not `p1`'s.
fn is_named_after(file: &str, stem: &str) -> bool {
    let is_numbered = stem.ends_with(|c: char| c.is_ascii_digit());
    let parts = |c: char| "._- ".contains(c) || (c.is_ascii_digit() && !is_numbered);
    file.strip_prefix(stem).is_some_and(|rest| {
        rest.starts_with(parts) && (!COMMON.contains(&stem) || rest.starts_with(EDITORS_MARK))
    })
}
