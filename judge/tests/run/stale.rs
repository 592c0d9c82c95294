//! A build is used again only if its files hold what they held, and the cache is kept in bounds.

use crate::support::{Folder, Ran};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

const MANIFEST: &str = "[package]\nname = 'p'\nedition = '2021'\n";

fn with_test() -> Folder {
    let folder = Folder::new();
    folder.write("test/1.in", "").write("test/1.out", "1\n");
    folder
}

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}) }}")
}

fn run(folder: &Folder, words: &[&str]) -> Ran {
    folder.judge(&[&["run", "--format", "json"], words].concat())
}

fn backdate(file: &std::path::Path) {
    let long_ago = SystemTime::now() - Duration::from_secs(60 * 24 * 60 * 60);
    File::open(file).unwrap().set_modified(long_ago).unwrap();
}

/// The only `1` in `file` becomes a `2` and then a `1` again, each time with an old date.
#[track_caller]
fn follows(folder: &Folder, file: &str, mut judge: impl FnMut() -> Ran) {
    let right = folder.read(file);
    judge().exits(0);
    for (text, status) in [(right.replace('1', "2"), 1), (right, 0)] {
        backdate(&folder.write(file, text).path(file));
        judge().exits(status);
    }
}

#[test]
fn a_lone_file_follows_itself_its_modules_and_what_it_includes() {
    let folder = with_test();
    folder
        .write("a.rs", printing("1 * lib::N") + "mod lib;")
        .write("lib.rs", "pub const N: i32 = 1 * include!(\"my n\");")
        .write("my n", "1");
    for file in ["a.rs", "lib.rs", "my n"] {
        follows(&folder, file, || run(&folder, &["a.rs"]));
    }
}

#[test]
fn a_package_follows_its_library_and_its_build_script() {
    let folder = with_test();
    let script = |more: &str| {
        format!(
            "fn main() {{ let n = std::fs::read_to_string(\"n\").unwrap();\n\
             println!(\"cargo:rustc-env=N={{}}\", 1 * n.parse::<i32>().unwrap()); {more} }}"
        )
    };
    folder
        .write(
            "Cargo.toml",
            format!("{MANIFEST}[dependencies]\nmine.path = 'mine'"),
        )
        .write(
            "src/main.rs",
            printing("mine::N * env!(\"N\").parse::<i32>().unwrap()"),
        )
        .write("mine/Cargo.toml", "[package]\nname = 'mine'")
        .write("mine/src/lib.rs", "pub const N: i32 = 1;")
        .write("build.rs", script(""))
        .write("n", "1");
    for file in ["mine/src/lib.rs", "build.rs", "n"] {
        follows(&folder, file, || run(&folder, &[]));
    }
    folder.write(
        "build.rs",
        script("println!(\"cargo:rerun-if-changed=n\");"),
    );
    follows(&folder, "n", || run(&folder, &[]));
}

#[test]
fn a_workspace_follows_its_sources_though_a_problem_fails_or_cargo_has_built_another() {
    let folder = Folder::workspace();
    for name in ["a", "b", "c", "d", "e"] {
        folder
            .add_problem(name, &printing("1"))
            .write(&format!("testcases/{name}/1.in"), "")
            .write(&format!("testcases/{name}/1.out"), "1\n");
    }
    let file = "problems/a/src/main.rs";
    follows(&folder, file, || run(&folder, &[]));

    folder.write(file, printing("2"));
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir=target"]);
    Ran::from(cargo.current_dir(folder.path(""))).exits(0);
    folder.write("problems/b/src/main.rs", "}{");
    backdate(&folder.write(file, printing("1")).path(file));
    let verdicts = run(&folder, &[]).column("verdict");
    assert_eq!(verdicts, ["AC", "CE", "AC", "AC", "AC"]);
}

#[test]
fn two_packages_of_one_name_are_two_programs() {
    let folders = ["1", "2"].map(|value| {
        let folder = with_test();
        folder
            .write("Cargo.toml", MANIFEST.replace("'p'", "'namesake'"))
            .write("src/main.rs", printing(value));
        folder
    });
    run(&folders[0], &[]).gets("AC");
    run(&folders[1], &[]).gets("WA");
}

#[test]
fn c_follows_its_include_path_and_a_header_that_hides_another() {
    let folder = with_test();
    let source = "#include <stdio.h>\n#include \"my/n.h\"\nint main() { printf(\"%d\\n\", N); }";
    folder
        .write("a.c", source)
        .write("first/my/n.h", "#define N 1")
        .write("second/my/n.h", "#define N 2");
    let judge = |path: &str| {
        let mut judge = folder.command(&["run", "a.c"]);
        Ran::from(judge.env("C_INCLUDE_PATH", folder.path(path)))
    };
    follows(&folder, "first/my/n.h", || judge("first"));
    judge("second").exits(1);
    folder.write("my/n.h", "#define N 1");
    judge("second").exits(0);
}

