//! Sheets as people write them, read from their bytes.

mod random;

use super::{Layout, Options, read};
use crate::Distribution;
use crate::dice::Event;

/// The count of each possible sum in order, or the text of the refusal.
fn counts_with(
    notation: &str,
    text: impl AsRef<[u8]>,
    options: &Options,
) -> Result<Vec<u64>, String> {
    let dice = notation.parse().unwrap();
    let table = Distribution::of(&dice).unwrap().table;
    let reading = read(text.as_ref(), &dice, &table, options).map_err(|error| error.to_string())?;

    let sums = (0..table.len()).map(|index| table.sum(index));
    let counts = sums.map(|sum| reading.tally.count(Event::exactly(sum)));
    Ok(counts.collect())
}

fn counts(notation: &str, text: &str) -> Result<Vec<u64>, String> {
    counts_with(notation, text, &Options::default())
}

fn counts_as(layout: Layout, notation: &str, text: &str) -> Result<Vec<u64>, String> {
    let options = Options {
        layout: Some(layout),
        ..Options::default()
    };
    counts_with(notation, text, &options)
}

fn counts_in(columns: &str, notation: &str, text: &str) -> Result<Vec<u64>, String> {
    let options = Options {
        columns: Some(columns.to_owned()),
        ..Options::default()
    };
    counts_with(notation, text, &options)
}

#[track_caller]
fn assert_refused(notation: &str, text: &str, message: &str) {
    let error = counts(notation, text).expect_err(text);
    assert!(error.contains(message), "{text}: {error}");
}

