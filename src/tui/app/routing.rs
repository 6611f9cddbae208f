//! Who gets a key, a click or a paste: the open dialog, the pane, or the key table.

use ratatui::layout::Position;

use super::App;
use crate::dice::{Dice, Entry};
use crate::scene::View;
use crate::tui::dialogs::{
    Confirmation, Consequence, Dialog, HomeworkMenu, Menu, MenuChoice, Prompt, Purpose,
    ReadingPicker, ThingsChoice, ThingsMenu,
};
use crate::tui::input::Key;
use crate::tui::keys::{self, Action, Binding};
use crate::tui::widgets::scroll::{Scroll, scroll_keys};
use crate::tui::work::{Activity, Effect, FileTask, Printout};

const PANEL_KEYS: Binding = scroll_keys("scroll the panel");

impl App {
    pub(super) fn press(&mut self, key: Key) -> Option<Effect> {
        match key {
            Key::Ctrl('c') => return Some(Effect::Quit),
            Key::Ctrl('z') => return Some(Effect::Suspend),
            _ => {}
        }
        if !key.is_wheel() {
            self.notice = None;
        }

        // A dialog that stays open puts itself back.
        match self.dialogs.pop() {
            None => self.press_in_pane(key),
            Some(Dialog::Prompt(prompt)) => self.press_at_prompt(prompt, key),
            Some(Dialog::Confirmation(confirmation)) => self.decide(*confirmation, key),
            Some(Dialog::Help(scroll)) => self.press_in_help(scroll, key),
            Some(Dialog::Details(scroll)) => self.press_in_details(scroll, key),
            Some(Dialog::Menu(menu)) => self.press_in_menu(menu, key),
            Some(Dialog::Homework(menu)) => self.press_in_homework(menu, key),
            Some(Dialog::Things(menu)) => self.press_among_things(menu, key),
            Some(Dialog::Readings(picker)) => self.press_in_picker(picker, key),
        }
    }

    pub(super) fn click(&mut self, position: Position, is_dragged: bool) -> Option<Effect> {
        self.notice.take_if(|_| !is_dragged);
        let mut top_first = self.click_targets.iter().rev();
        let action = top_first
            .find(|target| target.area.contains(position))?
            .action;

        match (self.dialogs.last_mut(), action) {
            (_, Action::Press(_)) if is_dragged => {}
            (_, Action::Press(key)) => return self.press(key),
            (None, Action::BeginAnswer) => self.open_prompt_for_answer(),
            (None, _) if self.model.practice.is_some() => return self.act_in_practice(action),
            (None, _) => return self.act(action),
            (Some(Dialog::Menu(menu)), Action::PointAt(index)) => menu.point_at(index),
            (Some(Dialog::Homework(menu)), Action::PointAt(index)) => menu.point_at(index),
            (Some(Dialog::Things(menu)), Action::PointAt(index)) => menu.point_at(index),
            (Some(Dialog::Readings(picker)), action) => picker.click(action, is_dragged),
            _ => {}
        }
        None
    }

    /// The prompt that pasted text goes to. If none is open, the one that suits the text opens. A
    /// confirmation takes no text.
    pub(super) fn prompt_for_text(&mut self, text: &str) -> Option<&mut Prompt> {
        if !matches!(
            self.dialogs.last(),
            Some(Dialog::Prompt(_) | Dialog::Confirmation(_))
        ) {
            // A panel closes.
            self.dialogs.pop();
            if self.model.practice.is_some() || self.model.scene.is_guessing() {
                self.open_prompt_for_answer();
            } else if self.is_meant_as_tally(text.trim()) {
                self.open_tally_prompt();
            } else {
                self.open(Prompt::new(Purpose::Dice, ""));
            }
        }
        match self.dialogs.last_mut()? {
            Dialog::Prompt(prompt) => Some(prompt),
            _ => None,
        }
    }

