//! A small stand-in for proconio 0.5, for sites that lack the crate. It takes the same syntax, and
//! reads as far as the real one does: a line at a time.

pub mod marker;
pub mod source;

use self::source::{Source, line::LineSource};
#[cfg(feature = "derive")]
pub use proconio_derive::*;
use std::io::{BufReader, Stdin};
use std::sync::{Mutex, MutexGuard, OnceLock};

type StandardInput = LineSource<BufReader<Stdin>>;

pub fn locked_stdin() -> MutexGuard<'static, StandardInput> {
    static STDIN: OnceLock<Mutex<StandardInput>> = OnceLock::new();
    let open = || Mutex::new(LineSource::new(BufReader::new(std::io::stdin())));
    STDIN.get_or_init(open).lock().unwrap()
}

pub fn is_stdin_empty() -> bool {
    locked_stdin().is_empty()
}

#[macro_export]
macro_rules! input {
    (@next $from:tt) => {};
    (@next $from:tt mut $name:tt: $($rest:tt)*) => { $crate::input!(@let $from [mut $name] $($rest)*); };
    (@next $from:tt $name:tt: $($rest:tt)*) => { $crate::input!(@let $from [$name] $($rest)*); };
    (@let $from:tt [$($name:tt)*] with $reader:expr $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::source::RuntimeReadable::read($reader, $from);
        $crate::input!(@next $from $($($rest)*)?);
    };
    (@let $from:tt [$($name:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::read_value!(@kind $from $kind);
        $crate::input!(@next $from $($($rest)*)?);
    };
    (@let $from:tt $name:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@let $from $name $kind, $($($rest)*)?);
    };
    (from $source:expr, $($rest:tt)*) => {
        #[allow(unused_variables, unused_mut)]
        let mut source = $source;
        $crate::input!(@next (&mut source) $($rest)*);
    };
    ($($rest:tt)*) => {
        #[allow(unused_mut)]
        let mut stdin = $crate::locked_stdin();
        $crate::input!(@next (&mut *stdin) $($rest)*);
        drop(stdin);
    };
}

#[macro_export]
macro_rules! read_value {
    (@kind $from:tt [$kind:tt; $length:expr]) => {{
        let length = $length;
        (0..length).map(|_| $crate::read_value!(@kind $from $kind)).collect::<Vec<_>>()
    }};
    (@kind $from:tt [$kind:tt]) => {
        $crate::read_value!(@kind $from [$kind; $crate::read_value!(@kind $from usize)])
    };
    (@kind $from:tt [$kind:ty $(; $length:expr)?]) => { $crate::read_value!(@kind $from [$kind $(; $length)?]) };
    (@kind $from:tt ($($fields:tt)*)) => { $crate::read_value!(@tuple $from [] $($fields)*) };
    (@kind $from:tt $kind:ty) => { <$kind as $crate::source::Readable>::read($from) };
    (@tuple $from:tt [$($kind:tt)*]) => { ($($crate::read_value!(@kind $from $kind),)*) };
    (@tuple $from:tt [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::read_value!(@tuple $from [$($done)* $kind] $($($rest)*)?)
    };
    (@tuple $from:tt $done:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::read_value!(@tuple $from $done $kind, $($($rest)*)?)
    };
    (from $source:expr, $($kind:tt)*) => {{
        $crate::input!(from $source, value: $($kind)*);
        value
    }};
    ($($kind:tt)*) => {{
        $crate::input!(value: $($kind)*);
        value
    }};
}

#[macro_export]
macro_rules! input_interactive {
    ($($rest:tt)*) => { $crate::input!($($rest)*); };
}

#[macro_export]
macro_rules! read_value_interactive {
    ($($kind:tt)*) => { $crate::read_value!($($kind)*) };
}
