//! The figures of one set of dice.

use num_traits::{One, ToPrimitive};

use super::{Figure, Mask};
use crate::dice::{Dice, SumRange};
use crate::distribution::{Source, Summary};
use crate::explain::events::short_fraction;
use crate::explain::methods::outgrown;
use crate::number::{Chance, Count, Decimal, LEAST_WITH_TWO_DIGITS, estimate};

/// With a total of up to this many bits, no probability is small enough to need an exponent.
const MOST_BITS_WITHOUT_EXPONENT: u64 = 14;

const LARGEST_CHARTED_TOTAL: u32 = 999_999;

/// The columns of a percentage that needs no exponent.
pub const PLAIN_PERCENT_WIDTH: usize = "99.99%".len();

#[derive(Clone, Copy)]
pub struct Chances<'a> {
    summary: &'a Summary,
    mask: Mask,
}

pub struct Statistics {
    pub mean: Figure,
    pub sd: Figure,
}

/// The mean and the SD as floats in the units of the table, for drawing.
#[derive(Clone, Copy)]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
}

/// The normal curve's guess at an event, and how good the curve is.
pub struct NormalEstimate {
    pub estimate: Figure,
    pub largest_error: Figure,
}

/// What gives no answer away.
impl<'a> Chances<'a> {
    pub(super) fn new(summary: &'a Summary, mask: Mask) -> Self {
        Self { summary, mask }
    }

    pub fn dice(&self) -> &'a Dice {
        &self.summary.dice
    }

    /// Whether only the leading digits of its figures are known.
    pub fn is_estimated(&self) -> bool {
        self.summary.exact().is_none()
    }

    pub fn can_make(&self, sum: i64) -> bool {
        self.table().index_of(sum).is_some()
    }

    /// The columns that any count needs, if it is abbreviated beyond `most`.
    pub fn count_width(&self, most: usize) -> usize {
        self.table().all_ways().abbreviated(most).len()
    }

    /// The same for the count of any one sum.
    pub(super) fn largest_count_width(&self, most: usize) -> usize {
        let largest = self.table().ways(SumRange::exactly(self.summary.peak()));
        largest.abbreviated(most).len()
    }

    /// The columns that any probability needs.
    pub fn percent_width(&self) -> usize {
        let bits = self.table().all_ways().bits();
        if bits <= MOST_BITS_WITHOUT_EXPONENT {
            return PLAIN_PERCENT_WIDTH;
        }
        let largest_exponent = bits / 3;
        format!("1.00e-{largest_exponent}%").len()
    }

    /// For what is no answer, such as which sums are possible.
    pub(super) fn table(&self) -> &'a dyn Source {
        self.summary.table()
    }
}

