use super::*;
use crate::text::joined;

fn board(question: &str) -> String {
    let working = Working::of(&question.parse().unwrap(), &Progress::default()).unwrap();
    let line = |it: &WorkingLine| {
        format!(
            "{} {}",
            it.lead(),
            it.worked(Signs::Typed).unwrap_or_default()
        )
    };
    let lines = working.map_or(NO_SHORT_WAY.into(), |it| {
        joined(
            it.lines.iter().map(|it| line(it).trim_end().to_owned()),
            "\n",
        )
    });
    format!("{question}\n{lines}\n")
}

#[test]
fn each_method_is_chosen_where_a_teacher_would_choose_it() {
    let questions = [
        "2d6 = 7",
        "3d6 = 10",
        "2d6: first > second",
        "4d6: at least one 6",
        "23d365: 2 of a kind",
        "2 from {3 red, 2 blue}: one red and one blue",
        "card: ace or spade",
        "2d6: sum >= 10 given at least one 6",
        "2 cards: second is an ace given first is an ace",
        "d{ill:1%,well:99%} then d{pos:90%,neg:10%} if ill, else d{pos:5%,neg:95%}: ill given pos",
        "5d6: exactly two 6s",
        "2d6: doubles at most once in 5 rolls",
        "6 from {6 mine, 43 others}: exactly 3 mine",
        "5 cards: full house",
        "5 cards: all same suit",
        "52 cards: card 20 is a king",
        "d6: (rolls until 6) = 3",
        "2d6: 6 before 7",
        "d6: win 10 if 6, else -1",
        "10 coins",
        "d6: rolls until 6",
        "2d6: sum = 7 vs first = 4",
        "1000d6: at least one 6",
        "pick(d4,d6): picked d6 given sum = 3",
        "d6: rolls until two 6s",
        "4 coins: all heads given at least one head",
        "d6+10 > 13",
        "2 spinners{1,1,2,3}: sum = 4",
        "3d6cs>=5",
        "30d6 > 110",
    ];
    insta::assert_snapshot!(joined(questions.map(board), "\n"));
}

/// A method that came to another answer than the engine would fail an assertion.
#[test]
fn no_method_goes_wrong_on_any_mix_of_dice_and_events() {
    let numbered = [
        "d6",
        "2d4",
        "3d{1,2,2,5}",
        "d4+d6",
        "3 from {1,1,2,3,4}",
        "4d3kh2",
        "2d{1:0.2,2:0.3,4:0.5}",
        "2d4ro1",
        "d6-1",
        "3d4cs>=3",
        "d3!",
        "pick(d4,d6)",
        "(d2)d3",
    ];
    let of_numbers = [
        "sum > 4",
        "sum is even",
        "at least one 1",
        "exactly two 2s",
        "max = 2",
        "all same",
        "all different",
        "first = 2",
        "2 of a kind",
        "increasing",
        "average >= 2",
        "average is even",
    ];
    let named = [
        "3 coins",
        "2 from {3 red, 2 blue, 1 white}",
        "3 from {2 red, 3 blue} with replacement",
        "3 cards",
        "coin then 1 from {1 red, 2 blue} if heads, else 1 from {3 red, 1 blue}",
    ];
    let of_names = [
        "at least one red",
        "exactly one heads",
        "first is red",
        "second is red",
        "all same",
        "exactly one pair",
        "no aces",
        "all red",
    ];

    let mut solved = 0;
    for (all_dice, events) in [(&numbered[..], &of_numbers[..]), (&named, &of_names)] {
        for (dice, (index, a)) in all_dice
            .iter()
            .flat_map(|dice| events.iter().enumerate().map(move |it| (dice, it)))
        {
            let b = events[(index + 3) % events.len()];
            let forms = [
                a.to_string(),
                format!("not ({a})"),
                format!("({a}) or ({b})"),
                format!("({a}) and ({b})"),
                format!("({a}) given ({b})"),
                format!("({a}) vs ({b})"),
                format!("({a}) at least twice in 4 rolls"),
                format!("(rolls until {a}) <= 3"),
                format!("rolls until {a}"),
                format!("({a}) before ({b})"),
                format!("win 3 if {a}, else -1.50"),
            ];
            let entries = forms.iter().flat_map(|it| format!("{dice}: {it}").parse());
            solved += entries
                .filter(|it| matches!(Working::of(it, &Progress::default()), Ok(Some(_))))
                .count();
        }
    }
    assert!(solved > 500, "{solved}");
}
