//! `table` and `prob`.

use std::io::IsTerminal;

use super::Console;
use super::arguments::TextOrJson;
use crate::dice::{Dice, Question};
use crate::error::{Error, Result};
use crate::explain::methods::Method;
use crate::input::{self, SizeLimit};
use crate::number::digits::{fixed, machine};
use crate::report::{self, Format, Value};

const NOTATION_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 10,
    cure: "give one set of dice, such as 3d6",
};

pub(super) fn dice_from_standard_input() -> Result<Dice> {
    let stdin = std::io::stdin();
    let mut bytes = Vec::new();
    if stdin.is_terminal() {
        super::remark("Type the dice, such as 3 or 3d6, and press Enter:");
        std::io::BufRead::read_until(&mut stdin.lock(), b'\n', &mut bytes).map_err(|error| {
            Error::file(format!("cannot read the dice: {error}"), NOTATION_SIZE.cure)
        })?;
    } else {
        bytes = input::read_stream(stdin.lock(), NOTATION_SIZE)
            .map_err(|error| error.within("standard input"))?;
    }
    let text = input::decode(&bytes)?;
    // Joined up, "2" and "d6" on two lines would pass for 2d6.
    if text.trim().contains('\n') {
        return Err(Error::refused(
            "standard input has more than one line",
            NOTATION_SIZE.cure,
        ));
    }
    text.trim().parse()
}

pub(super) fn table(
    console: &mut Console,
    dice: &Dice,
    method: Method,
    format: Format,
    places: Option<usize>,
) -> Result<()> {
    let distribution = method.distribution(dice, console.progress)?;
    report::distribution::write(
        console.out,
        format,
        dice,
        &distribution,
        places,
        console.progress,
    )
}

pub(super) fn prob(
    console: &mut Console,
    question: &Question,
    format: TextOrJson,
    places: Option<usize>,
) -> Result<()> {
    let chance = question.answer(console.progress)?;
    let (count, total) = (chance.count(), chance.total());
    if format == TextOrJson::Text {
        let decimal = places
            .map(|places| format!(" ({})", fixed(count, total, places)))
            .unwrap_or_default();
        return console.line(format_args!(
            "P({question}) = {chance} {}{decimal}",
            chance.signed_percent()
        ));
    }
    let fields = [
        ("question", Value::text(question)),
        ("count", Value::text(count)),
        ("total", Value::text(total)),
        ("fraction", Value::text(&chance)),
        ("probability", Value::Number(machine(count, total, places))),
    ];
    report::write_object(console.out, &fields).map_err(Error::output)
}
