//! What a grid's digits are called.

const BLANKS: [&str; 8] = ["0", "00", ".", "-", "-1", "*", "_", ""];
const LETTERS: usize = 26;
/// The side at which 0 may be a digit, beside another blank.
pub const HEXADECIMAL: usize = 16;

pub fn is_blank(word: &str) -> bool {
    BLANKS.contains(&word)
}

/// The names of the digits from 1 to `side`, in the style of `givens`: numbers, letters from A, or
/// 1 to 9 and then letters. In a `compact` grid each must be one character, so there may be fewer.
pub fn alphabet(givens: &[&str], side: usize, compact: bool) -> Vec<String> {
    let starts = || givens.iter().filter_map(|word| word.chars().next());
    let letter = starts().find(char::is_ascii_alphabetic);
    let has_digit = starts().any(|start| start.is_ascii_digit());
    let letters = match letter {
        Some('a'..='z') => 'a'..='z',
        _ => 'A'..='Z',
    };
    let has_number = givens.iter().any(|word| word.len() > 1);
    if side <= 9 && (has_digit || letter.is_none()) || !compact && (has_number || letter.is_none())
    {
        (1..=side).map(|number| number.to_string()).collect()
    } else if has_digit || side > LETTERS {
        ('1'..='9')
            .chain(letters)
            .take(side)
            .map(String::from)
            .collect()
    } else {
        letters.take(side).map(String::from).collect()
    }
}
