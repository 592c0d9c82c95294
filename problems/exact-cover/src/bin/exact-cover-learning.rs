//! Conflict weights and restarts, and learning too: each dead end is traced to the few choices
//! that caused it, and those are never made together again. It also guesses the likeliest row
//! where `restarts` guesses at random. This is the learner of the main solution, without
//! Algorithm X and the proofs by counting that take turns with it there.

use shared::cover::Finder;

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let model = exact_cover::model(rows, columns);
        let mut finder = Finder::learning_only(&model);
        let cover = finder.first();
        finder.effort().report();
        cover
    });
}
