//! Asks how a sheet is to be read: the sheet with some cells lit, beside their tally. The user picks
//! one of the likely readings, or points at the cells.

use ratatui::layout::{Constraint, Layout as Split, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Clear, Padding};
use strum::VariantArray;

use super::pointer::{Pointer, start_of};
use super::sheet_view::{CellPlace, SheetView};
use super::tally_preview;
use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};
use crate::sheet::{Choice, Layout, Mark, Sheet};
use crate::text::capitalised;
use crate::tui::input::Key;
use crate::tui::keys::{Action, PaneAction};
use crate::tui::surface::{Surface, key_hint, split_left, styled, to_u16};
use crate::tui::theme::{ACCENT, ALERT, FAINT, LIT, ON_BLUE, ON_MAGENTA, PLAIN};
use crate::tui::widgets::scroll::WHEEL_STEP;
use crate::tui::work::TallyChoices;

/// The sheet keeps this many rows before the list of readings gets more than one.
const FEWEST_SHEET_ROWS: u16 = 8;
/// A larger sheet cannot be added up between two keys.
const MOST_CELLS_FOLLOWED: usize = 100_000;

const KEYS_FOR_PICKING: &[(&str, &str)] = &[
    ("↑↓", "reading"),
    ("Enter", "use it"),
    ("Space", "mark cells yourself"),
    ("PgDn", "scroll"),
    ("Esc", "back"),
];
const KEYS_FOR_POINTING: &[(&str, &str)] = &[
    ("Space", "mark"),
    ("c", "column"),
    ("r", "row"),
    ("Tab", "layout"),
    ("d", "turn"),
    ("Enter", "use it"),
    ("Esc", "back"),
];

pub struct ReadingPicker {
    choices: TallyChoices,
    current: usize,
    /// While the user points: at what, and what comes of it.
    pointed: Option<(Pointer, Result<Choice>)>,
    view: SheetView,
}

impl ReadingPicker {
    pub fn new(choices: TallyChoices) -> Self {
        let mut picker = Self {
            choices,
            current: 0,
            pointed: None,
            view: SheetView::default(),
        };
        match picker.choices.question.choices.len() {
            0 => picker.point(|_| {}),
            _ => picker.pick(0),
        }
        picker
    }

    pub fn typed(&self) -> &str {
        &self.choices.typed
    }

    pub fn dice(&self) -> &Dice {
        &self.choices.dice
    }

    /// The text with the flags of what is lit, if anything is.
    pub fn entered(&self) -> Option<String> {
        let flags = match &self.pointed {
            Some((pointer, _)) if pointer.pointing.data.is_empty() => return None,
            Some((pointer, choice)) if choice.is_ok() || is_large(&pointer.sheet) => {
                pointer.sheet.options_for(&pointer.pointing).as_flags()
            }
            _ => self.choice().ok()?.flags.clone(),
        };
        Some(format!("{} {flags}", self.choices.text))
    }

    /// From pointing, to the list of readings.
    pub fn can_go_back(&self) -> bool {
        self.pointed.is_some() && !self.choices.question.choices.is_empty()
    }

    pub fn press(&mut self, key: Key) {
        match key {
            Key::Esc => self.pick(self.current),
            _ if self.pointed.is_some() => self.point(|it| it.press(key)),
            Key::Char(' ') | Key::Tab => self.point(|_| {}),

            Key::Up | Key::Left | Key::Char('k' | 'h') => self.pick(self.current.saturating_sub(1)),
            Key::Down | Key::Right | Key::Char('j' | 'l') => self.pick(self.current + 1),
            Key::Char(digit @ '1'..='9') => self.pick(digit as usize - '1' as usize),

            Key::PageUp => self.view.scroll(PaneAction::Page(-1)),
            Key::PageDown => self.view.scroll(PaneAction::Page(1)),
            Key::WheelUp => self.view.scroll(PaneAction::Move(-WHEEL_STEP)),
            Key::WheelDown => self.view.scroll(PaneAction::Move(WHEEL_STEP)),
            Key::Home => self.view.scroll(PaneAction::Move(isize::MIN)),
            Key::End => self.view.scroll(PaneAction::Move(isize::MAX)),
            _ => {}
        }
    }

