//! The lines under the pane while the question is about events.

use ratatui::text::Line;

use crate::dice::Link;
use crate::explain::beliefs::is_a_small_pick;
use crate::explain::events::{CountedEvents, MaskedEvents, brief, sign_for};
use crate::scene::View;
use crate::text::shortened;
use crate::tui::figures::Figures;
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::BOLD;

/// What the answer needs beside a question that is spelled out.
const WIDTH_OF_ANSWER: u16 = 30;

/// A lesson has not explained the notation, and so has none but for a series.
pub fn lines(
    surface: &Surface,
    width: u16,
    figures: &Figures,
    events: &MaskedEvents,
) -> Vec<Line<'static>> {
    if figures.context.is_picture_only {
        // The tree of a series stops short of its answer. An empty line keeps it still until then.
        let of_series = figures
            .dice()
            .plain_series()
            .map(|_| events.counted.as_ref());
        let sentence = of_series.map(|it| it.map_or(String::new(), |it| it.answer_in_a_sentence()));
        return Vec::from_iter(sentence.map(|it| styled(it, BOLD)));
    }

    // The pictures of a pick name its dice, and have no letters.
    let is_about_a_pick = is_a_small_pick(figures.dice()) && events.link() != Link::Versus;
    let has_letters = figures.scene.view == View::Events && !is_about_a_pick;
    let claim = if has_letters {
        events.link().in_letters()
    } else {
        events.events.claim()
    };
    let longest = width.saturating_sub(WIDTH_OF_ANSWER).max(12);
    let claim = format!("P({})", shortened(&claim, longest.into()));
    let Some(counted) = events.counted.as_deref() else {
        return vec![styled(format!("{claim} = ?"), BOLD)];
    };

    if has_letters && events.link() == Link::Versus {
        return surface.flow(side_by_side(counted), width);
    }
    let mut answer = claim.clone() + &counted.worked_answer();
    if surface.measure(&answer) > width {
        answer = claim + &counted.plain_answer();
    }
    vec![styled(answer, BOLD)]
}

fn side_by_side(counted: &CountedEvents) -> Vec<Line<'static>> {
    let both = brief(&counted.answer());
    let sign = sign_for(&[&counted.answer()]);
    let relation = if counted.counts.are_independent() {
        "equals"
    } else if counted.looks_independent() {
        "is only near"
    } else {
        "is not"
    };
    vec![
        styled(format!("P(A)·P(B) = {}", counted.multiplication()), BOLD),
        relation.into(),
        styled(format!("P(A and B) {sign} {both}"), BOLD),
    ]
}
