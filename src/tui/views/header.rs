//! The tabs, the dice in notation and in words, their statistics, and what is being worked on.

use crate::dice::Dice;
use crate::distribution::Summary;
use crate::scene::View;
use crate::text::{followed_by, shortened};
use crate::tui::app::{App, Viewport};
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::keys::Action;
use crate::tui::theme::{ACCENT, BARS, BOLD, INVERSE, LIT, PLAIN, SECOND};
use crate::tui::widgets::bars::HATCHED;
use crate::tui::worker::Slot;

pub(super) fn draw_tabs(page: &mut Canvas, app: &App, viewport: &mut Viewport) {
    let mut x = if page.width() >= 60 {
        page.text(0, 0, "dicesum  ", ACCENT)
    } else {
        0
    };
    for view in View::ALL
        .into_iter()
        .filter(|view| page.width() >= 38 || *view == app.scene.view)
        .collect::<Vec<_>>()
    {
        let (label, style) = if view == app.scene.view {
            (format!("[{}]", view.title()), INVERSE)
        } else {
            (format!(" {} ", view.title()), PLAIN)
        };
        viewport
            .targets
            .push((page.rect(x, 0, label.len(), 1), Action::Show(view)));
        x = page.text(x, 0, &label, style);
    }
}

/// Scripts wait on the word `computing`, so it appears here and nowhere else.
pub(super) fn draw_status(page: &mut Canvas, app: &App) {
    let percent = if app.percent > 0 {
        format!(" {}%", app.percent)
    } else {
        String::new()
    };
    let status = match app.awaited() {
        Some(Slot::Tables) if app.current().is_none() => format!(
            "computing {}{percent}",
            shortened(
                &app.scene.dice.to_string(),
                page.width().saturating_sub(64).max(12)
            )
        ),
        Some(Slot::Rolls) => format!("rolling{percent}; Esc stops"),
        Some(Slot::Save) => format!("saving{percent}"),
        Some(_) => format!("computing{percent}"),
        None if app.scene.hidden => "answers hidden; x reveals".to_owned(),
        None => return,
    };
    if app.awaited().is_some() || page.width() >= 72 {
        page.right(page.width(), 0, &format!(" {status} "), LIT);
    }
}

fn statistic(name: &str, value: impl Into<String>) -> Line {
    vec![(format!("{name} "), PLAIN), (value.into(), BOLD)]
}

fn mean_and_sd(summary: &Summary) -> Vec<Line> {
    let marked = |name: &str,
                  crate::number::Decimal {
                      text,
                      is_exact: exact,
                  }: &crate::number::Decimal| {
        statistic(&format!("{name}{}", if *exact { "" } else { " ≈" }), text)
    };
    vec![marked("mean", &summary.mean), marked("SD", &summary.sd)]
}

/// The notation, then its reading, on one line or two.
fn naming(page: &Canvas, swatch: Line, dice: &Dice, total: Option<String>) -> Vec<Line> {
    let mut name = swatch;
    name.extend(styled(
        shortened(&dice.to_string(), page.width().saturating_sub(2).max(1)),
        ACCENT,
    ));
    let words = dice.in_words();
    let full = total
        .as_ref()
        .map_or(words.clone(), |total| followed_by(&words, total));
    let room = page.width().saturating_sub(page.measure_line(&name) + 3);
    let lines = page.wrap(&shortened(&full, 3 * page.width()), room.max(1));
    match total {
        _ if lines.len() == 1 => vec![[name, styled(format!("   {full}"), PLAIN)].concat()],
        Some(total) if page.measure(&words) <= room => {
            vec![
                [name, styled(format!("   {words}"), PLAIN)].concat(),
                styled(total, PLAIN),
            ]
        }
        _ if room >= 24 => {
            let rest = full[full.len().min(lines[0].len())..]
                .trim_start()
                .to_owned();
            vec![
                [name, styled(format!("   {}", lines[0]), PLAIN)].concat(),
                styled(rest, PLAIN),
            ]
        }
        _ => vec![name, styled(full, PLAIN)],
    }
}

pub(super) fn lines(page: &Canvas, app: &App) -> Vec<Line> {
    let Some(shown) = app.shown() else {
        return naming(page, Line::new(), &app.scene.dice, None);
    };
    let (main, hidden) = (&*shown.main, app.scene.hidden);
    let total =
        |summary: &Summary| (!hidden).then(|| summary.dice.total_in_words(summary.table().total()));
    if let Some(rival) = app.rival(shown) {
        let described = |(summary, swatch): (&Summary, Line)| {
            let note = summary
                .dice
                .is_weighted()
                .then(|| "counts are weights".to_owned());
            let mut items = naming(page, swatch, &summary.dice, note);
            items.extend(mean_and_sd(summary).into_iter().filter(|_| !hidden));
            page.flow(items)
        };
        return [
            (main, styled("█ ", BARS)),
            (rival, styled(format!("{HATCHED} "), SECOND)),
        ]
        .into_iter()
        .flat_map(described)
        .collect();
    }
    let mut lines = naming(page, Line::new(), &main.dice, total(main));
    let mut statistics = mean_and_sd(main);
    statistics.extend([
        if main.modes.len() == main.table().len() && main.modes.len() > 1 {
            styled("all equally likely", PLAIN)
        } else {
            statistic("most likely", main.modes_in_words())
        },
        statistic("median", main.median.to_string()),
        statistic("middle 95%", main.middle_in_words()),
    ]);
    // Hidden statistics keep their rows, so that nothing moves when they are revealed.
    let rows = page
        .flow(statistics)
        .into_iter()
        .take(if page.height() >= 20 { 2 } else { 1 });
    lines.extend(rows.map(|line| if hidden { Line::new() } else { line }));
    lines
}
