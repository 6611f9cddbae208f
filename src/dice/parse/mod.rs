//! The grammar. Words in capitals stand for any of their spellings in `vocabulary`.
//!
//! ```text
//! entry      = number                                  so many dice
//!            | experiment (sign experiment){0,2}       dice, or dice compared
//!            | experiment ":"? ask                     without the colon, it begins with a test
//! experiment = value (("and" | THEN) value)*
//!            | value THEN (value "if" faces ",")+ (ELSE value)?
//! ask        = phrase (GIVEN event)? | event VERSUS event | awaited BEFORE awaited
//!
//! phrase     = clause ((AND | OR | ",") clause)* repeat?
//! repeat     = (bound? (ONCE | number TIMES))? IN number ROLLS
//! clause     = NOT clause | NEITHER clause (NOR clause)+ | PICKED value | order | pattern
//!            | face ((AND | THEN | ",") face)+ (IN_ORDER | ANY_ORDER)?
//!            | amount (faces | pattern | OF_A_KIND | PAIRS | DIFFERENT) | ALL faces
//!            | MORE faces THAN faces
//!            | A? test (value | ON (value | amount | ALL))?
//!            | value test?
//! order      = INCREASING | DECREASING | ALTERNATING | RUNNING_TOTAL HITS? test
//!            | (NO? number (faces | ALIKE)? | face face+ | face number TIMES) IN_A_ROW
//! awaited    = goal (OR goal)*
//! goal       = event (number TIMES IN_A_ROW?)? | order | REPEAT
//!            | face face+ | (number | ordinal) faces | EVERY_FACE     of one die
//! amount     = NO | SOME | bound? number (OR number | OR_MORE | OR_LESS)?
//! pattern    = DOUBLES number? | ALL_SAME | FULL_HOUSE | STRAIGHT (OF number)? | …
//!            | "(" face ("," face)+ ")" | initial initial+
//! face       = number | name                           `names` finds those beforehand
//! faces      = test | "(" test (OR test)* ")"         with numbers in the place of values
//! test       = IS? NOT? (name (OR name)* | EVEN | PRIME | … | IN "{" numbers "}" | BETWEEN value AND value
//!            | (sign | bound | MULTIPLE | FACTOR)? item ((AND | OR | ",") item)*)
//! item       = value (OR_MORE | OR_LESS | TO value | sign value | (MORE | LESS) THAN value)?
//!            | number "-" number
//!
//! value      = term ((PLUS | MINUS) term)*
//! term       = sign? power ((TIMES | DIVIDED | MOD) sign? power)*
//! power      = atom ("^" atom)?
//! atom       = number | function "(" value ("," value)* ")"
//!            | number? pool | "(" value ")" pool? | number DICE keep?        before the colon
//!            | things
//!            | SUM | fact | NUMBER faces | "(" phrase ")" | UNTIL awaited    after it
//!            | (WIN? value (IF event | FOR_EACH faces) ",")+ (ELSE value)?
//!
//! things     = number? (COIN list? | SPINNER list)
//!            | (number FROM list | number? CARD (FROM number PACKS)?) (PUT_BACK | KEPT_OUT)?
//! pool       = "d" sides reroll? ("min" integer)? explode? keep? ("cs" face-test)?
//! sides      = number | "%" | "F" | list
//! list       = "{" listed ("," listed)* "}"
//! listed     = (integer (".." integer)? | name) (":" weight)? | weight name
//! weight     = decimal ("/" decimal | "%")?
//! reroll     = ("ro" | "rr") face-test
//! explode    = ("!" | "!!") face-test?
//! keep       = ("kh" | "kl" | "k" | "d") number? | (("dh" | "dl") number?){1,2}
//!            | (KEEP | DROP) (HIGHEST | LOWEST) number?
//! face-test  = sign? integer
//! ```
//!
//! Each rule is a method of [`Parser`], which moves past what it reads. Where words have two
//! readings, it asks `doubts` which to take, and the text is read once for each. The usual parser
//! libraries stop at the first reading that fits, and so are not used.

mod atom;
mod awaited;
mod bare;
mod clause;
mod comparing;
mod counting;
mod cursor;
mod doubts;
mod entry;
mod faces;
mod game;
mod links;
mod listed_names;
mod lookahead;
mod mistakes;
mod names;
mod notes;
mod number;
mod order;
mod pairing;
mod pattern;
mod pool;
mod ranks;
mod series;
mod test;
mod things;
mod value;
mod vocabulary;

use cursor::Cursor;
use doubts::{Doubt, Doubts};
pub(crate) use {doubts::Readings, notes::note_on, vocabulary::is_known_word};

use super::{Dice, Expression, MAX_LENGTH};
use crate::error::{Error, Result};
use crate::text::grouped;

