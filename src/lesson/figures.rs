//! What placeholders such as `{sum = 7}` and `{mean}` stand for, worked out from a step's scene.

use super::calculator::Calculator;
use super::doubts::Choices;
use super::text::ABOUT;
use crate::dice::{Dice, Question, SumRange, Target, is_known_word};
use crate::distribution::{End, Source, Summary};
use crate::error::{Error, Result};
use crate::experiment::{Effort, Fit, Tally, Test};
use crate::explain::Addends;
use crate::explain::methods::Method;
use crate::number::digits::{in_full, percent, readable};
use crate::number::{Chance, Count, Decimal, Probability, estimate};
use crate::report::experiment::expected;
use crate::scene::Scene;
use crate::text::grouped;

/// In characters. A longer count is rounded, and a longer fraction left out.
const LONGEST_NUMBER: usize = 24;
const STATISTICS: [&str; 19] = [
    "dice",
    "words",
    "total",
    "sums",
    "lowest",
    "highest",
    "mean",
    "variance",
    "sd",
    "mode",
    "median",
    "middle",
    "normal-error",
    "calls",
    "additions",
    "rolls",
    "chi-square",
    "p-value",
    "how-often",
];

/// Works out the placeholders of one step.
pub(super) struct StepFigures<'step, 'lesson> {
    pub calculator: &'step mut Calculator<'lesson>,
    pub scene: &'step Scene,
    pub choices: &'step Choices,
    pub tally: Option<&'step Tally>,
}

/// How often an event came up, beside its probability.
struct Observation {
    times: u64,
    rolls: u64,
    chance: Chance,
}

impl StepFigures<'_, '_> {
    pub fn figure_for(&mut self, placeholder: &str) -> Result<String> {
        let (name, rest) = placeholder.split_once(' ').unwrap_or((placeholder, ""));
        if STATISTICS.contains(&name) && rest.is_empty() {
            return self.statistic(name, &self.scene.dice);
        }
        if let Some(notation) = rest
            .strip_prefix("of ")
            .filter(|_| STATISTICS.contains(&name))
        {
            let dice = self.dice(notation)?;
            return self.statistic(name, &dice);
        }

        Ok(match name {
            "observed" => grouped(self.observe(name, rest)?.times),
            "share" => self.observe(name, rest)?.share(),
            "expected" => self.observe(name, rest)?.expected(),
            "gap" => self.observe(name, rest)?.gap()?,
            "count" => self.count(rest)?.readable(LONGEST_NUMBER),
            "fraction" => fraction_if_short(&self.chance(rest)?),
            "percent" => self.chance(rest)?.percentage().to_string(),
            _ => match self.chance(placeholder) {
                Ok(chance) => fraction_and_percent(&chance),
                Err(_) if is_meant_as_name(name, rest) => return Err(unknown_placeholder()),
                Err(error) => return Err(error),
            },
        })
    }

    fn chance(&mut self, question: &str) -> Result<Chance> {
        let question = self.question(question)?;
        self.calculator.answer(&question)
    }

    fn count(&mut self, question: &str) -> Result<Count> {
        let question = self.question(question)?;
        self.calculator.count(&question)
    }

    /// `name` is the placeholder's first word.
    fn observe(&mut self, name: &str, question: &str) -> Result<Observation> {
        let question = self.question(question)?;
        if let Some(dice) = self.verdicts_of(&question) {
            let verdicts = self.calculator.simulate(&dice, self.scene)?;
            return Ok(Observation {
                times: verdicts.count(SumRange::exactly(1)),
                rolls: verdicts.rolls(),
                chance: self.calculator.answer(&question)?,
            });
        }

        let tally = self.tally()?;
        let Some(event) = event_about(&self.scene.dice, &question) else {
            return Err(Error::refused(
                "only the step's own dice were rolled, and a tally has only their sums",
                format!("write for example {{{name} sum = 7}}"),
            ));
        };

        let times = tally.count(event);
        let rolls = tally.rolls();
        Ok(Observation {
            times,
            rolls,
            chance: self.calculator.answer(&question)?,
        })
    }

    /// Dice that say yes or no to a question which the step's tally cannot answer. The same seed
    /// throws the same faces, whatever is asked of them.
    fn verdicts_of(&self, question: &Question) -> Option<Dice> {
        let asked = &question.dice;
        let is_same_roll = asked.without_value() == self.scene.dice.without_value();
        if !is_same_roll || self.scene.rolls == 0 {
            return None;
        }

        let events = match &question.target {
            Target::Events(events) => (**events).clone(),
            Target::Sums(range) if *asked != self.scene.dice => asked.events_of(*range),
            Target::Sums(_) | Target::Rival(..) => return None,
        };
        asked.asking(events.as_value()).ok()
    }

