//! Sheets that are read with no question.

use super::{Seen, assert_read, assert_refused, seen_with, words};

#[test]
fn one_tally_in_many_shapes() {
    let sheets = [
        "9 11 10 13 11 6",
        "9,11,10,13,11,6\n",
        "Name,1,2,3,4,5,6\nAda,4,1,5,7,5,0\nMax,2,8,2,2,3,3\nBo,3,2,3,4,3,3",
        "Face,Prediction,Result\n1,10,9\n2,10,11\n3,10,10\n4,10,13\n5,10,11\n6,10,6",
        "Frequency\n9\n11\n10\n13\n11\n6",
        "1:9 2:11 3:10 4:13 5:11 6:6",
        "6 = 6, 1 = 9, 2 = 11, 3 = 10, 4 = 13, 5 = 11",
        "1：9\r2：11\r3：10\r4：13\r5：11\r6：6",
        "sep=|\n1|9\n2|11\n3|10\n4|13\n5|11\n6|6",
        "9,1\n11,2\n10,3\n13,4\n11,5\n6,6",
        "Class,8\nCount,Face\n6,6\n9,1\n11,2\n10,3\n13,4\n11,5\n60,Total",
        "No,Face,Count,Expected\n1,6,6,10\n2,5,11,10\n3,4,13,10\n4,3,10,10\n5,2,11,10\n6,1,9,10",
        "silmäluku;kpl;kertymä\n\
         1;9,0;9\n\
         2;11,0;20\n\
         3;10,0;30\n\
         4;13,0;43\n\
         5;11,0;54\n\
         6;6,0;60\n\
         yht.;60,0;",
        ",,\n,Face,Count\n,,\n,'1,\"9\"\n,2,11.0\n,3,10\n,4,13\n,5,11\n,6,6",
        "Score  Tally\n\
         1  ||||/ ||||\n\
         2  ||||/ ||||/ |\n\
         3  ||||/ ||||/\n\
         4  ||||/ ||||/ |||\n\
         5  ||||/ ||||/ |\n\
         6  ||||/ |",
        "Face,Group A,Group B,Total\n1,4,5,9\n2,5,6,11\n3,5,5,10\n4,6,7,13\n5,5,6,11\n6,3,3,6",
        "Our dice\nFace 1 2 3 4 5 6 Total\nCount 9 11 10 13 11 6 60\nExpected 10 10 10 10 10 10 60",
        "Name,1s,2s,3s,4s,5s,6s\nAda,4,5,5,6,5,3\nBo,5,6,5,7,6,3",
    ];
    assert_read("d6", &sheets, &[9, 11, 10, 13, 11, 6]);
}

#[test]
fn one_set_of_rolls_in_many_shapes() {
    let sheets = [
        "6 6 2 5 3 1 6 5",
        "Result\n6\n6\n2\n5\n3\n1\n6\n5\n",
        "Throw,Score\n1,6\n2,6\n3,2\n4,5\n5,3\n6,1\n7,6\n8,5\nTotal,34",
        "Ada: 6, 6, 2\nBo: 3, 5, 1\nCy: 6, 5",
        "Mary Ann 6 6 2\nBo 3 5 1\nCy 6 5",
        "Ada,Max,Bo\n6,5,3\n6,5,1\n2,6",
        "[6, 6, 2, 5, 3, 1, 6, 5]",
        "rolls = [[6, 6, 2, 5], [3, 1, 6, 5]]",
        "Roll #1: 6\nRoll #2: 6\nRoll #3: 2\nRoll #4: 5\nRoll #5: 3\nRoll #6: 1\nRoll #7: 6\nRoll #8: 5",
        "6,6,2,5 # the 2 was cocked, 3 times\n# 4 more follow\n3,1,6,5",
        "Student,1,2,3,4\nAda,6,6,2,3\nBo,5,1,6,5",
        "Student,Roll 1,Roll 2,Mean\n1,6,6,6\n2,2,5,3.5\n3,3,1,2\n4,6,5,5.5",
        "Throw,1,2,3,4,5,6,7,8\nScore,6,6,2,5,3,1,6,5",
        "2026-02-03 09:10:00 6 6 2 3\n2026-02-03 09:11:00 5 1 6 5",
        "6,6,2\n5,3,1\n6,5",
        "R1,R2,Highest\n6,5,6\n6,5,6\n2,6,6\n3,1,3",
        "Roll,Result,,Roll,Result\n1,6,,5,6\n2,2,,6,6\n3,5,,7,5\n4,3,,8,1",
        "Class 8B\n\nRoll 1\n6\n6\n2\n5\n3\n1\n6\n5",
        "Student A,Student B\n6,6\n6,2\n5,3\n5,1",
        "| a | b |\n|---|---|\n| 6 | 5 |\n| 6 | 5 |\n| 2 | 6 |\n| 3 | 1 |",
    ];
    assert_read("d6", &sheets, &[1, 1, 1, 0, 2, 3]);
}

