//! The class's own rolls, which must never be lost unasked.

use crate::dice::Dice;
use crate::report::bundle::{Bundle, SavedFiles};
use crate::text::{joined, printable, shortened};
use crate::tui::work::ClassTally;

#[derive(Default)]
pub struct Tallies {
    /// One for each set of dice, the newest last.
    entered: Vec<ClassTally>,
    /// At most one for each set of dice.
    drafts: Vec<TallyDraft>,
}

/// What was typed and has not become a tally.
struct TallyDraft {
    dice: Dice,
    text: String,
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
        // A draft that was begun while this one was being read stays.
        self.drafts
            .retain(|draft| draft.dice != tally.dice || draft.text != tally.typed);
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
        match self.drafts.iter().find(|draft| draft.dice == *dice) {
            Some(draft) => &draft.text,
            None => self.of(dice).map_or("", |tally| &tally.typed),
        }
    }

    /// False if there is nothing to keep: the text is blank, or that of the entered tally.
    pub fn set_draft(&mut self, dice: &Dice, text: &str) -> bool {
        self.drafts.retain(|draft| draft.dice != *dice);
        let is_new = self.is_new(dice, text);
        if is_new {
            self.drafts.push(TallyDraft {
                dice: dice.clone(),
                text: text.to_owned(),
            });
        }
        is_new
    }

    fn is_new(&self, dice: &Dice, text: &str) -> bool {
        !text.trim().is_empty() && self.of(dice).is_none_or(|tally| tally.typed != text)
    }

    pub fn has_drafts(&self) -> bool {
        !self.drafts.is_empty()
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
    /// prompt for `prompt_dice`.
    pub fn unsaved_lines(&self, prompt_dice: &Dice, being_typed: Option<&str>) -> Vec<String> {
        let mut lines = Vec::new();
        for tally in self.unsaved() {
            let dice = shortened(&tally.dice.to_string(), 60);
            let (name, counts) = (tally.dice.value_name(), tally.reading.tally.counts());
            let pairs = joined(
                counts.map(|(sum, count)| format!("{}:{count}", name.label(sum))),
                " ",
            );
            lines.push(format!("Your tally of {dice} (sum:count): {pairs}"));
        }

        let is_superseded =
            |draft: &&TallyDraft| being_typed.is_some_and(|text| text.starts_with(&draft.text));
        let drafts = self.drafts.iter().filter(|draft| !is_superseded(draft));
        let in_prompt = being_typed.filter(|text| self.is_new(prompt_dice, text));
        for text in drafts.map(|draft| draft.text.as_str()).chain(in_prompt) {
            let text = joined(text.lines().map(printable), "\n");
            lines.push(format!("Your unfinished tally: {text}"));
        }
        lines
    }
}
