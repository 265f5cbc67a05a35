//! A picture of an input as rows of tiles. A problem's author says what to draw, and pages draw it.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// What the picture shows, in words for a student.
    pub caption: String,
    pub rows: Vec<Vec<Tile>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// A few characters.
    pub text: String,
    pub face: Face,
    /// The caption speaks of this tile.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_marked: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Face {
    /// Black on white.
    White,
    /// Red on white.
    Red,
    /// White on black.
    Black,
    /// The patterned back of a tile.
    Back,
    /// Only an outline, for what is unknown or not valid.
    Outline,
}

impl Tile {
    pub fn new(text: impl ToString, face: Face) -> Self {
        Self { text: text.to_string(), face, is_marked: false }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
