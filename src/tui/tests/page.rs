//! The web page's loop, with the test in the place of the browser. `web/tests/` has a real one.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::tui::Page;

#[derive(Clone, Default, Serialize)]
struct Storage {
    own: Option<String>,
    shared: Vec<String>,
}

struct Browser {
    page: Page,
    storage: Storage,
    downloads: BTreeMap<String, String>,
    screen: String,
}

impl Browser {
    fn open(link: &str, storage: Storage) -> Self {
        let mut browser = Self {
            page: Page::open(1, link, &json!(storage).to_string()),
            storage,
            downloads: BTreeMap::new(),
            screen: String::new(),
        };
        browser.send(json!({"size": [100, 30]}));
        browser
    }

    fn on(link: &str) -> Self {
        Self::open(link, Storage::default())
    }

    fn reloaded(&self) -> Self {
        Self::open("d6&view=roll", self.storage.clone())
    }

    fn new_tab(&self) -> Self {
        Self::open(
            "d6&view=roll",
            Storage {
                own: None,
                ..self.storage.clone()
            },
        )
    }

    fn send(&mut self, message: Value) -> &mut Self {
        self.page.receive(&message.to_string());
        self.finish_work()
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.send(json!({"key": match key {
                '⏎' => json!("Enter"),
                '⎋' => json!("Esc"),
                _ => json!({"Char": key}),
            }}));
        }
        self
    }

    fn drop_file(&mut self, name: &str, text: &str) -> &mut Self {
        self.page.receive_file(name, text.into());
        self.finish_work()
    }

    fn finish_work(&mut self) -> &mut Self {
        let all = |list: &Value| list.as_array().unwrap().clone();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        loop {
            let frame: Value = serde_json::from_str(&self.page.frame()).unwrap();
            if let change @ Value::Object(_) = &frame["storage"] {
                let Storage { own, shared } = &mut self.storage;
                *own = Some(text(&change["own"]));
                let added = all(&change["added"]).into_iter().map(|it| text(&it));
                shared.extend(Vec::from_iter(added.filter(|it| !shared.contains(it))));
                shared.retain(|it| !all(&change["removed"]).contains(&json!(it)));
            }
            let downloads = all(&frame["downloads"]).into_iter();
            self.downloads
                .extend(downloads.map(|it| (text(&it["name"]), text(&it["text"]))));
            let runs = all(&frame["picture"]["rows"])
                .into_iter()
                .flat_map(|row| all(&row));
            self.screen = runs.map(|run| text(&run["text"])).collect();

            if self.page.work() != Some(0.0) && frame["is_busy"] == false {
                return self;
            }
        }
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.screen.contains(text),
            "no \"{text}\" in\n{}",
            self.screen
        );
        self
    }
}

const TALLY: &str = "t9 11 10 13 11 6⏎";

#[test]
fn a_reload_keeps_tallies_drafts_and_what_can_be_brought_back() {
    let mut first = Browser::on("d6");
    first.press(TALLY).press("s⏎lt1 2");
    assert!(first.downloads["dicesum-1d6-tally.csv"].contains("\n4,13,"));

    let mut second = first.reloaded();
    second
        .shows("Real rolls: 60")
        .press("lt")
        .shows("tally: 1 2");
    let mut third = second.press("⎋hcy").reloaded();
    third
        .shows("No rolls yet")
        .press("u")
        .shows("Real rolls: 60");
    assert_eq!(third.storage.shared.len(), 2);
    third.press("lt").shows("tally: 1 2");
}

#[test]
fn a_new_tab_offers_each_tally_that_nobody_has_cleared() {
    let mut second = Browser::on("d6").press(TALLY).new_tab();
    second
        .shows("No rolls yet")
        .shows("you left your tally of 60 rolls");
    let mut third = second.press("t9 9 9 9 9 9⏎").new_tab();
    third
        .press("u")
        .shows("Real rolls: 54")
        .press("u")
        .shows("Real rolls: 60");
    assert_eq!(third.storage.shared.len(), 2);

    let mut fourth = third.press("cy").new_tab();
    fourth.shows("54 rolls of 1d6. Press u to bring it back.");
}

#[test]
fn looking_at_a_replaced_tally_loses_neither_and_a_name_is_no_tally() {
    let mut browser = Browser::on("d6");
    browser
        .press(TALLY)
        .drop_file("photo.png", "\0?")
        .drop_file("new.csv", "9,9,9,9,9,9");
    browser
        .press("r")
        .shows("Real rolls: 54")
        .press("u")
        .shows("Real rolls: 60");
    assert_eq!(browser.storage.shared.len(), 2);
    browser.new_tab().press("uu").shows("Real rolls: 54");
}

#[test]
fn a_shared_entry_that_cannot_be_read_is_left_alone() {
    let storage = Storage {
        own: Some("[".into()),
        shared: vec!["{".into()],
    };
    let mut browser = Browser::open("d6", storage);
    assert_eq!(browser.press(TALLY).press("cy").storage.shared, ["{"]);
}

