//! Naming a problem that comes from a site.

use super::names::{Names, slug};
use crate::workspace::{Role, Workspace, package_name};

/// The parts of a link that a contest's name or number follows.
const BEFORE_CONTEST: [&str; 3] = ["contest", "contests", "gym"];
/// As in `A`, `C2` and AtCoder's `Ex`.
const LONGEST_LABEL: usize = 3;

/// A free name. It is in a contest's folder if the link names a contest, and either that has a
/// folder already or the problem comes `with_contest`.
pub fn name_for(workspace: &Workspace, title: &str, url: &str, with_contest: bool) -> String {
    let mut names = Names::of(workspace);
    // Cases that a deleted problem has left are not this one's.
    let has_cases = |name: &str| workspace.root.join("testcases").join(name).exists();
    let is_free = |names: &Names, name: &str| {
        let tools = Role::TOOLS.map(|role| format!("{}-{}", package_name(name), role.name()));
        !has_cases(name) && tools.iter().all(|tool| names.check(tool).is_ok())
    };
    if let Some((contest, label)) = short_names(url, title) {
        let (name, folder) = (
            format!("{contest}/{label}"),
            workspace.root.join("problems").join(&contest),
        );
        let fits = names.check_in_contest(&contest, &label).is_ok()
            && names.check(&package_name(&name)).is_ok();
        if (with_contest || folder.is_dir()) && fits && is_free(&names, &name) {
            return name;
        }
    }
    names.claim_entries(&workspace.root, "testcases");
    names.for_title(title, |name| is_free(&names, name))
}

/// The contest and the label of a problem whose link names a contest: `abc300` and `a`.
pub(super) fn short_names(url: &str, title: &str) -> Option<(String, String)> {
    let address = url.split_once("://")?.1.split(['?', '#']).next()?;
    let parts: Vec<&str> = address.split('/').filter(|part| !part.is_empty()).collect();
    let id = parts
        .windows(2)
        .find(|pair| BEFORE_CONTEST.contains(&pair[0]))?[1];
    // A bare number needs its site.
    let site = parts[0]
        .rsplit('.')
        .nth(1)
        .filter(|_| id.starts_with(|c: char| c.is_ascii_digit()));
    let contest = match site {
        Some("codeforces") => format!("cf{id}"),
        Some(site) => format!("{site}-{id}"),
        None => id.to_owned(),
    };
    let is_label = |word: &&str| {
        (1..=LONGEST_LABEL).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let in_title = [". ", " - "]
        .into_iter()
        .filter_map(|mark| Some(title.split_once(mark)?.0));
    let in_link = parts.last().and_then(|part| part.rsplit('_').next());
    let label = in_title.chain(in_link).find(is_label);
    Some((
        slug(&contest),
        label.map_or_else(|| slug(title), str::to_ascii_lowercase),
    ))
}

#[cfg(test)]
mod tests {
    use super::short_names;

    #[test]
    fn links_give_short_names() {
        for (url, title, name) in [
            (
                "https://atcoder.jp/contests/abc300/tasks/abc300_h",
                "Ex - Fibonacci",
                "abc300/ex",
            ),
            (
                "https://codeforces.com/contest/1850/problem/C2?locale=en",
                "C2. Word",
                "cf1850/c2",
            ),
            (
                "https://qoj.ac/contest/12/problem/8001",
                "Two Words",
                "qoj-12/two-words",
            ),
            (
                "https://x.org/contests/../tasks/..",
                "../..",
                "problem/problem",
            ),
        ] {
            let (contest, label) = short_names(url, title).unwrap();
            assert_eq!(format!("{contest}/{label}"), name);
        }
        assert_eq!(
            short_names("https://www.luogu.com.cn/problem/P1784", "P1784"),
            None
        );
    }
}
