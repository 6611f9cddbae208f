//! What the screens look like, at every size and in every theme.

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::explorer::Explorer;
use crate::files::Disk;
use crate::lesson::{Lesson, catalogue};
use crate::progress::Progress;
use crate::scene::Scene;
use crate::testing::seeded;
use crate::tui::app::App;
use crate::tui::panes::pane_names;
use crate::tui::theme::Glyphs;

/// A name, the opening dice, and keys.
const SCREENS: [(&str, &str, &str); 45] = [
    ("bricks", "2d6", ""),
    ("contest", "d6 > d6", ""),
    ("guess_drawn", "2d6", "g↑↑→→↑→"),
    ("guess_judged", "2d6", "g↑↑→→↑→⏎"),
    ("guess_of_a_chance", "2d6 >= 10", "g0.3⏎"),
    ("window", "3d6", "↑⇥⇥"),
    ("recursion_code", "2d6", "⇤⇤⇤vv⇟"),
    ("grid_code", "2d3", "⇤⇤⇤vvvv⇟⇟"),
    ("endless", "d6!", "⇲"),
    ("tree_of_a_wait", "d6: (rolls until 6) = 3", ""),
    ("tree_of_repeats", "d6: 6 exactly 2 times in 3 rolls", ""),
    ("pick_table", "pick(d4,d6,d12): picked d6 given sum = 5", ""),
    ("pick_tree", "pick(d4,d6,d12): picked d6 given sum = 5", "v"),
    ("mystery_die", "pick(d4,d6,d12)", "rrrx"),
    ("chart", "3d6", "↑"),
    ("bell", "1000d6", "n⇲"),
    ("compare", "2d6 > 1d12", ""),
    ("hidden", "2d6", "x"),
    ("table", "4d6kh3", "vvm"),
    ("gaps", "2*d6-7", " ↓↓"),
    ("grid", "2d6", "⇥"),
    ("galileo", "3d6", "↑⇥"),
    ("long_list", "1000d6", "⇥⇟"),
    ("steps", "3d6", "⇥⇥v"),
    ("steps_of_many", "1000d6", "⇥⇥vv"),
    ("methods", "15d6", "⇤⇤⇤"),
    ("tree", "3d6", "⇤⇤⇤v"),
    ("rolls", "2d6", "rR"),
    ("running_mean", "4d6ro1dl1", "rRvv"),
    ("tally", "d6", "t9 11 10 13 11 6⏎"),
    ("readings", "d6", "t3 5 4 6 2 4⏎↓"),
    ("mistake", "2d6", "ekh3⏎"),
    ("help", "2d6", "?"),
    ("details", "100d6", "i"),
    ("lesson", "2d6", "o3⏎"),
    ("event_grid", GIVEN, ""),
    ("two_way_table", GIVEN, "v"),
    ("venn", "2d6: doubles or sum > 8", "vv"),
    ("chance_tree", "200d6: first > 4 vs at least 30 6s", "vv"),
    ("three_grids", "3d6: sum > 12 given at least one 6", ""),
    ("one_die", "d6: even or above 3", ""),
    ("birthdays", "23d365: 2 of a kind", ""),
    ("shaded_chart", "5d6: all different", "⇥"),
    ("set_aside", GIVEN, "R"),
    ("game", "d6: win 10 if 6, 5 if 4 or 5, else -6", ""),
];

const GIVEN: &str = "2d6: sum >= 10 given at least one 6";

const WIDTHS: [u16; 12] = [0, 1, 2, 3, 7, 12, 23, 24, 39, 40, 61, 250];
const HEIGHTS: [u16; 11] = [0, 1, 2, 3, 4, 6, 8, 11, 12, 17, 70];

/// A letter for each cell's style, and under them what the letters stand for. A space in the
/// terminal's own colours is left blank.
fn style_map(buffer: &Buffer) -> String {
    let mut styles: Vec<Style> = Vec::new();
    let mut map = String::new();
    for row in buffer.area.rows() {
        for cell in row.positions().map(|position| &buffer[position]) {
            let is_filled = cell.bg != Color::Reset || cell.modifier.contains(Modifier::REVERSED);
            if cell.symbol() == " " && !is_filled {
                map.push(' ');
                continue;
            }
            if !styles.contains(&cell.style()) {
                styles.push(cell.style());
            }
            let index = styles.iter().position(|style| *style == cell.style());
            map.extend(('a'..).nth(index.unwrap()));
        }
        map.truncate(map.trim_end_matches(' ').len());
        map.push('\n');
    }

    for (letter, style) in ('a'..).zip(styles) {
        let (ink, ground) = (style.fg.unwrap(), style.bg.unwrap());
        map += &format!("{letter}: {ink} on {ground}, {:?}\n", style.add_modifier);
    }
    map
}

