//! Counts the losing starts of `+1`, `*2` on two heaps, with the rules compiled in.

fn main() {
    let threshold: usize =
        std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("a threshold");
    let mut table = vec![0i16; threshold * threshold];
    let mut losses = 0u64;
    for a in (1..threshold).rev() {
        for b in (1..threshold - a).rev() {
            let score = |(a, b): (usize, usize)| {
                if a + b < threshold { table[a * threshold + b] } else { 0 }
            };
            let after = [(a + 1, b), (a, b + 1), (2 * a, b), (a, 2 * b)].map(score);
            let own = match after.into_iter().filter(|&score| score <= 0).max() {
                Some(quickest) => 1 - quickest,
                None => -after.into_iter().fold(0, i16::max),
            };
            table[a * threshold + b] = own;
            losses += u64::from(own < 0);
        }
    }
    println!("{losses}");
}
