//! Whether some words can be asked of some dice. That is checked again whenever the dice change.

use super::series::series_in;
use super::{AskedValue, Event, Events, Fact, Grain, Mention, RollValue, Series};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::text::{counted, joined, shortened, spelled};

const LONGEST_QUOTE: usize = 40;

fn are_rolled(dice: u64) -> String {
    format!("{} rolled", counted(dice, "die is", "dice are"))
}

/// Words that need a certain number of dice.
impl RollValue {
    pub fn check_count(&self, dice: u64) -> Result<()> {
        match self {
            Self::Fact(Fact::Die(place)) if *place > dice => Err(Error::refused(
                format!("{}, so there is no die {place}", are_rolled(dice)),
                format!("name an earlier die, or roll {} dice", spelled(*place)),
            )),
            Self::Difference if dice != 2 => Err(Error::refused(
                format!("a difference needs two dice, but {}", are_rolled(dice)),
                "write max - min",
            )),
            Self::Fact(_) | Self::Difference | Self::Constant(_) => Ok(()),
            Self::Arithmetic(left, _, right) => left.check_count(dice).and(right.check_count(dice)),
            Self::Abs(value) => value.check_count(dice),
            Self::Win(prizes, otherwise) => {
                for prize in prizes {
                    prize.value.check_count(dice)?;
                    prize.event.check_count(dice)?;
                }
                otherwise.check_count(dice)
            }
            Self::Whether(event) => event.check_count(dice),
        }
    }
}

impl Event {
    pub fn check_count(&self, dice: u64) -> Result<()> {
        match self {
            Self::Doubles if dice != 2 => Err(Error::refused(
                format!("doubles need two dice, but {}", are_rolled(dice)),
                "write all same, or 2 of a kind",
            )),
            Self::Doubles | Self::AllSame => Ok(()),
            Self::Is(value, _) => value.check_count(dice),
            Self::Compares(left, _, right) => left.check_count(dice).and(right.check_count(dice)),
            Self::Not(event) => event.check_count(dice),
            Self::And(events) | Self::Or(events) => {
                events.iter().try_for_each(|event| event.check_count(dice))
            }
        }
    }
}

impl AskedValue {
    pub fn check_fits(&self, dice: &Dice) -> Result<()> {
        let check_count = |count| {
            self.value.check_count(count)?;
            self.condition
                .iter()
                .try_for_each(|it| it.check_count(count))
        };
        let mentions = self.mentions();
        check_facts(&mentions, dice, &check_count)?;

        if self.is_arithmetic() {
            return Ok(());
        }
        check_endless_facts(&mentions, self.settles(), dice)
    }
}

impl Events {
    pub fn check_fits(&self, dice: &Dice) -> Result<()> {
        let check_count = |count| self.each().try_for_each(|it| it.check_count(count));
        let mentions = self.mentions();
        check_facts(&mentions, dice, &check_count)?;
        check_endless_facts(&mentions, self.settle(), dice)
    }
}

fn check_facts(
    mentions: &[Mention],
    dice: &Dice,
    check_count: &dyn Fn(u64) -> Result<()>,
) -> Result<()> {
    if let Some(series) = series_in(mentions) {
        return check_series(series, mentions, dice);
    }

    let mut choices = dice.choices();
    for mention in mentions {
        if let Fact::Picked(named) = mention.fact {
            check_is_a_choice(named, &choices)?;
        }
    }

    let is_about_faces = |it: &Mention| !matches!(it.fact, Fact::Sum | Fact::Picked(_));
    if !mentions.iter().any(is_about_faces) {
        return Ok(());
    }
    if choices.is_empty() {
        choices.push(dice.without_value());
    }
    for thrown in choices {
        if !thrown.has_fixed_dice() || thrown.count() == 0 {
            let thrown = shortened(&thrown.to_string(), LONGEST_QUOTE);
            return Err(Error::refused(
                format!("words about faces need a fixed number of dice, which {thrown} has not"),
                "ask about the sum, or count faces with cs, as in 4d6!cs=6",
            ));
        }
        check_count(thrown.count())?;
    }
    Ok(())
}

fn check_series(series: &Series, mentions: &[Mention], dice: &Dice) -> Result<()> {
    let is_the_series = |it: &Mention| matches!(it.fact, Fact::Series(own) if **own == *series);
    if !mentions.iter().all(is_the_series) || series_in(&series.event.mentions()).is_some() {
        let cure = match mentions.iter().any(|it| matches!(it.fact, Fact::Picked(_))) {
            true => {
                "to roll the picked die again, pick from several: pick(2d4,2d6): picked 2d6 given all 3s"
            }
            false => "repeat it in the same words: (rolls until 6) > 5 given (rolls until 6) > 3",
        };
        let cause = "a question about a series of rolls can speak only of that one series";
        return Err(Error::refused(cause, cure));
    }
    Events::of(series.event.clone()).check_fits(dice)
}

fn check_is_a_choice(named: &Dice, choices: &[Dice]) -> Result<()> {
    if choices.contains(named) {
        return Ok(());
    }
    let cure = match choices {
        [] => "put nothing but a pick before the colon, as in pick(d4,d6): picked d6".to_owned(),
        _ => format!(
            "name {}",
            shortened(&joined(choices, " or "), 2 * LONGEST_QUOTE)
        ),
    };
    let named = shortened(&named.to_string(), LONGEST_QUOTE);
    Err(Error::refused(
        format!("{named} cannot be picked here"),
        cure,
    ))
}

/// A number without end can be counted only if, from some point on, every test gives one answer.
/// A wait shrinks so evenly that the answers may also go round in a cycle.
fn check_endless_facts(mentions: &[Mention], arithmetic_settles: bool, dice: &Dice) -> Result<()> {
    for Mention { fact, test } in mentions {
        let is_settled = match test.map(|it| Grain::of(it).period()) {
            Some(Some(period)) => period == 1 || **fact != Fact::Sum,
            Some(None) => false,
            None => arithmetic_settles,
        };
        if !is_settled && fact.is_endless_with(dice) {
            let (name, example) = match fact {
                Fact::Sum => ("sum", "sum >= 10"),
                _ => ("wait", "(rolls until 6) > 3"),
            };
            return Err(Error::refused(
                format!("the {name} has no end, and this would need its numbers one by one"),
                format!("compare it with a number, as in {example}"),
            ));
        }
    }
    Ok(())
}
