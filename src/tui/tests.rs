//! The explorer without a terminal: keys go in, jobs run on the spot, and frames come out as text.

use std::cell::RefCell;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::worker::Slot;
use super::*;
use crate::lesson::catalogue;
use crate::progress::Progress;
use crate::testing::seeded;

struct Explorer {
    app: App,
    size: (u16, u16),
}

/// One character for each key, so that a string is a sequence of presses.
fn key(character: char) -> Event {
    let code = match character {
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '⇞' => KeyCode::PageUp,
        '⇟' => KeyCode::PageDown,
        '⇱' => KeyCode::Home,
        '⇲' => KeyCode::End,
        '⇤' => KeyCode::BackTab,
        '⎋' => KeyCode::Esc,
        '⌫' => KeyCode::Backspace,
        '\t' => KeyCode::Tab,
        '\n' => KeyCode::Enter,
        other => KeyCode::Char(other),
    };
    Event::Key(KeyEvent::new(code, KeyModifiers::NONE))
}

impl Explorer {
    fn on(entry: &str) -> Self {
        let mut scene = Scene::default();
        scene.enter(entry.parse().unwrap());
        let mut explorer = Self {
            app: App::new(
                scene,
                Theme {
                    colour: true,
                    ascii: false,
                },
            ),
            size: (80, 24),
        };
        explorer.text();
        explorer
    }

    /// Timings are left out, since they differ from run to run.
    fn work(&mut self) {
        loop {
            let updates = RefCell::new(Vec::new());
            for job in self
                .app
                .take_jobs()
                .into_iter()
                .filter(|job| job.slot != Slot::Timings)
            {
                (job.work)(&Progress::default(), &|update| {
                    updates.borrow_mut().push(update)
                });
            }
            if updates.borrow().is_empty() {
                return;
            }
            updates
                .into_inner()
                .into_iter()
                .for_each(|update| update(&mut self.app));
        }
    }

    fn frame(&mut self) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.viewport = views::draw(&mut buffer, &self.app);
        let rows = buffer.content.chunks(self.size.0.max(1).into());
        rows.map(|row| {
            row.iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        })
        .collect()
    }

    fn text(&mut self) -> String {
        self.work();
        self.frame()
    }

    fn press(&mut self, keys: &str) -> String {
        for character in keys.chars() {
            self.app.handle(&key(character));
            self.text();
        }
        self.text()
    }

    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) -> &mut Self {
        let screen = self.press(keys);
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words(&screen).contains(&words(text)),
            "no \"{text}\" in\n{screen}"
        );
        self
    }
}

/// A name, the opening dice, and keys.
const SCREENS: [(&str, &str, &str); 20] = [
    ("chart", "3d6", "↑"),
    ("bell", "1000d6", "n⇲"),
    ("compare", "2d6 > 1d12", ""),
    ("hidden", "2d6", "x"),
    ("table", "4d6kh3", "vvm"),
    ("gaps", "2*d6-7", " ↓↓"),
    ("grid", "2d6", "\t"),
    ("galileo", "3d6", "↑\t"),
    ("long_list", "1000d6", "\t⇟"),
    ("steps", "3d6", "\t\t"),
    ("steps_of_many", "1000d6", "\t\tv"),
    ("methods", "15d6", "⇤⇤"),
    ("tree", "3d6", "⇤⇤v"),
    ("rolls", "2d6", "rR"),
    ("running_mean", "4d6ro1dl1", "rRvv"),
    ("tally", "d6", "t9 11 10 13 11 6\n"),
    ("mistake", "2d6", "ekh3\n"),
    ("help", "2d6", "?"),
    ("details", "100d6", "i"),
    ("lesson", "2d6", "o3\n"),
];

#[test]
fn frames_at_80_by_24() {
    for (name, dice, keys) in SCREENS {
        insta::assert_snapshot!(name, Explorer::on(dice).press(keys));
    }
}

