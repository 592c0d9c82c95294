//! Counts the solutions of an exact cover problem with colours, in the text format of Knuth's
//! DLX programs.

#[cfg(not(submission))]
mod local;

#[cfg(not(submission))]
fn main() {
    local::run();
}

#[cfg(submission)]
fn main() {
    use shared::cover::{Instance, Solver};
    use shared::input::{OrRefuse, Reader};

    let instance = Instance::read_extended(Reader::stdin()).or_refuse();
    println!("{}", Solver::automatic(instance.model()).count_exactly());
}
