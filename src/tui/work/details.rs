//! One probability in full, with every digit.

use num_traits::Zero;

use crate::dice::SumRange;
use crate::distribution::{Summary, admit_table};
use crate::error::{Error, Result};
use crate::explain::events::{CountedEvents, NamedChance};
use crate::number::digits::{MACHINE_DIGITS, always_percent, general, in_full, machine};
use crate::number::{Bounds, Chance, Count, Probability};
use crate::progress::Progress;

/// The significant digits of the 6 in "1 in 6".
const ODDS_DIGITS: usize = 6;

pub struct ChanceDetails {
    /// What stands in `P(...)`.
    pub claim: String,
    pub lines: Vec<Detail>,
}

pub struct Detail {
    pub name: &'static str,
    pub value: String,
}

impl ChanceDetails {
    /// It works out the exact counts, if the screen has done without them and the limits allow.
    pub fn of_sums(summary: &Summary, event: SumRange, progress: &Progress) -> Result<Self> {
        let exact = summary.distribution(progress).map(|it| it.chance(event));
        progress.check()?;
        let moments = summary.moments();

        // What can run to many lines comes last.
        let mut lines = match &exact {
            Ok(chance) => in_short(chance),
            Err(_) => estimated(&summary.table().chance(event)),
        };
        lines.extend([
            ("most likely", most_likely(summary)),
            ("median", summary.median_in_words()),
            ("middle 95%", summary.middle_in_words()),
        ]);
        let name_of_count = summary.dice.name_of_a_count();
        match exact {
            Ok(chance) => lines.extend(in_digits(&chance, name_of_count)),
            Err(refusal) => lines.extend([
                (name_of_count, leading_digits(&summary.table().ways(event))),
                ("out of", leading_digits(&summary.table().all_ways())),
                ("all digits", why_not_known(summary, &refusal)),
            ]),
        }
        if !summary.dice.scale().has_names() {
            lines.push(("mean", moments.in_full(&moments.mean)));
            lines.push(("variance", moments.in_full(&moments.variance)));
        }
        Ok(Self::new(summary.dice.value_name().claim(event), lines))
    }

    pub fn of_events(counted: &CountedEvents) -> Self {
        let chance = counted.answer();
        let mut lines = in_short(&chance);
        lines.extend(in_digits(&chance, counted.dice.name_of_a_count()));

        if counted.events.b.is_some() {
            for NamedChance { claim, chance, .. } in counted.named_chances() {
                lines.push((
                    claim,
                    chance.map_or("undefined".into(), |it| it.to_string()),
                ));
            }
        }
        Self::new(counted.events.claim(), lines)
    }

    fn new(claim: String, lines: Vec<(&'static str, String)>) -> Self {
        let lines = lines
            .into_iter()
            .map(|(name, value)| Detail { name, value });
        Self {
            claim,
            lines: lines.collect(),
        }
    }
}

fn in_short(chance: &Probability) -> Vec<(&'static str, String)> {
    vec![
        ("probability", machine(chance.count(), chance.total(), None)),
        ("percentage", always_percent(chance.count(), chance.total())),
        ("chance", odds(chance)),
    ]
}

/// The same with the digits that the transform is sure of.
fn estimated(chance: &Chance) -> Vec<(&'static str, String)> {
    let bounds = match chance {
        Chance::Exact(chance) => return in_short(chance),
        Chance::Bounded(bounds) => bounds,
    };
    let mut lines = vec![
        (
            "probability",
            format!("≈ {}", bounds.general(MACHINE_DIGITS)),
        ),
        ("percentage", chance.always_percentage().to_string()),
    ];
    if bounds.relative_width() < 1.0 {
        let one_in = Bounds::one().over(bounds).general(ODDS_DIGITS);
        lines.push(("chance", format!("about 1 in {one_in}")));
    }
    lines
}

fn why_not_known(summary: &Summary, refusal: &Error) -> String {
    match admit_table(&summary.dice) {
        Ok(()) => format!("not known: {}", refusal.one_line()),
        Err(_) => format!("not known; {}", refusal.cure()),
    }
}

fn leading_digits(count: &Count) -> String {
    match count {
        Count::Exact(count) => count.to_string(),
        Count::Bounded(bounds) => format!("≈ {}", bounds.scientific(MACHINE_DIGITS)),
    }
}

fn in_digits(chance: &Probability, name_of_count: &'static str) -> [(&'static str, String); 3] {
    [
        (name_of_count, chance.count().to_string()),
        ("out of", chance.total().to_string()),
        ("reduced", chance.to_string()),
    ]
}

fn most_likely(summary: &Summary) -> String {
    if summary.table().len() > 1 && summary.all_sums_are_modes() {
        return "all equally likely".into();
    }
    summary.modes_in_words()
}

/// "1 in 6", or "about 1 in 8.64".
fn odds(chance: &Probability) -> String {
    let (count, total) = (chance.count(), chance.total());
    if count.is_zero() {
        return "never".into();
    }

    let one_in = general(total, count, ODDS_DIGITS);
    let is_exact = (total % count).is_zero() && in_full(&(total / count), ODDS_DIGITS).is_some();
    if is_exact {
        format!("1 in {one_in}")
    } else {
        format!("about 1 in {one_in}")
    }
}
