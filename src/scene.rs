//! What a screen shows. Flags, lessons and keys all work by setting it.

use std::sync::Arc;

use serde::Deserialize;

use crate::chart::{Axis, Mode};
use crate::dice::{Comparison, Dice, Entry, Events, MAX_SUM, Question, Span, SumRange, Target};
use crate::distribution::admit_events;
use crate::experiment::secret_choice;
use crate::explain::beliefs::is_a_small_pick;
use crate::guess::{Guess, Sketch};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum View {
    #[default]
    Chart,
    Ways,
    Steps,
    Methods,
    Roll,
    Events,
}

impl View {
    pub const ALL: [Self; 6] = [
        Self::Chart,
        Self::Ways,
        Self::Steps,
        Self::Methods,
        Self::Roll,
        Self::Events,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Chart => "Chart",
            Self::Ways => "Ways",
            Self::Steps => "Steps",
            Self::Methods => "Methods",
            Self::Roll => "Roll",
            Self::Events => "Events",
        }
    }
}

/// One layout of a view. The explorer has the list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PaneName {
    pub view: View,
    /// As a lesson writes it, and so never to be changed.
    pub name: &'static str,
}

impl PaneName {
    // The panes that questions, lessons and worksheets need to know.
    pub const CHART_AND_TABLE: Self = Self::new(View::Chart, "chart-and-table");
    pub const CHART: Self = Self::new(View::Chart, "chart");
    pub const CONTEST: Self = Self::new(View::Chart, "contest");
    pub const BALANCE: Self = Self::new(View::Chart, "balance");
    pub const COMBINATIONS: Self = Self::new(View::Ways, "combinations");
    pub const ORDERED: Self = Self::new(View::Ways, "ordered");
    pub const TRIANGLE: Self = Self::new(View::Steps, "triangle");
    pub const COUNTS: Self = Self::new(View::Steps, "counts");
    pub const RECURSION_CODE: Self = Self::new(View::Methods, "recursion-code");
    pub const ROLLING_CODE: Self = Self::new(View::Methods, "rolling-code");
    pub const GRID_CODE: Self = Self::new(View::Methods, "grid-code");
    pub const RUNNING_SHARE: Self = Self::new(View::Roll, "running-share");
    pub const RUNNING_MEAN: Self = Self::new(View::Roll, "running-mean");
    pub const MYSTERY_DIE: Self = Self::new(View::Roll, "mystery-die");
    pub const MEAN_TREND: Self = Self::new(View::Chart, "mean-trend");
    pub const TREND: Self = Self::new(View::Events, "trend");
    pub const WORKING: Self = Self::new(View::Events, "working");
    pub const BOARD: Self = Self::new(View::Events, "board");
    pub const RUNS: Self = Self::new(View::Roll, "runs");
    pub const SERIES_TREE: Self = Self::new(View::Events, "series-tree");
    pub const PICK_TABLE: Self = Self::new(View::Events, "pick-table");
    pub const PICK_TREE: Self = Self::new(View::Events, "pick-tree");
    pub const DRAW_TREE: Self = Self::new(View::Events, "draw-tree");
    pub const REVERSED_DRAWS: Self = Self::new(View::Events, "reversed-draws");
    pub const COUNTED_DRAWS: Self = Self::new(View::Events, "counted-draws");
    pub const EVENT_GRID: Self = Self::new(View::Events, "event-grid");
    pub const TWO_WAY_TABLE: Self = Self::new(View::Events, "two-way-table");
    pub const VENN: Self = Self::new(View::Events, "venn");
    pub const EVENT_TREE: Self = Self::new(View::Events, "event-tree");
    pub const REVERSED_TREE: Self = Self::new(View::Events, "reversed-tree");

    pub const fn new(view: View, name: &'static str) -> Self {
        Self { view, name }
    }
}