/// The answers.
impl<'a> Chances<'a> {
    pub(super) fn revealed(&self) -> Option<&'a Summary> {
        self.mask.reveal(self.summary)
    }

    pub(super) fn revealed_working(&self) -> Option<&'a Summary> {
        self.mask.reveal_working(self.summary)
    }

    pub(super) fn probability(&self, event: SumRange) -> Option<Chance> {
        let table = self.revealed()?.table();
        Some(table.chance(table.widened(event)))
    }

    pub(super) fn ways(&self, event: SumRange) -> Option<Count> {
        let table = self.revealed()?.table();
        Some(table.ways(table.widened(event)))
    }

    /// `None` too if the event has only some of an endless rest, as a row of other dice can.
    fn known_probability(&self, event: SumRange) -> Option<Chance> {
        self.probability(event)
            .filter(|_| !self.table().splits_rest(event))
    }

    pub fn percent(&self, event: SumRange) -> Figure {
        match (self.share(event), self.known_probability(event)) {
            (Some(..1e-9), None) => Figure::LessThan("1e-7%".into()),
            (Some(share), None) => estimated_percent(share),
            (_, chance) => Figure::chance(chance),
        }
    }

    /// The rolls in an event, abbreviated beyond `width`.
    pub fn count(&self, event: SumRange, width: usize) -> Figure {
        Figure::count(self.ways(event), width)
    }

    pub fn total(&self, width: usize) -> Figure {
        let total = self.revealed().map(|summary| summary.table().all_ways());
        Figure::count(total, width)
    }

    /// The number of all rolls, if they are equally likely and few enough to chart.
    pub fn small_total(&self) -> Option<f64> {
        let total = self.revealed()?.table().all_ways().exact()?.to_u32()?;
        (total <= LARGEST_CHARTED_TOTAL && !self.dice().is_weighted()).then_some(total.into())
    }

    /// `1/6`, if that is simpler than the event's count over the total.
    pub fn reduced_fraction(&self, event: SumRange) -> Option<String> {
        let chance = self
            .probability(event)
            .filter(|_| self.table().rest().is_none())?;
        let chance = chance.exact()?;
        let reduced = chance.reduced();
        let is_simpler = reduced.denominator() != chance.total() && !reduced.denominator().is_one();
        is_simpler.then(|| reduced.to_string())
    }

    /// `2.14e-5`, for a chance that is too small to make a plain percentage.
    pub fn tiny_probability(&self, event: SumRange) -> Option<String> {
        let chance = self.known_probability(event)?;
        let percentage = chance.percentage();
        percentage.is_tiny().then(|| percentage.to_string())
    }

    /// `25/216`, if the total has at most so many digits. The total of endless dice means nothing,
    /// so theirs is in lowest terms.
    pub fn fraction(&self, event: SumRange, most_digits: usize) -> Option<String> {
        if self.table().rest().is_some() {
            return short_fraction(self.known_probability(event)?.exact()?)
                .filter(|_| most_digits > 0);
        }
        let total = self.revealed()?.table().all_ways().in_full(most_digits)?;
        Some(format!("{}/{total}", self.table().ways(event).exact()?))
    }

    /// How often an event is expected in so many rolls.
    pub fn expected(&self, event: SumRange, rolls: u64, decimals: usize) -> Figure {
        let chance = self.probability(event);
        Figure::rounded(chance.map(|it| it.fixed_times(rolls, decimals)))
    }

    /// A probability from 0 to 1: for drawing, never for printing.
    pub fn share(&self, event: SumRange) -> Option<f64> {
        let table = self.revealed()?.table();
        let shares = table
            .widened(event)
            .intervals()
            .map(|(low, high)| table.share_of(table.indices(low, high)));
        Some(shares.sum())
    }

    /// The smallest, if there are several.
    pub fn most_likely_sum(&self) -> Option<i64> {
        Some(self.revealed()?.peak())
    }

    pub fn spread(&self) -> Option<Spread> {
        let summary = self.revealed()?;
        Some(Spread {
            mean: summary.moments().mean.to_f64() * self.dice().parts() as f64,
            sd: summary.normal.map_or(0.0, |normal| normal.sd),
        })
    }

    pub fn mean(&self) -> Figure {
        Figure::decimal(self.revealed().map(|summary| &summary.mean))
    }

    /// As a fraction where that is short.
    pub fn mean_in_brief(&self) -> Figure {
        let mean = self.revealed().map(|it| it.moments().mean_in_brief());
        Figure::decimal(mean.as_ref())
    }

    /// A possible sum times its probability.
    pub fn part_of_mean(&self, sum: i64) -> Figure {
        let table = self.revealed().map(Summary::table);
        let part = table
            .filter(|it| it.index_of(sum).is_some())
            .map(|it| it.part_of_mean(it.row_of(sum)));
        Figure::decimal(part.as_ref())
    }

    /// What the mean says of a game, or of any other value.
    pub fn verdict_on_mean(&self) -> Option<String> {
        let moments = &self.revealed()?.moments();
        let Decimal { text, is_exact } = moments.mean_in_brief();
        let about = if is_exact { "" } else { "about " };

        Some(match text.strip_prefix('-') {
            _ if !self.dice().is_game() => {
                format!("The chart balances at its mean, {about}{text}.")
            }
            _ if moments.mean.is_zero() && is_exact => {
                "The game is fair: on average it wins nothing and loses nothing.".into()
            }
            Some(loss) => {
                format!("The game is not fair: on average the player loses {about}{loss}.")
            }
            None => format!("The game is not fair: on average the player wins {about}{text}."),
        })
    }

    pub fn statistics(&self) -> Option<Statistics> {
        let summary = self.revealed().filter(|it| !it.dice.scale().has_names())?;
        Some(Statistics {
            mean: self.mean(),
            sd: Figure::decimal(Some(&summary.sd)),
        })
    }

    /// "216 equally likely rolls".
    pub fn total_in_words(&self) -> Option<String> {
        let total = self.revealed()?.table().all_ways();
        Some(self.dice().total_in_words(&total))
    }

    /// Which machine numbers can no longer hold the total, in a sentence.
    pub fn outgrown_numbers(&self) -> Option<String> {
        Some(outgrown(self.revealed()?.table().all_ways().bits()))
    }

    /// `None` for dice with one possible sum, which have no curve.
    pub fn normal_estimate(&self, event: SumRange) -> Option<NormalEstimate> {
        let estimate = match self.mask.reveal(self.summary.normal?) {
            Some(normal) => match normal.estimate(event) {
                // As many digits as the figure beside it has.
                share @ 1e-5..LEAST_WITH_TWO_DIGITS if self.is_estimated() => {
                    Figure::Rounded(estimate(100.0 * share, 3) + "%")
                }
                share => estimated_percent(share),
            },
            None => Figure::Hidden,
        };
        Some(NormalEstimate {
            estimate,
            largest_error: Figure::rounded(self.revealed().and_then(Summary::normal_error)),
        })
    }
}

fn estimated_percent(share: f64) -> Figure {
    match share {
        0.99995.. => Figure::MoreThan("99.99%".into()),
        0.00005.. => Figure::Rounded(format!("{:.2}%", 100.0 * share)),
        1e-300.. => Figure::Rounded(format!("{:.2e}%", 100.0 * share)),
        _ => Figure::LessThan("1e-298%".into()),
    }
}
