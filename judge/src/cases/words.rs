//! The words that mark a file as an input or as an answer.

use std::ops::Range;

/// Each word for an input, with the words for its answer. The earlier answer is preferred.
const PAIRS: [(&str, &[&str]); 4] = [
    ("in", &["ans", "out", "ok", "sol", "ou", "answer", "output"]),
    ("input", &["answer", "ans", "output", "out", "ok", "sol"]),
    ("inputs", &["answers", "outputs"]),
    ("i", &["o"]),
];
/// Words that mark a case's file even when it has no partner. The others are too common.
const TELLING: [&str; 9] = [
    "in", "input", "inputs", "out", "output", "outputs", "ans", "answer", "answers",
];
/// Endings of programs, documents and copies, whatever words the rest of the name has.
const NO_CASE: &str = "c cc cpp cxx h hpp py pyc rs go java class js kt pas cs sh bat exe \
    md tex pdf html png jpg jpeg svg yaml yml toml xml zip gz bak orig swp \
    desc hint download statement interaction";

/// The words of `path`: its runs of ASCII letters, parted where a capital follows a small one.
pub fn words(path: &str) -> Vec<Range<usize>> {
    let joins = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let (mut words, mut start) = (Vec::new(), 0);
    for run in path.as_bytes().chunk_by(joins) {
        words.extend(
            run[0]
                .is_ascii_alphabetic()
                .then_some(start..start + run.len()),
        );
        start += run.len();
    }
    words
}

/// The words that may stand for `word` in the answer's path. There are none unless it is an input's.
pub fn answers_to(word: &str) -> &'static [&'static str] {
    let pair = PAIRS
        .iter()
        .find(|(input, _)| input.eq_ignore_ascii_case(word));
    pair.map_or(&[], |(_, answers)| answers)
}

pub fn is_marker(word: &str) -> bool {
    let mut answers = PAIRS.iter().flat_map(|(_, answers)| *answers);
    !answers_to(word).is_empty() || answers.any(|answer| answer.eq_ignore_ascii_case(word))
}

/// Whether a folder of this name holds only inputs.
pub fn is_input_folder(name: &str) -> bool {
    name.len() > 1 && !answers_to(name).is_empty()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.')
        .map_or("", |(_, extension)| extension)
        .to_ascii_lowercase()
}

pub fn may_be_case(path: &str) -> bool {
    let extension = extension(path);
    !path.ends_with('~') && !NO_CASE.split_whitespace().any(|other| other == extension)
}

/// Whether the user would be surprised to find that this file was not used.
pub fn looks_like_case(path: &str) -> bool {
    let is_telling = |word: Range<usize>| TELLING.contains(&&*path[word].to_ascii_lowercase());
    let is_program = path.rsplit('/').next() == Some("a.out");
    let is_answer = ["a", "ok", "sol"].contains(&&*extension(path));
    may_be_case(path) && !is_program && (is_answer || words(path).into_iter().any(is_telling))
}
