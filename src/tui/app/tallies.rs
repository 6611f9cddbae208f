//! The class's own rolls, which must never be lost unasked.

use crate::dice::Dice;
use crate::report::bundle::{Bundle, SavedFiles};
use crate::text::{joined, printable, shortened};
use crate::tui::work::ClassTally;

#[derive(Default)]
pub struct Tallies {
    /// One for each set of dice, the newest last.
    entered: Vec<ClassTally>,
    /// What was typed and has not become a tally.
    pub draft: String,
}

impl Tallies {
    pub fn of(&self, dice: &Dice) -> Option<&ClassTally> {
        self.entered.iter().find(|tally| tally.dice == *dice)
    }

    /// That of these dice, or else the newest.
    pub fn nearest(&self, dice: &Dice) -> Option<&ClassTally> {
        self.of(dice).or(self.entered.last())
    }

    pub fn keep(&mut self, tally: ClassTally) {
        self.draft.clear();
        self.remove(&tally.dice);
        self.entered.push(tally);
    }

    pub fn remove(&mut self, dice: &Dice) {
        self.entered.retain(|tally| tally.dice != *dice);
    }

    /// The tally that would be gone for good if this one were kept.
    pub fn lost_by_keeping(&self, new: &ClassTally) -> Option<&ClassTally> {
        let old = self.of(&new.dice)?;
        (old.file.is_none() && old.reading.tally != new.reading.tally).then_some(old)
    }

    /// What the prompt opens with.
    pub fn text_to_edit(&self, dice: &Dice) -> &str {
        match self.of(dice) {
            Some(tally) if self.draft.is_empty() => &tally.typed,
            _ => &self.draft,
        }
    }

    /// Whether some text would be missed: it is neither blank nor that of an entered tally.
    pub fn is_new_text(&self, text: &str) -> bool {
        !text.trim().is_empty() && self.entered.iter().all(|tally| tally.typed != text)
    }

    /// A save can store a tally, and it can replace the file that held another.
    pub fn note_saved(&mut self, bundle: &Bundle, saved: &SavedFiles) {
        for tally in &mut self.entered {
            let was_saved = tally.dice == bundle.main.dice
                && bundle.class_tally.as_ref() == Some(&tally.reading.tally);
            if was_saved {
                tally.file.clone_from(&saved.class_tally);
            } else {
                tally.file.take_if(|file| saved.all.contains(file));
            }
        }
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &ClassTally> {
        self.entered.iter().filter(|tally| tally.file.is_none())
    }

    /// Each tally that exists nowhere else, written out. `being_typed` is the text of an open
    /// prompt.
    pub fn unsaved_lines(&self, being_typed: Option<&str>) -> Vec<String> {
        let mut lines = Vec::new();
        for tally in self.unsaved() {
            let dice = shortened(&tally.dice.to_string(), 60);
            let counts = tally.reading.tally.counts();
            let pairs = joined(counts.map(|(sum, count)| format!("{sum}:{count}")), " ");
            lines.push(format!("Your tally of {dice} (sum:count): {pairs}"));
        }

        let unfinished = being_typed.unwrap_or(&self.draft);
        if self.is_new_text(unfinished) {
            let text = joined(unfinished.lines().map(printable), "\n");
            lines.push(format!("Your unfinished tally: {text}"));
        }
        lines
    }
}
