//! What stands at the top of the Roll view: whose rolls these are, the last one, and the verdict.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::experiment::{Fit, Simulation, Throw, ThrownDie};
use crate::text::{counted, grouped, joined, shortened};
use crate::tui::figures::{Figures, Origin};
use crate::tui::surface::{Surface, split_left, split_top, to_u16, with_top_margin};
use crate::tui::theme::{BOLD, FAINT, INVERSE, PLAIN};
use crate::tui::widgets::die::{self, DieFace};
use crate::tui::widgets::tiles;

/// The columns that the words beside the dice need.
const WORDS_WIDTH: u16 = 44;
/// With fewer rows, there is neither a picture of the dice nor a verdict.
const FEWEST_ROWS_FOR_DICE: u16 = 15;
/// A larger face does not fit on a die.
const LARGEST_DRAWN_FACE: i64 = 99_999;

/// Returns the part of `area` that is left.
pub fn draw_status(surface: &mut Surface, area: Rect, figures: &Figures) -> Rect {
    let inner = with_top_margin(area, 19);
    let rest = match figures.rolls() {
        None => surface.write_lines(invitation(figures), inner),
        Some(rolls) => match rolls.origin {
            Origin::Simulated(simulation) => draw_simulated(surface, inner, figures, simulation),
            Origin::Class(read) => {
                draw_real(surface, inner, figures, &format!("Real rolls: {read}."))
            }
            Origin::Lesson => {
                let count = grouped(rolls.tally.rolls());
                let read = format!("The lesson's tally of {count} rolls.");
                draw_real(surface, inner, figures, &read)
            }
        },
    };
    with_top_margin(rest, 20)
}

fn invitation(figures: &Figures) -> Vec<Line<'static>> {
    let mut lines = vec![
        "No rolls yet: r rolls once, R rolls many, t takes a tally of real rolls.".into(),
        format!("seed {}", figures.scene.seed).into(),
    ];
    lines.extend(kept_tally(figures));
    lines
}

/// Where the class's own tally is, while it is not on screen.
fn kept_tally(figures: &Figures) -> Option<Line<'static>> {
    let dice = figures.rolls_and_lesson.tallied_dice?;
    let way_back = if dice == figures.dice() {
        "c returns to it".to_owned()
    } else {
        format!("it shows with {}", shortened(&dice.to_string(), 16))
    };
    Some(format!("Your real tally is kept; {way_back}.").into())
}

fn draw_real(surface: &mut Surface, area: Rect, figures: &Figures, read: &str) -> Rect {
    let mut lines = surface.wrap(read, PLAIN, area.width);
    if let Some(fit) = figures.fit() {
        lines.extend(surface.wrap(&fit.verdict(), BOLD, area.width));
        for remark in [fit.figures(), fit.pooling()].into_iter().flatten() {
            lines.extend(surface.wrap(&remark, PLAIN, area.width));
        }
    }

    let [status, rest] = split_top(area, to_u16(lines.len()).min(area.height / 2));
    surface.write_sentences(lines, status);
    rest
}

fn draw_simulated(
    surface: &mut Surface,
    area: Rect,
    figures: &Figures,
    simulation: &Simulation,
) -> Rect {
    let is_tall = area.height >= FEWEST_ROWS_FOR_DICE;
    let throw = simulation.last_throw.as_ref();
    let drawn_throw = throw.filter(|throw| is_tall && can_draw(throw, area.width));

    let rolls = counted(
        simulation.tally.rolls(),
        "simulated roll",
        "simulated rolls",
    );
    let seed = format!(", seed {}", simulation.seed);
    let mut lines = vec![Line::from(vec![Span::styled(rolls, BOLD), seed.into()])];
    if let Some(throw) = throw {
        let mut line = Line::from("last roll: ") + Span::styled(throw.sum.to_string(), BOLD);
        if drawn_throw.is_none() {
            line.push_span(faces_in_words(throw, area.width));
        }
        lines.push(line);
    }
    if is_tall {
        // A tally that these rolls have pushed aside matters more than their verdict.
        let hides_a_tally = figures.rolls_and_lesson.tallied_dice == Some(figures.dice());
        lines.extend(if hides_a_tally {
            kept_tally(figures)
        } else {
            verdict(figures)
        });
    }

    // The rows do not depend on the roll, so that the chart stands still.
    let rows = match drawn_throw {
        Some(_) if has_marks(simulation) => die::SIZE.height + 1,
        _ if is_tall => 3,
        _ => 2,
    };
    let [status, rest] = split_top(area, rows);
    let [dice, words] = split_left(status, drawn_throw.map_or(0, dice_width));
    if let Some(throw) = drawn_throw {
        draw_dice(surface, dice, throw);
    }
    surface.write_lines(lines, words);
    rest
}

fn verdict(figures: &Figures) -> Option<Line<'static>> {
    let Fit::Tested { p_value, .. } = figures.fit()? else {
        return None;
    };
    Some(format!("chance strays this far {}", Fit::how_often(*p_value)).into())
}

/// Whether a die can have "dropped" or "was 1" under it.
fn has_marks(simulation: &Simulation) -> bool {
    let mut pools = simulation.dice.pools().iter();
    pools.any(|(_, pool)| pool.keep.is_some() || pool.reroll.is_some())
}

fn dice_width(throw: &Throw) -> u16 {
    to_u16(throw.dice.len() * usize::from(die::PITCH) + 1)
}

fn can_draw(throw: &Throw, width: u16) -> bool {
    let fits_on_a_die = |die: &ThrownDie| die.face.abs() <= LARGEST_DRAWN_FACE;
    dice_width(throw) <= width.saturating_sub(WORDS_WIDTH) && throw.dice.iter().all(fits_on_a_die)
}

fn draw_dice(surface: &mut Surface, area: Rect, throw: &Throw) {
    for (die, place) in throw.dice.iter().zip(tiles::across(area, die::PITCH)) {
        let [place, _gap] = split_left(place, die::SIZE.width);
        let [picture, below] = split_top(place, die::SIZE.height);
        let face = DieFace {
            face: die.face,
            has_pips: die.six_sided,
            style: if die.dropped {
                FAINT.reversed()
            } else {
                INVERSE
            },
        };
        surface.render(face, picture);

        if die.dropped {
            surface.write("dropped", below);
        } else if let Some(earlier) = die.rerolled.last() {
            surface.write(Line::from(format!("was {earlier}")).centered(), below);
        }
    }
}

/// `, from 6 (1) 2→5 3`, for as many dice as could fit in `width`.
fn faces_in_words(throw: &Throw, width: u16) -> String {
    let dice = &throw.dice[..throw.dice.len().min(width.into())];
    let written = |die: &ThrownDie| {
        let faces = joined(die.rerolled.iter().chain([&die.face]), "→");
        if die.dropped {
            format!("({faces})")
        } else {
            faces
        }
    };
    let faces = joined(dice.iter().map(written), " ");

    if dice.is_empty() {
        String::new()
    } else if dice.iter().any(|die| die.dropped) {
        format!(", from (dropped in brackets) {faces}")
    } else {
        format!(", from {faces}")
    }
}
