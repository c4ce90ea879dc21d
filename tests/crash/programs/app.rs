// Reads a command and fails in the way that it names. See record. Rust's library has no JSON, so this has a sliver.
use std::io::Read;

fn field<'a>(text: &'a str, name: &str) -> Result<&'a str, String> {
    let (_, rest) = text.split_once(&format!("\"{name}\":")).ok_or(format!("no {name} in {} bytes", text.len()))?;
    Ok(rest.split([',', '}']).next().unwrap_or("").trim_matches('"'))
}

fn first(prices: &[i32], n: usize) -> i32 { prices[n] }
fn second(prices: &[i32], n: usize) -> i32 { prices[n] }
fn nest(depth: usize) -> usize { if depth == usize::MAX { 0 } else { nest(depth + 1) + 1 } }

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let action = field(&text, "do").unwrap();
    let n: usize = field(&text, "n").unwrap().parse().unwrap();
    match action {
        "first" => { first(&[1], n); }
        "second" => { second(&[1], n); }
        "recurse" => { nest(n); }
        "same-class" => { field(&text, "price").unwrap(); }
        _ => {
            let _ = std::panic::catch_unwind(|| first(&[1], n));
            std::process::exit(1);
        }
    }
}
