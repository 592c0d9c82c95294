//! Decimal numbers of any length, read in constant memory, and whether two are close.

/// More digits than these change nothing that an `f64` can hold.
const FULL_MANTISSA: u64 = 10u64.pow(18);
/// Two numbers past this power of ten are scaled down together, so that neither is infinite.
const LARGEST_POWER: i64 = 280;
/// Without this slack for rounding, 0.3 and 0.4 would be more than 0.1 apart.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// How far a number may be from the answer. Either bound is enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closeness {
    pub absolute: f64,
    pub relative: f64,
    /// Whether the bounds hold even between two integers.
    pub of_integers: bool,
}

impl Closeness {
    pub const OF_EQUAL_NUMBERS: Self = Self {
        absolute: 0.0,
        relative: 0.0,
        of_integers: true,
    };

    pub const fn of_decimals(tolerance: f64) -> Self {
        Self {
            absolute: tolerance,
            relative: tolerance,
            of_integers: false,
        }
    }

    /// Whether two tokens that differ are numbers, and close enough.
    pub fn accepts(&self, found: &Number, expected: &Number) -> bool {
        let both = [found, expected];
        if !both.iter().all(|number| number.is_complete()) {
            return false;
        }
        if !self.of_integers && both.iter().all(|number| number.part == Part::Whole) {
            // Only zero has two right spellings. `01` for `1` may be a wrong string of bits.
            return both.iter().all(|number| number.is_plain_zero());
        }
        let excess = (found
            .power()
            .max(expected.power())
            .saturating_sub(LARGEST_POWER))
        .max(0);
        let [found, expected] = both.map(|number| number.value(excess));
        let absolute = if excess == 0 { self.absolute } else { 0.0 };
        let allowed = absolute.max(self.relative * expected.abs());
        (found - expected).abs() <= allowed + ROUNDING * expected.abs().max(allowed)
    }
}

/// A token so far, as a number: `-12.5e+3`.
#[derive(Clone, Copy, Default)]
pub struct Number {
    part: Part,
    length: u64,
    is_negative: bool,
    has_digits: bool,
    /// The leading digits, which `scale` places.
    mantissa: u64,
    scale: i64,
    exponent: i64,
    exponent_is_negative: bool,
}

/// What the last byte belonged to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Nothing,
    Whole,
    Fraction,
    ExponentMark,
    ExponentSign,
    Exponent,
    NoNumber,
}

impl Number {
    pub fn is_empty(&self) -> bool {
        self.part == Part::Nothing
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        for &byte in bytes {
            self.part = self.take(byte);
            if self.part == Part::NoNumber {
                break;
            }
        }
    }

    /// Returns the part that `byte` belongs to.
    fn take(&mut self, byte: u8) -> Part {
        use Part::{Exponent, ExponentMark, ExponentSign, Fraction, NoNumber, Nothing, Whole};
        match (self.part, byte) {
            (Nothing | Whole | Fraction, b'0'..=b'9') => {
                let is_fraction = self.part == Fraction;
                self.has_digits = true;
                if self.mantissa < FULL_MANTISSA {
                    self.mantissa = self.mantissa * 10 + u64::from(byte - b'0');
                    self.scale -= i64::from(is_fraction);
                } else {
                    self.scale += i64::from(!is_fraction);
                }
                if is_fraction { Fraction } else { Whole }
            }
            (Nothing, b'+' | b'-') => {
                self.is_negative = byte == b'-';
                Whole
            }
            (Nothing | Whole, b'.') => Fraction,
            (Whole | Fraction, b'e' | b'E') => ExponentMark,
            (ExponentMark, b'+' | b'-') => {
                self.exponent_is_negative = byte == b'-';
                ExponentSign
            }
            (ExponentMark | ExponentSign | Exponent, b'0'..=b'9')
                if self.exponent < i64::from(i32::MAX) =>
            {
                self.exponent = self.exponent * 10 + i64::from(byte - b'0');
                Exponent
            }
            _ => NoNumber,
        }
    }

    fn is_complete(&self) -> bool {
        self.has_digits && matches!(self.part, Part::Whole | Part::Fraction | Part::Exponent)
    }

    /// `0` or `-0`.
    fn is_plain_zero(&self) -> bool {
        self.mantissa == 0 && self.length == 1 + u64::from(self.is_negative)
    }

    /// The power of ten that the mantissa is to be multiplied by.
    fn power(&self) -> i64 {
        match (self.mantissa, self.exponent_is_negative) {
            (0, _) => 0,
            (_, true) => self.scale - self.exponent,
            (_, false) => self.scale + self.exponent,
        }
    }

    /// Its value, divided by ten to the power `excess`.
    fn value(&self, excess: i64) -> f64 {
        let (mantissa, power) = (self.mantissa as f64, (self.power() - excess) as f64);
        // Small powers of ten are exact, and their reciprocals are not.
        let size = match power < 0.0 {
            true => mantissa / 10f64.powf(-power),
            false => mantissa * 10f64.powf(power),
        };
        if self.is_negative { -size } else { size }
    }
}
