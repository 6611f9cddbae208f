//! The class's own rolls, which must never be lost unasked.

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, SumRange};
use crate::report::bundle::{Bundle, SavedFiles};
use crate::sheet::is_written;
use crate::text::{joined, printable, shortened};
use crate::tui::work::{ClassTally, KeptTally, looks_like_a_file_name};

#[derive(Default)]
pub struct Tallies {
    /// One for each set of dice, the newest last.
    entered: Vec<ClassTally>,
    /// At most one for each set of dice.
    drafts: Vec<TallyDraft>,
    /// Replaced or cleared, or left by an earlier run. The last comes back first.
    put_aside: Vec<KeptTally>,
    /// One of those that is on its way back. What it replaces must wait its turn.
    coming_back: Option<KeptTally>,
    /// Those of an earlier run, and those that made way for one that came back. Quitting does not give them up.
    not_given_up: Vec<KeptTally>,
    pub are_given_up: bool,
}

/// All that the web page needs to outlast a reload.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TallyRecord {
    /// The finished ones first, since reading one drops the draft for its dice.
    pub in_use: Vec<KeptTally>,
    pub put_aside: Vec<KeptTally>,
    /// Those of them that nobody has chosen to replace or to clear.
    pub not_given_up: Vec<KeptTally>,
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

    /// Whether it has put another aside.
    pub fn keep(&mut self, tally: ClassTally) -> bool {
        // A draft that was begun while this one was being read stays.
        self.drafts
            .retain(|draft| draft.dice != tally.dice || draft.text != tally.typed);
        self.entered
            .retain(|it| it.dice != tally.dice || it.reading.tally != tally.reading.tally);

        let replaces = self.of(&tally.dice).is_some();
        self.remove(&tally.dice);
        if let Some(kept) = self.coming_back.take() {
            let displaced = self.put_aside.pop_if(|_| replaces);
            self.make_way_for(&kept, displaced);
        }
        self.entered.push(tally);
        replaces
    }

    pub fn remove(&mut self, dice: &Dice) {
        self.put_aside.extend(self.of(dice).map(KeptTally::of));
        self.entered.retain(|tally| tally.dice != *dice);
    }

    pub fn take_over(&mut self, left: Vec<KeptTally>) {
        self.put_aside.extend(left.iter().cloned());
        self.not_given_up = left;
    }

    pub fn put_back(&mut self, record: TallyRecord) {
        self.put_aside.extend(record.put_aside);
        self.not_given_up.extend(record.not_given_up);
    }

    pub fn next_to_bring_back(&self) -> Option<&KeptTally> {
        self.put_aside.last()
    }

    /// `dice` are those of the next to come back.
    pub fn bring_back(&mut self, dice: &Dice) {
        let Some(kept) = self.put_aside.pop() else {
            return;
        };
        self.put_draft_aside(dice);
        match kept.rolls {
            Some(_) => self.coming_back = Some(kept),
            None => self.make_way_for(&kept, None),
        }
    }

    /// For what is about to take its place.
    pub fn put_draft_aside(&mut self, dice: &Dice) {
        let drafts = self.drafts.extract_if(.., |it| it.dice == *dice);
        if let Some(draft) = drafts.last() {
            let draft = KeptTally::unfinished(dice, &draft.text);
            self.not_given_up.push(draft.clone());
            self.put_aside.insert(0, draft);
        }
    }

    fn make_way_for(&mut self, kept: &KeptTally, displaced: Option<KeptTally>) {
        self.not_given_up.retain(|it| it != kept);
        self.not_given_up.extend(displaced.clone());
        self.put_aside.splice(..0, displaced);
    }

    /// `being_typed` is the text of an open prompt for `prompt_dice`.
    pub fn to_keep(&self, prompt_dice: &Dice, being_typed: Option<&str>) -> Vec<KeptTally> {
        match self.are_given_up {
            true => self.not_given_up.clone(),
            false => [
                self.put_aside.clone(),
                self.at_risk(prompt_dice, being_typed),
            ]
            .concat(),
        }
    }

    pub fn record(&self, prompt_dice: &Dice, being_typed: Option<&str>) -> TallyRecord {
        let mut in_use = self.at_risk(prompt_dice, being_typed);
        in_use.sort_by_key(|it| it.rolls.is_none());
        // A page cannot open a file again by its name.
        let [in_use, put_aside, not_given_up] =
            [&in_use, &self.put_aside, &self.not_given_up].map(|all| {
                all.iter()
                    .filter(|it| !looks_like_a_file_name(&it.text))
                    .cloned()
                    .collect()
            });
        TallyRecord {
            in_use,
            put_aside,
            not_given_up,
        }
    }

    fn at_risk(&self, prompt_dice: &Dice, being_typed: Option<&str>) -> Vec<KeptTally> {
        self.unfinished(prompt_dice, being_typed)
            .map(|(dice, text)| KeptTally::unfinished(dice, text))
            .chain(self.unsaved().map(KeptTally::of))
            .collect()
    }

    fn unfinished<'a>(
        &'a self,
        prompt_dice: &'a Dice,
        being_typed: Option<&'a str>,
    ) -> impl Iterator<Item = (&'a Dice, &'a str)> {
        let is_superseded = move |draft: &&TallyDraft| {
            draft.dice == *prompt_dice
                && being_typed.is_some_and(|text| text.starts_with(&draft.text))
        };
        let drafts = self
            .drafts
            .iter()
            .filter(move |draft| !is_superseded(draft));
        let in_prompt = being_typed.filter(|text| self.is_new(prompt_dice, text));
        drafts
            .map(|it| (&it.dice, it.text.as_str()))
            .chain(in_prompt.map(|it| (prompt_dice, it)))
    }

    /// What the prompt opens with. The form in which we write a tally is not for editing.
    pub fn text_to_edit(&self, dice: &Dice) -> &str {
        match self.drafts.iter().find(|draft| draft.dice == *dice) {
            Some(draft) => &draft.text,
            None => self
                .of(dice)
                .map(|it| it.typed.as_str())
                .filter(|it| !is_written(it))
                .unwrap_or(""),
        }
    }

    pub fn has_draft_for(&self, dice: &Dice) -> bool {
        self.drafts.iter().any(|draft| draft.dice == *dice)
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

    /// Each tally that exists nowhere else, written out.
    pub fn unsaved_lines(&self, prompt_dice: &Dice, being_typed: Option<&str>) -> Vec<String> {
        let mut lines = Vec::new();
        for tally in self.unsaved() {
            let dice = shortened(&tally.dice.to_string(), 60);
            let (name, counts) = (tally.dice.value_name(), tally.reading.tally.counts());
            let pairs = joined(
                counts.map(|(sum, count)| match tally.reading.tally.lump_of(sum) {
                    Some(lump) if lump.high == SumRange::UNBOUNDED => format!("{sum}+:{count}"),
                    Some(lump) => format!("{sum}..{}:{count}", lump.high),
                    None => format!("{}:{count}", name.label(sum)),
                }),
                " ",
            );
            lines.push(format!("Your tally of {dice} (sum:count): {pairs}"));
        }

        for (_, text) in self.unfinished(prompt_dice, being_typed) {
            let text = joined(text.lines().map(printable), "\n");
            lines.push(format!("Your unfinished tally: {text}"));
        }
        lines
    }
}