#[test]
fn thousands_are_told_from_decimals_or_refused() {
    let commas_for_thousands = "face,count\n1,\"1,149\"\n2,\"1,000\"";
    assert_read("d2", &[commas_for_thousands], &[1149, 1000]);

    let points_for_thousands = "face;count\n1;1.149\n2;1.000";
    assert_read("d2", &[points_for_thousands], &[1149, 1000]);

    let points_for_decimals = "face,count,share\n1,9.000,0.450\n2,11.000,0.550";
    assert_read("d2", &[points_for_decimals], &[9, 11]);

    let points_for_either = "face,count\n1,9.000\n2,11.000";
    assert_refused("d2", points_for_either, "thousands or decimals");
}

#[test]
fn a_total_is_known_by_its_numbers_and_a_team_is_never_dropped_for_its_name() {
    let sheets = [
        "Name,1,2,3,4\nEveryone,9,8,7,12\nAda,4,5,1,8\nBo,5,3,6,4",
        "Name,1,2,3,4\nAda,4,5,1,8\nBoth,9,8,7,12\nBo,5,3,6,4",
        "Face,Ada,Bo,Together\n1,4,5,9\n2,5,3,8\n3,1,6,7\n4,8,4,12",
        "Team,1,2,3,4\nTotal Eclipse,4,5,1,8\nAll Stars,5,3,6,4",
        "Team,1,2,3,4\nCount Dracula,4,0,1,8\nAverage Joes,2,3,6,4\nMax Power,3,5,0,0",
        "Face,Owls,Mean Machines,Foxes\n1,4,2,3\n2,0,3,5\n3,1,6,0\n4,8,4,0",
        "Name,1,2,3,4\nAda,1,2,0,5\nBo,3,3,1,3\n7A total,4,5,1,8\n\
         Cy,2,1,5,0\nDee,3,2,1,4\n7B total,5,3,6,4\nYear,9,8,7,12",
    ];
    assert_read("d4", &sheets, &[9, 8, 7, 12]);
}

#[test]
fn a_tally_keeps_its_counts_among_workings_and_in_any_frame() {
    let sheets = [
        "Row Labels,Count of Roll\n1,9\n2,0\n3,7\n4,12\n(blank),\nGrand Total,28",
        "Count of Roll,Column Labels\nRow Labels,A,B,Grand Total\n\
         1,4,5,9\n3,6,1,7\n4,4,8,12\nGrand Total,14,14,28",
        "Roll,COUNTA of Roll\n1,9\n3,7\n4,12\nGrand Total,28",
        ",face,size\n0,4,12.0\n1,1,9.0\n2,3,7.0\n3,2,0.0",
        "Face,Frequency\n1,9\n2,–\n3,7\n4,12",
        "Face,1,2,3,4\nFrequency,9,-,7,12\nExpected,7,7,7,7\nchi-square,11.1\ndf,3",
        "Face,Observed,Expected,O-E\n1,9,7,2\n2,0,7,-7\n3,7,7,0\n4,12,7,5",
        "Face,Tally,Frequency\n1,,9\n2,,0\n3,,7\n4,,12",
        "Face,Tally,Frequency\n1,111111111,9\n2,,0\n3,1111111,7\n4,111111111111,12",
        "Face,Count,Face,Count\n1,9,3,7\n2,0,4,12",
        "Face,Count,,Face,Count\n1,9,,3,7\n2,0,,4,12",
        "Face,Count\n1,9\n2,0\n\nFace,Count\n3,7\n4,12",
        "Four,Three,Two,One,Mean,Pupil\n8,3,0,2,3.3,1\n4,4,0,7,2.33,2",
        "Name,Number of ones,Number of twos,Number of threes,Number of fours\n\
         Ada,4,0,4,4\nBo,5,0,3,8",
    ];
    assert_read("d4", &sheets, &[9, 0, 7, 12]);
}

