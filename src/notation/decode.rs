//! Text of unknown encoding, streamed as UTF-8 with `\n` line ends. A byte order mark decides, or else chardetng.

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{self, BufRead, Read};

const CHUNK: usize = 64 << 10;
const SIGNATURE_BYTES: usize = 16;

/// The user's own choice of encoding, in place of the detected one.
pub type ChosenEncoding = Option<&'static Encoding>;

/// Those that the window offers for a file that was misread.
pub const COMMON_ENCODINGS: [&Encoding; 6] =
    [UTF_8, encoding_rs::GBK, encoding_rs::BIG5, encoding_rs::WINDOWS_1252, UTF_16LE, UTF_16BE];

pub struct TextReader<R> {
    source: R,
    /// A person or a program is waiting for answers, so no more is read than has come.
    is_live: bool,
    is_chosen: bool,
    signature: Vec<u8>,
    /// Detected at the first byte that is not ASCII, however late that comes.
    decoder: Option<Decoder>,
    text: String,
    consumed: usize,
    has_ended: bool,
    is_after_return: bool,
}

pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, None)
}

pub fn decode_as(bytes: &[u8], chosen: ChosenEncoding) -> String {
    let mut text = String::new();
    // Reading from memory cannot fail, and the reader yields only UTF-8.
    let _ = TextReader::new(bytes, chosen).read_to_string(&mut text);
    text
}

/// The decoder itself heeds a byte order mark.
fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = chardetng::EncodingDetector::new();
    // The bytes may be only the start of a file, and end within a character.
    detector.feed(bytes, false);
    detector.guess(None, true)
}

impl<R: Read> TextReader<R> {
    pub fn new(source: R, chosen: ChosenEncoding) -> Self {
        TextReader {
            source,
            is_live: false,
            is_chosen: chosen.is_some(),
            signature: Vec::new(),
            decoder: chosen.map(Encoding::new_decoder),
            text: String::new(),
            consumed: 0,
            has_ended: false,
            is_after_return: false,
        }
    }

    pub fn live(source: R, chosen: ChosenEncoding) -> Self {
        TextReader { is_live: true, ..TextReader::new(source, chosen) }
    }

    /// The first bytes, by which binary formats are known.
    pub fn signature(&self) -> &[u8] {
        &self.signature
    }

    fn encoding(&self) -> &'static Encoding {
        self.decoder.as_ref().map_or(UTF_8, Decoder::encoding)
    }

    /// The name of the encoding that is being assumed, unless it is Unicode, which a single fault is no reason to doubt.
    pub fn assumed(&self) -> Option<&'static str> {
        let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding());
        if is_unicode { None } else { Some(self.encoding().name()) }
    }

    /// For a text in which nothing at all could be read: the encoding's name, unless it was given as UTF-8.
    pub fn assumed_in_vain(&self) -> Option<&'static str> {
        if self.is_chosen && self.encoding() == UTF_8 { None } else { Some(self.encoding().name()) }
    }

    /// The next stretch of text; empty at the end.
    pub fn next_chunk(&mut self) -> io::Result<&str> {
        self.text.clear();
        self.consumed = 0;
        while self.text.is_empty() && !self.has_ended {
            let decoded = self.decode_more()?;
            let fresh = match decoded.strip_prefix('\n') {
                Some(rest) if self.is_after_return => rest,
                _ => &decoded,
            };
            self.text =
                if fresh.contains('\r') { fresh.replace("\r\n", "\n").replace('\r', "\n") } else { fresh.to_owned() };
            self.is_after_return = decoded.ends_with('\r');
        }
        Ok(&self.text)
    }

    fn decode_more(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.read_more(&mut bytes)?;
        if self.signature.is_empty() {
            self.signature = bytes[..bytes.len().min(SIGNATURE_BYTES)].to_vec();
        }
        if self.decoder.is_none() && !bytes.is_ascii() {
            if !self.is_live {
                self.read_more(&mut bytes)?;
            }
            self.decoder = Some(detect(&bytes).new_decoder());
        }
        let Some(decoder) = &mut self.decoder else { return Ok(String::from_utf8_lossy(&bytes).into_owned()) };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(&bytes, &mut text, self.has_ended);
        Ok(text)
    }

    fn read_more(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.is_live {
            bytes.resize(CHUNK, 0);
            let length = self.source.read(bytes)?;
            bytes.truncate(length);
            self.has_ended = length == 0;
        } else if !self.has_ended {
            self.has_ended = (&mut self.source).take(CHUNK as u64).read_to_end(bytes)? < CHUNK;
        }
        Ok(())
    }
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.text.len() {
            self.next_chunk()?;
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
