//! Accepts a problem in Knuth's format.

use shared::cover::Instance;
use shared::tools::validator;

fn main() {
    validator::run(|reader| Instance::read_extended(reader).map(drop))
}
