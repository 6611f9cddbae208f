//! The Steps view: the dynamic-programming table, with one cell explained.

use num_bigint::BigUint;
use num_traits::One;

use super::chart::probability_width;
use super::{Context, explain_absence};
use crate::dice::Die;
use crate::explain::steps::{Excerpt, StepRow};
use crate::number::digits::{abbreviated, in_full, percent};
use crate::scene::Pane;
use crate::tui::app::Viewport;
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::keys::Action;
use crate::tui::theme::{ACCENT, BOLD, FAINT, INVERSE, LIT, PLAIN};

/// More terms than this are never written out.
const MOST_TERMS: usize = 24;

/// The cell being explained, and what it is made from.
struct Focus<'a> {
    context: Context<'a>,
    row: &'a StepRow,
    above: &'a StepRow,
    die: &'a Die,
    sum: i64,
    as_probabilities: bool,
}

pub(super) fn draw(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    let main = &context.shown.main;
    let (dice, sum) = context
        .app
        .playback
        .map_or((main.dice.count(), context.sum), |playback| playback.cell);
    let excerpt = match context
        .app
        .results
        .steps
        .last()
        .filter(|((dice, stretch), _)| *dice == main.dice && stretch.contains(&sum))
    {
        Some((_, Ok(excerpt))) => excerpt,
        Some((_, Err(error))) => return explain_absence(canvas, error),
        None => return,
    };
    let rows = excerpt
        .row(dice)
        .zip(dice.checked_sub(1).and_then(|above| excerpt.row(above)));
    let Some((row, above, die)) =
        rows.and_then(|(row, above)| Some((row, above, row.die.as_ref()?)))
    else {
        return canvas.message(
            "With no dice there is one sum, made in one way. Every table starts from that cell.",
        );
    };
    let focus = Focus {
        context,
        row,
        above,
        die,
        sum,
        as_probabilities: context.app.scene.pane() == Pane::Probabilities,
    };
    let mut text = vec![
        styled(focus.formula(canvas), BOLD),
        styled(focus.arithmetic(canvas), BOLD),
        styled(focus.remark(), PLAIN),
    ];
    if canvas.height() >= 10 {
        text.insert(0, Line::new());
        text.push(vec![
            ("● ".to_owned(), ACCENT),
            (
                "Only these two rows need to be kept: that is the rolling-array method.".to_owned(),
                PLAIN,
            ),
        ]);
    }
    viewport.page = 10;
    let room = canvas
        .height()
        .saturating_sub(text.len())
        .max(canvas.height().min(3));
    let top = usize::from(room >= 9);
    let end = focus.draw_table(
        &mut canvas.part(0, top, usize::MAX, room - top),
        excerpt,
        viewport,
    );
    canvas.lines(top + end, &text);
}

/// All the terms if they fit `width`, else as many from each end as do.
fn fitted_sum(
    canvas: &Canvas,
    width: usize,
    count: u64,
    term: impl Fn(bool, usize) -> String,
    most: usize,
) -> String {
    let written = |front: usize, back: usize| {
        let gap = ((front + back) as u64) < count;
        let terms = (0..front)
            .map(|index| term(false, index))
            .chain(gap.then(|| "…".to_owned()))
            .chain((0..back).rev().map(|index| term(true, index)));
        crate::text::joined(terms, " + ")
    };
    let all = (count <= most as u64).then(|| written(count as usize, 0));
    let shortened = (1..=(most as u64 / 2).min((count - 1) / 2) as usize)
        .rev()
        .map(|each| written(each, each));
    let mut candidates = all.into_iter().chain(shortened);
    candidates
        .find(|text| canvas.measure(text) <= width)
        .unwrap_or_else(|| written(1, usize::from(count > 1)))
}

