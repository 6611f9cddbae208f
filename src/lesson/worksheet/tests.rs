use super::picture::Shown;
use super::{Worksheet, answers};
use crate::files::Disk;
use crate::lesson::{Lesson, catalogue};
use crate::progress::Progress;
use crate::scene::View;
use crate::tui::pane_names;

fn worksheet(step: &str) -> Worksheet {
    let text = format!("format = 2\ntitle = '</title><b>T'\n[[step]]\n{step}");
    let progress = Progress::default();
    let lesson = Lesson::parse(&text, &pane_names(), &progress).unwrap();
    lesson.worksheet(&progress).unwrap()
}

/// The questions and the key, in Markdown.
fn halves(step: &str) -> (String, String) {
    let markdown = worksheet(&format!("ask = 'Q'\nexplain = 'A'\n{step}")).to_markdown();
    let (questions, key) = markdown.split_once("## Answer key").unwrap();
    (questions.to_owned(), key.to_owned())
}

#[test]
fn text_stays_text_and_answers_wait_for_the_key() {
    let step = r#"
        select = 7
        guess = "chance"
        ask = "<script> \u001b[2J"
        explain = "It is {sum = 7}."
    "#;
    let sheet = worksheet(step);

    let markdown = sheet.to_markdown();
    let (questions, key) = markdown.split_once("## Answer key").unwrap();
    assert!(questions.contains("&lt;script&gt; \u{fffd}\\[2J"));
    assert!(!questions.contains("1/6"));
    assert!(key.contains("P(sum = 7) = 1/6 ≈ 16.67%"));

    let html = sheet.to_html();
    let (questions, key) = html.split_once("class=\"key\"").unwrap();
    assert!(!html.contains("<script") && !html.contains("<b>"));
    assert!(!questions.contains("1/6") && key.contains("1/6"));
}

#[test]
fn a_grid_is_blank_on_the_sheet_and_filled_in_the_key() {
    let (questions, key) = halves("dice = '2d4'\npane = 'grid'\nselect = 5");

    assert!(questions.contains("| 2 |  |  |  |  |"));
    assert!(key.contains("| 2 | 3 | 4 | **5** | 6 |"));
}

#[test]
fn the_window_is_given_only_where_the_step_shows_its_working() {
    let window = "| two dice | 2 | 3 | 4 | 5 | 6 | 5 |  |";
    let step = "dice = '3d6'\npane = 'picture'\nselect = 9";

    assert!(!halves(step).0.contains(window));
    let (questions, key) = halves(&format!("{step}\nhide = 'answer'"));
    assert!(questions.contains(window) && !questions.contains("25"));
    assert!(key.contains("**25**"));
}

#[test]
fn a_face_that_stands_twice_counts_twice() {
    let dice = "dice = '2d{1,2,2,3}'\nselect = 4";

    let (_, key) = halves(&format!("{dice}\npane = 'picture'"));
    assert!(key.contains("| 1 | 2 | 1 |  |") && key.contains("+2 (counts 2 times)"));
    let (_, key) = halves(&format!("{dice}\npane = 'ordered'"));
    assert!(key.contains("(1, 3) (2, 2) (2, 2) (2, 2) (2, 2) (3, 1)"));
}

#[test]
fn a_dropped_die_is_marked() {
    let (_, key) = halves("dice = '3d6kh2'\npane = 'combinations'\nselect = 11");
    assert!(key.contains("| 1 dropped, 5, 6 | 6 |"));
}

#[test]
fn a_table_in_place_of_a_chart_shows_what_its_bars_do() {
    let (_, key) = halves("dice = '2d2'\nshow = 'at-most'");
    assert!(key.contains("| at most, out of 4 | 1 | 3 | 4 |"));
}

#[test]
fn no_pane_refuses_a_worksheet_of_awkward_dice() {
    for pane in pane_names() {
        for dice in [
            "0d6",
            "4d6kh3",
            "d{1,1000000000}-d3",
            "300d6",
            "2d{1:0.001,2:7}",
        ] {
            for hide in ["all", "answer", "nothing"] {
                let keys = format!("dice = '{dice}'\npane = '{}'\nhide = '{hide}'", pane.name);
                let html = worksheet(&format!("ask = 'Q'\nexplain = 'A'\n{keys}")).to_html();
                assert_eq!(html.matches("<section>").count(), 2, "{keys}");
            }
        }
    }
}

#[test]
fn no_sheet_holds_the_answer_to_an_earlier_question() {
    let (progress, mut leaks) = (Progress::default(), Vec::new());
    for entry in catalogue() {
        let lesson = Lesson::open(&Disk, entry.name.as_ref(), &pane_names(), &progress).unwrap();
        let markdown = lesson.worksheet(&progress).unwrap().to_markdown();
        let sheet = markdown.split("## Answer key").next().unwrap();
        let questions = Vec::from_iter(sheet.split("## Step ").skip(1));
        let has = |question: &str, figure: &str| {
            question
                .split([' ', '?', ',', '*', '\n'])
                .any(|it| it.trim_end_matches('.') == figure)
        };

        for (index, step) in lesson
            .steps
            .iter()
            .enumerate()
            .filter(|it| it.1.scene.hidden)
        {
            let answers = answers::exact(step, &progress).unwrap();
            let figures = answers
                .iter()
                .take(1)
                .flat_map(|it| it.rsplit(") ").next().unwrap().split(' '));
            let figures = Vec::from_iter(
                figures.filter(|it| it.contains(['/', '%']) && !has(questions[index], it)),
            );
            for (number, later) in lesson.steps.iter().enumerate().skip(index + 1) {
                let (own, other) = (&step.scene, &later.scene);
                let is_alike = own.dice.without_value() == other.dice.without_value()
                    && own.pinned == other.pinned;
                let is_filled_in =
                    later.shown_on_paper() == Shown::Everything && other.view != View::Roll;
                let was_given = step.shown_on_paper() == Shown::Working && own.asks_who_wins();
                if is_alike
                    && (is_filled_in && !was_given
                        || figures.iter().any(|it| has(questions[number], it)))
                {
                    leaks.push(format!(
                        "{}: {} answers {}",
                        entry.name,
                        number + 1,
                        index + 1
                    ));
                }
            }
        }
    }
    assert_eq!(leaks, [""; 0]);
}

#[test]
fn built_in_worksheets_name_no_keys_and_no_long_fractions_and_load_nothing() {
    let progress = Progress::default();
    for entry in catalogue() {
        let lesson = Lesson::open(&Disk, entry.name.as_ref(), &pane_names(), &progress).unwrap();
        let sheet = lesson.worksheet(&progress).unwrap();

        let text = sheet.to_markdown().to_lowercase();
        for words in ["press", "hold →", "hold ←", "click", "screen", "↑", "↓"] {
            assert!(!text.contains(words), "{} says {words}", entry.name);
        }
        let digit_runs = text.split(|c: char| !c.is_ascii_digit());
        assert!(digit_runs.map(str::len).max() <= Some(7), "{}", entry.name);

        let html = sheet.to_html();
        assert!(
            ["src=", "href=", "@import"]
                .iter()
                .all(|it| !html.contains(it))
        );
    }
}
