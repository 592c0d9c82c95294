//! What `#[fastout]` needs at run time. The bundler opens such a function with a call of
//! `fastout!`, and points `print!` and `println!` at the result.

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
