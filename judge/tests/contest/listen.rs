use crate::harness::{Listener, bare_workspace, files, listing, problem};
use crate::support::Folder;
use serde_json::json;
use std::io::Write;

#[test]
fn a_contest_arrives_with_its_samples_limits_and_links() {
    let folder = bare_workspace();
    let mut listener = Listener::start(&mut folder.command(&["listen", "--once"]));
    let title = "A. \"Two\"\n\\ \x1b[2J'x' $(y)";
    listener.post(&problem(title, "https://example.com/a", "2\n", "4\n"));
    let mut second = problem(
        "P1784 数独",
        "https://www.luogu.com.cn/problem/P1784",
        "1\n",
        "2\n",
    );
    (second["interactive"], second["timeLimit"]) = (json!(true), json!(null));
    listener.post(&second);
    assert!(listener.judge.child.wait().unwrap().success());
    assert!(!listener.judge.said().contains('\x1b'));

    let listed = folder.judge(&["list", "--format", "json"]).json();
    let expected = json!({
        "problem": "a-two-2jx-y", "title": title, "url": "https://example.com/a",
        "time_limit": 1.5, "memory_limit": 64.0, "cases": 1, "variants": [], "tools": [],
    });
    assert_eq!(listed[0], expected);
    assert_eq!(listed[1]["problem"], "p1784-shu-du");
    assert_eq!(listed[1]["tools"], json!(["interactor"]));
    assert!(
        folder
            .read("problems/p1784-shu-du/problem.toml")
            .contains("site = \"luogu\"")
    );
    assert!(
        !folder
            .read("problems/a-two-2jx-y/problem.toml")
            .contains("site")
    );
    folder.judge(&["run", "a-two-2jx-y"]).exits(0);
}

#[test]
fn a_problem_is_never_doubled_or_overwritten() {
    let folder = bare_workspace();
    folder.write("testcases/b/old.in", "left by a deleted problem");
    let listener = Listener::start(&mut folder.command(&["listen"]));
    let first = problem("A\u{a0}", "https://example.com/1/a", "2\n", "4\n");
    listener.post(&first);
    folder
        .write("problems/a/src/main.rs", "// mine")
        .write("testcases/a/sample-1.out", "mine");
    let before = files(&folder.path(""));
    listener.post(&first);
    assert!(files(&folder.path("")) == before);
    assert!(
        listener
            .judge
            .said()
            .contains("kept your answer to sample-1")
    );

    listener.post(&problem("A ", "https://example.com/1/a", "3\n", "6\n"));
    assert_eq!(folder.read("testcases/a/sample-1-2.in"), "3\n");
    listener.post(&problem("A ", "https://example.com/2/a", "5\n", "10\n"));
    listener.post(&problem("B", "https://example.com/2/a", "5\n", "10\n"));
    assert_eq!(listing(&folder.path("problems")), ".gitkeep a a-2 b-2");
}

