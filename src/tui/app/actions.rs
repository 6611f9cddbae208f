//! What each action of the key table does.

use super::{App, selection};
use crate::chart::{Axis, Mode};
use crate::dice::Dice;
use crate::error::Result;
use crate::experiment::admit_rolls;
use crate::explain::working::NO_SHORT_WAY;
use crate::guess::Guess;
use crate::scene::{PaneName, Scene, Selection, View, cycled};
use crate::text::shortened;
use crate::tui::dialogs::{
    Confirmation, Consequence, Dialog, HomeworkMenu, Menu, Prompt, Purpose, ThingsMenu,
};
use crate::tui::figures::Figures;
use crate::tui::keys::{Action, ChartOption};
use crate::tui::parts::lesson::Forward;
use crate::tui::widgets::scroll::Scroll;
use crate::tui::work::{Activity, Effect};

/// For a pane that does not list the sums.
const USUAL_PAGE_OF_SUMS: usize = 10;

impl App {
    pub(super) fn act(&mut self, action: Action) -> Option<Effect> {
        if !self.make_way_for(action) {
            return None;
        }
        if self.must_wait_for_table(action) {
            self.postponed.push(action);
            return None;
        }

        let is_asking_aloud = self.is_lesson_asking();
        let scene = &mut self.model.scene;
        match action {
            Action::AddDice(more) => self.set_dice(|dice| dice.with_more_dice(more)),
            Action::TenTimesTheDice => self.scale_dice(Dice::with_ten_times_the_dice),
            Action::TenthOfTheDice => self.scale_dice(Dice::with_a_tenth_of_the_dice),
            Action::AddFaces(more) => match ThingsMenu::of_contents(&scene.dice) {
                Some(menu) => self.open(Dialog::Things(menu)),
                None => self.set_dice(|dice| dice.with_more_faces(more)),
            },
            Action::ChooseThings => self.open(Dialog::Things(ThingsMenu::default())),
            Action::ToggleReplacement => self.set_dice(Dice::with_other_replacement),
            // Someone is answering the lesson's question, and not asking for other dice.
            Action::TypeDice(Some('0'..='9')) if is_asking_aloud => {
                self.notice = Some("Say or write down your answer, and then press Enter.".into());
            }
            Action::TypeDice(first) => {
                self.open(Prompt::new(Purpose::Dice, String::from_iter(first)))
            }
            Action::EditDice => {
                let prompt = Prompt::new(Purpose::Dice, scene.notation());
                self.open(prompt);
            }

            Action::MoveSelection(places) => self.select(|now| selection::moved(now, places)),
            Action::PageSelection(pages) => {
                let page = self.pane.state.page_of_sums().unwrap_or(USUAL_PAGE_OF_SUMS);
                self.select(|now| selection::moved(now, pages * page as i64));
            }
            Action::SelectLowest => {
                self.select(|now| selection::at(now.scene.selection, now.sums.lowest()))
            }
            Action::SelectHighest => {
                self.select(|now| selection::at(now.scene.selection, now.sums.highest()))
            }
            Action::Select(sum) => {
                self.postponed.clear();
                scene.selection = selection::at(scene.selection, sum);
            }
            Action::ToggleRange => self.toggle_range(),

            Action::CycleView(places) => scene.view = cycled(&View::ALL, scene.view, places),
            Action::ShowView(view) => scene.view = view,
            Action::NextPane => scene.show(
                self.pane
                    .kind
                    .next()
                    .or_next_that_suits(&scene.dice, scene)
                    .name,
            ),
            Action::ToggleHidden | Action::ShowSecret if scene.hidden => scene.reveal(),
            Action::ToggleHidden => scene.hidden = true,
            Action::ShowSecret => scene.shows_secret = !scene.shows_secret,
            Action::Guess(_) if scene.plays_mystery_die() && scene.guess.is_none() => {
                self.notice = Some("Say which die you think it is, and then press x.".into());
            }
            Action::Guess(action) => self.change_guess(action),
            Action::Chart(ChartOption::Pin) if scene.shows_a_curve() => self.pin_curve(),
            Action::Chart(option) => self.change_chart(option),

            Action::RollOnce => self.roll_up_to(|rolls| rolls + 1),
            Action::RollMany => self.roll_up_to(next_power_of_ten),
            Action::ClearRolls => self.clear_rolls(),
            Action::BringBackTally => return self.bring_back_tally(),
            Action::EnterTally => self.open_tally_prompt(),

            Action::ChooseLesson => self.open(Dialog::Menu(Menu::of_lessons())),
            Action::ChoosePractice => self.open(Dialog::Menu(Menu::of_topics())),
            Action::ChooseHomework => {
                let menu = HomeworkMenu::new(self.next_seed());
                self.open(Dialog::Homework(menu));
            }
            Action::ShowWorking if scene.asks_who_wins() => self.notice = Some(NO_SHORT_WAY.into()),
            Action::ShowWorking => scene.show(PaneName::WORKING),
            Action::Forward => self.go_forward(),
            Action::LessonBack => self.lesson_back(),

            Action::ShowDetails => self.open(Dialog::Details(Scroll::default())),
            Action::ShowHelp => self.open(Dialog::Help(Scroll::default())),
            Action::Save => return Some(Effect::FindFreeName(scene.dice.clone())),
            Action::Escape => self.escape(),
            Action::Quit if self.can_quit => return self.quit(),
            Action::Quit => self.notice = Some("To leave, close this page.".into()),

            // These go elsewhere, and never get here.
            Action::InPane(_)
            | Action::Press(_)
            | Action::BeginAnswer
            | Action::PointAt(_)
            | Action::PointAtCell(..) => {}
        }
        None
    }

