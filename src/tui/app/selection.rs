//! Where each key takes the selection.

use crate::dice::SumRange;
use crate::scene::Selection;
use crate::tui::figures::Figures;

/// A range keeps its far end, and a typed question is over.
pub fn at(selection: Selection, sum: i64) -> Selection {
    Selection {
        chosen: Some(sum),
        anchor: selection.anchor,
        asked: None,
    }
}

pub fn moved(figures: &Figures, places: i64) -> Selection {
    // While nothing is lit, the first step down lands on the sum where the selection waits.
    let places = if figures.selected.is_lit {
        places
    } else {
        places - 1
    };
    let sum = figures.sums.moved(figures.selected.sum, places);
    at(figures.scene.selection, sum)
}

/// Starts a range at the selected sum, or clears the one that there is.
pub fn with_range_toggled(figures: &Figures) -> Selection {
    let sum = figures.selected.sum;
    let has_range = figures.scene.selection.anchor.is_some()
        || figures.selected.event != SumRange::exactly(sum);
    Selection {
        chosen: Some(sum),
        anchor: if has_range { None } else { Some(sum) },
        asked: None,
    }
}
