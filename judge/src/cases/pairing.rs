//! Pairing inputs with answers by one rule: their paths differ only in words of a known pair.
//!
//! So `1.in` goes with `1.out`, `in/t01.txt` with `out/t01.txt`, `task.in.1a` with
//! `task.out.1a`, and `input/input00.txt` with `output/output00.txt`.

use super::words::{self, extension};
use crate::sort;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// Only the last few of a path's words for an input may change, which bounds the spellings.
const MOST_CHANGES: usize = 3;

/// A case, by the positions of its files.
pub struct Pair {
    pub name: String,
    pub input: usize,
    pub answer: Option<usize>,
}

/// Returns the cases among `paths`, and the positions of the files that only look like cases.
pub fn pair_up(paths: &[String]) -> (Vec<Pair>, Vec<usize>) {
    let mut is_used: Vec<bool> = paths.iter().map(|path| !words::may_be_case(path)).collect();
    let mut inputs: Vec<usize> = (0..paths.len()).collect();
    sort::by_cached_key(&mut inputs, |&input| {
        (extension(&paths[input]) != "in", &paths[input])
    });
    let mut pairs = Vec::new();
    // `a.in` goes with `A.OUT`, unless that has `A.IN`.
    for fold in [fold_markers, str::to_ascii_lowercase] {
        let keys: Vec<String> = paths.iter().map(|path| fold(path)).collect();
        let unused = (0..paths.len()).filter(|&file| !is_used[file]);
        let by_key: HashMap<&str, usize> = unused.map(|file| (&*keys[file], file)).collect();
        for &input in &inputs {
            if is_used[input] {
                continue;
            }
            let spellings = answer_spellings(&paths[input], &keys[input]);
            let mut answers = spellings.iter().filter_map(|(key, changed)| {
                Some((
                    *by_key.get(&**key).filter(|&&file| !is_used[file])?,
                    changed,
                ))
            });
            let Some((answer, changed)) = answers.next() else {
                continue;
            };
            // Kattis has a sample `.out` beside some `.ans` files, which is no stray.
            let rivals = answers
                .filter(|(_, others)| *others == changed)
                .map(|(file, _)| file);
            for file in [input, answer]
                .into_iter()
                .chain(rivals)
                .collect::<Vec<_>>()
            {
                is_used[file] = true;
            }
            let name = name_of(&paths[input], changed);
            pairs.push(Pair {
                name,
                input,
                answer: Some(answer),
            });
        }
    }

    let mut strays = Vec::new();
    for file in inputs.into_iter().filter(|&file| !is_used[file]) {
        match unanswered_name(&paths[file]) {
            Some(name) => pairs.push(Pair {
                name,
                input: file,
                answer: None,
            }),
            None if words::looks_like_case(&paths[file]) => strays.push(file),
            None => {}
        }
    }
    let mut names = HashSet::new();
    for pair in &mut pairs {
        if !names.insert(pair.name.clone()) {
            pair.name.clone_from(&paths[pair.input]);
        }
    }
    (pairs, strays)
}

/// `path` with only the words of the pairs in lower case.
fn fold_markers(path: &str) -> String {
    let mut key = path.to_owned();
    for word in words::words(path) {
        if words::is_marker(&path[word.clone()]) {
            key[word].make_ascii_lowercase();
        }
    }
    key
}

/// The keys that the answer to `path` may have, the likeliest first, each with the words that
/// change. `key` is `path` with some letters in lower case.
fn answer_spellings(path: &str, key: &str) -> Vec<(String, Vec<Range<usize>>)> {
    let mut spellings = vec![(key.to_owned(), Vec::new())];
    let markers = words::words(path).into_iter().rev();
    let markers = markers.filter(|word| !words::answers_to(&path[word.clone()]).is_empty());
    // From the end, so that a change moves no word that is still to come.
    for word in markers.take(MOST_CHANGES) {
        for earlier in 0..spellings.len() {
            for answer in words::answers_to(&path[word.clone()]) {
                let (mut spelling, mut changed) = spellings[earlier].clone();
                spelling.replace_range(word.clone(), answer);
                changed.push(word.clone());
                spellings.push((spelling, changed));
            }
        }
    }
    spellings.remove(0);
    // Polygon's inputs have no extension, and some of Hydro's are plain `.txt`.
    let (stem, answers): (&str, &[&str]) = match key.strip_suffix(".txt") {
        Some(stem) if stem.ends_with(|c: char| c.is_ascii_digit()) => (stem, &["ans", "out"]),
        _ if extension(key).is_empty() => (key, &["a", "ans"]),
        _ => (key, &[]),
    };
    spellings.extend(
        answers
            .iter()
            .map(|answer| (format!("{stem}.{answer}"), Vec::new())),
    );
    spellings
}

/// The input's path without `.in`, or else without `.txt` and the words that `changed`, which
/// come last first.
fn name_of(path: &str, changed: &[Range<usize>]) -> String {
    let without = |text: &str, ending: &str| {
        let length = if extension(text) == ending {
            ending.len() + 1
        } else {
            0
        };
        text[..text.len() - length].to_owned()
    };
    if extension(path) == "in" {
        return without(path, "in");
    }
    let is_separator = |c: char| "._- ".contains(c);
    let stem = without(path, "txt");
    let mut name = stem.clone();
    for word in changed {
        let is_parted = name[..word.start].ends_with(is_separator)
            && name[word.end..].starts_with(is_separator);
        name.replace_range(word.start..word.end + usize::from(is_parted), "");
    }
    let parts = name.split('/').map(|part| part.trim_matches(is_separator));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    if parts.is_empty() {
        stem
    } else {
        parts.join("/")
    }
}

/// The name of a file that is an input even with no answer, as in an optimisation contest.
fn unanswered_name(path: &str) -> Option<String> {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let parent = folder.rsplit('/').next().unwrap_or(folder);
    let is_polygons = parent == "tests" && file.bytes().all(|byte| byte.is_ascii_digit());
    if extension(path) == "in" || is_polygons {
        return Some(name_of(path, &[]));
    }
    let is_plain =
        ["", "txt"].contains(&&*extension(path)) && !file.to_lowercase().starts_with("readme");
    let word = folder.len() - parent.len()..folder.len();
    (words::is_input_folder(parent) && is_plain).then(|| name_of(path, &[word]))
}