/// The item `by` places after `current`, going round.
pub(crate) fn cycled<T: Copy + PartialEq>(items: &[T], current: T, by: isize) -> T {
    let index = items.iter().position(|item| *item == current).unwrap_or(0);
    let moved = (index as isize + by).rem_euclid(items.len() as isize);
    items[moved as usize]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    /// `None` follows the most likely sum. A chosen sum is remembered while the dice cannot make
    /// it.
    pub chosen: Option<i64>,
    /// The far end of a range.
    pub anchor: Option<i64>,
    /// A typed question, which stands until the selection is moved.
    pub asked: Option<SumRange>,
}

impl Selection {
    pub fn asking(event: SumRange) -> Self {
        let bound = if event.low == -SumRange::UNBOUNDED {
            event.high
        } else {
            event.low
        };
        Self {
            chosen: Some(bound),
            anchor: None,
            asked: Some(event),
        }
    }

    /// At the same place between the lowest and the highest sum, once those have moved.
    pub fn stretched(self, old: Span, new: Span) -> Self {
        let factor = (new.high - new.low) / (old.high - old.low);
        if !factor.is_normal() {
            return Self::default();
        }
        let moved = |sum: i64| match sum.abs() {
            ..=MAX_SUM => {
                let place = new.low + (sum as f64 - old.low) * factor;
                (place.round() as i64).clamp(-MAX_SUM, MAX_SUM)
            }
            _ => sum,
        };
        Self {
            chosen: self.chosen.map(moved),
            anchor: self.anchor.map(moved),
            asked: self.asked.map(|event| SumRange {
                low: moved(event.low),
                high: moved(event.high),
                ..event
            }),
        }
    }

    /// The range or question that stands while `sum` is selected, if any.
    pub fn range(self, sum: i64) -> Option<SumRange> {
        if self.asked.is_some() {
            return self.asked;
        }
        let anchor = self.anchor?;
        Some(SumRange::between(anchor.min(sum), anchor.max(sum)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub dice: Dice,
    /// A typed question about the roll. The dice then have no value of their own, but for a series.
    pub events: Option<Arc<Events>>,
    pub view: View,
    /// Each view remembers its own. `None` stands for its first.
    panes: [Option<PaneName>; View::ALL.len()],
    pub selection: Selection,
    pub mode: Mode,
    pub axis: Axis,
    pub normal: bool,
    pub hidden: bool,
    /// Whether what the answers are worked out from stays in sight while they are hidden.
    pub shows_working: bool,
    /// The dice to compare with.
    pub pinned: Option<Dice>,
    /// What is asked about them.
    pub comparison: Comparison,
    /// The event or the value whose curve is kept.
    pub pinned_curve: Option<Dice>,
    /// The dice whose axes are kept.
    pub frozen: Option<Dice>,
    /// It is being made while the answers are hidden, and is judged once they are not.
    pub guess: Option<Guess>,
    pub seed: u64,
    /// How many simulated rolls are wanted.
    pub rolls: u64,
    /// Whether the game of the mystery die says which it was.
    pub shows_secret: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            dice: Dice::default(),
            events: None,
            view: View::Chart,
            panes: [None; View::ALL.len()],
            selection: Selection::default(),
            mode: Mode::Exactly,
            axis: Axis::Sum,
            normal: false,
            hidden: false,
            shows_working: false,
            pinned: None,
            comparison: Comparison::Greater,
            pinned_curve: None,
            frozen: None,
            guess: None,
            seed: 1,
            rolls: 0,
            shows_secret: false,
        }
    }
}

impl Scene {
    pub fn chosen_pane(&self) -> Option<PaneName> {
        self.panes[self.view as usize]
    }

    pub fn show(&mut self, pane: PaneName) {
        self.view = pane.view;
        self.panes[pane.view as usize] = Some(pane);
    }

    /// Or else the first picture of the events.
    pub fn show_picture(&mut self, pane: Option<PaneName>) {
        (self.view, self.panes[View::Events as usize]) = (View::Events, None);
        pane.into_iter().for_each(|it| self.show(it));
    }

