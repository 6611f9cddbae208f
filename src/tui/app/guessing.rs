//! What the keys do to a guess.

use super::{App, selection};
use crate::error::{Error, Result};
use crate::guess::{Guess, GuessKind, TypedAnswer, whole_number};
use crate::number::Amount;
use crate::scene::{Selection, View};
use crate::tui::dialogs::{Prompt, Purpose};
use crate::tui::figures::Figures;
use crate::tui::keys::{self, Action, Binding, GuessAction};
use crate::tui::panes::WHILE_DRAWING;
use crate::tui::parts::lesson::OpenLesson;

/// What a guess has changed of the scene, to be had back.
#[derive(Default)]
pub(super) struct BeforeGuess {
    was_hidden: bool,
    selection: Selection,
    /// The sum that was lit, or else one that gives nothing away.
    sum: Option<i64>,
}

impl App {
    /// A guess must be judged on the question that it was made for. So what could change the
    /// question waits until the guess is made, and then ends its verdict. False if `action` waits.
    pub(super) fn make_way_for(&mut self, action: Action) -> bool {
        let is_set_by_lesson = self.is_guess_set_by_lesson();
        let scene = &mut self.model.scene;
        let leaves_question_alone = matches!(
            action,
            Action::Forward
                | Action::LessonBack
                | Action::ChooseLesson
                | Action::ShowDetails
                | Action::ShowHelp
                | Action::Save
                | Action::Escape
                | Action::Quit
                | Action::Guess(_)
        );
        if !scene.is_guessing() {
            // The arrows that drew a sketch must not wipe it once it is revealed.
            if scene.sketch().is_some() && action.moves_selection() {
                return false;
            }
            if !leaves_question_alone {
                scene.drop_judged_guess();
            }
            return true;
        }

        let may_go_ahead = match (action, scene.guess.as_ref().map(Guess::kind)) {
            (Action::Guess(GuessAction::Begin), _) => !is_set_by_lesson,
            (Action::ToggleHidden | Action::ShowSecret, _) => true,
            (Action::RollOnce | Action::RollMany, _) => scene.view == View::Roll,
            (_, Some(GuessKind::Sum)) if action.moves_selection() => true,
            // Where no lesson has set them, the line that invites the guess names its sums.
            (_, Some(GuessKind::Chance)) if action.moves_selection() => !is_set_by_lesson,
            _ => leaves_question_alone,
        };
        if !may_go_ahead {
            self.notice =
                Some("Make your guess first, or press Enter to reveal the answer.".into());
        }
        may_go_ahead
    }

    fn is_guess_set_by_lesson(&self) -> bool {
        let lesson = self.model.lesson.as_ref();
        lesson.is_some_and(OpenLesson::asks_for_guess)
    }

    /// A guess that was not made leaves the screen as it found it.
    pub(super) fn leave_guess(&mut self) {
        let scene = &mut self.model.scene;
        if scene.is_guessing() {
            scene.hidden = self.before_guess.was_hidden;
            scene.selection = self.before_guess.selection;
        }
        scene.guess = None;
    }

    /// They come before the pane's.
    pub(super) fn keys_of_guess(&self) -> Vec<Binding> {
        let scene = &self.model.scene;
        match &scene.guess {
            Some(Guess::Bars(_)) if scene.hidden => WHILE_DRAWING.to_vec(),
            Some(Guess::Sum) if scene.hidden => vec![keys::PICK],
            _ => Vec::new(),
        }
    }

    /// What the footer offers outside a lesson.
    pub(super) fn ways_on_from_guess(&self) -> Vec<Binding> {
        let scene = &self.model.scene;
        let Some(guess) = &scene.guess else {
            return Vec::new();
        };
        if !scene.hidden {
            return vec![
                keys::FORWARD.labelled("done"),
                keys::GUESS.labelled("guess again"),
            ];
        }

        if scene.asks_about_events() {
            return vec![keys::FORWARD.labelled("reveal"), keys::ESCAPE];
        }
        let another_kind = match guess.kind() {
            GuessKind::Bars if !scene.dice.value_name().is_sum() => "pick a value",
            GuessKind::Bars => "pick a sum",
            GuessKind::Sum => "type a chance",
            GuessKind::Chance | GuessKind::Count => "draw bars",
        };
        vec![
            keys::FORWARD.labelled("reveal"),
            keys::GUESS.labelled(another_kind),
            keys::ESCAPE,
        ]
    }

