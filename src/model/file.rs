use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A file held in memory, so that nothing a student or a package supplies names a place on disk.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct File {
    /// Relative and `/`-separated, with no empty, `.` or `..` part.
    pub path: String,
    #[serde(with = "shared_bytes")]
    pub bytes: Arc<[u8]>,
}

impl File {
    pub fn new(path: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self { path: path.into(), bytes: bytes.as_ref().into() }
    }

    /// The same contents under another path.
    pub fn at(&self, path: impl Into<String>) -> Self {
        Self { path: path.into(), bytes: self.bytes.clone() }
    }

    /// The path up to its last `/`; empty at the top.
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn name(&self) -> &str {
        self.path.rsplit_once('/').map_or(&self.path, |(_, name)| name)
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    pub fn extension(&self) -> &str {
        self.name().rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    pub fn text(&self) -> Cow<'_, str> {
        super::text::decode(&self.bytes)
    }
}

/// Serde would otherwise visit the contents one byte at a time.
mod shared_bytes {
    use std::sync::Arc;

    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &Arc<[u8]>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<[u8]>, D::Error> {
        serde_bytes::deserialize::<Vec<u8>, D>(from).map(Arc::from)
    }
}