#[test]
fn frames_at_80_by_24() {
    for (name, dice, keys) in SCREENS {
        let mut explorer = Explorer::on(dice);
        explorer.press(keys);
        let styles = style_map(&explorer.buffer());
        insta::assert_snapshot!(name, format!("{}\n{styles}", explorer.text()));
    }
}

#[track_caller]
fn draw_at_every_size_in_ascii(explorer: &mut Explorer) {
    explorer.theme.glyphs = Glyphs::Ascii;
    for width in WIDTHS {
        for height in HEIGHTS {
            explorer.size = Size::new(width, height);
            let text = explorer.text();
            assert!(text.is_ascii() && !text.contains("computing"), "{text}");
        }
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    for (_, dice, keys) in SCREENS {
        draw_at_every_size_in_ascii(Explorer::on(dice).press(keys));
    }
}

#[test]
fn every_pane_draws_at_every_size_even_with_no_dice() {
    for pane in pane_names() {
        for dice in ["0d6", "2d6", "2d6: max given sum > 8"] {
            draw_at_every_size_in_ascii(&mut Explorer::in_pane(pane, dice));
        }
    }
}

#[test]
fn without_colour_none_is_set_and_the_selection_still_stands_out() {
    // Without colour, the circles of a Venn diagram are outlines.
    for (_, dice, keys) in SCREENS.into_iter().filter(|it| it.0 != "venn") {
        let mut explorer = Explorer::on(dice);
        let in_colour = explorer.press(keys).buffer();
        explorer.theme.colour = false;

        for (cell, coloured) in explorer.buffer().content.iter().zip(&in_colour.content) {
            assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset));

            let is_patterned =
                cell.symbol() != coloured.symbol() || cell.modifier.contains(Modifier::BOLD);
            let stands_out = cell.modifier.contains(Modifier::REVERSED) || is_patterned;
            assert!(coloured.bg != Color::Yellow || stands_out, "{keys}");
        }
    }
}

#[test]
fn a_terminal_with_wide_symbols_gets_none_but_keeps_its_own_script() {
    for (_, dice, keys) in SCREENS {
        let mut explorer = Explorer::on(dice);
        explorer.theme.glyphs = Glyphs::Unambiguous;
        let text = explorer.press(keys).text();
        assert_eq!(text.width(), text.width_cjk(), "{text}");
    }

    let mut explorer = Explorer::on("d6");
    explorer.theme.glyphs = Glyphs::Unambiguous;
    explorer.press("t点").shows("tally: 点");
}

#[test]
fn a_caret_stands_under_the_mistake_behind_wide_characters() {
    let text = Explorer::on("2d6").press("/２ｄ６kh3⏎").text();
    // The label takes 7 columns, and the three wide characters 6.
    assert!(
        text.contains(&format!("\n{}^^^\n", " ".repeat(13))),
        "{text}"
    );
}

#[test]
fn every_step_of_every_lesson_fits_at_80_by_24() {
    for entry in catalogue() {
        let name = entry.name.as_ref();
        let lesson = Lesson::open(&Disk, name, &pane_names(), &Progress::default()).unwrap();
        let mut explorer = Explorer::of(App::new(Scene::default(), Some(lesson.clone())));

        for step in &lesson.steps {
            for text in step.ask.iter().chain(&step.intro) {
                explorer.shows_beside_dice(text);
            }
            explorer.press("⏎");
            for text in step
                .ask
                .iter()
                .chain([&step.explain])
                .chain(&step.on_screen)
            {
                explorer.shows_beside_dice(text);
            }
            explorer.press("⏎");
        }
        explorer.shows("the last step");
    }
}

#[test]
fn every_step_of_a_lesson_draws_at_every_size() {
    let mut explorer = Explorer::on("2d6");
    explorer.press("o1⏎");
    for _ in 0..6 {
        draw_at_every_size_in_ascii(explorer.press("⏎"));
    }
}

/// Large letters and large dice are made of blocks, so ASCII has none.
#[test]
fn every_screen_draws_large() {
    for (name, dice, keys) in SCREENS {
        let mut explorer = Explorer::on(dice);
        explorer.press(keys);
        for (width, height) in [(110, 36), (160, 45), (40, 70), (250, 9)] {
            explorer.size = Size::new(width, height);
            let text = explorer.text();
            let has_figures = text.contains(|c: char| c.is_ascii_digit());
            assert!(has_figures || text.contains("╭ Keys"), "{name}: {text}");
        }
    }
}