    /// The bars that are being guessed, which take the place of the chart.
    pub fn sketch(&self) -> Option<&Sketch> {
        match &self.guess {
            Some(Guess::Bars(sketch)) => Some(sketch),
            _ => None,
        }
    }

    pub fn has_chosen(&self, pane: PaneName) -> bool {
        self.chosen_pane() == Some(pane)
    }

    /// Whether a chance is asked for, and not only the dice shown.
    pub fn has_question(&self) -> bool {
        self.selection.range(0).is_some() || self.pinned.is_some() || self.events.is_some()
    }

    /// A chart of compared dice is about who wins, unless some sums are selected.
    pub fn asks_who_wins(&self) -> bool {
        self.view == View::Chart && self.pinned.is_some() && self.selection.chosen.is_none()
    }

    /// Whether a chance that is shown or guessed is that of the events, and not of the selection.
    pub fn asks_about_events(&self) -> bool {
        let has_its_own_question = self.selection.chosen.is_some() || self.pinned.is_some();
        self.events.is_some()
            && match self.view {
                View::Events | View::Roll => true,
                View::Chart => !has_its_own_question,
                View::Ways | View::Steps | View::Methods => false,
            }
    }

    /// Whether all the rolls are of one choice of a pick, which is kept secret.
    pub fn plays_mystery_die(&self) -> bool {
        let has_its_pane = self
            .chosen_pane()
            .is_none_or(|it| it == PaneName::MYSTERY_DIE);
        self.view == View::Roll && has_its_pane && is_a_small_pick(&self.dice)
    }

    /// Which choice that is.
    pub fn secret(&self) -> usize {
        secret_choice(self.seed, self.dice.choices().len())
    }

    /// With events, each roll counts as a yes or a no, or is set aside.
    pub fn rolled_dice(&self) -> Dice {
        if self.plays_mystery_die() {
            return self.dice.choices().swap_remove(self.secret());
        }
        let events = self.events.as_ref();
        let with_verdict = events.and_then(|events| self.dice.asking(events.as_value()).ok());
        with_verdict.unwrap_or_else(|| self.dice.clone())
    }

    pub fn shows_a_curve(&self) -> bool {
        self.has_chosen(PaneName::TREND) || self.has_chosen(PaneName::MEAN_TREND)
    }

    /// Each curve is of the mean of some dice: the present ones, and then any that are pinned. In the
    /// Events view, their value is whether the events or the selection hold.
    pub fn curved_dice(&self, dice: &Dice, selected: SumRange) -> Vec<Dice> {
        let events = self
            .events
            .as_deref()
            .cloned()
            .unwrap_or_else(|| dice.events_of(selected));
        let of_events = dice
            .asking(events.as_value())
            .ok()
            .filter(|_| self.view == View::Events);
        let own = of_events.unwrap_or_else(|| dice.clone());
        let is_alike = |it: &Dice| it.is_yes_or_no() == own.is_yes_or_no();
        let pinned = self.pinned_curve.clone().filter(is_alike);
        [own].into_iter().chain(pinned).collect()
    }

    pub fn is_guessing(&self) -> bool {
        self.hidden && self.guess.is_some()
    }

    /// A guess that was never made is dropped, so that it gets no verdict.
    pub fn reveal(&mut self) {
        self.hidden = false;
        let has_picked = self.selection.chosen.is_some();
        self.guess.take_if(|guess| match guess {
            Guess::Bars(sketch) => sketch.is_blank(),
            Guess::Sum => !has_picked,
            Guess::Chance(chance) => chance.is_none(),
            Guess::Count(count) => count.is_none(),
        });
    }

    /// Drops a guess that has had its verdict.
    pub fn drop_judged_guess(&mut self) {
        self.guess.take_if(|_| !self.hidden);
    }