#[test]
fn rolls_are_told_from_what_numbers_or_sums_them_up() {
    let sheets = [
        "Pupil,Trial,Result\nAda,1,6\nAda,2,6\nAda,3,2\nAda,4,5\nBo,1,3\nBo,2,1\nBo,3,6\nBo,4,5",
        "die_id,roll\n2,6\n2,6\n2,2\n2,5\n2,3\n2,1\n2,6\n2,5",
        "Age,Roll\n11,6\n12,6\n11,2\n11,5\n12,3\n11,1\n12,6\n12,5",
        ",1,2\nAda,6,6\nBo,2,5\nCy,3,1\nDee,6,5",
        "Team,Roll 1,Roll 2\nOwls,6,6\nAll Stars,2,5\nTotal Eclipse,3,1\nMean Machines,6,5",
        "Year 5 dice\n6\n6\n2\n5\n3\n1\n6\n5\nRolled on 3 May",
        "2 dice were lost\nAda 6 6 2\nBo 5 3 1\nCy 6 5",
        "Roll\n6\n6\n2\n5\n3\n1\n6\n5\n\nMode\n6",
        "Group 4\n6 6 2 5 3 1 6 5\nWe got 6 the most",
        "Period 3\n6 6 2 5\n3 1\n6 5",
        "Result,,,\n6,,Mode,6\n6,,Max,6\n2,,Total,34\n5\n3\n1\n6\n5",
        "Result\n6\n6\n2\n5\n3\n1\n6\n5\n\nFace,Count\n1,1\n2,1\n3,1\n4,0\n5,2\n6,3",
        "Name,Rolls\nAda,6 6 2 5\nBo,3 1 6 5",
        "Name,Rolls\nAda,6;6;2;5\nBo,3;1;6;5",
        "Name;Rolls\nAda;6,6\nBo;2,5\nCy;3,1\nDee;6,5",
        "Name,Rolls\nAda,\"[6, 6, 2]\"\nBo,5\nCy,3-1-6-5",
        "Roll 1,Roll 2,Roll 3\n6,6,-\n2,3,5\n1,6,5",
    ];
    assert_read("d6", &sheets, &[1, 1, 1, 0, 2, 3]);
}

#[test]
fn the_dice_of_a_roll_are_read_down_across_or_as_counts_of_pairs() {
    let sheets = [
        "Who,Die 1,Die 2\nAda,1,2\nBo,3,3\nCy,2,1\nDee,1,1\nEli,2,3",
        "Die 1,1,3,2,1,2\nDie 2,2,3,1,1,3",
        "Name,Dice\nAda,\"1, 2\"\nBo,\"3, 3\"\nCy,\"2, 1\"\nDee,\"1, 1\"\nEli,\"2, 3\"",
        ",1,2,3\n1,1,1,0\n2,1,0,1\n3,0,0,1",
        "Red,1,2,3,Total\n1,1,1,0,2\n2,1,0,1,2\n3,0,0,1,1\nTotal,2,1,2,5",
    ];
    assert_read("2d3", &sheets, &[1, 2, 0, 1, 1]);
}

