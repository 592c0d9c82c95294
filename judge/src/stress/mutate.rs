//! Small random changes to an input that are likely to leave it valid.
//!
//! Every change keeps the input's [`shape`], so its counts still hold. It works on a list of like
//! items: the words of a line, a column of a block, the lines of a block or a word's characters.
//! New values are mostly like those that the list has. The caller rejects what is invalid.

use super::shape::{self, Lines, Place};
use crate::sort;
use fastrand::Rng;

/// A number with more digits than this is more likely a row of a grid.
const MOST_DIGITS: usize = 18;

/// `text` after a change, or now and then a few.
pub fn mutant(text: &str, rng: &mut Rng) -> String {
    let mut lines = shape::split(text);
    mutate(&mut lines, rng);
    while rng.u8(..4) == 0 {
        mutate(&mut lines, rng);
    }
    shape::join(&lines)
}

fn mutate(lines: &mut Lines, rng: &mut Rng) {
    let Some((line, word)) = any_word(lines, rng) else {
        return;
    };
    let (block, text) = (shape::block(lines, line), &lines[line][word]);
    let is_number = text.len() <= MOST_DIGITS && shape::integer(text).is_some();
    // Digits that are as many as those in the next line may be a row of a grid too.
    let is_as_long = |row: usize| row != line && lines[row][word].len() == text.len();
    let may_be_row = text.len() > 3 && (lines[line].len() == 1 || block.clone().any(is_as_long));
    if text.chars().count() > 1 && (!is_number || may_be_row && rng.bool()) {
        let mut letters: Vec<char> = text.chars().collect();
        let alphabet: Vec<char> = lines[rng.usize(block)][word].chars().collect();
        let at = rng.usize(..letters.len());
        match rng.bool() {
            true => letters[at] = alphabet[rng.usize(..alphabet.len())],
            false => rearrange(&mut letters, at, rng),
        }
        lines[line][word] = letters.into_iter().collect();
        return;
    }
    let is_column = block.len() > 1 && rng.usize(..block.len() + lines[line].len()) < block.len();
    if is_column && rng.u8(..4) == 0 {
        return rearrange(&mut lines[block.clone()], line - block.start, rng);
    }
    let (places, at): (Vec<Place>, usize) = match is_column {
        true => (
            block.clone().map(|row| (row, word)).collect(),
            line - block.start,
        ),
        false => ((0..lines[line].len()).map(|it| (line, it)).collect(), word),
    };
    let take = |&(line, word): &Place| std::mem::take(&mut lines[line][word]);
    let mut items: Vec<String> = places.iter().map(take).collect();
    match is_number && (items.len() == 1 || rng.u8(..4) > 0) {
        true => change_number(&mut items, at, rng),
        false => rearrange(&mut items, at, rng),
    }
    for ((line, word), item) in places.into_iter().zip(items) {
        lines[line][word] = item;
    }
}

fn any_word(lines: &Lines, rng: &mut Rng) -> Option<Place> {
    let mut skip = rng.choice(0..lines.iter().map(Vec::len).sum())?;
    for (line, words) in lines.iter().enumerate() {
        match skip.checked_sub(words.len()) {
            Some(left) => skip = left,
            None => return Some((line, skip)),
        }
    }
    None
}

/// Moves or copies items, starting from the one `at` this index.
fn rearrange<T: Clone>(items: &mut [T], at: usize, rng: &mut Rng) {
    let other = rng.usize(..items.len());
    let (low, high) = (at.min(other), at.max(other));
    // Long inputs need long changes too, since one item in a million changes little.
    let end = items
        .len()
        .min(at + 1 + scaled(items.len() as u128, rng) as usize);
    match rng.u8(..8) {
        0 | 1 => items.swap(at, other),
        2 => items[low..=high].rotate_left(1),
        3 => items[low..=high].rotate_right(1),
        4 => items[at..end].reverse(),
        5 => {
            let copy = items[other].clone();
            items[at..end].fill(copy);
        }
        _ => items[at] = items[other].clone(),
    }
}

fn change_number(items: &mut [String], at: usize, rng: &mut Rng) {
    let number = |item: &String| shape::integer(item).filter(|_| item.len() <= MOST_DIGITS);
    let value = number(&items[at]).unwrap_or_default();
    let numbers = items.iter().filter_map(number);
    let (least, most) = numbers.fold((value, value), |(a, b), it| (a.min(it), b.max(it)));
    let span = if least < most { most - least } else { value };
    let step = scaled(span.unsigned_abs(), rng) as i128 * if rng.bool() { 1 } else { -1 };
    let other = rng.usize(..items.len());
    match (rng.u8(..16), number(&items[other])) {
        (0, _) => {
            let end = items
                .len()
                .min(at + 1 + scaled(items.len() as u128, rng) as usize);
            sort::by_key(&mut items[at..end], |item| {
                number(item).map(|it| it * step.signum())
            });
        }
        (1..5, _) if least < most => items[at] = rng.i128(least..=most).to_string(),
        // The sum stays, which many inputs need in order to stay valid or hard.
        (5..12, Some(second)) if other != at => {
            items[at] = (value + step).to_string();
            items[other] = (second - step).to_string();
        }
        _ => items[at] = (value + step).to_string(),
    }
}

/// From 1 to about `most`, with each order of magnitude as likely.
fn scaled(most: u128, rng: &mut Rng) -> u128 {
    let bits = rng.u32(..=most.max(1).ilog2());
    rng.u128(1..=1 << bits)
}

#[cfg(test)]
mod tests {
    use super::{Rng, mutant, shape};

    #[test]
    fn any_text_keeps_its_shape_and_soon_changes() {
        let huge = format!("{} {} -999999999999999999", i128::MAX, i128::MIN);
        for text in [
            "3\n1 2 3\n",
            "2 2\n.#\n#.\n",
            "0010\n1100\n",
            "é数 1.5\n\n-7\n",
            &huge,
        ] {
            let widths = |text: &str| Vec::from_iter(shape::split(text).iter().map(Vec::len));
            let (mut rng, mut current, mut changes) = (Rng::with_seed(1), text.to_owned(), 0);
            for _ in 0..2000 {
                current = mutant(&current, &mut rng);
                assert_eq!(widths(&current), widths(text));
                changes += usize::from(mutant(text, &mut rng).trim() != text.trim());
            }
            assert!(changes > 500, "{changes} for {text:?}");
        }
        assert_eq!(mutant("\n", &mut Rng::with_seed(1)), "\n");
    }
}
