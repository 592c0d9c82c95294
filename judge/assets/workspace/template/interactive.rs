// `input!` would wait for the end of the input. `println!` flushes each line.
use proconio::input_interactive;

fn main() {
    input_interactive!(n: u64);
    println!("{n}");
}
