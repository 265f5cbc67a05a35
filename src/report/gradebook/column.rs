//! Finds the column to fill, and what the file says about it.

use std::sync::LazyLock;

use regex::Regex;

use super::Error;
use super::layout::{KEY_HEADERS, Layout, NAME_HEADERS, participant};
use super::number::DecimalMark;
use super::person::own_id_column;
use super::scale::Scale;
use super::sheet::Row;
use crate::model::System;
use crate::model::name::squash;

/// What Canvas, Blackboard and Brightspace put after a column's name.
static DECORATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(\([0-9]+\)|\[[^\[]*\]\s*\|[0-9]+|\|[0-9]+|\[total[^\[]*\]|<[^<]*>)$")
});
static STATED_MAXIMUM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:maxpoints:|\[[^\[:]*:)[^0-9\]>]*([0-9][0-9.,]*)"));
/// Canvas's importer takes any header with these words for one of its own totals.
static CANVAS_TOTAL: LazyLock<Regex> =
    LazyLock::new(|| pattern("(?-i)(Final|Current|Override) (Score|Points|Grade)"));
/// A part of Moodle's "Feedback comments" in its common languages.
static COMMENTS: LazyLock<Regex> = LazyLock::new(|| {
    pattern("feedback|[ck]omm?ent|retroali|palaute|отзыв|フィードバック|反馈|评语|回饋|피드백")
});

pub struct Column {
    pub index: usize,
    pub maximum: Option<f64>,
    pub scale: Option<Scale>,
    pub decimal_mark: DecimalMark,
    /// Moodle's column of feedback comments.
    pub comments: Option<usize>,
}

impl Column {
    pub fn find(layout: &Layout, name: &str, cutoffs: &[f64]) -> Result<Self, Error> {
        let index = index_of(layout, name.trim())?;
        if let (System::Canvas, Some(words)) =
            (layout.system, CANVAS_TOTAL.find(layout.header.text(index)))
        {
            return Err(Error::DroppedColumn(words.as_str().into()));
        }
        let scale = scale_cell(layout, index).map(|cell| Scale::new(cell, cutoffs)).transpose()?;
        if scale.is_none() && !cutoffs.is_empty() {
            return Err(Error::NoScale);
        }
        let stated = stated_maximum(layout, index)?.filter(|_| scale.is_none());
        let cells = layout.rows.iter().flat_map(|row| row.texts());
        let own_cells = layout.rows.iter().map(|row| row.text(index));
        let usual = if layout.separator == b';' { DecimalMark::Comma } else { DecimalMark::Point };
        let mut evidence = own_cells.chain(stated).chain(cells);
        let decimal_mark = evidence.find_map(DecimalMark::shown_by).unwrap_or(usual);
        let comments = layout.header.texts().enumerate().filter(|&(column, header)| {
            layout.system == System::Moodle && column != index && COMMENTS.is_match(header)
        });
        let read = |max: &str| decimal_mark.read(max).ok_or_else(|| Error::BadMaximum(max.into()));
        let maximum = stated.filter(|max| !max.is_empty()).map(read).transpose()?;
        Ok(Self {
            index,
            maximum: maximum.filter(|&max| max > 0.0),
            scale,
            decimal_mark,
            comments: comments.last().map(|(column, _)| column),
        })
    }
}

/// Compares ever more loosely, and stops at the first way that finds anything.
fn index_of(layout: &Layout, name: &str) -> Result<usize, Error> {
    let reserved = layout.columns(&[KEY_HEADERS, NAME_HEADERS].concat());
    let headers = layout.header.texts().enumerate();
    let headers: Vec<_> = headers.filter(|(i, h)| !h.is_empty() && !reserved.contains(i)).collect();
    let names = |of: &[(usize, &str)]| of.iter().map(|&(_, header)| header.to_owned()).collect();
    let loose = squash(name);
    let ways: [&dyn Fn(&str) -> bool; 3] = [
        &|header| header == name,
        &|header| {
            let bare = squash(&DECORATION.replace(header, ""));
            bare == loose || bare.strip_suffix("pointsgrade") == Some(&loose)
        },
        &|header| squash(header) == loose,
    ];
    for is_match in ways {
        let found: Vec<_> =
            headers.iter().copied().filter(|(_, header)| is_match(header)).collect();
        match found[..] {
            [] => {}
            [(index, _)] => return Ok(index),
            _ => return Err(Error::SeveralColumns { name: name.to_owned(), found: names(&found) }),
        }
    }
    Err(Error::NoColumn { name: name.to_owned(), known: names(&headers) })
}

/// In another language, the scale is what follows the grade and has several lines.
fn scale_cell(layout: &Layout, index: usize) -> Option<&str> {
    let first = participants(layout).next().filter(|_| layout.system == System::Moodle)?;
    let next = Some(first.text(index + 1)).filter(|cell| cell.contains('\n'));
    let translated = next.filter(|_| layout.column(&["identifier"]).is_none());
    layout.column(&["scale"]).map(|column| first.text(column)).or(translated)
}

/// The rows of a Moodle worksheet that are students', and no totals or remarks.
fn participants(layout: &Layout) -> impl Iterator<Item = &Row> {
    let identifier = own_id_column(layout).unwrap_or(0);
    layout.rows.iter().filter(move |row| participant(row.text(identifier)).is_some())
}

fn stated_maximum(layout: &Layout, index: usize) -> Result<Option<&str>, Error> {
    match layout.system {
        System::Canvas => {
            // In another language, `Points Possible` is the row with no ID that has a number here.
            let Some(id) = own_id_column(layout) else { return Ok(None) };
            let mut settings = layout.rows.iter().filter(|row| row.text(id).is_empty());
            let possible = settings.find(|row| {
                row.texts().any(|cell| squash(cell) == "pointspossible")
                    || DecimalMark::Point.read(row.text(index)).is_some()
            });
            Ok(possible.map(|row| row.text(index)))
        }
        System::Moodle => {
            // In another language, the maximum is what follows the grade and is the same for all.
            let next = layout.column(&["identifier"]).is_none().then_some(index + 1);
            let named = layout.column(&["maximumgrade"]);
            let Some(column) = named.or(next) else { return Ok(None) };
            let mut cells =
                participants(layout).map(|row| row.text(column)).filter(|cell| !cell.is_empty());
            let first = cells.next();
            match (first, cells.find(|&cell| Some(cell) != first)) {
                (Some(one), Some(other)) if named.is_some() => {
                    Err(Error::TwoMaximums(one.into(), other.into()))
                }
                (_, other) => Ok(first.filter(|_| other.is_none())),
            }
        }
        _ => Ok(STATED_MAXIMUM
            .captures(layout.header.text(index))
            .map(|found| found.extract::<1>().1[0])),
    }
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("the column patterns are valid")
}
