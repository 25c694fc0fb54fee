//! Any file with a right checksum is refused, or is a network that can evaluate.

#![no_main]

use kaligono_chess::Position;
use kaligono_engine::network::{Network, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(Network::from_bytes(bytes));

    // A fuzzer would never find the length and the checksum, so its bytes are repeated to fill a file.
    let Some((&[width, buckets, zone], weights)) = bytes.split_first_chunk() else { return };
    let zones = std::array::from_fn(|square| square as u8 % (zone % 3 + 1));
    let Ok(shape) = Shape::new(usize::from(width % 8) * 64, zones, buckets.into()) else { return };
    let weights = weights.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
    let mut file = Network::encode(&shape, &Vec::from_iter(weights.cycle().take(shape.parameters())));
    if let Ok(network) = Network::from_bytes(&file) {
        network.evaluate(&Position::start());
    }
    file.iter_mut().skip(16).zip(bytes).for_each(|(old, new)| *old ^= new & 0x81);
    let checksum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    if let Ok(network) = Network::from_bytes(&file) {
        network.evaluate(&Position::start());
    }
});