#[test]
fn a_count_for_several_sums_is_read_as_one() {
    for label in ["3+", "3 or more", "≥3", ">2", "3-6", "at least three"] {
        let text = format!("Sixes,Frequency\n0,33\n1,41\n2,19\n{label},7");
        assert_read("6d6cs=6", &[&text], &[33, 41, 19, 7, 0, 0, 0]);
        assert!(!words("6d6cs=6", &text).contains("not listed"));
    }
    assert_refused("d6", "Face,Count\n1,7\n2 or 6,3\n3,9", "is not a sum");
    assert_refused("d6", "Face,Count\n1,7\n2+,3\n3,9", "listed twice");
}

#[test]
fn the_report_remarks_on_sums_that_are_missing_and_on_absurd_totals() {
    let for_a_d6 = words("d8", "Face,Count\n1,8\n2,12\n3,9\n4,14\n5,10\n6,7");
    assert!(for_a_d6.contains("7 and 8 are not listed"), "{for_a_d6}");

    assert!(words("d2", "Face,Count\n1,70000\n2,60000").contains("more than a class can roll"));
    assert!(!words("d2", "Face,Count\n1,700\n2,600").contains(';'));
}

#[test]
fn flags_choose_what_they_always_have() {
    let two_tallies = "face,before,after\n2,9,20\n1,8,30";
    let cases: [(&str, &str, &str, &[u64]); 12] = [
        ("d6", "3 5 4 6 2 4", "--layout tally", &[3, 5, 4, 6, 2, 4]),
        ("d6", "3 5 4 6 2 4", "--layout rolls", &[0, 1, 1, 2, 1, 1]),
        ("d3", "3,1,2\n2,2,2", "--layout groups", &[5, 3, 4]),
        ("2d2", "2,2\n2,2", "--layout dice", &[0, 0, 2]),
        ("d2", two_tallies, "--columns 3", &[30, 20]),
        ("d2", two_tallies, "--columns C", &[30, 20]),
        ("d2", two_tallies, "--columns after", &[30, 20]),
        ("d2", two_tallies, "--columns 2-3", &[38, 29]),
        (
            "d2",
            "Team,1,2\nA,6,4\nB,4,6\nC,10,10",
            "--layout groups --rows 2-4",
            &[20, 20],
        ),
        ("d3", "1,3\n2,1\n3,1\n4,1", "--columns 2", &[3, 0, 1]),
        (
            "d3",
            "Desk,Roll\n1,3\n3,1\n1,1",
            "--layout rolls --columns 1-2",
            &[4, 0, 2],
        ),
        ("d3", "Roll\n1\n\n2\n2\n3\n9", "--rows 2,5-6", &[1, 1, 1]),
    ];
    for (notation, text, flags, tally) in cases {
        let found = seen_with(notation, text.as_bytes(), flags);
        assert_eq!(found, Seen::Read(tally.to_vec()), "{text} {flags}");
    }
}

#[test]
fn a_saved_tally_opens_even_if_it_is_just_what_was_expected() {
    assert_read("0d6", &["sum,observed,expected\n0,7,7\n"], &[7]);
    assert_read(
        "d2",
        &["sum,observed,expected\n1,50,50\n2,50,50\n"],
        &[50, 50],
    );
    assert_read(
        "d2",
        &["sum,observed,expected\n1,1,0.5\n2,0,0.5\n"],
        &[1, 0],
    );

    let an_index = "sum,observed,expected\n1,1,3\n2,2,3\n3,3,3\n4,4,3\n5,5,3\n";
    assert_read("d5", &[an_index], &[1, 2, 3, 4, 5]);
}

#[test]
fn numbered_headings_in_any_language_are_no_sums() {
    let polish = "Liczba oczek,Grupa 1,Grupa 2\n1,9,7\n2,11,14\n3,10,8\n4,13,10\n5,12,9\n6,5,12";
    assert_read("d6", &[polish], &[16, 25, 18, 23, 21, 17]);
}

#[test]
fn subtotals_are_not_counted_again() {
    let classes =
        "Group,1,2,3\nA,9,11,10\nB,7,14,8\n7X,16,25,18\nC,12,8,11\nD,10,9,15\n7Y,22,17,26";
    assert_read("d3", &[classes], &[38, 42, 44]);
}
