//! Straight lines, which join where they cross.

use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, Borders};

use crate::tui::theme::FAINT;

fn rule(side: Borders) -> Block<'static> {
    Block::new()
        .borders(side)
        .border_style(FAINT)
        .merge_borders(MergeStrategy::Exact)
}

/// Along the top of the area that it is rendered in.
pub fn horizontal() -> Block<'static> {
    rule(Borders::TOP)
}

/// Along the left of the area that it is rendered in.
pub fn vertical() -> Block<'static> {
    rule(Borders::LEFT)
}
