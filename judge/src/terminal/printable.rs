//! Making other people's text safe for a terminal.

use std::fmt::Write;
use std::path::Path;

/// Control characters, and those that break a line or change its direction.
pub fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with whatever [steers a terminal](steers_terminal) written as an escape.
pub fn line(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        if steers_terminal(character) {
            result.extend(character.escape_debug());
        } else {
            result.push(character);
        }
    }
    result
}

/// As [`line()`], but line ends stay and tabs become spaces.
pub fn lines(text: &str) -> String {
    let lines = text.lines().map(|text| line(&text.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n")
}

/// [`line()`], cut to about `width` characters.
pub fn short_line(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => line(&text[..end]) + "…",
        None => line(text),
    }
}

/// The first `count` lines of `text`, each cut to a readable width.
pub fn first_lines(text: &str, count: usize) -> String {
    let mut lines = short_lines(text);
    if lines.len() > count {
        lines.splice(count.., ["…".to_owned()]);
    }
    lines.join("\n")
}

/// As [`first_lines`], from the other end.
pub fn last_lines(text: &str, count: usize) -> String {
    let mut lines = short_lines(text);
    if lines.len() > count {
        lines.splice(..lines.len() - count, ["…".to_owned()]);
    }
    lines.join("\n")
}

fn short_lines(text: &str) -> Vec<String> {
    let lines = text.trim_end().trim_start_matches('\n').lines();
    lines
        .map(|text| short_line(&text.replace('\t', "    "), 200))
        .collect()
}

/// Any bytes, with everything that cannot be seen written as an escape.
pub fn revealed(bytes: &[u8]) -> String {
    let mut result = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' | '"' => result.push(character),
                _ => result.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(result, "\\x{byte:02x}");
        }
    }
    result
}

/// `text` as one word of a command that the user can paste into a shell.
pub fn shell_word(text: &str) -> String {
    let text = line(text);
    let plain = |c: char| c.is_alphanumeric() || "-_.:/=+,".contains(c);
    if !text.is_empty() && text.chars().all(plain) {
        return text;
    }
    shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
}

/// `path` as the user would type it: from the current folder, if it is near that.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let nearby = here.ancestors().filter(|folder| folder.parent().is_some());
    let relative = nearby.take(4).enumerate().find_map(|(ups, folder)| {
        Some(Path::new(&"../".repeat(ups)).join(path.strip_prefix(folder).ok()?))
    });
    match relative.as_deref().unwrap_or(path).to_string_lossy() {
        text if text.is_empty() => ".".to_owned(),
        text if text.starts_with('-') => shell_word(&format!("./{text}")),
        text => shell_word(&text),
    }
}

/// `text` with each absolute path cut down to its last part, for what leaves this machine.
pub fn without_paths(text: &str) -> String {
    // In a page, a path may also follow a tag or an escaped quote.
    let is_edge = |c: char| c.is_whitespace() || "\"'`=(,>;".contains(c);
    let (mut result, mut rest) = (String::new(), text);
    while let Some(slash) = rest.find('/') {
        result += &rest[..slash];
        rest = &rest[slash..];
        let may_be_path = result.chars().next_back().is_none_or(is_edge);
        // A folder's name may hold spaces, so only the disk can tell where the path ends.
        let ends = rest.match_indices('/').skip(1).map(|(end, _)| end);
        let folders =
            ends.take_while(|&end| may_be_path && end > 1 && Path::new(&rest[..end]).is_dir());
        match folders.last() {
            Some(end) => rest = &rest[end + 1..],
            None => (result, rest) = (result + "/", &rest[1..]),
        }
    }
    result + rest
}

/// `--name value` for a shell, such that no value is taken for a flag.
pub fn flag(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(value))
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "; did you mean …?" with the nearest of `known`, or nothing if none is near.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let scored = known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(unknown, name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.75 => format!("; did you mean {name:?}?"),
        _ => String::new(),
    }
}
