use proptest::prelude::*;

use super::*;
use crate::dice::Event;
use crate::testing::seeded;
use crate::text::joined;

fn counts_with(
    notation: &str,
    text: impl AsRef<[u8]>,
    options: &Options,
) -> std::result::Result<Vec<u64>, String> {
    let dice = notation.parse().unwrap();
    let table = crate::Distribution::of(&dice).unwrap().table;
    let tally = read(text.as_ref(), &dice, &table, options)
        .map_err(|error| error.to_string())?
        .tally;
    Ok((0..table.len())
        .map(|index| tally.count(Event::exactly(table.sum(index))))
        .collect())
}

fn counts(notation: &str, text: impl AsRef<[u8]>) -> std::result::Result<Vec<u64>, String> {
    counts_with(notation, text, &Options::default())
}

#[test]
fn one_tally_in_many_shapes() {
    for text in [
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
        "silmäluku;kpl;kertymä\n1;9,0;9\n2;11,0;20\n3;10,0;30\n4;13,0;43\n5;11,0;54\n6;6,0;60\nyht.;60,0;",
        ",,\n,Face,Count\n,,\n,'1,\"9\"\n,2,11.0\n,3,10\n,4,13\n,5,11\n,6,6",
        "Score  Tally\n1  ||||/ ||||\n2  ||||/ ||||/ |\n3  ||||/ ||||/\n4  ||||/ ||||/ |||\n5  ||||/ ||||/ |\n6  ||||/ |",
        "Face,Group A,Group B,Total\n1,4,5,9\n2,5,6,11\n3,5,5,10\n4,6,7,13\n5,5,6,11\n6,3,3,6",
        "Our dice\nFace 1 2 3 4 5 6 Total\nCount 9 11 10 13 11 6 60\nExpected 10 10 10 10 10 10 60",
        "Name,1s,2s,3s,4s,5s,6s\nAda,4,5,5,6,5,3\nBo,5,6,5,7,6,3",
    ] {
        assert_eq!(counts("d6", text), Ok(vec![9, 11, 10, 13, 11, 6]), "{text}");
    }
}

#[test]
fn one_set_of_rolls_in_many_shapes() {
    for text in [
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
    ] {
        assert_eq!(counts("d6", text), Ok(vec![1, 1, 1, 0, 2, 3]), "{text}");
    }
}

#[test]
fn thousands_are_told_from_decimals_or_refused() {
    assert_eq!(
        counts("d2", "face,count\n1,\"1,149\"\n2,\"1,000\""),
        Ok(vec![1149, 1000])
    );
    assert_eq!(
        counts("d2", "face;count\n1;1.149\n2;1.000"),
        Ok(vec![1149, 1000])
    );
    assert_eq!(
        counts("d2", "face,count,share\n1,9.000,0.450\n2,11.000,0.550"),
        Ok(vec![9, 11])
    );
    assert!(
        counts("d2", "face,count\n1,9.000\n2,11.000")
            .unwrap_err()
            .contains("thousands or decimals")
    );
}

