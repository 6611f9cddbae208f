//! What a worksheet is made of, whichever format it is written in.

use crate::dice::{Dice, FaceLook};
use crate::experiment::{Throw, ThrownDie};
use crate::explain::working::Working;
use crate::report::svg::BLANK;

pub(super) enum Passage {
    Question(String),
    Text(String),
    /// Sets of dice, side by side.
    Rolls(Vec<Vec<PaperDie>>),
    Table(PaperTable),
    /// The table stands in for the picture where there can be none.
    Chart {
        svg: String,
        table: Option<PaperTable>,
    },
    Code(Vec<String>),
    /// A line from never to certain, to mark a guess on.
    ChanceLine,
    LinesToWriteOn(usize),
    /// A short line, and what is to go on it.
    Blank(&'static str),
    Working(Working),
}

#[derive(Clone)]
pub(super) struct PaperDie {
    /// `None` is to be filled in.
    pub look: Option<FaceLook>,
    pub is_dropped: bool,
}

#[derive(Clone, Default)]
pub(super) enum PaperCell {
    #[default]
    Blank,
    Heading(String),
    Text(String),
    Shaded(String),
    Dice(Vec<PaperDie>),
}

pub(super) struct PaperTable {
    pub look: TableLook,
    /// All of one length.
    pub rows: Vec<Vec<PaperCell>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableLook {
    Plain,
    /// Square cells, with dice along two sides.
    Grid,
    /// Squared paper to draw bars on, with their labels in the last row.
    Axes,
    /// A cell for each roll, piled up above those labels.
    Piles,
}

impl Passage {
    pub fn has_dice(&self) -> bool {
        let is_dice = |cell: &PaperCell| matches!(cell, PaperCell::Dice(_));
        match self {
            Self::Rolls(_) => true,
            Self::Table(table) => table.rows.iter().flatten().any(is_dice),
            _ => false,
        }
    }
}

impl PaperDie {
    pub fn all_of(throw: &Throw) -> Vec<Self> {
        let die = |die: &ThrownDie| Self {
            look: Some(die.look.clone()),
            is_dropped: die.dropped,
        };
        throw.dice.iter().map(die).collect()
    }
}

impl PaperCell {
    pub fn die(look: FaceLook) -> Self {
        Self::Dice(vec![PaperDie {
            look: Some(look),
            is_dropped: false,
        }])
    }

    /// Of a figure that has been through a mask.
    pub fn masked(text: &str) -> Self {
        Self::given(text != BLANK, text)
    }

    pub fn heading(text: impl ToString) -> Self {
        Self::Heading(text.to_string())
    }

    /// Blank unless it `is_given`.
    pub fn given(is_given: bool, text: impl ToString) -> Self {
        if is_given {
            Self::Text(text.to_string())
        } else {
            Self::Blank
        }
    }
}

impl PaperTable {
    pub fn empty() -> Self {
        Self {
            look: TableLook::Plain,
            rows: Vec::new(),
        }
    }

    /// With a column for each sum, and no other rows yet.
    pub fn of_sums(dice: &Dice, sums: &[i64]) -> Self {
        let name = dice.value_name();
        let headings = sums.iter().map(|sum| PaperCell::heading(name.label(*sum)));
        Self::empty().with_row(&name.heading, headings)
    }

    pub fn with_row(mut self, title: &str, cells: impl Iterator<Item = PaperCell>) -> Self {
        let row = [PaperCell::heading(title)].into_iter().chain(cells);
        self.rows.push(row.collect());
        self
    }
}