    /// Some moves count from a place that only the table knows: one of its ends, or its most likely
    /// sum. Once one move waits, the next ones wait behind it.
    fn must_wait_for_table(&self, action: Action) -> bool {
        let needs_table = match action {
            Action::SelectLowest | Action::SelectHighest => true,
            Action::MoveSelection(_) | Action::PageSelection(_) | Action::ToggleRange => {
                self.model.scene.selection.chosen.is_none() || !self.postponed.is_empty()
            }
            _ => false,
        };
        needs_table && !self.model.shows_dice_of_scene()
    }

    /// The selection keeps its average. Its old sums would be far out in a tail, or impossible.
    fn scale_dice(&mut self, change: impl FnOnce(&Dice) -> Result<Dice>) {
        let old = self.model.scene.dice.clone();
        self.set_dice(change);

        let scene = &mut self.model.scene;
        if scene.dice != old && old.asked_value().is_none() {
            let [old, new] = [&old, &scene.dice].map(|dice| dice.formula().span());
            scene.selection = scene.selection.stretched(old, new);
        }
    }

    pub(super) fn set_dice(&mut self, change: impl FnOnce(&Dice) -> Result<Dice>) {
        let changed = change(&self.model.scene.dice)
            .and_then(|dice| self.model.change_dice(|scene| scene.set_dice(dice)));
        if let Err(error) = changed {
            let has_question = self.model.scene.has_words();
            let way_out = if has_question {
                ". Esc drops the question."
            } else {
                ""
            };
            self.notice = Some(error.one_line() + way_out);
        }
    }

    fn select(&mut self, change: impl FnOnce(&Figures) -> Selection) {
        if let Some(figures) = self.model.figures() {
            self.model.scene.selection = change(&figures);
        }
    }

    fn toggle_range(&mut self) {
        self.select(selection::with_range_toggled);
        if let Some(sum) = self.model.scene.selection.anchor {
            let sum = self.model.scene.dice.value_name().label(sum);
            self.notice = Some(format!(
                "A range starts at {sum}: stretch it with ↑ ↓, and clear it with Space."
            ));
        }
    }

    fn change_chart(&mut self, option: ChartOption) {
        let scene = &mut self.model.scene;
        scene.view = View::Chart;
        match option {
            ChartOption::Mode => scene.mode = cycled(&Mode::ALL, scene.mode, 1),
            ChartOption::Normal => scene.normal = !scene.normal,

            ChartOption::Axis if scene.pinned.is_some() => {
                let notice = "Compared dice share only the axis of sums; press p to unpin.";
                self.notice = Some(notice.into());
            }
            ChartOption::Axis => {
                scene.axis = cycled(&Axis::ALL, scene.axis, 1);
                if !scene.axis.suits(&scene.dice) {
                    scene.axis = cycled(&Axis::ALL, scene.axis, 1);
                }
            }

            ChartOption::Freeze if scene.frozen.is_some() => scene.frozen = None,
            ChartOption::Freeze => scene.frozen = Some(scene.dice.clone()),

            ChartOption::Pin if scene.pinned.is_some() => scene.pinned = None,
            ChartOption::Pin => {
                scene.pin(scene.dice.clone());
                let notice = "Pinned. Now change the dice, or type others, to compare.";
                self.notice = Some(notice.into());
            }
        }
    }

