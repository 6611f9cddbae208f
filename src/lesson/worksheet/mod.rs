//! A lesson on paper: the questions with something to work on, and then the answer key.

mod answers;
mod blocks;
mod charts;
mod events;
mod homework;
mod html;
mod markdown;
mod order;
mod picture;
mod rolls;
mod series_and_picks;
mod steps;
#[cfg(test)]
mod tests;
mod ways;

use blocks::{PaperDie, Passage};
use picture::Picture;

use super::{Lesson, Step};
use crate::dice::Device;
use crate::error::Result;
use crate::experiment::Throw;
use crate::guess::Guess;
use crate::progress::Progress;

const MOST_DICE_DRAWN: u64 = 5;

/// Each of its parts begins a page.
pub(crate) struct Worksheet {
    title: String,
    /// What Markdown calls a section.
    item: &'static str,
    parts: Vec<SheetPart>,
}

struct SheetPart {
    heading: String,
    /// Printed small beside each section, so that loose pages can be sorted.
    tag: Option<String>,
    /// Or else it is for a pupil, and has a line for their name.
    is_key: bool,
    sections: Vec<Section>,
}

/// One step, or one question.
struct Section {
    /// To be drawn beside it.
    dice: Vec<PaperDie>,
    blocks: Vec<Passage>,
}

impl Lesson {
    pub fn worksheet(&self, progress: &Progress) -> Result<Worksheet> {
        let part = |heading, is_key| SheetPart {
            heading,
            tag: None,
            is_key,
            sections: Vec::new(),
        };
        let mut parts = vec![
            part(self.title.clone(), false),
            part(format!("Answer key: {}", self.title), true),
        ];
        for step in &self.steps {
            for (part, section) in parts.iter_mut().zip(step.sections(progress)?) {
                part.sections.push(section);
            }
        }
        Ok(Worksheet {
            title: self.title.clone(),
            item: "Step",
            parts,
        })
    }
}

impl Step {
    /// Its question and its answer. A step in doubt has them for each reading.
    fn sections(&self, progress: &Progress) -> Result<[Section; 2]> {
        let Some(doubt) = &self.doubt else {
            let picture = Picture::of(self, progress)?;
            return Ok([
                self.question(picture.as_ref())?,
                self.answer(picture.as_ref(), progress)?,
            ]);
        };
        let mut sections = [(); 2].map(|()| Section {
            dice: Vec::new(),
            blocks: vec![Passage::Question(self.explain.clone())],
        });
        for (offer, step) in doubt.readings() {
            for (section, of_reading) in sections.iter_mut().zip(step.sections(progress)?) {
                let heading = format!("Read as {}. {}", offer.question, offer.reading);
                section.blocks.push(Passage::Text(heading));
                section.blocks.extend(of_reading.blocks);
            }
        }
        Ok(sections)
    }

    fn question(&self, picture: Option<&Picture>) -> Result<Section> {
        // Without a question, the explanation could give away the answers to other steps.
        let ask = self
            .ask
            .as_deref()
            .unwrap_or("Watch, and note what you see.");
        let mut blocks = vec![Passage::Question(ask.to_owned())];

        let setting = self.shows_figures.then(|| self.setting());
        let texts = [setting, self.intro.clone(), self.on_paper.clone()];
        blocks.extend(texts.into_iter().flatten().map(Passage::Text));
        if let Some(picture) = picture {
            blocks.extend(picture.to_work_on()?);
        }

        blocks.push(match self.scene.guess {
            Some(Guess::Chance(_)) => Passage::ChanceLine,
            Some(_) => Passage::Blank("My guess"),
            None => Passage::LinesToWriteOn(if self.ask.is_some() { 1 } else { 2 }),
        });
        blocks.extend(self.ask.as_ref().map(|_| Passage::Blank("Answer")));
        Ok(Section {
            dice: self.dice_to_draw(&blocks),
            blocks,
        })
    }

    fn answer(&self, picture: Option<&Picture>, progress: &Progress) -> Result<Section> {
        let mut blocks = Vec::from_iter(self.ask.clone().map(Passage::Question));
        blocks.push(Passage::Text(self.explain.clone()));
        blocks.extend(
            answers::exact(self, progress)?
                .into_iter()
                .map(Passage::Text),
        );
        blocks.extend(answers::working(self, progress)?.map(Passage::Working));
        if let Some(picture) = picture {
            blocks.extend(picture.worked_out()?);
        }
        Ok(Section {
            dice: Vec::new(),
            blocks,
        })
    }

    /// What the screen's header would say.
    fn setting(&self) -> String {
        let dice = self.scene.dice.in_words();
        let opening = match self.scene.dice.device() {
            Device::Die => "Dice:",
            _ => self.scene.dice.verb(),
        };
        match &self.scene.pinned {
            Some(other) => format!("{opening} {dice}, against {}.", other.in_words()),
            None => format!("{opening} {dice}."),
        }
    }

    /// None where the step has dice to look at already.
    fn dice_to_draw(&self, blocks: &[Passage]) -> Vec<PaperDie> {
        let dice = &self.scene.dice;
        let is_drawn = blocks.iter().any(Passage::has_dice);
        if is_drawn
            || !dice.formula().has_fixed_count()
            || dice.count() > MOST_DICE_DRAWN
            || self.scene.pinned.is_some()
        {
            return Vec::new();
        }
        PaperDie::all_of(&Throw::for_show(dice))
    }
}
