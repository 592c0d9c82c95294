//! Text files as editors and shells really save them.
//!
//! To *tidy* a file is to turn it into UTF-8 with no byte-order mark, no final Ctrl-Z, LF
//! line ends and plain spaces for non-breaking ones.

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

const CTRL_Z: u8 = 0x1a;
pub const LARGEST_SETTINGS_FILE: u64 = 1 << 20;

/// Whether `path` starts with a byte-order mark or ends with Ctrl-Z.
pub fn has_marks(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let (mut start, mut last) = ([0; 3], [0]);
    file.read_at(&mut start, 0)?;
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    let marked = matches!(
        start,
        [0xef, 0xbb, 0xbf] | [0xff, 0xfe, _] | [0xfe, 0xff, _]
    );
    Ok(marked || last == [CTRL_Z])
}

/// Whether tidying might change `path`.
pub fn may_be_untidy(path: &Path) -> io::Result<bool> {
    let (mut file, mut block) = (File::open(path)?, vec![0; 64 << 10]);
    loop {
        match file.read(&mut block)? {
            0 => return has_marks(path),
            read if memchr::memchr2(b'\r', 0xa0, &block[..read]).is_some() => return Ok(true),
            _ => {}
        }
    }
}

/// Writes the tidy form of the file `from` to `to`, in constant memory.
pub fn tidy_copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut sink = BufWriter::new(File::create(to)?);
    tidy(File::open(from)?, &mut sink)?;
    sink.flush()
}

fn tidy(source: impl Read, sink: &mut impl Write) -> io::Result<()> {
    let mut options = DecodeReaderBytesBuilder::new();
    let decoded = options.utf8_passthru(true).strip_bom(true).build(source);
    // The meaning of these bytes depends on the one that follows.
    let mut held = None;
    for byte in io::BufReader::new(decoded).bytes() {
        let byte = byte?;
        match (held.take(), byte) {
            (Some(0xc2), 0xa0) => {
                sink.write_all(b" ")?;
                continue;
            }
            (None, _) | (Some(b'\r'), b'\n') => {}
            (Some(b'\r'), _) => sink.write_all(b"\n")?,
            (Some(other), _) => sink.write_all(&[other])?,
        }
        match byte {
            b'\r' | 0xc2 | CTRL_Z => held = Some(byte),
            _ => sink.write_all(&[byte])?,
        }
    }
    match held {
        None | Some(CTRL_Z) => Ok(()),
        Some(b'\r') => sink.write_all(b"\n"),
        Some(other) => sink.write_all(&[other]),
    }
}

fn read_bytes(path: &Path, largest_bytes: u64) -> Result<Vec<u8>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let metadata = path.metadata().with_context(cannot_read)?;
    ensure!(metadata.is_file(), "{} is not a file", path.display());
    ensure!(
        metadata.len() <= largest_bytes,
        "{} is larger than the limit of {largest_bytes} bytes",
        path.display()
    );
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| tidy(file, &mut bytes))
        .with_context(cannot_read)?;
    Ok(bytes)
}

/// As [`read`], for other people's settings, whose comments and titles may be in any encoding.
pub fn read_lossy(path: &Path, largest_bytes: u64) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_bytes(path, largest_bytes)?).into_owned())
}

/// Reads a small text file, tidied.
pub fn read(path: &Path, largest_bytes: u64) -> Result<String> {
    String::from_utf8(read_bytes(path, largest_bytes)?).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!(
            "{}, line {line}: the text is not UTF-8 or UTF-16",
            path.display()
        )
    })
}

/// Reads a TOML file whose key `format` may be at most `newest_format`. An error names the
/// file and the line.
pub fn read_toml<T: DeserializeOwned>(path: &Path, newest_format: i64) -> Result<T> {
    let text = read(path, LARGEST_SETTINGS_FILE)?;
    let located = |error: toml::de::Error| {
        let line = line_at(text.as_bytes(), error.span().map_or(0, |span| span.start));
        let cause = error.message().trim().replace('\n', "; ");
        let cause = cause.replace("expected f64", "expected a number, with no quotes or unit");
        anyhow!("{}, line {line}: {cause}", path.display())
    };
    // The version comes first, since a newer file may have keys that this judge lacks.
    let table: toml::Table = toml::from_str(&text).map_err(located)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(format) if format > newest_format => bail!(
            "{} has format {format}, and this judge reads up to {newest_format}: \
             install a newer judge",
            path.display()
        ),
        _ => toml::from_str(&text).map_err(located),
    }
}

/// The line of a byte offset that [`read_toml`] reported for `path`.
pub fn line_in_settings(path: &Path, offset: usize) -> Result<usize> {
    Ok(line_at(
        read(path, LARGEST_SETTINGS_FILE)?.as_bytes(),
        offset,
    ))
}

fn line_at(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}
