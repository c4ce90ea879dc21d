// Reads a command and panics inside the standard library, in the way that it names. See record.
#![allow(unused_must_use)]
use std::io::Read;
use std::time::Duration;

#[inline(never)]
fn first(n: usize) -> Duration { Duration::from_secs(1) - Duration::from_secs(n as u64) }
#[inline(never)]
fn second(n: usize) -> Duration { Duration::MAX + Duration::from_secs(n as u64) }
#[inline(never)]
fn refund(n: usize) -> Duration { Duration::from_secs(2) - Duration::from_secs(n as u64) }

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let parts: Vec<&str> = text.split('"').collect();
    let n: usize = parts[8].trim_matches(|c| c == ':' || c == '}').parse().unwrap();
    let word = if n == 3 { "aé and more" } else { "ß" };
    match parts[3] {
        "first" => { first(n); }
        "second" => { second(n); }
        "refund" => { refund(n); }
        "capacity" => { Vec::<u64>::with_capacity(usize::MAX / n); }
        "repeat" => { word.repeat(usize::MAX - n); }
        "sum" => { [usize::MAX, n].iter().sum::<usize>(); }
        "product" => { [usize::MAX, n].iter().product::<usize>(); }
        "none" => { std::iter::once(text.find('?')).map(Option::unwrap).last(); }
        "error" => { std::iter::once(word.parse::<u8>()).map(Result::unwrap).last(); }
        "power" => { n.pow(99); }
        "step" => { let _ = (0..n).step_by(0); }
        "radix" => { char::from_digit(1, 40 + n as u32); }
        "float" => { Duration::from_secs_f64(-(n as f64)); }
        "boundary" => { word.to_string().insert(6 / n, 'a'); }
        "split" | "beyond" => { word.split_at(if parts[3] == "split" { 6 / n } else { 99 }); }
        "remove" => { vec![1].remove(n); }
        "drain" => { vec![1].drain(..n); }
        "clamp" => { 1f64.clamp(if n == 3 { f64::NAN } else { 6.0 }, 0.0); }
        _ => {}
    }
}
