//! The list of keys, grouped by task. A click on one presses it, for those who have no keyboard.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::Panel;
use crate::tui::input::Key;
use crate::tui::keys::{Binding, HelpGroup, KeyHelp};
use crate::tui::surface::{Surface, split_left, styled};
use crate::tui::theme::{ACCENT, BOLD};
use crate::tui::widgets::scroll::Scroll;

pub fn draw(surface: &mut Surface, area: Rect, scroll: &mut Scroll, groups: &[HelpGroup]) {
    let rows = groups.iter().flat_map(|group| &group.rows);
    let keys_width = rows
        .map(|row| surface.measure(&KeyHelp::of(row).keys))
        .fold(0, u16::max)
        + 1;

    let mut lines: Vec<(Line, &[Binding])> = Vec::new();
    for group in groups {
        lines.push((styled(&group.title, ACCENT), &[]));
        for row in &group.rows {
            let KeyHelp { keys, meaning } = KeyHelp::of(row);
            let keys = Span::styled(surface.fit(&keys, keys_width), BOLD);
            lines.push((keys + Span::raw(meaning), row));
        }
        lines.push((Line::default(), &[]));
    }
    lines.pop();

    let widths = lines.iter().map(|(line, _)| surface.measure_line(line));
    let panel = Panel {
        title: "Keys",
        hint: "Esc closes",
        width: widths.fold(0, u16::max),
        line_count: lines.len(),
    };
    let list = panel.draw(surface, area, scroll, |index| lines[index].0.clone());

    for ((_, bindings), row) in lines.iter().skip(scroll.first()).zip(list.rows()) {
        let [keys, meanings] = split_left(row, keys_width);
        surface.on_click_press(keys, bindings.iter().flat_map(names_of_keys).collect());
        let meaning = |it: &Binding| (format!("{}; ", it.meaning), it.main_keys().last());
        surface.on_click_press(meanings, bindings.iter().map(meaning).collect());
    }
}

fn names_of_keys(binding: &Binding) -> impl Iterator<Item = (String, Option<Key>)> {
    binding.names().map(|(name, key)| (name + " ", key))
}
