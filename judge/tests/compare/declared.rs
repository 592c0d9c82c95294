//! `expect` and `slow`, which `compare` and `run` both check.

use crate::support::Folder;

/// A variant that is wrong on the input 2, and never ends on 3.
fn with_variant(declared: &str) -> Folder {
    let folder = Folder::workspace();
    let read = "let n = std::io::stdin().lines().next().unwrap().unwrap();";
    let odd =
        format!("fn main() {{ {read} while n == \"3\" {{}} if n == \"2\" {{ print!(\"x\") }} }}");
    folder
        .add_problem("p", "fn main() {}")
        .write("problems/p/src/bin/p-odd.rs", odd)
        .write(
            "problems/p/problem.toml",
            format!("time_limit = 0.2\n[variants.odd]\n{declared}"),
        );
    add_case(&folder, 1);
    folder
}

fn add_case(folder: &Folder, number: u32) {
    folder
        .write(&format!("testcases/p/{number}.in"), format!("{number}\n"))
        .write(&format!("testcases/p/{number}.out"), "");
}

const COMMANDS: [&[&str]; 2] = [&["run", "p", "--variants"], &["compare", "p", "--budget=5"]];

#[test]
fn the_cases_must_catch_a_variant_that_is_wrong_on_purpose() {
    let folder = with_variant("expect = \"WA\"");
    for command in COMMANDS {
        folder
            .judge(command)
            .exits(1)
            .says("p:odd is expected to get WA");
    }
    add_case(&folder, 2);
    for command in COMMANDS {
        folder.judge(command).exits(0).says("expected");
    }
    // Another failure is still one.
    add_case(&folder, 3);
    for command in COMMANDS {
        folder.judge(command).exits(1);
    }
    folder.write("problems/p/problem.toml", "[variants.odd]\nexpect = \"AC\"");
    folder.judge(COMMANDS[0]).exits(2).says("`WA`");
}

#[test]
fn a_variant_that_must_time_out_is_run_on_its_slow_cases() {
    let folder = with_variant("expect = \"TLE\"\nslow = [\"3\"]");
    add_case(&folder, 3);
    for command in COMMANDS {
        folder.judge(command).exits(0).says("TLE");
    }
}

#[test]
fn a_false_declaration_of_slowness_is_named() {
    let folder = with_variant("slow = [\"1\", \"large-*\"]");
    for command in COMMANDS {
        folder
            .judge(command)
            .says("too slow on cases that it passes");
    }
    folder
        .judge(COMMANDS[0])
        .says("\"large-*\", which names no case");
    add_case(&folder, 4);
    let trusting = folder.judge(&["run", "p", "--variants", "--skip-slow"]);
    assert_eq!(trusting.exits(0).stderr, "");
    add_case(&folder, 3);
    folder.write(
        "problems/p/problem.toml",
        "time_limit = 0.2\n[variants.odd]\nslow = [\"3\"]",
    );
    assert_eq!(folder.judge(COMMANDS[0]).exits(0).stderr, "");
}
