//! What placeholders such as `{sum = 7}` and `{mean}` stand for, worked out from a step's scene.

use super::calculator::Calculator;
use crate::dice::{Dice, Event, Question, Target};
use crate::distribution::Summary;
use crate::error::{Error, Result};
use crate::experiment::{Fit, Tally};
use crate::explain::Addends;
use crate::explain::methods::Method;
use crate::number::digits::{in_full, percent, readable};
use crate::number::{Probability, estimate};
use crate::report::experiment::expected;
use crate::scene::Scene;
use crate::text::grouped;

/// In characters. A longer count is rounded, and a longer fraction left out.
const LONGEST_NUMBER: usize = 24;
/// A placeholder with one of these is a question.
const COMPARISON_SIGNS: [char; 6] = ['=', '<', '>', '≤', '≥', '≠'];
const KNOWN_PLACEHOLDERS: &str = "\
    write a question such as {sum = 7} or {count sum >= 10}, or one of dice, words, total, sums, \
    lowest, highest, mean, variance, sd, mode, median, middle, normal-error, calls, additions, \
    rolls, chi-square, p-value, how-often; {{ is a plain brace";

/// Works out the placeholders of one step.
pub(super) struct StepFigures<'step, 'lesson> {
    pub calculator: &'step mut Calculator<'lesson>,
    pub scene: &'step Scene,
    pub tally: Option<&'step Tally>,
}

/// How often an event came up, beside its probability.
struct Observation {
    times: u64,
    rolls: u64,
    chance: Probability,
}

struct TestOutcome {
    chi_square: f64,
    p_value: f64,
}

impl StepFigures<'_, '_> {
    pub fn figure_for(&mut self, placeholder: &str) -> Result<String> {
        let (name, rest) = placeholder.split_once(' ').unwrap_or((placeholder, ""));
        if let Some(notation) = rest.strip_prefix("of ") {
            let dice = self.expand(notation).parse()?;
            return self.statistic(name, &dice);
        }
        if !placeholder.contains(COMPARISON_SIGNS) {
            return self.statistic(placeholder, &self.scene.dice);
        }

        Ok(match name {
            "observed" => grouped(self.observe(name, rest)?.times),
            "share" => self.observe(name, rest)?.share(),
            "expected" => self.observe(name, rest)?.expected(),
            "gap" => self.observe(name, rest)?.gap(),
            "count" => readable(self.chance(rest)?.count(), LONGEST_NUMBER),
            "fraction" => fraction_if_short(&self.chance(rest)?),
            "percent" => self.chance(rest)?.percent(),
            _ => fraction_and_percent(&self.chance(placeholder)?),
        })
    }

    /// In `notation`, `sum` stands for the step's dice, and `other` for those that it compares.
    fn expand(&self, notation: &str) -> String {
        let notation = notation.replace("sum", &format!("({})", self.scene.dice));
        match &self.scene.pinned {
            Some(other) => notation.replace("other", &format!("({other})")),
            None => notation,
        }
    }

    fn chance(&mut self, question: &str) -> Result<Probability> {
        let question: Question = self.expand(question).parse()?;
        self.calculator.answer(&question)
    }

    /// `name` is the placeholder's first word.
    fn observe(&mut self, name: &str, question: &str) -> Result<Observation> {
        let question: Question = self.expand(question).parse()?;
        let tally = self.tally()?;
        let Some(event) = event_about(&self.scene.dice, &question) else {
            return Err(Error::refused(
                "only the step's own dice were rolled",
                format!("write for example {{{name} sum = 7}}"),
            ));
        };

        let times = tally.count(event);
        let rolls = tally.rolls();
        let summary = self.calculator.summary(&self.scene.dice)?;
        Ok(Observation {
            times,
            rolls,
            chance: summary.distribution.chance(event),
        })
    }