#[test]
fn every_screen_draws_at_every_size_and_keeps_to_ascii_when_asked() {
    for (_, dice, keys) in SCREENS {
        let mut explorer = Explorer::on(dice);
        explorer.press(keys);
        explorer.app.theme = Theme {
            colour: false,
            ascii: true,
        };
        for width in [0, 1, 2, 3, 7, 12, 23, 24, 39, 40, 61, 250] {
            for height in [0, 1, 2, 3, 4, 6, 8, 11, 12, 17, 70] {
                explorer.size = (width, height);
                let frame = explorer.frame();
                assert!(frame.is_ascii() && !frame.contains("computing"), "{frame}");
            }
        }
    }
}

#[test]
fn the_selection_follows_the_most_likely_sum_until_it_is_moved() {
    Explorer::on("2d6")
        .expect("→", "P(sum = 10)")
        .expect("↑→", "P(sum = 9) = 56/1296")
        .expect("⎋", "P(sum = 14)")
        .expect("⇲←←", "P(sum = 12)");
}

#[test]
fn ranges_and_questions_are_exact() {
    Explorer::on("2d6")
        .expect("↑ ↓↓", "P(6 ≤ sum ≤ 8) = 16/36")
        .expect("i", "reduced 4/9")
        .expect("⎋ ", "P(sum = 8)");
    Explorer::on("2d6 = 13")
        .expect("", "P(sum = 13) = 0/36")
        .expect("3d6>=15\n", "P(sum ≥ 15) = 20/216");
}

#[test]
fn a_click_selects_the_sum_under_it() {
    let mut explorer = Explorer::on("2d6");
    let row = explorer
        .text()
        .lines()
        .position(|line| line.contains("11      2"))
        .unwrap() as u16;
    let click = MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: 70,
        row,
        modifiers: KeyModifiers::NONE,
    };
    explorer.app.handle(&Event::Mouse(click));
    explorer.expect("", "P(sum = 11)");
}

#[test]
fn a_burst_of_keys_asks_for_one_table_and_the_old_one_stays_up() {
    let mut explorer = Explorer::on("2d6");
    (0..1000).for_each(|_| explorer.app.handle(&key('→')));
    assert_eq!(
        explorer
            .app
            .take_jobs()
            .iter()
            .filter(|job| job.slot == Slot::Tables)
            .count(),
        1
    );
    let frame = explorer.frame();
    assert!(frame.contains("computing 1002d6") && frame.contains("2d6   two six-sided dice"));
}

#[test]
fn a_key_pressed_while_computing_counts_from_the_new_table() {
    let mut explorer = Explorer::on("2d6");
    "100\n↓"
        .chars()
        .for_each(|character| explorer.app.handle(&key(character)));
    explorer.expect("", "P(sum = 351)");
}

#[test]
fn a_change_that_makes_no_sense_says_why() {
    Explorer::on("3d6kh3")
        .expect("←", "so 3 cannot be kept")
        .expect("d{1,3}\n+", "its own list of faces")
        .expect("5\n", "5d{1,3}");
}

#[test]
fn hidden_views_give_nothing_away() {
    let mut explorer = Explorer::on("2d6");
    explorer.press("nx→i");
    for keys in ["", "⎋", "v", "v", "\t", "v", "\t", "v", "\t", "v", "\t"] {
        let screen = explorer.press(keys);
        assert!(
            ["216", "27", "12.5", "10.5", "259"]
                .iter()
                .all(|answer| !screen.contains(answer)),
            "{screen}"
        );
    }
}

#[test]
fn frozen_axes_say_what_has_left_them() {
    // Of three dice, 56 rolls in 216 pass 12.
    Explorer::on("2d6").expect("f→", "25.93% has left the frame");
}

#[test]
fn the_same_distribution_is_called_so() {
    Explorer::on("2d6").expect("pd{1,2,2,3,3,4}+d{1,3,4,5,6,8}\n", "the same distribution");
}

