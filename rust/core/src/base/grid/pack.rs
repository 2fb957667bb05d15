//! Turns rows of values into rows of bits.

/// Sets a bit of `words` for each place at which the values of `rows` pass `test`. No row is
/// shorter than the first.
#[inline]
pub fn pack<T: Copy, const N: usize>(
    rows: [&[T]; N],
    test: impl Fn([T; N]) -> bool,
    words: &mut [u64],
) {
    let length = rows[0].len();
    if length < 64 {
        let flag = |bit: usize| u64::from(test(rows.map(|row| row[bit])));
        words[0] = (0..length).rfold(0, |word, bit| word << 1 | flag(bit));
        return;
    }
    // Only a fixed length is vectorised well, so the last window overlaps the previous window.
    for (word, wanted) in words.iter_mut().zip((0..length).step_by(64)) {
        let first = wanted.min(length - 64);
        let windows = rows.map(|row| &row[first..first + 64]);
        *word = word_of(|bit| test(windows.map(|window| window[bit]))) >> (wanted - first);
    }
}

#[inline]
fn word_of(flag: impl Fn(usize) -> bool) -> u64 {
    let bytes: [u8; 64] = std::array::from_fn(|bit| u8::from(flag(bit)));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rfold(0, |word, &eight| word << 8 | gather(eight))
}
