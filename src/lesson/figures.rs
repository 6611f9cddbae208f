//! The placeholders in a lesson's text, such as `{sum = 7}` and `{mean}`, worked out from the step's scene.

use std::collections::HashMap;
use std::sync::Arc;

use crate::dice::{Dice, Event, Question, Target};
use crate::distribution::{Summary, estimated_seconds};
use crate::error::{Error, Result};
use crate::experiment::{Fit, Simulation, Tally, admit_rolls};
use crate::explain::Addends;
use crate::explain::methods::Method;
use crate::number::digits::{in_full, percent, readable};
use crate::progress::Progress;
use crate::report::experiment::expected;
use crate::scene::Scene;
use crate::text::{grouped, shortened};

/// For all the tables and rolls of one lesson.
const MAX_SECONDS: f64 = 10.0;
const LONGEST_NUMBER: usize = 24;
const NAMES: &str = "write a question such as {sum = 7} or {count sum >= 10}, or one of dice, words, total, sums, lowest, highest, mean, variance, \
    sd, mode, median, middle, normal-error, calls, additions, rolls, chi-square, p-value, how-often; {{ is a plain brace";

pub(super) struct Figures<'a> {
    progress: &'a Progress,
    seconds: f64,
    summaries: HashMap<String, Arc<Summary>>,
}

/// What the placeholders of one step speak of.
pub(super) struct Context<'a> {
    pub scene: &'a Scene,
    pub tally: Option<&'a Tally>,
}

