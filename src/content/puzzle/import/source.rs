//! A file's bytes as text, through zstd where it is compressed.

use super::error::ImportError;
use crate::notation::{ChosenEncoding, Limit, TextReader};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, BufReader, Read};

/// A frame's magic number, its flags and its window descriptor.
const HEADER_START_BYTES: u64 = 6;
/// A frame with this flag has no window descriptor.
const SINGLE_SEGMENT_FLAG: u8 = 0x20;

/// `on_read` is told of every byte taken from the file.
pub fn open(
    file: impl Read + 'static,
    encoding: ChosenEncoding,
    on_read: impl FnMut(u64) + 'static,
) -> Result<TextReader<Box<dyn Read>>, ImportError> {
    let mut file = BufReader::new(Counted { file, on_read });
    let bytes: Box<dyn Read> =
        if is_compressed(file.fill_buf()?) { Box::new(Frames { file, frame: None }) } else { Box::new(file) };
    Ok(TextReader::new(bytes, encoding))
}

/// By the magic number of a zstd frame, or of a skippable one.
pub fn is_compressed(head: &[u8]) -> bool {
    matches!(head, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

/// The bytes that a frame with this header asks to have in memory (RFC 8878, 3.1.1.1.2).
fn window_size(header: &[u8], frame: &FrameDecoder) -> usize {
    let size = match *header {
        [.., flags, descriptor] if flags & SINGLE_SEGMENT_FLAG == 0 => {
            let mantissa = u64::from(descriptor & 7);
            let exponent = descriptor >> 3;
            (8 + mantissa) << (7 + exponent)
        }
        _ => frame.content_size(),
    };
    size.try_into().unwrap_or(usize::MAX)
}

struct Counted<R, F> {
    file: R,
    on_read: F,
}

impl<R: Read, F: FnMut(u64)> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        (self.on_read)(length as u64);
        Ok(length)
    }
}

/// Lichess's file is many frames, with skippable ones between them.
struct Frames<R> {
    file: R,
    frame: Option<FrameDecoder>,
}

impl<R: BufRead> Frames<R> {
    /// Reads a frame's header. `None` for a skippable frame, which is passed whole.
    fn start_frame(&mut self) -> io::Result<Option<FrameDecoder>> {
        let mut frame = FrameDecoder::new();
        let mut header = Vec::new();
        (&mut self.file).take(HEADER_START_BYTES).read_to_end(&mut header)?;
        match frame.init(header.as_slice().chain(&mut self.file)) {
            Ok(()) if Limit::Window.check(window_size(&header, &frame)).is_err() => {
                Err(io::ErrorKind::OutOfMemory.into())
            }
            Ok(()) => Ok(Some(frame)),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                io::copy(&mut (&mut self.file).take(length.into()), &mut io::sink())?;
                Ok(None)
            }
            Err(error) => Err(zstd_error(error)),
        }
    }
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                Some(frame) if frame.can_collect() > 0 => return frame.read(buffer),
                Some(frame) if frame.is_finished() => {
                    if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum()) {
                        return Err(io::ErrorKind::InvalidData.into());
                    }
                    self.frame = None;
                }
                Some(frame) => {
                    frame.decode_blocks(&mut self.file, BlockDecodingStrategy::UptoBlocks(1)).map_err(zstd_error)?;
                }
                None if self.file.fill_buf()?.is_empty() => return Ok(0),
                None => self.frame = self.start_frame()?,
            }
        }
    }
}

fn zstd_error(error: FrameDecoderError) -> io::Error {
    io::Error::other(format!("zstd: {error}"))
}
