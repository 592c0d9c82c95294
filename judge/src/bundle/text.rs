//! Text that remembers the files it came from, and edits to it.

use crate::sort;
use std::ops::Range;
use std::sync::Arc;

/// Why a solution cannot be bundled, where the fault lies in its code and not in the judge.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// Source text, possibly pieced together from several files.
#[derive(Clone, Debug, Default)]
pub struct Text {
    string: String,
    origins: Vec<Origin>,
}

/// From `offset` on, the text is the part `range` of `file`, and then anything that an edit added.
#[derive(Clone, Debug)]
struct Origin {
    offset: usize,
    /// Its name and its content.
    file: Arc<(String, String)>,
    range: Range<usize>,
}

impl Text {
    pub fn of_file(name: &str, string: String) -> Self {
        let origins = vec![Origin {
            offset: 0,
            file: Arc::new((name.to_owned(), string.clone())),
            range: 0..string.len(),
        }];
        Self { string, origins }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The name and content of the file that the byte at `offset` came from, and its offset there.
    pub fn origin(&self, offset: usize) -> Option<(&(String, String), usize)> {
        let after = (self.origins).partition_point(|origin| origin.offset <= offset);
        let origin = self.origins[..after].last()?;
        let there = origin.range.start + offset - origin.offset;
        Some((&origin.file, there.min(origin.range.end)))
    }

    /// `FILE:LINE` of the byte at `offset`.
    pub fn place(&self, offset: usize) -> String {
        let shown = |((name, content), offset): (&(String, String), usize)| {
            let line_ends = content.bytes().take(offset).filter(|&byte| byte == b'\n');
            format!("{name}:{}", 1 + line_ends.count())
        };
        self.origin(offset).map(shown).unwrap_or_default()
    }

    /// The `///` comment that the item at `offset` has in its file.
    pub fn documentation(&self, offset: usize) -> String {
        let before = (self.origin(offset)).and_then(|((_, content), at)| content.get(..at));
        let lines = before.unwrap_or("").trim_end().lines().rev().map(str::trim);
        let lines = lines.take_while(|line| line.starts_with("//") || line.starts_with("#["));
        let lines: Vec<&str> = lines.filter_map(|line| line.strip_prefix("///")).collect();
        let lines = lines.iter().rev();
        lines.flat_map(|line| [line.trim(), "\n"]).collect()
    }

    pub fn refuse(&self, offset: usize, reason: impl std::fmt::Display) -> anyhow::Error {
        Refusal(format!("{}: {reason}", self.place(offset))).into()
    }

    pub fn trimmed(&self) -> Self {
        let (end, mut trimmed) = (self.string.trim_end().len(), Self::default());
        trimmed.push_part(self, end - self.string.trim().len()..end);
        trimmed
    }

    pub fn push_str(&mut self, string: &str) {
        self.string += string;
    }

    pub fn push(&mut self, other: &Text) {
        self.push_part(other, 0..other.string.len());
    }

    fn push_part(&mut self, other: &Text, part: Range<usize>) {
        let after = |offset: usize| {
            other
                .origins
                .partition_point(|origin| origin.offset <= offset)
        };
        for origin in &other.origins[after(part.start).saturating_sub(1)..after(part.end)] {
            let there = |offset: usize| {
                (origin.range.start + offset.saturating_sub(origin.offset)).min(origin.range.end)
            };
            self.origins.push(Origin {
                offset: self.string.len() + origin.offset.saturating_sub(part.start),
                file: origin.file.clone(),
                range: there(part.start)..there(part.end),
            });
        }
        self.string += &other.string[part];
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Self {
            string,
            origins: Vec::new(),
        }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Self {
        string.to_owned().into()
    }
}

/// Changes to a text, in any order. One that lies inside another is void.
pub struct Edits<'a> {
    source: &'a Text,
    changes: Vec<(Range<usize>, Text)>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a Text) -> Self {
        Self {
            source,
            changes: Vec::new(),
        }
    }

    pub fn replace(&mut self, range: Range<usize>, with: impl Into<Text>) {
        self.changes.push((range, with.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<Text>) {
        self.replace(at..at, text);
    }

    /// Removes `range`, and its lines if no other code stands on them.
    pub fn remove(&mut self, range: Range<usize>) {
        let text = self.source.as_str();
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].split_inclusive('\n').next().unwrap_or("");
        let starts_line = before.is_empty() || before.ends_with('\n');
        let ends_line = after.trim().is_empty() || is_plain_comment(after);
        if starts_line && ends_line {
            self.replace(before.len()..range.end + after.len(), "");
        } else {
            self.replace(range, "");
        }
    }

    /// Removes `range` together with the comment lines right above it.
    pub fn remove_with_comments(&mut self, range: Range<usize>) {
        let before = self.source.as_str()[..range.start].trim_end_matches([' ', '\t']);
        let mut start = range.start;
        if before.ends_with('\n') {
            let mut line_start = before.len();
            for line in before.split_inclusive('\n').rev() {
                // Such a line only looks like a comment if a string or a block comment ends on it.
                let closes_string =
                    line.contains('"') && line.trim_end().ends_with([';', '}', '{', ']', ',']);
                if !is_plain_comment(line) || line.contains("*/") || closes_string {
                    break;
                }
                line_start -= line.len();
                start = line_start;
            }
        }
        self.remove(start..range.end);
    }

    /// The whole text, edited.
    pub fn apply(&self) -> Text {
        self.apply_to(0..self.source.string.len())
    }

    /// The part `range` of the text, with the edits that lie inside it.
    pub fn apply_to(&self, range: Range<usize>) -> Text {
        let inside =
            |edit: &&(Range<usize>, Text)| range.start <= edit.0.start && edit.0.end <= range.end;
        let mut changes: Vec<_> = self.changes.iter().filter(inside).collect();
        sort::by_key(&mut changes, |(range, _)| {
            (range.start, !range.is_empty(), std::cmp::Reverse(range.end))
        });

        let source = self.source.as_str();

        let mut edited = Text::default();
        let mut done = range.start;
        for (changed, replacement) in changes {
            if changed.start < done {
                continue;
            }
            edited.push_part(self.source, done..changed.start);
            edited.push(replacement);
            done = changed.end;
            if replacement.string.is_empty() && source[changed.clone()].ends_with('\n') {
                done += close_gap(&mut edited, &source[done..range.end]);
            }
        }
        edited.push_part(self.source, done..range.end);
        edited
    }
}

fn is_plain_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") && !line.starts_with("//!")
}

/// Keeps removed lines from leaving a run of blank ones. Returns how much of `rest` to skip.
fn close_gap(edited: &mut Text, rest: &str) -> usize {
    let after_blank = edited.string.ends_with("\n\n");
    if after_blank && (rest.is_empty() || rest.trim_start_matches([' ', '\t']).starts_with('}')) {
        edited.string.pop();
        let end = edited.string.len();
        let kept = edited
            .origins
            .partition_point(|origin| origin.offset <= end);
        edited.origins.truncate(kept);
    }
    let at_top = edited.string.is_empty() || edited.string.ends_with("{\n");
    usize::from((after_blank || at_top) && rest.starts_with('\n'))
}
