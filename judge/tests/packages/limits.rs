//! YAML and XML that are past their limits, or broken.

use crate::support::Folder;

#[test]
fn a_file_past_a_limit_is_refused() {
    let mut laughs = "a0: &a0 [x, x]\n".to_owned();
    let mut chain = laughs.clone();
    for level in 1..50 {
        let earlier = format!("*a{}, ", level - 1);
        laughs += &format!("a{level}: &a{level} [{}]\n", earlier.repeat(9));
        chain += &format!("a{level}: &a{level} [{earlier}]\n");
    }
    for (file, text, cause) in [
        (
            "config.yaml",
            "#".repeat(2 << 20),
            "larger than the limit of 1048576 bytes",
        ),
        ("config.yaml", laughs, "with its aliases written out"),
        ("config.yaml", chain, "deeper than the limit of 32"),
        (
            "config.yaml",
            "- ".repeat(100_000),
            "deeper than the limit of 32",
        ),
        ("config.yaml", "[".repeat(100_000), "config.yaml, line 1"),
        ("config.yaml", "a: &a [*a]".to_owned(), "its own anchor"),
        (
            "config.yaml",
            "type: default\ntime: soon".to_owned(),
            "config.yaml, line 2",
        ),
        (
            "problem.xml",
            " ".repeat(2 << 20),
            "larger than the limit of 1048576 bytes",
        ),
        (
            "problem.xml",
            "<a>".repeat(100_000),
            "deeper than the limit of 32",
        ),
        (
            "problem.xml",
            "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>".to_owned(),
            "DOCTYPE",
        ),
        (
            "problem.xml",
            "<problem>\n<judging>".to_owned(),
            "problem.xml, line 2",
        ),
    ] {
        Folder::with_files(&[(file, &text)])
            .add_cases("1")
            .run("cat", &[])
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let config = "# 配置\ntime: 3s\n";
    for saved in [
        crate::support::utf16(config),
        format!("\u{feff}{}", config.replace('\n', "\r\n")).into(),
    ] {
        Folder::new()
            .write("cases/config.yaml", saved)
            .add_cases("1")
            .table("cat", &[])
            .says("3 s,");
    }
}
