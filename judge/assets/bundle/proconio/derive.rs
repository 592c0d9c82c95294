//! proconio's two attributes, as macros by example. The bundler opens a `#[fastout]` function with
//! a call of `fastout!` and points `print!` and `println!` at the result, and it wraps a
//! `#[derive_readable]` struct in a call of `derive_readable!`.

use std::io::{BufWriter, StdoutLock, Write};

/// Standard output behind a buffer, which is written out when the function ends.
pub struct Buffered(pub BufWriter<StdoutLock<'static>>);

impl Buffered {
    pub fn write_fmt(&mut self, text: std::fmt::Arguments) {
        self.0.write_fmt(text).unwrap();
    }
}

#[macro_export]
macro_rules! fastout {
    () => {
        $crate::Buffered(::std::io::BufWriter::new(::std::io::stdout().lock()))
    };
    (print $out:ident $($t:tt)*) => {
        ::std::write!($out, $($t)*)
    };
    (println $out:ident $($t:tt)*) => {
        ::std::writeln!($out, $($t)*)
    };
}

#[macro_export]
macro_rules! derive_readable {
    (@impl $name:ident $source:ident $value:expr) => {
        impl ::proconio::source::Readable for $name {
            type Output = Self;
            fn read<R: std::io::BufRead, S: ::proconio::source::Source<R>>($source: &mut S) -> Self {
                $value
            }
        }
    };
    ($(#[$outer:meta])* $public:vis struct $name:ident {
        $($(#[$inner:meta])* $open:vis $field:ident: $kind:ty),* $(,)?
    }) => {
        $(#[$outer])* $public struct $name {
            $($(#[$inner])* $open $field: <$kind as ::proconio::source::Readable>::Output),*
        }
        $crate::derive_readable!(@impl $name source Self {
            $($field: <$kind as ::proconio::source::Readable>::read(source)),*
        });
    };
    ($(#[$outer:meta])* $public:vis struct $name:ident $(($($open:vis $kind:ty),* $(,)?))?;) => {
        $(#[$outer])* $public struct $name $(($($open <$kind as ::proconio::source::Readable>::Output),*))?;
        $crate::derive_readable!(@impl $name _source Self $(($(<$kind as ::proconio::source::Readable>::read(_source)),*))?);
    };
}