#[test]
fn c_notices_a_header_that_was_missing() {
    let print = "#include <stdio.h>\nint main() { printf(\"%d\\n\", N); }";
    let tested = "#if __has_include(\"lib/b.h\")\n#include \"lib/b.h\"\n#else\n#define N 1\n#endif";
    for (head, path) in [(tested, ""), ("#include \"lib/a.h\"", ".")] {
        let folder = with_test();
        folder
            .write("a.c", format!("{head}\n{print}"))
            .write("lib/a.h", "#include \"b.h\"")
            .write("b.h", "#define N 1");
        let judge = || Ran::from(folder.command(&["run", "a.c"]).env("CPATH", path));
        judge().exits(0);
        folder.write("lib/b.h", "#define N 2");
        judge().exits(1);
    }
}

#[test]
fn an_interrupted_build_leaves_no_lock_behind() {
    let folder = with_test();
    let script = r#"fn main() {
        let judge = std::fs::read_to_string(std::env::var("PID_FILE").unwrap());
        std::process::Command::new("sh").args(["-c", &format!("kill {}", judge.unwrap())]).status().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(60));
    }"#;
    folder
        .write("Cargo.toml", MANIFEST)
        .write("src/main.rs", printing("1"))
        .write("build.rs", script);
    let mut judge = folder.command(&["run"]);
    let mut judge = judge.env("PID_FILE", folder.path("pid")).spawn().unwrap();
    folder.write("pid", judge.id().to_string());
    assert_eq!(judge.wait().unwrap().code(), None);
    assert!(!folder.path("Cargo.lock").exists());
}

#[test]
fn a_build_that_does_not_tell_what_it_reads_is_made_every_time() {
    let folder = with_test();
    let table = "[languages.text]\nextensions = ['text']\n\
                 build = 'cp part {out}/all'\nrun = 'cat {out}/all'";
    folder
        .write(".config/judge/languages.toml", table)
        .write("a.text", "")
        .write("part", "1");
    follows(&folder, "part", || run(&folder, &["a.text"]));
}

#[test]
fn the_cache_is_private_and_forgets_old_builds() {
    let folder = with_test();
    let cache = folder.path("cache/judge");
    fs::create_dir_all(&cache).unwrap();
    let judge = |file: &str| {
        let mut judge = folder.write(file, printing("1")).command(&["run", file]);
        Ran::from(judge.env("XDG_CACHE_HOME", folder.path("cache"))).exits(0);
        let paths = WalkDir::new(&cache).into_iter();
        Vec::from_iter(paths.map(|entry| entry.unwrap().into_path()))
    };
    judge("a.rs");
    let after_two = judge("b.rs");
    after_two.iter().for_each(|path| backdate(path));
    let after_a_while = judge("c.rs");
    let programs = |paths: &[std::path::PathBuf]| {
        let is_one = |path: &&std::path::PathBuf| path.ends_with("bin-solution");
        paths.iter().filter(is_one).count()
    };
    assert_eq!((programs(&after_two), programs(&after_a_while)), (2, 1));
    assert_eq!(
        cache.metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );
}

#[test]
fn a_library_that_cargo_has_built_is_kept_until_its_folder_is_swapped() {
    let folder = Folder::workspace();
    let manifest = format!("{MANIFEST}[dependencies]\nmine.path = '../../mine'");
    folder
        .add_problem("p", &printing("mine::N"))
        .write("problems/p/Cargo.toml", manifest)
        .write("mine/Cargo.toml", "[package]\nname = 'mine'")
        .write(
            "mine/build.rs",
            r#"fn main() { println!("cargo:rerun-if-changed=build.rs") }"#,
        )
        .write("mine/other/lib.rs", "pub const N: i32 = 2;")
        .write("mine/src/lib.rs", "pub const N: i32 = 1;")
        .write("testcases/p/1.in", "")
        .write("testcases/p/1.out", "1\n");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir=target"]);
    Ran::from(cargo.current_dir(folder.path(""))).exits(0);
    run(&folder, &[]).gets("AC");
    // Cleaning the library would have removed this.
    assert!(folder.path("target/release/libmine.rlib").exists());
    fs::remove_dir_all(folder.path("mine/src")).unwrap();
    fs::rename(folder.path("mine/other"), folder.path("mine/src")).unwrap();
    run(&folder, &[]).gets("WA");
}

#[test]
fn a_program_without_some_of_its_crates_is_built_once_and_follows_its_source() {
    let folder = Folder::workspace();
    let manifest = format!("{MANIFEST}[dependencies]\nmine.path = '../../mine'");
    folder
        .add_problem("p", &printing("1"))
        .write("problems/p/Cargo.toml", manifest)
        .write("mine/Cargo.toml", "[package]\nname = 'mine'")
        .write("mine/src/lib.rs", "it does not compile")
        .write("testcases/p/1.in", "")
        .write("testcases/p/1.out", "1\n");
    let built_at = || {
        run(&folder, &[]).gets("AC");
        let program = folder.path("target/release/p").metadata().unwrap();
        program.modified().unwrap()
    };
    assert_eq!(built_at(), built_at());
    follows(&folder, "problems/p/src/main.rs", || run(&folder, &[]));
}
