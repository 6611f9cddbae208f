//! Sheets with a fault, which is named.

use super::{Seen, assert_refused, seen, seen_with};

#[test]
fn a_sheet_with_nothing_to_count_is_refused() {
    assert_refused("d6", " \n,,\n", "empty");
    assert_refused("d6", "face,count\n1,\n2,\n3,", "\"count\" holds no counts");
    assert_refused("d6", "0 0 0 0 0 0", "the tally is empty");
    assert_refused("d6", "face\n1\n2\n3\n4\n5\n6", "no counts");
}

#[test]
fn faults_in_a_tally_are_named_and_never_dropped() {
    assert_refused(
        "d6",
        "face,count\n1,9\n2,11\nTotal,21",
        "line 4, column 2: the stated total is 21, but the numbers add up to 20",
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
    assert_refused(
        "d3",
        "face,count\n,9\n2,3\n3,4",
        "line 2, column 1: the sum of",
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
fn a_template_that_nobody_filled_in_is_never_read() {
    let templates = [
        "Face,1,2,3,4\nFrequency,,,,",
        "Face,Observed,Expected\n1,0,5\n2,0,5\n3,0,5\n4,0,5\nTotal,0,20",
        "Score,Tally,Frequency\n1,,\n2,,\n3,,\n4,,\nTotal,,",
        ",side\n0,1\n1,2\n2,3\n3,4",
        "Silmäluku,Kpl\n1,\n2,\n3,\n4,",
        "Name,1,2,3,4\nAda,,,,\nBo,,,,",
        "Throw,Result\n1,\n2,\n3,\n4,\n5,\n6,\n7,\n8,",
    ];
    for text in templates {
        assert!(!matches!(seen("d4", text), Seen::Read(_)), "{text}");
    }
}

#[test]
fn what_is_worked_out_is_not_taken_for_counts() {
    assert_refused(
        "d2",
        "Face,Our results,Prediction\n1,,12\n2,,8",
        "\"Our results\" holds no counts",
    );
    assert_refused("d2", "Face,Cumulative frequency\n1,11\n2,18", "worked out");
    assert_refused(
        "d5",
        "Row Labels,Sum of Roll\n1,11\n2,14\n3,30\n4,32\n5,80",
        "worked out",
    );
    assert_refused(
        "2d3",
        "+,1,2,3\n1,2,3,4\n2,3,4,5\n3,4,5,6",
        "what each pair of faces makes",
    );
    assert_refused(
        "d5",
        "Team,n/a,2,3,4,5\nOwls,9,4,7,6,6\nFoxes,6,8,6,9,4",
        "\"n/a\" is not a sum",
    );
}

#[test]
fn a_bad_row_is_not_passed_off_as_a_remark_or_a_heading() {
    assert_refused(
        "d6",
        "Roll 1,Roll 2\n3,2\n4,1\n5,6\n2,2\n4,six",
        "line 6, column 2",
    );
    assert_refused("d4", "1,nine\n2,8\n3,7\n4,11", "line 1, column 2");
    assert_refused("d6", "Roll,\n3,\n4,\n5 again,\n6,\n1,", "line 4, column 1");
    assert_refused(
        "d6",
        "Face,Count\n1,9\n2,8\n3,7\n4,11\n5 or more,12?",
        "line 6, column 2",
    );
    assert_refused("d2", "Face,Count\n1,9\n2,8\nTotal,17.5", "line 4, column 2");
    assert_refused("d2", "Face,Tally,Count\n1,|||,3\n2,||,", "line 3, column 2");
}

#[test]
fn a_spreadsheets_error_is_named_wherever_it_stands() {
    assert_refused("d2", "Face,Count\n1,9\n2,#N/A", "line 3, column 2: #N/A");
    assert_refused("d6", "Roll\n3\n#VALUE!\n3", "line 3, column 1: #VALUE!");
    assert_refused("d6", "3,3\n#REF!,#REF!\n4,1", "line 2, column 1: #REF!");
    assert_refused("d6", "Name,Roll,Mean\nAda,3,#DIV/0!", "column 3: #DIV/0!");
}

#[test]
fn a_column_or_line_that_is_not_there_is_refused() {
    for (flags, message) in [
        ("--columns 3", "no column \"3\""),
        ("--rows 2", "no line \"2\""),
    ] {
        let found = seen_with("d2", b"1,2", flags);
        assert!(matches!(found, Seen::Refused(error) if error.contains(message)));
    }
}

#[test]
fn unknown_words_beside_one_sum_are_never_dropped() {
    for (text, label) in [
        ("Face,Count\n1,9\n2,11\n3 onwards,40", "3 onwards"),
        ("Face,Count\nabout 1,9\n2,11\n3,40", "about 1"),
        ("Result,Count\nNot 6,46", "Not 6"),
    ] {
        assert_refused("d6", text, &format!("\"{label}\" is not a sum"));
    }
}

#[test]
fn a_fault_is_named_wherever_it_stands() {
    assert_refused(
        "d2",
        ",,Face,Count\n,,1,9\n,,2,11\n,,Total,30",
        "total is 30",
    );
    assert_refused("d6", "Roll\n3\n5\n1\n1\nsixx", "\"sixx\"");
    assert_refused(
        "d6",
        "Name,Roll\nAda,3\n,not sure\nBo,1\nCy,1",
        "\"not sure\"",
    );

    let marked = "--layout rolls --columns 1-2 --rows 2-4";
    let found = seen_with("d6", b"A,B\n3,six\n4,two\n2,one", marked);
    assert!(matches!(found, Seen::Refused(it) if it.contains("\"six\"")));
}
