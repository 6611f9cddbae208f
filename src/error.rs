//! The one error type, which serves the prompt, the command line and the library alike.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Characters echoed on each side of a mistake, so that long input is never printed whole.
const CONTEXT: usize = 30;

/// Why some input was refused, and what to do about it.
///
/// ```
/// let error = "2d6kh3".parse::<dicesum::Dice>().unwrap_err();
/// assert!(error.to_string().starts_with("2 dice are rolled, so 3 cannot be kept"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: Kind,
    cause: String,
    cure: String,
    place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Refused,
    /// A file that cannot be opened or written.
    File,
    /// Whoever read the output has stopped reading.
    ClosedPipe,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    text: String,
    /// Counted in characters.
    span: Range<usize>,
}

impl Error {
    fn new(kind: Kind, cause: String, cure: String) -> Self {
        Self(Box::new(Details {
            kind,
            cause,
            cure,
            place: None,
        }))
    }

    pub(crate) fn refused(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::new(Kind::Refused, cause.into(), cure.into())
    }

    pub(crate) fn file(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::new(Kind::File, cause.into(), cure.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(Kind::Cancelled, "cancelled".into(), String::new())
    }

    /// A failure to write results.
    pub(crate) fn output(error: std::io::Error) -> Self {
        let closed = error.kind() == std::io::ErrorKind::BrokenPipe;
        Self::new(
            if closed { Kind::ClosedPipe } else { Kind::File },
            format!("cannot write the output: {error}"),
            "check that there is room for it, or send it elsewhere".into(),
        )
    }

    /// Points at the characters `span` of `text`.
    pub(crate) fn at(mut self, text: &str, span: Range<usize>) -> Self {
        self.0.place = Some(Place {
            text: text.to_owned(),
            span,
        });
        self
    }

    /// Says first where the fault lies: a file, a line, a flag.
    pub(crate) fn within(mut self, origin: impl fmt::Display) -> Self {
        self.0.cause = format!("{origin}: {}", self.0.cause);
        self
    }

    pub(crate) fn kind(&self) -> Kind {
        self.0.kind
    }

    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    pub(crate) fn cure(&self) -> &str {
        &self.0.cure
    }

    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.0.place.as_ref().map(|place| place.span.clone())
    }

    /// Cause and cure, without the echo and its caret.
    pub(crate) fn one_line(&self) -> String {
        printable(&format!(
            "{}; {}",
            self.cause(),
            self.cure().replace('\n', " ")
        ))
    }
}

impl Place {
    /// The text around the span, and a line of carets that falls under the span.
    fn echo(&self) -> (String, String) {
        let characters: Vec<char> = self.text.chars().collect();
        let start = self.span.start.min(characters.len());
        let end = self
            .span
            .end
            .clamp(start, characters.len())
            .min(start + 2 * CONTEXT);
        let (first, last) = (
            start.saturating_sub(CONTEXT),
            (end + CONTEXT).min(characters.len()),
        );
        let piece = |range: Range<usize>| printable(&characters[range].iter().collect::<String>());
        let before = format!(
            "{}{}",
            if first > 0 { "..." } else { "" },
            piece(first..start)
        );
        let after = format!(
            "{}{}",
            piece(end..last),
            if last < characters.len() { "..." } else { "" }
        );
        let marked = piece(start..end);
        let carets = " ".repeat(before.width()) + &"^".repeat(marked.width().max(1));
        (before + &marked + &after, carets)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(self.cause()))?;
        if let Some(place) = &self.0.place {
            let (echo, carets) = place.echo();
            return write!(f, "\n  {echo}\n  {carets} {}", printable(self.cure()));
        }
        self.cure()
            .lines()
            .try_for_each(|line| write!(f, "\n  {}", printable(line)))
    }
}

impl std::error::Error for Error {}
