//! Shorter names, and the macro that is the last resort.

use crate::fixture::Fixture;

#[test]
fn methods_and_fields_lose_their_names_unless_others_have_them() {
    let library = r#"mod storage {
            pub struct Stack { pub contents: Vec<u8>, pub len: usize }
            impl Stack {
                pub const CAPACITY: usize = 9;
                pub fn deposit(&mut self, contents: u8) { self.contents.push(contents); self.push() }
                fn push(&mut self) { self.len = self.contents.len() }
                pub fn write_fmt(&mut self, _: std::fmt::Arguments) { self.deposit(2) }
            }
            impl Iterator for Stack { type Item = u8; fn next(&mut self) -> Option<u8> { self.contents.pop() } }
        }
        enum Direction { Upwards(u8), Downwards }
        use storage::Stack;
        pub fn answer() -> String {
            let (contents, len) = (Vec::new(), 0);
            let mut stack = Stack { contents, len };
            stack.deposit(1);
            write!(stack, "");
            let Stack { len, .. } = stack;
            let up = matches!(Direction::Upwards(3), Direction::Upwards(height) if height > len as u8);
            format!("{} {up} {} {}", len, Stack::CAPACITY, stack.next().unwrap())
        }"#;
    Fixture::new(
        library,
        r#"fn main() { println!("{}", shared::answer()); }"#,
    )
    .prints_with(&["--minify"], "", "2 true 9 2")
    .lacks(&[
        "contents", "deposit", "CAPACITY", "storage", "Upwards", "height",
    ]);
}

#[test]
fn a_macro_abbreviates_what_shorter_names_leave() {
    let function = |number: usize| {
        format!(
            r#"#[inline(always)] pub(crate) fn step{number}(&mut self, values: &Vec<usize>) -> Option<usize> {{
                let usize = values.iter().enumerate().count();
                let pair = (usize, 1usize);
                'outer: for value in values.iter().copied() {{
                    if value > usize::MAX / 2 {{ break 'outer; }}
                    self.total += twice!(pair.0.wrapping_mul(value)) + format!("{{value}}").len();
                }}
                Some(format!("{{self}}").len())
            }}"#
        )
    };
    let calls: String = (0..30)
        .map(|number| format!("sum.step{number}(&vec![1, 2]);"))
        .collect();
    let library = format!(
        r#"#[macro_export] macro_rules! run {{ () => {{ $crate::run() }} }}
        macro_rules! twice {{ ($($value:tt)*) => {{ 2 * $($value)* }} }}
        struct Sum {{ total: usize }}
        impl std::fmt::Display for Sum {{
            fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {{ write!(to, "{{}}", self.total) }}
        }}
        impl Sum {{ {} }}
        pub fn run() -> String {{ let mut sum = Sum {{ total: 0 }}; {calls} sum.to_string() }}"#,
        (0..30).map(function).collect::<String>()
    );
    let fixture = Fixture::new(&library, r#"fn main() { println!("{}", shared::run!()); }"#);
    let named = fixture.prints_with(&["--minify"], "", "420");
    let limit = named.lacks(&["packed"]).0.len() * 3 / 4;
    fixture.write("sites.toml", format!("[sites.luogu]\nsize_limit = {limit}"));
    fixture.prints("420").has(&["packed!"]);
}

#[test]
fn a_short_name_meets_nothing_that_a_glob_brings() {
    let library = "use std::{cmp::*, f64::consts::*};
        struct Five { one: u8, two: u8, three: u8, four: u8, five: u8 }
        fn new(one: u8, two: u8, three: u8, four: u8, five: u8) -> Five { Five { one, two, three, four, five } }
        pub fn answer() -> u8 {
            let it = new(1, 2, 3, 4, PI as u8);
            let max = [it.one, it.two, it.three, it.four, it.five].into_iter().fold(0, max);
            max
        }";
    let solution = r#"fn main() { println!("{}", shared::answer()); }"#;
    Fixture::new(library, solution).prints_with(&["--minify"], "", "4");
}
