//! All that the figures are made from: the scene, the answers, and the rolls and lesson at hand.
//!
//! Tables go through three stages, which are all the same when nothing is being computed: those
//! that the scene *needs*, the *newest* that have come, and those that are *shown*.

use std::collections::HashMap;
use std::time::Duration;

use super::tallies::Tallies;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::exercises::Practice;
use crate::experiment::admit_rolls;
use crate::lesson::Lesson;
use crate::page_limits::seconds_to_spare;
use crate::scene::Scene;
use crate::tui::figures::{Context, Figures, Rolls};
use crate::tui::parts::lesson::OpenLesson;
use crate::tui::work::{Activity, Answer, Query, SimulatedRolls, Status, Store, TableDice, Tables};

/// Tables that took longer than this are shown at once, without waiting for the pane's answers. So
/// are figures from the transform, beside which those answers are slow.
const SLOW_TABLE: Duration = Duration::from_millis(250);
/// New rolls arrive in about this many batches.
const BATCHES: u64 = 10;
const MOST_SECONDS_IN_A_BATCH: f64 = seconds_to_spare(0.25);

pub struct Model {
    pub scene: Scene,
    pub store: Store,
    pub tallies: Tallies,
    pub lesson: Option<OpenLesson>,
    pub practice: Option<Practice>,
    /// The query of the tables on screen. They stay up until newer ones are ready to be shown.
    shown: Option<Query>,
    /// The simulated rolls of dice that were left, to be taken up again with them.
    left_behind: HashMap<Dice, SeededRolls>,
}

struct SeededRolls {
    seed: u64,
    rolls: u64,
}

/// Changing the scene.
impl Model {
    pub fn new(mut scene: Scene) -> Self {
        scene.share_units();
        Self {
            scene,
            store: Store::default(),
            tallies: Tallies::default(),
            lesson: None,
            practice: None,
            shown: None,
            left_behind: HashMap::new(),
        }
    }

    /// Makes a change to the scene's dice, unless their tables would then pass a limit.
    pub fn change_dice(&mut self, change: impl FnOnce(&mut Scene)) -> Result<()> {
        let mut scene = self.scene.clone();
        change(&mut scene);
        scene.share_units();
        TableDice::of(&scene).admit()?;
        // An event can make each roll so much slower that those made so far would pass the limit.
        if admit_rolls(&scene.rolled_dice(), scene.rolls).is_err() {
            scene.rolls = 0;
        }
        self.move_to(scene);
        Ok(())
    }

    fn move_to(&mut self, scene: Scene) {
        let old = std::mem::replace(&mut self.scene, scene);
        if old.dice == self.scene.dice {
            return;
        }

        if old.rolls > 0 {
            let Scene { seed, rolls, .. } = old;
            self.left_behind
                .insert(old.dice, SeededRolls { seed, rolls });
        }
        if let Some(SeededRolls { seed, rolls }) = self.left_behind.remove(&self.scene.dice) {
            self.scene.seed = seed;
            self.scene.rolls = rolls;
        }
    }

    /// Whether other tables are on screen in place of those that the scene needs.
    pub fn is_waiting_for_tables(&self) -> bool {
        self.shown
            .as_ref()
            .is_some_and(|shown| *shown != self.needed())
    }

    pub fn return_to_shown_dice(&mut self) {
        let Some(Query::Tables(shown)) = self.shown.clone() else {
            return;
        };
        let mut scene = self.scene.clone();
        scene.set_dice(shown.main);
        scene.set_events(shown.events);
        scene.pinned = shown.pinned;
        scene.frozen = shown.frozen;
        self.move_to(scene);
    }

    pub fn start_lesson(&mut self, lesson: Lesson, step: usize) {
        self.lesson = Some(OpenLesson::new(lesson, step));
        self.set_scene_of_lesson();
    }

