//! The keys that work everywhere.

use super::Action::{self, *};
use super::{Binding, ChartOption, GuessAction};
use crate::scene::View;
use crate::text::plain_form;
use crate::tui::input::Key::{
    self, Backspace, Char, Ctrl, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right,
    ShiftLeft, ShiftRight, ShiftTab, Tab, Up, WheelDown, WheelUp,
};

pub const DICE: Binding = Binding::new(
    "dice",
    "one die or roll fewer or more; ten with Shift",
    &[(Left, AddDice(-1)), (Right, AddDice(1))],
)
.or(&[(Char('h'), AddDice(-1)), (Char('l'), AddDice(1))])
.or_unnamed(&[
    (ShiftLeft, AddDice(-10)),
    (ShiftRight, AddDice(10)),
    (Char('H'), AddDice(-10)),
    (Char('L'), AddDice(10)),
]);

pub const TENFOLD: Binding = Binding::new(
    "×10",
    "a tenth as many dice, or ten times as many",
    &[(Char('<'), TenthOfTheDice), (Char('>'), TenTimesTheDice)],
);

pub const FACES: Binding = Binding::new(
    "faces",
    "one face fewer or more; change a bag or a spinner",
    &[(Char('-'), AddFaces(-1)), (Char('+'), AddFaces(1))],
)
.or(&[(Char('='), AddFaces(1))]);

pub const SUM: Binding = Binding::new(
    "sum",
    "select a sum; so do the wheel and a click",
    &[(Up, MoveSelection(-1)), (Down, MoveSelection(1))],
)
.or(&[
    (Char('k'), MoveSelection(-1)),
    (Char('j'), MoveSelection(1)),
    (Home, SelectLowest),
    (End, SelectHighest),
])
.or_unnamed(&[(WheelUp, MoveSelection(-1)), (WheelDown, MoveSelection(1))]);

const PAGE: Binding = Binding::new(
    "page",
    "a page of sums",
    &[(PageUp, PageSelection(-1)), (PageDown, PageSelection(1))],
);

pub const VIEW: Binding = Binding::new("view", "next or previous view", &[(Tab, CycleView(1))])
    .or(&[(ShiftTab, CycleView(-1))]);

/// The footer labels it with the layout that comes next.
pub const PANE: Binding =
    Binding::new("layout", "the view's next layout", &[(Char('v'), NextPane)]);

pub const TYPE: Binding = Binding::new(
    "type or ask",
    "type dice or a question",
    &[(Char('/'), TypeDice(None))],
)
.or(&[(Char('d'), TypeDice(Some('d')))]);

/// The same, for footers that have less room.
pub const ASK: Binding = TYPE.labelled("ask");

const EDIT: Binding = Binding::new("edit", "edit the dice", &[(Char('e'), EditDice)]);

pub const THINGS: Binding = Binding::new(
    "coins",
    "choose dice, coins, a spinner, a bag or cards",
    &[(Char('b'), ChooseThings)],
);

pub const PUT_BACK: Binding = Binding::new(
    "put back",
    "put each draw back, or keep it out",
    &[(Char('w'), ToggleReplacement)],
);

pub const MODE: Binding = Binding::new(
    "at most",
    "show exactly, at most or at least",
    &[(Char('m'), Chart(ChartOption::Mode))],
);

pub const RANGE: Binding = Binding::new(
    "range",
    "start or clear a range",
    &[(Char(' '), ToggleRange)],
);

pub const HIDE: Binding = Binding::new(
    "hide",
    "hide or reveal the answers",
    &[(Char('x'), ToggleHidden)],
);

pub const GUESS: Binding = Binding::new(
    "guess",
    "guess first: draw the bars, pick a sum or type a chance",
    &[(Char('g'), Guess(GuessAction::Begin))],
);

pub const PICK: Binding = Binding::new(
    "pick",
    "while guessing a sum: pick another",
    &[(Left, MoveSelection(-1)), (Right, MoveSelection(1))],
);

const DETAILS: Binding = Binding::new(
    "in full",
    "every digit, the median and the middle 95%",
    &[(Char('i'), ShowDetails)],
);

pub const NORMAL: Binding = Binding::new(
    "normal",
    "the normal curve",
    &[(Char('n'), Chart(ChartOption::Normal))],
);

const AXIS: Binding = Binding::new(
    "axis",
    "axis as sum, average or standard score",
    &[(Char('a'), Chart(ChartOption::Axis))],
);

const FREEZE: Binding = Binding::new(
    "freeze",
    "freeze the axes",
    &[(Char('f'), Chart(ChartOption::Freeze))],
);

pub const PIN: Binding = Binding::new(
    "compare",
    "pin these dice to compare, or unpin",
    &[(Char('p'), Chart(ChartOption::Pin))],
);

