//! The one error type, which serves the prompt, the command line and the library alike.

use std::fmt;
use std::io;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::text::{joined, printable};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Characters echoed on each side of a mistake, so that long input is never printed whole.
const CONTEXT: usize = 30;

/// The most characters that get a caret.
const LONGEST_MARK: usize = 2 * CONTEXT;

const USE_FEWER: &str = "use fewer dice or rolls, or smaller numbers";

/// Why some input was refused, and what to do about it.
///
/// ```
/// let error = "2d6kh3".parse::<dicesum::Dice>().unwrap_err();
/// assert!(error.to_string().starts_with("2 dice are rolled, so 3 cannot be kept"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Boxed, so that a `Result` stays small.
    details: Box<Details>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: Kind,
    /// What is wrong.
    cause: String,
    /// What to do about it.
    cure: String,
    place: Option<Place>,
    /// Whole texts that may have been meant. None is shown until it has become an offer.
    drafts: Vec<String>,
    /// The same for the text at `place` alone.
    replacements: Vec<String>,
    offers: Vec<Offer>,
}

/// A whole question to ask in the place of one that was refused. It is known to work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    pub question: String,
    /// In words.
    pub reading: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Refused,
    /// Text with more than one reading.
    Doubtful,
    /// Work that would pass a limit.
    Limit,
    Cancelled,
    /// A file that cannot be opened or written.
    File,
    /// Whoever read the output has stopped reading.
    ClosedPipe,
}

/// Where in some typed text the mistake lies.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    text: String,
    /// Counted in characters.
    span: Range<usize>,
}

/// Two lines that show a mistake.
struct Echo {
    /// The text around the mistake.
    text: String,
    /// Spaces, then carets that fall under the mistake.
    carets: String,
}

impl Error {
    fn new(kind: Kind, cause: String, cure: String) -> Self {
        let details = Box::new(Details {
            kind,
            cause,
            cure,
            place: None,
            drafts: Vec::new(),
            replacements: Vec::new(),
            offers: Vec::new(),
        });
        Self { details }
    }

    pub(crate) fn refused(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::new(Kind::Refused, cause.into(), cure.into())
    }

    /// Its offers are its cure.
    pub(crate) fn doubtful(cause: impl Into<String>) -> Self {
        Self::new(Kind::Doubtful, cause.into(), "say it in other words".into())
    }

    /// `limit` is such as "1,000,000 dice".
    pub(crate) fn limit(limit: impl fmt::Display) -> Self {
        let cause = format!("these dice pass the limit of {limit}");
        Self::past_limit(cause, USE_FEWER)
    }

    pub(crate) fn past_limit(cause: String, cure: &str) -> Self {
        Self::new(Kind::Limit, cause, cure.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(Kind::Cancelled, "cancelled".into(), String::new())
    }

    /// Points at the characters `span` of `text`.
    pub(crate) fn at(mut self, text: &str, span: Range<usize>) -> Self {
        self.details.place = Some(Place {
            text: text.to_owned(),
            span,
        });
        self
    }

    pub(crate) fn cause(&self) -> &str {
        &self.details.cause
    }

    pub(crate) fn cure(&self) -> &str {
        &self.details.cure
    }
}

/// What may have been meant.
impl Error {
    pub(crate) fn with_drafts(mut self, drafts: impl IntoIterator<Item = String>) -> Self {
        self.details.drafts.extend(drafts);
        self
    }

    pub(crate) fn with_replacements(
        mut self,
        texts: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let texts = texts.into_iter().map(|text| text.to_string());
        self.details.replacements.extend(texts);
        self
    }

    pub(crate) fn drafts(&self) -> Vec<String> {
        let replaced = self.details.place.iter().flat_map(|Place { text, span }| {
            self.details.replacements.iter().map(move |new| {
                let (before, after) = (text.chars().take(span.start), text.chars().skip(span.end));
                before.chain(new.chars()).chain(after).collect()
            })
        });
        replaced.chain(self.details.drafts.clone()).collect()
    }