    pub fn click(&mut self, action: Action, is_dragged: bool) {
        match action {
            Action::PointAtCell(row, column) => self.point(|it| it.click(row, column, is_dragged)),
            _ if is_dragged => {}
            Action::PointAt(index) if self.pointed.is_some() => {
                self.point(|it| it.pointing.layout = Layout::VARIANTS[index])
            }
            Action::PointAt(index) => self.pick(index),
            _ => {}
        }
    }

    fn pick(&mut self, index: usize) {
        let choices = &self.choices.question.choices;
        (self.current, self.pointed) = (index.min(choices.len() - 1), None);
        self.view.sought = Some(start_of(&choices[self.current].pointing));
    }

    /// It begins from the reading that is lit.
    fn point(&mut self, change: impl FnOnce(&mut Pointer)) {
        let mut pointer = match self.pointed.take() {
            Some((pointer, _)) => pointer,
            None => Pointer::new(
                self.sheet().clone(),
                self.choice().ok().map(|it| &it.pointing),
            ),
        };
        change(&mut pointer);

        let Pointer {
            sheet, pointing, ..
        } = &pointer;
        let choice = match sheet {
            _ if pointing.data.is_empty() => Err(Error::refused("no cell is marked yet", "")),
            _ if is_large(sheet) => Err(Error::refused(
                "this sheet is large, so it is added up when you press Enter",
                "",
            )),
            _ => sheet.point(pointing, self.dice(), self.table()),
        };
        self.view.sought = Some(pointer.cursor);
        self.pointed = Some((pointer, choice));
    }

    fn table(&self) -> &Table {
        &self.choices.distribution.table
    }

    fn choice(&self) -> std::result::Result<&Choice, &str> {
        match &self.pointed {
            Some((_, choice)) => choice.as_ref().map_err(Error::cause),
            None => self.choices.question.choices.get(self.current).ok_or(""),
        }
    }

    fn sheet(&self) -> &Sheet {
        match (&self.pointed, self.choice()) {
            (Some((pointer, _)), _) => &pointer.sheet,
            (None, choice) => choice.map_or(&self.choices.question.sheet, |it| &it.sheet),
        }
    }
}

/// Drawing.
impl ReadingPicker {
    pub fn draw(&mut self, surface: &mut Surface, page: Rect) {
        surface.click_targets.clear();
        surface.render(Clear, page);

        let question = self.question(surface, page.width);
        let rows_left = page
            .height
            .saturating_sub(to_u16(question.len()) + FEWEST_SHEET_ROWS + 4);
        let readings = self.list(surface, page.width, rows_left.max(1).into());

        let rows = |count: usize| Constraint::Length(to_u16(count));
        let list_rows = if self.pointed.is_some() {
            2
        } else {
            readings.len()
        };
        let parts = [
            rows(question.len()),
            Constraint::Fill(1),
            rows(list_rows),
            rows(1),
        ];
        let spacing = u16::from(page.height > 2 * FEWEST_SHEET_ROWS);
        let [top, middle, list, footer] = page.layout(&Split::vertical(parts).spacing(spacing));

        surface.write_sentences(question, top);
        self.draw_sheet_and_tally(surface, middle);
        if let Some((pointer, _)) = &self.pointed {
            draw_layouts(surface, list, pointer.pointing.layout);
            return surface.write(keys(KEYS_FOR_POINTING), footer);
        }
        for ((index, line), row) in readings.into_iter().zip(list.rows()) {
            surface.write(line, row);
            surface.on_click(row, Action::PointAt(index));
        }
        surface.write(keys(KEYS_FOR_PICKING), footer);
    }

