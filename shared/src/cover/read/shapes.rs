//! What a line of a matrix looks like.

use crate::input::words::Words;

pub fn is_entry(c: char) -> bool {
    matches!(c, '0' | '1')
}

pub fn is_binary(word: &str) -> bool {
    word.bytes().all(|byte| is_entry(byte.into()))
}

pub fn looks_dense(line: &Words, m: usize) -> bool {
    line.left().all(is_binary) && line.left().map(str::len).sum::<usize>() == m
}

pub fn looks_sparse(line: &Words, m: usize) -> bool {
    let mut numbers = line.left().map(|word| word.parse().unwrap_or(usize::MAX));
    numbers.next() == line.left().count().checked_sub(1) && numbers.all(|n| (1..=m).contains(&n))
}
