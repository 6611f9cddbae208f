//! Coins, spinners, bags and cards, and experiments in stages.

use super::Parser;
use super::faces::listed_faces;
use super::test::Tested;
use super::vocabulary::*;
use crate::dice::{Device, Expression, Faces, Function, MAX_FACES_LOOKED_AT, NumberTest, Pool};
use crate::error::{Error, Result};

const STAGES_EXAMPLE: &str = "for example coin then d4 if heads, else d6";
const MAX_PACKS: i64 = 1_000_000;

impl Parser<'_> {
    /// So many of what comes next. `None`, and no move, if it is dice or nothing of the kind.
    fn device(&mut self) -> Option<(u64, Device)> {
        self.attempt(|parser| {
            let count = parser.any_whole_number();
            if count.is_none() {
                parser.eat(A);
            }
            parser.eat(FAIR);
            let devices = [
                (COIN, Device::Coin),
                (SPINNER, Device::Spinner),
                (CARD, Device::Cards),
            ];
            let device = parser.cursor.eat_one_of(&devices).or_else(|| {
                parser.eat(THINGS);
                let is_drawn = parser.eat(FROM) || count.is_none();
                parser.eat(BAG);
                (is_drawn && parser.at(&["{"])).then_some(Device::Bag)
            })?;
            Some((count.unwrap_or(1).try_into().ok()?, device))
        })
    }

    /// Whether such things are named, and not only spoken of as in "two coins are heads".
    pub(super) fn at_things(&mut self) -> bool {
        self.sees(|it| {
            let followers = [
                &["{", "+", "<", ">", "="],
                AND,
                THEN,
                FROM,
                PUT_BACK,
                KEPT_OUT,
            ];
            it.device().is_some()
                && (it.cursor.at_end() || followers.iter().any(|next| it.at(next)))
        })
    }

    /// `3 coins`, `spinner{red:2,blue:1} twice`, `2 from {1..6}`, `5 cards with replacement`.
    pub(super) fn things(&mut self) -> Result<Option<Pool>> {
        let start = self.start();
        let Some((count, device)) = self.device() else {
            return Ok(None);
        };
        let list = self.start();
        let faces = match device {
            Device::Cards => Faces::of_cards(self.packs()?),
            _ if self.cursor.eat("{") => listed_faces(&mut self.cursor, list, device)?,
            Device::Coin => Faces::of_a_coin(),
            _ => {
                let cure = "list them, as in spinner{red:2,blue:1} or spinner{1..8}";
                return Err(self.cursor.refuse_from(
                    start,
                    "the spinner's parts are missing",
                    cure,
                ));
            }
        };

        let again = self.attempt(|it| {
            it.eat(THROW);
            let times = |it: &mut Self| it.any_whole_number().filter(|_| it.eat(OCCASIONS));
            it.eat(TWICE)
                .then_some(2)
                .or_else(|| times(it))
                .filter(|_| count == 1)
        });
        let mut pool = Pool::of(again.map_or(count, |it| it as u64), device, faces);
        let said = self.attempt(|it| {
            it.eat(&[","]);
            it.cursor.eat_one_of(&[(PUT_BACK, false), (KEPT_OUT, true)])
        });
        if said.is_some() && !device.is_drawn_from() {
            let cause = "only what is drawn from a bag or a pack can be put back or kept out";
            return Err(self
                .cursor
                .refuse_from(start, cause, "for example 2 from {1..6}"));
        }
        pool.stays_out = said.unwrap_or(pool.stays_out);
        let span = self.cursor.trimmed_span_from(start);
        pool.check()
            .map_err(|error| self.cursor.point(error, span))?;
        Ok(Some(pool))
    }

    /// How many a `from 8 packs` names. Without it there is one.
    fn packs(&mut self) -> Result<u64> {
        let start = self.start();
        let packs = self.attempt(|parser| {
            parser.eat(FROM).then_some(())?;
            let packs = if parser.eat(A) {
                1
            } else {
                parser.any_whole_number()?
            };
            parser.eat(FAIR);
            parser.eat(PACKS).then_some(packs)
        });
        match packs.unwrap_or(1) {
            packs @ 1..=MAX_PACKS => Ok(packs as u64),
            _ => Err(self.cursor.refuse_from(
                start,
                "there can be from one pack to a million",
                "for example 8 packs",
            )),
        }
    }

    /// All that stands before the colon, or on one side of a comparison.
    pub(super) fn experiment(&mut self) -> Result<Expression> {
        let start = self.start();
        let mut parts = vec![self.value()?];
        loop {
            let is_of_dice = parts[0]
                .pools_in_view()
                .iter()
                .all(|it| it.is_a_numbered_die());
            let is_then = self.attempt(|parser| {
                parser.eat(&[","]);
                let is_then = parser
                    .cursor
                    .eat_one_of(&[(THEN, true), (&["and"], false)])?;
                let at_things = parser.sees(|it| it.device().is_some());
                let at_dice =
                    parser.cursor.at_dice() || parser.sees(|it| it.dice_in_words().is_some());
                (at_things || at_dice && !is_of_dice || is_then).then_some(is_then)
            });
            let Some(is_then) = is_then else {
                return Ok(Expression::joined(Function::Add, parts));
            };
            let before = self.cursor.trimmed_span_from(start);
            self.count_a_part()?;
            parts.push(self.value()?);
            if is_then && self.at(&["if"]) {
                return self
                    .branches(parts)
                    .map_err(|error| self.cursor.point(error, before));
            }
        }
    }

    /// The cursor stands at the first `if`, behind the first stage and its first branch.
    fn branches(&mut self, mut stages: Vec<Expression>) -> Result<Expression> {
        let first = match &stages[..] {
            [Expression::Pool(pool), _] if pool.count == 1 && !pool.has_modifiers() => {
                self.dice_of(stages[0].clone(), 0)?
            }
            _ => {
                return Err(Error::refused(
                    "what an if looks at must be one plain draw",
                    STAGES_EXAMPLE,
                ));
            }
        };
        let mut tests = Vec::new();
        while self.eat(&["if"]) {
            self.count_a_part()?;
            let end = self.cursor.find(&[",", ":", "else", "otherwise"]);
            self.mark_names(&first, end);
            self.dice = Some(first.clone());
            let test = self.nested(true, |it| it.faces(Tested::Faces));
            self.dice = None;
            tests.push(test?);

            let has_comma = self.eat(&[",", ";"]);
            let is_last = self.eat(ELSE);
            if !is_last && !has_comma {
                break;
            }
            stages.push(self.value()?);
            if is_last {
                return Ok(Expression::Apply(Function::Then(tests), stages));
            }
        }

        // With no else, the last test must cover all that is left.
        let any = first
            .names()
            .in_codes(&NumberTest::any(tests.clone()), false)?;
        let die = first.pools()[0].1.settled_die();
        if stages.len() != tests.len() + 1
            || die.face_count() > MAX_FACES_LOOKED_AT
            || die.faces().any(|it| !any.holds_for(it.0))
        {
            return Err(Error::refused(
                "this does not say what follows every result",
                STAGES_EXAMPLE,
            ));
        }
        tests.pop();
        Ok(Expression::Apply(Function::Then(tests), stages))
    }
}
