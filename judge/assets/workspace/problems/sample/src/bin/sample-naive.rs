//! A value counts where it first appears.

use proconio::input;

fn main() {
    input! {
        n: usize,
        values: [i64; n],
    }
    let is_first = |&index: &usize| !values[..index].contains(&values[index]);
    println!("{}", (0..n).filter(is_first).count());
}
