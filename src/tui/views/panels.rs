//! Boxes that lie over the view: the help, a probability in full, and the list of lessons.

use crate::tui::app::{App, MenuItem, Overlay, Viewport};
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::keys::{Action, documented_keys};
use crate::tui::theme::{ACCENT, BOLD, FAINT, LIT, PLAIN};
use crate::tui::widgets::scrollbar;

const LABEL_WIDTH: usize = 13;

struct Panel<'a> {
    title: String,
    hint: &'a str,
    width: usize,
    len: usize,
    /// Only the visible lines are made.
    line: &'a dyn Fn(usize) -> Line,
}

impl Panel<'_> {
    fn draw(&self, canvas: &mut Canvas, viewport: &mut Viewport) {
        let (width, height) = (
            (self.width + 4).min(canvas.width()),
            (self.len + 2).min(canvas.height()),
        );
        let mut frame = canvas.part(
            (canvas.width() - width) / 2,
            (canvas.height() - height) / 2,
            width,
            height,
        );
        let (right, bottom, rows) = (
            width.saturating_sub(1),
            height.saturating_sub(1),
            height.saturating_sub(2),
        );
        frame.fill(0, 0, width, height, '─', FAINT);
        frame.fill(0, 1, width, rows, '│', FAINT);
        frame.fill(1, 1, width.saturating_sub(2), rows, ' ', PLAIN);
        for (x, y, corner) in [
            (0, 0, '╭'),
            (right, 0, '╮'),
            (0, bottom, '╰'),
            (right, bottom, '╯'),
        ] {
            frame.fill(x, y, 1, 1, corner, FAINT);
        }
        let scrolls = self.len > rows;
        let hint = format!(
            " {}{} ",
            if scrolls { "PgDn scrolls; " } else { "" },
            self.hint
        );
        for (x, y, text, style) in [
            (2, 0, format!(" {} ", self.title), ACCENT),
            (
                right.saturating_sub(frame.measure(&hint) + 1),
                bottom,
                hint,
                PLAIN,
            ),
        ] {
            frame.fill(x, y, frame.measure(&text), 1, ' ', PLAIN);
            frame.text(x, y, &text, style);
        }
        (viewport.panel_top, viewport.page) =
            (viewport.panel_top.min(self.len - rows.min(self.len)), rows);
        viewport.targets.clear();
        for (y, index) in (1..=rows).zip(viewport.panel_top..self.len) {
            frame
                .part(2, y, width.saturating_sub(4), 1)
                .line(0, 0, &(self.line)(index));
            viewport
                .targets
                .push((frame.rect(1, y, width, 1), Action::Select(index as i64)));
        }
        if scrolls {
            let share = |index: usize| index as f64 / self.len as f64;
            scrollbar(
                &mut frame.part(0, 1, width, rows),
                share(viewport.panel_top),
                share(viewport.panel_top + rows),
            );
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, app: &App, viewport: &mut Viewport) {
    match &app.overlay {
        Some(Overlay::Help) => help(canvas, viewport),
        Some(Overlay::Details) => details(
            &mut canvas.below(if canvas.height() >= 20 { 2 } else { 0 }),
            app,
            viewport,
        ),
        Some(Overlay::Lessons { items, selected }) => {
            return lessons(canvas, items, *selected, viewport);
        }
        _ => return,
    }
    viewport.targets.clear();
}

fn help(canvas: &mut Canvas, viewport: &mut Viewport) {
    let keys: Vec<_> = documented_keys().collect();
    let line = |index: usize| {
        vec![
            (format!("{:<17}", keys[index].0), BOLD),
            (keys[index].1.to_owned(), PLAIN),
        ]
    };
    Panel {
        title: "Keys".into(),
        hint: "Esc closes",
        width: 74,
        len: keys.len(),
        line: &line,
    }
    .draw(canvas, viewport);
}

fn details(canvas: &mut Canvas, app: &App, viewport: &mut Viewport) {
    let Some(((dice, event), Ok(fields))) = app.results.details.last() else {
        return;
    };
    let name = crate::text::shortened(&dice.to_string(), 30);
    if app.scene.hidden {
        let line = |_| styled("The answers are hidden: x reveals them.", PLAIN);
        return Panel {
            title: name,
            hint: "Esc closes",
            width: 44,
            len: 1,
            line: &line,
        }
        .draw(canvas, viewport);
    }
    let longest = fields
        .iter()
        .map(|(_, value)| value.len())
        .fold(40, usize::max);
    let room = canvas
        .width()
        .saturating_sub(4 + LABEL_WIDTH)
        .clamp(1, longest);
    // The values are ASCII, so they can be cut anywhere.
    let pieces: Vec<(&str, &[u8])> = fields
        .iter()
        .flat_map(|(label, value)| {
            [*label]
                .into_iter()
                .chain(std::iter::repeat(""))
                .zip(value.as_bytes().chunks(room))
        })
        .collect();
    let line = |index: usize| {
        vec![
            (format!("{:<LABEL_WIDTH$}", pieces[index].0), PLAIN),
            (String::from_utf8_lossy(pieces[index].1).into_owned(), BOLD),
        ]
    };
    Panel {
        title: format!("P({event}) with {name}"),
        hint: "Esc closes",
        width: LABEL_WIDTH + room,
        len: pieces.len(),
        line: &line,
    }
    .draw(canvas, viewport);
}

fn lessons(canvas: &mut Canvas, items: &[MenuItem], selected: usize, viewport: &mut Viewport) {
    let line = |index: usize| {
        let text = match &items[index] {
            MenuItem::BuiltIn { title, .. } => format!("{:>2}  {title}", index + 1),
            MenuItem::File => "    A lesson file of your own…".to_owned(),
        };
        if index == selected {
            styled(format!("▶{text:<41}"), LIT)
        } else {
            styled(format!(" {text}"), PLAIN)
        }
    };
    viewport.panel_top = (selected + 3).saturating_sub(canvas.height());
    Panel {
        title: "Lessons".into(),
        hint: "↑↓ choose; Enter opens; Esc closes",
        width: 44,
        len: items.len(),
        line: &line,
    }
    .draw(canvas, viewport);
}
