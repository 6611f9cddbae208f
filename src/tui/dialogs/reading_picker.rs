//! Asks which reading of a sheet is meant: the sheet with that reading's cells lit, beside its tally.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Clear, Padding};

use super::sheet_view::SheetView;
use crate::dice::SumRange;
use crate::sheet::Choice;
use crate::text::{capitalised, counted, grouped, joined};
use crate::tui::input::Key;
use crate::tui::keys::{Action, PaneAction};
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{ACCENT, ALERT, BOLD, FAINT, LIT, PLAIN};
use crate::tui::widgets::bars::{Paint, horizontal_bar};
use crate::tui::widgets::scroll::WHEEL_STEP;
use crate::tui::work::{ClassTally, TallyChoices};

/// The sheet keeps this many rows before the list of readings gets more than one.
const FEWEST_SHEET_ROWS: u16 = 8;

pub struct ReadingPicker {
    choices: TallyChoices,
    /// What was entered, to go back to.
    pub typed: String,
    current: usize,
    sheet: SheetView,
}

/// One sum, or several neighbours, as a bar.
struct TallyRow {
    label: String,
    count: u64,
}

impl ReadingPicker {
    pub fn new(choices: TallyChoices, typed: String) -> Self {
        let sheet = SheetView::of(&choices.question.choices[0].sheet);
        Self {
            choices,
            typed,
            current: 0,
            sheet,
        }
    }

    pub fn press(&mut self, key: Key) {
        match key {
            Key::Up | Key::Left | Key::Char('k' | 'h') => {
                self.point_at(self.current.saturating_sub(1))
            }
            Key::Down | Key::Right | Key::Char('j' | 'l') => self.point_at(self.current + 1),
            Key::Char(digit @ '1'..='9') => self.point_at(digit as usize - '1' as usize),

            Key::PageUp => self.sheet.scroll(PaneAction::Page(-1)),
            Key::PageDown => self.sheet.scroll(PaneAction::Page(1)),
            Key::WheelUp => self.sheet.scroll(PaneAction::Move(-WHEEL_STEP)),
            Key::WheelDown => self.sheet.scroll(PaneAction::Move(WHEEL_STEP)),
            Key::Home => self.sheet.scroll(PaneAction::Move(isize::MIN)),
            Key::End => self.sheet.scroll(PaneAction::Move(isize::MAX)),
            _ => {}
        }
    }

    pub fn point_at(&mut self, index: usize) {
        let choices = &self.choices.question.choices;
        let before = self.choice().sheet.start();
        self.current = index.min(choices.len() - 1);

        // The sheet stays where it was scrolled to, unless the next reading begins elsewhere.
        let sheet = &choices[self.current].sheet;
        if sheet.start() != before {
            self.sheet = SheetView::of(sheet);
        }
    }

    pub fn into_tally(mut self) -> ClassTally {
        self.choices.tallies.swap_remove(self.current)
    }

    fn choice(&self) -> &Choice {
        &self.choices.question.choices[self.current]
    }

    pub fn draw(&mut self, surface: &mut Surface, page: Rect) {
        surface.click_targets.clear();
        surface.render(Clear, page);

        let question = self.question(surface, page.width);
        let rows_left = page
            .height
            .saturating_sub(to_u16(question.len()) + FEWEST_SHEET_ROWS + 4);
        let readings = self.list(surface, page.width, rows_left.max(1).into());

        let rows = |count: usize| Constraint::Length(to_u16(count));
        let parts = [
            rows(question.len()),
            Constraint::Fill(1),
            rows(readings.len()),
            rows(1),
        ];
        let spacing = u16::from(page.height > 2 * FEWEST_SHEET_ROWS);
        let [top, middle, list, footer] = page.layout(&Layout::vertical(parts).spacing(spacing));

        surface.write_sentences(question, top);
        self.draw_sheet_and_tally(surface, middle);
        for ((index, line), row) in readings.into_iter().zip(list.rows()) {
            surface.write(line, row);
            surface.on_click(row, Action::PointAt(index));
        }
        surface.write(keys(), footer);
    }

