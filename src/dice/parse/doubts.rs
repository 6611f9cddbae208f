//! Words that have more than one reading.
//!
//! The text is read again for each way to settle its doubts. Within one reading, doubts of the same
//! kind are settled alike, so that `one 5 and one 6` has two readings and not four.

use std::ops::Range;

use crate::dice::Entry;
use crate::error::{Error, Result};
use crate::text::shortened;

const MOST_READINGS: usize = 256;
const LONGEST_QUOTE: usize = 40;

/// Each with its readings in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// `one 6`, `a pair`: exactly; at least.
    Bound,
    /// `a 6`, `are even`: the faces; the sum.
    FacesOrSum,
    /// `3 and 4`, `6,6`: the faces, or else both tests; either of those sums.
    Numbers,
    /// `sum = 8-1`: a subtraction; a range.
    Hyphen,
    /// `not A or B`: neither; (not A) or B.
    Not,
    /// `A and B or C`: `and` first; `or` first.
    Grouping,
    /// `A, B`: both; either.
    Comma,
    /// `first is odd or prime`, `no 6s or even`: about the same; about the sum.
    Subject,
    /// `sum < 4 or 12`: the same comparison; equal.
    Comparison,
    /// `between 3 and 6`: with the ends; without.
    Ends,
    /// `exactly 3 of a kind`: the rest all different; the rest anything else.
    Rest,
    /// `1 or 2 6s`: so many dice; the first number is a sum.
    Counts,
    /// `at least one 6 in 4 rolls`: sums of 6; dice that show 6; a count of the rolls that have one.
    Rolls,
    /// `a double in 4 rolls`: whether there is one; how many there are.
    Article,
    /// A game with no `else`: the other rolls win nothing; they lose 1. There may be none.
    OtherRolls,
    /// What stands at this position, with `d{even,odd}`: the name; the word of the language.
    Name(usize),
}

#[derive(Default)]
pub(super) struct Doubts {
    /// In the order in which this reading met them.
    met: Vec<Met>,
    /// For each of those. The first reading is taken of any others.
    chosen: Vec<usize>,
}

struct Met {
    doubt: Doubt,
    readings: usize,
    span: Range<usize>,
}

impl Doubts {
    pub fn choose(&mut self, doubt: Doubt, readings: usize, span: Range<usize>) -> usize {
        let known = self.met.iter().position(|it| it.doubt == doubt);
        let index = known.unwrap_or(self.met.len());
        if known.is_none() {
            self.met.push(Met {
                doubt,
                readings,
                span,
            });
        }
        self.chosen.get(index).copied().unwrap_or(0)
    }

    /// Goes on to the next way to settle them, as the wheels of a counter do. `false` after the last.
    fn advance(&mut self) -> bool {
        self.chosen.resize(self.met.len(), 0);
        while let (Some(chosen), Some(met)) = (self.chosen.pop(), self.met.pop()) {
            if chosen + 1 < met.readings {
                self.chosen.push(chosen + 1);
                self.met.clear();
                return true;
            }
        }
        false
    }
}

/// What some text can mean: at least one entry, and no two alike.
pub(crate) struct Readings {
    pub entries: Vec<Entry>,
    /// It points at where they first part, if there are several.
    pub doubt: Option<Error>,
}

impl Readings {
    /// A reading that makes no sense is dropped. If all are, the first one's refusal stands.
    pub(super) fn of(typed: &str, read: impl Fn(&mut Doubts) -> Result<Entry>) -> Result<Self> {
        let mut doubts = Doubts::default();
        let (mut entries, mut doubt, mut refusal) = (Vec::new(), None, None);
        for _ in 0..MOST_READINGS {
            match read(&mut doubts) {
                Ok(entry) if entries.contains(&entry) => {}
                Ok(entry) => {
                    let turned = doubts.met.get(doubts.chosen.len().wrapping_sub(1));
                    let span = turned
                        .filter(|_| !entries.is_empty())
                        .map(|it| it.span.clone());
                    doubt = span.map(|span| doubt_at(typed, span)).or(doubt);
                    entries.push(entry);
                }
                Err(error) => refusal = refusal.or(Some(error)),
            }
            if !doubts.advance() {
                break;
            }
        }
        match refusal {
            Some(refusal) if entries.is_empty() => Err(refusal),
            _ => Ok(Self { entries, doubt }),
        }
    }
}

fn doubt_at(typed: &str, span: Range<usize>) -> Error {
    let words: String = typed.chars().take(span.end).skip(span.start).collect();
    let words = shortened(&words, LONGEST_QUOTE);
    Error::doubtful(format!("\"{words}\" can be read in more than one way")).at(typed, span)
}