    fn pin_curve(&mut self) {
        let own = self
            .model
            .figures()
            .map(|it| it.curved_dice().swap_remove(0));
        let scene = &mut self.model.scene;
        if scene.pinned_curve.take().is_none() {
            scene.pinned_curve = own;
            self.notice = Some("Pinned. Now ask another question, to compare the curves.".into());
        }
    }

    fn roll_up_to(&mut self, more: impl FnOnce(u64) -> u64) {
        let scene = &mut self.model.scene;
        scene.view = View::Roll;

        let rolls = more(scene.rolls);
        match admit_rolls(&scene.rolled_dice(), rolls) {
            Ok(_) => scene.rolls = rolls,
            Err(error) => self.notice = Some(error.one_line()),
        }
    }

    fn clear_rolls(&mut self) {
        let scene = &mut self.model.scene;
        let was_told = std::mem::take(&mut scene.shows_secret);
        if scene.rolls == 0 && !was_told {
            self.offer_to_clear_tally();
            return;
        }
        // The next rolls get the next seed, or a class would see the same ones again.
        scene.rolls = 0;
        scene.seed = scene.seed.wrapping_add(1);
    }

    pub(super) fn go_forward(&mut self) {
        let lesson_is_asking = self.is_lesson_asking();
        let scene = &mut self.model.scene;
        if scene.is_guessing() && !lesson_is_asking {
            scene.reveal();
            return;
        }

        let Some(lesson) = &mut self.model.lesson else {
            scene.guess = None;
            return;
        };
        match lesson.forward() {
            Forward::Revealed => scene.reveal(),
            Forward::NextStep => self.set_scene_of_lesson(),
            Forward::Finished => {
                self.model.leave_lesson();
                let notice =
                    "That was the last step. Keep exploring, or press o for another lesson.";
                self.notice = Some(notice.into());
            }
        }
    }

    fn is_lesson_asking(&self) -> bool {
        self.model.lesson.as_ref().is_some_and(|it| it.is_asking)
    }

    fn lesson_back(&mut self) {
        let Some(lesson) = &mut self.model.lesson else {
            return;
        };
        let scene = &self.model.scene;
        let judged_sketch = scene.sketch().filter(|_| !scene.hidden).cloned();
        lesson.back(&scene.dice);
        self.set_scene_of_lesson();

        // The class can mend its drawing, and need not begin again.
        let scene = &mut self.model.scene;
        if let (Some(Guess::Bars(blank)), Some(drawn)) = (&mut scene.guess, judged_sketch) {
            *blank = drawn;
        }
    }

    pub(super) fn set_scene_of_lesson(&mut self) {
        self.postponed.clear();
        self.model.set_scene_of_lesson();
        self.ask_about_any_doubt();
    }

    /// Undoes one thing, the most passing first.
    fn escape(&mut self) {
        self.postponed.clear();
        let model = &mut self.model;
        let resting = match &model.lesson {
            Some(lesson) => lesson.step().scene.selection,
            None => Selection::default(),
        };

        if model.store.has_file_task(&Activity::Reading) {
            model.store.cancel(&Activity::Reading);
        } else if model.is_waiting_for_tables() {
            model.return_to_shown_dice();
        } else if model.rolls_made() < model.scene.rolls {
            model.scene.rolls = model.rolls_made();
        } else if model.lesson.is_none() && model.scene.guess.is_some() {
            self.leave_guess();
        } else if model.scene.selection != resting {
            model.scene.drop_judged_guess();
            model.scene.selection = resting;
        } else if model.lesson.is_some() {
            model.leave_lesson();
            self.notice = Some("You have left the lesson. Press o for the list.".into());
        } else if let Err(error) = model.change_dice(Scene::drop_words) {
            self.notice = Some(error.one_line());
        }
    }

    fn quit(&mut self) -> Option<Effect> {
        let tallies = &self.model.tallies;
        let question = if let Some(tally) = tallies.unsaved().next() {
            let dice = shortened(&tally.dice.to_string(), 20);
            format!(
                "Your tally is not saved (s saves it, with {dice} on screen). Quit all the same?"
            )
        } else if tallies.has_drafts() {
            "Your tally is not finished (t goes on with it). Quit all the same?".into()
        } else if self.model.store.has_file_task(&Activity::Saving) {
            "A save is under way. Quit without it?".into()
        } else {
            return self.leave();
        };

        self.open(Confirmation {
            question,
            on_yes: Consequence::Quit,
            on_no: None,
        });
        None
    }
}

fn next_power_of_ten(rolls: u64) -> u64 {
    10u64.saturating_pow(rolls.max(1).ilog10() + 1)
}
