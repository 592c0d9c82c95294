//! C and C++: the user's own headers are inlined.

use crate::support::{Folder, Ran};
use std::process::Command;

/// What `bundle` prints when it is compiled elsewhere, with these flags.
#[track_caller]
fn prints(bundle: &str, flags: &[&str]) -> String {
    let elsewhere = Folder::new();
    elsewhere.write("main.cpp", bundle);
    let mut compiler = Command::new("g++");
    compiler.args(["-Werror", "main.cpp"]).args(flags);
    Ran::from(compiler.current_dir(elsewhere.path(""))).exits(0);
    let ran = Ran::from(&mut Command::new(elsewhere.path("a.out")));
    ran.exits(0).stdout.clone()
}

#[test]
fn each_header_is_inlined_once_and_the_result_is_proven() {
    let solution = r##"#include <cstdio>
#include "lib/once.hpp" // why
#if __has_include(<kit/all>)
  #  include <kit/all>
#endif
#include "lib/../lib/once.hpp"
/*
#include "lib/once.hpp"
*/
const int thousand = 1'000; const char *text = R"x(
#include "row.inc"
)x";
const int rows[] = {
#include "row.inc"
#include "row.inc"
};
int main() { std::printf("%d %d %d %c\n", once(), guarded(), rows[1], text[1]); }"##;
    let folder = Folder::new();
    folder
        .write("a.cpp", solution)
        .write("row.inc", "\u{feff}7, // no line end")
        .write("lib/once.hpp", "#pragma once\r\n#include <kit/base.hpp>\r\nint once() { return 1; }")
        .write("path/kit/all", "#include \"base.hpp\"\n#include \"../../lib/once.hpp\"\n")
        .write("path/kit/base.hpp", "// Base.\n#ifndef BASE\n#define BASE\n#include \"all\"\nint guarded() { return 2; }\n#endif // BASE\n")
        .write("test/1.in", "")
        .write("test/1.out", "1 2 7 #");
    let bundle = |flags: &[&str]| {
        let mut judge = folder.command(&[&["bundle", "a.cpp"], flags].concat());
        Ran::from(judge.env("CPLUS_INCLUDE_PATH", folder.path("path")))
    };
    let ran = bundle(&[]);
    let text = &ran.exits(0).says("Compiled with g++").says("1 AC").stdout;
    assert_eq!(prints(text, &[]), "1 2 7 #\n");
    for part in ["int once()", "// Base.", "// why", "#include <cstdio>"] {
        assert_eq!(text.matches(part).count(), 1, "{part} in {text}");
    }
    for _ in 0..2 {
        bundle(&["--no-proof", "-o", "submit.cpp"]).exits(0);
    }
    bundle(&["--no-proof", "-o", "lib/once.hpp"]).exits(2);
    folder.write("test/1.out", "0");
    assert_eq!(bundle(&[]).exits(1).says("fails its cases").stdout, "");
}

#[test]
fn a_header_in_a_branch_is_there_whichever_is_taken() {
    let solution = "#ifdef LOCAL\n#include \"one.h\"\n#include \"two.h\"\n#include \"absent.h\"\n#elif defined(BOTH)\n#include \"one.h\"\n#include \"two.h\"\n#endif
        #include \"one.h\"\n#include \"two.h\"\n#include <stdio.h>\nint main() { printf(\"%d\", one() + two()); }";
    let folder = Folder::new();
    folder
        .write("a.c", solution)
        .write("one.h", "#pragma once\nint one() { return 1; }\n")
        .write(
            "two.h",
            "#ifndef TWO\n#define TWO\nint two() { return 2; }\n#endif\n",
        );
    let ran = folder.judge(&["bundle", "a.c", "--compile-only"]);
    for flags in [&[][..], &["-DBOTH"]] {
        assert_eq!(prints(&ran.exits(0).stdout, flags), "3");
    }
}

#[test]
fn what_cannot_be_inlined_is_named() {
    let folder = Folder::new();
    folder
        .write("loop.h", "#include \"loop.h\"\n")
        .write("old.h", b"// \xb2\xe2\n")
        .write("large.h", "\n".repeat(50_000));
    for (source, reason) in [
        ("#include \"loop.h\"", "loop.h is included again and again"),
        ("\n#include NAME", "a.cpp:2: a macro names this header"),
        ("#include \"old.h\"", "old.h is not in UTF-8"),
        ("#include \"large.h\"", "too large by 28 bytes"),
    ] {
        folder.write("a.cpp", source);
        folder
            .judge(&["bundle", "a.cpp", "--no-proof"])
            .exits(1)
            .says(reason);
    }
    folder.write("a.py", "");
    folder
        .judge(&["bundle", "a.py"])
        .exits(2)
        .says("Rust, C or C++");
}