#[test]
fn faults_are_named_and_never_dropped() {
    for (notation, text, message) in [
        ("d6", " \n,,\n", "empty"),
        (
            "d6",
            "face,count\n1,9\n2,11\nTotal,21",
            "line 4, column 2: the stated total is 21, but the counts add up to 20",
        ),
        (
            "d6",
            "face,count\n1,9\n\n7,11",
            "line 4, column 1: 7 cannot be rolled with 1d6",
        ),
        (
            "d6",
            "face,count\n1,9\n2,1l\n3,4",
            "line 3, column 2: \"1l\" is not a whole number",
        ),
        (
            "d6",
            "face,count\n1,9\n2,-1",
            "line 3, column 2: -1 cannot be a count",
        ),
        (
            "d6",
            "face,count\n1,9\n2,3\nx,5",
            "line 4, column 1: \"x\" is not a sum",
        ),
        ("d6", "face,count\n1,9\n1,3", "listed twice"),
        ("d6", "face,count\n1,1,149\n2,1,200\n3,998", "--columns"),
        (
            "d6",
            "Name,Roll\nAda,x\nBo,3\nCy,3",
            "line 2, column 2: \"x\"",
        ),
        ("d6", "3,3\n3,2.5\n3,4", "line 2, column 2: \"2.5\""),
        ("d6", "\"Ada,3,3\nBo,3,4\nCy,1,1", "quotation mark"),
        ("d6", "9 11 1o 13 11 6", "line 1, column 3"),
        ("d6", "face,count\n1,\n2,\n3,", "no tally could be made"),
        ("d6", "face\n1\n2\n3\n4\n5\n6", "no counts"),
        (
            "d6",
            "Face,x,2,3\nCount,9,11,10",
            "line 1, column 2: \"x\" is not a sum",
        ),
        ("d6", "Roll,Guess\n3,4\n3,1\n2,2\n2,6", "look like rolls"),
        (
            "d6",
            "Desk,Your roll\n3,4\n3,1\n2,2\n2,1",
            "may not hold rolls",
        ),
        (
            "d6",
            "Face,Count,,Face,Count\n1,9,,4,13\n2,11,,5,11\n3,10,,6,6",
            "the sums go on",
        ),
        ("d6", "1,2,3\n9,11,10\n4,5,6\n13,11,6", "the sums go on"),
        (
            "d4",
            "Face,After 12,After 24\n1,3,7\n2,2,5\n3,4,6\n4,3,6",
            "--layout groups",
        ),
        (
            "d4",
            "Face,Class 7A,Class 7B\n1,3,1\n2,2,4\n3,4,2\n4,3,4",
            "--layout groups",
        ),
        (
            "d4",
            "Face,1,2,3,4\nOurs,9,9,8,4\nHoped,5,9,9,7",
            "--layout groups",
        ),
        (
            "2d4",
            ",1,2,3,4\n1,2,3,2,3\n2,3,3,2,4\n3,4,2,2,3\n4,2,2,3,3",
            "each pair of faces",
        ),
        ("d2", "Face,Tally\n1,|||| ||\n2,||", "could mean five"),
        ("d6", "9 11 10 13 11", "6 are needed"),
        ("d6", "1,3\n2,5\n3,4\n4,6\n5,2\n6,4", "--layout tally"),
        (
            "d6",
            "3,3,3,3,4,4\n4,4,4,4,2,2\n5,5,5,1,2,2",
            "--layout groups",
        ),
        (
            "d6",
            "Student,Roll 1,Roll 2\n1,3,3\n2,0,7\n3,1,1\n4,2,2\n5,5,5\n6,6,6",
            "line 3, column 2: 0 cannot",
        ),
        ("2d6", "3,3\n3,4\n5,4\n3,6", "--layout dice"),
        (
            "2d6",
            "Red,Blue,Total\n3,3,6\n3,4,8\n1,1,2",
            "line 3, column 3: the stated total is 8",
        ),
        (
            "2d6",
            "Red,Blue\n6,4\n5,7\n4,6\n2,5",
            "line 3, column 2: 7 cannot",
        ),
        (
            "2d6",
            "Red,Blue\n3,3\n3,\n1,1",
            "line 3, column 2: this die is missing",
        ),
    ] {
        let error = counts(notation, text).expect_err(text);
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn flags_settle_what_the_sheet_does_not() {
    let with = |layout, columns: Option<&str>| Options {
        layout,
        columns: columns.map(str::to_owned),
        ..Options::default()
    };
    assert_eq!(
        counts_with("d6", "3 5 4 6 2 4", &with(Some(Layout::Tally), None)),
        Ok(vec![3, 5, 4, 6, 2, 4])
    );
    assert_eq!(
        counts_with("d6", "3 5 4 6 2 4", &with(Some(Layout::Rolls), None)),
        Ok(vec![0, 1, 1, 2, 1, 1])
    );
    assert_eq!(
        counts_with("d3", "3,1,2\n2,2,2", &with(Some(Layout::Groups), None)),
        Ok(vec![5, 3, 4])
    );
    assert_eq!(
        counts_with("2d2", "2,2\n2,2", &with(Some(Layout::Dice), None)),
        Ok(vec![0, 0, 2])
    );
    for columns in ["3", "C", "after"] {
        assert_eq!(
            counts_with(
                "d2",
                "face,before,after\n2,9,20\n1,8,30",
                &with(None, Some(columns))
            ),
            Ok(vec![30, 20])
        );
    }
    assert!(
        counts_with("d2", "1,2", &with(None, Some("3")))
            .unwrap_err()
            .contains("no column \"3\"")
    );
}

fn transposed(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].clone()).collect())
        .collect()
}

