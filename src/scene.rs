//! What a screen shows. Flags, lessons and keys all work by setting it.

use serde::Deserialize;

use crate::chart::{Axis, Mode};
use crate::dice::{Dice, Entry, Event, Target};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum View {
    #[default]
    Chart,
    Ways,
    Steps,
    Methods,
    Roll,
}

/// One layout of a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pane {
    ChartAndTable,
    Chart,
    Table,
    Grid,
    Combinations,
    Ordered,
    Counts,
    Probabilities,
    Costs,
    Tree,
    Tally,
    RunningShare,
    RunningMean,
}

impl View {
    pub const ALL: [Self; 5] = [
        Self::Chart,
        Self::Ways,
        Self::Steps,
        Self::Methods,
        Self::Roll,
    ];

    pub fn title(self) -> &'static str {
        ["Chart", "Ways", "Steps", "Methods", "Roll"][self as usize]
    }

    pub fn panes(self) -> &'static [Pane] {
        match self {
            Self::Chart => &[Pane::ChartAndTable, Pane::Chart, Pane::Table],
            Self::Ways => &[Pane::Grid, Pane::Combinations, Pane::Ordered],
            Self::Steps => &[Pane::Counts, Pane::Probabilities],
            Self::Methods => &[Pane::Costs, Pane::Tree],
            Self::Roll => &[Pane::Tally, Pane::RunningShare, Pane::RunningMean],
        }
    }
}

impl Pane {
    pub fn view(self) -> View {
        View::ALL
            .into_iter()
            .find(|view| view.panes().contains(&self))
            .unwrap_or_default()
    }
}

/// The item `by` places after `current`, going round.
pub(crate) fn cycled<T: Copy + PartialEq>(items: &[T], current: T, by: isize) -> T {
    let index = items.iter().position(|item| *item == current).unwrap_or(0);
    items[(index as isize + by).rem_euclid(items.len() as isize) as usize]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    /// `None` follows the most likely sum. A chosen sum is remembered while the dice cannot make it.
    pub chosen: Option<i64>,
    /// The far end of a range.
    pub anchor: Option<i64>,
    /// A typed question, which stands until the selection is moved.
    pub asked: Option<Event>,
}

impl Selection {
    pub fn asking(event: Event) -> Self {
        let bound = if event.low == -Event::UNBOUNDED {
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

    /// The range or question that stands while `sum` is selected, if any.
    pub fn range(self, sum: i64) -> Option<Event> {
        self.asked.or(self
            .anchor
            .map(|anchor| Event::between(anchor.min(sum), anchor.max(sum))))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub dice: Dice,
    pub view: View,
    /// Each view remembers its own.
    panes: [Pane; View::ALL.len()],
    pub selection: Selection,
    pub mode: Mode,
    pub axis: Axis,
    pub normal: bool,
    pub hidden: bool,
    /// The dice to compare with.
    pub pinned: Option<Dice>,
    /// The dice whose axes are kept.
    pub frozen: Option<Dice>,
    pub seed: u64,
    /// How many simulated rolls are wanted.
    pub rolls: u64,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            dice: Dice::default(),
            view: View::Chart,
            panes: View::ALL.map(|view| view.panes()[0]),
            selection: Selection::default(),
            mode: Mode::Exactly,
            axis: Axis::Sum,
            normal: false,
            hidden: false,
            pinned: None,
            frozen: None,
            seed: 1,
            rolls: 0,
        }
    }
}

impl Scene {
    /// The grid stands aside while there are not two dice.
    pub fn pane(&self) -> Pane {
        match self.panes[self.view as usize] {
            Pane::Grid if self.dice.count() != 2 => Pane::Combinations,
            pane => pane,
        }
    }

    pub fn show(&mut self, pane: Pane) {
        self.view = pane.view();
        self.panes[self.view as usize] = pane;
    }

    /// Simulated rolls belong to the dice that made them.
    pub fn set_dice(&mut self, dice: Dice) {
        if dice != self.dice {
            self.dice = dice;
            self.rolls = 0;
        }
    }

    pub fn enter(&mut self, entry: Entry) {
        match entry {
            Entry::Dice(dice) => self.set_dice(dice),
            Entry::Question(question) => {
                self.set_dice(question.dice);
                match question.target {
                    Target::Sums(event) => self.selection = Selection::asking(event),
                    Target::Rival(_, rival) => self.pin(rival),
                }
            }
        }
    }

    /// Two sets of dice can share only the axis of sums.
    pub fn pin(&mut self, dice: Dice) {
        self.pinned = Some(dice);
        self.axis = Axis::Sum;
    }
}
