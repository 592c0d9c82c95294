//! `judge list`.

use super::style::{BOLD, DIM, Format, print_json};
use crate::plan::Overview;
use crate::terminal::printable;
use anstream::println;

pub fn print(entry: &Overview, format: Format) {
    if format == Format::Json {
        return print_json(entry);
    }
    let text = |text: &Option<String>| printable::line(text.as_deref().unwrap_or(""));
    let heading = format!(
        "{BOLD}{}{BOLD:#}  {}",
        printable::line(entry.problem),
        text(&entry.title)
    );
    println!("{}", heading.trim_end());
    if entry.url.is_some() {
        println!("  {DIM}{}{DIM:#}", text(&entry.url));
    }
    let mut facts = vec![
        format!("{} s", entry.time_limit),
        format!("{} MiB", entry.memory_limit),
        printable::counted(entry.cases, "case"),
    ];
    facts.extend(entry.tools.iter().map(ToString::to_string));
    println!("  {}", facts.join(", "));
    if !entry.variants.is_empty() {
        println!("  variants: {}", entry.variants.join(", "));
    }
}