    fn question(&self, surface: &Surface, width: u16) -> Vec<Line<'static>> {
        let question = &self.choices.question;
        let cause = capitalised(&question.cause());
        let step = match &self.pointed {
            Some((
                Pointer {
                    anchor: Some(_), ..
                },
                _,
            )) => "Stretch the block with the arrows, and press Space at its end.",
            Some((_, Ok(_))) => "Press Enter to use these cells, or Space to mark others.",
            Some(_) => "Go to the first number and press Space, or drag over the numbers.",
            None if question.choices.len() == 1 => "Is it right?",
            None => "Which is right?",
        };
        let has_marked = matches!(&self.pointed, Some((it, _)) if !it.pointing.data.is_empty());
        match (&question.fault, self.can_go_back() || has_marked) {
            (_, true) => surface.wrap(step, ACCENT, width),
            (None, _) => surface.wrap(&format!("{cause}. {step}"), ACCENT, width),
            (Some(fault), _) => {
                let choose = if self.pointed.is_some() {
                    "Mark the cells to count"
                } else {
                    "Choose below"
                };
                let way_on = format!("{choose}, or press Esc and {}.", fault.cure());
                [
                    surface.wrap(&format!("{cause}."), ALERT, width),
                    surface.wrap(&way_on, PLAIN, width),
                ]
                .concat()
            }
        }
    }

    /// The lines of the readings, each with its index. Only the current one is given in full.
    fn list(
        &self,
        surface: &Surface,
        width: u16,
        most_lines: usize,
    ) -> Vec<(usize, Line<'static>)> {
        let mut lines = Vec::new();
        let mut of_current = 0..0;

        for (index, choice) in self.choices.question.choices.iter().enumerate() {
            let number = index + 1;
            if index != self.current {
                lines.push((index, format!("  {number}) {}", choice.summary).into()));
                continue;
            }

            of_current.start = lines.len();
            let room = width.saturating_sub(surface.measure("▶ 1) "));
            for (row, text) in surface
                .wrap(&choice.summary, PLAIN, room)
                .iter()
                .enumerate()
            {
                let start = if row == 0 {
                    format!("▶ {number}) ")
                } else {
                    " ".repeat(5)
                };
                lines.push((
                    index,
                    styled(surface.fit(&format!("{start}{text}"), width), LIT),
                ));
            }
            of_current.end = lines.len();
        }

        let first = of_current
            .end
            .saturating_sub(most_lines)
            .min(of_current.start);
        lines.into_iter().skip(first).take(most_lines).collect()
    }

    fn style_of(&self, (row, column): CellPlace) -> Style {
        let mark = self.choice().ok().and_then(|it| it.mark(row, column));
        match (&self.pointed, mark) {
            (Some((pointer, _)), _) if pointer.cursor == (row, column) => ON_MAGENTA.underlined(),
            (_, Some(Mark::Data)) => LIT,
            (_, Some(Mark::Sum)) => ON_BLUE,
            (Some((pointer, Err(_))), _) if pointer.pointing.data.contains(row, column) => LIT,
            _ => PLAIN,
        }
    }

    fn draw_sheet_and_tally(&mut self, surface: &mut Surface, area: Rect) {
        let mut view = std::mem::take(&mut self.view);
        let sheet_width = view.width(surface, self.sheet()).min(area.width * 2 / 3);
        let [left, right] = split_left(area, sheet_width);
        view.draw(surface, left, self.sheet(), |cell| self.style_of(cell));
        self.view = view;

        // Without a rule between them, a bar would seem to belong to the sheet's row beside it.
        let rule = Block::new()
            .borders(Borders::LEFT)
            .border_style(FAINT)
            .padding(Padding::left(1));
        let inner = rule.inner(right);
        match self.choice() {
            Ok(choice) => tally_preview::draw(surface, inner, &choice.tally, self.table()),
            Err(why) => {
                let why = format!("{}.", capitalised(why));
                surface.write_sentences(surface.wrap(&why, PLAIN, inner.width), inner);
            }
        }
        surface.render(rule, right);
    }
}

fn is_large(sheet: &Sheet) -> bool {
    let (height, width) = sheet.size();
    height * width > MOST_CELLS_FOLLOWED
}

fn draw_layouts(surface: &mut Surface, area: Rect, current: Layout) {
    let mut rest =
        surface.write_lines(vec![format!("Layout: {}.", current.meaning()).into()], area);
    for (index, layout) in Layout::VARIANTS.iter().enumerate() {
        let name = if *layout == current {
            format!("[{layout}]")
        } else {
            format!(" {layout} ")
        };
        let place;
        [place, rest] = split_left(rest, surface.measure(&name) + 1);
        surface.write(
            styled(name, if *layout == current { LIT } else { PLAIN }),
            place,
        );
        surface.on_click(place, Action::PointAt(index));
    }
}

fn keys(keys: &[(&'static str, &str)]) -> Line<'static> {
    let spans = keys
        .iter()
        .flat_map(|(key, label)| key_hint(*key, label) + Span::raw("  "));
    spans.collect()
}
