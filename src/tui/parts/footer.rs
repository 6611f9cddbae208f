//! The last row: the keys that matter now.

use ratatui::text::{Line, Span};

use crate::tui::keys::{self, Binding};
use crate::tui::surface::Surface;
use crate::tui::theme::ACCENT;

const GAP: &str = "  ";

fn hint(binding: &Binding) -> Line<'static> {
    Span::styled(binding.footer_keys(), ACCENT) + Span::raw(format!(" {}", binding.label))
}

/// As many of `offered` as fit, the first ones first, and always the way to help and out.
pub fn line(surface: &Surface, width: u16, offered: &[Binding]) -> Line<'static> {
    let mut ending = hint(&keys::HELP) + Span::raw(GAP);
    ending.extend(hint(&keys::QUIT));

    let mut line = Line::default();
    for hint in offered.iter().map(hint) {
        if surface.measure(&format!("{line}{hint}{GAP}{ending}")) <= width {
            line.extend(hint);
            line.push_span(GAP);
        }
    }
    line.extend(ending);
    line
}