#[test]
fn a_dropped_sheet_is_kept_as_counts_and_loses_nothing_that_was_typed() {
    let mut browser = Browser::on("d6");
    browser
        .press("t5 5")
        .drop_file("\"Zoë's\" ---rolls", "roll\n1\n6\n6\n2\n3\n3\n3\n4\n");
    let mut later = browser.shows("Real rolls: 8").reloaded();
    later.shows("Real rolls: 8").press("t9").shows("tally: 9 ");
    browser.reloaded().press("u").shows("tally: 5 5");

    Browser::on("d6")
        .press("tCargo.toml⏎")
        .shows("cannot open a file by its name");
    Browser::on("")
        .drop_file("MINE.TOML", "title = 3")
        .shows("lesson file: MINE.TOML");
    let sums = ("sums.csv", "sum\n7\n7\n12\n");
    Browser::on("practice=bags")
        .drop_file(sums.0, sums.1)
        .shows("first leave the practice")
        .shows("Practice: Bags")
        .press("⎋⎋")
        .drop_file(sums.0, sums.1)
        .shows("Real rolls: 3");
}

#[test]
fn a_draft_is_kept_though_one_for_other_dice_begins_like_it() {
    let mut browser = Browser::on("d6");
    browser.press("t9 11⎋lt9 11 4");
    browser.reloaded().press("t").shows("tally: 9 11 ");
}

#[test]
fn a_second_group_is_typed_in_the_place_of_the_first() {
    Browser::on("d6")
        .press(TALLY)
        .press("t21 20 22 23 24 25⏎a")
        .shows("Real rolls: 195");
    // These could be rolls too, but counts were asked for.
    Browser::on("d6")
        .press("t4 6 5 3 6 6⏎⏎")
        .shows("Real rolls: 30");
    Browser::on("d4")
        .press("t5 6 7 8⏎⏎")
        .shows("Real rolls: 26");
}

#[test]
fn a_hidden_task_takes_its_answer_and_outlasts_practice() {
    // Esc leaves the guess that the link begins with.
    let task = || {
        let mut browser = Browser::on("3d6 >= 15&answers=hidden");
        browser.press("⎋");
        browser
    };
    // 10 + 6 + 3 + 1 of the 216 rolls.
    task()
        .press("5/54")
        .shows("your guess: 5/54")
        .press("⏎")
        .shows("Exactly right");
    for typed in ["9.3%⏎", ".093⏎"] {
        task().press(typed).shows("Right!");
    }
    task().press("20/216 = 5/54⏎").shows("Exactly right");
    task().press("9.3⏎").shows("type 9.3%");
    task().press("0⏎").shows("too low");
    task().press("/sum = 7⏎").shows("P(sum = 7) = ?");
    task().press("4⏎").shows("4d6").shows("P(sum ≥ 15) = ?");
    task().press("P⏎⎋⎋").shows("P(sum ≥ 15) = ?");
    Browser::on("2d6: doubles&answers=hidden")
        .press("1/6⏎")
        .shows("Exactly right");
}

#[test]
fn an_answer_is_marked_on_the_question_of_the_link() {
    let task = |question: &str| Browser::on(&format!("{question}&answers=hidden"));
    task("2d6 < 13").press("1⏎").shows("Exactly right");
    task("3d6 = 11").press(".125⏎").shows("Exactly right");
    // 3 × 3 of 36 pairs are odd, and a d8 beats the 5 of an average 2d4 in 3 of 8.
    for (question, answer) in [("2d6: product is odd", "1/4⏎"), ("2d4 < d8", "3/8⏎")] {
        task(question).press(answer).shows("Exactly right");
        let mut browser = task(question);
        browser.press("⎋");
        while !browser.screen.contains("[Steps]") {
            browser.send(json!({"key": "Tab"}));
        }
        browser.press(answer).shows("Exactly right");
    }
    assert_ne!(task("2d4 < d8").screen, task("2d4 > d8").screen);
    Browser::on("2d6")
        .press("2/3⏎")
        .shows("cannot make that number");
}

#[test]
fn several_files_at_once_are_refused() {
    Browser::on("d6")
        .send(json!("several_files"))
        .shows("one file at a time");
}

#[test]
fn a_comparison_is_not_given_the_working_of_a_sum() {
    Browser::on("2d6 > 1d12").press("y").shows("no short way");
}

#[test]
fn homework_and_worksheets_are_downloads() {
    let mut browser = Browser::on("");
    browser
        .press("Whhjljjjjjl⏎")
        .shows("Saved homework-2.html and homework-2-key.html");
    let [sheets, key] = ["homework-2.html", "homework-2-key.html"].map(|it| &browser.downloads[it]);
    assert!(
        sheets.contains("version 2") && !sheets.contains("version 3"),
        "{sheets}"
    );
    assert!(key.contains("key"));

    browser
        .press("o2w")
        .shows("Saved galileo.html in your downloads");
    assert!(browser.downloads["galileo.html"].contains("Galileo"));
}

#[test]
fn a_page_is_not_quit() {
    let mut browser = Browser::on("");
    assert!(!browser.screen.contains("quit"));
    browser
        .press("q")
        .shows("close this page")
        .press("l")
        .shows("mean 10.5");
}
