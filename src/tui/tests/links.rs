//! A link opens a task, and the link of a screen opens the same screen.

use super::explorer::Explorer;
use crate::dice::Entry;

fn opened(link: &str) -> Explorer {
    let mut explorer = Explorer::on("d20");
    explorer.effects.extend(explorer.app.follow_link(link));
    explorer.finish_work();
    explorer
}

#[test]
fn a_link_holds_a_question_a_lesson_or_a_round_of_practice() {
    opened("").shows("mean 7");
    opened("3d6%20%3E%3D%2015").shows("20/216");
    opened("2d6+3").shows("mean 10");
    opened("d%").shows("mean 50.5");
    opened("2d6: doubles & sum > 8").shows("1/18");
    opened("3d6&view=Roll&seed=77").shows("seed 77");
    opened("3d6=10&answers=hidden")
        .lacks("27")
        .shows("Type your guess for a sum of 10");
    opened("lesson=galileo&step=2").shows("step 2 of");
    opened("lesson=galileo&step=99999999999").shows("Galileo");

    let question = opened("practice=all&seed=5").text();
    assert_eq!(opened("practice&seed=5").text(), question);
    assert_ne!(opened("practice=all&seed=6").text(), question);
}

#[test]
fn a_faulty_link_says_what_is_wrong() {
    let mut explorer = opened("2d6kh3");
    explorer.shows("2 dice are rolled, so 3 cannot be kept");
    assert_eq!(explorer.app.link(), None);
    explorer.press("⌫1⏎").shows("2d6kh1");

    opened("%FF%1B[2J%0A<b>").shows("<b>").lacks("\x1b");
    opened(&"9".repeat(100_000)).shows("passes the limit");
    opened("lesson=sevens").shows("there is no lesson \"sevens\"");
    opened("practice=poker").shows("there is no topic \"poker\"");
    opened("practice&seed=x").shows("\"x\" for its seed");
    opened("3d6&view=map").shows("chart, ways, steps");
}

#[test]
fn no_slip_in_a_link_shows_what_it_was_to_hide() {
    for link in [
        "2d6=7&answers=hiden",
        "2d6=7&answers=hidden&seed=8B",
        "2d6=7&hide",
        "2d6=7&ans",
        "lessons=why-seven",
        "2d6=7?answers=hidden",
        "2d6=7&amp;answers=hidden",
        "lesson=why-sevn",
        "lesson=why-seven&step=two",
        "practice=poker",
    ] {
        opened(link).lacks("16.67");
    }
    let mut explorer = opened("answers=hidden");
    explorer
        .effects
        .extend(explorer.app.follow_link("lesson=Why-Seven"));
    explorer.collect_jobs();
    explorer.lacks("16.67").finish_work().shows("step 1 of");
    opened("practice").press("⎋⏎").shows("16.67");
}

#[test]
fn the_link_follows_the_screen() {
    let link_after = |keys| opened("").press(keys).app.link().unwrap();
    assert_eq!(link_after("→"), "3d6");
    assert_eq!(link_after("↓"), "2d6%20%3D%208");
    assert_eq!(link_after("⇥x"), "2d6&view=ways&answers=hidden");
    assert_eq!(link_after("v"), "2d6&pane=chart");
    assert_eq!(link_after("o⏎⏎⏎"), "lesson=why-seven&step=2");
    assert_eq!(
        opened("d6&seed=4").press("r").app.link().unwrap(),
        "1d6&view=roll&seed=4"
    );
    assert_eq!(link_after("P⏎"), "practice=all&seed=2");

    for keys in [
        "↓ ↓↓",
        "p→",
        "3d6 != 9⏎",
        "3d6: max⏎↑",
        "3 coins⏎↑⇥",
        "d6: not 2..3⏎",
    ] {
        let mut first = opened("");
        let link = first.press(keys).app.link().unwrap();
        let chance = |it: &mut Explorer| {
            let text = it.text();
            let (_, from_there) = text.split_once("P(").unwrap();
            from_there.split_once('%').unwrap().0.to_owned()
        };
        let mut second = opened(&link);
        assert_eq!(second.app.link(), Some(link), "{keys}");
        assert_eq!(chance(&mut second), chance(&mut first), "{keys}");
    }
}

#[test]
fn the_link_of_each_case_opens_its_screen_again() {
    let files = [
        include_str!("../../../tests/cases/answers.tsv"),
        include_str!("../../../tests/cases/draws.tsv"),
        include_str!("../../../tests/cases/events.tsv"),
        include_str!("../../../tests/cases/open-ended.tsv"),
        include_str!("../../../tests/cases/order.tsv"),
        include_str!("../../../tests/cases/wording.tsv"),
    ];
    for row in files.iter().flat_map(|it| it.lines().skip(1)) {
        let question = row.split('\t').next().unwrap();
        let mut first = Explorer::on("2d6");
        first.app.follow_link(&question.replace('%', "%25"));
        if first.app.takes_text() {
            assert!(
                question
                    .parse::<Entry>()
                    .and_then(|it| it.check_condition())
                    .is_err(),
                "{question}"
            );
            continue;
        }
        let mut second = Explorer::on("2d6");
        second.app.follow_link(&first.app.link().unwrap());
        assert_eq!(second.app.scene(), first.app.scene(), "{question}");
    }
}