    /// Back to the first screen, with the same seed and tallies.
    pub fn begin_afresh(&mut self) {
        let seed = std::mem::take(&mut self.scene).seed;
        self.scene.seed = seed;
        (self.lesson, self.practice, self.shown) = (None, None, None);
        self.left_behind.clear();
    }

    pub fn leave_lesson(&mut self) {
        self.lesson = None;
        self.scene.hidden = false;
        self.scene.shows_working = false;
        self.scene.guess = None;
    }

    pub fn set_scene_of_lesson(&mut self) {
        if let Some(lesson) = &self.lesson {
            self.scene = lesson.scene();
            self.left_behind.clear();
        }
    }
}

/// Asking for answers, and choosing which to show.
impl Model {
    fn needed(&self) -> Query {
        Query::Tables(TableDice::of(&self.scene))
    }

    /// The needed tables if they have come, and else those that were asked for last.
    fn newest(&self) -> Option<&Query> {
        let needed = self.needed();
        let (query, _) = self
            .store
            .newest(|query| *query == needed)
            .or_else(|| self.store.newest(|query| query.is_same_kind_as(&needed)))?;
        Some(query)
    }

    fn newest_unless_shown(&self) -> Option<&Query> {
        self.newest()
            .filter(|newest| self.shown.as_ref() != Some(newest))
    }

    fn tables(&self, query: &Query) -> Option<&Tables> {
        match self.store.answer(query)? {
            Answer::Tables(tables) => Some(tables),
            _ => None,
        }
    }

    /// New tables wait for the pane's answers, so that a held key shows whole pictures.
    pub fn show_newest_tables(&mut self, pane_queries: &[Query]) {
        let Some(newest) = self.newest_unless_shown() else {
            return;
        };
        let is_missing = |query: &Query| query.is_awaited() && !self.store.is_settled(query);
        let came_quickly =
            |tables: &Tables| tables.main.exact().is_some_and(|it| it.time < SLOW_TABLE);

        let can_wait = self.shown.is_some() && self.tables(newest).is_some_and(came_quickly);
        if !can_wait || !pane_queries.iter().any(is_missing) {
            self.shown = Some(newest.clone());
        }
    }

    /// Tells the store all that is needed now: what the pane and dialogs ask for, and the rest.
    pub fn want(&mut self, asked_for: Vec<Query>) {
        // While tables wait to be shown, no others are begun. They would overtake them for ever.
        let tables = self.newest_unless_shown().cloned();
        let mut queries = vec![tables.unwrap_or_else(|| self.needed())];
        queries.extend(asked_for);
        queries.extend(self.newest_figures().and_then(|it| it.contest_query()));
        queries.extend(self.newest_figures().and_then(|it| it.chart_parts_query()));
        queries.extend(self.newest_figures().and_then(|it| it.wrong_ways_query()));
        queries.extend(self.rolls_queries());
        self.store.want(queries, self.shown.as_ref());
    }

    /// Why the scene's tables cannot be had, as when memory runs out.
    pub fn refusal(&self) -> Option<&Error> {
        self.store.refusal(&self.needed())
    }

    /// Goes back to the dice on screen if the new ones were refused, and returns the reason.
    pub fn give_up_refused_tables(&mut self) -> Option<Error> {
        if !self.is_waiting_for_tables() {
            return None;
        }
        let error = self.refusal()?.clone();
        self.return_to_shown_dice();
        Some(error)
    }

    /// The tables on screen, if they are those of the scene's own dice.
    pub fn current_tables(&self) -> Option<&Tables> {
        let shown = self.tables(self.shown.as_ref()?);
        shown.filter(|tables| self.are_current(tables))
    }

    fn are_current(&self, tables: &Tables) -> bool {
        let events = tables.events.as_ref().map(|counted| &counted.events);
        tables.main.dice == self.scene.dice && events == self.scene.events.as_ref()
    }

    pub fn shows_dice_of_scene(&self) -> bool {
        self.current_tables().is_some()
    }