#[test]
fn no_figure_stands_cut_short_beside_a_panel() {
    for key in ["o", "P", "W", "?"] {
        Explorer::on("1000d6").press(key).lacks("1.4").lacks("4%");
    }
    // 6^1000 is 1.42 × 10^778.
    Explorer::on("1000d6").press("b").shows("all  1.42e778");
}

#[test]
fn no_panel_covers_the_reason_why_a_key_is_refused() {
    Explorer::on("10000000d6").press("i→").shows("the limit");
    let mut explorer = Explorer::on("2 from {1 red, 1 blue}");
    explorer.press("+←").shows("How many of each?");
    assert!(
        !explorer.text().trim_end().ends_with('╯'),
        "{}",
        explorer.text()
    );
}

#[test]
fn a_verdict_that_is_cut_short_says_so() {
    let mut explorer = Explorer::on("d6");
    explorer.size = Size::new(60, 14);
    explorer
        .press("t9 11 10 13 11 6⏎")
        .shows("…")
        .lacks("chi-square");
}

const ODD_DICE: [&str; 19] = [
    "d6!",
    "10-2d{2,4}!",
    "0*d6!",
    "max(d8!,d6)*2",
    "d6*d4",
    "(d3-1)d6",
    "pick(d2,2d6,d4!,7)",
    "3d6dh1dl1",
    "2d6",
    "0d6",
    "7+0",
    "3d1",
    "40d6",
    "d{1,1000000000}",
    "2d{-5,0,999999999999}-d3",
    "2d20kl1",
    "0*d6+d2",
    "d300-d300",
    "2d{1:0.001,2:7}",
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_keys_leave_dice_on_screen(
        dice in prop::sample::select(&ODD_DICE[..]),
        keys in "[←→↑↓⇞⇟⇱⇲⇤⎋⇥⇥ <>+vvvmxinafprcgg⏎?-]{0,30}",
        (width, height) in prop_oneof![Just((80, 24)), (0u16..160, 0u16..50)],
    ) {
        let mut explorer = Explorer::on(dice);
        explorer.size = Size::new(width, height);
        explorer.press(&keys).press("⎋⎋");

        // The prompt for editing has the scene's own dice, and the header those of the table.
        explorer.size = Size::new(120, 24);
        let text = explorer.press("e").text();
        let (above, prompt) = text.rsplit_once("\n dice: ").unwrap();
        let notation = prompt.lines().next().unwrap();
        prop_assert!(above.contains(notation) && !text.contains("computing"), "{}", text);
    }
}

const ODD_QUESTIONS: [&str; 19] = [
    "d6: rolls until 6",
    "d2: (rolls until sum > 0) is even vs (rolls until sum > 0) = 1",
    "2d6: doubles at least once in 2 rolls",
    "d6: 7 in 3 rolls",
    "d4: 3 - (rolls until 1)",
    "d6! = 601",
    "d6*d6: doubles given sum > 8",
    "pick(d4,d6): picked d6 given sum = 3",
    "pick(2d2,2d6): picked 2d2 and sum = 20",
    "d1: even vs odd",
    "d{1:1,2:3}: 1 given prime or odd",
    "2d{-5,0,999999999999}: product is even given first < 0",
    "2d30: first > second or doubles",
    "3d4: sum = 20 vs all same",
    "d2+d3+d12: max > 2 and no 1s",
    "9d6: even given all 6s",
    "4d6kh3: sum given at least one 1",
    "2d6: win difference if first > 4, else -1",
    "30d2: number of 1s - number of 2s",
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_keys_leave_a_question_answered(
        question in prop::sample::select(&ODD_QUESTIONS[..]),
        keys in "[←→↑↓⇟⇲⇤⎋⇥⇥ <+vvvmxinafprRcgg⏎-]{0,20}",
        (width, height) in prop_oneof![Just((80, 24)), (0u16..170, 0u16..50)],
    ) {
        // A third R would only make the test slow.
        prop_assume!(keys.matches('R').count() < 3);

        let mut explorer = Explorer::on(question);
        explorer.size = Size::new(width, height);
        explorer.press(&keys).size = Size::new(120, 24);
        prop_assert!(!explorer.text().contains("computing"), "{}", explorer.text());
    }
}
