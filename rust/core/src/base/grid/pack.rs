//! Turns rows of values into rows of bits.

use wide::u8x16;

/// Sets a bit of `words` for each place at which the values of `row` and `other` pass `test`.
/// `words` start as 0, and `other` is not shorter than `row`.
#[inline]
pub fn pack<T: Copy>(row: &[T], other: &[T], test: impl Fn(T, T) -> bool, words: &mut [u64]) {
    let length = row.len();
    if length < 16 {
        let flags = row.iter().zip(other).map(|(&a, &b)| u64::from(test(a, b)));
        words[0] = flags.rfold(0, |word, flag| word << 1 | flag);
        return;
    }
    let sixteen = |a: &[T], b: &[T]| {
        let mut bytes = [0; 16];
        for index in 0..16 {
            bytes[index] = if test(a[index], b[index]) { u8::MAX } else { 0 };
        }
        u64::from(u8x16::from_array(bytes).to_bitmask())
    };
    let wholes = row.as_chunks::<64>().0.iter().zip(other.as_chunks::<64>().0);
    for (word, (a, b)) in words.iter_mut().zip(wholes) {
        *word =
            (0..4).fold(0, |word, it| word | sixteen(&a[16 * it..], &b[16 * it..]) << (16 * it));
    }
    // Only a fixed length is vectorised well, so the last window overlaps the previous window.
    for wanted in (length / 64 * 64..length).step_by(16) {
        let first = wanted.min(length - 16);
        let bits = sixteen(&row[first..first + 16], &other[first..first + 16]) >> (wanted - first);
        words[wanted / 64] |= bits << (wanted % 64);
    }
}