pub const ROLL: Binding = Binding::new("roll", "roll once", &[(Char('r'), RollOnce)]);

pub const ROLL_MANY: Binding = Binding::new(
    "roll many",
    "roll up to the next power of ten",
    &[(Char('R'), RollMany)],
);

pub const CLEAR: Binding = Binding::new("clear", "clear", &[(Char('c'), ClearRolls)]);

pub const TALLY: Binding = Binding::new(
    "real tally",
    "type or paste a tally of real rolls, or give a file",
    &[(Char('t'), EnterTally)],
);

const UNDO: Binding = Binding::new(
    "undo",
    "bring back an earlier tally",
    &[(Char('u'), BringBackTally)],
);

pub const LESSONS: Binding = Binding::new("lessons", "open a lesson", &[(Char('o'), ChooseLesson)]);

pub const WORKING: Binding = Binding::new(
    "working",
    "show how to work it out",
    &[(Char('y'), ShowWorking)],
);

const PRACTICE: Binding = Binding::new(
    "practise",
    "practise by yourself",
    &[(Char('P'), ChoosePractice)],
);

const HOMEWORK: Binding = Binding::new("homework", "make homework", &[(Char('W'), ChooseHomework)]);

pub const FORWARD: Binding =
    Binding::new("next", "reveal the answer, or go on", &[(Enter, Forward)]);

pub const BACK: Binding = Binding::new(
    "back",
    "a step back in a lesson",
    &[(Backspace, LessonBack)],
);

const SAVE: Binding = Binding::new(
    "save",
    "save the table as CSV and the chart as SVG",
    &[(Char('s'), Save)],
);

pub const ESCAPE: Binding = Binding::new(
    "leave",
    "close, stop, return to the most likely sum, or drop the question",
    &[(Esc, Escape)],
);

pub const HELP: Binding = Binding::new("help", "help", &[(Char('?'), ShowHelp)]);

pub const QUIT: Binding = Binding::new("quit", "quit", &[(Char('q'), Quit)]);

/// Listed for the help. No dialog may swallow this key, so `App` acts on it before any table.
const QUIT_AT_ONCE: Binding =
    Binding::new("quit", "quit at once from anywhere", &[(Ctrl('c'), Quit)]);

/// The keys for one task. Each of its rows is a row of the help.
pub(super) struct HelpSection {
    pub title: &'static str,
    /// The view that it is done in, if there is only one.
    pub view: Option<View>,
    pub rows: &'static [&'static [Binding]],
}

/// The keys that work in every pane.
pub(super) const TABLE: &[HelpSection] = &[
    HelpSection {
        title: "Choose the dice",
        view: None,
        rows: &[
            &[DICE],
            &[TENFOLD],
            &[FACES],
            &[TYPE, EDIT],
            &[THINGS],
            &[PUT_BACK],
        ],
    },
    HelpSection {
        title: "Ask about a sum",
        view: None,
        rows: &[&[SUM], &[PAGE], &[RANGE], &[DETAILS]],
    },
    HelpSection {
        title: "See why",
        view: None,
        rows: &[&[VIEW], &[PANE], &[WORKING]],
    },
    HelpSection {
        title: "Teach",
        view: None,
        rows: &[
            &[GUESS],
            &[HIDE],
            &[LESSONS, PRACTICE, HOMEWORK],
            &[FORWARD, BACK],
        ],
    },
    HelpSection {
        title: "Change the chart",
        view: Some(View::Chart),
        rows: &[&[MODE], &[NORMAL], &[AXIS, FREEZE], &[PIN]],
    },
    HelpSection {
        title: "Roll",
        view: Some(View::Roll),
        rows: &[&[ROLL, ROLL_MANY, CLEAR], &[TALLY], &[UNDO]],
    },
    HelpSection {
        title: "Finish",
        view: None,
        rows: &[&[SAVE], &[ESCAPE], &[HELP, QUIT, QUIT_AT_ONCE]],
    },
];

pub(super) fn common_bindings<'a>() -> impl Iterator<Item = &'a Binding> {
    let rows = TABLE.iter().flat_map(|task| task.rows);
    rows.copied().flatten()
}

/// A full-width character, as an East Asian keyboard types it, counts as its plain form.
pub fn in_plain_form(key: Key) -> Key {
    match key {
        Char(character) => Char(plain_form(character)),
        other => other,
    }
}

/// What a key does. The keys of the pane come before those of the table.
pub fn action(key: Key, pane_keys: &[Binding]) -> Option<Action> {
    let key = in_plain_form(key);
    let mut bindings = pane_keys.iter().chain(common_bindings());
    let bound = bindings.find_map(|binding| binding.action(key));

    match (bound, key) {
        (None, Char(digit)) if digit.is_ascii_digit() => Some(TypeDice(Some(digit))),
        _ => bound,
    }
}
