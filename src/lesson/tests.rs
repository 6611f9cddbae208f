use super::{BUILT_IN, BuiltInLesson, Lesson, Step};
use crate::chart::{Axis, Mode};
use crate::dice::SumRange;
use crate::error::Result;
use crate::guess::{Guess, GuessKind};
use crate::progress::Progress;
use crate::scene::{PaneName, View};
use crate::toml_file::TomlFile;
use crate::tui::pane_names;

fn parse(text: &str) -> Result<Lesson> {
    Lesson::parse(text, &pane_names(), &Progress::default())
}

/// A lesson of one step, whose `lines` start at line 4.
fn with_step(lines: &[&str]) -> Result<Lesson> {
    let step = lines.join("\n");
    parse(&format!("format = 2\ntitle = \"T\"\n[[step]]\n{step}"))
}

#[test]
fn every_built_in_lesson_has_four_to_eight_questions_and_a_guess() {
    for BuiltInLesson { name, toml } in BUILT_IN {
        let lesson = parse(toml).unwrap_or_else(|error| panic!("{name}: {error}"));

        assert!((4..=8).contains(&lesson.steps.len()), "{name}");
        assert!(lesson.steps.iter().all(|step| step.ask.is_some()), "{name}");
        assert!(
            lesson.steps.iter().any(|it| it.scene.guess.is_some()),
            "{name}"
        );
    }
}

#[test]
fn built_in_lessons_compute_their_percentages() {
    for BuiltInLesson { name, toml } in BUILT_IN {
        let file = TomlFile::of_lesson(toml).parse().unwrap();
        for entry in file.steps {
            let explain = entry.into_inner().explain.into_inner();

            assert!(
                !explain.contains('%'),
                "{name} has a typed percentage: {explain}"
            );
        }
    }
}

#[test]
fn figures_follow_the_dice() {
    let text = "{sum = 9}, {count sum=9} of {total}; {mean} {{x}} {fraction sum > d{9}}";

    assert_eq!(filled(text, "2d6"), "1/9 ≈ 11.11%, 4 of 36; 7 {x} 1/6");
    assert_eq!(
        filled(text, "3d6"),
        "25/216 ≈ 11.57%, 25 of 216; 10.5 {x} 5/8"
    );
}

fn filled(text: &str, dice: &str) -> String {
    let dice = format!("dice = '{dice}'");
    let explain = format!("explain = '{text}'");
    let lesson = with_step(&[&dice, &explain]).unwrap();
    lesson.steps[0].explain.clone()
}

/// This file stands for those that teachers have stored. It must never change, and must always
/// mean the same.
#[test]
fn placeholders_take_events_and_values() {
    let text = "{doubles}; {count 2 of a kind}; {fraction first = 6 given sum > 9}; {mean of min}";
    assert_eq!(filled(text, "2d6"), "1/6 ≈ 16.67%; 6; 1/2; about 2.528");

    let high = "{fraction sum >= 10} {fraction TOTAL >= 10} {fraction sum = 10 or 11 or 12}";
    assert_eq!(
        filled(high, "2d6: sum given at least one 6"),
        "5/11 5/11 5/11"
    );

    // Two mentions of the sum are two rolls, as they were before there were events.
    assert_eq!(filled("{fraction sum + sum = 7}", "d6"), "1/6");
    assert_eq!(
        filled("{count max = 6} {count sum = 7} {lowest}", "2d6: max"),
        "11 6 1"
    );
}

