//! Random sheets: whatever they hold, they are never read wrongly.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::layouts::{WrittenRolls, written_rolls};
use super::{Seen, seen, seen_with};
use crate::testing::seeded;

const SHEETS: u64 = 400;
const NOTATIONS: &[&str] = &["d6", "2d3", "0d6", "4dF"];
const FLAGS: &[&str] = &[
    "",
    "",
    "",
    "--layout tally",
    "--layout groups",
    "--layout strokes",
    "--layout pairs",
    "--layout rolls",
    "--layout digits",
    "--layout dice",
    "--columns 2",
    "--rows 1-2",
    "--direction across",
];

/// The pieces that sheets are made of, in any order.
const JUMBLE: &str =
    "([0-7]|-1|-|9{18}|Total|Count|Face|Red|Max|Two|3\\+|1\\.000|\\|\\||[,,,;: \t\"\n\n]){0,40}";

#[test]
fn rolls_in_an_ordinary_shape_are_read_or_offered_and_never_misread() {
    let mut read = 0;
    for seed in 0..SHEETS {
        let WrittenRolls {
            notation,
            text,
            tally,
        } = written_rolls(seed);

        match seen(&notation, &text) {
            Seen::Read(found) if found == tally => read += 1,
            Seen::Asked(_, offered) if offered.contains(&tally) => {}
            other => {
                panic!("seed {seed}, {notation}:\n{text}\n{tally:?} was rolled, not {other:?}")
            }
        }
    }

    // Asking every time would also never be wrong.
    assert!(10 * read > 8 * SHEETS, "only {read} were read unasked");
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let noise = vec(any::<u8>(), 0..60);
    let jumble = JUMBLE.prop_map(String::into_bytes);
    prop_oneof![1 => noise, 4 => jumble]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_bytes_give_some_rolls_or_a_refusal(
        bytes in any_bytes(),
        notation in select(NOTATIONS),
        flags in select(FLAGS),
    ) {
        match seen_with(notation, &bytes, flags) {
            Seen::Read(counts) => prop_assert!(counts.iter().sum::<u64>() > 0),
            Seen::Asked(_, tallies) => prop_assert!(!tallies.is_empty()),
            Seen::Refused(error) => {
                let has_cause_and_cure = error.lines().count() >= 2;
                prop_assert!(has_cause_and_cure);
                prop_assert!(!error.contains('\x1b'));
            }
        }
    }
}
