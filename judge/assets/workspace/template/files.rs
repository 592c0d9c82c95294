use itertools::Itertools;
use proconio::input;
use proconio::source::once::OnceSource;
use std::io::{BufReader, BufWriter, Write};

fn main() {
    let source = OnceSource::new(BufReader::new({{input}}));
    let mut out = BufWriter::new({{output}});
    input! {
        from source,
        n: usize,
        values: [i64; n],
    }
    writeln!(out, "{}", values.iter().join(" ")).unwrap();
}
