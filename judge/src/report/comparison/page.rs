//! One HTML page that needs no other file, no script and no network.

use super::plots;
use super::svg::{Canvas, escape};
use super::tables::{self, Align, Table};
use crate::compare::record::Comparison;
use crate::files::inspect;
use std::path::Path;

const OPENING: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="judge compare">
"#;

/// Whether `path` holds a page that [`html`] made.
pub fn is_own_page(path: &Path) -> bool {
    inspect::start_of(path, OPENING.len() as u64) == OPENING.as_bytes()
}

pub fn html(comparison: &Comparison) -> String {
    let (title, method) = (escape(&comparison.problem), tables::method(comparison));
    let style = include_str!("page.css");
    let tables = tables::all(comparison).into_iter().enumerate();
    let tables: String = tables
        .map(|(index, content)| table(&content, index == 0))
        .collect();
    let notes = tables::notes(comparison).into_iter();
    let notes: String = notes
        .map(|note| format!("<p class=\"note\">{}</p>\n", escape(&note)))
        .collect();
    let entries = comparison.entries.iter().enumerate();
    let legend: String = entries
        .map(|(who, entry)| format!("<li>{}{}</li>", key(who), escape(&entry.name)))
        .collect();
    let (per_case, solved) = (
        plots::time_per_case(comparison),
        plots::solved_within_time(comparison),
    );
    let nodes = plots::nodes_against_time(comparison).unwrap_or_else(|| {
        "<p>No solution reports a counter named <code>nodes</code>.</p>".to_owned()
    });
    format!(
        r#"{OPENING}<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: comparison</title>
<style>
{style}</style>
<h1>{title}</h1>
<p class="aside">{method}. Times are CPU time.</p>
{tables}{notes}
<h2>Time on each case</h2>
<p class="aside">A hollow mark is a failure. Point at a mark for its figures.</p>
<ul class="legend">{legend}</ul>
<div class="wide">{per_case}</div>
<div class="pair">
<section><h2>Cases solved within a time</h2><p class="aside">Higher and further left is better.</p>{solved}</section>
<section><h2>Nodes against time</h2><p class="aside">Lower is better pruning; further left at one height is cheaper nodes.</p>{nodes}</section>
</div>
</html>
"#
    )
}

/// An entry's mark, at the size of a letter.
fn key(entry: usize) -> String {
    let mut canvas = Canvas::new(14.0, 14.0, "");
    canvas.mark(entry, (7.0, 7.0), true, "");
    format!(
        "<span class=\"key\" aria-hidden=\"true\">{}</span>",
        canvas.finish()
    )
}

/// The last column holds remarks. They go below the names, which keeps the table narrow.
fn table(table: &Table, with_keys: bool) -> String {
    let cell = |tag: &str, align: Align, content: &str| match align {
        Align::Left => format!("<{tag}>{content}</{tag}>"),
        Align::Right => format!("<{tag} class=\"number\">{content}</{tag}>"),
    };
    let last = table.columns.len() - 1;
    let columns = &table.columns[..last];
    let mut markup = "<div class=\"wide\"><table>\n<tr>".to_owned();
    markup.extend(
        columns
            .iter()
            .map(|(title, align)| cell("th", *align, &escape(title))),
    );
    for (who, row) in table.rows.iter().enumerate() {
        let key = if with_keys { key(who) } else { String::new() };
        let (name, remark) = (escape(&row[0]), escape(&row[last]));
        markup += &format!("</tr>\n<tr><td>{key}{name}<small>{remark}</small></td>");
        let figures = row.iter().zip(columns).skip(1);
        markup.extend(figures.map(|(text, (_, align))| cell("td", *align, &escape(text))));
    }
    markup + "</tr>\n</table></div>\n"
}
