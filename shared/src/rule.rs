//! Pruning rules that the judge can switch off.

#[cfg(not(submission))]
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Whether the pruning rule of this name is on. It is, unless the judge has switched it off.
///
/// `judge compare --ablate` finds out what each rule is worth, and `--off NAME` runs without one.
/// The judge lists the rules that are off in the variable `JUDGE_OFF`, parted by commas. A call
/// reads that once, and then costs a load and a branch. In a submission it is plain `true`.
///
/// ```
/// /// The subsets of the positive `items` whose sum is `target`.
/// fn count(items: &[i32], target: i32) -> u32 {
///     if target < 0 && shared::rule!("overshoot") {
///         return 0;
///     }
///     match items {
///         [] => u32::from(target == 0),
///         [first, rest @ ..] => count(rest, target) + count(rest, target - first),
///     }
/// }
/// assert_eq!(count(&[1, 2, 3, 4], 5), 2);
/// ```
///
/// A name has no comma and no space:
///
/// ```compile_fail
/// shared::rule!("two words");
/// ```
#[cfg(not(submission))]
#[macro_export]
macro_rules! rule {
    ($name:literal) => {{
        // The judge finds a program's rules by these marks in its binary.
        static SWITCH: $crate::rule::Switch =
            $crate::rule::Switch::new($name, concat!("\0JUDGE_RULE ", line!(), " ", $name, "\0"));
        SWITCH.is_on()
    }};
}

/// Every pruning rule is on in a submission.
#[cfg(submission)]
#[macro_export]
macro_rules! rule {
    ($name:literal) => {
        true
    };
}

/// The state of one call of [`rule!`](crate::rule!).
#[cfg(not(submission))]
pub struct Switch {
    name: &'static str,
    mark: &'static str,
    state: AtomicU8,
}

#[cfg(not(submission))]
impl Switch {
    const UNREAD: u8 = 0;
    const OFF: u8 = 1;
    const ON: u8 = 2;

    /// Fails to compile if `name` could not be told apart in a list.
    pub const fn new(name: &'static str, mark: &'static str) -> Self {
        assert!(!name.is_empty(), "a rule needs a name");
        let mut index = 0;
        while index < name.len() {
            let byte = name.as_bytes()[index];
            assert!(
                byte > b' ' && byte != b',',
                "a rule's name has no comma and no space"
            );
            index += 1;
        }
        let state = AtomicU8::new(Self::UNREAD);
        Self { name, mark, state }
    }

    /// Whether the rule is on.
    #[inline]
    pub fn is_on(&self) -> bool {
        match self.state.load(Relaxed) {
            Self::ON => true,
            Self::OFF => false,
            _ => self.read(),
        }
    }

    #[cold]
    fn read(&self) -> bool {
        // Keeps the mark in the binary.
        std::hint::black_box(self.mark);
        let off = std::env::var("JUDGE_OFF").unwrap_or_default();
        let is_on = off.split(',').all(|name| name != self.name);
        let state = if is_on { Self::ON } else { Self::OFF };
        self.state.store(state, Relaxed);
        is_on
    }
}
