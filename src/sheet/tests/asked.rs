//! Sheets with more than one reading. Each is offered with flags, which `seen` tries.

use encoding_rs::GBK;

use super::{Seen, assert_offered, seen, seen_with};

#[test]
fn columns_with_unlike_headings_are_not_pooled_unasked() {
    for headings in [
        "Guess,Roll",
        "Desk,Your roll",
        "Where I sat,What I got",
        "Trial,Result",
        "Fair,Loaded",
        "Forecast,Actual",
    ] {
        let text = format!("{headings}\n4,3\n1,3\n2,2\n4,2");
        assert_offered("d6", &text, &[0, 2, 2, 0, 0, 0]);
        assert_offered("d6", &text, &[1, 3, 2, 2, 0, 0]);
    }
}

#[test]
fn names_are_pupils_unless_their_rolls_plainly_differ() {
    let alike = "Face,Ada,Bo,Cy\n1,28,33,31\n2,32,27,29";
    assert_eq!(seen("d2", alike), Seen::Read(vec![92, 88]));
    assert_offered("d2", "Face,Ada,Bo,Cy\n1,28,33,55\n2,32,27,5", &[55, 5]);

    let named_dice = "Die,Roll\nd4,3\nd6,2\nd4,1\nd6,4\nd4,1\nd6,2\nd4,2\nd6,1";
    assert_offered("d4", named_dice, &[2, 1, 1, 0]);
}

#[test]
fn a_sheet_that_fits_two_layouts_offers_both() {
    let counts_or_rolls = "1,3\n2,5\n3,4\n4,6\n5,2\n6,4";
    assert_offered("d6", counts_or_rolls, &[3, 5, 4, 6, 2, 4]);
    assert_offered("d6", counts_or_rolls, &[0, 1, 1, 2, 1, 1]);

    let only_an_index = ",side\n0,1\n1,2\n2,3\n3,4\n4,5\n5,6";
    assert_offered("d6", only_an_index, &[0, 1, 2, 3, 4, 5]);

    let equal_groups = "3,3,3,3,4,4\n4,4,4,4,2,2\n5,5,5,1,2,2";
    assert_offered("d6", equal_groups, &[12, 12, 12, 8, 8, 8]);
    assert_offered("d6", equal_groups, &[1, 4, 4, 6, 3, 0]);

    let same_totals = "Oppilas,1,2,3,4,5,6\nA,4,1,3,3,6,1\nB,3,4,1,5,3,2\nC,1,1,2,3,5,6";
    assert_offered("d6", same_totals, &[5, 2, 5, 2, 2, 2]);

    let square = ",1,2,3\n1,9,4,7\n2,5,8,8\n3,6,6,4";
    assert_offered("d3", square, &[20, 21, 16]);
    assert_offered("d3", square, &[20, 18, 19]);

    let dice_or_sums = "3,3\n3,4\n3,3";
    assert_offered("2d4", dice_or_sums, &[0, 0, 0, 0, 2, 1, 0]);
    assert_offered("2d4", dice_or_sums, &[0, 5, 1, 0, 0, 0, 0]);
}

#[test]
fn lines_of_counts_are_added_only_if_they_are_surely_groups() {
    let running = "Face,After 12,After 24\n1,3,7\n2,2,5\n3,4,6\n4,3,6";
    assert_offered("d4", running, &[7, 5, 6, 6]);
    assert_offered(
        "d4",
        "Face,1,2,3,4\nOurs,9,9,8,4\nHoped,5,9,9,7",
        &[9, 9, 8, 4],
    );
    assert_offered("d3", "face,count\n1,1,149\n2,1,200\n3,998", &[1, 1, 998]);

    let total_with_a_mistake = "Name,1,2,3,4\nAda,4,5,1,8\nBo,5,3,6,4\nEveryone,9,8,7,13";
    assert_offered("d4", total_with_a_mistake, &[9, 8, 7, 12]);
}

#[test]
fn a_line_that_may_be_no_data_is_offered_both_ways() {
    let form = "What do you think you will roll?,What did you roll?\n4,2\n3,1\n4,1";
    assert_offered("d4", form, &[2, 1, 0, 0]);
    assert_offered("d4", "Roll 1,Roll 2,Top roll\n2,4,4\n3,1,3", &[1, 1, 1, 1]);
    for label in ["Most common", "Number of twos", "e.g."] {
        assert_offered(
            "d4",
            &format!("Name,Roll\nAda,3\nBo,1\nCy,4\n{label},2"),
            &[1, 0, 1, 1],
        );
    }

    assert_offered(
        "d6",
        "Name,Roll\nAda,3\nSom,4\nCy,3\nDi,5\nEd,6",
        &[0, 0, 2, 1, 1, 1],
    );
    assert_offered("d4", ",x,n\n1,4,12\n2,1,9\n3,3,7\n4,2,0", &[9, 0, 7, 12]);

    let groups = "Team,1,2,3,4\nOwls,3,1,7,4\nCats,2,5,4,4\nBees,4,4,2,5";
    for last_row in ["Whole class,5,6,11,8", "Example,3,4,5,3"] {
        assert_offered("d4", &format!("{groups}\n{last_row}"), &[9, 10, 13, 13]);
    }
    assert_offered(
        "d2",
        "Face,O,E,O-E,Square\n1,13,10,3,9\n2,7,10,-3,9",
        &[13, 7],
    );
}

