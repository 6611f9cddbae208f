//! Entering the class's own rolls, adding to them, and getting back those that were put aside.

use super::App;
use super::tallies::TallyRecord;
use crate::dice::Dice;
use crate::scene::View;
use crate::sheet::written;
use crate::text::{counted, grouped, shortened};
use crate::tui::dialogs::{Confirmation, Consequence, Dialog, Prompt, Purpose};
use crate::tui::work::{ClassTally, Effect, FileTask, KeptTally};

impl App {
    pub(super) fn open_tally_prompt(&mut self) {
        self.show_sums_rolled();
        let (tallies, dice) = (&self.model.tallies, &self.model.scene.dice);
        let mut prompt = Prompt::new(Purpose::Tally, tallies.text_to_edit(dice));
        prompt.offers_finished_tally = !tallies.has_draft_for(dice);
        self.open(prompt);
    }

    pub(super) fn show_sums_rolled(&mut self) {
        self.model.scene.drop_judged_guess();
        // A tally has only the sums, so it is shown without the events.
        self.model.scene.set_events(None);
        self.model.scene.view = View::Roll;
    }

    pub(super) fn put_tally_aside(&mut self, text: &str) {
        if self.model.tallies.set_draft(&self.model.scene.dice, text) {
            self.notice = Some("What you typed is kept: press t to go on with it.".into());
        }
    }

    /// A tally that is being typed is kept.
    pub(super) fn close_dialogs(&mut self) {
        if let Some(typed) = self.tally_being_typed().map(str::to_owned) {
            self.put_tally_aside(&typed);
        }
        self.dialogs.clear();
        self.notice = None;
    }

    pub(super) fn read_tally(
        &mut self,
        dice: Dice,
        typed: String,
        may_replace: bool,
    ) -> Option<Effect> {
        self.model.tallies.set_draft(&dice, &typed);
        let summary = self.model.current_tables().map(|it| it.main.clone());
        let summary = summary.filter(|it| it.dice == dice);
        Some(self.model.store.begin(FileTask::ReadTally {
            typed,
            dice,
            summary,
            may_replace,
        }))
    }

    pub(super) fn receive_tally(&mut self, tally: ClassTally) {
        // Even the same counts may be those of a second group.
        let Some(old) = self.model.tallies.of(&tally.dice) else {
            return self.keep_tally(tally);
        };
        let question = format!(
            "You have a tally of {}. Add this one of {} to it, or replace it?",
            counted(old.reading.tally.rolls(), "roll", "rolls"),
            grouped(tally.reading.tally.rolls())
        );
        let on_no = Some(Prompt::new(Purpose::Tally, &tally.typed));
        let on_yes = Consequence::KeepTally(Box::new(tally));
        self.open_in_turn(Confirmation {
            question,
            on_yes,
            on_no,
        });
    }

    /// As one more group of the tally that there is.
    pub(super) fn add_tally(&mut self, tally: &ClassTally) -> Option<Effect> {
        let mut groups = self.model.tallies.of(&tally.dice)?.reading.as_groups(1);
        groups.extend(tally.reading.as_groups(groups.len() + 1));
        self.read_tally(tally.dice.clone(), written(&groups, &tally.dice), true)
    }

    /// It takes the place on screen of simulated rolls, and of a lesson's tally.
    pub(super) fn keep_tally(&mut self, tally: ClassTally) {
        if tally.dice == self.model.scene.dice {
            self.model.scene.rolls = 0;
        }
        if let Some(lesson) = &mut self.model.lesson {
            lesson.shows_tally_of_step = false;
        }
        if self.model.tallies.keep(tally) {
            self.tell_of_undo();
        }
    }

    pub(super) fn offer_to_clear_tally(&mut self) {
        let Some(tally) = self.model.tallies.of(&self.model.scene.dice) else {
            return;
        };
        let rolls = counted(tally.reading.tally.rolls(), "real roll", "real rolls");
        self.open(Confirmation {
            question: format!("Clear your tally of {rolls}?"),
            on_yes: Consequence::ClearTally(tally.dice.clone()),
            on_no: None,
        });
    }

