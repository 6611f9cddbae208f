//! Words with two readings are asked about, and the arrows pick one.

use super::explorer::Explorer;
use crate::files::Disk;
use crate::lesson::Lesson;
use crate::progress::Progress;
use crate::scene::Scene;
use crate::tui::app::App;
use crate::tui::panes::pane_names;

#[test]
fn an_offer_can_be_picked_at_the_prompt() {
    let asked = || {
        let mut explorer = Explorer::on("2d6");
        explorer.press("/a 6⏎").shows("more than one way");
        explorer
    };
    asked().press("⏎").shows("11/36");
    asked().press("↓⏎").shows("5/36");
}

#[test]
fn a_lesson_asks_at_the_step_whose_words_are_doubtful() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let steps = "[[step]]\nexplain = 'Welcome.'\n[[step]]\nexplain = 'It is {fraction a 6}.'";
    std::fs::write(&file, format!("format = 2\ntitle = 'T'\n{steps}")).unwrap();
    let lesson = Lesson::open(&Disk, file.path(), &pane_names(), &Progress::default()).unwrap();

    let mut explorer = Explorer::of(App::new(Scene::default(), Some(lesson)));
    explorer
        .shows("Welcome.")
        .press("⏎")
        .shows("more than one way");
    explorer.press("↓⏎").shows("It is 5/36.");
}
