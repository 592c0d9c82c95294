//! Dancing Links, always covering the column that has the fewest rows left.

use shared::cover::read;
use shared::dlx::Dlx;
use shared::output::print_each;

fn main() {
    #[cfg(not(submission))]
    shared::command_line::no_flags(
        "Covers a matrix exactly: N M, then N rows of M entries 0 or 1.",
    );
    let (rows, columns) = read::dense_matrix();
    let mut dlx = Dlx::new(columns);
    for row in rows {
        dlx.add_row(row);
    }
    let answer = match dlx.first() {
        Some(cover) => Vec::from_iter(cover.iter().map(|row| (row + 1).to_string())).join(" "),
        None => "No Solution!".into(),
    };
    print_each([answer].iter());
    #[cfg(not(submission))]
    shared::counters::report_tree(dlx.nodes_by_depth());
}
