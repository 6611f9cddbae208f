//! The commands, as a script sees them.

#[path = "support/commands.rs"]
mod commands;

use std::fs;
use std::io::{BufRead, BufReader};

use commands::{
    Outcome, REFUSED, cases, json_of, observed, output, output_as, refusal, run, run_with_input,
    start,
};
use serde_json::{Value, json};

const FAILED: i32 = 1;

fn sample_sheet(name: &str) -> String {
    format!("{}/tests/cases/tallies/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_known_question_gives_its_fraction() {
    for [question, fraction] in cases(include_str!("cases/answers.tsv")) {
        let answer = json_of(&["prob", question]);
        assert_eq!(answer["fraction"], fraction, "{question}");
    }
}

#[test]
fn every_known_mistake_is_pointed_at() {
    let mut messages = Vec::new();
    for [notation, mistake] in cases(include_str!("cases/refusals.tsv")) {
        let message = refusal(&["table", notation]);
        assert!(message.contains('^'), "{message}");
        messages.push(format!("{mistake}: {message}"));
    }

    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn carets_allow_for_wide_characters() {
    let message = refusal(&["table", "２ｄ６ｋｈ３"]);

    assert!(message.contains("\n        ^^^^^^ keep 1 or 2"));
}

#[test]
fn long_input_is_not_echoed() {
    let many_terms = "d6+".repeat(4000);
    let deep_brackets = format!("{}d6{}", "(".repeat(65), ")".repeat(65));
    let huge_count = format!("{}d6", "9".repeat(40));

    for notation in [many_terms, deep_brackets, huge_count] {
        let message = refusal(&["table", &notation]);
        assert!(message.contains("limit"), "{message}");
        assert!(message.len() < 400, "{message}");
    }
}

#[test]
fn escape_codes_are_not_echoed() {
    let message = refusal(&["table", "3d6\x1b[2J"]);

    assert!(!message.contains('\x1b'));
}

#[test]
fn a_table_in_each_format() {
    let formats = ["text", "csv", "json", "markdown"];
    let tables = formats.map(|format| output_as(format, &["table", "2d2-3"]));

    insta::assert_snapshot!(tables.join("\n"));
}

#[test]
fn a_table_has_the_digits_that_are_asked_for() {
    let table = output(&["table", "1", "--digits", "2"]);

    assert_eq!(table.matches("0.17").count(), 6);
}

#[test]
fn probabilities_beyond_doubles_keep_their_digits() {
    let table = output_as("csv", &["table", "1000d6"]);

    assert!(table.ends_with("\n6000,1,7.05910458616523e-779,1,7.05910458616523e-779\n"));
}

#[test]
fn the_explorer_prints_the_table_into_a_pipe() {
    assert_eq!(output(&["3d6"]), output(&["table", "3d6"]));
}

#[test]
fn the_dice_can_come_from_one_line_of_standard_input() {
    let expected = output(&["table", "3d6"]);
    for input in ["3\n", " 3 d 6 ", "\u{feff}3\r\n"] {
        assert_eq!(run_with_input(&["table"], input).out, expected);
    }

    assert_eq!(run_with_input(&["table"], "2\nd6\n").status, REFUSED);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    assert_quiet_once_closed(&["table", "1000d6", "--format", "csv"]);
    assert_quiet_once_closed(&["steps", "300"]);
    assert_quiet_once_closed(&["ways", "100d6", "350", "--limit", "99999999"]);
}

#[track_caller]
fn assert_quiet_once_closed(arguments: &[&str]) {
    let mut child = start(arguments);
    let mut pipe = BufReader::new(child.stdout.take().unwrap());
    pipe.read_line(&mut String::new()).unwrap();
    drop(pipe);

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
fn all_methods_print_the_same_table() {
    for dice in ["3d6", "2d{1:3,4:1}-d4+2"] {
        let expected = json_of(&["table", dice]);
        for method in ["recursion", "rolling", "grid"] {
            assert_eq!(json_of(&["table", dice, "--method", method]), expected);
        }
    }
}

#[test]
fn methods_count_their_steps_exactly() {
    let result = json_of(&["methods", "15"]);

    let recursion = json!({"name": "recursion", "steps": "564221981491", "unit": "calls"});
    assert_eq!(result["methods"][0], recursion);
}

#[test]
fn ways_list_combinations() {
    let nine = json_of(&["ways", "3d6", "9"]);
    let third = json!({"faces": [1, 4, 4], "arrangements": "3"});
    assert_eq!(nine["combinations"][2], third);

    let impossible = json_of(&["ways", "3d6", "-2"]);
    assert_eq!(impossible["count"], "0");
    assert_eq!(impossible["combinations"], json!([]));
}

#[test]
fn ways_say_when_they_are_cut() {
    let five_of_six = json_of(&["ways", "3d6", "9", "--limit", "5"]);
    assert_eq!(five_of_six["truncated"], true);

    let all_six = json_of(&["ways", "3d6", "9", "--limit", "6"]);
    assert_eq!(all_six["truncated"], false);

    for format in ["text", "csv", "markdown"] {
        let list = output_as(format, &["ways", "3d6", "9", "--limit", "2"]);
        assert!(list.contains("--limit"), "{format}");
    }
}

#[test]
fn steps_print_the_textbook_table() {
    let table = output(&["steps", "4"]);

    let last_line = table.lines().last().unwrap();
    let words: Vec<&str> = last_line.split_whitespace().collect();
    assert_eq!(
        words[..14].join(" "),
        "4 dice | 1 4 10 20 35 56 80 104 125 140 146"
    );
}

#[test]
fn too_many_steps_are_refused() {
    assert!(refusal(&["steps", "30000"]).contains("limit"));
}

/// These tallies were worked out apart from this program, from the definition of ChaCha8 and the
/// rules in `docs/experiments.md`. A seed gives the same rolls in every release, so they must never
/// change.
#[test]
fn a_seed_gives_the_same_rolls_for_ever() {
    let plain = json_of(&["roll", "2d6", "--times", "1000", "--seed", "42"]);
    assert_eq!(observed(&plain), "29 59 98 109 138 160 129 111 77 60 30");

    let dice = "3d{1:3,2:1,3:2}ro1kh2";
    let elaborate = json_of(&["roll", dice, "--times", "1000", "--seed", "42"]);
    assert_eq!(observed(&elaborate), "17 49 152 267 515");
}

#[test]
fn a_seed_beyond_doubles_keeps_its_digits_as_text() {
    for seed in ["42", "18446744073709551615"] {
        let json = output_as("json", &["roll", "d6", "--seed", seed]);

        let both_fields = format!("\"seed\": {seed},\n  \"seed_text\": \"{seed}\",\n");
        assert!(json.contains(&both_fields), "{json}");
    }
}

#[test]
fn too_many_rolls_are_refused() {
    let message = refusal(&["roll", "1000d6", "--times", "1000000000000000"]);

    assert!(message.contains("limit"));
}

/// One roll of dice whose table is refused, in `format`.
fn roll_without_table(format: &str) -> Outcome {
    assert!(refusal(&["table", "100000d6"]).contains("limit"));

    let outcome = run(&["roll", "100000d6", "--times", "1", "--format", format]);
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    outcome
}

#[test]
fn people_are_told_why_dice_without_a_table_expect_nothing() {
    let why = "the exact table of these dice passes its limit";

    let text = roll_without_table("text").out;
    assert!(text.contains(why));
    assert!(text.contains("\n   sum  observed     share\n"));
    assert!(text.ends_with("\n total         1      100%\n"));

    let markdown = roll_without_table("markdown").out;
    assert!(markdown.contains(why));
    assert!(markdown.contains("\n| sum | observed | share |\n"));
}

#[test]
fn programs_get_the_usual_columns_for_dice_without_a_table() {
    let csv = roll_without_table("csv");
    assert!(csv.out.starts_with("sum,observed,expected\n"));
    assert!(csv.out.ends_with(",1,\n"));
    assert_eq!(csv.out.lines().count(), 2);
    assert!(csv.err.contains("passes its limit"));

    let result: Value = serde_json::from_str(&roll_without_table("json").out).unwrap();
    assert_eq!(observed(&result), "1");
    assert_eq!(result["rows"][0].get("expected"), Some(&Value::Null));
}

#[test]
fn dice_at_the_limits_of_size_are_rolled() {
    for dice in [
        "1000000d6",
        "d1000000000000000",
        "100000d100dl1",
        "0*1000000d1000000000000000",
    ] {
        let result = json_of(&["roll", dice, "--times", "1"]);
        assert_eq!(observed(&result), "1", "{dice}");
    }

    assert!(refusal(&["roll", "2000000d6"]).contains("up to 1000000d6 would fit"));
}

#[test]
fn rolls_that_could_overfill_the_tally_are_refused() {
    // The second passes the limit on time too.
    for times in ["10000001", "300000000"] {
        let message = refusal(&["roll", "d1000000000000", "--times", times]);
        assert!(message.contains("10,000,000 different sums"), "{message}");
        assert!(message.contains("up to 10,000,000 rolls"), "{message}");
    }
}

#[test]
fn few_sums_far_apart_are_limited_only_by_time() {
    let dice = "20d{0,1000000000}+d6";
    let message = refusal(&["roll", dice, "--times", "1000000000000"]);

    assert!(message.contains("a minute's work"), "{message}");
}

#[test]
fn every_sample_sheet_gives_its_result() {
    let all_cases = cases(include_str!("cases/tallies/expected.tsv"));
    for [file, dice, counts, chi_square, df, p_value] in all_cases {
        if counts == "refused" {
            continue;
        }

        let result = json_of(&["check", dice, &sample_sheet(file)]);
        assert_eq!(observed(&result), counts, "{file}");
        assert_eq!(result["df"].to_string(), df, "{file}");
        assert!(is_close(&result["chi_square"], chi_square), "{file}");
        assert!(is_close(&result["p_value"], p_value), "{file}");
    }
}

/// The expected figures are rounded to four significant digits.
fn is_close(found: &Value, expected: &str) -> bool {
    let found = found.as_f64().unwrap();
    let expected: f64 = expected.parse().unwrap();
    (found / expected - 1.0).abs() < 5e-4
}

#[test]
fn a_sheet_that_cannot_be_read_says_why() {
    let stray_zero = refusal(&["check", "d6", &sample_sheet("stray-zero.csv")]);
    assert!(stray_zero.contains("line 8, column 3: 0 cannot be rolled with 1d6"));

    let ambiguous = refusal(&["check", "d6", &sample_sheet("ambiguous.txt")]);
    assert!(ambiguous.contains("--layout"));

    let missing = run(&["check", "d6", &sample_sheet("missing.csv")]);
    assert_eq!(missing.status, FAILED);
}

fn tricky_sheet(name: &str) -> String {
    format!("{}/tests/cases/sheets/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_tricky_sheet_is_read_or_offered_or_refused() {
    for [file, dice, counts, may_ask] in cases(include_str!("cases/sheets/expected.tsv")) {
        let path = tricky_sheet(file);
        let outcome = run(&["check", dice, &path]);
        let offers: Vec<&str> = outcome
            .err
            .lines()
            .filter(|it| it.contains("  from "))
            .collect();

        let (mut arguments, mut flagged) = (vec!["check", dice, &path], Vec::new());
        if counts == "refused" {
            assert_eq!((outcome.status, offers.len()), (REFUSED, 0), "{file}");
            continue;
        } else if outcome.status == REFUSED && may_ask == "yes" {
            let offer = offers.iter().find(|it| it.trim_start().starts_with(counts));
            let (_, flags) = offer.expect(file).rsplit_once(": --").unwrap();
            flagged.extend(
                flags
                    .split(" --")
                    .map(|it| format!("--{}", it.replacen(' ', "=", 1).replace('"', ""))),
            );
            arguments.extend(flagged.iter().map(String::as_str));
        }
        assert!(outcome.status == 0 || may_ask == "yes", "{}", outcome.err);
        if let Some(rolls) = counts.strip_suffix(" rolls") {
            assert_eq!(json_of(&arguments)["rolls"].to_string(), rolls);
            continue;
        }
        assert_eq!(observed(&json_of(&arguments)), counts, "{file}");
    }
}

#[test]
fn a_hidden_sheet_is_read_only_when_it_is_named() {
    let path = tricky_sheet("hidden-sheet.xlsx");
    assert!(output(&["check", "d6", &path]).contains("on the sheet \"Class\""));

    // The hidden one comes first in the file.
    for (name, counts) in [("last year", "31 32 33 34 35 36"), ("1", "9 11 10 13 11 6")] {
        assert_eq!(
            observed(&json_of(&["check", "d6", &path, "--sheet", name])),
            counts
        );
    }
}

#[test]
fn the_exact_p_value_is_that_of_enumeration() {
    for [dice, counts, chance] in cases(include_str!("cases/p-values.tsv")) {
        let arguments = ["check", dice, "-", "--layout", "tally", "--format", "json"];
        let result: Value = serde_json::from_str(&run_with_input(&arguments, counts).out).unwrap();
        let found = result["exact_p_value"].as_f64().unwrap();
        assert!(
            (found / chance.parse::<f64>().unwrap() - 1.0).abs() < 1e-6,
            "{counts}"
        );
    }
}

#[test]
fn each_group_has_its_line_before_the_total() {
    let sheet = "Team,1,2\nOwls,8,2\nCats,3,9\nBees,1,2";
    let text = run_with_input(&["check", "d2", "-"], sheet).out;
    for line in [
        "Owls: 10 rolls, p-value 0.05778. Chance strays this far about 11% of the time.",
        "Bees: 3 rolls.\nThose with no p-value have too few rolls",
        "Among these 2, expect about 0.1; there are none.\nAll together: 25 rolls.",
    ] {
        assert!(text.contains(line), "{text}");
    }

    let path = tricky_sheet("sheet-for-each-group.xlsx");
    let groups = &json_of(&["check", "d6", &path, "--sheet", "1,2"])["groups"];
    assert_eq!(
        (
            groups.as_array().unwrap().len(),
            groups[1]["name"].is_string()
        ),
        (2, true)
    );
}

#[test]
fn sums_that_share_a_count_are_one_row_and_one_group() {
    let result = json_of(&["check", "6d6cs>=6", &tricky_sheet("open-ended-bin.csv")]);

    assert_eq!(observed(&result), "33 41 19 7");
    assert_eq!(
        (&result["rows"][3]["sum"], &result["df"]),
        (&"3 or more".into(), &3.into())
    );
}

#[test]
fn an_encoding_can_be_named() {
    let path = sample_sheet("tally-gbk.csv");
    assert!(output(&["check", "d6", &path, "--encoding", "gbk"]).contains("次数"));
    assert!(refusal(&["check", "d6", &path, "--encoding", "morse"]).contains("utf-8"));
}

#[test]
fn a_cells_text_stays_text() {
    let sheet = "Who,name <b>\x1b[31m|x\nAda,3\nBo,3\n";

    let text = run_with_input(&["check", "d6", "-", "--format", "text"], sheet).out;
    assert!(text.contains("name <b>\u{fffd}[31m|x"));

    let markdown = run_with_input(&["check", "d6", "-", "--format", "markdown"], sheet).out;
    assert!(markdown.contains("name &lt;b&gt;\u{fffd}\\[31m\\|x"));

    let json = run_with_input(&["check", "d6", "-", "--format", "json"], sheet).out;
    let result: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(result["rolls"], 2);
}

#[test]
fn a_plot_is_small_escaped_and_never_overwrites_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    let path = path.to_str().unwrap();

    output(&["plot", "3000d6", "--normal", "--output", path]);
    assert!(fs::metadata(path).unwrap().len() < 50_000);

    let unasked = run(&["plot", "2d6ro<2", "d12", "--output", path]);
    assert_eq!(unasked.status, FAILED);

    output(&["plot", "2d6ro<2", "d12", "--output", path, "--force"]);
    let svg = fs::read_to_string(path).unwrap();
    assert!(svg.contains("Sums of 2d6ro&lt;2 and 1d12"));
}

#[test]
fn built_in_lessons_are_listed_and_printed() {
    assert_eq!(output(&["lesson"]).lines().count(), 24);
    assert!(output(&["lesson", "at-least-one-six", "--print"]).contains("671/1296"));
    assert!(refusal(&["lesson", "why-eight"]).contains("why-seven"));
}

#[test]
fn a_worksheet_is_written_by_its_extension_and_replaces_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path_of = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (page, markdown) = (path_of("sheet.HTML"), path_of("sheet.md"));

    output(&["lesson", "galileo", "--output", &markdown]);
    let printed = output(&["lesson", "galileo", "--print"]);
    assert_eq!(fs::read_to_string(&markdown).unwrap(), printed);

    fs::write(&page, "mine").unwrap();
    let refused = run(&["lesson", "galileo", "--output", &page]);
    assert!(refused.status == FAILED && refused.err.contains("--force"));
    assert_eq!(fs::read_to_string(&page).unwrap(), "mine");

    output(&["lesson", "galileo", "--output", &page, "--force"]);
    assert!(
        fs::read_to_string(&page)
            .unwrap()
            .starts_with("<!DOCTYPE html>")
    );
    assert!(refusal(&["lesson", "galileo", "-o", &path_of("sheet.pdf")]).contains("sheet.html"));
}

#[test]
fn a_lesson_is_printed_from_any_editors_file() {
    let text = include_str!("lessons/version-1.toml");
    let from_notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let code_units = from_notepad.encode_utf16();
    let utf16: Vec<u8> = code_units.flat_map(u16::to_le_bytes).collect();

    assert_eq!(worksheet_of(&utf16), worksheet_of(text.as_bytes()));
}

fn worksheet_of(lesson: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, lesson).unwrap();
    output(&["lesson", path.to_str().unwrap(), "--print"])
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    assert!(output(&["completions", "bash"]).contains("--layout"));
    assert!(output(&["man"]).contains(r"\-\-layout"));
}

#[test]
#[cfg(unix)]
fn shells_complete_the_flags_of_a_command() {
    let typed = "COMP_WORDS=(dicesum table --form) COMP_CWORD=2; _dicesum dicesum --form table; echo $COMPREPLY";
    let script = output(&["completions", "bash"]) + typed;
    let bash = std::process::Command::new("bash")
        .args(["-c", &script])
        .output();
    assert_eq!(bash.unwrap().stdout, b"--format\n");
    // The command must be the first word that zsh looks at.
    assert!(!output(&["completions", "zsh"]).contains("$line[2]"));
}

#[test]
fn the_help_quotes_the_dice_that_a_shell_would_change() {
    let heading = "Dice (in double quotes where a shell would change them):";
    for page in [output(&["--help"]), output(&["man"])] {
        let (_, list) = page.split_once(heading).unwrap();
        assert!(list.contains(r#""12d6cs>=5""#));

        for word in list.split_whitespace() {
            let is_quoted = word.starts_with('"') && word.ends_with('"');
            assert!(is_quoted || !word.contains(['<', '>', '{', '*']), "{word}");
        }
    }
}

#[test]
fn the_examples_need_neither_gnu_man_nor_a_recent_bash() {
    let man = output(&["man", "--help"]);
    assert!(man.contains("dicesum man > dicesum.1 && man ./dicesum.1"));

    let completions = output(&["completions", "--help"]);
    assert!(completions.contains(r#"eval "$(dicesum completions bash)""#));
}

#[test]
fn every_pane_of_lesson_format_1_still_opens() {
    let panes = "chart-and-table chart table grid combinations ordered counts probabilities \
                 costs tree tally running-share running-mean";
    let mut lesson = String::from("format = 1\ntitle = \"Panes\"\n");
    for pane in panes.split(' ') {
        lesson += &format!("[[step]]\npane = \"{pane}\"\nexplain = \"This is {pane}.\"\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("panes.toml");
    let arguments = ["lesson", path.to_str().unwrap(), "--print"];

    std::fs::write(&path, &lesson).unwrap();
    assert!(output(&arguments).contains("Step 13"));

    std::fs::write(&path, lesson.replace("\"tree\"", "\"trie\"")).unwrap();
    assert!(refusal(&arguments).contains("line 31: unknown value `trie`\n  use one of `"));
}

#[test]
fn sheets_of_names_are_read_as_lists_and_as_tallies() {
    let sheets = [
        ("coin", "H,T,T,H,H", "3 2"),
        ("coin", "HTHHT thhtt", "5 5"),
        (
            "coin",
            "Name;Flips\nAda;H;T;Heads\nBo;tails;T;T\nCy;T;T;H",
            "3 6",
        ),
        ("coin", "Amy: HHTH\nTom: TTHT\nBen: HHHT", "7 5"),
        ("coin", "Tails,27\nHeads,23", "23 27"),
        ("2 coins", "HH,26\nHT,24\nTH,27\nTT,23", "23 51 26"),
        ("3 coins", "HHT\nHTT\nHHH\nTHH", "0 1 2 1"),
        ("spinner{red:2,blue:1}", "Colour\nRed\nblue\nred", "2 1"),
        (
            "2 from {3 red, 2 blue}",
            "First,Second\nred,blue\nred,red\nblue,red",
            "0 2 1",
        ),
    ];
    for (dice, sheet, counts) in sheets {
        let outcome = run_with_input(&["check", dice, "-", "--format", "json"], sheet);
        let result =
            serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{}", outcome.err));
        assert_eq!(observed(&result), counts, "{sheet}");
    }

    let message = run_with_input(&["check", "d{red,blue}", "-"], "red\nblue\ngreen\nred").err;
    assert!(
        message.contains("line 3, column 1: \"green\" is not known"),
        "{message}"
    );
    assert!(message.contains("2 | blue"), "{message}");
    // An initial after a pupil's name is no flip.
    let message = run_with_input(
        &["check", "coin", "-"],
        "Amy: HHTH\nTom H: TTHT\nBen T: HHHT",
    )
    .err;
    assert!(message.contains("7 5  from 12 rolls"), "{message}");
    for sheet in [
        "1\n2\n1\n1\n2",
        "Heads,Tails\nH,T\nH,",
        "H = heads\nT = tails\nH H T",
        "H,T,H,H,T\nHeads,3\nTails,2\nT,T,T,H",
    ] {
        assert_eq!(
            run_with_input(&["check", "coin", "-"], sheet).status,
            REFUSED,
            "{sheet}"
        );
    }
}

#[test]
fn simulated_draws_really_leave_the_bag() {
    let rolls = |dice| observed(&json_of(&["roll", dice, "--times", "300", "--seed", "4"]));
    assert_eq!(rolls("5 from {3 red, 2 blue}"), "300");
    assert_eq!(rolls("52 cards: number of hearts"), "300");

    // One red in 20,000 draws of two has the chance 3/5, and so an SD of 69.
    let many = json_of(&[
        "roll",
        "2 from {3 red, 2 blue}",
        "--times",
        "20000",
        "--seed",
        "4",
    ]);
    assert!(
        many["rows"][1]["observed"]
            .as_u64()
            .unwrap()
            .abs_diff(12_000)
            < 280
    );
}

#[test]
fn names_stay_text_in_every_format() {
    let dice = "d{a<b>&*x*|=1,plain}";
    assert!(output_as("csv", &["table", dice]).contains("\na<b>&*x*|=1,1,"));
    assert!(output_as("markdown", &["table", dice]).contains(r"| a&lt;b&gt;&amp;\*x\*\|=1 |"));
    for name in ["=1+1", "a\u{1b}[2J", "a;=1", &"x".repeat(31)] {
        refusal(&["table", &format!("d{{{name},plain}}")]);
    }

    let folder = tempfile::tempdir().unwrap();
    let [lesson, page] =
        ["a.toml", "a.html"].map(|it| folder.path().join(it).display().to_string());
    let step = format!("[[step]]\ndice = '2{dice}: both plain'\nask = 'So?'\nexplain = 'So.'");
    fs::write(&lesson, format!("format = 2\ntitle = 'A'\n{step}")).unwrap();
    output(&["lesson", &lesson, "--output", &page]);
    let chart = page.replace(".html", ".svg");
    output(&["plot", dice, "--output", &chart]);
    for text in [page, chart].map(|it| fs::read_to_string(it).unwrap()) {
        assert!(text.contains("a&lt;b&gt;") && !text.contains("a<b>"));
    }
}

#[test]
fn a_name_that_is_also_a_word_is_asked_about() {
    let message = refusal(&["prob", "d{even,odd} + d6: even"]);
    assert!(
        message.contains("try: 1d{even,odd}+1d6: 'even'"),
        "{message}"
    );
    assert_eq!(
        json_of(&["prob", "d{even,odd,first}: 'even'"])["fraction"],
        "1/3"
    );
}
