//! The law of large numbers: a running share or mean against the number of rolls, on a logarithmic axis.

use super::Context;
use crate::chart::{round_steps, step_label};
use crate::experiment::{Simulation, Tally};
use crate::number::digits::percent;
use crate::text::grouped;
use crate::tui::canvas::{Canvas, styled};
use crate::tui::theme::{BOLD, CURVE, FAINT, PLAIN, SECOND};
use crate::tui::widgets::dots;

/// Standard errors on each side, within which chance keeps an average about 95% of the time.
const BAND: f64 = 1.96;
const AXIS_ROWS: usize = 2;

pub(super) fn draw(canvas: &mut Canvas, context: Context, simulation: &Simulation, of_mean: bool) {
    let (main, tally) = (&context.shown.main, &*simulation.tally);
    let event = context.app.selected_event(context.shown);
    let chance = main.distribution.chance(event);
    // Shares are plotted as percentages.
    let (exact, sd) = match of_mean {
        true => (
            main.distribution.moments.mean.to_f64(),
            main.normal.map_or(0.0, |normal| normal.sd),
        ),
        false => (
            100.0 * chance.to_f64(),
            100.0 * (chance.to_f64() * (1.0 - chance.to_f64())).sqrt(),
        ),
    };
    let value = |tally: &Tally| {
        if of_mean {
            tally.mean().to_f64()
        } else {
            100.0 * tally.count(event) as f64 / tally.rolls() as f64
        }
    };
    let history = simulation
        .history
        .iter()
        .map(|earlier| &**earlier)
        .chain([tally]);
    let points: Vec<(f64, f64)> = history
        .map(|tally| ((tally.rolls() as f64).log10(), value(tally)))
        .collect();

    let (name, now, truth) = match of_mean {
        true => (
            "mean of the rolls".to_owned(),
            tally.mean().decimal().text,
            main.mean.text.clone(),
        ),
        false => (
            format!("share with {event}"),
            percent(&tally.count(event).into(), &tally.rolls().into()),
            chance.percent(),
        ),
    };
    let mut legend = vec![vec![
        ("•• ".to_owned(), CURVE),
        (format!("{name}: "), PLAIN),
        (now, BOLD),
    ]];
    if !context.hidden {
        legend.push(vec![
            ("── ".to_owned(), SECOND),
            (format!("exact {truth}"), PLAIN),
        ]);
        legend.push([styled("░ ", FAINT), styled("usual range (95%)", PLAIN)].concat());
    }
    let legend = canvas.flow(legend);
    let top = canvas.lines(0, &legend);

    let decades = (tally.rolls() as f64).log10().ceil().max(2.0);
    let reach = if of_mean {
        1.5 * sd
    } else {
        (sd * 0.75)
            .min(4.0 * exact.min(100.0 - exact))
            .max(4.0 * sd / 10f64.powf(decades / 2.0))
    };
    let (mut low, mut high) = (exact - reach.max(1e-9), exact + reach.max(1e-9));
    if context.hidden {
        (low, high) = points
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), (_, value)| {
                (low.min(*value), high.max(*value))
            });
    }
    if high - low < 1e-6 * high.abs().max(1.0) {
        (low, high) = (low - 1.0, high + 1.0);
    }
    if !of_mean {
        (low, high) = (low.max(0.0), high.min(100.0));
    }
    // The exact line is drawn through the middle of a row, so that is where its value has to fall.
    let rows = canvas.height().saturating_sub(top + AXIS_ROWS) as f64;
    let rows_below = rows * (exact - low) / (high - low);
    if !context.hidden && rows_below >= 1.0 {
        high = low + rows * (exact - low) / ((rows_below - 0.5).floor() + 0.5);
    }
    let plot = Plot {
        low,
        high,
        decades,
        unit: if of_mean { "" } else { "%" },
    };
    plot.draw(
        &mut canvas.below(top),
        &points,
        (!context.hidden).then_some((exact, sd)),
    );
}

struct Plot {
    low: f64,
    high: f64,
    decades: f64,
    unit: &'static str,
}

impl Plot {
    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn draw(&self, canvas: &mut Canvas, points: &[(f64, f64)], theory: Option<(f64, f64)>) {
        let rows = canvas.height().saturating_sub(AXIS_ROWS);
        let step = round_steps((self.high - self.low) * 2.0 / rows.clamp(2, 16) as f64)
            .next()
            .unwrap_or(1.0);
        let marks = ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64)
            .map(|multiple| multiple as f64 * step);
        // A share's scale may reach past 100% to centre the exact line, but has no marks there.
        let marks = marks.filter(|value| self.unit.is_empty() || *value <= 100.0);
        let labels: Vec<(f64, String)> = marks
            .map(|value| (value, step_label(value, step) + self.unit))
            .collect();
        let left = labels
            .iter()
            .map(|(_, label)| label.len())
            .fold(4, usize::max)
            + 1;
        let width = canvas.width().saturating_sub(left);
        if rows == 0 || width < 2 {
            return;
        }
        let row_of =
            |value: f64| (((1.0 - self.share(value)) * rows as f64) as usize).min(rows - 1);
        canvas.fill(left - 1, 0, 1, rows, '│', FAINT);
        for (value, label) in &labels {
            canvas.right(left - 1, row_of(*value), label, PLAIN);
            canvas.text(left - 1, row_of(*value), "┤", FAINT);
        }
        canvas.text(left - 1, rows, &format!("└{}", "─".repeat(width)), FAINT);
        let roomy = width as f64 / self.decades >= 1.4 * self.decades + 8.0;
        for decade in 0..=self.decades as u32 {
            let x = left + (f64::from(decade) / self.decades * (width - 1) as f64).round() as usize;
            let mut label = if roomy || decade < 3 {
                grouped(10u64.pow(decade))
            } else {
                format!("1e{decade}")
            };
            label += if f64::from(decade) == self.decades && (roomy || width >= 60) {
                " rolls"
            } else {
                ""
            };
            canvas.text(x, rows, "┬", FAINT);
            canvas.text(
                x.saturating_sub(label.len() / 2)
                    .min(canvas.width().saturating_sub(label.len())),
                rows + 1,
                &label,
                PLAIN,
            );
        }
        let mut plot = canvas.part(left, 0, width, rows);
        for (x, (exact, sd)) in (0..width).zip(std::iter::repeat(theory).map_while(|theory| theory))
        {
            let reach =
                BAND * sd / 10f64.powf(self.decades * (x as f64 + 0.5) / width as f64 / 2.0);
            let (first, last) = (row_of(exact + reach), row_of(exact - reach));
            plot.fill(x, first, 1, last - first + 1, '░', FAINT);
            plot.fill(x, row_of(exact), 1, 1, '─', SECOND);
        }
        dots::curve(&mut plot, CURVE, |across| {
            let after = points.partition_point(|(place, _)| *place <= across * self.decades);
            let ((x0, y0), next) = (*points.get(after.checked_sub(1)?)?, points.get(after));
            let close = across * self.decades - x0 < self.decades / width as f64;
            let value = next
                .map(|(x1, y1)| y0 + (y1 - y0) * (across * self.decades - x0) / (x1 - x0))
                .or(close.then_some(y0))?;
            Some(self.share(value))
        });
    }
}
