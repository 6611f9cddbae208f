//! The thread that reads the keyboard and the mouse, and the one conversion from crossterm's
//! events.

use std::io;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use ratatui::layout::Position;

use super::windows_keys::{KeysDown, latin_letter};
use super::{TerminalEvent, insist_on_quitting};
use crate::tui::input::{Input, Key};

/// Input that follows within this time belongs to the same burst.
const BURST_GAP: Duration = Duration::from_micros(100);
const LONGEST_BURST: usize = 4096;

/// The thread is never joined: on a dead terminal, reading can spin for ever.
pub fn start(report: impl Fn(TerminalEvent) + Send + 'static) {
    std::thread::spawn(move || {
        let mut keys_down = KeysDown::default();
        while let Ok(events) = read_burst() {
            let inputs = to_inputs(
                events
                    .into_iter()
                    .map(|it| keys_down.with_lone_release_typed(it))
                    .collect(),
            );
            if inputs.contains(&Input::Key(Key::Ctrl('c'))) {
                insist_on_quitting();
            }
            if !inputs.is_empty() {
                report(TerminalEvent::Inputs(inputs));
            }
        }
        report(TerminalEvent::Quit);
    });
}

fn read_burst() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while events.len() < LONGEST_BURST && event::poll(BURST_GAP)? {
        events.push(event::read()?);
    }
    Ok(events)
}

fn to_inputs(events: Vec<Event>) -> Vec<Input> {
    let converted: Vec<Input> = events
        .into_iter()
        .flat_map(with_escape_apart)
        .filter_map(to_input)
        .collect();

    let mut inputs = Vec::new();
    let mut rest = converted.as_slice();
    while let [input, after @ ..] = rest {
        inputs.push(input.clone());
        rest = after;
        if *input == Input::Key(Key::Esc) {
            rest = without_broken_sequence(rest);
        }
    }
    inputs
}

/// Crossterm takes Esc and the start of a sequence right behind it for one key. The rest of that
/// sequence, often a mouse report such as `[<35;10;5M`, then arrives as if it had been typed.
fn without_broken_sequence(inputs: &[Input]) -> &[Input] {
    let [Input::Key(Key::Char('[')), rest @ ..] = inputs else {
        return inputs;
    };
    let is_parameter = |input: &&Input| matches!(input, Input::Key(Key::Char('0'..='?')));
    let parameters = rest.iter().take_while(is_parameter).count();

    match &rest[parameters..] {
        [Input::Key(Key::Char('@'..='~')), after @ ..] => after,
        _ => inputs,
    }
}

/// Esc and a key right behind it are the same bytes as Alt and that key, and tmux sends them so.
fn with_escape_apart(event: Event) -> Vec<Event> {
    match event {
        Event::Key(mut key)
            if cfg!(unix)
                && key.modifiers.contains(KeyModifiers::ALT)
                && key.code != KeyCode::Backspace =>
        {
            key.modifiers.remove(KeyModifiers::ALT);
            vec![Event::Key(KeyCode::Esc.into()), Event::Key(key)]
        }
        other => vec![other],
    }
}

fn to_input(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => to_key(key).map(Input::Key),
        Event::Mouse(mouse) => from_mouse(mouse),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Resize(..) => Some(Input::Resize),
        _ => None,
    }
}

fn to_key(event: KeyEvent) -> Option<Key> {
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);

    Some(match event.code {
        // On Windows, AltGr arrives as Ctrl and Alt together.
        KeyCode::Char(character) if ctrl == alt => Key::Char(character),
        KeyCode::Char(letter) if ctrl => Key::Ctrl(latin_letter(letter)),
        KeyCode::Left if shift => Key::ShiftLeft,
        KeyCode::Left if ctrl => Key::CtrlLeft,
        KeyCode::Left => Key::Left,
        KeyCode::Right if shift => Key::ShiftRight,
        KeyCode::Right if ctrl => Key::CtrlRight,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::ShiftTab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        // Both delete a word.
        KeyCode::Backspace if alt => Key::Ctrl('w'),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete if ctrl => Key::CtrlDelete,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

fn from_mouse(event: MouseEvent) -> Option<Input> {
    let position = Position::new(event.column, event.row);
    Some(match event.kind {
        MouseEventKind::ScrollUp => Input::Key(Key::WheelUp),
        MouseEventKind::ScrollDown => Input::Key(Key::WheelDown),
        MouseEventKind::ScrollLeft => Input::Key(Key::WheelLeft),
        MouseEventKind::ScrollRight => Input::Key(Key::WheelRight),
        MouseEventKind::Down(MouseButton::Left) => Input::Click(position),
        MouseEventKind::Drag(MouseButton::Left) => Input::Drag(position),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_c_is_the_same_under_caps_lock_and_on_other_layouts() {
        for letter in ['C', 'с', 'С', 'ψ'] {
            let key = KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
            assert_eq!(to_key(key), Some(Key::Ctrl('c')), "{letter}");
        }
    }

    #[test]
    fn alt_gr_types_its_character() {
        let brace = KeyEvent::new(
            KeyCode::Char('{'),
            KeyModifiers::CONTROL | KeyModifiers::ALT,
        );
        assert_eq!(to_key(brace), Some(Key::Char('{')));
    }
}