/// These keep the recursion well within the stack, here and wherever a tree is walked.
const MAX_DEPTH: usize = 64;
const MAX_PARTS: usize = 100;

/// Every way to read the text. Words that name no dice are about those `at_hand`, and a number alone
/// is that many of them.
pub(crate) fn parse(typed: &str, at_hand: Option<&Dice>) -> Result<Readings> {
    if typed.chars().nth(MAX_LENGTH).is_some() {
        let limit = grouped(MAX_LENGTH);
        return Err(Error::refused(
            format!("the notation passes the limit of {limit} characters"),
            "shorten it: 100d6 stands for d6+d6+..., and d{1..100} for a long list of faces",
        ));
    }
    Readings::of(typed, |doubts| {
        let mut parser = Parser {
            cursor: Cursor::new(typed),
            doubts,
            at_hand,
            dice: None,
            subject: None,
            last_count: None,
            one_die: None,
            follows_one_roll: false,
            is_watching: false,
            comma_ends: false,
            depth: 0,
            parts: 0,
        };
        parser.entry()
    })
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    doubts: &'a mut Doubts,
    at_hand: Option<&'a Dice>,
    /// What the words are about. There are none while those dice are being read.
    dice: Option<Dice>,
    /// The last value that was tested, which a test that names none may also be about.
    subject: Option<Expression>,
    /// Likewise the last `number of` some faces.
    last_count: Option<Expression>,
    /// Where the word `one` stands for a die, as it does before `the other`.
    one_die: Option<usize>,
    /// Whether an earlier clause of the phrase is about one roll. Then so is the next.
    follows_one_roll: bool,
    /// In a wait or a race, whose words can be about all its rolls so far.
    is_watching: bool,
    /// In a game or a call. Elsewhere a comma goes on with a list, as in `2, 3 or 12`.
    comma_ends: bool,
    depth: usize,
    parts: usize,
}

/// Moving about.
impl Parser<'_> {
    fn at(&self, words: &[&str]) -> bool {
        self.cursor.at_any(words)
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        self.cursor.eat_any(words)
    }

    /// Where the next thing starts.
    fn start(&mut self) -> usize {
        self.cursor.next_position()
    }

    /// It moves on only if `rule` finds something.
    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.cursor.position;
        let found = rule(self);
        if found.is_none() {
            self.cursor.position = start;
        }
        found
    }

    /// The same for a rule that can also refuse.
    fn attempt_or_refuse<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.attempt(|parser| rule(parser).transpose()).transpose()
    }

    /// What `rule` says of the text ahead. It does not move.
    fn sees(&mut self, rule: impl FnOnce(&mut Self) -> bool) -> bool {
        let (start, parts) = (self.cursor.position, self.parts);
        let is_seen = rule(self);
        (self.cursor.position, self.parts) = (start, parts);
        is_seen
    }

    /// Which of so many readings to take of what has been read since `start`.
    fn choose(&mut self, doubt: Doubt, readings: usize, start: usize) -> usize {
        let span = self.cursor.trimmed_span_from(start);
        self.doubts.choose(doubt, readings, span)
    }

    fn takes_first(&mut self, doubt: Doubt, start: usize) -> bool {
        self.choose(doubt, 2, start) == 0
    }

    /// Reads what stands in brackets, or in a game.
    fn nested<T>(
        &mut self,
        comma_ends: bool,
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_DEPTH {
            let cause = format!("this passes the limit of {MAX_DEPTH} brackets deep");
            return Err(self.cursor.refuse_here(cause, "remove some"));
        }
        let around = std::mem::replace(&mut self.comma_ends, comma_ends);
        self.depth += 1;
        let found = rule(self);
        self.depth -= 1;
        self.comma_ends = around;
        found
    }

    fn count_a_part(&mut self) -> Result<()> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(self.cursor.refuse_here(
                format!("the question passes the limit of {MAX_PARTS} parts"),
                "shorten it: sum = 2 or 3 or 4 is one part, and so is 2 <= sum <= 4",
            ));
        }
        Ok(())
    }

    /// How many dice the words are about.
    fn dice_count(&self) -> u64 {
        self.dice.as_ref().map_or(0, Dice::count)
    }

    fn is_one_die(&self) -> bool {
        self.dice_count() == 1 && self.dice.as_ref().is_some_and(Dice::has_fixed_dice)
    }

    /// Refuses what has been read since `start`, unless it can be said of the dice.
    fn fitting(&self, start: usize, words: Expression) -> Result<Expression> {
        let lowered = match &self.dice {
            Some(dice) => words.lowered(dice),
            None => words.lowered_alone(),
        };
        let span = self.cursor.trimmed_span_from(start);
        lowered.map_err(|error| self.cursor.point(error, span))?;
        Ok(words)
    }
}
