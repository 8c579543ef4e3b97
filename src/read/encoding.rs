//! UTF-16 and byte-order marks.
//!
//! The npm package is built with `--cfg kudo_decoded_input`. JavaScript has decoded its text
//! already, and the decoder's tables would be a third of the package.

use std::io::Read;

#[cfg(not(kudo_decoded_input))]
pub type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(kudo_decoded_input)]
pub type Decoded<R> = R;

/// A byte-order mark selects UTF-16. All else passes through untouched.
#[cfg(not(kudo_decoded_input))]
pub fn decoded<R: Read>(input: R, buffer: Vec<u8>) -> Decoded<R> {
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let decoder = builder.utf8_passthru(true).strip_bom(true).build_with_buffer(input, buffer);
    decoder.expect("the buffer has the four bytes that one character needs")
}

#[cfg(kudo_decoded_input)]
pub fn decoded<R: Read>(input: R, _: Vec<u8>) -> Decoded<R> {
    input
}

/// All of an input, as UTF-8 if it is text at all.
#[cfg(feature = "api")]
pub fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    let mut utf8 = Vec::new();
    let _ = decoded(bytes, vec![0; 1024]).read_to_end(&mut utf8);
    utf8
}
