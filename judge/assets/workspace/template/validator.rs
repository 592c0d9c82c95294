//! Exits with 0 only if its input is valid. `judge stress` may then cut a failing input down.

use proconio::input;
use shared::input::{Source, Within};

fn main() {
    let mut source = Source::stdin();
    input! {
        from &mut source,
        n: with Within("n", 1..=200_000),
    }
    for _ in 0..n {
        input! {
            from &mut source,
            _value: with Within("a value", 1..=1_000_000_000),
        }
    }
    source.finish();
}
