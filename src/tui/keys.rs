//! The one table of keys, which drives dispatch, the footer, the help panel and the documented list.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right,
    Tab, Up,
};
use crossterm::event::{KeyEvent, KeyModifiers};

use crate::scene::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Dice(i64),
    Faces(i64),
    Move(i64),
    Page(i64),
    /// To the first sum or the last.
    Edge(i64),
    Wheel(i64),
    Sideways(i64),
    Select(i64),
    NextView(isize),
    Show(View),
    Type(char),
    Edit,
    Mode,
    RangeOrPlay,
    NextPane,
    Hide,
    Details,
    Normal,
    Axis,
    Freeze,
    Pin,
    RollOnce,
    RollMany,
    ClearRolls,
    Tally,
    Lessons,
    Forward,
    Back,
    Save,
    Help,
    Escape,
    Quit,
}

pub(super) struct Keys {
    /// As the help and the manual write them.
    pub shown: &'static str,
    pub meaning: &'static str,
    bindings: &'static [(KeyCode, Action)],
}

const fn keys(
    shown: &'static str,
    meaning: &'static str,
    bindings: &'static [(KeyCode, Action)],
) -> Keys {
    Keys {
        shown,
        meaning,
        bindings,
    }
}

use Action as A;

#[rustfmt::skip]
pub(super) const KEYS: [Keys; 21] = [
    keys("← → h l", "one die fewer or more; ten with Shift",
        &[(Left, A::Dice(-1)), (Right, A::Dice(1)), (Char('h'), A::Dice(-1)), (Char('l'), A::Dice(1)), (Char('H'), A::Dice(-10)), (Char('L'), A::Dice(10))]),
    keys("- + =", "one face fewer or more", &[(Char('-'), A::Faces(-1)), (Char('+'), A::Faces(1)), (Char('='), A::Faces(1))]),
    keys("↑ ↓ k j", "select a sum; so do Home, End, the wheel and a click",
        &[(Up, A::Move(-1)), (Down, A::Move(1)), (Char('k'), A::Move(-1)), (Char('j'), A::Move(1)), (Home, A::Edge(-1)), (End, A::Edge(1))]),
    keys("PgUp PgDn < >", "a page of sums; scroll a list, the grid or the tree",
        &[(PageUp, A::Page(-1)), (PageDown, A::Page(1)), (Char('<'), A::Sideways(-1)), (Char('>'), A::Sideways(1))]),
    keys("Tab Shift-Tab", "next or previous view", &[(Tab, A::NextView(1)), (BackTab, A::NextView(-1))]),
    keys("v", "the view's next layout", &[(Char('v'), A::NextPane)]),
    keys("e d 0-9", "edit the dice; type new dice or a question", &[(Char('e'), A::Edit), (Char('d'), A::Type('d'))]),
    keys("m", "show exactly, at most or at least", &[(Char('m'), A::Mode)]),
    keys("Space", "start or clear a range; in Steps, play or pause", &[(Char(' '), A::RangeOrPlay)]),
    keys("x", "hide or reveal the answers", &[(Char('x'), A::Hide)]),
    keys("i", "the selection in full, with every digit", &[(Char('i'), A::Details)]),
    keys("n", "the normal curve", &[(Char('n'), A::Normal)]),
    keys("a f", "axis as sum, average or standard score; freeze the axes", &[(Char('a'), A::Axis), (Char('f'), A::Freeze)]),
    keys("p", "pin these dice to compare, or unpin", &[(Char('p'), A::Pin)]),
    keys("r R c", "roll once; roll up to the next power of ten; clear", &[(Char('r'), A::RollOnce), (Char('R'), A::RollMany), (Char('c'), A::ClearRolls)]),
    keys("t", "type or paste a tally of real rolls, or a file's path", &[(Char('t'), A::Tally)]),
    keys("o", "open a lesson", &[(Char('o'), A::Lessons)]),
    keys("Enter Backspace", "in a lesson: reveal or go on; go back", &[(Enter, A::Forward), (Backspace, A::Back)]),
    keys("s", "save the table as CSV and the chart as SVG", &[(Char('s'), A::Save)]),
    keys("Esc", "close, stop, or return to the most likely sum", &[(Esc, A::Escape)]),
    keys("? q Ctrl-C", "help; quit; quit at once from anywhere", &[(Char('?'), A::Help), (Char('q'), A::Quit)]),
];

pub(crate) fn documented_keys() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYS.iter().map(|keys| (keys.shown, keys.meaning))
}

/// The character that a key types. On Windows, AltGr arrives as Ctrl and Alt together.
pub(super) fn typed(key: &KeyEvent) -> Option<char> {
    let plain =
        key.modifiers.contains(KeyModifiers::CONTROL) == key.modifiers.contains(KeyModifiers::ALT);
    key.code.as_char().filter(|_| plain)
}

pub(super) fn action(key: &KeyEvent) -> Option<Action> {
    let code = match key.code {
        Char(character) => match crate::text::plain_form(typed(key)?) {
            digit if digit.is_ascii_digit() => return Some(A::Type(character)),
            other => Char(other),
        },
        other => other,
    };
    match KEYS
        .iter()
        .flat_map(|keys| keys.bindings)
        .find(|(bound, _)| *bound == code)?
        .1
    {
        A::Dice(one @ (-1 | 1)) if key.modifiers.contains(KeyModifiers::SHIFT) => {
            Some(A::Dice(10 * one))
        }
        action => Some(action),
    }
}

/// The first key of each action, as the footer writes them: `←→`.
pub(super) fn name_of(actions: &[Action]) -> String {
    let name = |action: &Action| match KEYS
        .iter()
        .flat_map(|keys| keys.bindings)
        .find(|(_, bound)| bound == action)?
        .0
    {
        Left => Some("←".to_owned()),
        Right => Some("→".to_owned()),
        Up => Some("↑".to_owned()),
        Down => Some("↓".to_owned()),
        PageDown => Some("PgDn".to_owned()),
        Char(' ') => Some("Space".to_owned()),
        Char(character) => Some(character.to_string()),
        other => Some(format!("{other:?}")),
    };
    actions.iter().filter_map(name).collect()
}
