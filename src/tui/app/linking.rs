//! Opening the task that a link holds, and making a link of what is on screen.

use super::App;
use super::link::{Setting, TaskLink};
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
    /// Only the class's tallies stay as they were.
    pub fn follow_link(&mut self, text: &str) -> Option<Effect> {
        self.close_dialogs();
        self.postponed.clear();
        self.model.begin_afresh();

        let effect = self
            .open_task(&TaskLink::read(text))
            .unwrap_or_else(|error| {
                self.notice = Some(error.one_line());
                None
            });
        self.pane.follow(&self.model);
        effect
    }

    fn open_task(&mut self, link: &TaskLink) -> Result<Option<Effect>> {
        let seed = link.number(Setting::Seed)?;
        if let Some(name) = link.get(Setting::Lesson) {
            let step = link.number(Setting::Step)?.unwrap_or(1).saturating_sub(1);
            let task = FileTask::OpenLesson {
                typed: name.into(),
                step: saturating_usize(step),
            };
            return Ok(Some(self.model.store.begin(task)));
        }
        if let Some(topics) = link.get(Setting::Practice) {
            let topics = topics
                .split(',')
                .filter(|it| !["", ALL_TOPICS].contains(it));
            let seed = seed.unwrap_or_else(|| self.next_seed());
            self.practise(&Vec::from_iter(topics.map(String::from)), seed);
            return Ok(None);
        }

        // Before the question is entered, so that a faulty link shows no answer.
        let hidden = link.one_of(Setting::Answers, &[HIDDEN], |it| it)?;
        self.model.scene.hidden = hidden.is_some();
        self.submit(Prompt::new(Purpose::Dice, &link.entry));

        let scene = &mut self.model.scene;
        scene.seed = seed.unwrap_or(scene.seed);
        if let Some(view) = link.one_of(Setting::View, &View::ALL, View::title)? {
            scene.view = view;
        }
        if let Some(pane) = link.one_of(Setting::Pane, &pane_names(), |it| it.name)? {
            scene.show(pane);
        }
        Ok(None)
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
        Some(match scene.hidden {
            true => link.with(Setting::Answers, HIDDEN),
            false => link,
        })
    }

    fn question_on_screen(&self) -> Option<String> {
        let scene = &self.model.scene;
        let dice = &scene.dice;
        if let Some(events) = &scene.events {
            return Some(format!("{}: {events}", dice.without_value()));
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
