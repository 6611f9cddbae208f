//! The screen: a header, one view, the line of probabilities, a lesson's text, and the footer.

mod answers;
mod chart;
mod footer;
mod header;
mod methods;
mod pairs;
mod panels;
mod roll;
mod running;
mod steps;
mod ways;

use ratatui::buffer::Buffer;

use super::app::{App, Course, Shown, Viewport};
use super::canvas::{Canvas, Line, styled};
use super::theme::{ACCENT, BOLD, FAINT, PLAIN};
use crate::error::Error;
use crate::scene::Pane;

/// In a small window, other parts give way until the view has this many rows.
const LEAST_VIEW_ROWS: usize = 5;

/// What every view draws from.
#[derive(Clone, Copy)]
struct Context<'a> {
    app: &'a App,
    shown: &'a Shown,
    /// The selected sum.
    sum: i64,
    hidden: bool,
}

impl Context<'_> {
    /// An answer, or a question mark in its place.
    fn secret(self, answer: impl FnOnce() -> String) -> String {
        if self.hidden { "?".into() } else { answer() }
    }

    /// The sums to light, unless that would give an answer away.
    fn lit(self) -> Option<crate::dice::Event> {
        (!self.app.selection_is_secret()).then(|| self.app.detailed_event(self.shown))
    }
}

pub(super) fn draw(buffer: &mut Buffer, app: &App) -> Viewport {
    let mut viewport = Viewport {
        targets: Vec::new(),
        cursor: None,
        ..app.viewport.clone()
    };
    let mut screen = Canvas::new(buffer, app.theme);
    let margin = usize::from(screen.width() >= 40);
    let (width, height) = (screen.width() - 2 * margin, screen.height());
    let mut page = screen.part(margin, 0, width, height);
    let context = app.shown().map(|shown| Context {
        app,
        shown,
        sum: app.selected_sum(shown),
        hidden: app.scene.hidden,
    });

    let mut top = header::lines(&page, app);
    let mut answers = context
        .map(|context| answers::lines(&page, context))
        .unwrap_or_default();
    let mut lesson = app
        .course
        .as_ref()
        .map(|course| lesson_lines(&page, app, course))
        .unwrap_or_default();
    let footer = footer::Footer::new(&page, app);
    let mut room = height.saturating_sub(footer.height(height));
    // Each part takes its rows in order of importance, and only while the view keeps some.
    let mut allot = |lines: &mut Vec<Line>, at_least: usize| {
        lines.truncate(room.saturating_sub(LEAST_VIEW_ROWS).max(at_least.min(room)));
        room -= lines.len();
    };
    let mut tabs = vec![Line::new(); usize::from(height >= 12) + usize::from(height >= 32)];
    allot(&mut top, 1);
    allot(&mut answers, 1);
    allot(&mut lesson, 3);
    allot(&mut tabs, 0);

    if !tabs.is_empty() {
        header::draw_tabs(&mut page, app, &mut viewport);
    }
    let view_top = page.lines(tabs.len(), &top);
    header::draw_status(&mut page, app);
    if let Some(context) = context {
        let spacing = usize::from(room >= 24);
        draw_view(
            &mut page.part(0, view_top + spacing, width, room - 2 * spacing),
            context,
            &mut viewport,
        );
    }
    let y = page.lines(view_top + room, &answers);
    let y = page.lines(y, &lesson);
    footer.draw(&mut page.below(y), &mut viewport);
    panels::draw(
        &mut page.part(
            0,
            usize::from(height >= 12),
            width,
            height.saturating_sub(usize::from(height >= 12)),
        ),
        app,
        &mut viewport,
    );
    viewport
}

fn draw_view(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    match context.app.scene.pane() {
        Pane::ChartAndTable | Pane::Chart | Pane::Table => chart::draw(canvas, context, viewport),
        Pane::Grid => pairs::draw(canvas, context, viewport),
        Pane::Combinations | Pane::Ordered => ways::draw(canvas, context, viewport),
        Pane::Counts | Pane::Probabilities => steps::draw(canvas, context, viewport),
        Pane::Costs | Pane::Tree => methods::draw(canvas, context, viewport),
        Pane::Tally | Pane::RunningShare | Pane::RunningMean => {
            roll::draw(canvas, context, viewport)
        }
    }
}

/// Says in a sentence why a view has nothing for these dice.
fn explain_absence(canvas: &mut Canvas, error: &Error) {
    let mut cause = error.cause().to_owned();
    cause
        .get_mut(..1)
        .into_iter()
        .for_each(str::make_ascii_uppercase);
    canvas.message(&format!("{cause}; {}.", error.cure()));
}

fn lesson_lines(page: &Canvas, app: &App, course: &Course) -> Vec<Line> {
    let step = course.step();
    let moved = if step.scene.dice == app.scene.dice {
        String::new()
    } else {
        format!(
            ", about {}",
            crate::text::shortened(&step.scene.dice.to_string(), 16)
        )
    };
    let mut rule = vec![
        ("── ".to_owned(), FAINT),
        (course.lesson.title.clone(), ACCENT),
        (
            format!(
                "  step {} of {}{moved} ",
                course.index + 1,
                course.lesson.steps.len()
            ),
            PLAIN,
        ),
    ];
    rule.extend(styled(
        "─".repeat(page.width().saturating_sub(page.measure_line(&rule))),
        FAINT,
    ));
    let (question, answer) = (
        step.ask
            .as_deref()
            .map(|ask| page.wrapped(ask, BOLD))
            .unwrap_or_default(),
        page.wrapped(&step.explain, PLAIN),
    );
    // Both texts get the same rows, so that the view stands still when the answer is revealed.
    let rows = question.len().max(answer.len());
    let mut text = if course.revealed { answer } else { question };
    text.resize(rows, Line::new());
    [vec![rule], text].concat()
}
