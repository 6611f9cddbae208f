//! A lesson on paper: the questions with room to answer, then the answer key.

use std::io::Write;

use super::{Lesson, Step};
use crate::dice::{Comparison, Event};
use crate::distribution::{Distribution, Duel};
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::number::digits::in_full;
use crate::progress::Progress;

use crate::report::markdown::escaped;
use crate::text::joined;

const ANSWER_LINES: usize = 3;
/// In digits of the total.
const LONGEST_FRACTION: usize = 40;
const LONGEST_TALLY: usize = 40;

impl Step {
    /// What the screen would show of the dice, and of a tally.
    fn setting(&self) -> String {
        let dice = [Some(&self.scene.dice), self.scene.pinned.as_ref()]
            .into_iter()
            .flatten();
        let mut setting = format!(
            "Dice: {}.",
            joined(
                dice.map(|dice| format!("{dice} ({})", dice.in_words())),
                " against "
            )
        );
        let tally = self
            .tally
            .as_ref()
            .map(|real| &real.reading.tally)
            .or(self.rolled.as_deref());
        if let Some(tally) = tally.filter(|tally| tally.different_sums() <= LONGEST_TALLY) {
            let counts = tally.counts().map(|(sum, count)| format!("{sum}: {count}"));
            setting += &format!(" How often each sum came up: {}.", joined(counts, ", "));
        }
        escaped(&setting)
    }

    /// The probabilities that the screen would show for the selection and the comparison.
    fn exact_answers(&self, progress: &Progress) -> Result<Vec<String>> {
        let line =
            |claim: String, chance: Probability| match in_full(chance.total(), LONGEST_FRACTION) {
                Some(_) => format!("P({claim}) = {chance} {}", chance.signed_percent()),
                None => format!("P({claim}) {}", chance.signed_percent()),
            };
        let (dice, mut answers) = (&self.scene.dice, Vec::new());
        if let Some(event) = self.scene.selection.asked {
            let event: Event = if event.low == event.high && !event.outside {
                self.scene.mode.event(event.low..=event.high)
            } else {
                event
            };
            answers.push(line(
                event.to_string(),
                Distribution::compute(dice, progress)?.chance(event),
            ));
        }
        if let Some(other) = &self.scene.pinned {
            let duel = Duel::of(dice, other, progress)?;
            answers.extend(
                [Comparison::Greater, Comparison::Equal, Comparison::Less]
                    .map(|sign| line(format!("{dice} {sign} {other}"), duel.chance(sign))),
            );
        }
        Ok(answers)
    }
}

impl Lesson {
    pub fn write_worksheet(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let rule = |length: usize| "\\_".repeat(length);
        let mut questions = vec![
            format!("# {}", escaped(&self.title)),
            format!("Name: {}", rule(30)),
        ];
        let mut key = vec!["## Answer key".to_owned()];
        for (number, step) in (1..).zip(&self.steps) {
            questions.extend([format!("## Step {number}"), step.setting()]);
            key.push(format!("### Step {number}"));
            match &step.ask {
                Some(ask) => questions.extend(
                    [escaped(ask)]
                        .into_iter()
                        .chain(vec![rule(70); ANSWER_LINES]),
                ),
                // Its text could give away the answers to other steps.
                None => questions.extend(["Watch, and note what you see.".to_owned(), rule(70)]),
            }
            key.push(escaped(&step.explain));
            key.extend(
                step.exact_answers(progress)?
                    .iter()
                    .map(|answer| escaped(answer)),
            );
        }
        writeln!(
            out,
            "{}\n\n---\n\n{}",
            questions.join("\n\n"),
            key.join("\n\n")
        )
        .map_err(Error::output)
    }
}