    pub(super) fn change_guess(&mut self, action: GuessAction) {
        if action == GuessAction::Begin {
            self.begin_guess();
            return;
        }

        let Some(drawable) = self.model.figures().map(|it| it.drawable_bars()) else {
            return;
        };
        let scene = &mut self.model.scene;
        let Some(Guess::Bars(sketch)) = scene.guess.as_mut().filter(|_| scene.hidden) else {
            return;
        };

        match action {
            GuessAction::Raise(levels) => sketch.raise(levels),
            GuessAction::Draw { bar, level } => sketch.draw(bar, level),
            GuessAction::Along(direction) => {
                let mut bars = (0..drawable.len()).filter(|bar| drawable[*bar]);
                let next = match direction {
                    ..0 => bars.rfind(|bar| *bar < sketch.cursor),
                    _ => bars.find(|bar| *bar > sketch.cursor),
                };
                sketch.move_to(next.unwrap_or(sketch.cursor));
            }
            GuessAction::Begin => {}
        }
    }

    /// While one is being made, it goes on to the next kind.
    fn begin_guess(&mut self) {
        let scene = &self.model.scene;
        let kind = match scene.guess.as_ref().map(Guess::kind) {
            // The bars and the most likely sum have nothing to do with an event.
            _ if scene.asks_about_events() => GuessKind::Chance,
            Some(kind) if !scene.hidden => kind,
            Some(GuessKind::Bars) => GuessKind::Sum,
            Some(GuessKind::Sum) => GuessKind::Chance,
            Some(GuessKind::Chance | GuessKind::Count) => GuessKind::Bars,
            None if scene.has_question() || scene.view != View::Chart => GuessKind::Chance,
            None => GuessKind::Bars,
        };
        self.begin_guess_of(kind);
    }

    /// For an open task, in a view that shows its question.
    pub(super) fn begin_answer_to_task(&mut self) {
        let scene = &mut self.model.scene;
        if scene.selection.chosen.is_none() && !scene.asks_about_events() {
            scene.view = match scene.events {
                Some(_) => View::Events,
                None => View::Chart,
            };
        }
        self.begin_guess_of(GuessKind::Chance);
    }

    fn begin_guess_of(&mut self, kind: GuessKind) {
        let scene = &self.model.scene;
        if !scene.is_guessing() {
            let figures = self.model.figures();
            let sum = figures
                .map(|it| sum_to_ask_about(&it))
                .or(scene.selection.chosen);
            self.before_guess = BeforeGuess {
                was_hidden: scene.hidden,
                selection: scene.selection,
                sum,
            };
        }
        self.guess_anew(kind);
    }

    fn guess_anew(&mut self, kind: GuessKind) {
        let scene = &mut self.model.scene;
        scene.hidden = true;
        scene.shows_working = false;
        scene.guess = Some(Guess::blank(kind));
        match kind {
            GuessKind::Chance | GuessKind::Count => {
                scene.selection = self.before_guess.selection;
                if !scene.asks_who_wins() && !scene.asks_about_events() {
                    scene.selection.chosen = self.before_guess.sum;
                }
            }
            GuessKind::Bars | GuessKind::Sum => {
                scene.view = View::Chart;
                scene.selection = Selection::default();
            }
        }
    }

    /// Whether a key begins a typed guess. Where the guess can only be typed, so do most letters,
    /// or "one in six" would be taken for commands.
    pub(super) fn begins_typed_guess(&self, character: char) -> bool {
        let scene = &self.model.scene;
        let stays_a_command = match character {
            'q' | 'x' | 'g' => true,
            'r' | 'R' => scene.view == View::Roll,
            other => !other.is_alphabetic(),
        };
        let is_number = character.is_ascii_digit() || character == '.';

        match scene.guess.as_ref().filter(|_| scene.hidden) {
            Some(Guess::Chance(_) | Guess::Count(_)) => is_number || !stays_a_command,
            Some(Guess::Sum) => is_number || character == '-',
            Some(Guess::Bars(_)) => is_number && !self.is_guess_set_by_lesson(),
            None => character == '.' && self.has_open_task(),
        }
    }

    /// Whether the screen asks for something that can only be typed.
    pub(super) fn awaits_typed_answer(&self) -> bool {
        let scene = &self.model.scene;
        match &self.model.practice {
            Some(practice) => practice.is_asking(),
            None if self.has_open_task() => true,
            None => scene.hidden && matches!(scene.guess, Some(Guess::Chance(_) | Guess::Count(_))),
        }
    }

