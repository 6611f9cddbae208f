use super::*;
use crate::explain::working::Signs;

fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn read(exercise: &str) -> Result<Bank> {
    let text = format!("format = 1\n[[exercise]]\ntopic = 'T'\n{exercise}");
    let exercises = format::read(&text, Some(&Progress::default()))?;
    Ok(Bank { exercises })
}

#[test]
fn the_bank_is_large_and_passes_the_checks_on_a_teachers_file() {
    let exercises = format::read(BUILT_IN, Some(&Progress::default())).unwrap();
    let levels = HashSet::<u8>::from_iter(exercises.iter().map(|it| it.level));
    assert!(exercises.len() >= 60 && Bank::built_in().topics().len() >= 10 && levels.len() == 3);
}

#[test]
fn every_exercise_has_tidy_problems_in_plain_english_with_their_working() {
    let progress = Progress::default();
    let mut faults = Vec::new();
    for exercise in Bank::built_in().exercises {
        let problems = exercise
            .problems(MOST_CHOICES, &mut random(1), &progress)
            .unwrap();
        if problems.len() < 5 || !problems[0].is_tidy() {
            faults.push((exercise.question, problems.len()));
            continue;
        }
        for problem in problems {
            let (text, entry) = (&problem.text, &problem.entry);
            assert!(problem.is_tidy(), "{entry}");
            assert!(
                !text.contains(['[', '{', '<', '>', '=', '/', ':']),
                "{text}"
            );
            assert!(text.starts_with(|it: char| !it.is_lowercase()), "{text}");

            let words = Vec::from_iter(text.split([' ', '.', ',', '?']));
            let is_plural =
                |word: &str| word.ends_with('s') && !["is", "has", "shows", "as"].contains(&word);
            for pair in words.windows(2) {
                let is_wrong = pair[0] == "1" && is_plural(pair[1])
                    || pair[0] == "a" && ["8", "11", "18", "80%"].contains(&pair[1]);
                assert!(!is_wrong, "{text}");
            }

            let working = problem
                .working(&progress)
                .unwrap()
                .unwrap_or_else(|| panic!("{entry}"));
            let last = working.lines.last().unwrap();
            assert_eq!(
                last.value(),
                Some(problem.key.answer.value()),
                "{}",
                last.worked(Signs::Typed).unwrap()
            );
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn blanks_take_sums_words_and_articles() {
    let bank = read(
        "text = '[n | words] [[x]] [n + 2 * m - 1], [m | a], [n | ball, balls], [m | ball, balls]. [kind].'\n\
         question = 'd[m]: [kind]'\n\
         vary = { n = 1, m = [8], kind = [['a prime number', 'prime and sum > 2']] }",
    );
    let problem = bank.unwrap().exercises[0]
        .problems(1, &mut random(1), &Progress::default())
        .unwrap()
        .remove(0);
    assert_eq!(
        problem.text,
        "One [x] 16, an 8, 1 ball, 8 balls. A prime number."
    );
    // 3, 5 and 7.
    assert_eq!(problem.key.answer.value().to_string(), "3/8");
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (exercise, line, words) in [
        (
            "text = '[m]'\nquestion = 'd6 = [n]'\nvary.n = '1 to 3'",
            4,
            "\"m\" is not a number",
        ),
        ("text = '[n'\nquestion = 'd6 = 1'", 4, "no partner"),
        (
            "text = '[n | roman]'\nquestion = 'd6 = [n]'\nvary.n = 1",
            4,
            "no way to write",
        ),
        (
            "text = '[n]'\nquestion = 'd6 > 3'\nvary.n = '1 to 3'",
            5,
            "not in the question",
        ),
        (
            "text = 'What is the chance?'\nquestion = '2d6'",
            5,
            "only a mean",
        ),
        ("text = 'Roll. [2]'\nquestion = 'd6 = 1'", 4, "[[ and ]]"),
        (
            "text = 'Roll'\nquestion = 'd6 = [n]'\nvary.n = '1 to 3'",
            4,
            "stays the same",
        ),
        (
            "text = '[n]'\nquestion = '[n] from {3 red, 1 blue}: all red'\nvary.n = '2 to 5'",
            5,
            "holds four",
        ),
        (
            "text = '[n]'\nquestion = 'd6 > [n]'\nvary.n = '6 to 9'",
            5,
            "certain or cannot happen",
        ),
        ("text = 'A'\nquestion = '3d6: a 6'", 5, "more than one way"),
        (
            "text = 'A'\nquestion = '90000d6: 3 sixes in a row'",
            5,
            "too much work",
        ),
        (
            "text = '[n]'\nquestion = 'd6 = [n]'\nvary.n = '3 to 1'",
            6,
            "whole numbers",
        ),
        (
            "text = '[n]'\nquestion = 'd6 = [n]'\nvary.n = [0.5]",
            6,
            "whole numbers",
        ),
        (
            "text = 'A'\nquestion = 'd6 = 1'\nlevel = 4",
            6,
            "no such level",
        ),
        ("text = 'A'\nquestoin = 'd6 = 1'", 5, "unknown key"),
    ] {
        let message = read(exercise).err().unwrap().to_string();
        assert!(
            message.contains(&format!("line {line}")) && message.contains(words),
            "{message}"
        );
    }
    let newer = format::read("format = 2\nmore = 1", None).err().unwrap();
    assert!(newer.to_string().contains("newer"));
}

#[test]
fn a_missed_kind_comes_back_with_other_numbers() {
    let mut practice = Practice::new(Bank::built_in(), &["bags".into()], 5).unwrap();
    let without_numbers = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
    let first = practice.problem.text.clone();
    practice.answer("0").unwrap();
    assert!(practice.stage == PracticeStage::SecondTry && practice.answer("maybe").is_err());

    let mut later = Vec::new();
    while practice.stage != PracticeStage::Over {
        let answer = practice.problem.key.answer.value().to_string();
        practice.answer(&answer).unwrap();
        practice.go_on();
        later.push(practice.problem.text.clone());
    }
    assert_eq!(without_numbers(&later[2]), without_numbers(&first));
    assert_ne!(later[2], first);
    assert_eq!(
        practice.score(),
        "You got 8 of 9 questions right at the first try."
    );
    assert_eq!(practice.advice(), ["Work on \"bags\" next."]);
}