    pub(crate) fn with_offers(mut self, offers: Vec<Offer>) -> Self {
        if self.kind() == Kind::Doubtful && !offers.is_empty() {
            self.details.cure.clear();
        }
        self.details.offers = offers;
        self
    }

    /// The text that has more than one reading, if that is what is wrong.
    pub(crate) fn doubtful_text(&self) -> Option<&str> {
        let place = self.details.place.as_ref()?;
        (self.kind() == Kind::Doubtful).then_some(&place.text)
    }

    pub(crate) fn offers(&self) -> &[Offer] {
        &self.details.offers
    }

    pub(crate) fn with_cure(mut self, cure: impl Into<String>) -> Self {
        self.details.cure = cure.into();
        self
    }

    /// For a limit. A cure that is more than the usual advice stays, behind the new one.
    pub(crate) fn with_first_cure(self, cure: String) -> Self {
        match self.cure() {
            USE_FEWER => self.with_cure(cure),
            other => {
                let both = format!("{cure}, or {other}");
                self.with_cure(both)
            }
        }
    }

    /// With some more words on its cause.
    pub(crate) fn adding(mut self, words: &str) -> Self {
        self.details.cause += words;
        self
    }
}

/// Files, exit codes and the prompt.
impl Error {
    pub(crate) fn file(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::new(Kind::File, cause.into(), cure.into())
    }

    /// A failure to write results.
    pub(crate) fn output(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::BrokenPipe => Kind::ClosedPipe,
            _ => Kind::File,
        };

        Self::new(
            kind,
            format!("cannot write the output: {error}"),
            "check that there is room for it, or send it elsewhere".into(),
        )
    }

    /// Says first where the fault lies: a file, a line, a flag.
    pub(crate) fn within(mut self, origin: impl fmt::Display) -> Self {
        self.details.cause = format!("{origin}: {}", self.cause());
        self
    }

    pub(crate) fn kind(&self) -> Kind {
        self.details.kind
    }

    pub(crate) fn span(&self) -> Option<Range<usize>> {
        let place = self.details.place.as_ref()?;
        Some(place.span.clone())
    }

    /// Cause and cure, without the echo and its caret.
    pub(crate) fn one_line(&self) -> String {
        let cause = self.cause();
        let cure = match self.offers() {
            offers if self.cure().is_empty() => format!(
                "try {}",
                joined(offers.iter().map(|it| &it.question), ", or ")
            ),
            _ => self.cure().replace('\n', " "),
        };
        printable(&format!("{cause}; {cure}"))
    }
}

impl Place {
    fn echo(&self) -> Echo {
        let characters: Vec<char> = self.text.chars().collect();
        let length = characters.len();

        // A span may point past the end, at something that is missing.
        let mark_start = self.span.start.min(length);
        let span_end = self.span.end.clamp(mark_start, length);
        let mark_end = span_end.min(mark_start + LONGEST_MARK);
        let marked = printable_piece(&characters[mark_start..mark_end]);

        let echo_start = mark_start.saturating_sub(CONTEXT);
        let mut before = printable_piece(&characters[echo_start..mark_start]);
        if echo_start > 0 {
            before.insert_str(0, "...");
        }

        let echo_end = (mark_end + CONTEXT).min(length);
        let mut after = printable_piece(&characters[mark_end..echo_end]);
        if echo_end < length {
            after.push_str("...");
        }

        let indent = " ".repeat(before.width());
        let carets = "^".repeat(marked.width().max(1));
        Echo {
            text: format!("{before}{marked}{after}"),
            carets: format!("{indent}{carets}"),
        }
    }
}

fn printable_piece(characters: &[char]) -> String {
    let piece: String = characters.iter().collect();
    printable(&piece)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(self.cause()))?;

        if let Some(place) = &self.details.place {
            let Echo { text, carets } = place.echo();
            let marked = format!("{carets} {}", printable(self.cure()));
            write!(f, "\n  {text}\n  {}", marked.trim_end())?;
        } else {
            for line in self.cure().lines() {
                write!(f, "\n  {}", printable(line))?;
            }
        }
        for Offer { question, reading } in self.offers() {
            write!(
                f,
                "\n  try: {}\n       {}",
                printable(question),
                printable(reading)
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
