//! The last row: the keys that matter now. A click on one presses it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::tui::keys::Binding;
use crate::tui::surface::{Surface, key_hint};

const GAP: &str = "  ";

/// As many of `offered` as fit, the first ones first, and always the `ending`.
pub fn fitting(
    surface: &Surface,
    width: u16,
    offered: &[Binding],
    ending: &[Binding],
) -> Vec<Binding> {
    let mut shown = Vec::new();
    for binding in offered {
        let with_it = [&shown[..], &[*binding], ending].concat();
        if surface.measure_line(&line(&with_it)) <= width {
            shown.push(*binding);
        }
    }
    [&shown, ending].concat()
}

pub fn line(shown: &[Binding]) -> Line<'static> {
    let mut line = Line::default();
    for binding in shown {
        let keys = String::from_iter(binding.main_keys().map(|key| key.name()));
        line.extend(key_hint(keys, binding.label) + Span::raw(GAP));
    }
    line.spans.pop();
    line
}

/// A label belongs to the last of its keys, so that "dice" adds one.
pub fn take_clicks(surface: &mut Surface, row: Rect, shown: &[Binding]) {
    let mut texts = Vec::new();
    for binding in shown {
        texts.extend(binding.main_keys().map(|key| (key.name(), Some(key))));
        texts.push((format!(" {}", binding.label), binding.main_keys().last()));
        texts.push((GAP.into(), None));
    }
    surface.on_click_press(row, texts);
}