#[test]
fn only_the_extensions_posts_are_taken() {
    let folder = bare_workspace();
    let listener = Listener::start(&mut folder.command(&["listen"]));
    let body = problem("A", "", "2\n", "4\n").to_string();
    let post =
        |old: &str, new: &str| listener.post_with(&Listener::HEADERS.replace(old, new), &body);

    assert_eq!(post("chrome-extension://abc", "https://example.com"), 403);
    assert_eq!(post("chrome-extension://abc", "http://localhost:8000"), 403);
    assert_eq!(post("chrome-extension://abc", "null"), 403);
    assert_eq!(post("localhost:1327", "localhost.example.com:1327"), 403);
    assert_eq!(post("application/json", "text/plain"), 415);
    let head = |rest: &str| {
        listener.send(&format!(
            "POST / HTTP/1.1\r\n{}{rest}\r\n",
            Listener::HEADERS
        ))
    };
    assert_eq!(head("Content-Length: 16777217\r\n"), 413);
    assert_eq!(head("Transfer-Encoding: chunked\r\n"), 411);
    assert_eq!(head(&format!("Padding: {}\r\n", "x".repeat(50_000))), 400);
    assert_eq!(
        listener.send("OPTIONS / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        404
    );
    assert_eq!(listener.post_with(Listener::HEADERS, "{\"name\": 1}"), 400);
    assert_eq!(listing(&folder.path("problems")), ".gitkeep");

    assert_eq!(post("chrome-extension", "moz-extension"), 200);
    assert_eq!(post("Origin: chrome-extension://abc\r\n", ""), 200);
    assert_eq!(
        post("application/json", "Application/JSON; charset=utf-8"),
        200
    );
}

#[test]
fn a_stalled_client_or_a_broken_workspace_does_not_end_the_listening() {
    let folder = bare_workspace();
    let listener = Listener::start(&mut folder.command(&["listen"]));
    let (_silent, mut stalled) = (listener.connect(), listener.connect());
    write!(
        stalled,
        "POST / HTTP/1.1\r\n{}Content-Length: 99\r\n\r\n{{",
        Listener::HEADERS
    )
    .unwrap();

    let post = problem("A", "", "2\n", "4\n");
    folder.write("problems/stray/notes.txt", "");
    assert_eq!(
        listener.post_with(Listener::HEADERS, &post.to_string()),
        500
    );
    assert!(listener.judge.said().contains("stray has no Cargo.toml"));
    std::fs::remove_dir_all(folder.path("problems/stray")).unwrap();
    listener.post(&post);
    drop(stalled);
    listener.judge.wait_for("stopped short", 1);

    let port = listener.port.to_string();
    folder
        .judge(&["listen", "--port", &port])
        .exits(2)
        .says("cannot listen on port");
}

#[test]
fn named_files_are_kept_and_the_solution_opens_them() {
    let folder = bare_workspace();
    let template = "fn main() { std::io::copy(&mut {{input}}, &mut {{output}}).unwrap(); }";
    folder.write("template/files.rs", template);
    let listener = Listener::start(&mut folder.command(&["listen"]));
    let mut post = problem("Fence", "https://example.com/fence", "2\n", "2\n");
    post["input"] = json!({"type": "file", "fileName": "\"{{output}}.in"});
    post["output"] = json!({"type": "file", "fileName": "fence.out"});
    listener.post(&post);
    assert!(
        folder
            .read("problems/fence/problem.toml")
            .contains("output_file = \"fence.out\"")
    );
    folder.judge(&["run", "fence"]).exits(0);
}

#[test]
fn outside_a_workspace_a_problem_is_a_folder_with_the_users_template() {
    let folder = Folder::new();
    let template = "print(2 * int(input()))\n";
    folder
        .write(".config/judge/template.py", template)
        .write("twice/notes.txt", "mine");
    let listener = Listener::start(&mut folder.command(&["listen"]));
    let mut alone = problem("Twice", "https://example.com/a", "2\n", "4\n");
    alone["timeLimit"] = json!(20000);
    listener.post(&alone);
    assert_eq!(folder.read("twice-2/twice-2.py"), template);
    folder
        .judge(&["run", "twice-2/twice-2.py"])
        .exits(0)
        .says("20 s, 64 MiB");

    folder.write("twice-2/twice-2.py", "# mine");
    alone["tests"][0] = json!({"input": "3\n", "output": "6\n"});
    listener.post(&alone);
    assert_eq!(folder.read("twice-2/twice-2.py"), "# mine");
    assert_eq!(folder.read("twice-2/test/sample-1-2.out"), "6\n");

    let mut asking = problem(
        "B - Ask",
        "https://atcoder.jp/contests/abc1/tasks/abc1_b",
        "2\n",
        "4\n",
    );
    asking["interactive"] = json!(true);
    listener.post(&asking);
    folder
        .judge(&["run", "abc1/b/b.py"])
        .exits(2)
        .says("interactive");
}

#[test]
fn the_language_is_never_guessed_between_templates() {
    let folder = Folder::new();
    folder
        .write("template.py", "")
        .write("template.cpp", "// mine");
    let listen = |flags: &[&str]| folder.judge(&[&["listen", "--port", "0"], flags].concat());
    listen(&[]).exits(2).says("--language");
    listen(&["--language", "cobol"])
        .exits(2)
        .says("no language");
    listen(&["--template", "absent.c"])
        .exits(2)
        .says("absent.c");
    Listener::start(&mut folder.command(&["listen", "--language", "cpp"]))
        .post(&problem("A", "", "", ""));
    assert_eq!(folder.read("a/a.cpp"), "// mine");
}
