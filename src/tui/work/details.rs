//! One probability in full, with every digit.

use num_traits::Zero;

use crate::dice::Event;
use crate::distribution::Summary;
use crate::explain::events::{CountedEvents, NamedChance};
use crate::number::Probability;
use crate::number::digits::{always_percent, general, in_full, machine};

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
    pub fn of_sums(summary: &Summary, event: Event) -> Self {
        let chance = summary.distribution.chance(event);
        let moments = &summary.distribution.moments;

        // What can run to many lines comes last.
        let mut lines = in_short(&chance);
        lines.extend([
            ("most likely", most_likely(summary)),
            ("median", summary.median.to_string()),
            ("middle 95%", summary.middle_in_words()),
        ]);
        lines.extend(in_digits(&chance, summary.dice.name_of_a_count()));
        lines.push(("mean", moments.in_full(&moments.mean)));
        lines.push(("variance", moments.in_full(&moments.variance)));
        Self::new(summary.dice.value_name().claim(event), lines)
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

fn in_digits(chance: &Probability, name_of_count: &'static str) -> [(&'static str, String); 3] {
    [
        (name_of_count, chance.count().to_string()),
        ("out of", chance.total().to_string()),
        ("reduced", chance.to_string()),
    ]
}

fn most_likely(summary: &Summary) -> String {
    let sums = summary.table().len();
    if sums > 1 && summary.modes.len() == sums {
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
