use itertools::Itertools;
use proconio::input;

fn main() {
    input! {
        n: usize,
        values: [i64; n],
    }
    println!("{}", values.iter().join(" "));
}
