//! Homework on paper: the sheets, and apart from them the key.

use std::sync::Arc;

use super::blocks::Passage;
use super::events::paths;
use super::picture::Shown;
use super::ways::grid_of;
use super::{Section, SheetPart, Worksheet};
use crate::dice::Entry;
use crate::error::Result;
use crate::exercises::{Homework, Problem, topic_in_words};
use crate::explain::Unreduced;
use crate::explain::events::{CountedEvents, MaskedEvents};
use crate::explain::grid::{RollGrid, Subject};
use crate::explain::tree::tips_of;
use crate::explain::working::NO_SHORT_WAY;
use crate::guess::WrongWay;
use crate::progress::Progress;
use crate::report::svg::EventPicture;
use crate::scene::PaneName;
use crate::text::joined;

/// A larger tree would fill the page.
const MOST_TIPS: usize = 9;
/// No pupil would hand in a longer fraction.
const LONGEST_EXPECTED_DENOMINATOR: u32 = 10_000;

impl Homework {
    pub fn sheets(&self, progress: &Progress) -> Result<Worksheet> {
        self.on_paper("Homework", false, |problem| problem.to_work_on(progress))
    }

    pub fn key(&self, progress: &Progress) -> Result<Worksheet> {
        let title = format!("Answer key (seed {})", self.seed);
        self.on_paper(&title, true, |problem| problem.worked_out(progress))
    }

    fn on_paper(
        &self,
        title: &str,
        is_key: bool,
        blocks: impl Fn(&Problem) -> Result<Vec<Passage>>,
    ) -> Result<Worksheet> {
        let section = |problem| {
            Ok(Section {
                dice: Vec::new(),
                blocks: blocks(problem)?,
            })
        };
        let mut parts = Vec::new();
        for (number, problems) in (1..).zip(&self.versions) {
            parts.push(SheetPart {
                heading: format!("{title}, version {number}"),
                tag: (self.versions.len() > 1).then(|| format!("version {number}")),
                is_key,
                sections: problems.iter().map(section).collect::<Result<_>>()?,
            });
        }
        Ok(Worksheet {
            title: title.into(),
            item: "Question",
            parts,
        })
    }
}

impl Problem {
    fn to_work_on(&self, progress: &Progress) -> Result<Vec<Passage>> {
        let picture = self.picture(progress)?;
        let lines = if picture.is_some() {
            0
        } else {
            self.level.into()
        };
        let mut blocks = vec![Passage::Text(self.text.clone())];
        blocks.extend(picture);
        blocks.extend([Passage::LinesToWriteOn(lines), Passage::Blank("Answer")]);
        Ok(blocks)
    }

    /// A tree or a grid to fill in.
    fn picture(&self, progress: &Progress) -> Result<Option<Passage>> {
        let Entry::Question(question) = &self.entry else {
            return Ok(None);
        };
        let Some((dice, events)) = question.as_events().filter(|it| it.0.series().is_none()) else {
            return Ok(None);
        };
        let counted = CountedEvents::compute(&dice, &Arc::new(events), progress)?;
        let (mask, pane) = (Shown::Nothing.mask(), PaneName::DRAW_TREE);
        let events = MaskedEvents::of(&dice, &counted, mask);
        Ok(match events.tree_in(pane) {
            Some(tree) if tips_of(&tree) > MOST_TIPS => None,
            Some(tree) => Some(Passage::Chart {
                svg: EventPicture {
                    events,
                    pane,
                    has_words: false,
                }
                .to_svg(),
                table: Some(paths(&tree)),
            }),
            None if dice.is_weighted() => None,
            None => RollGrid::of_pairs(&dice, Subject::Events(events.into()), mask)
                .and_then(|it| grid_of(&it, Shown::Nothing)),
        })
    }

    fn worked_out(&self, progress: &Progress) -> Result<Vec<Passage>> {
        let answer = self.key.answer.reduced();
        let heading = format!(
            "{} ({}, level {})",
            answer.with_decimal(),
            topic_in_words(&self.topic),
            self.level
        );
        let working = self
            .working(progress)?
            .map_or(Passage::Text(NO_SHORT_WAY.into()), Passage::Working);
        let mut blocks = vec![
            Passage::Question(heading),
            Passage::Text(self.text.clone()),
            working,
        ];

        let wrong = self.likely_wrong_answers();
        if !wrong.is_empty() {
            blocks.push(Passage::Text(format!(
                "Wrong answers to expect: {}.",
                joined(wrong, "; ")
            )));
        }
        Ok(blocks)
    }

    /// Each once, with all the mistakes that give it.
    fn likely_wrong_answers(&self) -> Vec<String> {
        let pools = self.entry.dice().pools();
        let has_decimals = pools.iter().any(|(_, pool)| pool.has_decimal_chances());
        let is_likely = |way: &&WrongWay| {
            way.value.whole <= LONGEST_EXPECTED_DENOMINATOR.into()
                && way.value.compared_with(&self.key.answer).is_ne()
        };

        let mut answers: Vec<(&Unreduced, String)> = Vec::new();
        for WrongWay { value, cause, .. } in self.key.wrong_ways.iter().filter(is_likely) {
            match answers
                .iter_mut()
                .find(|it| it.0.compared_with(value).is_eq())
            {
                Some((_, words)) => *words += &format!(", or if {cause}"),
                None => {
                    let decimal = value.clone().decimal_if(has_decimals).in_full();
                    let number = decimal.unwrap_or_else(|| value.text());
                    answers.push((value, format!("{number} if {cause}")));
                }
            }
        }
        answers.into_iter().map(|(_, words)| words).collect()
    }
}