#[test]
fn digits_and_strokes_are_offered_beside_the_numbers_that_they_look_like() {
    assert_offered("d4", "Name,Rolls\nAda,1234123\nBo,444", &[2, 2, 2, 4]);
    assert_offered("d2", &"12".repeat(30), &[30, 30]);
    assert_offered("d2", "Face,Tally\n1,11111 11\n2,111", &[7, 3]);
    assert_offered("d2", "Face,Count\n1,111\n2,11", &[111, 11]);
}

#[test]
fn a_summary_that_disagrees_with_its_rolls_is_offered_beside_them() {
    let text = "Roll,,Face,Count\n1,,1,2\n2,,2,3\n2,,3,1\n3\n1\n3\n3";
    assert_offered("d3", text, &[2, 2, 3]);
    assert_offered("d3", text, &[2, 3, 1]);
}

#[test]
fn two_tallies_of_the_same_sums_are_offered_alone_and_added() {
    let text = "Face,Count\n1,9\n2,8\nFace,Count\n1,3\n2,5";
    for tally in [[9, 8], [3, 5], [12, 13]] {
        assert_offered("d2", text, &tally);
    }
}

#[test]
fn a_column_of_counts_is_never_left_out_unasked() {
    assert_offered(
        "d2",
        "Group,Face,Count\nA,1,4\nA,2,5\nB,1,7\nB,2,3",
        &[11, 8],
    );
}

#[test]
fn a_heading_in_the_wrong_encoding_never_changes_the_tally() {
    let sheets = [
        "猜测,结果\n4,3\n1,3\n2,2\n4,2\n1,1",
        "组,第一次,第二次\n1,2,4\n1,1,3\n2,4,4\n2,2,1",
        "姓名,1点,2点,3点,4点\nA,1,2,4,3\nB,2,2,1,1",
        "姓名,一点,二点,三点,四点\nA,1,2,4,3\nB,2,2,1,1",
        "点数,次数\n1,3\n2,4\n3,1\n4,3\n合计,11",
        "点数,次数,期望\n1,,5\n2,,5\n3,,5\n4,,5",
        "姓名,结果\nA,3\nB,4\nC,2\nD,3\n\n平均,3",
        "猜测,4,1,2,4,1\n结果,3,3,2,2,1",
    ];
    for text in sheets {
        let (bytes, ..) = GBK.encode(text);
        let garbled = seen_with("d4", &bytes, "--encoding windows-1252");

        let clean = seen("d4", text);
        assert_eq!(seen_with("d4", &bytes, "--encoding gbk"), clean, "{text}");
        match (garbled, &clean) {
            (Seen::Asked(_, tallies), Seen::Read(tally)) => {
                assert!(tallies.contains(tally), "{text}")
            }
            (found @ Seen::Read(_), _) => assert_eq!(found, clean, "{text}"),
            (_, clean) => assert!(!matches!(clean, Seen::Read(_)), "{text}"),
        }
    }
}

#[test]
fn text_that_is_not_recognised_is_offered_as_utf16() {
    let bytes: Vec<u8> = "1,9\n2,8"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let found = seen_with("d2", &bytes, "");

    assert!(matches!(found, Seen::Asked(_, tallies) if tallies == [[9, 8]]));
}

#[test]
fn lines_that_may_be_something_else_are_asked_about() {
    let form = "Name,Which table are you on?,What did you roll?\nAda,5,3\nBen,4,1\nCy,1,1";
    assert_offered("d6", form, &[2, 0, 1, 0, 0, 0]);
    assert_offered("d2", "Face,Fair die,Loaded die\n1,9,5\n2,11,18", &[9, 11]);
    assert_offered("d2", "Team,1,2\nOwls,2,3\nCats,3,2\nDogs,5,5", &[10, 10]);

    let after_total = "Group,1,2\nA,5,7\nB,4,8\nTotal,9,15\nComputer,13,11";
    assert_offered("d2", after_total, &[9, 15]);

    let two_dice = "Name,Die,1,2,3,4,5,6\nAda,d6,9,11,10,13,12,5\nCy,d4,14,16,13,17,,";
    assert_offered("d6", two_dice, &[9, 11, 10, 13, 12, 5]);
}
