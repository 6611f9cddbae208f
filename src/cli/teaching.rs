//! What `prob` adds for `--working` and for `--answer`.

use super::arguments::ProbArguments;
use crate::dice::Entry;
use crate::error::Result;
use crate::explain::working::{NO_SHORT_WAY, Signs, Working, WorkingLine};
use crate::guess::{AnswerKey, Marking};
use crate::progress::Progress;
use crate::report::{JsonField, Value};

/// Longer words are not waited for by the column of arithmetic.
const WIDEST_WORDS: usize = 56;

pub(super) struct Teaching {
    /// If it was asked for: the working, unless there is no short way.
    working: Option<Option<Working>>,
    mark: Option<Marking>,
}

impl Teaching {
    pub fn of(entry: &Entry, arguments: &ProbArguments, progress: &Progress) -> Result<Self> {
        let mark = |typed: &String| {
            let key = AnswerKey::of(entry, progress)?;
            Ok(key.mark(&key.read(typed)?))
        };
        let mark: Option<Result<Marking>> = arguments.answer.as_ref().map(mark);
        Ok(Self {
            mark: mark.transpose().map_err(|it| it.within("--answer"))?,
            working: arguments
                .working
                .then(|| Working::of(entry, progress))
                .transpose()?,
        })
    }

    pub fn fields(&self) -> Vec<JsonField> {
        let object = |line: &WorkingLine| {
            let arithmetic = line
                .arithmetic
                .as_ref()
                .map(|it| it.written(Signs::Programs));
            Value::Object(vec![
                ("words", Value::text(&line.words)),
                ("arithmetic", arithmetic.map_or(Value::Missing, Value::Text)),
                ("value", line.value().map_or(Value::Missing, Value::text)),
            ])
        };
        let lines = |working: &Working| Value::Several(working.lines.iter().map(object).collect());
        let mut fields = Vec::from_iter(
            self.working
                .as_ref()
                .map(|it| ("working", it.as_ref().map_or(Value::Missing, lines))),
        );
        if let Some(mark) = &self.mark {
            fields.extend([
                ("correct", Value::Flag(mark.is_correct)),
                (
                    "mistakes",
                    Value::List(mark.mistakes.iter().map(Value::text).collect()),
                ),
                ("feedback", Value::text(&mark.feedback)),
            ]);
        }
        fields
    }

    pub fn lines(&self) -> Vec<String> {
        let working = self
            .working
            .as_ref()
            .map(|it| it.as_ref().map_or(vec![NO_SHORT_WAY.into()], in_columns));
        let feedback = self.mark.as_ref().map(|it| vec![it.feedback.clone()]);
        let paragraphs = feedback.into_iter().chain(working);
        paragraphs
            .flat_map(|it| [String::new()].into_iter().chain(it))
            .collect()
    }
}

fn in_columns(working: &Working) -> Vec<String> {
    let width = working.width_of_words(WIDEST_WORDS);
    let line = |line: &WorkingLine| match (line.lead(), line.worked(Signs::Typed)) {
        (words, None) => words,
        (words, Some(sum)) => format!("{words:width$}  {sum}"),
    };
    working.lines.iter().map(line).collect()
}