/// Writes `rolls` of a d6 in one of the shapes, with or without headings.
fn shaped(
    rolls: &[u64],
    shape: usize,
    headings: Option<[&str; 2]>,
    order: &[u64],
    flip: bool,
) -> Vec<Vec<String>> {
    let count = |rolls: &[u64], face: u64| {
        rolls
            .iter()
            .filter(|roll| **roll == face)
            .count()
            .to_string()
    };
    let mut rows: Vec<Vec<String>> = Vec::new();
    match shape {
        0 | 1 => {
            rows.extend(headings.map(|words| words.map(str::to_owned).to_vec()));
            rows.extend(
                order
                    .iter()
                    .filter(|face| rolls.contains(face))
                    .map(|&face| vec![face.to_string(), count(rolls, face)]),
            );
            rows.iter_mut()
                .filter(|_| flip)
                .for_each(|row| row.reverse());
            if shape == 1 { transposed(&rows) } else { rows }
        }
        2 => {
            rows.push(
                ["Group", "1", "2", "3", "4", "5", "6"]
                    .map(str::to_owned)
                    .to_vec(),
            );
            let group = |(name, rolls): (char, &[u64])| {
                [name.to_string()]
                    .into_iter()
                    .chain((1..=6).map(|face| count(rolls, face)))
                    .collect()
            };
            rows.into_iter()
                .chain(('A'..).zip(rolls.chunks(20)).map(group))
                .collect()
        }
        width => {
            let index = |cell: String| flip.then_some(cell).into_iter();
            rows.extend(headings.map(|_| {
                index("Student".into())
                    .chain((1..width - 1).map(|roll| format!("Roll {roll}")))
                    .collect()
            }));
            rows.extend((1..).zip(rolls.chunks(width - 2)).map(|(row, rolls)| {
                index(row.to_string())
                    .chain(rolls.iter().map(u64::to_string))
                    .collect()
            }));
            rows
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_tally_in_a_random_shape_comes_back_or_is_refused(
        rolls in prop::collection::vec(1u64..=6, 24..120),
        shape in prop_oneof![0usize..3, 3usize..9],
        headings in prop::option::of(prop::sample::select(&[["Face", "Count"], ["Augenzahl", "Häufigkeit"], ["silmäluku", "kpl"]][..])),
        order in Just(vec![1u64, 2, 3, 4, 5, 6]).prop_shuffle(),
        flip: bool,
        separator in prop::sample::select(&[",", ";", "\t", "，", "  "][..]),
        ending in prop::sample::select(&["\n", "\r\n", "\r", "\n\n"][..]),
        title in prop::sample::select(&["", "Our dice\n", "Class 8B\n\n"][..]),
    ) {
        let rows = shaped(&rolls, shape, headings, &order, flip);
        let text = title.to_owned() + &joined(rows.iter().map(|row| row.join(separator)), ending);
        let expected: Vec<u64> = (1..=6).map(|face| rolls.iter().filter(|roll| **roll == face).count() as u64).collect();
        match counts("d6", &text) {
            Ok(found) => prop_assert_eq!(found, expected, "{}", text),
            // Known headings leave no doubt over a tally.
            Err(error) => prop_assert!(shape > 1 || headings.is_none_or(|[sums, _]| sums == "silmäluku"), "{}\n{}", text, error),
        }
    }

    #[test]
    fn any_bytes_give_some_rolls_or_a_refusal(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..60),
            "([0-7]|-1|9{18}|Total|Count|Face|Red|Two|1\\.000|\\|\\||[,,,;: \t\"\n\n]){0,40}".prop_map(String::into_bytes),
        ],
        notation in prop::sample::select(&["d6", "2d3", "0d6"][..]),
        layout in prop::option::of(prop::sample::select(&[Layout::Tally, Layout::Groups, Layout::Rolls, Layout::Dice][..])),
        columns in prop::option::weighted(0.2, "[1-3]"),
    ) {
        match counts_with(notation, bytes, &Options { layout, columns, ..Options::default() }) {
            Ok(counts) => prop_assert!(counts.iter().sum::<u64>() > 0),
            Err(error) => prop_assert!(error.lines().count() >= 2 && !error.contains('\x1b')),
        }
    }
}
