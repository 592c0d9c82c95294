//! A generator that `judge stress` can drive: `generator SEED SIZE [FAMILY]`.
//!
//! The same arguments must give the same input, and a smaller size a smaller input. Stress
//! tests use the first family, with sizes from 1 to 100. Other families make the inputs of
//! test cases and benchmarks, and may give the size any meaning.
//!
//! ```no_run
//! use shared::random::Rng;
//! use shared::tools::generator;
//!
//! fn pair(rng: &mut Rng, size: usize) -> String {
//!     format!("{} {}\n", rng.range(1..=size), rng.range(1..=size))
//! }
//!
//! generator::run(&[("pair", pair)]);
//! ```

use crate::command_line::CommandLine;
use crate::random::Rng;
use std::io::Write;
use std::process::exit;

/// A kind of input: its name, and the function that makes one from a size of at least 1.
pub type Family = (&'static str, fn(&mut Rng, usize) -> String);

/// Reads the command line and prints one input. Bad arguments exit with status 2.
pub fn run(families: &[Family]) {
    let names: Vec<&str> = families.iter().map(|family| family.0).collect();
    let usage = format!("usage: generator SEED SIZE [{}]\n", names.join("|"));
    CommandLine::new(&format!(
        "Prints an input. The same arguments give the same one.\n\n{usage}"
    ));
    let Some(input) = generate(families) else {
        eprint!("{usage}");
        exit(2)
    };
    match std::io::stdout().write_all(input.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            eprintln!("cannot write the input: {error}");
            exit(2)
        }
        _ => {}
    }
}

fn generate(families: &[Family]) -> Option<String> {
    let mut words = std::env::args_os().skip(1);
    let seed: u64 = words.next()?.to_str()?.parse().ok()?;
    let size: usize = words.next()?.to_str()?.parse().ok()?;
    let (_, make) = match words.next() {
        Some(name) => families.iter().find(|family| name == family.0)?,
        None => families.first()?,
    };
    (size > 0 && words.next().is_none()).then(|| make(&mut Rng::new(seed), size))
}
