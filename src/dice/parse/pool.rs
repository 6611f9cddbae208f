//! The letter `d`, and the modifiers that follow its faces.

use super::cursor::Cursor;
use super::faces::faces;
use crate::dice::pool::{FaceTest, Keep, Reroll};
use crate::dice::{Device, Explosion, Faces, Pool};
use crate::error::{Error, Result};

const MODIFIERS: [&str; 8] = ["ro", "rr", "min", "kh", "kl", "dh", "dl", "cs"];

pub(super) fn eat_die_letter(cursor: &mut Cursor) -> bool {
    let is_die = cursor.letter_ahead(0) && cursor.at_die_letter();
    cursor.position += usize::from(is_die);
    is_die
}

pub(super) fn at_modifier(cursor: &Cursor) -> bool {
    MODIFIERS.iter().any(|letters| cursor.at(letters)) || at_explosion(cursor)
}

/// `d6!=6` has always meant "not equal".
fn at_explosion(cursor: &Cursor) -> bool {
    cursor.at("!") && !cursor.at("!=")
}

/// The cursor stands behind the die's letter, and their number at `start`.
pub(super) fn pool(cursor: &mut Cursor, count: u64, start: usize) -> Result<Pool> {
    let has_k =
        cursor.behind() == Some('k') && cursor.typed_behind().is_some_and(|it| it.is_ascii());
    let mut pool = Pool::plain(count, faces(cursor, count)?);
    if pool.has_names() && pool.has_decimal_chances() {
        pool.device = Device::Trial;
    }
    if let Faces::Numbered(kept) = pool.faces
        && has_k
        && kept as u64 <= count
    {
        let error = Error::doubtful("the k could stand for a die, or for keeping some");
        let meant = [pool.to_string(), format!("{count}d10!!kh{kept}")];
        return Err(cursor.point_from(start, error.with_replacements(meant)));
    }

    let reroll_start = cursor.position;
    pool.reroll = reroll(cursor, &pool.faces)?;
    pool.check_reroll()
        .map_err(|error| cursor.point_from(reroll_start, error))?;

    if cursor.eat("min") {
        pool.lowest_face = Some(cursor.signed_number("2d6min3")?);
    }

    pool.explosion = explosion(cursor, &pool.faces)?;

    let keep_start = cursor.position;
    pool.keep = keep(cursor)?;
    pool.check_keep()
        .map_err(|error| cursor.point_from(keep_start, error))?;
    pool.check_explosion()
        .map_err(|error| cursor.point_from(start, error))?;
    if pool.keep.is_some() && pool.explosion.is_none() && at_explosion(cursor) {
        let cure = "only a die that explodes before it is kept can be counted";
        return Err(cursor.refuse_here("exploding the dice that are kept is not supported", cure));
    }

    if cursor.eat("cs") {
        pool.success = Some(face_test(cursor, "12d6cs>=5")?);
    }

    refuse_other_modifiers(cursor)?;
    Ok(pool)
}

fn reroll(cursor: &mut Cursor, faces: &Faces) -> Result<Option<Reroll>> {
    let start = cursor.position;
    let once = cursor.eat("ro");
    if !once && !cursor.eat("rr") {
        refuse_lone_r(cursor)?;
        return Ok(None);
    }

    let example = if once { "2d6ro<=2" } else { "d6rr1" };
    let test = face_test(cursor, example)?;

    // A d6 has no face -1, so the minus in `d6ro-1` was meant to subtract.
    let is_subtraction =
        test.comparison.is_none() && test.face < 0 && test.face < faces.die().lowest();
    if is_subtraction {
        return Err(cursor.refuse_from(
            start,
            "the face to reroll is missing before the minus",
            "for example d6ro1-1",
        ));
    }

    Ok(Some(Reroll { once, test }))
}

