//! Looks at 16 bytes at once. Words, gaps and lines are so short that a call of a general search takes longer to start
//! than these take to finish.

use wide::u8x16;

pub(crate) const CHUNK_BYTES: usize = 16;

/// The number of ASCII letters, digits, `_` and `-` at the start.
#[inline(always)]
pub(crate) fn ascii_word_length(bytes: &[u8]) -> usize {
    length_before(bytes, |chunk| {
        let lower_case = chunk | u8x16::splat(b'a' - b'A');
        !(within(lower_case, b'a', b'z') | within(chunk, b'0', b'9') | one_of(chunk, *b"_-"))
    })
}

/// The number of bytes at the start that are among `wanted`.
#[inline(always)]
pub(crate) fn length_of_run<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> usize {
    length_before(bytes, |chunk| !one_of(chunk, wanted))
}

/// The number of bytes before the first that is among `stops`, or else of all.
#[inline(always)]
pub(crate) fn length_until<const N: usize>(bytes: &[u8], stops: [u8; N]) -> usize {
    length_before(bytes, |chunk| one_of(chunk, stops))
}

/// Hands over the position of each `wanted` byte, in order.
#[inline(always)]
pub(super) fn each_position(bytes: &[u8], wanted: u8, mut visit: impl FnMut(usize)) {
    let (chunks, rest) = bytes.as_chunks::<CHUNK_BYTES>();
    for (number, chunk) in chunks.iter().enumerate() {
        let mut found = one_of(u8x16::from_array(*chunk), [wanted]).to_bitmask();
        while found != 0 {
            visit(number * CHUNK_BYTES + found.trailing_zeros() as usize);
            found &= found - 1;
        }
    }
    (bytes.len() - rest.len()..bytes.len()).filter(|&position| bytes[position] == wanted).for_each(visit);
}

/// `stops` sets all bits of each byte that ends the search.
#[inline(always)]
fn length_before(bytes: &[u8], stops: impl Fn(u8x16) -> u8x16) -> usize {
    let mut rest = bytes;
    while let Some((chunk, later)) = rest.split_first_chunk() {
        let found = stops(u8x16::from_array(*chunk)).to_bitmask();
        if found != 0 {
            return bytes.len() - rest.len() + found.trailing_zeros() as usize;
        }
        rest = later;
    }
    let in_rest = stops(padded(rest)).to_bitmask().trailing_zeros() as usize;
    bytes.len() - rest.len() + in_rest.min(rest.len())
}

#[cold]
fn padded(end: &[u8]) -> u8x16 {
    let mut chunk = [0; CHUNK_BYTES];
    chunk[..end.len()].copy_from_slice(end);
    u8x16::from_array(chunk)
}

#[inline(always)]
fn one_of<const N: usize>(chunk: u8x16, wanted: [u8; N]) -> u8x16 {
    wanted.into_iter().fold(u8x16::splat(0), |found, byte| found | chunk.simd_eq(u8x16::splat(byte)))
}

#[inline(always)]
fn within(chunk: u8x16, first: u8, last: u8) -> u8x16 {
    chunk.max(u8x16::splat(first)).min(u8x16::splat(last)).simd_eq(chunk)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_counts_as_in_a_plain_search_wherever_it_stands() {
        for byte in 0..=u8::MAX {
            for (before, after) in [(0, 0), (0, 20), (15, 0), (15, 1), (16, 0), (37, 3)] {
                let text = [vec![b'a'; before], vec![byte], vec![b'a'; after]].concat();
                let length = |is_passed: bool| if is_passed { text.len() } else { before };
                assert_eq!(ascii_word_length(&text), length(byte.is_ascii_alphanumeric() || b"_-".contains(&byte)));
                assert_eq!(length_of_run(&text, *b"a\0"), length(matches!(byte, b'a' | 0)));
                let mut positions = Vec::new();
                each_position(&text, byte, |position| positions.push(position));
                assert_eq!(positions, Vec::from_iter((0..text.len()).filter(|&position| text[position] == byte)));
                assert_eq!(length_until(&text, *b"\n\xff"), length(!matches!(byte, b'\n' | 0xff)));
            }
        }
    }
}
