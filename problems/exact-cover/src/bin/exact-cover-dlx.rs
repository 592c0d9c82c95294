//! Dancing Links, always covering the column that has the fewest rows left.

use shared::dlx::Dlx;

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let mut dlx = Dlx::new(columns);
        for row in rows {
            dlx.add_row(row);
        }
        let cover = dlx.first();
        #[cfg(not(submission))]
        shared::counters::report_tree(dlx.nodes_by_depth());
        cover
    });
}