#[test]
fn a_step_that_cannot_ask_its_event_is_refused() {
    for (line, message) in [
        (r#"dice = "even given sum > 12""#, "cannot happen"),
        (r#"compare = "2d6: sum given sum = 13""#, "line 4"),
        (r#"ask = "{third = 1}""#, "no die 3"),
        (r#"dice = "dubbles""#, "dubbles"),
        (
            "dice = \"doubles\"\ntally = [1, 2]",
            "whether an event held",
        ),
    ] {
        let error = with_step(&[line, r#"explain = "E""#]).unwrap_err();
        assert!(error.cause().contains(message), "{error}");
    }
}

fn version_1_steps() -> [Step; 5] {
    let lesson = parse(include_str!("../../tests/lessons/version-1.toml")).unwrap();
    assert_eq!(lesson.title, "Every key of format 1");
    lesson.steps.try_into().unwrap()
}

#[test]
fn a_version_1_file_still_sets_the_same_scenes() {
    let [first, second, _, _, fifth] = version_1_steps().map(|step| step.scene);

    assert_eq!(
        first.chosen_pane(),
        Some(PaneName::new(View::Ways, "ordered"))
    );
    assert_eq!(first.selection.asked, Some(SumRange::exactly(9)));
    assert!(first.hidden);

    assert_eq!(second.mode, Mode::AtLeast);
    assert_eq!(second.axis, Axis::Standard);
    assert_eq!(second.frozen, Some("10d6".parse().unwrap()));
    assert_eq!(second.selection.asked, Some(SumRange::between(6, 8)));
    assert!(second.normal);
    assert!(!second.hidden);

    assert_eq!(fifth.view, View::Roll);
    assert_eq!(fifth.seed, 42);
    assert_eq!(fifth.rolls, 1000);
}

#[test]
fn a_version_1_file_still_says_the_same() {
    let [first, second, third, fourth, _] = version_1_steps();

    assert_eq!(
        first.ask.unwrap(),
        "How likely is 9 with 3d6, three six-sided dice?"
    );
    assert_eq!(
        first.explain,
        "25/216 ≈ 11.57%; 25; 25/216; 11.57%; 216; 16; 3; 18; 10.5; 35/4; 2.958; 10, 11; 10; \
         5 to 16; 259; 108; 3.5; {}"
    );
    assert_eq!(second.explain, "0.0164");
    assert_eq!(third.explain, "1/2 = 50.00%");
    assert_eq!(
        fourth.explain,
        "60; 6; 10.00%; 10; 4; 2.80; 0.73; about 75% of the time"
    );
}

/// A step of this one line is refused with `message` and a cure.
#[track_caller]
fn assert_step_refused(line: &str, message: &str) {
    let error = with_step(&[line]).unwrap_err();
    assert!(error.cause().contains(message), "{error}");
    assert!(!error.cure().is_empty(), "{error}");
}

/// So is a sound step once `line` is added to it, as line 5.
#[track_caller]
fn assert_key_refused(line: &str, message: &str) {
    assert_step_refused(&format!("explain = 'a'\n{line}"), message);
}

#[test]
fn broken_toml_is_refused_with_its_line_and_a_cure() {
    assert_step_refused("explain = \"open", "line 4: this is not valid TOML");
    assert_step_refused("explain = “curly”", "line 4: typographic quotes");
    assert_step_refused("ask = 'a'", "missing key `explain`");
}

#[test]
fn a_broken_key_is_refused_with_its_line_and_a_cure() {
    assert_key_refused("dise = '2d6'", "line 5: unknown key `dise`");
    assert_key_refused("view = 'graph'", "line 5: unknown value `graph`");
    assert_key_refused("dice = '2d0'", "line 5: a die needs at least one face");
    assert_key_refused("select = [8, 6]", "line 5: select needs");
    assert_key_refused("tally = [1, 2]", "line 5: in the tally");
    assert_key_refused(
        "rolls = 999999999999999",
        "line 5: that many rolls pass the limit",
    );
}

#[test]
fn a_broken_text_is_refused_with_its_line_and_a_cure() {
    assert_step_refused(
        "explain = '{meen}'",
        "line 4: in {meen}: this placeholder is unknown",
    );
    assert_step_refused("explain = '{mean'", "line 4: a brace has no partner");
    assert_step_refused("explain = '{rolls}'", "needs rolls");

    let too_long = "a".repeat(401);
    assert_step_refused(&format!("explain = '{too_long}'"), "limit of 400");
}

#[test]
fn a_newer_file_is_not_blamed_for_its_new_keys() {
    let error = parse("format = 3\nnew = 1").unwrap_err();

    assert!(error.cause().contains("line 1: format 3 is newer"));
}

#[test]
fn a_step_of_format_1_keeps_the_pane_and_the_figures_that_its_text_speaks_of() {
    let first_step = |format: u8, keys: &str| {
        let text = format!("format = {format}\ntitle = 'T'\n[[step]]\nexplain = 'a'\n{keys}");
        parse(&text).unwrap().steps.remove(0)
    };
    let pane_of = |step: Step| step.scene.chosen_pane().map(|pane| pane.name);

    assert_eq!(pane_of(first_step(1, "view = 'steps'")), Some("counts"));
    assert_eq!(
        pane_of(first_step(1, "dice = 'd6 > d6'")),
        Some("chart-and-table")
    );
    assert_eq!(pane_of(first_step(2, "dice = 'd6 > d6'")), Some("contest"));
    assert!(first_step(1, "").shows_figures && !first_step(2, "").shows_figures);
}

#[test]
fn a_tally_in_doubt_asks_at_its_step_in_either_format() {
    let step = |format: u8, flags: &str| {
        let step =
            format!("dice = 'd20'\nexplain = 'a'\ntally = \"Age,Roll\\n12,3\\n11,17{flags}\"");
        parse(&format!("format = {format}\ntitle = 'T'\n[[step]]\n{step}"))
            .unwrap()
            .steps
            .remove(0)
    };
    let rolls = |step: &Step| step.real_or_simulated_rolls().unwrap().rolls();

    for format in [1, 2] {
        let doubt = step(format, "").doubt.unwrap();
        assert_eq!(
            Vec::from_iter(doubt.readings().map(|(_, it)| rolls(it)))[..3],
            [2, 2, 4]
        );
        assert_eq!(rolls(&step(format, " --layout rolls --columns 1-2")), 4);
    }
}

#[test]
fn a_key_of_format_2_in_a_file_of_format_1_names_the_cure() {
    let error = parse("format = 1\ntitle = 'T'\n[[step]]\nexplain = 'a'\nintro = 'b'").unwrap_err();

    assert!(
        error
            .cause()
            .starts_with("line 5: this key came with format 2")
    );
    assert!(error.cure().contains("format = 2"));
}

#[test]
fn a_guess_that_cannot_be_made_is_refused() {
    assert_key_refused("guess = 'bars'", "line 5: a guess needs a question");
    assert_key_refused("guess = 'chance'\nask = 'a'", "which chance");
    assert_key_refused("guess = 'sum'\nask = 'a'\nselect = 7", "cannot select");
    assert_key_refused("guess = 'bars'\nask = 'a'\nview = 'ways'", "on the chart");
}

#[test]
fn a_pasted_space_is_named_with_its_place_but_is_welcome_in_text() {
    assert_key_refused(
        "ask\u{a0}= 'a'",
        "line 5: column 4 has a no-break space (U+00A0)",
    );
    assert_key_refused("\u{a0}\u{a0}ask = 'a'", "column 1 has a no-break space");
    assert_key_refused("ask = 'a'\u{3000}", "a full-width space");
    assert_key_refused("\u{200b}", "an invisible mark");

    assert!(with_step(&["explain = '1\u{a0}000'"]).is_ok());
    assert_key_refused("aks = '1\u{a0}000'", "unknown key `aks`");
    assert_key_refused("ask = '1\u{a0}000", "not valid TOML");
}

#[test]
fn a_markdown_fence_is_named_with_its_line() {
    let lesson = "format = 2\ntitle = 'T'\n[[step]]\nexplain = 'a'\n";
    for (text, line) in [
        (format!("```toml\n{lesson}```\n"), 1),
        (format!("Here is your lesson:\n\n```\n{lesson}```\n"), 3),
        (format!("{lesson}~~~\n"), 5),
    ] {
        let cause = parse(&text).unwrap_err().cause().to_owned();
        let expected = format!("line {line}: this is a Markdown code fence");
        assert!(cause.starts_with(&expected), "{cause}");
    }
}

/// This file too must never change, and must always mean the same.
#[test]
fn a_version_2_file_still_means_the_same() {
    let lesson = parse(include_str!("../../tests/lessons/version-2.toml")).unwrap();
    let [bars, sum, chance, open, count]: [Step; 5] = lesson.steps.try_into().unwrap();
    let kind = |step: &Step| step.scene.guess.as_ref().map(Guess::kind);

    assert_eq!(kind(&bars), Some(GuessKind::Bars));
    assert_eq!(bars.intro.unwrap(), "There are 36 rolls.");
    assert_eq!(bars.on_screen.unwrap(), "Press r.");
    assert_eq!(bars.on_paper.unwrap(), "Use a pencil.");

    assert_eq!(kind(&sum), Some(GuessKind::Sum));
    assert!(sum.scene.hidden && !sum.scene.shows_working && !sum.shows_figures);

    assert_eq!(kind(&chance), Some(GuessKind::Chance));
    assert!(chance.scene.hidden && chance.scene.shows_working);

    assert!(!open.scene.hidden && open.shows_figures);
    assert_eq!(kind(&count), Some(GuessKind::Count));
}
