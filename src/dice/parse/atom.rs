//! What arithmetic is done with: dice before the colon, and facts about them after it.

use super::Parser;
use super::pool::{eat_die_letter, pool};
use super::test::Tested;
use super::vocabulary::*;
use crate::dice::facts::{Extreme, LongestRun, NAMED, NumberOf, OneDie, Product};
use crate::dice::{Expression, Faces, Function, Idiom, Keep, MAX_SUM, Pool};
use crate::error::{Error, Result};
use crate::text::ORDINALS;

const MOST_PLACES_SEARCHED: u64 = 10_000;

pub(super) const EXAMPLES: &str = "for example 3d6, d20 or 2d6+1";

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Result<Expression> {
        match self.call()? {
            Some(call) => Ok(call),
            None if self.dice.is_some() => self.atom_of_words(),
            None => self.atom_of_dice(),
        }
    }
}

/// Before the colon.
impl Parser<'_> {
    fn atom_of_dice(&mut self) -> Result<Expression> {
        let start = self.start();
        if self.eat(&["("]) {
            return self.bracket_of_dice(start);
        }
        // `sum > d12` sets the dice at hand against others.
        if let Some(dice) = self.at_hand.filter(|_| self.eat(&["sum"])) {
            return Ok(dice.notation.typed.clone());
        }

        let pool = match self.things()?.or_else(|| self.attempt(Self::dice_in_words)) {
            Some(pool) => pool,
            None if self.cursor.at_die_letter() => {
                let count = self.cursor.saturating_number().unwrap_or(1) as u64;
                self.cursor
                    .expect_whole(start, "the number of dice", "2d6 or 3d6")?;
                self.cursor.skip_spaces();
                eat_die_letter(&mut self.cursor);
                pool(&mut self.cursor, count, start)?
            }
            None if self.at_number() && !self.cursor.letter_ahead(0) => {
                return self.number().map(Expression::Number);
            }
            None => {
                return Err(self
                    .cursor
                    .refuse_here("dice or a number were expected", EXAMPLES));
            }
        };
        self.kept_in_words(pool).map(Expression::Pool)
    }

    /// The cursor stands behind the opening bracket, which is at `start`.
    fn bracket_of_dice(&mut self, start: usize) -> Result<Expression> {
        let inner = self.nested(false, Self::value)?;
        self.close_bracket(start)?;
        if !eat_die_letter(&mut self.cursor) {
            return Ok(inner);
        }
        let most_dice = self.dice_of(inner.clone(), start)?.thrown().sum.high;
        let most_dice = most_dice.clamp(1.0, MAX_SUM as f64) as u64;
        let pool = pool(&mut self.cursor, most_dice, start)?;
        // Any number that is enough to keep from will do, since lowering puts in the real one.
        Ok(Expression::RolledCount(
            Box::new(inner),
            pool.with_count(MAX_SUM as u64),
        ))
    }

    /// `2 dice`, `a fair die`, `two eight-sided dice`.
    pub(super) fn dice_in_words(&mut self) -> Option<Pool> {
        let count = if self.eat(A)
            || self.at(&["die"]) && self.dice.is_none() && self.cursor.position > 0
        {
            1
        } else {
            self.any_whole_number()?
        };
        self.eat(FAIR);
        let sides = self.attempt(|parser| {
            let sides = parser.any_whole_number()?;
            (sides > 0 && parser.eat(SIDED)).then_some(Faces::Numbered(sides))
        });
        let usual = Some(self.usual_pool(1)).filter(Pool::is_a_numbered_die);
        let faces = sides
            .or(usual.map(|it| it.faces))
            .unwrap_or(Faces::Numbered(6));
        (count >= 0 && self.eat(DIE)).then(|| Pool::plain(count as u64, faces))
    }

    /// So many of the first dice at hand, with no modifiers.
    pub(super) fn usual_pool(&self, count: u64) -> Pool {
        let typed = self.at_hand.map(|dice| dice.notation.typed.pools());
        match typed.unwrap_or_default().into_iter().next() {
            Some((
                _,
                Pool {
                    device,
                    faces,
                    stays_out,
                    ..
                },
            )) => Pool {
                stays_out,
                ..Pool::of(count, device, faces)
            },
            None => Pool::plain(count, Faces::Numbered(6)),
        }
    }

    /// With any `drop lowest` or `keep the highest 3` that follows.
    fn kept_in_words(&mut self, mut pool: Pool) -> Result<Pool> {
        let start = self.start();
        let keep = self.attempt(|parser| {
            parser.eat(&[","]);
            let drops = parser.cursor.eat_one_of(&[(KEEP, false), (DROP, true)])?;
            parser.eat(THE);
            let in_front = parser.any_whole_number();
            let highest = parser
                .cursor
                .eat_one_of(&[(HIGHEST, true), (LOWEST, false)])?;
            let number = in_front.or_else(|| parser.any_whole_number()).unwrap_or(1);
            parser.eat(DIE);
            Some(Keep {
                drops,
                ..Keep::only(number.try_into().ok()?, highest)
            })
        });
        if keep.is_some() && (pool.keep.is_some() || pool.success.is_some()) {
            let cause = "these dice are kept or counted already";
            return Err(self
                .cursor
                .refuse_from(start, cause, "write it all like 5d6dh1dl1cs>=5"));
        }
        pool.keep = keep.or(pool.keep);
        pool.check()
            .map_err(|error| self.cursor.point_from(start, error))?;
        Ok(pool)
    }
}

