//! Simulated rolls and real ones, which are kept apart.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{App, Overlay, Prompt, Purpose, Risk};
use crate::dice::Dice;
use crate::distribution::Summary;
use crate::error::Result;
use crate::experiment::{Fit, Simulation, Tally, admit_rolls};
use crate::progress::Progress;
use crate::scene::View;
use crate::sheet::Reading;
use crate::text::{joined, shortened};
use crate::tui::worker::{Job, Slot, Update};

/// New rolls arrive in this many frames, within about a third of a second.
const FRAMES: u64 = 10;
const FRAME_TIME: Duration = Duration::from_millis(28);
/// A long run gets more frames, about this many seconds apart.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Clone, Debug)]
pub(in crate::tui) struct RealTally {
    pub dice: Dice,
    pub reading: Arc<Reading>,
    pub fit: Fit,
    /// As it was typed, to be edited again.
    pub text: String,
    /// Whether it can be had again from a file.
    pub stored: bool,
}

/// The rolls that the Roll view shows.
pub(in crate::tui) enum Experiment<'a> {
    Simulated(&'a Simulation, &'a Fit),
    Real(&'a RealTally),
}

impl<'a> Experiment<'a> {
    pub fn tally(&self) -> &'a Tally {
        match self {
            Self::Simulated(simulation, _) => &simulation.tally,
            Self::Real(real) => &real.reading.tally,
        }
    }

    pub fn kind(&self) -> &'static str {
        if matches!(self, Self::Real(_)) {
            "real"
        } else {
            "simulated"
        }
    }
}

fn roll_in_frames(
    mut simulation: Simulation,
    target: u64,
    summary: &Summary,
    progress: &Progress,
    deliver: &dyn Fn(Update),
) -> Result<()> {
    let (start, began) = (simulation.tally.rolls(), Instant::now());
    let seconds = admit_rolls(&summary.dice, target - start)?;
    let frames = FRAMES
        .max((seconds / LONGEST_FRAME) as u64)
        .min(target - start);
    for frame in 1..=frames {
        simulation.roll_to(start + (target - start) * frame / frames, target, progress)?;
        let snapshot = (
            Arc::new(simulation.clone()),
            Fit::of(summary.table(), &simulation.tally),
        );
        std::thread::sleep(
            (FRAME_TIME * (frame - 1).min(FRAMES) as u32).saturating_sub(began.elapsed()),
        );
        deliver(Box::new(move |app| {
            let unused = if app.is_wanted(&snapshot.0) {
                app.results.simulation.replace(snapshot)
            } else {
                Some(snapshot)
            };
            app.discard(unused);
        }));
    }
    Ok(())
}

impl App {
    fn is_wanted(&self, simulation: &Simulation) -> bool {
        simulation.dice == self.scene.dice
            && simulation.seed == self.scene.seed
            && simulation.tally.rolls() <= self.scene.rolls
    }

    fn simulation(&self) -> Option<&(Arc<Simulation>, Fit)> {
        self.results
            .simulation
            .as_ref()
            .filter(|(simulation, _)| self.is_wanted(simulation))
    }

    fn rolls_made(&self) -> u64 {
        self.simulation()
            .map_or(0, |(simulation, _)| simulation.tally.rolls())
    }

    pub fn is_rolling(&self) -> bool {
        self.rolls_made() < self.scene.rolls
    }

    /// The class's own tally of the present dice.
    pub fn real_tally(&self) -> Option<&RealTally> {
        self.tallies
            .iter()
            .find(|tally| tally.dice == self.scene.dice)
    }

