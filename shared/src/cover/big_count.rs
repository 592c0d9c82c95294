//! Whole numbers of any size, with just the arithmetic that counting needs.

use std::fmt::{self, Write};

/// The most decimal digits that always fit in a word, and 10 to that power.
const DIGITS: usize = 19;
const DECIMAL_BASE: u64 = 10u64.pow(DIGITS as u32);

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

    pub(super) fn from_words(mut words: Vec<u64>) -> Self {
        while words.last() == Some(&0) {
            words.pop();
        }
        Self { words }
    }

    pub(super) fn add(&mut self, other: &Self) {
        let mut words = std::mem::take(&mut self.words);
        words.resize(words.len().max(other.words.len()) + 1, 0);
        let mut carry = 0;
        for (index, word) in words.iter_mut().enumerate() {
            carry += u128::from(*word) + u128::from(*other.words.get(index).unwrap_or(&0));
            *word = carry as u64;
            carry >>= 64;
        }
        *self = Self::from_words(words);
    }

    /// Returns the remainder.
    pub(super) fn divide(&mut self, divisor: u64) -> u64 {
        let (mut remainder, divisor) = (0, u128::from(divisor));
        for word in self.words.iter_mut().rev() {
            let dividend = remainder << 64 | u128::from(*word);
            *word = (dividend / divisor) as u64;
            remainder = dividend - u128::from(*word) * divisor;
        }
        *self = Self::from_words(std::mem::take(&mut self.words));
        remainder as u64
    }

    /// Multiplies by halves, so that many small factors meet few long numbers.
    pub(super) fn product_of(factors: &[Self]) -> Self {
        if factors.len() <= 1 {
            return factors.first().cloned().unwrap_or(Self::from(1));
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let (left, right) = (Self::product_of(left).words, Self::product_of(right).words);
        let mut words = Vec::new();
        multiply(&left, &right, &mut words);
        Self { words }
    }
}

/// Sets `product`. Each number has its lowest word first, and the product's last is not 0.
pub fn multiply(left: &[u64], right: &[u64], product: &mut Vec<u64>) {
    product.clear();
    product.resize(left.len() + right.len(), 0);
    for (shift, &factor) in left.iter().enumerate() {
        let mut carry = 0;
        for (word, &other) in product[shift..].iter_mut().zip(right) {
            carry += u128::from(factor) * u128::from(other) + u128::from(*word);
            *word = carry as u64;
            carry >>= 64;
        }
        product[shift + right.len()] = carry as u64;
    }
    while product.last() == Some(&0) {
        product.pop();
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
            groups.push(rest.divide(DECIMAL_BASE));
        }
        let mut text = groups.pop().unwrap_or(0).to_string();
        for group in groups.iter().rev() {
            write!(text, "{group:0DIGITS$}")?;
        }
        f.pad_integral(true, "", &text)
    }
}
