//! Accepts n from 1 to 65, and then n pieces from 1 to 50 long.

use shared::tools::validator;

fn main() {
    validator::run(|mut reader| {
        for _ in 0..reader.within("n", 1..=65)? {
            reader.within("a piece", 1..=50)?;
        }
        reader.finish()
    });
}
