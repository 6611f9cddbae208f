use super::*;
use crate::chart::Mode;
use crate::scene::Pane;

fn parse(text: &str) -> Result<Lesson> {
    Lesson::parse(text, &Progress::default())
}

fn with_step(step: &str) -> Result<Lesson> {
    parse(&format!("format = 1\ntitle = \"T\"\n[[step]]\n{step}"))
}

#[test]
fn every_built_in_lesson_has_four_to_eight_steps_and_computed_figures() {
    for (name, text) in BUILT_IN {
        let lesson = parse(text).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!((4..=8).contains(&lesson.steps.len()), "{name}");
        let typed = Source(text).parse().unwrap();
        for (step, entry) in lesson.steps.iter().zip(&typed.steps) {
            assert!(step.ask.is_some(), "{name}");
            let explain = entry.get_ref().explain.get_ref();
            assert!(
                !explain.replace("95%", "").replace("2.5%", "").contains('%'),
                "{name} has a typed percentage: {explain}"
            );
        }
    }
}

#[test]
fn figures_follow_the_dice() {
    let explain = |dice: &str| {
        with_step(&format!("dice = \"{dice}\"\nexplain = \"{{sum = 9}}, {{count sum=9}} of {{total}}; {{mean}} {{{{x}}}} {{fraction sum > d{{9}}}}\"")).unwrap().steps[0].explain.clone()
    };
    assert_eq!(explain("2d6"), "1/9 ≈ 11.11%, 4 of 36; 7 {x} 1/6");
    assert_eq!(explain("3d6"), "25/216 ≈ 11.57%, 25 of 216; 10.5 {x} 5/8");
}

/// This file stands for those that teachers have stored. It must never change, and must always mean the same.
#[test]
fn a_version_1_file_still_opens_whole() {
    let lesson = parse(include_str!("../../tests/lessons/version-1.toml")).unwrap();
    let [first, second, third, fourth, fifth] = lesson.steps.as_slice() else {
        panic!("five steps")
    };
    assert_eq!(lesson.title, "Every key of format 1");
    assert_eq!(
        (
            first.scene.pane(),
            first.scene.hidden,
            first.scene.selection.asked
        ),
        (Pane::Ordered, true, Some(Event::exactly(9)))
    );
    assert_eq!(
        first.ask.as_deref(),
        Some("How likely is 9 with 3d6, three six-sided dice?")
    );
    assert_eq!(
        first.explain,
        "25/216 ≈ 11.57%; 25; 25/216; 11.57%; 216; 16; 3; 18; 10.5; 35/4; 2.958; 10, 11; 10; 5 to 16; 259; 108; 3.5; {}"
    );
    assert_eq!(
        (
            second.scene.mode,
            second.scene.axis,
            second.scene.normal,
            second.scene.hidden
        ),
        (Mode::AtLeast, Axis::Standard, true, false)
    );
    assert_eq!(
        (second.scene.frozen.clone(), second.scene.selection.asked),
        ("10d6".parse().ok(), Some(Event::between(6, 8)))
    );
    assert_eq!(
        [&second.explain, &third.explain],
        ["0.0164", "1/2 = 50.00%"]
    );
    assert_eq!(
        fourth.explain,
        "60; 6; 10.00%; 10; 4; 2.80; 0.73; about 73% of the time"
    );
    assert_eq!(
        (fifth.scene.view, fifth.scene.seed, fifth.scene.rolls),
        (View::Roll, 42, 1000)
    );
}

#[test]
fn a_broken_lesson_is_refused_with_its_line_and_a_cure() {
    for (step, message) in [
        ("explain = \"open", "line 4: this is not valid TOML"),
        ("explain = “curly”", "line 4: typographic quotes"),
        (
            "explain = \"a\"\ndise = \"2d6\"",
            "line 5: unknown key `dise`",
        ),
        (
            "explain = \"a\"\nview = \"graph\"",
            "line 5: unknown value `graph`",
        ),
        (
            "explain = \"a\"\ndice = \"2d0\"",
            "line 5: a die needs at least one face",
        ),
        (
            "explain = \"{meen}\"",
            "line 4: in {meen}: this placeholder is unknown",
        ),
        ("explain = \"{mean\"", "line 4: a brace has no partner"),
        ("explain = \"{rolls}\"", "needs rolls"),
        ("explain = \"a\"\nselect = [8, 6]", "line 5: select needs"),
        ("explain = \"a\"\ntally = [1, 2]", "line 5: in the tally"),
        (
            "explain = \"a\"\nrolls = 999999999999999",
            "line 5: that many rolls pass the limit",
        ),
        ("ask = \"a\"", "missing key `explain`"),
        (
            &format!("explain = \"{}\"", "a".repeat(401)),
            "limit of 400",
        ),
    ] {
        let error = with_step(step).unwrap_err();
        assert!(
            error.cause().contains(message) && !error.cure().is_empty(),
            "{step}: {error}"
        );
    }
    assert!(
        parse("format = 2\nnew = 1")
            .unwrap_err()
            .cause()
            .contains("line 1: format 2 is newer")
    );
}

#[test]
fn a_worksheet_keeps_text_as_text_and_answers_for_the_end() {
    let mut out = Vec::new();
    let lesson =
        with_step("select = 7\nask = \"<script> \\u001b[2J\"\nexplain = \"It is {sum = 7}.\"")
            .unwrap();
    lesson
        .write_worksheet(&mut out, &Progress::default())
        .unwrap();
    let text = String::from_utf8(out).unwrap();
    let (questions, key) = text.split_once("## Answer key").unwrap();
    assert!(questions.contains("&lt;script&gt; \u{fffd}\\[2J") && !questions.contains("1/6"));
    assert!(key.contains("P(sum = 7) = 1/6 ≈ 16.67%"));
}
