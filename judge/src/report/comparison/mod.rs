//! A comparison for people: in a terminal, in Markdown or as a page.

mod answer;
mod answers;
mod axis;
mod changes;
mod disputes;
pub(super) mod figures;
mod notes;
mod page;
mod plots;
mod rules;
mod svg;
mod table;
mod tables;

pub use page::{html, is_own_page};

use super::style::{BOLD, DIM, padded, print_error, print_json, print_warning};
use crate::compare::record::Comparison;
use crate::plan::{Entry, Plan};
use crate::terminal::printable;
use anstream::println;
use anyhow::anyhow;
use table::{Align, Table};
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Markdown,
}

/// Says what is amiss before the measuring starts.
pub fn print_faults(plan: &Plan) {
    plan.warnings.iter().for_each(print_warning);
    for Entry {
        source, program, ..
    } in &plan.solutions
    {
        if let Err(finding) = program {
            print_error(&anyhow!(
                "{} does not compile\n{}",
                source.name,
                finding.detail
            ));
        }
    }
}

pub fn print(comparison: &Comparison, plan: &Plan, baseline: Option<&Comparison>, format: Format) {
    if let Some(Comparison { problem, .. }) = baseline.filter(|_| comparison.changes.is_empty()) {
        print_warning(format!(
            "the saved comparison, of {problem}, has none of these solutions"
        ));
    }
    match format {
        Format::Table => print_table(comparison),
        Format::Markdown => print_markdown(comparison),
        Format::Json => print_json(comparison),
    }
    let is_slow = |solution: &Entry| plan.cases.iter().any(|case| solution.is_slow_on(case));
    if matches!(format, Format::Table) && plan.solutions.iter().any(is_slow) {
        println!("To rank the variants that are declared too slow on some cases, add --skip-slow.");
    }
}

fn print_table(comparison: &Comparison) {
    let title = printable::line(&comparison.problem);
    println!(
        "{BOLD}{title}{BOLD:#}  {DIM}{}{DIM:#}",
        tables::method(comparison)
    );
    for table in tables::all(comparison) {
        println!();
        let mut lines = aligned(&table, printable::line)
            .into_iter()
            .map(|cells| cells.join("  "));
        println!(
            "  {DIM}{}{DIM:#}",
            lines.next().unwrap_or_default().trim_end()
        );
        lines.for_each(|line| println!("  {}", line.trim_end()));
    }
    let (notes, answers) = (notes::all(comparison), answers::all(comparison));
    if !answers.is_empty() {
        println!();
    }
    for answer in answers {
        println!("{BOLD}{}{BOLD:#}", printable::line(&answer.sentence));
        for line in &answer.evidence {
            println!("  {}", printable::line(line));
        }
        for line in answer.exhibit.lines() {
            println!("      {}", printable::line(line));
        }
    }
    if !notes.is_empty() {
        println!();
    }
    for note in notes {
        println!("{}", printable::line(&note));
    }
}

fn print_markdown(comparison: &Comparison) {
    println!(
        "**{}**: {}",
        markdown(&comparison.problem),
        tables::method(comparison)
    );
    for table in tables::all(comparison) {
        let mut lines = aligned(&table, markdown);
        let rule = table.columns.iter().map(|&(_, align)| match align {
            Align::Left => "---".to_owned(),
            Align::Right => "--:".to_owned(),
        });
        lines.insert(1, rule.collect());
        println!();
        lines
            .iter()
            .for_each(|cells| println!("| {} |", cells.join(" | ")));
    }
    for answer in answers::all(comparison) {
        let (sentence, evidence) = (&answer.sentence, answer.evidence.join(" "));
        println!("\n**{}** {}", markdown(sentence), markdown(&evidence));
        if !answer.exhibit.is_empty() {
            println!();
        }
        for line in answer.exhibit.lines() {
            println!("    {}", printable::line(line));
        }
    }
    for note in notes::all(comparison) {
        println!("\n{}", markdown(&note));
    }
}

/// The heading and the rows, each cell escaped and padded to its column's width.
fn aligned(table: &Table, escape: fn(&str) -> String) -> Vec<Vec<String>> {
    let heading: Vec<String> = table
        .columns
        .iter()
        .map(|(title, _)| title.clone())
        .collect();
    let rows = [&heading].into_iter().chain(&table.rows);
    let mut lines: Vec<Vec<String>> = rows
        .map(|row| row.iter().map(|cell| escape(cell)).collect())
        .collect();
    for (index, &(_, align)) in table.columns.iter().enumerate() {
        let width = lines
            .iter()
            .map(|line| line[index].width())
            .max()
            .unwrap_or(0);
        for cell in lines.iter_mut().map(|line| &mut line[index]) {
            *cell = match align {
                Align::Left => padded(cell, width),
                Align::Right => " ".repeat(width - cell.width()) + cell,
            };
        }
    }
    lines
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable::line(text).chars() {
        if "\\`*_[]<>|&~#$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
