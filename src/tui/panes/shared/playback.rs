//! The keys of a pane that can play by itself.

use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::Binding;
use crate::tui::keys::PaneAction::{Move, Stop, Toggle};

pub const PLAY: Binding = Binding::new(
    "play",
    "in Steps and beside code: play or pause",
    &[(Key::Char(' '), InPane(Toggle))],
);

pub const STEP: Binding = Binding::new(
    "step",
    "beside code, and while Steps plays: a step back or on",
    &[(Key::Up, InPane(Move(-1))), (Key::Down, InPane(Move(1)))],
)
.or_unnamed(&[
    (Key::Char('k'), InPane(Move(-1))),
    (Key::Char('j'), InPane(Move(1))),
    (Key::WheelUp, InPane(Move(-1))),
    (Key::WheelDown, InPane(Move(1))),
]);

const STOP: Binding = Binding::new("stop", "stop playing", &[(Key::Esc, InPane(Stop))]);

pub fn keys_while_playing(is_paused: bool) -> Vec<Binding> {
    let label = if is_paused { "play" } else { "pause" };
    vec![PLAY.labelled(label), STEP, STOP]
}