    fn open_prompt_for_answer(&mut self) {
        if self.has_open_task() {
            self.begin_answer_to_task();
        }
        let purpose = match self.model.practice {
            Some(_) => Purpose::Answer,
            None => Purpose::Guess,
        };
        self.open(Prompt::new(purpose, ""));
    }

    fn is_meant_as_tally(&self, text: &str) -> bool {
        let scene = &self.model.scene;
        let is_cells = text.contains(['\r', '\n', '\t']);
        is_cells || scene.view == View::Roll && text.parse::<Entry>().is_err()
    }

    /// Those that come before the key table's.
    pub(super) fn own_keys(&self) -> Vec<Binding> {
        [self.keys_of_guess(), self.pane.state.keys()].concat()
    }

    fn press_in_pane(&mut self, key: Key) -> Option<Effect> {
        if self.model.practice.is_some() {
            return self.press_in_practice(keys::in_plain_form(key));
        }
        if let Key::Char(character) = keys::in_plain_form(key)
            && self.begins_typed_guess(character)
        {
            self.open(Prompt::new(Purpose::Guess, character));
            return None;
        }

        match keys::action(key, &self.own_keys())? {
            Action::InPane(action) => {
                self.pane.state.act(action, &self.model.figures()?);
                None
            }
            action => self.act(action),
        }
    }

    fn press_at_prompt(&mut self, mut prompt: Prompt, key: Key) -> Option<Effect> {
        match key {
            Key::Enter => {
                self.choose_between_dice_and_guess(&mut prompt);
                return self.submit(prompt);
            }
            Key::Esc if prompt.purpose == Purpose::Tally => self.put_tally_aside(prompt.text()),
            Key::Esc => {}
            _ => {
                prompt.press(key);
                self.choose_between_dice_and_guess(&mut prompt);
                self.open(prompt);
            }
        }
        None
    }

    fn decide(&mut self, confirmation: Confirmation, key: Key) -> Option<Effect> {
        if key.is_wheel() {
            self.open(confirmation);
            return None;
        }
        match (confirmation.on_yes, keys::in_plain_form(key)) {
            (Consequence::KeepTally(tally), Key::Char('a' | 'A')) => return self.add_tally(&tally),
            (Consequence::KeepTally(tally), Key::Char('r' | 'R' | 'y' | 'Y')) => {
                self.keep_tally(*tally)
            }
            (Consequence::Quit, Key::Char('y' | 'Y')) => return self.leave(),
            (Consequence::Begin(task), Key::Char('y' | 'Y')) => {
                return Some(self.model.store.begin(task));
            }
            (Consequence::ClearTally(dice), Key::Char('y' | 'Y')) => self.clear_tally(&dice),
            _ => self.open(confirmation.on_no?),
        }
        None
    }

    /// Any other key closes the help and does its work, so that it can be tried at once.
    fn press_in_help(&mut self, mut scroll: Scroll, key: Key) -> Option<Effect> {
        let in_panel = keys::action(key, &[PANEL_KEYS]);
        let in_pane = keys::action(key, &self.own_keys());
        match in_panel {
            Some(Action::ShowHelp | Action::Escape | Action::Forward) => return None,
            Some(Action::InPane(action)) => scroll.act(action),
            _ if in_pane.is_some() => return self.press_in_pane(key),
            _ => {}
        }
        self.open(Dialog::Help(scroll));
        None
    }

    /// The details stay open while the dice and the selection change beneath them.
    fn press_in_details(&mut self, mut scroll: Scroll, key: Key) -> Option<Effect> {
        let scrolls = key.is_wheel() || matches!(key, Key::PageUp | Key::PageDown);
        let own_keys: &[Binding] = if scrolls { &[PANEL_KEYS] } else { &[] };
        match keys::action(key, own_keys) {
            Some(Action::ShowDetails | Action::Escape | Action::Forward) => return None,
            Some(Action::InPane(action)) => scroll.act(action),
            Some(action) if changes_the_details(action) => {
                self.open(Dialog::Details(Scroll::default()));
                return self.act(action);
            }
            Some(_) => return self.press_in_pane(key),
            None => {}
        }
        self.open(Dialog::Details(scroll));
        None
    }

