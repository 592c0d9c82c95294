//! One HTML page that needs no other file, no script and no network.

use super::answer::Answer;
use super::plots::{self, Plot};
use super::svg::{Canvas, escape};
use super::table::{Align, Table};
use super::{answers, notes, tables};
use crate::compare::ablation;
use crate::compare::record::Comparison;
use crate::files::inspect;
use std::path::Path;

const OPENING: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="judge compare">
"#;

/// With more cases, the plot that has a row for each starts folded.
const MOST_OPEN_ROWS: usize = 20;

/// Whether `path` holds a page that [`html`] made.
pub fn is_own_page(path: &Path) -> bool {
    inspect::start_of(path, OPENING.len() as u64) == OPENING.as_bytes()
}

pub fn html(comparison: &Comparison) -> String {
    let (title, method) = (escape(&comparison.problem), tables::method(comparison));
    let style = include_str!("page.css");
    let answers: String = answers::all(comparison).iter().map(answer).collect();
    let tables = tables::all(comparison).into_iter();
    let tables: String = tables.map(|content| table(&content, comparison)).collect();
    let note = |note: &String| format!("<p class=\"note\">{}</p>\n", escape(note));
    let notes: String = notes::all(comparison).iter().map(note).collect();
    let entries = comparison.entries.iter().enumerate();
    let legend: String = entries
        .map(|(who, entry)| format!("<li>{}{}</li>", key(who), escape(&entry.name)))
        .collect();
    let plots: String = plots::narrow(comparison).into_iter().map(section).collect();
    let per_case = plots::time_per_case(comparison);
    let (heading, hint, per_case) = (per_case.title, per_case.hint, per_case.canvas.finish());
    let is_short = comparison.cases.len() <= MOST_OPEN_ROWS;
    let open = if is_short { " open" } else { "" };
    format!(
        r#"{OPENING}<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: comparison</title>
<style>
{style}</style>
<h1>{title}</h1>
<p class="aside">{method}. Times are CPU time.</p>
{answers}{tables}{notes}<ul class="legend">{legend}</ul>
<div class="pair">
{plots}</div>
<details{open}><summary><h2>{heading}</h2></summary>
<p class="aside">{hint}</p>
<div class="wide">{per_case}</div>
</details>
</html>
"#
    )
}

fn answer(
    Answer {
        sentence,
        evidence,
        exhibit,
    }: &Answer,
) -> String {
    let (sentence, evidence) = (escape(sentence), escape(&evidence.join(" ")));
    let lines: Vec<String> = exhibit.lines().map(escape).collect();
    let exhibit = match lines.is_empty() {
        true => String::new(),
        false => format!("<pre>{}</pre>\n", lines.join("\n")),
    };
    format!("<p class=\"answer\"><strong>{sentence}</strong> {evidence}</p>\n{exhibit}")
}

fn section(plot: Plot) -> String {
    let (title, hint, drawing) = (plot.title, escape(&plot.hint), plot.canvas.finish());
    format!("<section><h2>{title}</h2><p class=\"aside\">{hint}</p>{drawing}</section>\n")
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
fn table(table: &Table, comparison: &Comparison) -> String {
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
    for row in &table.rows {
        let who = (comparison.entries.iter()).position(|entry| entry.name == row[0]);
        let who = ablation::pair(comparison, &row[0])
            .map(|pair| pair.0)
            .or(who);
        let key = who.map(key).unwrap_or_default();
        let (name, remark) = (escape(&row[0]), escape(&row[last]));
        markup += &format!("</tr>\n<tr><td>{key}{name}<small>{remark}</small></td>");
        let figures = row.iter().zip(columns).skip(1);
        markup.extend(figures.map(|(text, (_, align))| cell("td", *align, &escape(text))));
    }
    markup + "</tr>\n</table></div>\n"
}
