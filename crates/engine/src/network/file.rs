//! The network file. `docs/training.md` describes its layout.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use bytemuck::{Pod, Zeroable};

use super::{Network, Shape};
use crate::pages;

const MAGIC: [u8; 8] = *b"KGNONNUE";
const VERSION: u32 = 1;
/// Just above the largest shape.
const MAX_FILE_BYTES: u64 = 200 << 20;

const _: () = assert!(cfg!(target_endian = "little"), "the file is little-endian and used as it is");

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Kaligono network")]
    Foreign,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged: its length or checksum is wrong")]
    Damaged,
    #[error("the width must be a multiple of {step} up to {max}, not {width}")]
    Width { width: usize, step: usize, max: usize },
    #[error("there must be from 1 to {max} buckets of each kind")]
    Buckets { max: usize },
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// CRC-32 of all that follows it.
    checksum: u32,
    width: u32,
    output_buckets: u32,
    king_zones: [u8; 32],
}

const CHECKED_FROM: usize = std::mem::offset_of!(Header, width);

impl Network {
    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(NetworkError::Foreign);
        }
        let (header, body) = bytes.split_at_checked(size_of::<Header>()).ok_or(NetworkError::Damaged)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.version != VERSION {
            return Err(NetworkError::Version(header.version));
        }
        if header.checksum != crc32fast::hash(&bytes[CHECKED_FROM..]) {
            return Err(NetworkError::Damaged);
        }
        let shape = Shape::new(header.width as usize, header.king_zones, header.output_buckets as usize)?;
        if body.len() != shape.parameters() * size_of::<i16>() {
            return Err(NetworkError::Damaged);
        }
        let mut parameters = pages::allocate(body.len() as u64).map_err(io::Error::other)?;
        parameters[..body.len()].copy_from_slice(body);
        Ok(Self { shape, parameters: Arc::new(parameters) })
    }

    /// The contents of a file for these quantised parameters.
    pub fn encode(shape: &Shape, parameters: &[i16]) -> Vec<u8> {
        let mut header = Header {
            magic: MAGIC,
            version: VERSION,
            checksum: 0,
            width: shape.width() as u32,
            output_buckets: shape.output_buckets() as u32,
            king_zones: shape.king_zones(),
        };
        let body = bytemuck::cast_slice(parameters);
        header.checksum = crc32fast::hash(&[&bytemuck::bytes_of(&header)[CHECKED_FROM..], body].concat());
        [bytemuck::bytes_of(&header), body].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_bad_file_is_named() {
        let shape = Shape::new(128, [0; 32], 2).unwrap();
        let good = Network::encode(&shape, &vec![3; shape.parameters()]);
        assert_eq!(Network::from_bytes(&good).unwrap().shape(), &shape);

        let error = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
        for (byte, cause) in [(0, "not a Kaligono"), (8, "version"), (16, "damaged"), (30, "damaged"), (999, "damaged")]
        {
            let mut bytes = good.clone();
            bytes[byte] ^= 2;
            assert!(error(&bytes).contains(cause), "byte {byte}");
        }
        for short in [&good[..20], &good[..good.len() - 2], &Network::encode(&shape, &[3; 5])] {
            assert!(error(short).contains("damaged"));
        }
    }
}