    fn question(&self, surface: &Surface, width: u16) -> Vec<Line<'static>> {
        let question = &self.choices.question;
        let cause = capitalised(&question.cause());

        if let Some(fault) = &question.fault {
            let mut lines = surface.wrap(&format!("{cause}."), ALERT, width);
            let way_on = format!("Choose below, or press Esc and {}.", fault.cure());
            lines.extend(surface.wrap(&way_on, PLAIN, width));
            return lines;
        }
        let ask = if question.choices.len() == 1 {
            "Is it right?"
        } else {
            "Which is right?"
        };
        surface.wrap(&format!("{cause}. {ask}"), ACCENT, width)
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

    fn draw_sheet_and_tally(&mut self, surface: &mut Surface, area: Rect) {
        let sheet = &self.choices.question.choices[self.current].sheet;
        let sheet_width = self.sheet.width(surface, sheet).min(area.width * 2 / 3);
        let parts = Layout::horizontal([Constraint::Length(sheet_width), Constraint::Fill(1)]);
        let [left, right] = area.layout(&parts.spacing(1));

        self.sheet.draw(surface, left, sheet);

        // Without a rule between them, a bar would seem to belong to the sheet's row beside it.
        let rule = Block::new()
            .borders(Borders::LEFT)
            .border_style(FAINT)
            .padding(Padding::left(1));
        self.draw_tally(surface, rule.inner(right));
        surface.render(rule, right);
    }

    fn draw_tally(&self, surface: &mut Surface, area: Rect) {
        let rolls = counted(self.choice().reading.tally.rolls(), "roll", "rolls");
        let [title, body] = split_top(area, 1);
        surface.write(styled(format!("Its tally has {rolls}"), BOLD), title);

        let rows = self.tally_rows(body.height.max(1).into());
        let tallest = rows.iter().map(|row| row.count).max().unwrap_or(0);
        let label_width = rows
            .iter()
            .map(|row| surface.measure(&row.label))
            .max()
            .unwrap_or(0);
        let count_width = surface.measure(&grouped(tallest));
        let room = body.width.saturating_sub(label_width + count_width + 3);

        let rows_each = if 2 * rows.len() <= body.height.into() {
            2
        } else {
            1
        };
        for (row, area) in rows
            .iter()
            .zip(body.rows().skip(rows_each - 1).step_by(rows_each))
        {
            let mut line = styled(surface.pad_left(&row.label, label_width) + " ", ACCENT);
            if row.count > 0 {
                line.push_span(horizontal_bar(
                    row.count as f64 / tallest as f64,
                    room,
                    Paint::MAIN,
                ));
            }
            line.push_span(format!(" {}", grouped(row.count)));
            surface.write(line, area);
        }
    }

    /// A row for each sum if there is room. Else neighbours share one, from the least sum rolled to
    /// the greatest.
    fn tally_rows(&self, room: usize) -> Vec<TallyRow> {
        let (table, tally) = (self.choices.summary.table(), &self.choice().reading.tally);
        let indices = match tally.extremes() {
            Some((low, high)) if table.len() > room => table.indices(low, high),
            _ => 0..table.len(),
        };

        let sums_each = indices.len().div_ceil(room).max(1);
        let rows = indices.clone().step_by(sums_each).map(|first| {
            let last = (first + sums_each).min(indices.end) - 1;
            let mut ends = vec![table.sum(first), table.sum(last)];
            let count = tally.count(SumRange::between(ends[0], ends[1]));

            ends.dedup();
            TallyRow {
                label: joined(ends, " to "),
                count,
            }
        });
        rows.collect()
    }
}

fn keys() -> Line<'static> {
    let keys = [
        ("↑↓", "reading"),
        ("Enter", "use it"),
        ("PgDn", "scroll the sheet"),
        ("Esc", "back"),
    ];
    let spans = keys
        .into_iter()
        .flat_map(|(key, label)| [Span::styled(key, ACCENT), Span::raw(format!(" {label}   "))]);
    spans.collect()
}