fn refuse_lone_r(cursor: &mut Cursor) -> Result<()> {
    let start = cursor.position;
    if !cursor.eat("r") {
        return Ok(());
    }

    let test = match face_test(cursor, "") {
        Ok(test) => test.to_string(),
        Err(_) => "1".to_owned(),
    };
    Err(cursor
        .refuse_from(
            start,
            "dice tools disagree on what r means",
            format!("write ro{test} to reroll once, or rr{test} to reroll until it changes"),
        )
        .with_replacements(["ro", "rr"].map(|letters| format!("{letters}{test}"))))
}

/// Its test must touch it, since `d6! >= 5` is a question.
fn explosion(cursor: &mut Cursor, faces: &Faces) -> Result<Option<Explosion>> {
    if !at_explosion(cursor) {
        return Ok(None);
    }
    if cursor.at("!!=") {
        let cure = "write d6!!6 to explode on a 6, or d6! != 6 to ask about the sum";
        let marks = cursor.position..cursor.position + "!!=".len();
        let error = Error::refused("!!= can be read in two ways", cure);
        return Err(cursor.point(error.with_replacements(["!!", "! != "]), marks));
    }
    cursor.eat("!");
    let is_one_die = cursor.eat("!");

    if cursor.at("{") {
        let cause = "braces after an explosion are not supported";
        return Err(cursor.refuse_here(cause, "a die here explodes as often as its faces say"));
    }
    // A d6 has no face -1, so the minus in `d6!-1` subtracts.
    let at_negative_face = cursor.at("-") && cursor.digit_ahead(1) && faces.die().lowest() < 0;
    let at_sign = cursor.peek().is_some_and(|next| "<>≤≥".contains(next));
    let has_test = at_sign || at_negative_face || cursor.digit_ahead(0);
    let test = has_test.then(|| face_test(cursor, "d6!>=5")).transpose()?;
    Ok(Some(Explosion { test, is_one_die }))
}

fn keep(cursor: &mut Cursor) -> Result<Option<Keep>> {
    let drops = cursor.eat("d");
    if !drops && !cursor.eat("k") {
        return Ok(None);
    }

    let highest = if cursor.eat("h") {
        true
    } else if cursor.eat("l") {
        false
    } else {
        // Alone, `k` keeps the highest and `d` drops the lowest.
        !drops
    };

    let number = number_kept(cursor)?;
    let drops_both_ends = drops && cursor.eat(if highest { "dl" } else { "dh" });
    let other_end = if drops_both_ends {
        number_kept(cursor)?
    } else {
        0
    };

    Ok(Some(Keep {
        drops,
        highest,
        number,
        other_end,
    }))
}

fn number_kept(cursor: &mut Cursor) -> Result<u64> {
    let start = cursor.position;
    let number = cursor.saturating_number().unwrap_or(1) as u64;
    cursor.expect_whole(start, "the number of dice kept or dropped", "4d6kh3")?;
    Ok(number)
}

fn face_test(cursor: &mut Cursor, example: &str) -> Result<FaceTest> {
    cursor.skip_spaces();
    let comparison = cursor.comparison()?;
    cursor.skip_spaces();

    // `d6ro+2` must not pass for a test: the plus reads as an addition.
    if comparison.is_none() && cursor.at("+") {
        let cure = format!("for example {example}");
        return Err(cursor.refuse_here("a face was expected", cure));
    }

    let face = cursor.signed_number(example)?;
    Ok(FaceTest { comparison, face })
}

fn refuse_other_modifiers(cursor: &Cursor) -> Result<()> {
    if cursor.at("x") {
        return Err(cursor.refuse_here(
            "x is not a modifier",
            "write 3d6, 3d6*10 to multiply, or 3d6! to explode",
        ));
    }

    if at_modifier(cursor) {
        return Err(cursor.refuse_here(
            "this modifier is repeated or out of order",
            "use each once, in the order reroll, min, explode, keep or drop, count: 5d6ro1!!kh3cs>=5",
        ));
    }

    if cursor.letter_ahead(0) {
        return Err(cursor.refuse_here(
            "this modifier is unknown",
            "use kh, kl, dh, dl, ro, rr, min, ! or cs, as in 4d6kh3",
        ));
    }
    Ok(())
}
