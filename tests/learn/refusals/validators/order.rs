#![allow(dead_code)]
use serde_derive::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind { Retail, Trade, GiftCard }

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Buyer { name: String, vip: Option<bool> }

#[derive(Deserialize)]
struct Line { sku: String, qty: i32 }

#[derive(Deserialize)]
struct Order { kind: Kind, count: u8, buyer: Buyer, lines: [Line; 2], tags: Option<Vec<String>>, rush: Option<bool> }

fn main() {
    for line in std::io::stdin().lines().flatten() {
        let (name, text) = line.split_once(' ').unwrap();
        if let Err(error) = serde_json::from_str::<Order>(text) {
            println!("serde {} {}", name, serde_json::json!(error.to_string()));
        }
    }
}
