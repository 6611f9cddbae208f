//! Chances or means against the number of dice, as plain data that is masked already.

use super::Mask;
use crate::chart::{round_steps, step_label};
use crate::dice::Dice;
use crate::distribution::{Trend, TrendPlan, TrendPoint};
use crate::error::Result;
use crate::number::digits::always_percent;
use crate::progress::Progress;
use crate::text::{grouped, listed};

/// Where the axis may end, so that it stands still while `→` walks along it.
const ENDS: [u64; 9] = [12, 30, 60, 120, 300, 600, 1200, 3000, 10_000];
/// A chance that is still rising below this is followed further, if that is quick.
const HIGH_ENOUGH: f64 = 0.75;
const MOST_SECONDS_TO_FOLLOW: f64 = 0.1;
const MOST_FURTHER_ENDS: usize = 3;

pub(crate) struct Curves {
    pub to: u64,
    /// What is counted along the bottom.
    pub noun: String,
    /// Each height that has a label, from the lowest that is drawn to the highest.
    pub levels: Vec<(f64, String)>,
    pub has_chances: bool,
    pub each: Vec<TrendLine>,
}

pub(crate) struct TrendLine {
    pub name: String,
    /// None while they are hidden.
    pub points: Vec<(u64, f64)>,
    /// The number that was asked about, and what it comes to.
    pub present: (u64, String),
    /// Where it passes a half.
    pub finding: Option<String>,
}

/// The first end that has room for the numbers of all these dice, and one more.
pub(crate) fn end_for(all: &[Dice]) -> u64 {
    let most = all.iter().map(Dice::adjustable_count).max().unwrap_or(0) as u64;
    ENDS.into_iter().find(|it| *it > most).unwrap_or(most)
}

pub(crate) fn trends_to(all: &[Dice], to: u64, progress: &Progress) -> Result<Vec<Trend>> {
    all.iter()
        .map(|it| TrendPlan::of(it, to)?.compute(progress))
        .collect()
}

/// Up to `to`, or further where a chance has yet to show its shape.
pub(crate) fn trends_from(all: &[Dice], to: u64, progress: &Progress) -> Result<Vec<Trend>> {
    let mut trends = trends_to(all, to, progress)?;
    let is_unfinished = |trend: &Trend| match &trend.points[..] {
        [.., before, last] if trend.dice.is_yes_or_no() => {
            before.to_f64() < last.to_f64() && last.to_f64() < HIGH_ENOUGH
        }
        _ => false,
    };
    for further in ENDS
        .into_iter()
        .filter(|it| *it > to)
        .take(MOST_FURTHER_ENDS)
    {
        let is_quick =
            |it| TrendPlan::of(it, further).is_ok_and(|it| it.seconds < MOST_SECONDS_TO_FOLLOW);
        if !trends.iter().any(is_unfinished) || !all.iter().all(is_quick) {
            break;
        }
        trends = trends_to(all, further, progress)?;
    }
    Ok(trends)
}

impl Trend {
    /// "The chance first passes a half at 23 dice, with 50.73%."
    pub fn finding(&self) -> Option<String> {
        let (point, rises) = self.passes_a_half()?;
        Some(format!(
            "The chance first {} a half at {} {}, with {}.",
            if rises { "passes" } else { "falls below" },
            grouped(point.number),
            self.dice.adjustable_noun(),
            self.figure(point)
        ))
    }

    pub fn figure(&self, point: &TrendPoint) -> String {
        match (self.dice.is_yes_or_no(), point.chance()) {
            (true, chance) => always_percent(chance.count(), chance.total()),
            _ => point.mean().decimal().text,
        }
    }
}

impl Curves {
    /// `all` are the dice with their present numbers, each with its trend.
    pub fn of(all: &[Dice], trends: &[Trend], mask: Mask) -> Self {
        let line = |(dice, trend): (&Dice, &Trend)| {
            let (shown, number) = (mask.reveal(trend), dice.adjustable_count() as u64);
            let points = || shown.iter().flat_map(|it| &it.points);
            let present = points().find(|it| it.number == number);
            TrendLine {
                name: dice.to_string(),
                points: points().map(|it| (it.number, it.to_f64())).collect(),
                present: (number, mask.text(present.map(|it| trend.figure(it)))),
                finding: shown.and_then(Trend::finding),
            }
        };
        let each = Vec::from_iter(all.iter().zip(trends).map(line));
        let points = || each.iter().flat_map(|it| &it.points);
        let mut nouns = Vec::from_iter(all.iter().map(Dice::adjustable_noun));
        nouns.dedup();
        let has_chances = all.iter().all(Dice::is_yes_or_no);
        Self {
            to: points().map(|it| it.0).max().unwrap_or(end_for(all)).max(2),
            noun: listed(&nouns, "or"),
            levels: match has_chances {
                true => (0..=4)
                    .map(|it| (f64::from(it) / 4.0, format!("{}%", 25 * it)))
                    .collect(),
                false => levels_for(points().map(|it| it.1)),
            },
            has_chances,
            each,
        }
    }

    /// Where a number and a height lie, from 0 to 1 each way.
    pub fn place_of(&self, (number, height): (u64, f64)) -> [f64; 2] {
        let (low, high) = (self.levels[0].0, self.levels[self.levels.len() - 1].0);
        [
            number as f64 / self.to as f64,
            (height - low) / (high - low),
        ]
    }
}

/// Round numbers that take in 0 and all the heights.
fn levels_for(heights: impl Iterator<Item = f64>) -> Vec<(f64, String)> {
    let (low, high) = heights.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
    if low == high {
        return vec![(0.0, "0".into()), (1.0, String::new())];
    }
    let step = round_steps((high - low) / 5.0).next().unwrap_or(1.0);
    let multiples = (low / step).floor() as i64..=(high / step).ceil() as i64;
    multiples
        .map(|it| (it as f64 * step, step_label(it as f64 * step, step)))
        .collect()
}