    /// Simulated rolls and a guess belong to the dice that they were made for.
    pub fn set_dice(&mut self, dice: Dice) {
        if dice == self.dice {
            return;
        }
        // The number of rolls in a series stands in its events too.
        if let (Some(events), Some(rolls)) = (&mut self.events, dice.repeats()) {
            *events = Arc::new(events.with_rolls(rolls));
        }
        self.dice = dice;
        self.rolls = 0;
        self.shows_secret = false;
        self.guess = None;
    }

    pub fn set_events(&mut self, events: Option<Arc<Events>>) {
        if events != self.events {
            self.events = events;
            self.guess = None;
        }
    }

    /// The dice and any events, as they would be typed.
    pub fn notation(&self) -> String {
        match &self.events {
            Some(events) => format!("{}: {events}", self.dice.without_value()),
            None => self.dice.to_string(),
        }
    }

    /// Whether anything stands behind the colon.
    pub fn has_words(&self) -> bool {
        self.events.is_some() || self.dice.asked_value().is_some()
    }

    /// Back to the sum of the dice.
    pub fn drop_words(&mut self) {
        self.enter_dice(self.dice.without_value());
    }

    pub fn enter(&mut self, entry: Entry) {
        match entry {
            Entry::Dice(dice) => self.enter_dice(dice),
            Entry::Question(question) => self.enter_question(question),
        }
    }

    fn enter_dice(&mut self, dice: Dice) {
        if dice.asked_value() != self.dice.asked_value() {
            self.selection = Selection::default();
            if dice.is_game() {
                self.show(PaneName::BALANCE);
            } else if dice.series().is_some_and(|it| it.is_a_chain(&dice))
                && self.view != View::Roll
            {
                self.show(PaneName::BOARD);
            } else if dice.asked_value().is_some() && self.view != View::Roll {
                self.view = View::Chart;
            }
        }
        if !self.axis.suits(&dice) {
            self.axis = Axis::Sum;
        }
        self.set_events(None);
        self.set_dice(dice);
    }

    fn enter_question(&mut self, question: Question) {
        let had_events = self.events.is_some();
        self.set_events(None);
        self.set_dice(question.dice);
        if !self.axis.suits(&self.dice) {
            self.axis = Axis::Sum;
        }

        match question.target {
            // The question may lie beyond the table, and so is counted by itself.
            Target::Sums(event)
                if self.dice.has_no_end()
                    && admit_events(&self.dice, &self.dice.events_of(event)).is_ok() =>
            {
                self.set_events(Some(Arc::new(self.dice.events_of(event))));
                self.selection = Selection::default();
                self.pinned = None;
            }
            Target::Sums(event) => self.selection = Selection::asking(event),
            Target::Rival(comparison, rival) => {
                self.pin(rival);
                self.comparison = comparison;
                self.panes[View::Chart as usize] = Some(PaneName::CONTEST);
            }
            Target::Events(events) => {
                self.set_events(Some(events));
                // Whoever has taken one question to the chart or to the rolls stays there.
                if !had_events || !matches!(self.view, View::Chart | View::Roll) {
                    self.view = View::Events;
                }
                self.selection = Selection::default();
                self.pinned = None;
                // A yes or a no has no mean.
                self.panes[View::Roll as usize].take_if(|pane| *pane == PaneName::RUNNING_MEAN);
            }
        }
    }

    /// Dice on one axis need the same units, as where only one of them pays 1.50.
    pub fn share_units(&mut self) {
        let parts = self.dice.parts();
        let all = [&mut self.dice]
            .into_iter()
            .chain(&mut self.pinned)
            .chain(&mut self.frozen);
        Dice::share_units(all.collect());
        if self.dice.parts() != parts {
            self.selection = Selection::default();
        }
    }

    /// Two sets of dice can share only the axis of sums.
    pub fn pin(&mut self, dice: Dice) {
        self.pinned = Some(dice);
        self.comparison = Comparison::Greater;
        self.axis = Axis::Sum;
    }
}