    fn statistic(&mut self, name: &str, dice: &Dice) -> Result<String> {
        let summary = self.calculator.summary(dice)?;
        let table = summary.table();
        Ok(match name {
            "dice" => dice.to_string(),
            "words" => dice.in_words(),
            "total" => readable(table.total(), LONGEST_NUMBER),
            "sums" => grouped(table.len()),
            "lowest" => table.lowest().to_string(),
            "highest" => table.highest().to_string(),
            "mean" => summary.mean.text.clone(),
            "variance" => summary.distribution.moments.variance.to_string(),
            "sd" => summary.sd.text.clone(),
            "mode" => summary.modes_in_words(),
            "median" => summary.median.to_string(),
            "middle" => summary.middle_in_words(),
            "normal-error" => normal_error(&summary)?,
            "calls" => steps_taken(Method::Recursion, dice)?,
            "additions" => steps_taken(Method::Rolling, dice)?,
            "rolls" => grouped(self.tally()?.rolls()),
            "chi-square" => format!("{:.2}", self.test(&summary)?.chi_square),
            "p-value" => estimate(self.test(&summary)?.p_value, 2),
            "how-often" => Fit::how_often(self.test(&summary)?.p_value),
            _ => {
                let cause = "this placeholder is unknown";
                return Err(Error::refused(cause, KNOWN_PLACEHOLDERS));
            }
        })
    }

    fn test(&self, summary: &Summary) -> Result<TestOutcome> {
        if summary.dice != self.scene.dice {
            return Err(Error::refused(
                "only the step's own dice were rolled",
                "leave out the \"of\"",
            ));
        }

        let fit = Fit::of(summary.table(), self.tally()?);
        let Fit::Tested {
            chi_square,
            p_value,
            ..
        } = fit
        else {
            return Err(Error::refused("these rolls allow no test", fit.verdict()));
        };
        Ok(TestOutcome {
            chi_square,
            p_value,
        })
    }

    fn tally(&self) -> Result<&Tally> {
        self.tally.ok_or_else(|| {
            Error::refused(
                "this placeholder needs rolls",
                "give the step rolls = 100, or a tally",
            )
        })
    }
}

impl Observation {
    fn share(&self) -> String {
        percent(&self.times.into(), &self.rolls.into())
    }

    fn expected(&self) -> String {
        let text = expected(self.chance.count(), self.chance.total(), self.rolls, 1);
        without_zero_decimal(&text)
    }

    /// How far the observed count is from the expected one.
    fn gap(&self) -> String {
        // Both are multiplied by the total, to keep them whole.
        let total = self.chance.total();
        let seen = total * self.times;
        let due = self.chance.count() * self.rolls;
        let gap = if seen > due { seen - due } else { due - seen };

        without_zero_decimal(&expected(&gap, total, 1, 1))
    }
}

/// The event that `question` asks about, if it is about the sum of `dice`, however bracketed.
fn event_about(dice: &Dice, question: &Question) -> Option<Event> {
    let asked = &question.dice;
    let same_dice = asked.pools() == dice.pools() && asked.constant() == dice.constant();
    match question.target {
        Target::Sums(event) if same_dice => Some(event),
        _ => None,
    }
}

fn has_short_fraction(chance: &Probability) -> bool {
    in_full(chance.total(), LONGEST_NUMBER).is_some()
}

fn fraction_if_short(chance: &Probability) -> String {
    if has_short_fraction(chance) {
        chance.to_string()
    } else {
        chance.percent()
    }
}

fn fraction_and_percent(chance: &Probability) -> String {
    if has_short_fraction(chance) {
        format!("{chance} {}", chance.signed_percent())
    } else {
        chance.percent()
    }
}

fn without_zero_decimal(number: &str) -> String {
    number.strip_suffix(".0").unwrap_or(number).to_owned()
}

fn normal_error(summary: &Summary) -> Result<String> {
    summary.normal_error().ok_or_else(|| {
        Error::refused(
            "these dice have no normal curve",
            "use dice with more than one possible sum",
        )
    })
}

fn steps_taken(method: Method, dice: &Dice) -> Result<String> {
    let cost = method.predicted_cost(&Addends::of(dice)?);
    Ok(readable(&cost.steps, LONGEST_NUMBER))
}
