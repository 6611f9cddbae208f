//! The manual says what the explorer does.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::example_pane;
use crate::distribution::Summary;
use crate::progress::Progress;
use crate::scene::Scene;
use crate::tui::figures::{Context, Figures};
use crate::tui::panes::{documented_keys, pane_names};
use crate::tui::surface::Surface;
use crate::tui::theme::{Glyphs, Theme};
use crate::tui::work::{Store, Tables};

#[test]
fn it_lists_every_key() {
    let page = include_str!("../../../docs/explorer.md");
    for help in documented_keys() {
        let row = format!("| `{}` | {} |", help.keys.replace(' ', "` `"), help.meaning);
        assert!(page.contains(&row), "docs/explorer.md lacks the row\n{row}");
    }
}

#[test]
fn it_names_every_pane_that_a_lesson_can_show() {
    let page = include_str!("../../../docs/lessons.md");
    let row = page
        .lines()
        .find(|row| row.starts_with("| `pane` |"))
        .unwrap();
    for pane in pane_names() {
        let name = format!("`{}`", pane.name);
        assert!(
            row.contains(&name),
            "the row for `pane` in docs/lessons.md lacks {name}"
        );
    }
}

#[test]
fn its_example_of_a_pane_works() {
    assert!(include_str!("../../../docs/code.md").contains(include_str!("example_pane.rs")));

    let scene = Scene::default();
    let tables = Tables {
        series: None,
        events: None,
        main: Arc::new(Summary::compute(&scene.dice, &Progress::default()).unwrap()),
        pinned: None,
        frozen: None,
    };
    let store = Store::default();
    let figures = Figures::new(&scene, &tables, &store, Context::default());
    let theme = Theme {
        colour: true,
        glyphs: Glyphs::Unicode,
    };

    let area = Rect::new(0, 0, 15, 1);
    let mut buffer = Buffer::empty(area);
    (example_pane::PANE.open)().draw(&mut Surface::new(&mut buffer, theme), area, &figures);

    let text: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    assert_eq!(text, "15 rolls beat 7");
}
