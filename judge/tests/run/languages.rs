//! The rows of the table of languages. One whose compiler is not installed must say so.

use crate::support::{Folder, Ran};
use std::process::Command;

fn run(file: &str, source: &str, flags: &[&str]) -> Ran {
    let folder = Folder::with_case("21\n", "42\n");
    let words = ["run", file, "--cases", "cases", "--time-limit", "20"];
    (folder.write(file, source)).judge(&[&words[..], &["--format", "json"], flags].concat())
}

/// `source` doubles a number. It is accepted where `compiler` is installed.
#[track_caller]
fn doubles(compiler: &str, file: &str, source: &str) {
    let ran = run(file, source, &[]);
    if Command::new(compiler).arg("--version").output().is_err() {
        ran.exits(2).says(compiler);
        return;
    }
    ran.gets("AC");
    // Kotlin's compiler takes too long to ask twice.
    if compiler != "kotlinc" {
        run(file, "}{", &[]).gets("CE");
    }
}

#[test]
fn javas_class_need_not_have_the_files_name() {
    let body = "{ public static void main(String[] words) {\n\
                int factor = System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 2;\n\
                System.out.println(new java.util.Scanner(System.in).nextInt() * factor); } }";
    for opening in [
        "\u{feff}public class Main",
        "package a.b;\nclass Helper {}\npublic final class Solution",
        "class Other",
    ] {
        doubles("javac", "A sum.java", &format!("{opening} {body}"));
    }
}

#[test]
fn kotlin_is_judged() {
    let source = "fun main() { println(readLine()!!.trim().toInt() * 2) }";
    doubles("kotlinc", "a.kt", source);
}

#[test]
fn go_is_judged() {
    let source =
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n * 2) }";
    doubles("go", "a.go", source);
}

#[test]
fn javascript_is_judged_with_room_for_a_deep_search() {
    let source = "const deep = n => n && 1 + deep(n - 1);\n\
                  console.log(require('fs').readFileSync(0, 'utf8') * deep(200000) / 100000)";
    doubles("node", "a.js", source);
}

#[test]
fn online_judge_is_defined_unless_the_run_is_local() {
    let source = "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"42\");\n#endif\n}";
    for file in ["a.c", "a.cpp"] {
        run(file, source, &[]).gets("AC");
        run(file, source, &["--local"]).gets("WA");
    }
    let debug = |source: &str| {
        let folder = Folder::new();
        let ran = folder
            .write("a.c", source)
            .judge(&["try", "a.c", "--debug"]);
        assert!(!folder.path("output.txt").exists());
        ran.stdout
    };
    assert_eq!(debug(source), "");
    let redirects = "#else\nfreopen(\"output.txt\", \"w\", stdout);\n#endif";
    assert_eq!(debug(&source.replace("#endif", redirects)), "42\n");
}

#[test]
fn the_usual_template_touches_no_file_of_the_users() {
    let source = "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\n\
                  freopen(\"output.txt\", \"w\", stdout);\n#endif\nputs(\"42\");\n}";
    let folder = Folder::with_case("", "42\n");
    folder.write("a.c", source).write("output.txt", "mine");
    let run = |flags: &[&str]| {
        folder.judge(&[&["run", "a.c", "--cases=cases", "--format=json"], flags].concat())
    };
    run(&[]).gets("AC");
    run(&["--local"]).gets("WA");
    run(&["--output-file=output.txt"]).gets("AC");
    folder
        .judge(&["try", "a.c", "--local", "--by-hand"])
        .exits(0);
    assert_eq!(folder.read("output.txt"), "mine");
}

#[test]
fn no_case_finds_what_an_earlier_one_has_left() {
    let folder = Folder::with_case("", "[]\n");
    folder
        .write("cases/2.in", "")
        .write("cases/2.out", "[]\n")
        .write("a.py", "import os; print(os.listdir()); open('left', 'w')");
    folder.judge(&["run", "a.py", "--cases=cases"]).exits(0);
}

#[test]
fn rust_knows_its_site_as_it_would_there() {
    let source = r#"fn main() {
        let variable = [option_env!("ONLINE_JUDGE"), std::env::var("ONLINE_JUDGE").ok().as_deref()]
            .map(|value| value.unwrap_or("-").to_owned());
        println!("{} {} {}", cfg!(ONLINE_JUDGE), cfg!(atcoder), variable.join(" "))
    }"#;
    let folder = Folder::workspace();
    folder
        .add_problem("p", source)
        .write("problems/p/lone.rs", source)
        .write("testcases/p/1.in", "");
    for name in ["p", "problems/p/lone.rs"] {
        for (host, flags, answer) in [
            ("codeforces.com", &[][..], "true false - -"),
            ("codeforces.com", &["--local"], "false false - -"),
            ("atcoder.jp", &[], "false true - -"),
            ("luogu.com.cn", &[], "false false luogu luogu"),
            ("luogu.com.cn", &["--local"], "false false - -"),
            ("cses.fi", &[], "false false - -"),
        ] {
            folder
                .write(
                    "problems/p/problem.toml",
                    format!("url = 'https://{host}/1'"),
                )
                .write("testcases/p/1.out", answer)
                .judge(&[&["run", name, "--format=json"], flags].concat())
                .gets("AC");
        }
    }
}

#[test]
fn a_rust_library_has_online_judge_too_and_keeps_the_users_flags() {
    let folder = Folder::workspace();
    let manifest =
        "[package]\nname = 'p'\nedition = '2021'\n[dependencies]\nmine.path = '../../mine'";
    folder
        .add_problem("p", "fn main() { println!(\"{}\", mine::BOTH) }")
        .write("problems/p/Cargo.toml", manifest)
        .write("problems/p/problem.toml", "site = 'codeforces'")
        .write("mine/Cargo.toml", "[package]\nname = 'mine'")
        .write(
            "mine/src/lib.rs",
            "pub const BOTH: bool = cfg!(all(ONLINE_JUDGE, own));",
        )
        .write(".cargo/config.toml", "build.rustflags = '--cfg own'")
        .write("testcases/p/1.in", "")
        .write("testcases/p/1.out", "true\n");
    let run = |flags: &[&str]| folder.judge(&[&["run", "p", "--format=json"], flags].concat());
    run(&["--local"]).gets("WA");
    run(&[]).gets("AC");
    run(&["--local"]).gets("WA");
}