    /// Simulated rolls while there are any, else a lesson's tally, else the class's own.
    pub fn experiment(&self) -> Option<Experiment<'_>> {
        self.current()?;
        if self.scene.rolls > 0 {
            return self
                .simulation()
                .map(|(simulation, fit)| Experiment::Simulated(simulation, fit));
        }
        let of_lesson = self
            .course
            .as_ref()
            .and_then(|course| course.tally.as_ref())
            .filter(|tally| tally.dice == self.scene.dice);
        of_lesson.or(self.real_tally()).map(Experiment::Real)
    }

    pub(super) fn request_rolls(&mut self) {
        let summary = self.current().cloned().filter(|_| self.scene.rolls > 0);
        let wanted = summary
            .as_ref()
            .map(|summary| (summary.dice.clone(), self.scene.seed, self.scene.rolls));
        if self.results.rolls_asked == wanted {
            return;
        }
        self.results.rolls_asked = wanted;
        let (so_far, seed, target) = (
            self.simulation().map(|(simulation, _)| simulation.clone()),
            self.scene.seed,
            self.scene.rolls,
        );
        if so_far.is_none() {
            let unused = self.results.simulation.take();
            self.discard(unused);
        }
        self.jobs
            .push(Job::new(Slot::Rolls, move |progress, deliver| {
                let Some(summary) = summary else { return };
                let simulation = so_far.map_or_else(
                    || Simulation::new(&summary.dice, seed).with_history(),
                    Arc::unwrap_or_clone,
                );
                // The rolls were admitted when they were asked for, so the only failure is being cancelled.
                let _ = roll_in_frames(simulation, target, &summary, progress, deliver);
            }));
    }

    pub(super) fn roll_to(&mut self, target: u64) {
        self.scene.view = View::Roll;
        match admit_rolls(&self.scene.dice, target) {
            Ok(_) => self.scene.rolls = target,
            Err(error) => self.notice = Some(error.one_line()),
        }
    }

    pub(super) fn stop_rolling(&mut self) {
        self.scene.rolls = self.rolls_made();
    }

    /// The next rolls get the next seed, or a class would see the same ones again.
    pub(super) fn clear_rolls(&mut self) {
        if self.scene.rolls > 0 {
            (self.scene.rolls, self.scene.seed) = (0, self.scene.seed.wrapping_add(1));
        } else if self.real_tally().is_some() {
            self.overlay = Some(Overlay::Confirm(Risk::ClearTally));
        }
    }

    pub(super) fn open_tally_prompt(&mut self) {
        let earlier = Some(self.tally_draft.clone())
            .filter(|draft| !draft.is_empty())
            .or(self.real_tally().map(|tally| tally.text.clone()));
        self.scene.view = View::Roll;
        self.overlay = Some(Overlay::Prompt(Prompt::new(
            Purpose::Tally,
            earlier.unwrap_or_default(),
        )));
    }

    pub(super) fn put_tally_aside(&mut self, text: &str) {
        let is_new =
            self.real_tally().is_none_or(|tally| tally.text != text) && !text.trim().is_empty();
        self.tally_draft = if is_new {
            text.to_owned()
        } else {
            String::new()
        };
        self.notice = is_new.then(|| "What you typed is kept: press t to go on with it.".into());
    }

    pub(super) fn keep_tally(&mut self, tally: RealTally) {
        self.tally_draft.clear();
        self.tallies.retain(|other| other.dice != tally.dice);
        if tally.dice == self.scene.dice {
            self.scene.rolls = 0;
        }
        self.course
            .iter_mut()
            .for_each(|course| course.tally = None);
        self.tallies.push(tally);
    }

    /// A line for each tally that exists nowhere else, to be left on the terminal at exit.
    pub fn unsaved_tallies(&self) -> Vec<String> {
        let written = |tally: &RealTally| {
            joined(
                tally
                    .reading
                    .tally
                    .counts()
                    .map(|(sum, count)| format!("{sum}:{count}")),
                " ",
            )
        };
        let entered = self.tallies.iter().filter(|tally| !tally.stored);
        let typing = match &self.overlay {
            Some(Overlay::Prompt(prompt)) if prompt.purpose == Purpose::Tally => {
                prompt.input.value()
            }
            _ => &self.tally_draft,
        };
        let unfinished = (!typing.trim().is_empty()
            && self.tallies.iter().all(|tally| tally.text != typing))
        .then(|| format!("Your unfinished tally: {typing}"));
        let lines = entered
            .map(|tally| {
                format!(
                    "Your tally of {} (sum:count): {}",
                    shortened(&tally.dice.to_string(), 60),
                    written(tally)
                )
            })
            .chain(unfinished);
        lines
            .map(|line| joined(line.lines().map(crate::text::printable), "\n"))
            .collect()
    }
}