    fn press_in_picker(&mut self, mut picker: Box<ReadingPicker>, key: Key) -> Option<Effect> {
        match (key, picker.entered()) {
            (Key::Esc, _) if !picker.can_go_back() => {
                self.open(Prompt::new(Purpose::Tally, picker.typed()))
            }
            (Key::Enter, Some(typed)) => {
                return self.read_tally(picker.dice().clone(), typed, false);
            }
            _ if keys::action(key, &[]) == Some(Action::Quit) => {
                self.open(Dialog::Readings(picker));
                return self.act(Action::Quit);
            }
            _ => {
                picker.press(keys::in_plain_form(key));
                self.open(Dialog::Readings(picker));
            }
        }
        None
    }

    fn press_among_things(&mut self, mut menu: ThingsMenu, key: Key) -> Option<Effect> {
        if keys::action(key, &[]) == Some(Action::Quit) {
            return self.act(Action::Quit);
        }
        match menu.press(keys::in_plain_form(key)) {
            None => {}
            Some(ThingsChoice::Close) => return None,
            Some(ThingsChoice::More(name, more)) => {
                self.set_dice(|dice| dice.with_more_of(&name, more));
                menu.follow(&self.model.scene.dice);
            }
            Some(ThingsChoice::Kind(notation)) => {
                let dice: Dice = notation.parse().ok()?;
                let begun = self.model.change_dice(|scene| {
                    scene.enter(Entry::Dice(dice));
                    (scene.pinned, scene.frozen, scene.selection) = Default::default();
                });
                self.notice = begun.err().map(|it| it.one_line());
                menu = ThingsMenu::of_contents(&self.model.scene.dice)?;
            }
        }
        self.open(Dialog::Things(menu));
        None
    }

    /// The menu stays until the sheets are saved, so that an order that is refused can be mended.
    fn press_in_homework(&mut self, mut menu: HomeworkMenu, key: Key) -> Option<Effect> {
        let mut effect = None;
        match keys::action(key, &[]) {
            Some(Action::Escape) => return None,
            Some(Action::Quit) => return self.act(Action::Quit),
            Some(Action::Forward) if self.model.store.has_file_task(&Activity::Saving) => {}
            Some(Action::Forward) => effect = self.print(Printout::Homework(menu.order())),
            _ => menu.press(keys::in_plain_form(key)),
        }
        self.open(Dialog::Homework(menu));
        effect
    }

    fn press_in_menu(&mut self, mut menu: Menu, key: Key) -> Option<Effect> {
        if keys::action(key, &[]) == Some(Action::Quit) {
            return self.act(Action::Quit);
        }
        match menu.press(keys::in_plain_form(key)) {
            None => self.open(Dialog::Menu(menu)),
            Some(MenuChoice::Close) => {}
            Some(MenuChoice::LessonFile) => self.open(Prompt::new(Purpose::Lesson, "")),
            Some(MenuChoice::Worksheet(name)) => return self.print(Printout::Worksheet(name)),
            Some(MenuChoice::Homework) => return self.act(Action::ChooseHomework),
            Some(MenuChoice::Topics) => self.open(Dialog::Menu(Menu::of_topics())),
            Some(MenuChoice::Practice(topic)) => {
                let seed = self.next_seed();
                self.notice = self
                    .practise(topic.as_slice(), seed)
                    .err()
                    .map(|it| it.one_line());
            }
            Some(MenuChoice::Lesson(name)) => {
                let task = FileTask::OpenLesson {
                    typed: name.into(),
                    step: 0,
                };
                return Some(self.model.store.begin(task));
            }
        }
        None
    }
}

fn changes_the_details(action: Action) -> bool {
    matches!(
        action,
        Action::MoveSelection(_)
            | Action::SelectLowest
            | Action::SelectHighest
            | Action::AddDice(_)
            | Action::TenTimesTheDice
            | Action::TenthOfTheDice
            | Action::AddFaces(_)
            | Action::ToggleHidden
    )
}
