//! The preprocessor's lines in C and C++, which comments and strings only seem to hold.

pub struct Directive<'t> {
    /// The offset of its `#`.
    pub start: usize,
    pub name: &'t str,
    /// The rest of its line.
    pub value: &'t str,
    pub value_start: usize,
}

impl<'t> Directive<'t> {
    /// The name that its value begins with.
    pub fn word(&self) -> &'t str {
        word(self.value)
    }
}

fn word(text: &str) -> &str {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    &text[..text.len() - text.trim_start_matches(is_letter).len()]
}

/// The `"name"` or `<name>` that `text` begins with.
pub fn header_name(text: &str) -> Option<&str> {
    let closing = match text.chars().next()? {
        '"' => '"',
        '<' => '>',
        _ => return None,
    };
    Some(&text[..text.lines().next()?[1..].find(closing)? + 2])
}

/// The directives of `text`, and whether its first and last are a guard around all its code.
pub fn scan(text: &str) -> (Vec<Directive<'_>>, bool) {
    let mut directives = Vec::new();
    let (mut at, mut starts_line, mut in_directive) = (0, true, false);
    let (mut depth, mut parts_outside) = (0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_blank = first.is_whitespace() || rest.starts_with("//") || rest.starts_with("/*");
        if first == '#' && starts_line {
            let named = rest[1..].trim_start_matches([' ', '\t']);
            let name = word(named);
            let value = named[name.len()..].trim_start_matches([' ', '\t']);
            // An `#else` of the first `#if` is outside what that guards.
            parts_outside += usize::from(depth == 0 || (depth == 1 && name.starts_with("el")));
            depth += i32::from(name.starts_with("if")) - i32::from(name == "endif");
            directives.push(Directive {
                start: at,
                name,
                value: &value[..line_length(value)],
                value_start: text.len() - value.len(),
            });
            in_directive = true;
        }
        parts_outside += usize::from(depth == 0 && !is_blank && !in_directive);
        starts_line = first == '\n' || (starts_line && is_blank);
        in_directive &= first != '\n';
        at += token_length(rest, first);
    }
    let has_guard = parts_outside == 1
        && matches!(&directives[..], [test, definition, _, ..]
            if test.name == "ifndef" && definition.name == "define" && test.word() == definition.word());
    (directives, has_guard)
}

/// Up to the first line end that no backslash joins to the next line.
fn line_length(text: &str) -> usize {
    let mut ends = text.match_indices('\n').map(|(at, _)| at);
    (ends.find(|&at| !text[..at].ends_with('\\'))).unwrap_or(text.len())
}

fn token_length(text: &str, first: char) -> usize {
    let through = |from: usize, end: &str| {
        text[from..]
            .find(end)
            .map_or(text.len(), |at| from + at + end.len())
    };
    let name = word(text);
    match first {
        '/' if text.starts_with("//") => line_length(text),
        '/' if text.starts_with("/*") => through(2, "*/"),
        '\\' if text.starts_with("\\\n") => 2,
        '"' | '\'' => {
            let (line, mut is_escaped) = (&text[..line_length(text)], false);
            let closing = line[1..].find(|letter: char| {
                let closes = letter == first && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                closes
            });
            closing.map_or(line.len(), |at| at + 2)
        }
        // The mark in `1'000` opens no character.
        '0'..='9' if text[name.len()..].starts_with('\'') => name.len() + 1,
        _ if ["R", "LR", "uR", "UR", "u8R"].contains(&name)
            && text[name.len()..].starts_with('"') =>
        {
            let delimiter = text[name.len() + 1..].split('(').next().unwrap_or("");
            through(name.len() + 1, &format!("){delimiter}\""))
        }
        _ => name.len().max(first.len_utf8()),
    }
}