    pub fn status(&self) -> Option<Status> {
        let mut status = self.store.status()?;
        match &status.activity {
            Activity::Rolling => {
                status.percent = (100 * self.rolls_made() / self.scene.rolls.max(1)) as u32;
            }
            // It is the pinned or the frozen dice that are awaited.
            Activity::Tables(_) if self.shows_dice_of_scene() => {
                status.activity = Activity::Computing
            }
            _ => {}
        }
        Some(status)
    }

    /// For what is on screen.
    pub fn figures(&self) -> Option<Figures<'_>> {
        Some(self.figures_of(self.tables(self.shown.as_ref()?)?))
    }

    /// For what will be on screen next, which is what queries are about.
    pub fn newest_figures(&self) -> Option<Figures<'_>> {
        Some(self.figures_of(self.tables(self.newest()?)?))
    }

    fn figures_of<'a>(&'a self, tables: &'a Tables) -> Figures<'a> {
        let are_current = self.are_current(tables);
        let context = Context {
            rolls: if are_current { self.rolls() } else { None },
            tallied_dice: self
                .tallies
                .nearest(&self.scene.dice)
                .map(|tally| &tally.dice),
            is_in_lesson: self.lesson.is_some(),
            is_practice: self.practice.is_some(),
            is_asking: self.lesson.as_ref().is_some_and(|it| it.is_asking),
            asks_for_guess: self.lesson.as_ref().is_some_and(OpenLesson::asks_for_guess),
            is_picture_only: self.practice.is_some()
                || self
                    .lesson
                    .as_ref()
                    .is_some_and(|it| it.is_picture_only(&self.scene)),
        };
        Figures::new(&self.scene, tables, &self.store, context)
    }
}

/// Rolls.
impl Model {
    /// Simulated rolls while there are any, else a lesson's tally, else the class's own.
    pub fn rolls(&self) -> Option<Rolls<'_>> {
        if self.scene.rolls > 0 {
            return self.simulated().map(|(_, rolls)| Rolls::simulated(rolls));
        }
        // A tally has only the sums, which do not tell whether an event held.
        if self.scene.events.is_some() {
            return None;
        }
        if let Some(lesson) = &self.lesson
            && lesson.shows_tally_of_step
            && lesson.step().scene.dice == self.scene.dice
            && let Some(tally) = &lesson.step().tally
        {
            return Some(Rolls::of_lesson(tally));
        }
        self.tallies.of(&self.scene.dice).map(Rolls::of_class)
    }

    /// The batch that is furthest on the way to the scene's rolls, and its query.
    fn simulated(&self) -> Option<(&Query, &SimulatedRolls)> {
        let (scene, dice) = (&self.scene, self.scene.rolled_dice());
        let batches = self
            .store
            .answers()
            .filter_map(|(query, answer)| match answer {
                Answer::Rolls(rolls) => Some((query, &**rolls)),
                _ => None,
            });
        batches
            .filter(|(_, batch)| batch.lead_to(&dice, scene.seed, scene.rolls))
            .max_by_key(|(_, batch)| batch.made())
    }

    pub fn rolls_made(&self) -> u64 {
        self.simulated().map_or(0, |(_, rolls)| rolls.made())
    }

    /// The batch on screen, so that the store keeps it, and then the next one.
    fn rolls_queries(&self) -> Vec<Query> {
        let mut queries = Vec::from_iter(self.simulated().map(|(query, _)| query.clone()));
        let wanted = self.scene.rolls;
        let made = self.rolls_made();
        if made == wanted || !self.shows_dice_of_scene() {
            return queries;
        }

        let dice = self.scene.rolled_dice();
        let seconds = admit_rolls(&dice, wanted).unwrap_or(0.0);
        let batches = BATCHES.max((seconds / MOST_SECONDS_IN_A_BATCH) as u64);
        let rolls = wanted.min(made + wanted.div_ceil(batches));
        queries.push(Query::Rolls {
            dice,
            seed: self.scene.seed,
            rolls,
            more_follow: rolls < wanted,
        });
        queries
    }
}
