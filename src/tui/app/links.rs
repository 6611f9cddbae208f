//! Opening the task that a link holds, and making a link of what is on screen.

use super::App;
use super::link_format::{Setting, TaskLink};
use crate::dice::{Dice, SumRange};
use crate::error::Result;
use crate::number::saturating_usize;
use crate::scene::{Scene, View};
use crate::tui::dialogs::{Prompt, Purpose};
use crate::tui::panes::{PaneKind, pane_names};
use crate::tui::work::{Effect, FileTask};

const ALL_TOPICS: &str = "all";
const HIDDEN: &str = "hidden";

impl App {
    /// Only the class's tallies stay as they were. The answers are hidden until the link is known to
    /// allow them: the usual first screen is the answer to many a task.
    pub fn follow_link(&mut self, text: &str) -> Option<Effect> {
        self.close_dialogs();
        self.postponed.clear();
        self.model.begin_afresh();
        self.model.scene.hidden = true;

        let opened = self.open_task(&TaskLink::read(text));
        self.pane.follow(&self.model);
        opened.unwrap_or_else(|error| {
            self.notice = Some(error.one_line());
            None
        })
    }

    fn open_task(&mut self, link: &TaskLink) -> Result<Option<Effect>> {
        if let Some(name) = link.get(Setting::Lesson) {
            let step = link.number(Setting::Step)?.unwrap_or(1).saturating_sub(1);
            let task = FileTask::OpenLesson {
                typed: name.to_lowercase(),
                step: saturating_usize(step),
            };
            return Ok(Some(self.model.store.begin(task)));
        }
        if let Some(topics) = link.get(Setting::Practice) {
            let topics = topics
                .split(',')
                .filter(|it| !["", ALL_TOPICS].contains(it));
            let seed = link
                .number(Setting::Seed)?
                .unwrap_or_else(|| self.next_seed());
            self.practise(&Vec::from_iter(topics.map(String::from)), seed)?;
            self.before_practice.hidden = false;
            return Ok(None);
        }
        self.open_question(link).map(|()| None)
    }

    fn open_question(&mut self, link: &TaskLink) -> Result<()> {
        self.submit(Prompt::new(Purpose::Dice, &link.entry));
        // What was not understood may have been meant to hide, as `&hide` is.
        let is_refused = self.takes_text();

        let scene = &mut self.model.scene;
        scene.hidden = link.one_of(Setting::Answers, &[HIDDEN], |it| it)?.is_some() || is_refused;
        self.linked_seed = link.number(Setting::Seed)?;
        scene.seed = self.linked_seed.unwrap_or(scene.seed);
        if let Some(view) = link.one_of(Setting::View, &View::ALL, View::title)? {
            scene.view = view;
        }
        if let Some(pane) = link.one_of(Setting::Pane, &pane_names(), |it| it.name)? {
            scene.show(pane);
        }
        // A guess says what is asked, and keeps stray keys from changing that.
        let shows_task =
            scene.asks_about_events() || scene.asks_who_wins() || scene.selection.asked.is_some();
        if shows_task && self.has_open_task() {
            self.begin_answer_to_task();
        }
        Ok(())
    }

    /// `None` while something is being typed, which may be the mending of a link.
    pub fn link(&self) -> Option<String> {
        if self.takes_text() {
            return None;
        }
        let link = TaskLink::default();
        let lesson = self.model.lesson.as_ref().and_then(|it| it.place());
        let link = match (&self.model.practice, lesson) {
            (Some(practice), _) => {
                let topics = Some(practice.topics.join(",")).filter(|it| !it.is_empty());
                link.with(Setting::Practice, topics.unwrap_or(ALL_TOPICS.into()))
                    .with(Setting::Seed, practice.seed)
            }
            (_, Some((name, 0))) => link.with(Setting::Lesson, name),
            (_, Some((name, index))) => link
                .with(Setting::Lesson, name)
                .with(Setting::Step, index + 1),
            (None, None) => self.link_to_scene()?,
        };
        Some(link.to_string())
    }

    /// It names the view or the pane only where the question alone would lead to another.
    fn link_to_scene(&self) -> Option<TaskLink> {
        let scene = &self.model.scene;
        let (text, entry) = [self.question_on_screen(), Some(scene.dice.to_string())]
            .into_iter()
            .flatten()
            .find_map(|text| Some((text.clone(), text.parse().ok()?)))?;
        let mut link = TaskLink::default();
        link.entry = text;

        let mut opened = Scene::default();
        opened.enter(entry);
        let pane = PaneKind::of(scene, &scene.dice).name;
        let shows_pane =
            |it: &Scene| scene.sketch().is_some() || PaneKind::of(it, &it.dice).name == pane;
        if !shows_pane(&opened) {
            opened.view = scene.view;
            link = match shows_pane(&opened) {
                true => link.with(Setting::View, scene.view.title().to_lowercase()),
                false => link.with(Setting::Pane, pane.name),
            };
        }
        if self.linked_seed == Some(scene.seed) {
            link = link.with(Setting::Seed, scene.seed);
        }
        Some(match scene.hidden {
            true => link.with(Setting::Answers, HIDDEN),
            false => link,
        })
    }

    fn question_on_screen(&self) -> Option<String> {
        let scene = &self.model.scene;
        let dice = &scene.dice;
        if scene.events.is_some() {
            return Some(scene.notation());
        }
        if scene.selection.chosen.is_none() {
            return Some(format!(
                "{dice} {} {}",
                scene.comparison,
                scene.pinned.as_ref()?
            ));
        }
        let range = scene.selection.asked;
        Some(question_about(
            dice,
            range.or_else(|| Some(self.model.figures()?.selected.event))?,
        ))
    }
}

fn question_about(dice: &Dice, range: SumRange) -> String {
    if dice.asked_value().is_some() {
        return format!("{}: {}", dice.without_value(), dice.events_of(range));
    }
    let [low, high] = [range.low, range.high].map(|it| dice.value_name().label(it));
    match range {
        _ if range.outside && range.low == range.high => format!("{dice} != {low}"),
        _ if range.outside => format!("{dice}: {}", dice.events_of(range)),
        _ if range.low == range.high => format!("{dice} = {low}"),
        _ if range.high == SumRange::UNBOUNDED => format!("{dice} >= {low}"),
        _ if range.low == -SumRange::UNBOUNDED => format!("{dice} <= {high}"),
        _ => format!("{low} <= {dice} <= {high}"),
    }
}