#[test]
fn one_tally_in_many_shapes() {
    let sheets = [
        "9 11 10 13 11 6",
        "9,11,10,13,11,6\n",
        "Name,1,2,3,4,5,6\nAda,4,1,5,7,5,0\nMax,2,7,2,3,3,3\nBo,3,3,3,3,3,3",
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
    for text in sheets {
        assert_eq!(counts("d6", text), Ok(vec![9, 11, 10, 13, 11, 6]), "{text}");
    }
}

#[test]
fn one_set_of_rolls_in_many_shapes() {
    let sheets = [
        "6 6 2 5 3 1 6 5",
        "Result\n6\n6\n2\n5\n3\n1\n6\n5\n",
        "Throw,Score\n1,6\n2,6\n3,2\n4,5\n5,3\n6,1\n7,6\n8,5\nTotal,34",
        "Ada: 6, 6, 2, 3\nBo: 5, 1, 6, 5",
        "Mary Ann 6 6 2 3\nBo 5 1 6 5",
        "Student,1,2,3,4\nAda,6,6,2,3\nBo,5,1,6,5",
        "Student,Roll 1,Roll 2,Mean\n1,6,6,6\n2,2,5,3.5\n3,3,1,2\n4,6,5,5.5",
        "Throw,1,2,3,4,5,6,7,8\nScore,6,6,2,5,3,1,6,5",
        "2026-02-03 09:10:00 6 6 2 3\n2026-02-03 09:11:00 5 1 6 5",
        "6,6,2\n5,3,1\n6,5",
        "Ada,Max\n6,5\n6,5\n2,6\n3,1",
        "R1,R2,Highest\n6,5,6\n6,5,6\n2,6,6\n3,1,3",
        "Roll,Result,,Roll,Result\n1,6,,5,6\n2,2,,6,6\n3,5,,7,5\n4,3,,8,1",
        "Class 8B\n\nRoll 1\n6\n6\n2\n5\n3\n1\n6\n5",
        "Class\n6\n6\n2\n5\n3\n1\n6\n5",
        "Student A,Student B\n6,6\n6,2\n5,3\n5,1",
        "| a | b |\n|---|---|\n| 6 | 5 |\n| 6 | 5 |\n| 2 | 6 |\n| 3 | 1 |",
    ];
    for text in sheets {
        assert_eq!(counts("d6", text), Ok(vec![1, 1, 1, 0, 2, 3]), "{text}");
    }
}

#[test]
fn thousands_are_told_from_decimals_or_refused() {
    let commas_for_thousands = "face,count\n1,\"1,149\"\n2,\"1,000\"";
    assert_eq!(counts("d2", commas_for_thousands), Ok(vec![1149, 1000]));

    let points_for_thousands = "face;count\n1;1.149\n2;1.000";
    assert_eq!(counts("d2", points_for_thousands), Ok(vec![1149, 1000]));

    let points_for_decimals = "face,count,share\n1,9.000,0.450\n2,11.000,0.550";
    assert_eq!(counts("d2", points_for_decimals), Ok(vec![9, 11]));

    let points_for_either = "face,count\n1,9.000\n2,11.000";
    assert_refused("d2", points_for_either, "thousands or decimals");
}

#[test]
fn a_sheet_with_nothing_to_count_is_refused() {
    assert_refused("d6", " \n,,\n", "empty");
    assert_refused("d6", "face,count\n1,\n2,\n3,", "no tally could be made");
    assert_refused("d6", "face\n1\n2\n3\n4\n5\n6", "no counts");
}

#[test]
fn faults_in_a_tally_are_named_and_never_dropped() {
    assert_refused(
        "d6",
        "face,count\n1,9\n2,11\nTotal,21",
        "line 4, column 2: the stated total is 21, but the counts add up to 20",
    );
    assert_refused(
        "d6",
        "face,count\n1,9\n\n7,11",
        "line 4, column 1: 7 cannot be rolled with 1d6",
    );
    assert_refused(
        "d6",
        "face,count\n1,9\n2,1l\n3,4",
        "line 3, column 2: \"1l\" is not a whole number",
    );
    assert_refused(
        "d6",
        "face,count\n1,9\n2,-1",
        "line 3, column 2: -1 cannot be a count",
    );
    assert_refused(
        "d6",
        "face,count\n1,9\n2,3\nx,5",
        "line 4, column 1: \"x\" is not a sum",
    );
    assert_refused("d6", "face,count\n1,9\n1,3", "listed twice");
    assert_refused(
        "d6",
        "Face,x,2,3\nCount,9,11,10",
        "line 1, column 2: \"x\" is not a sum",
    );
    assert_refused("d2", "Face,Tally\n1,|||| ||\n2,||", "could mean five");
    assert_refused("d6", "9 11 10 13 11", "6 are needed");
}

#[test]
fn faults_in_rolls_are_named_and_never_dropped() {
    assert_refused(
        "d6",
        "Name,Roll\nAda,x\nBo,3\nCy,3",
        "line 2, column 2: \"x\"",
    );
    assert_refused("d6", "3,3\n3,2.5\n3,4", "line 2, column 2: \"2.5\"");
    assert_refused("d6", "\"Ada,3,3\nBo,3,4\nCy,1,1", "quotation mark");
    assert_refused("d6", "9 11 1o 13 11 6", "line 1, column 3");
    assert_refused(
        "d6",
        "Student,Roll 1,Roll 2\n1,3,3\n2,0,7\n3,1,1\n4,2,2\n5,5,5\n6,6,6",
        "line 3, column 2: 0 cannot",
    );
}

#[test]
fn faults_in_rows_of_dice_are_named_and_never_dropped() {
    assert_refused(
        "2d6",
        "Red,Blue,Total\n3,3,6\n3,4,8\n1,1,2",
        "line 3, column 3: the stated total is 8",
    );
    assert_refused(
        "2d6",
        "Red,Blue\n6,4\n5,7\n4,6\n2,5",
        "line 3, column 2: 7 cannot",
    );
    assert_refused(
        "2d6",
        "Red,Blue\n3,3\n3,\n1,1",
        "line 3, column 2: this die is missing",
    );
}

#[test]
fn a_column_that_may_or_may_not_hold_rolls_is_asked_about() {
    assert_refused("d6", "Roll,Guess\n3,4\n3,1\n2,2\n2,6", "look like rolls");
    assert_refused(
        "d6",
        "Desk,Your roll\n3,4\n3,1\n2,2\n2,1",
        "may not hold rolls",
    );
}

#[test]
fn shapes_that_are_not_read_are_recognised() {
    assert_refused(
        "d6",
        "Face,Count,,Face,Count\n1,9,,4,13\n2,11,,5,11\n3,10,,6,6",
        "the sums go on",
    );
    assert_refused("d6", "1,2,3\n9,11,10\n4,5,6\n13,11,6", "the sums go on");
    assert_refused(
        "2d4",
        ",1,2,3,4\n1,2,3,2,3\n2,3,3,2,4\n3,4,2,2,3\n4,2,2,3,3",
        "each pair of faces",
    );
}

#[test]
fn a_sheet_that_reads_two_ways_names_the_flag_that_settles_it() {
    assert_refused("d6", "face,count\n1,1,149\n2,1,200\n3,998", "--columns");
    assert_refused(
        "d4",
        "Face,After 12,After 24\n1,3,7\n2,2,5\n3,4,6\n4,3,6",
        "--layout groups",
    );
    assert_refused(
        "d4",
        "Face,Class 7A,Class 7B\n1,3,1\n2,2,4\n3,4,2\n4,3,4",
        "--layout groups",
    );
    assert_refused(
        "d4",
        "Face,1,2,3,4\nOurs,9,9,8,4\nHoped,5,9,9,7",
        "--layout groups",
    );
    assert_refused("d6", "1,3\n2,5\n3,4\n4,6\n5,2\n6,4", "--layout tally");
    assert_refused(
        "d6",
        "3,3,3,3,4,4\n4,4,4,4,2,2\n5,5,5,1,2,2",
        "--layout groups",
    );
    assert_refused("2d6", "3,3\n3,4\n5,4\n3,6", "--layout dice");
}

#[test]
fn a_layout_settles_what_the_sheet_does_not() {
    let as_tally = counts_as(Layout::Tally, "d6", "3 5 4 6 2 4");
    assert_eq!(as_tally, Ok(vec![3, 5, 4, 6, 2, 4]));

    let as_rolls = counts_as(Layout::Rolls, "d6", "3 5 4 6 2 4");
    assert_eq!(as_rolls, Ok(vec![0, 1, 1, 2, 1, 1]));

    let as_groups = counts_as(Layout::Groups, "d3", "3,1,2\n2,2,2");
    assert_eq!(as_groups, Ok(vec![5, 3, 4]));

    let as_dice = counts_as(Layout::Dice, "2d2", "2,2\n2,2");
    assert_eq!(as_dice, Ok(vec![0, 0, 2]));
}

#[test]
fn a_column_is_picked_by_number_letter_or_heading() {
    let text = "face,before,after\n2,9,20\n1,8,30";
    for column in ["3", "C", "after"] {
        assert_eq!(counts_in(column, "d2", text), Ok(vec![30, 20]));
    }
}

#[test]
fn a_column_that_is_not_there_is_refused() {
    let error = counts_in("3", "d2", "1,2").unwrap_err();
    assert!(error.contains("no column \"3\""));
}
