//! The examples that end each `--help`, and that the manual page repeats.

pub(super) const OVERVIEW: &str = "\
Examples:
  dicesum                              explore two dice; press ? for the keys
  dicesum 2d6 --compare 1d12           two sets of dice on one chart
  dicesum lesson why-seven             teach a first lesson
  dicesum prob \"3d6 >= 15\"             one exact probability
  dicesum \"4d6: at least one 6\"        an event, with its pictures
  dicesum table 4d6kh3 --format csv    every sum, for a spreadsheet
  dicesum check d6 rolls.csv           is our die fair?

Dice (in double quotes where a shell would change them):
  3d6  d20+5  2d6-d4  4d6kh3 (keep the highest 3)  2d6ro1 (reroll 1s once)
  \"12d6cs>=5\" (count 5s and 6s)  \"d{1,2,2,3}\"  \"d{0:0.7,1:0.3}\" (weights)
  'd6!' (a 6 rolls again and adds)  \"(d4)d6\" (one die says how many)  \"max(d8,d6)\"

Events and values, after a colon:
  doubles  sum is even  first = second  at least one 6  3 of a kind  full house
  not  and  or  given  vs  max  min  median  product  number of 6s  win 10 if 6, else -1
  rolls until 6  sum = 12 at least once in 24 rolls";

pub(super) const TABLE: &str = "\
Examples:
  dicesum table 3d6
  dicesum table \"2d6: difference\"
  dicesum table \"d6: rolls until 6\"
  dicesum table 1000000d6 --from 3499990 --to 3500010
  echo 3 | dicesum table --digits 2";

pub(super) const PROB: &str = "\
Examples:
  dicesum prob \"3d6 >= 15\"
  dicesum prob \"6 <= 2d6 <= 8\"
  dicesum prob \"9d4 > 6d6\"
  dicesum prob \"1000000d6 <= 3495000\"
  dicesum prob \"2d6: sum > 7 given first = 4\"
  dicesum prob \"2d6: doubles vs sum is even\"
  dicesum prob \"2d6: max\"
  dicesum prob \"4d6: at least one 6\" --working --answer 4/6";

pub(super) const TREND: &str = "\
Examples:
  dicesum trend \"23d365: 2 of a kind\" --to 60
  dicesum trend \"2d6: max\" --to 10 --format csv";

pub(super) const WAYS: &str = "\
Example:
  dicesum ways 3d6 9";

pub(super) const STEPS: &str = "\
Example:
  dicesum steps 4";

pub(super) const METHODS: &str = "\
Example:
  dicesum methods 15d6";

pub(super) const ROLL: &str = "\
Example:
  dicesum roll 2d6 --times 1000 --seed 1";

pub(super) const CHECK: &str = "\
Examples:
  dicesum check d6 rolls.xlsx
  dicesum check 2d6 class.csv --layout dice --columns B,C --rows 2-31
  echo 9 11 10 13 11 6 | dicesum check d6 -";

pub(super) const PLOT: &str = "\
Example:
  dicesum plot 2d6 1d12 --output dice.svg";

pub(super) const LESSON: &str = "\
Examples:
  dicesum lesson
  dicesum lesson why-seven
  dicesum lesson why-seven --output worksheet.html
  dicesum lesson my-lesson.toml --output worksheet.md";

pub(super) const PRACTICE: &str = "\
Examples:
  dicesum practice
  dicesum practice bags";

pub(super) const HOMEWORK: &str = "\
Examples:
  dicesum homework --topics two-dice,bags --versions 30 --output hw.html
  dicesum homework --questions 5 --level 1 --seed 7";

pub(super) const COMPLETIONS: &str = "\
Example:
  eval \"$(dicesum completions bash)\"";

pub(super) const MAN: &str = "\
Example:
  dicesum man > dicesum.1 && man ./dicesum.1";
