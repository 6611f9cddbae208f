//! The web page's loop, with the test in the place of the browser. `web/tests/` has a real one.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::tui::Page;

struct Browser {
    page: Page,
    storage: BTreeMap<String, String>,
    downloads: BTreeMap<String, String>,
    screen: String,
}

impl Browser {
    fn open(link: &str, storage: &BTreeMap<String, String>) -> Self {
        let mut browser = Self {
            page: Page::open(1, storage.values().cloned().collect()),
            storage: storage.clone(),
            downloads: BTreeMap::new(),
            screen: String::new(),
        };
        browser
            .send(json!({"size": [100, 30]}))
            .send(json!({"link": link}));
        browser
    }

    fn on(link: &str) -> Self {
        Self::open(link, &BTreeMap::new())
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
            for change in all(&frame["storage"]) {
                match change[1].as_str() {
                    Some(value) => self.storage.insert(text(&change[0]), value.into()),
                    None => self.storage.remove(&text(&change[0])),
                };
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

#[test]
fn tallies_and_drafts_outlast_a_reload_until_they_are_cleared() {
    let mut first = Browser::on("d6");
    first.press("t9 11 10 13 11 6⏎s⏎lt1 2");
    assert!(first.downloads["dicesum-1d6-tally.csv"].contains("\n4,13,"));

    let mut second = Browser::open("d6&view=roll", &first.storage);
    second
        .shows("Real rolls: 60")
        .press("lt")
        .shows("tally: 1 2");
    second.press("⎋hcy");
    Browser::open("d6&view=roll", &second.storage)
        .shows("No rolls yet")
        .press("lt")
        .shows("tally: 1 2");
}

#[test]
fn what_is_stored_and_cannot_be_read_is_left_alone() {
    let storage = BTreeMap::from([("tally 2d6".into(), "{".into())]);
    let mut browser = Browser::open("d6", &storage);
    assert_eq!(browser.press("t9 11 10 13 11 6⏎cy").storage, storage);
}

#[test]
fn a_dropped_sheet_is_kept_as_counts_and_loses_nothing_that_was_typed() {
    let mut browser = Browser::on("d6");
    browser
        .press("t5 5")
        .drop_file("\"Zoë's\" --rolls", "roll\n1\n6\n6\n2\n3\n3\n3\n4\n");
    browser
        .shows("Real rolls: 8")
        .press("u")
        .shows("tally: 5 5");
    Browser::open("d6&view=roll", &browser.storage).shows("Real rolls: 8");

    Browser::on("d6")
        .press("tCargo.toml⏎")
        .shows("cannot open a file by its name");
    Browser::on("practice")
        .drop_file("MINE.TOML", "title = 3")
        .shows("lesson file: MINE.TOML");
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
