use proptest::prelude::*;

use crate::dice::{Entry, Link, Target};
use crate::distribution::{FourCounts, Summary};
use crate::error::Result;
use crate::progress::Progress;
use crate::testing::seeded;

/// Does all that the explorer would do with the text.
fn run(text: &str) -> Result<()> {
    let (entry, progress) = (text.parse::<Entry>()?, Progress::default());
    if let Entry::Question(question) = &entry {
        match &question.target {
            Target::Events(events) if events.link == Link::Versus => {
                FourCounts::of(&question.dice, events, &progress).map(drop)?
            }
            _ => question.answer_or_estimate(&progress).map(drop)?,
        }
    }
    Summary::compute(entry.dice(), &progress).map(drop)
}

/// Dice and phrases, of which many are doubtful or misspelt.
fn loose_wording() -> impl Strategy<Value = String> {
    const DICE: &str = r"d6|2d6|3d4|5d3|d4\+d6|3k2|d\{1:0\.6\}|d6r1|d4\+d6k1|d6/2|2d4 d4";
    const CLAUSE: &str = "(not )?(a [1-4]|(one|two|exactly 3) ([1-4]s?|are even|of a kind|pairs?)\
        |[1-4](,| and |-| or )[1-4]|(first|sum|max|sun) (is odd|[<=] [1-4]( or 2|-[1-4])?)\
        |even|prime|dubles|a pair|between 2 and 4|highest 2|snake eyes)";
    let pattern = format!(
        "({DICE}): (rolls until )?{CLAUSE}(( and | or |, | given ){CLAUSE}){{0,2}}( in 3 rolls)?"
    );
    prop::string::string_regex(&pattern).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_offer_has_one_reading_and_an_answer(text in loose_wording()) {
        let offers = text.parse::<Entry>().err().map(|it| it.offers().to_vec());
        for offer in offers.into_iter().flatten() {
            prop_assert_eq!(run(&offer.question), Ok(()), "{}", offer.question);
        }
    }
}

#[test]
fn what_passes_a_limit_gets_an_offer_that_does_not() {
    for text in [
        "100d6: product",
        "1000000d6: sum is even",
        "1000000d6: max = 6",
        "d6: 6 in 99000000 rolls",
        "99000000d6 > 2d6",
        "100000d100kh50000",
    ] {
        let error = text.parse::<Entry>().unwrap_err();
        let offer = &error.offers()[0].question;
        assert!(offer.parse::<Entry>().is_ok(), "{text}: {offer}");
    }
}
