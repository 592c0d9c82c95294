//! Decides whether an output is right, where more than one can be.
//! As it stands, it accepts the words of the answer file.

use shared::tools::checker;

fn main() {
    checker::run(|_input, output, answer| {
        while answer.peek().is_some() {
            let expected: String = answer.read("a word")?;
            let found: String = output.read("a word")?;
            if found != expected {
                return Err(output.fault(format!("expected {expected}, found {found}")));
            }
        }
        Ok(())
    });
}
