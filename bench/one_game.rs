//! Counts the losing starts of `+1`, `*2` on two heaps, with the rules compiled in.

/// A win in N is stored as N, and a loss in N as `OVER - N`, so the best move is the greatest.
const OVER: u16 = u16::MAX;

fn main() {
    let threshold: usize =
        std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("a threshold");
    let mut table = vec![0u16; threshold * threshold];
    let mut losses = 0u64;
    for a in (1..threshold).rev() {
        let mut next = OVER;
        for b in (1..threshold - a).rev() {
            let at = |a: usize, b: usize| match a + b < threshold {
                true => table[a * threshold + b],
                false => OVER,
            };
            let best = at(a + 1, b).max(at(2 * a, b)).max(at(a, 2 * b)).max(next);
            next = !best + (best >> 15);
            table[a * threshold + b] = next;
            losses += u64::from(next >> 15);
        }
    }
    println!("{losses}");
}
