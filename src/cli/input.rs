//! Files and seeds that commands take from the user.

use std::path::Path;

use anyhow::Context;

use crate::archive::read_up_to;
use crate::case::clean_text;
use crate::model::Size;

const LARGEST_INPUT: Size = Size::mib(256);

/// A problem's input, from a file or else from standard input.
pub fn read_input(path: Option<&Path>) -> anyhow::Result<String> {
    let Some(path) = path.filter(|path| *path != "-") else {
        return Ok(clean_text(
            &read_up_to(std::io::stdin(), LARGEST_INPUT).context("standard input")?,
        ));
    };
    read_file(path).map(|bytes| clean_text(&bytes))
}

pub fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || anyhow::Ok(read_up_to(std::fs::File::open(path)?, LARGEST_INPUT)?);
    read().with_context(|| path.display().to_string())
}

pub fn random_seed() -> anyhow::Result<u32> {
    Ok(getrandom::u32().map_err(crate::model::Fault::during("drawing a seed"))?)
}
