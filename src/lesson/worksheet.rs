//! A lesson on paper: the questions with room to answer, then the answer key.

use std::io::Write;

use super::{Lesson, Step};
use crate::dice::{Comparison, Dice, Event};
use crate::distribution::{Distribution, Duel};
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::number::digits::in_full;
use crate::progress::Progress;
use crate::report::markdown::escaped;
use crate::text::joined;

const ANSWER_LINES: usize = 3;
const ANSWER_LINE_LENGTH: usize = 70;
const NAME_LINE_LENGTH: usize = 30;
/// In digits of the total.
const LONGEST_FRACTION: usize = 40;
/// In different sums.
const LONGEST_TALLY: usize = 40;

impl Lesson {
    pub fn write_worksheet(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let mut paragraphs = vec![
            format!("# {}", escaped(&self.title)),
            format!("Name: {}", line_to_write_on(NAME_LINE_LENGTH)),
        ];
        for (number, step) in (1..).zip(&self.steps) {
            paragraphs.push(format!("## Step {number}"));
            paragraphs.extend(step.question_paragraphs());
        }

        paragraphs.push("---".into());
        paragraphs.push("## Answer key".into());
        for (number, step) in (1..).zip(&self.steps) {
            paragraphs.push(format!("### Step {number}"));
            paragraphs.push(escaped(&step.explain));
            for answer in step.exact_answers(progress)? {
                paragraphs.push(escaped(&answer));
            }
        }

        writeln!(out, "{}", paragraphs.join("\n\n")).map_err(Error::output)
    }
}

impl Step {
    fn question_paragraphs(&self) -> Vec<String> {
        let setting = escaped(&self.setting());
        let blank_line = line_to_write_on(ANSWER_LINE_LENGTH);
        let Some(ask) = &self.ask else {
            // Its explanation could give away the answers to other steps.
            return vec![setting, "Watch, and note what you see.".into(), blank_line];
        };

        let mut paragraphs = vec![setting, escaped(ask)];
        paragraphs.extend(vec![blank_line; ANSWER_LINES]);
        paragraphs
    }

    /// What the screen would show of the dice, and of a tally.
    fn setting(&self) -> String {
        let dice = described(&self.scene.dice);
        let mut setting = match &self.scene.pinned {
            Some(other) => format!("Dice: {dice} against {}.", described(other)),
            None => format!("Dice: {dice}."),
        };

        if let Some(tally) = self.real_or_simulated_rolls()
            && tally.different_sums() <= LONGEST_TALLY
        {
            let counts = tally.counts().map(|(sum, count)| format!("{sum}: {count}"));
            setting += &format!(" How often each sum came up: {}.", joined(counts, ", "));
        }
        setting
    }

    /// The probabilities that the screen would show for the selection and the comparison.
    fn exact_answers(&self, progress: &Progress) -> Result<Vec<String>> {
        let dice = &self.scene.dice;
        let mut answers = Vec::new();

        if let Some(event) = self.selected_event() {
            let chance = Distribution::compute(dice, progress)?.chance(event);
            answers.push(statement(&event.to_string(), &chance));
        }

        if let Some(other) = &self.scene.pinned {
            let duel = Duel::of(dice, other, progress)?;
            for comparison in [Comparison::Greater, Comparison::Equal, Comparison::Less] {
                let claim = format!("{dice} {comparison} {other}");
                answers.push(statement(&claim, &duel.chance(comparison)));
            }
        }
        Ok(answers)
    }

    /// A single selected sum means what the bars show: exactly, at most or at least that sum.
    fn selected_event(&self) -> Option<Event> {
        let asked = self.scene.selection.asked?;
        let is_single_sum = asked == Event::exactly(asked.low);
        if is_single_sum {
            return Some(self.scene.mode.event(asked.low..=asked.high));
        }
        Some(asked)
    }
}

fn described(dice: &Dice) -> String {
    format!("{dice} ({})", dice.in_words())
}

/// `P(sum = 7) = 1/6 ≈ 16.67%`.
fn statement(claim: &str, chance: &Probability) -> String {
    let percent = chance.signed_percent();
    let has_short_fraction = in_full(chance.total(), LONGEST_FRACTION).is_some();
    if has_short_fraction {
        format!("P({claim}) = {chance} {percent}")
    } else {
        format!("P({claim}) {percent}")
    }
}

fn line_to_write_on(length: usize) -> String {
    "\\_".repeat(length)
}
