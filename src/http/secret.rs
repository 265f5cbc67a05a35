//! The part of an address that nobody can guess.

use serde::{Deserialize, Serialize};

use crate::model::Fault;

/// Hexadecimal digits: 128 bits.
const LENGTH: usize = 32;

/// It has no `Debug` or `Display`, so it cannot slip into a message.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Secret(String);

impl Secret {
    pub fn draw() -> Result<Self, Fault> {
        let mut random = [0; blake3::OUT_LEN];
        getrandom::fill(&mut random).map_err(Fault::during("drawing a secret"))?;
        Ok(Self(blake3::Hash::from(random).to_hex()[..LENGTH].into()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// What to compare in place of the secret, so that timing tells nothing of it.
    pub fn digest(&self) -> blake3::Hash {
        Self::digest_of(&self.0)
    }

    pub fn digest_of(claimed: &str) -> blake3::Hash {
        blake3::hash(claimed.as_bytes())
    }
}

impl TryFrom<String> for Secret {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_whole = text.len() == LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_whole.then_some(Self(text)).ok_or(format!("a secret is {LENGTH} hexadecimal digits"))
    }
}
