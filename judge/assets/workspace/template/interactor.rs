//! Talks to the solution: `println!` sends it a line, and standard input is what it prints.
//! As it stands, it sends the first word of the case's input file and expects it back.

use std::process::exit;

/// Set this once `play` follows the statement. Until then no verdict would mean anything.
const WRITTEN: bool = false;

/// An error is the solution's wrong answer.
fn play(input: &str) -> Result<(), String> {
    let word = input.split_whitespace().next().expect("the input is empty");
    println!("{word}");
    match receive()? {
        reply if reply == word => Ok(()),
        reply => Err(format!("expected {word}, found {reply}")),
    }
}

fn receive() -> Result<String, String> {
    match std::io::stdin().lines().next() {
        Some(Ok(line)) => Ok(line.trim().to_owned()),
        _ => Err("expected another line of text".to_owned()),
    }
}

fn main() {
    assert!(WRITTEN, "write the interactor, then set WRITTEN in it");
    let path = std::env::args_os().nth(1).expect("the judge names the input file");
    let input = std::fs::read_to_string(path).expect("the input file is text");
    if let Err(fault) = play(&input) {
        eprintln!("{fault}");
        exit(1);
    }
}
