//! Whole numbers of any size, with just the arithmetic that counting needs.

use std::fmt::{self, Write};

/// The most decimal digits that always fit in a word, and 10 to that power.
const DIGITS: usize = 19;
const DECIMAL_BASE: u128 = 10u128.pow(DIGITS as u32);

/// A number of solutions, however large. It prints in decimal.
///
/// ```
/// use shared::cover::BigCount;
///
/// let count = BigCount::from(1 << 100);
/// assert_eq!(count.to_string(), "1267650600228229401496703205376");
/// assert_eq!(count.to_u128(), Some(1 << 100));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigCount {
    /// The least significant first, and the last is not 0.
    words: Vec<u64>,
}

impl BigCount {
    /// The number, unless it is 2¹²⁸ or more.
    pub fn to_u128(&self) -> Option<u128> {
        let join = |high: u128, &low: &u64| high << 64 | u128::from(low);
        (self.words.len() <= 2).then(|| self.words.iter().rfold(0, join))
    }

    pub(in crate::cover) fn from_words(mut words: Vec<u64>) -> Self {
        while words.last() == Some(&0) {
            words.pop();
        }
        Self { words }
    }

    /// Multiplies by halves, so that many small factors meet few long numbers.
    pub(in crate::cover) fn product_of(factors: &[Self]) -> Self {
        if factors.len() <= 1 {
            return factors.first().cloned().unwrap_or(Self::from(1));
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let (left, right) = (Self::product_of(left).words, Self::product_of(right).words);
        let mut words = vec![0; left.len() + right.len()];
        for (shift, &factor) in left.iter().enumerate() {
            let mut carry = 0;
            for (word, &other) in words[shift..].iter_mut().zip(&right) {
                carry += u128::from(factor) * u128::from(other) + u128::from(*word);
                *word = carry as u64;
                carry >>= 64;
            }
            words[shift + right.len()] = carry as u64;
        }
        Self::from_words(words)
    }
}

impl From<u128> for BigCount {
    fn from(count: u128) -> Self {
        Self::from_words(vec![count as u64, (count >> 64) as u64])
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut groups) = (self.clone(), Vec::new());
        while !rest.words.is_empty() {
            let mut remainder = 0;
            for word in rest.words.iter_mut().rev() {
                let dividend = remainder << 64 | u128::from(*word);
                *word = (dividend / DECIMAL_BASE) as u64;
                remainder = dividend - u128::from(*word) * DECIMAL_BASE;
            }
            groups.push(remainder);
            rest = Self::from_words(rest.words);
        }
        let mut text = groups.pop().unwrap_or(0).to_string();
        for group in groups.iter().rev() {
            write!(text, "{group:0DIGITS$}")?;
        }
        f.pad_integral(true, "", &text)
    }
}