/// After the colon.
impl Parser<'_> {
    fn atom_of_words(&mut self) -> Result<Expression> {
        self.count_a_part()?;
        let start = self.start();
        if self.eat(&["("]) {
            let inner = self.nested(false, Self::phrase)?;
            self.close_bracket(start)?;
            return Ok(inner);
        }
        if self.eat(TWICE) {
            let once = self.nested(self.comma_ends, |it| it.not_an_event(Self::power))?;
            return Ok(Expression::apply(
                Function::Multiply,
                [Expression::whole(2), once],
            ));
        }
        self.eat(THE);
        self.eat(MONEY);
        if self.at_number() {
            return self.number_alone();
        }
        if self.at(WIN) || self.at(LOSE) {
            return self.nested(true, Self::game);
        }
        if self.eat(UNTIL) {
            return self.nested(self.comma_ends, |it| it.wait(start));
        }
        let fact = self.fact()?;
        self.fitting(start, fact)
    }

    fn number_alone(&mut self) -> Result<Expression> {
        let start = self.start();
        let number = self.number()?;
        if self.follows_plural() && !self.at_repeat() {
            let cause = format!("this does not say how many {number}s");
            let meant = ["at least one", "all", "number of"].map(|it| format!("{it} {number}s"));
            let error = Error::refused(cause, "say how many").with_replacements(meant);
            return Err(self
                .cursor
                .point(error, self.cursor.trimmed_span_from(start)));
        }
        Ok(Expression::Number(number))
    }

    /// The sum, an idiom or a fact, if its name comes next.
    pub(super) fn name(&mut self) -> Option<Expression> {
        let game = self.at_hand.filter(|dice| dice.is_game());
        if let Some(game) = game.filter(|_| self.eat(WINNINGS)) {
            return Some(game.charted_value());
        }
        let facts = NAMED.iter().map(|it| (it.names(), it));
        if let Some(fact) = self.cursor.eat_one_of(&Vec::from_iter(facts)) {
            return Some(Expression::Fact(fact.clone()));
        }
        let idiom = self.cursor.eat_one_of(&VALUE_IDIOMS).map(Expression::Idiom);
        idiom.or_else(|| self.eat(SUM).then_some(Expression::Sum))
    }

    /// Which die comes next, counted from 1.
    pub(super) fn place(&mut self) -> Option<i64> {
        let start = self.start();
        let ordinal = (1..).zip(ORDINALS).find(|(_, word)| self.eat(&[word]));
        if let Some((place, _)) = ordinal {
            return Some(self.among_its_kind(place, self.cursor.position));
        }
        let last = |it: &mut Self| it.eat(LAST).then(|| it.dice_count() as i64);
        let numbered = |it: &mut Self| {
            let place = it.eat(NUMBERED).then(|| it.any_whole_number())??;
            // Later places are printed so, whatever is at them.
            Some(if place > 3 {
                place
            } else {
                it.among_its_kind(place, start)
            })
        };
        self.paired_place()
            .or_else(|| last(self))
            .or_else(|| self.attempt(numbered))
    }

    /// Beside a coin, the second *die* is the third draw. Any such noun stands at `noun`.
    fn among_its_kind(&mut self, place: i64, noun: usize) -> i64 {
        let end = std::mem::replace(&mut self.cursor.position, noun);
        let places = self.places_of_a_kind();
        self.cursor.position = end;
        let own = usize::try_from(place - 1)
            .ok()
            .and_then(|it| places.get(it));
        match own {
            Some(own) => *own as i64 + 1,
            None if places.is_empty() || place < 1 => place,
            None => self.dice_count() as i64 + place - places.len() as i64,
        }
    }

    /// Those of the things that the next noun names, if there are other things too.
    fn places_of_a_kind(&mut self) -> Vec<u64> {
        let (Some(device), Some(dice)) = (self.cursor.eat_one_of(&NOUNS), &self.dice) else {
            return Vec::new();
        };
        let is_mixed = dice.pools().iter().any(|it| it.1.device != device);
        let is_of_it = |at: &u64| dice.pools_at(*at).all(|it| it.device == device);
        let places = 0..dice.count().min(MOST_PLACES_SEARCHED) * u64::from(is_mixed);
        places.filter(is_of_it).collect()
    }

    fn fact(&mut self) -> Result<Expression> {
        let start = self.start();
        if let Some(name) = self.name() {
            return self.after_name(name, start);
        }
        if let Some(place) = self.place() {
            let is_fixed = self
                .dice
                .as_ref()
                .is_some_and(|it| it.thrown().dice.len() == 1.0);
            if place < 1 || !is_fixed && self.cursor.text_from(start).starts_with("last") {
                let cause = if place < 1 {
                    "dice are numbered from 1"
                } else {
                    "the number of these dice varies, so none is always the last"
                };
                return Err(self
                    .cursor
                    .refuse_from(start, cause, "write die 1, or first"));
            }
            self.eat_noun();
            return Ok(Expression::fact(OneDie(place as u64 - 1)));
        }
        let the_only_one = |it: &mut Self| match it.places_of_a_kind()[..] {
            [only] if it.at_test() => Some(Expression::fact(OneDie(only))),
            _ => None,
        };
        if let Some(die) = self.attempt(the_only_one) {
            return Ok(die);
        }
        // With one die, "the number is even" counts nothing.
        let is_the_roll = |it: &mut Self| (it.eat_noun() && it.at(IS)).then_some(());
        if self.is_one_die() && self.attempt(is_the_roll).is_some() {
            return Ok(Expression::Sum);
        }
        if self.eat(NUMBER) {
            self.eat_words_for_dice();
            return Ok(Expression::fact(NumberOf(
                self.faces(Tested::FacesToCount)?,
            )));
        }
        Err(self.unexpected(
            "an event or a value was expected",
            "for example doubles, sum > 7, at least one 6, or max",
        ))
    }

    /// As in "the first die" and "the highest number rolled".
    pub(super) fn eat_noun(&mut self) -> bool {
        // Cards of one colour are not alike, as balls are.
        (self.eat(DICE) || !self.has_cards() && self.eat(COLOUR)) | self.eat(THROW)
    }

    pub(super) fn has_cards(&self) -> bool {
        self.dice.iter().any(|it| it.names().pack.is_some())
    }

    /// As in "the sum of the two dice", or "the sum of first and second".
    fn after_name(&mut self, name: Expression, start: usize) -> Result<Expression> {
        self.check_is_not_a_keep(&name, start)?;
        if name.as_fact::<LongestRun>().is_some() && self.eat(OF) {
            let faces = self.faces(Tested::FacesToCount)?;
            return Ok(Expression::fact(LongestRun::of(Some(faces))));
        }
        self.eat_noun();
        let has_link = |it: &mut Self| it.eat(OF) || it.eat(BETWEEN);
        self.attempt(|parser| {
            has_link(parser).then(|| (parser.eat(THE), parser.eat(ALL)))?;
            parser.eat_number_of_dice();
            (parser.eat_noun() || parser.eat(ROLLS)).then_some(())
        });

        let function = match (&name, name.as_fact::<Extreme>(), name.as_fact::<Product>()) {
            (Expression::Sum | Expression::Idiom(Idiom::Difference), ..) => Function::Add,
            (_, Some(extreme), _) => extreme.function(),
            (_, _, Some(_)) => Function::Multiply,
            _ => return Ok(name),
        };
        let dice = self.attempt(|parser| {
            let mut dice = Vec::new();
            while if dice.is_empty() {
                has_link(parser)
            } else {
                dice.len() < 2 && parser.eat(AND)
            } {
                parser.eat(THE);
                dice.push(Expression::fact(OneDie(
                    u64::try_from(parser.place()? - 1).ok()?,
                )));
                parser.eat_noun();
            }
            <[Expression; 2]>::try_from(dice)
                .ok()
                .filter(|_| !parser.at(AND))
        });
        Ok(match (dice, name) {
            (Some([one, other]), Expression::Idiom(_)) => {
                Expression::apply(Function::Abs, [one.minus(other)])
            }
            (Some(both), _) => Expression::apply(function, both),
            (None, name) => name,
        })
    }

    /// Moves past a number, if it is that of all the dice.
    pub(super) fn eat_number_of_dice(&mut self) {
        let count = self.dice_count() as i64;
        self.attempt(|it| {
            let is_count = it.any_whole_number()? == count;
            let followers = [DICE, ROLLS, ARE, ALIKE, DIFFERENT];
            (is_count && followers.iter().any(|words| it.at(words))).then_some(())
        });
    }

    /// `highest 3` may ask for the highest three dice.
    fn check_is_not_a_keep(&mut self, name: &Expression, start: usize) -> Result<()> {
        let (Some(extreme), Some(dice)) = (name.as_fact::<Extreme>(), self.dice.clone()) else {
            return Ok(());
        };
        let place = self.start();
        let number = self.any_whole_number();
        let Some(number) = number.filter(|it| (1..=dice.count() as i64).contains(it)) else {
            self.cursor.position = place;
            return Ok(());
        };
        let end = if *extreme == Extreme::Highest {
            "kh"
        } else {
            "kl"
        };
        self.eat(DIE);
        let keeping = format!("{dice}{end}{number}: sum {}", self.cursor.rest_as_text());
        let equal = self.cursor.rewritten(place..place, " = ");
        let error = Error::doubtful("this could keep so many dice, or ask for that face");
        Err(self
            .cursor
            .point_from(start, error)
            .with_drafts([keeping, equal]))
    }
}
