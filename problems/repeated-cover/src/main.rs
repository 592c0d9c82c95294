//! Repeated cover: the fewest rows that cover each column at least once. A local search finds
//! a small cover, and a branch and bound with Lagrangian bounds improves it or proves it least.

use shared::repeated_cover::Matrix;

fn main() {
    repeated_cover::answer_each(|rows, columns| {
        let mut matrix = Matrix::new(columns).expect("the reader limits the size");
        for row in rows {
            matrix.add_row(row).expect("the reader checks each row");
        }
        let cover = matrix.solve()?;
        #[cfg(not(submission))]
        shared::counters::report("nodes", cover.nodes());
        Some(cover.rows().to_vec())
    });
}
