//! The test of each group that a class's tally is the total of.

use super::{Effort, Fit, Group, Test};
use crate::distribution::Table;
use crate::number::estimate;
use crate::text::counted;

/// The usual bound for calling a p-value low.
const LOW: f64 = 0.05;

pub(crate) struct GroupFits<'a> {
    groups: &'a [Group],
    fits: Vec<Fit>,
}

impl<'a> GroupFits<'a> {
    pub fn of(table: &Table, groups: &'a [Group]) -> Self {
        let fits = groups
            .iter()
            .map(|it| Fit::of(table, &it.tally, Effort::Quick));
        Self {
            groups,
            fits: fits.collect(),
        }
    }

    pub fn each(&self) -> impl Iterator<Item = (&Group, Option<&Test>)> {
        self.groups.iter().zip(self.fits.iter().map(Fit::test))
    }

    /// One for each group, and one on how many low p-values chance alone would give.
    pub fn sentences(&self) -> Vec<String> {
        self.each()
            .map(|(group, test)| line_of(group, test))
            .chain(closing_remarks(&self.fits))
            .collect()
    }
}

fn line_of(Group { name, tally }: &Group, test: Option<&Test>) -> String {
    let rolls = counted(tally.rolls(), "roll", "rolls");
    match test {
        Some(test) => format!(
            "{name}: {rolls}, p-value {}. Chance strays this far {}.",
            estimate(test.p_value, 4),
            test.how_often()
        ),
        None => format!("{name}: {rolls}."),
    }
}

fn closing_remarks(fits: &[Fit]) -> impl Iterator<Item = String> {
    let tests = || fits.iter().filter_map(Fit::test);
    let (tested, low) = (
        tests().count(),
        tests().filter(|it| it.p_value < LOW).count(),
    );
    let sentence = format!(
        "With fair dice, about 1 p-value in 20 is under {LOW} by chance. \
         Among these {tested}, expect about {}; there {}.",
        (100.0 * LOW * tested as f64).round() / 100.0,
        match low {
            0 => "are none".into(),
            1 => "is 1".into(),
            _ => format!("are {low}"),
        }
    );
    let too_few = "Those with no p-value have too few rolls for a test of their own.";
    let too_few = (tested < fits.len()).then(|| too_few.to_owned());
    too_few.into_iter().chain((tested > 1).then_some(sentence))
}
