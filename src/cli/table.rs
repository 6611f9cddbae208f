//! `table`: every possible sum with its count and probability.

use std::io::{self, BufRead, IsTerminal};

use super::arguments::TableArguments;
use super::console::{Console, remark, remark_on_notation};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::explain::methods::Method;
use crate::input::{self, SizeLimit};
use crate::report::{self, Format};

const NOTATION_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 10,
    cure: "give one set of dice, such as 3d6",
};

pub(super) fn run(console: &mut Console, arguments: &TableArguments) -> Result<()> {
    let dice = match &arguments.dice {
        Some(notation) => notation.parse()?,
        None => dice_from_standard_input()?,
    };

    let format = arguments.output.format;
    let places = arguments.digits.places();
    write(console, &dice, arguments.method, format, places)
}

pub(super) fn write(
    console: &mut Console,
    dice: &Dice,
    method: Method,
    format: Format,
    places: Option<usize>,
) -> Result<()> {
    let progress = console.progress;
    let distribution = method.distribution(dice, progress)?;
    report::distribution::write(console.out, format, dice, &distribution, places, progress)
}

fn dice_from_standard_input() -> Result<Dice> {
    let bytes = if io::stdin().is_terminal() {
        ask_for_a_line()?
    } else {
        input::read_stream(io::stdin().lock(), NOTATION_SIZE)
            .map_err(|error| error.within("standard input"))?
    };
    let text = input::decode(&bytes)?;
    let notation = text.trim();

    // Joined up, "2" and "d6" on two lines would pass for 2d6.
    if notation.contains('\n') {
        let cause = "standard input has more than one line";
        return Err(Error::refused(cause, NOTATION_SIZE.cure));
    }
    remark_on_notation(notation);
    notation.parse()
}

fn ask_for_a_line() -> Result<Vec<u8>> {
    remark("Type the dice, such as 3 or 3d6, and press Enter:");

    let mut line = Vec::new();
    if let Err(error) = io::stdin().lock().read_until(b'\n', &mut line) {
        let cause = format!("cannot read the dice: {error}");
        return Err(Error::file(cause, NOTATION_SIZE.cure));
    }
    Ok(line)
}
