//! Random sheets: whatever they hold, they are read rightly or refused.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::{counts, counts_with};
use crate::sheet::{Layout, Options};
use crate::testing::seeded;
use crate::text::joined;

const FACES: [u64; 6] = [1, 2, 3, 4, 5, 6];
const ROLLS_IN_A_GROUP: usize = 20;

/// Finnish, which the vocabulary does not have.
const UNKNOWN_HEADINGS: [&str; 2] = ["silmäluku", "kpl"];
const HEADINGS: &[[&str; 2]] = &[
    ["Face", "Count"],
    ["Augenzahl", "Häufigkeit"],
    UNKNOWN_HEADINGS,
];

const SEPARATORS: &[&str] = &[",", ";", "\t", "，", "  "];
const LINE_ENDINGS: &[&str] = &["\n", "\r\n", "\r", "\n\n"];
const TITLES: &[&str] = &["", "Our dice\n", "Class 8B\n\n"];
const LAYOUTS: &[Layout] = &[Layout::Tally, Layout::Groups, Layout::Rolls, Layout::Dice];
const NOTATIONS: &[&str] = &["d6", "2d3", "0d6"];

/// The pieces that sheets are made of, in any order.
const JUMBLE: &str =
    "([0-7]|-1|9{18}|Total|Count|Face|Red|Two|1\\.000|\\|\\||[,,,;: \t\"\n\n]){0,40}";

#[derive(Clone, Copy, Debug)]
enum SheetShape {
    TallyDown,
    TallyAcross,
    Groups,
    Rolls { in_a_row: usize },
}

/// Rolls of a d6, and how they are to be written down.
struct WrittenRolls {
    rolls: Vec<u64>,
    shape: SheetShape,
    /// Those of a tally. Rolls have their own, if there are any here.
    headings: Option<[&'static str; 2]>,
    order_of_faces: Vec<u64>,
    /// In the variant, a tally has its counts first and rolls have an index.
    is_variant: bool,
}

impl WrittenRolls {
    fn rows(&self) -> Vec<Vec<String>> {
        match self.shape {
            SheetShape::TallyDown => self.as_tally(),
            SheetShape::TallyAcross => transposed(&self.as_tally()),
            SheetShape::Groups => self.as_groups(),
            SheetShape::Rolls { in_a_row } => self.as_rolls(in_a_row),
        }
    }

    fn as_tally(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        if let Some(headings) = self.headings {
            rows.push(headings.map(str::to_owned).to_vec());
        }

        for &face in &self.order_of_faces {
            let count = count_of(face, &self.rolls);
            if count > 0 {
                rows.push(vec![face.to_string(), count.to_string()]);
            }
        }

        if self.is_variant {
            for row in &mut rows {
                row.reverse();
            }
        }
        rows
    }

    fn as_groups(&self) -> Vec<Vec<String>> {
        let mut rows = vec![labelled_row("Group", FACES)];
        for (name, rolls) in ('A'..).zip(self.rolls.chunks(ROLLS_IN_A_GROUP)) {
            let counts = FACES.map(|face| count_of(face, rolls));
            rows.push(labelled_row(name, counts));
        }
        rows
    }

    fn as_rolls(&self, in_a_row: usize) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        if self.headings.is_some() {
            let headings = (1..=in_a_row).map(|number| format!("Roll {number}"));
            rows.push(labelled_row("Student", headings));
        }

        for (student, rolls) in (1..).zip(self.rolls.chunks(in_a_row)) {
            rows.push(labelled_row(student, rolls));
        }

        if !self.is_variant {
            for row in &mut rows {
                row.remove(0);
            }
        }
        rows
    }

    /// Known headings leave no doubt over a tally.
    fn must_be_read(&self) -> bool {
        let is_tally = matches!(self.shape, SheetShape::TallyDown | SheetShape::TallyAcross);
        let has_known_headings = self.headings.is_some_and(|words| words != UNKNOWN_HEADINGS);
        is_tally && has_known_headings
    }
}

fn count_of(face: u64, rolls: &[u64]) -> u64 {
    rolls.iter().filter(|&&roll| roll == face).count() as u64
}

fn labelled_row(
    label: impl ToString,
    cells: impl IntoIterator<Item = impl ToString>,
) -> Vec<String> {
    let mut row = vec![label.to_string()];
    for cell in cells {
        row.push(cell.to_string());
    }
    row
}

fn transposed(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let mut columns = vec![Vec::new(); rows[0].len()];
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.push(cell.clone());
        }
    }
    columns
}

fn any_shape() -> impl Strategy<Value = SheetShape> {
    const OF_COUNTS: &[SheetShape] = &[
        SheetShape::TallyDown,
        SheetShape::TallyAcross,
        SheetShape::Groups,
    ];
    let of_rolls = (1usize..7).prop_map(|in_a_row| SheetShape::Rolls { in_a_row });
    prop_oneof![select(OF_COUNTS), of_rolls]
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let noise = vec(any::<u8>(), 0..60);
    let jumble = JUMBLE.prop_map(String::into_bytes);
    prop_oneof![noise, jumble]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_tally_in_a_random_shape_comes_back_or_is_refused(
        rolls in vec(1u64..=6, 24..120),
        shape in any_shape(),
        headings in option::of(select(HEADINGS)),
        order_of_faces in Just(FACES.to_vec()).prop_shuffle(),
        is_variant: bool,
        separator in select(SEPARATORS),
        line_ending in select(LINE_ENDINGS),
        title in select(TITLES),
    ) {
        let expected = FACES.map(|face| count_of(face, &rolls));
        let written = WrittenRolls { rolls, shape, headings, order_of_faces, is_variant };

        let lines = written.rows().into_iter().map(|row| row.join(separator));
        let text = format!("{title}{}", joined(lines, line_ending));

        match counts("d6", &text) {
            Ok(found) => prop_assert_eq!(found, expected, "{}", text),
            Err(error) => prop_assert!(!written.must_be_read(), "{}\n{}", text, error),
        }
    }

    #[test]
    fn any_bytes_give_some_rolls_or_a_refusal(
        bytes in any_bytes(),
        notation in select(NOTATIONS),
        layout in option::of(select(LAYOUTS)),
        columns in option::weighted(0.2, "[1-3]"),
    ) {
        let options = Options { layout, columns, ..Options::default() };

        match counts_with(notation, bytes, &options) {
            Ok(counts) => prop_assert!(counts.iter().sum::<u64>() > 0),
            Err(error) => {
                let has_cause_and_cure = error.lines().count() >= 2;
                prop_assert!(has_cause_and_cure);
                prop_assert!(!error.contains('\x1b'));
            }
        }
    }
}
