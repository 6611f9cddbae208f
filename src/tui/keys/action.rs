//! What keys and clicks can ask for.

use crate::scene::View;
use crate::tui::input::Key;

/// What a key or a click asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    AddDice(i64),
    TenTimesTheDice,
    TenthOfTheDice,
    AddFaces(i64),
    /// Opens the prompt for dice or a question, empty or with its first character.
    TypeDice(Option<char>),
    EditDice,
    ChooseThings,
    ToggleReplacement,

    MoveSelection(i64),
    PageSelection(i64),
    SelectLowest,
    SelectHighest,
    Select(i64),
    ToggleRange,

    CycleView(isize),
    ShowView(View),
    NextPane,
    ToggleHidden,
    Chart(ChartOption),
    Guess(GuessAction),

    RollOnce,
    RollMany,
    ClearRolls,
    /// Of the mystery die.
    ShowSecret,
    EnterTally,
    BringBackTally,

    ChooseLesson,
    ChoosePractice,
    ChooseHomework,
    ShowWorking,
    /// A click on the name of a key.
    Press(Key),
    /// A click on the lines that ask for an answer to be typed.
    BeginAnswer,
    /// A click in a list of lessons or readings.
    PointAt(usize),
    /// A click in a sheet, at a row and a column, or on the name of one.
    PointAtCell(Option<usize>, Option<usize>),
    /// Reveals the answer to a guess or to a lesson's question, or goes on from it.
    Forward,
    LessonBack,

    ShowDetails,
    ShowHelp,
    Save,
    Escape,
    Quit,

    /// It goes to `Pane::act`.
    InPane(PaneAction),
}

impl Action {
    pub fn moves_selection(self) -> bool {
        matches!(
            self,
            Self::MoveSelection(_)
                | Self::PageSelection(_)
                | Self::SelectLowest
                | Self::SelectHighest
                | Self::Select(_)
        )
    }
}

/// What a key that a pane adds asks for. Each pane gives these verbs its own meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaneAction {
    /// So many rows or steps on, or back if negative.
    Move(isize),
    Page(isize),
    Sideways(isize),
    /// One of some letters, counted from 0.
    Type(u8),
    Toggle,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuessAction {
    Begin,
    /// To the next bar of a sketch, or back if negative.
    Along(i8),
    Raise(i8),
    Draw {
        bar: usize,
        level: u8,
    },
}

/// A setting that only the Chart view shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartOption {
    Mode,
    Normal,
    Axis,
    Freeze,
    Pin,
}
