//! Each column is an item and each row is an option.

use shared::cover::Finder;

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let model = exact_cover::model(rows, columns);
        let mut finder = Finder::automatic(&model);
        let cover = finder.first();
        #[cfg(not(submission))]
        finder.effort().report();
        cover
    });
}
