//! Cutting a text down without knowing its format.
//!
//! The text is taken as lines of words. Runs of lines, words and characters are removed, long
//! runs first, and numbers are lowered. An input usually states how many items follow, so each
//! removal is also tried with a likely count lowered to match. The caller rejects what is invalid.

use super::shape::{self, Lines, Place};
use std::ops::Range;

/// Shows `accept` ever smaller texts, each made from the last that it accepted, until none is
/// left to try or it returns an error.
pub fn minimise<E>(text: &str, accept: &mut dyn FnMut(&str) -> Result<bool, E>) -> Result<(), E> {
    let lines = shape::split(text);
    let mut cutter = Cutter { lines, accept };
    loop {
        let before = cutter.lines.clone();
        cutter.cut_runs(Vec::len, Cutter::cut_lines)?;
        for line in 0..cutter.lines.len() {
            cutter.cut_runs(
                |lines| lines[line].len(),
                |cutter, run| cutter.cut_words(line, run),
            )?;
        }
        for line in 0..cutter.lines.len() {
            for word in 0..cutter.lines[line].len() {
                cutter.lower_number((line, word))?;
                if !cutter.lines[line][word].is_ascii() {
                    continue;
                }
                cutter.cut_runs(
                    |lines| lines[line][word].len(),
                    |cutter, run| cutter.cut_characters((line, word), run),
                )?;
            }
        }
        if cutter.lines == before {
            return Ok(());
        }
    }
}

/// A method that returns a `bool` says whether a smaller text was accepted.
struct Cutter<'a, E> {
    lines: Lines,
    accept: &'a mut dyn FnMut(&str) -> Result<bool, E>,
}

impl<E> Cutter<'_, E> {
    /// Calls `cut` on ever shorter runs of a sequence, from its end to its start.
    fn cut_runs(
        &mut self,
        length: impl Fn(&Lines) -> usize,
        cut: impl Fn(&mut Self, Range<usize>) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut width = length(&self.lines);
        while width > 0 {
            let mut end = length(&self.lines);
            while end >= width {
                // Short runs are tried at every place, since items may come in twos or threes.
                let is_cut = cut(self, end - width..end)?;
                end -= if is_cut || width > 3 { width } else { 1 };
            }
            width = if width > 4 {
                (width / 2).max(3)
            } else {
                width - 1
            };
        }
        Ok(())
    }

    fn cut_lines(&mut self, run: Range<usize>) -> Result<bool, E> {
        // A count stands early in the first line, or just above a block of lines alike.
        let lines = &self.lines;
        let heading = (1..run.start).rfind(|&line| lines[line].len() != lines[run.start].len());
        let headings = (run.start > 0).then_some(0).into_iter().chain(heading);
        let places =
            headings.flat_map(|line| (0..lines[line].len().min(4)).map(move |word| (line, word)));
        let is_count = |place: &Place| {
            self.number(*place)
                .is_some_and(|value| value <= lines.len())
        };
        let counts: Vec<Place> = places.filter(is_count).collect();

        let cut = |lines: &mut Lines| drop(lines.drain(run.clone()));
        // The first number may count cases that take several lines each.
        let may_be_one_case = run.len() > 1 && counts.first() == Some(&(0, 0));
        Ok(self.try_cut(&counts, run.len(), cut)?
            || (may_be_one_case && self.try_counted_cut((0, 0), 1, cut)?))
    }

    /// First cuts the same columns from the next lines of that length too: a matrix, or arrays
    /// that belong together.
    fn cut_words(&mut self, line: usize, run: Range<usize>) -> Result<bool, E> {
        let length = self.lines[line].len();
        let mut counts = self.counts_of(length, (line, 0));
        if run.start > 0 && self.number((line, 0)) == Some(length - 1) {
            counts.insert(0, (line, 0));
        }
        let alike = shape::block(&self.lines, line).end - line;
        let mut cut = |block: Range<usize>| {
            self.try_cut(&counts, run.len(), |lines| {
                for words in &mut lines[block.clone()] {
                    words.drain(run.clone());
                }
            })
        };
        Ok((alike > 1 && cut(line..line + alike)?) || cut(line..line + 1)?)
    }

    /// As [`Self::cut_words`], for an ASCII string, or for a grid with a row in each line.
    fn cut_characters(&mut self, (line, word): Place, run: Range<usize>) -> Result<bool, E> {
        let length = self.lines[line][word].len();
        let is_alike = |text: &String| text.is_ascii() && text.len() == length;
        let alike = self.lines[line..]
            .iter()
            .take_while(|words| words.get(word).is_some_and(is_alike))
            .count();
        if run.len() == length {
            return Ok(false);
        }
        let counts = self.counts_of(length, (line, word));
        let mut cut = |block: Range<usize>| {
            self.try_cut(&counts, run.len(), |lines| {
                for words in &mut lines[block.clone()] {
                    words[word].replace_range(run.clone(), "");
                }
            })
        };
        Ok((alike > 1 && !counts.is_empty() && cut(line..line + alike)?) || cut(line..line + 1)?)
    }

    /// Moves an integer towards 0, in ever shorter steps.
    fn lower_number(&mut self, (line, word): Place) -> Result<(), E> {
        let Some(mut value) = shape::integer(&self.lines[line][word]) else {
            return Ok(());
        };
        let mut offer = |value: i128| {
            let mut lines = self.lines.clone();
            lines[line][word] = value.to_string();
            self.offer(lines)
        };
        if value == 0 || offer(0)? || (value.unsigned_abs() > 1 && offer(value.signum())?) {
            return Ok(());
        }
        let mut step = value / 2;
        while step != 0 {
            if step.unsigned_abs() < value.unsigned_abs() && offer(value - step)? {
                value -= step;
            }
            step /= 2;
        }
        Ok(())
    }

    /// Offers the cut with each of `counts` lowered by `removed`, then on its own. The counts
    /// come before what is cut.
    fn try_cut(
        &mut self,
        counts: &[Place],
        removed: usize,
        cut: impl Fn(&mut Lines),
    ) -> Result<bool, E> {
        for &count in counts {
            if self.try_counted_cut(count, removed, &cut)? {
                return Ok(true);
            }
        }
        let mut lines = self.lines.clone();
        cut(&mut lines);
        self.offer(lines)
    }

    fn try_counted_cut(
        &mut self,
        count: Place,
        removed: usize,
        cut: impl Fn(&mut Lines),
    ) -> Result<bool, E> {
        let Some(left) = self
            .number(count)
            .and_then(|count| count.checked_sub(removed))
        else {
            return Ok(false);
        };
        let mut lines = self.lines.clone();
        lines[count.0][count.1] = left.to_string();
        cut(&mut lines);
        self.offer(lines)
    }

    fn offer(&mut self, lines: Lines) -> Result<bool, E> {
        let is_accepted = (self.accept)(&shape::join(&lines))?;
        if is_accepted {
            self.lines = lines;
        }
        Ok(is_accepted)
    }

    /// The nearest word before `end` that reads as `length`, then the first two that do.
    fn counts_of(&self, length: usize, end: Place) -> Vec<Place> {
        let places =
            (0..=end.0).flat_map(|line| (0..self.lines[line].len()).map(move |word| (line, word)));
        let mut counts = places.filter(|&place| place < end && self.number(place) == Some(length));
        let nearest = counts.next_back();
        nearest.into_iter().chain(counts.take(2)).collect()
    }

    fn number(&self, (line, word): Place) -> Option<usize> {
        self.lines[line][word].parse().ok()
    }
}

#[cfg(test)]
mod tests;
