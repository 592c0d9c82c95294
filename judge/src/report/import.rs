//! What `judge import` took from a package, and what it left.

use super::additions;
use super::style::print_warning;
use crate::import::Imported;
use crate::settings;
use crate::terminal::printable::{self, counted};
use crate::workspace::Problem;
use anstream::println;
use toml::{Table, Value};

pub fn print(
    problem: &Problem,
    Imported {
        package,
        stored,
        taken,
        left,
    }: Imported,
) {
    additions::imported(&problem.cases_folder, &package.cases, stored);
    if let Some(format) = package.format {
        let file = printable::path(&problem.folder.join(settings::FILE_NAME));
        print_keys(
            &format!("Took from the {format} package, into {file}:"),
            &taken,
        );
        print_keys("Left, since the problem's own settings hold:", &left);
    }
    if ["checker", "interactor"]
        .iter()
        .any(|key| taken.contains_key(*key))
    {
        println!("`judge run` will build and run the package's programs.");
    }
    for role in ["checker", "interactor"] {
        if let Some(name) = taken
            .get(&format!("untrusted_{role}"))
            .and_then(Value::as_str)
        {
            print_warning(format!(
                "its cases will stay unchecked: to take the package's {role} ({name}), import it again with --trust"
            ));
        }
    }
    if !package.left.is_empty() {
        println!(
            "Left in the package: {}",
            printable::short_line(&package.left.join(", "), 400)
        );
    }
    if let Some(reason) = taken.get("unsupported").and_then(Value::as_str) {
        print_warning(format!("its cases will stay unchecked: {reason}"));
    }
    package.remarks.iter().for_each(print_warning);
}

fn print_keys(heading: &str, keys: &Table) {
    if !keys.is_empty() {
        println!("{heading}");
    }
    for (key, value) in keys {
        let line = match (key.as_str(), value) {
            ("subtasks", Value::Array(subtasks)) => counted(subtasks.len(), "subtask"),
            ("cases", Value::Table(cases)) => format!(
                "the own limits or arguments of {}",
                counted(cases.len(), "case")
            ),
            _ => format!("{key} = {value}"),
        };
        println!("  {}", printable::short_line(&line, 200));
    }
}