    /// Whether a question stands with its answer hidden, though no guess has been begun.
    pub(super) fn has_open_task(&self) -> bool {
        let model = &self.model;
        let is_led = model.lesson.is_some() || model.practice.is_some();
        let scene = &model.scene;
        let is_asking = scene.has_question() || scene.selection.chosen.is_some();
        scene.hidden && scene.guess.is_none() && is_asking && !is_led
    }

    /// Under an open task, `5/54` is its answer, while `5` and `5d6` are dice as ever.
    pub(super) fn choose_between_dice_and_guess(&self, prompt: &mut Prompt) {
        if self.has_open_task() && matches!(prompt.purpose, Purpose::Dice | Purpose::Guess) {
            let typed = prompt.text();
            // `sum = 7` is a question, and `20/216 = 5/54` is not.
            let is_a_chance = typed
                .split('=')
                .all(|it| TypedAnswer::of_a_mean(it).is_ok())
                && whole_number(typed).is_none_or(|it| it == 0 || typed.contains('.'));
            prompt.purpose = if is_a_chance {
                Purpose::Guess
            } else {
                Purpose::Dice
            };
        }
    }

    /// A typed guess is final, so it reveals the answer too.
    pub(super) fn enter_guess(&mut self, typed: &str) -> Result<()> {
        match self.model.scene.guess {
            Some(Guess::Sum) => {
                let sum = self.possible_sum(typed)?;
                self.model.scene.selection = selection::at(Selection::default(), sum);
            }
            Some(Guess::Count(_)) => {
                let count = whole_number(typed).and_then(|it| u64::try_from(it).ok());
                let refusal =
                    || Error::refused("that is not a count", "type a whole number, such as 6");
                self.model.scene.guess = Some(Guess::Count(Some(count.ok_or_else(refusal)?)));
            }
            _ => {
                let chance = TypedAnswer::of_a_chance(typed)?;
                if self.has_open_task() {
                    self.begin_answer_to_task();
                }
                self.turn_to_chance();
                self.model.scene.guess = Some(Guess::Chance(Some(chance)));
            }
        }
        self.go_forward();
        self.show_why_not();
        Ok(())
    }

    /// Turns to the picture that refutes a mistake. A lesson keeps the one that its text speaks of.
    fn show_why_not(&mut self) -> Option<()> {
        let figures = self.model.figures().filter(|it| !it.context.is_in_lesson)?;
        let Some(Guess::Chance(Some(guess))) = &figures.scene.guess else {
            return None;
        };
        let (mistake, counted) = (
            *figures.mark_of(guess)?.mistakes.first()?,
            figures.selected.counted,
        );
        let scene = &mut self.model.scene;
        if !scene.asks_about_events() {
            scene.events.is_none().then_some(())?;
            scene.selection = Selection::asking(counted);
        }
        scene.show_picture(mistake.refuting_pane(&scene.dice));
        Some(())
    }

    /// A chance that is typed over a sketch is for the bar at hand.
    fn turn_to_chance(&mut self) {
        if let Some(sketch) = self.model.scene.sketch()
            && let Some(figures) = self.model.figures()
        {
            let event = figures.event_of_sketched_bar(sketch.cursor);
            self.model.scene.selection = Selection::asking(event);
        }
    }

    fn possible_sum(&self, typed: &str) -> Result<i64> {
        let Some(figures) = self.model.figures() else {
            return Err(Error::refused(
                "the table is not ready yet",
                "press Enter again when it is",
            ));
        };
        let sum = match figures.dice().parts() {
            1 => whole_number(typed),
            parts => Amount::units_in(typed, parts),
        };

        sum.filter(|sum| figures.main.can_make(*sum))
            .ok_or_else(|| {
                let [lowest, highest] = [figures.sums.lowest(), figures.sums.highest()]
                    .map(|it| figures.name.label(it));
                let noun = figures.name.noun;
                Error::refused(
                    format!("that is not a {noun} that these dice can make"),
                    format!("type one of their {noun}s, such as {lowest} or {highest}"),
                )
            })
    }
}

fn sum_to_ask_about(figures: &Figures) -> i64 {
    if figures.selected.is_lit {
        figures.selected.sum
    } else {
        figures.sums.at_share(0.5)
    }
}