    pub(super) fn clear_tally(&mut self, dice: &Dice) {
        self.model.tallies.remove(dice);
        self.tell_of_undo();
    }

    fn tell_of_undo(&mut self) {
        let earlier = self.model.tallies.next_to_bring_back();
        self.notice = earlier.map(|it| format!("Press u to bring back {}.", in_words(it)));
    }

    /// Those that an earlier run left unsaved.
    pub fn offer_tallies(&mut self, left: Vec<KeptTally>) {
        let Some(newest) = left.last() else {
            return;
        };
        let more = match left.len() - 1 {
            0 => String::new(),
            others => format!(", and again for {others} more"),
        };
        self.notice = Some(format!(
            "Last time you left {}. Press u to bring it back{more}.",
            in_words(newest)
        ));
        self.model.tallies.take_over(left);
    }

    pub(super) fn bring_back_tally(&mut self) -> Option<Effect> {
        let Some(kept) = self.model.tallies.next_to_bring_back().cloned() else {
            let mut notice = "There is no earlier tally to bring back.".to_owned();
            if let Some(tally) = self.model.tallies.nearest(&self.model.scene.dice) {
                notice += &format!(
                    " The one that you have is with {}.",
                    shortened(&tally.dice.to_string(), 20)
                );
            }
            self.notice = Some(notice);
            return None;
        };
        let shown = kept
            .dice
            .parse::<Dice>()
            .and_then(|dice| self.model.change_dice(|it| it.set_dice(dice)));
        if let Err(error) = shown {
            self.notice = Some(error.one_line());
            return None;
        }

        self.model.tallies.bring_back(&self.model.scene.dice);
        self.show_sums_rolled();
        if kept.rolls.is_some() {
            return self.read_tally(self.model.scene.dice.clone(), kept.text, true);
        }
        self.open(Prompt::new(Purpose::Tally, kept.text));
        None
    }

    /// For a user who has chosen to go, and has been told of anything unsaved.
    pub(super) fn leave(&mut self) -> Option<Effect> {
        self.model.tallies.are_given_up = true;
        Some(Effect::Quit)
    }

    /// What the next run should offer, if this one ended now.
    pub fn tallies_to_keep(&self) -> Vec<KeptTally> {
        self.model
            .tallies
            .to_keep(&self.model.scene.dice, self.tally_being_typed())
    }

    pub fn tally_record(&self) -> TallyRecord {
        self.model
            .tallies
            .record(&self.model.scene.dice, self.tally_being_typed())
    }

    /// Puts a tally that was in use back as it was, and leaves the screen alone.
    pub fn restore_tally(&mut self, kept: KeptTally) -> Option<Effect> {
        let dice = kept.dice.parse().ok()?;
        if kept.rolls.is_some() {
            return self.read_tally(dice, kept.text, true);
        }
        self.model.tallies.set_draft(&dice, &kept.text);
        None
    }

    /// Puts back the rest of a record, after the tallies that other tabs have left.
    pub fn restore_tallies_put_aside(&mut self, others: Vec<KeptTally>, record: TallyRecord) {
        self.model.tallies.take_over(others);
        self.model.tallies.put_back(record);
    }

    /// The tallies that exist nowhere else, to be left on the terminal at exit.
    pub fn exit_notes(&self) -> Vec<String> {
        self.model
            .tallies
            .unsaved_lines(&self.model.scene.dice, self.tally_being_typed())
    }

    fn tally_being_typed(&self) -> Option<&str> {
        self.dialogs.iter().rev().find_map(|dialog| match dialog {
            Dialog::Prompt(prompt) if prompt.purpose == Purpose::Tally => Some(prompt.text()),
            _ => None,
        })
    }
}

fn in_words(KeptTally { dice, rolls, .. }: &KeptTally) -> String {
    let dice = shortened(dice, 20);
    match rolls {
        Some(rolls) => format!(
            "your tally of {} of {dice}",
            counted(*rolls, "roll", "rolls")
        ),
        None => format!("your unfinished tally for {dice}"),
    }
}