#[test]
fn playback_fills_cell_by_cell_and_can_be_stepped() {
    Explorer::on("3d6")
        .expect("\t\t ", "f(1, 1) =")
        .expect("↓↓↓↓↓↓↓", "0 + 0 + 0 + 0 + 1 + 1 = 2")
        .expect("", "count as 0")
        .expect("⎋", "= 27");
}

#[test]
fn the_view_rolls_as_the_command_does() {
    let mut explorer = Explorer::on("2d6");
    explorer.expect("rRRR", "1,000 simulated rolls, seed 1");
    let mut simulation = crate::experiment::Simulation::new(&explorer.app.scene.dice, 1);
    simulation
        .roll_to(1000, 1000, &Progress::default())
        .unwrap();
    assert_eq!(
        explorer.app.experiment().unwrap().tally(),
        &*simulation.tally
    );
    explorer.expect("→", "No rolls yet");
}

#[test]
fn a_typed_tally_is_lost_only_after_asking() {
    let mut explorer = Explorer::on("d6");
    explorer
        .expect("t9 11 10 13 11 x\n", "column 6")
        .expect("⌫6⎋", "kept")
        .expect("t\n", "about 73%");
    explorer
        .expect("→", "tally is kept")
        .expect("←r", "1 simulated roll")
        .expect("c", "Real rolls: 60")
        .expect("cc", "Real rolls: 60");
    explorer
        .expect("q", "not saved")
        .expect("qt0\n", "Replace")
        .expect("n⎋", "Real rolls: 60")
        .expect("cy", "No rolls yet");
    assert!(!explorer.app.quit);
}

#[test]
fn pasted_cells_are_a_tally_and_pasted_lines_are_never_joined() {
    let mut explorer = Explorer::on("d2");
    explorer
        .app
        .handle(&Event::Paste("face\tcount\r\n1\t12\r\n2\t8\r\n".into()));
    explorer.expect("\n", "Real rolls: 20").press("e");
    explorer.app.handle(&Event::Paste("0\n0".into()));
    explorer.expect("\n", "extra text");
}

#[test]
fn every_step_of_every_lesson_fits_at_80_by_24() {
    for crate::lesson::LessonTitle { name, .. } in catalogue() {
        let lesson = Lesson::open(name.as_ref(), &Progress::default()).unwrap();
        let mut explorer = Explorer::on("2d6");
        explorer.app.start_lesson(lesson.clone());
        for step in &lesson.steps {
            explorer
                .expect("", step.ask.as_ref().unwrap())
                .expect("", "answers hidden");
            explorer
                .expect("\n", &step.explain)
                .expect("", &step.scene.dice.to_string())
                .press("\n");
        }
        explorer.expect("", "the last step");
    }
}

#[test]
fn the_manual_lists_every_key() {
    for (keys, meaning) in documented_keys() {
        let row = format!("| `{}` | {meaning} |", keys.replace(' ', "` `"));
        assert!(
            include_str!("../../docs/explorer.md").contains(&row),
            "{row}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_keys_leave_the_dice_on_screen(
        dice in prop::sample::select(&["2d6", "0d6", "7+0", "3d1", "40d6", "d{1,1000000000}", "2d{-5,0,999999999999}-d3", "2d20kl1", "0*d6+d2", "d300-d300", "2d{1:0.001,2:7}"][..]),
        keys in "[←→↑↓⇞⇟⇱⇲⇤⎋\t\t <>+vvmxinafprc?-]{0,30}",
        size in prop_oneof![Just((80, 24)), (30u16..160, 9u16..50)],
    ) {
        let mut explorer = Explorer::on(dice);
        explorer.size = size;
        explorer.press(&keys);
        explorer.app.overlay = None;
        let (screen, notation) = (explorer.text(), explorer.app.scene.dice.to_string());
        prop_assert!(screen.contains(&notation) && !screen.contains("computing"), "{}", screen);
    }
}