impl Context<'_> {
    /// Notation in which `sum` stands for the step's dice, and `other` for those that it compares.
    fn expand(&self, text: &str) -> String {
        let text = text.replace("sum", &format!("({})", self.scene.dice));
        self.scene.pinned.as_ref().map_or(text.clone(), |other| {
            text.replace("other", &format!("({other})"))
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

impl<'a> Figures<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self {
            progress,
            seconds: 0.0,
            summaries: HashMap::new(),
        }
    }

    fn spend(&mut self, seconds: f64) -> Result<()> {
        self.seconds += seconds;
        if self.seconds > MAX_SECONDS {
            return Err(Error::refused(
                format!("the lesson's figures pass the limit of about {MAX_SECONDS} seconds' work"),
                "use fewer dice or rolls, or split the lesson",
            ));
        }
        Ok(())
    }

    pub fn summary(&mut self, dice: &Dice) -> Result<Arc<Summary>> {
        if let Some(known) = self.summaries.get(&dice.to_string()) {
            return Ok(known.clone());
        }
        self.spend(estimated_seconds(dice)?)?;
        let summary = Arc::new(Summary::compute(dice, self.progress)?);
        // Large tables are not hoarded.
        self.summaries
            .retain(|_, known| known.table().bytes() < 1 << 20);
        self.summaries.insert(dice.to_string(), summary.clone());
        Ok(summary)
    }

    /// The rolls that the screen will show.
    pub fn simulate(&mut self, scene: &Scene) -> Result<Arc<Tally>> {
        self.spend(admit_rolls(&scene.dice, scene.rolls)?)?;
        let mut simulation = Simulation::new(&scene.dice, scene.seed);
        simulation.roll_to(scene.rolls, scene.rolls, self.progress)?;
        Ok(simulation.tally)
    }

    pub fn fill(&mut self, mut text: &str, context: &Context) -> Result<String> {
        let mut filled = String::new();
        while let Some(at) = text.find(['{', '}']) {
            filled.push_str(&text[..at]);
            text = &text[at..];
            if text.starts_with("{{") || text.starts_with("}}") {
                filled.push_str(&text[..1]);
                text = &text[2..];
                continue;
            }
            // Braces nest, since dice such as d{1,2,2} have their own.
            let mut depth = 0;
            let closes = |c: char| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth == 0
            };
            let Some(end) = text.find(closes).filter(|_| text.starts_with('{')) else {
                return Err(Error::refused(
                    "a brace has no partner",
                    "close the placeholder, or write {{ or }} for a plain brace",
                ));
            };
            let placeholder = text[1..end].trim();
            filled += &self.figure(placeholder, context).map_err(|error| {
                error.within(format_args!("in {{{}}}", shortened(placeholder, 40)))
            })?;
            text = &text[end + 1..];
        }
        Ok(filled + text)
    }

    fn figure(&mut self, placeholder: &str, context: &Context) -> Result<String> {
        let (name, rest) = placeholder.split_once(' ').unwrap_or((placeholder, ""));
        if let Some(dice) = rest.strip_prefix("of ") {
            return self.statistic(name, &context.expand(dice).parse()?, context);
        }
        match name {
            _ if !placeholder.contains(['=', '<', '>', '≤', '≥', '≠']) => {
                self.statistic(placeholder, &context.scene.dice, context)
            }
            "observed" | "share" | "expected" | "gap" => {
                self.observation(name, &context.expand(rest).parse()?, context)
            }
            "count" | "fraction" | "percent" => {
                self.probability(name, &context.expand(rest).parse()?)
            }
            _ => self.probability("", &context.expand(placeholder).parse()?),
        }
    }

    fn probability(&mut self, form: &str, question: &Question) -> Result<String> {
        let chance = match &question.target {
            Target::Sums(event) => self.summary(&question.dice)?.distribution.chance(*event),
            Target::Rival(_, rival) => {
                self.spend(4.0 * (estimated_seconds(&question.dice)? + estimated_seconds(rival)?))?;
                question.answer(self.progress)?
            }
        };
        let fraction = in_full(chance.total(), LONGEST_NUMBER).map(|_| chance.to_string());
        match (form, fraction) {
            ("count", _) => Ok(readable(chance.count(), LONGEST_NUMBER)),
            ("fraction", Some(fraction)) => Ok(fraction),
            ("", Some(fraction)) => Ok(format!("{fraction} {}", chance.signed_percent())),
            _ => Ok(chance.percent()),
        }
    }

    fn observation(
        &mut self,
        form: &str,
        question: &Question,
        context: &Context,
    ) -> Result<String> {
        let (tally, dice) = (context.tally()?, &context.scene.dice);
        let event: Event = match question.target {
            Target::Sums(event)
                if question.dice.pools() == dice.pools()
                    && question.dice.constant() == dice.constant() =>
            {
                event
            }
            _ => {
                return Err(Error::refused(
                    "only the step's own dice were rolled",
                    format!("write for example {{{form} sum = 7}}"),
                ));
            }
        };
        let (chance, observed, rolls) = (
            self.summary(dice)?.distribution.chance(event),
            tally.count(event),
            tally.rolls(),
        );
        let trimmed = |text: String| text.strip_suffix(".0").map_or(text.clone(), str::to_owned);
        Ok(match form {
            "observed" => grouped(observed),
            "share" => percent(&observed.into(), &rolls.into()),
            "expected" => trimmed(expected(chance.count(), chance.total(), rolls, 1)),
            _ => {
                let (seen, due) = (chance.total() * observed, chance.count() * rolls);
                trimmed(expected(
                    &if seen > due { seen - due } else { due - seen },
                    chance.total(),
                    1,
                    1,
                ))
            }
        })
    }

    fn statistic(&mut self, name: &str, dice: &Dice, context: &Context) -> Result<String> {
        let summary = self.summary(dice)?;
        let table = summary.table();
        let steps = |method: Method| {
            Ok(readable(
                &method.predicted_cost(&Addends::of(dice)?).steps,
                LONGEST_NUMBER,
            ))
        };
        let test = || match Fit::of(rolled_table(&summary, context)?, context.tally()?) {
            Fit::Tested {
                chi_square,
                p_value,
                ..
            } => Ok((chi_square, p_value)),
            other => Err(Error::refused("these rolls allow no test", other.verdict())),
        };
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
            "normal-error" => summary.normal_error().ok_or_else(|| {
                Error::refused(
                    "these dice have no normal curve",
                    "use dice with more than one possible sum",
                )
            })?,
            "calls" => steps(Method::Recursion)?,
            "additions" => steps(Method::Rolling)?,
            "rolls" => grouped(context.tally()?.rolls()),
            "chi-square" => format!("{:.2}", test()?.0),
            "p-value" => crate::number::estimate(test()?.1, 2),
            "how-often" => Fit::how_often(test()?.1),
            _ => return Err(Error::refused("this placeholder is unknown", NAMES)),
        })
    }
}

/// The table, if it is that of the dice which the step rolls.
fn rolled_table<'a>(
    summary: &'a Summary,
    context: &Context,
) -> Result<&'a crate::distribution::Table> {
    if summary.dice == context.scene.dice {
        Ok(summary.table())
    } else {
        Err(Error::refused(
            "only the step's own dice were rolled",
            "leave out the \"of\"",
        ))
    }
}
