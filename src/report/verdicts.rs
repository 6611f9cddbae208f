//! How well real rolls fit the dice: each group's, and then the whole class's.

use super::{JsonField, Value};
use crate::dice::Dice;
use crate::distribution::Table;
use crate::experiment::{Effort, Fit, Group, GroupFits, Tally, Test};
use crate::text::counted;

/// The lines for people, and the fields for JSON.
pub(crate) fn of_class(
    table: &Table,
    tally: &Tally,
    groups: &[Group],
    dice: &Dice,
) -> (Vec<String>, Vec<JsonField>) {
    let (of_groups, fit) = (
        GroupFits::of(table, groups),
        Fit::of(table, tally, Effort::Full),
    );

    let mut lines = of_groups.sentences();
    if !groups.is_empty() {
        lines.push(format!(
            "All together: {}.",
            counted(tally.rolls(), "roll", "rolls")
        ));
    }
    lines.extend(fit.sentences(dice));

    let mut fields = figures_of(fit.test());
    fields.push((
        "pooled",
        fit.pooling(dice.printed_noun())
            .map_or(Value::Missing, Value::Text),
    ));
    fields.push(("verdict", Value::Text(fit.verdict(dice))));
    let objects = of_groups.each().map(|(group, test)| {
        let own = [
            ("name", Value::text(&group.name)),
            ("rolls", Value::number(group.tally.rolls())),
        ];
        Value::Object([own.into(), figures_of(test)].concat())
    });
    fields.push(("groups", Value::Several(objects.collect())));
    (lines, fields)
}

fn figures_of(test: Option<&Test>) -> Vec<JsonField> {
    let exact = test.and_then(|it| it.exact);
    let fields = [
        ("chi_square", test.map(|it| float(it.chi_square))),
        ("df", test.map(|it| Value::number(it.df()))),
        ("p_value", test.map(|it| float(it.p_value))),
        ("exact_p_value", exact.map(|it| Value::Number(it.digits()))),
    ];
    fields
        .map(|(name, value)| (name, value.unwrap_or(Value::Missing)))
        .into()
}

/// To 12 significant digits, which hides the noise in the last bits.
fn float(number: f64) -> Value {
    let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    Value::number(serde_json::Value::from(rounded))
}
