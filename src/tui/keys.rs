//! The key table. Dispatch, the footer, the help panel and the manual all read it.

use Action::*;
use Key::{
    Backspace, Char, Ctrl, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, ShiftLeft,
    ShiftRight, ShiftTab, Tab, Up, WheelDown, WheelUp,
};

use super::input::Key;
use crate::scene::View;
use crate::text::{joined, plain_form};

/// What a key or a click asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    AddDice(i64),
    AddFaces(i64),
    /// Opens the prompt for dice or a question, empty or with its first character.
    TypeDice(Option<char>),
    EditDice,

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

    RollOnce,
    RollMany,
    ClearRolls,
    EnterTally,

    ChooseLesson,
    /// A click in the list of lessons.
    PointAtLesson(usize),
    LessonForward,
    LessonBack,

    ShowDetails,
    ShowHelp,
    Save,
    Escape,
    Quit,

    /// It goes to `Pane::act`.
    InPane(PaneAction),
}

/// What a key that a pane adds asks for. Each pane gives these verbs its own meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaneAction {
    /// So many rows or steps on, or back if negative.
    Move(isize),
    Page(isize),
    Sideways(isize),
    Toggle,
    Stop,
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

type KeyActions = &'static [(Key, Action)];

/// Some keys that belong together, what they do, and what that is called.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    /// A word or two, for the footer.
    pub label: &'static str,
    /// A phrase, for the help and the manual.
    meaning: &'static str,
    /// Named in the footer and in the help.
    keys: KeyActions,
    /// Named in the help only.
    other_keys: KeyActions,
    unnamed_keys: KeyActions,
}

impl Binding {
    pub const fn new(label: &'static str, meaning: &'static str, keys: KeyActions) -> Self {
        Self {
            label,
            meaning,
            keys,
            other_keys: &[],
            unnamed_keys: &[],
        }
    }

    /// More keys, which the footer has no room to name.
    pub const fn or(self, other_keys: KeyActions) -> Self {
        Self { other_keys, ..self }
    }

    /// More keys, which go without saying.
    pub const fn or_unnamed(self, unnamed_keys: KeyActions) -> Self {
        Self {
            unnamed_keys,
            ..self
        }
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// `←→`.
    pub fn footer_keys(&self) -> String {
        self.keys.iter().map(|(key, _)| key.name()).collect()
    }

    pub fn does(&self, wanted: Action) -> bool {
        self.keys.iter().any(|(_, action)| *action == wanted)
    }

    fn belongs_to_pane(&self) -> bool {
        self.keys
            .iter()
            .any(|(_, action)| matches!(action, InPane(_)))
    }

    pub fn shares_a_key_with(&self, other: &Self) -> bool {
        self.keys
            .iter()
            .any(|(key, _)| other.action(*key).is_some())
    }

    fn action(&self, pressed: Key) -> Option<Action> {
        let mut all = [self.keys, self.other_keys, self.unnamed_keys]
            .into_iter()
            .flatten();
        let (_, action) = all.find(|(key, _)| *key == pressed)?;
        Some(*action)
    }
}

pub const DICE: Binding = Binding::new(
    "dice",
    "one die fewer or more; ten with Shift",
    &[(Left, AddDice(-1)), (Right, AddDice(1))],
)
.or(&[(Char('h'), AddDice(-1)), (Char('l'), AddDice(1))])
.or_unnamed(&[
    (ShiftLeft, AddDice(-10)),
    (ShiftRight, AddDice(10)),
    (Char('H'), AddDice(-10)),
    (Char('L'), AddDice(10)),
]);

pub const FACES: Binding = Binding::new(
    "faces",
    "one face fewer or more",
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

const DETAILS: Binding = Binding::new(
    "in full",
    "the selection in full, with every digit",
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
    "type or paste a tally of real rolls, or a file's path",
    &[(Char('t'), EnterTally)],
);

pub const LESSONS: Binding = Binding::new("lessons", "open a lesson", &[(Char('o'), ChooseLesson)]);

pub const FORWARD: Binding = Binding::new(
    "next",
    "in a lesson: reveal or go on",
    &[(Enter, LessonForward)],
);

pub const BACK: Binding = Binding::new("back", "go back", &[(Backspace, LessonBack)]);

const SAVE: Binding = Binding::new(
    "save",
    "save the table as CSV and the chart as SVG",
    &[(Char('s'), Save)],
);

pub const ESCAPE: Binding = Binding::new(
    "leave",
    "close, stop, or return to the most likely sum",
    &[(Esc, Escape)],
);

pub const HELP: Binding = Binding::new("help", "help", &[(Char('?'), ShowHelp)]);

pub const QUIT: Binding = Binding::new("quit", "quit", &[(Char('q'), Quit)]);

/// Listed for the help. No dialog may swallow this key, so `App` acts on it before any table.
const QUIT_AT_ONCE: Binding =
    Binding::new("quit", "quit at once from anywhere", &[(Ctrl('c'), Quit)]);

/// The keys that work in every pane. Each row is a row of the help.
const TABLE: &[&[Binding]] = &[
    &[DICE],
    &[FACES],
    &[SUM],
    &[PAGE],
    &[VIEW],
    &[PANE],
    &[TYPE, EDIT],
    &[MODE],
    &[RANGE],
    &[HIDE],
    &[DETAILS],
    &[NORMAL],
    &[AXIS, FREEZE],
    &[PIN],
    &[ROLL, ROLL_MANY, CLEAR],
    &[TALLY],
    &[LESSONS],
    &[FORWARD, BACK],
    &[SAVE],
    &[ESCAPE],
    &[HELP, QUIT, QUIT_AT_ONCE],
];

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
    let mut bindings = pane_keys.iter().chain(TABLE.iter().copied().flatten());
    let bound = bindings.find_map(|binding| binding.action(key));

    match (bound, key) {
        (None, Char(digit)) if digit.is_ascii_digit() => Some(TypeDice(Some(digit))),
        _ => bound,
    }
}

/// A row of the help, and of the manual.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHelp {
    pub keys: String,
    pub meaning: String,
}

impl KeyHelp {
    fn of(bindings: &[Binding]) -> Self {
        let mut names = Vec::new();
        for binding in bindings {
            let keys = binding.keys.iter().chain(binding.other_keys);
            names.extend(keys.map(|(key, _)| key.name()));
            if binding.does(TypeDice(None)) {
                names.push("0-9".into());
            }
        }
        Self {
            keys: joined(names, " "),
            meaning: joined(bindings.iter().map(|binding| binding.meaning), "; "),
        }
    }
}

/// The keys that a pane adds, and then those of the table that it leaves free.
pub fn help(pane_keys: &[Binding]) -> Vec<KeyHelp> {
    let own_keys = pane_keys.iter().filter(|binding| binding.belongs_to_pane());
    let mut rows: Vec<KeyHelp> = own_keys.clone().map(|own| KeyHelp::of(&[*own])).collect();

    let is_taken = |binding: &Binding| own_keys.clone().any(|own| binding.shares_a_key_with(own));
    for row in TABLE {
        if !row.iter().all(is_taken) {
            rows.push(KeyHelp::of(row));
        }
    }
    rows
}
