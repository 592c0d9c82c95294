//! Dancing Links, always covering the first open column. Choosing costs nothing, but a column
//! that has run out of rows goes unnoticed until its turn comes.

use shared::dlx::Dlx;

fn main() {
    exact_cover::answer_each(|rows, columns| {
        let mut dlx = Dlx::new(columns);
        for row in rows {
            dlx.add_row(row);
        }
        let (first_column, mut cover) = (|dlx: &Dlx| dlx.open_columns().next(), None);
        dlx.search(first_column, |rows| {
            cover.insert(rows.to_vec()).sort();
            false
        });
        #[cfg(not(submission))]
        shared::counters::report_tree(dlx.nodes_by_depth());
        cover
    });
}