impl Focus<'_> {
    fn value(&self, row: &StepRow, count: &BigUint, width: usize) -> String {
        if self.as_probabilities {
            percent(count, &row.total)
        } else {
            abbreviated(count, width)
        }
    }

    /// A cell that feeds this one, counted from the left or from the right: its sum, and its face's weight.
    fn feeder(&self, from_right: bool, index: usize) -> (i64, String) {
        let face = if from_right {
            self.die.faces().nth(index)
        } else {
            self.die.faces().nth_back(index)
        };
        let (face, weight) =
            face.map_or((0, BigUint::one()), |(face, weight)| (face, weight.clone()));
        (
            self.sum - face,
            if weight.is_one() {
                String::new()
            } else {
                format!("{}×", abbreviated(&weight, 8))
            },
        )
    }

    fn divided(&self, terms: String) -> String {
        if self.as_probabilities {
            format!("({terms}) / {}", abbreviated(&self.die.total(), 10))
        } else {
            terms
        }
    }

    /// `f(3, 10) = f(2, 4) + … + f(2, 9)`.
    fn formula(&self, canvas: &Canvas) -> String {
        let name = if self.as_probabilities { 'p' } else { 'f' };
        let term = |from_right, index| {
            let (sum, weight) = self.feeder(from_right, index);
            format!("{weight}{name}({}, {sum})", self.above.dice)
        };
        // An ellipsis stands only for an unbroken run of cells, unless there is no room.
        let most = if self.die.runs().len() == 1 {
            3
        } else {
            MOST_TERMS
        };
        let start = format!("{name}({}, {}) = ", self.row.dice, self.sum);
        let room = canvas
            .width()
            .saturating_sub(start.len() + self.divided(String::new()).len());
        start + &self.divided(fitted_sum(canvas, room, self.die.face_count(), term, most))
    }

    /// `3 + 4 + 5 + 6 + 5 + 4 = 27`.
    fn arithmetic(&self, canvas: &Canvas) -> String {
        let small = in_full(&self.row.total, if self.as_probabilities { 4 } else { 9 }).is_some();
        let number = |row: &StepRow, sum: i64| match row.counts.get(sum) {
            _ if self.context.hidden => "?".to_owned(),
            None => "0".to_owned(),
            Some(count) if self.as_probabilities && small => format!("{count}/{}", row.total),
            Some(count) => self.value(row, count, 9),
        };
        let term = |from_right, index| {
            let (sum, weight) = self.feeder(from_right, index);
            weight + &number(self.above, sum)
        };
        let exact = small
            || !self.as_probabilities
                && self
                    .row
                    .counts
                    .get(self.sum)
                    .is_none_or(|count| in_full(count, 9).is_some());
        let end = format!(
            " {} {}",
            if exact { '=' } else { '≈' },
            number(self.row, self.sum)
        );
        let room = canvas
            .width()
            .saturating_sub(canvas.measure(&end) + self.divided(String::new()).len());
        self.divided(fitted_sum(
            canvas,
            room,
            self.die.face_count(),
            term,
            MOST_TERMS,
        )) + &end
    }

    fn remark(&self) -> &'static str {
        let present: usize = self
            .die
            .runs()
            .iter()
            .map(|run| {
                self.above
                    .counts
                    .between(self.sum - run.last, self.sum - run.first)
                    .len()
            })
            .sum();
        match self.as_probabilities {
            _ if (present as u64) < self.die.face_count() && !self.context.hidden => {
                "Where no roll makes a sum, its cell is missing: those count as 0."
            }
            true => "p(dice, sum) is a probability: the window above, divided by the faces.",
            false => "f(dice, sum) counts rolls: a cell from above for each face of the last die.",
        }
    }

    fn feeds(&self, sum: i64) -> bool {
        self.die
            .face_from(self.sum - sum)
            .is_some_and(|(face, _)| face == self.sum - sum)
    }

    /// Returns the row after the last.
    fn draw_table(&self, canvas: &mut Canvas, excerpt: &Excerpt, viewport: &mut Viewport) -> usize {
        let (columns, table) = (&excerpt.columns, self.context.shown.main.table());
        let fitting = canvas.height().saturating_sub(2).max(2);
        let last = ((self.row.dice - excerpt.rows[0].dice) as usize + 1)
            .max(fitting)
            .min(excerpt.rows.len());
        let rows = &excerpt.rows[last.saturating_sub(fitting)..last];
        let spacing = (canvas.height().saturating_sub(1) / rows.len())
            .clamp(1, if canvas.height() >= 24 { 4 } else { 2 });

        let label_width = (3 + rows[rows.len() - 1].dice.to_string().len()).max(6);
        let room = canvas.width().saturating_sub(label_width + 1);
        let peak = self
            .context
            .shown
            .main
            .distribution
            .count(self.context.shown.main.modes[0]);
        let digits = if self.as_probabilities {
            probability_width(table)
        } else {
            abbreviated(&peak, (room / 7).saturating_sub(1).clamp(6, 16)).len()
        };
        let widest = [columns[0], columns[columns.len() - 1]]
            .map(|sum| sum.to_string().len())
            .into_iter()
            .fold(digits, usize::max);
        let width = (room / columns.len()).clamp(widest + 1, widest + 9);
        let across = (room / width).clamp(1, columns.len());
        // The window and its cell stand in the middle, and the cell stays in sight if the window is too wide.
        let index_of = |sum: i64| {
            columns
                .partition_point(|other| *other < sum)
                .min(columns.len() - 1)
        };
        let (here, ends) = (
            index_of(self.sum),
            [self.die.highest(), self.die.lowest()].map(|face| index_of(self.sum - face)),
        );
        let first = (ends[0].min(here) + ends[1].max(here) + 1).saturating_sub(across) / 2;
        let first = first
            .clamp((here + 1).saturating_sub(across), here)
            .min(columns.len() - across);

        let header_rows = if canvas.height() > rows.len() + 1 {
            2
        } else {
            1
        };
        let end = header_rows + (rows.len() - 1) * spacing + 1;
        canvas.fill(
            0,
            1,
            label_width + 1 + across * width,
            header_rows - 1,
            '─',
            FAINT,
        );
        canvas.fill(label_width, 0, 1, end, '│', FAINT);
        canvas.fill(label_width, 1, 1, header_rows - 1, '┼', FAINT);
        canvas.right(label_width, 0, "sum", PLAIN);
        canvas.fill(0, 1, 4, header_rows - 1, ' ', PLAIN);
        canvas
            .part(0, 1, 4, header_rows - 1)
            .text(0, 0, "dice", PLAIN);
        let cells = || {
            (label_width + 1..)
                .step_by(width)
                .zip(&columns[first..first + across])
        };
        for (x, &sum) in cells() {
            canvas.right(x + width, 0, &sum.to_string(), ACCENT);
            viewport
                .targets
                .push((canvas.rect(x, 0, width, end), Action::Select(sum)));
        }
        for (y, row) in (header_rows..).step_by(spacing).zip(rows) {
            canvas.right(label_width - 1, y, &row.dice.to_string(), ACCENT);
            if row.dice == self.row.dice || row.dice == self.above.dice {
                canvas.text(0, y, "●", ACCENT);
            }
            for (x, &sum) in cells() {
                let unfilled = self
                    .context
                    .app
                    .playback
                    .is_some_and(|playback| (row.dice, sum) > playback.cell);
                let is_feeder = row.dice == self.above.dice && self.feeds(sum);
                let is_focus = (row.dice, sum) == (self.row.dice, self.sum);
                let text = match row.counts.get(sum) {
                    Some(_) if unfilled => "·".to_owned(),
                    Some(count) => self.context.secret(|| self.value(row, count, digits)),
                    None if is_feeder => self.context.secret(|| "0".to_owned()),
                    None => continue,
                };
                let style = if is_focus {
                    INVERSE
                } else if is_feeder {
                    LIT
                } else {
                    PLAIN
                };
                // A lit stretch keeps clear of the number before it.
                let inset = usize::from(is_focus || !self.feeds(sum - 1));
                canvas.fill(x + inset, y, width - inset, 1, ' ', style);
                canvas.right(x + width, y, &text, style);
            }
        }
        end
    }
}