    fn statistic(&mut self, name: &str, dice: &Dice) -> Result<String> {
        let summary = self.calculator.summary(dice)?;
        let (table, moments) = (summary.table(), summary.moments());
        if ["mean", "variance", "sd", "median", "middle"].contains(&name) {
            dice.check_has_numbers()?;
        }
        Ok(match name {
            "total" | "sums" | "lowest" | "highest" if has_none(name, table) => {
                let cause = "these dice have no end, and so no such number";
                return Err(Error::refused(cause, "use {mean}, {median} or a chance"));
            }
            "dice" => dice.to_string(),
            "words" => dice.in_words(),
            "total" => table.all_ways().readable(LONGEST_NUMBER),
            "sums" => grouped(table.len()),
            "lowest" => table.amount(table.lowest()).to_string(),
            "highest" => table.amount(table.highest()).to_string(),
            "mean" => said_to_be_rounded(&summary.mean),
            "variance" => moments.in_full(&moments.variance),
            "sd" => summary.sd.text.clone(),
            "mode" => summary.modes_in_words(),
            "median" => summary.median_in_words(),
            "middle" => summary.middle_in_words(),
            "normal-error" => normal_error(&summary)?,
            "calls" => steps_taken(Method::Recursion, dice)?,
            "additions" => steps_taken(Method::Rolling, dice)?,
            "rolls" => grouped(self.tally()?.rolls()),
            "chi-square" => format!("{:.2}", self.test(&summary, Effort::None)?.chi_square),
            "p-value" => estimate(self.test(&summary, Effort::None)?.p_value, 2),
            "how-often" => self.test(&summary, Effort::Full)?.how_often(),
            _ => return Err(unknown_placeholder()),
        })
    }

    fn test(&self, summary: &Summary, effort: Effort) -> Result<Test> {
        if summary.dice != self.scene.dice {
            return Err(Error::refused(
                "only the step's own dice were rolled",
                "leave out the \"of\"",
            ));
        }

        match Fit::of(summary.table(), self.tally()?, effort) {
            Fit::Tested(test) => Ok(test),
            fit => Err(Error::refused(
                "these rolls allow no test",
                fit.verdict(&summary.dice),
            )),
        }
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
        match self.chance.exact() {
            Some(it) => without_zero_decimal(&expected(it.count(), it.total(), self.rolls, 1)),
            None => self.chance.fixed_times(self.rolls, 1),
        }
    }

    /// How far the observed count is from the expected one.
    fn gap(&self) -> Result<String> {
        let Some(chance) = self.chance.exact() else {
            let cause = "a gap needs exact counts, and these dice are too many for them";
            return Err(Error::refused(cause, "write {observed} beside {expected}"));
        };

        // Both are multiplied by the total, to keep them whole.
        let total = chance.total();
        let seen = total * self.times;
        let due = chance.count() * self.rolls;
        let gap = if seen > due { seen - due } else { due - seen };

        Ok(without_zero_decimal(&expected(&gap, total, 1, 1)))
    }
}

/// Whether a statistic would only describe where an endless table happens to stop.
fn has_none(name: &str, table: &dyn Source) -> bool {
    match table.rest() {
        Some(End::High) => name != "lowest",
        Some(End::Low) => name != "highest",
        None => false,
    }
}

fn is_meant_as_name(first_word: &str, rest: &str) -> bool {
    let is_word = first_word
        .chars()
        .all(|it| it.is_ascii_alphabetic() || it == '-');
    is_word && !is_known_word(first_word) && (rest.is_empty() || rest.starts_with("of "))
}

fn unknown_placeholder() -> Error {
    let cure = format!(
        "write a question such as {{sum = 7}} or {{count doubles}}, or one of {}; {{{{ is a plain brace",
        STATISTICS.join(", ")
    );
    Error::refused("this placeholder is unknown", cure)
}

/// The event that `question` asks about, if it is about the sum of `dice`, however bracketed.
fn event_about(dice: &Dice, question: &Question) -> Option<SumRange> {
    let asked = &question.dice;
    let same_dice = asked.formula() == dice.formula() && asked.asked_value() == dice.asked_value();
    match question.target {
        Target::Sums(event) if same_dice => Some(event),
        _ => None,
    }
}

fn short_fraction(chance: &Chance) -> Option<&Probability> {
    let is_short = |it: &&Probability| in_full(it.total(), LONGEST_NUMBER).is_some();
    chance.exact().filter(is_short)
}

fn fraction_if_short(chance: &Chance) -> String {
    match short_fraction(chance) {
        Some(fraction) => fraction.to_string(),
        None => chance.percentage().to_string(),
    }
}

fn fraction_and_percent(chance: &Chance) -> String {
    match short_fraction(chance) {
        Some(fraction) => format!("{fraction} {}", fraction.signed_percent()),
        None => chance.percentage().to_string(),
    }
}

fn said_to_be_rounded(number: &Decimal) -> String {
    let about = if number.is_exact { "" } else { ABOUT };
    format!("{about}{}", number.text)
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
