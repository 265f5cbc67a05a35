//! The code that a program can come to run, from where it starts.
//!
//! Names are matched with no regard to scope or type, which errs towards reaching too much.

use std::collections::{HashMap, HashSet};

use super::source::{Defined, Definition, Name, Purpose, Source, Span};

const ENTRY_POINTS: &[&str] = &["main", "Main", "_tmain", "wmain"];

/// The words by which a method names its object or class.
const ITSELF: &[&str] = &["self", "this", "$this", "cls", "Self", "static"];

/// Matching calls with functions of one name takes quadratic time.
const MOST_NAMESAKES: usize = 50;

/// A source's place in the list, and a definition's place in that source.
type Place = (usize, usize);

pub struct Reach<'a, 's> {
    pub(super) sources: &'a [Source<'s>],
    /// By name, in lower case as PHP ignores it.
    defined: HashMap<String, Vec<Place>>,
    variables: HashSet<&'s str>,
    /// The names directly inside each definition.
    names: HashMap<Place, Vec<&'a Name<'s>>>,
    definitions: HashSet<Place>,
    /// Top-level statements, each by its source and its first byte.
    statements: HashSet<(usize, usize)>,
    mentioned: HashSet<&'s str>,
    is_everything: bool,
}

impl<'a, 's> Reach<'a, 's> {
    /// From the `functions` and classes that are called from outside. If the sources define none of
    /// them, it is from their top-level statements and their `main`.
    pub fn new(sources: &'a [Source<'s>], functions: &[&'s str]) -> Self {
        let mut reach = Self {
            sources,
            defined: HashMap::new(),
            variables: HashSet::new(),
            names: HashMap::new(),
            definitions: HashSet::new(),
            statements: HashSet::new(),
            mentioned: HashSet::new(),
            is_everything: false,
        };
        let mut members: HashMap<Place, Vec<Place>> = HashMap::new();
        for (file, source) in sources.iter().enumerate() {
            for (at, definition) in source.definitions.iter().enumerate() {
                reach.defined.entry(definition.name.to_lowercase()).or_default().push((file, at));
                // A library may call any method, such as `__lt__` or `toString`, but no static one.
                let is_implicit = |&parent: &usize| match source.definitions[parent].what {
                    Defined::Class => !definition.is_marked("static"),
                    what => what == Defined::Function,
                };
                if let Some(parent) = definition.parent.filter(is_implicit) {
                    members.entry((file, parent)).or_default().push((file, at));
                }
            }
            for name in &source.names {
                reach.variables.extend(name.is_set.then_some(name.text));
                if let Some(parent) = name.parent {
                    reach.names.entry((file, parent)).or_default().push(name);
                }
            }
        }
        reach.spread(functions, members);
        reach
    }

    /// All the code, whether or not anything names it.
    pub fn everything(sources: &'a [Source<'s>]) -> Self {
        let names: Vec<_> =
            sources.iter().flat_map(|it| &it.definitions).map(|it| it.name).collect();
        Self { is_everything: true, ..Self::new(sources, &names) }
    }

    fn spread(&mut self, functions: &[&'s str], mut members: HashMap<Place, Vec<Place>>) {
        let is_program = !functions.iter().any(|name| self.defines(name));
        // The statements outside any function that each variable depends on. All of a program's run.
        let mut outer: HashMap<&str, Vec<(usize, &Span)>> = HashMap::new();
        let mut words = [if is_program { ENTRY_POINTS } else { functions }, &[""]].concat();
        for (file, source) in self.sources.iter().enumerate() {
            let running =
                || source.top_level().filter(|it| !matches!(it.purpose, Purpose::Defines(_)));
            let outside = |span| source.names_in(span).iter().filter(|name| name.parent.is_none());
            let globals = running().flat_map(|it| outside(&it.span)).filter(|name| name.is_set);
            let globals: HashSet<_> = globals.map(|name| name.text).collect();
            for span in running().map(|statement| &statement.span) {
                let keys =
                    outside(span).map(|name| name.text).filter(|name| globals.contains(name));
                for key in keys.chain(is_program.then_some("")) {
                    outer.entry(key).or_default().push((file, span));
                }
            }
            let operators = source.definitions.iter().filter(|it| it.name.starts_with("operator"));
            words.extend(operators.map(|operator| operator.name));
            let renamed = source.imports.iter().filter(|import| import.alias.is_some());
            words.extend(renamed.filter_map(|import| import.member));
        }

        let (mut places, mut outer_uses) = (Vec::<Place>::new(), words.clone());
        loop {
            if let Some(word) = words.pop() {
                if self.mentioned.insert(word) {
                    places.extend(self.called(word));
                }
            } else if let Some(word) = outer_uses.pop() {
                for (file, span) in outer.remove(word).unwrap_or_default() {
                    if self.statements.insert((file, span.bytes.start)) {
                        let names = self.sources[file].names_in(span).iter().map(|name| name.text);
                        words.extend(names.clone());
                        outer_uses.extend(names);
                    }
                }
            } else if let Some(place) = places.pop() {
                places.extend(members.remove(&place).unwrap_or_default());
                // A method needs its class's fields.
                let around =
                    |&(file, at): &Place| Some((file, self.sources[file].definitions[at].parent?));
                for place in std::iter::successors(Some(place), around).collect::<Vec<_>>() {
                    if !self.definitions.insert(place) {
                        break;
                    }
                    let names = self.names.get(&place).map_or(&[][..], Vec::as_slice);
                    let locals: HashSet<_> =
                        names.iter().filter(|it| it.is_set).map(|it| it.text).collect();
                    let is_outer =
                        |it: &&&Name| it.arguments.is_some() || !locals.contains(it.text);
                    let used = names.iter().filter(is_outer).map(|name| name.text);
                    words.extend(used.clone());
                    outer_uses.extend(used);
                }
            } else {
                return;
            }
        }
    }

    /// Whether the code at this byte can run. An import can if what it brings in is mentioned.
    pub fn covers(&self, file: usize, byte: usize) -> bool {
        let source = &self.sources[file];
        if self.is_everything || !source.errors.is_empty() {
            return true;
        }
        let holds = |span: &Span| span.bytes.contains(&byte);
        if let Some(at) = source.definitions.iter().rposition(|definition| holds(&definition.span))
        {
            return self.definitions.contains(&(file, at));
        }
        let mut imports = source.imports.iter().filter(|import| holds(&import.span));
        imports.any(|import| import.known_as() == "*" || self.mentioned.contains(import.known_as()))
            || (source.top_level().find(|statement| holds(&statement.span))).is_none_or(
                |statement| self.statements.contains(&(file, statement.span.bytes.start)),
            )
    }

    pub fn defines(&self, name: &str) -> bool {
        self.called(name).next().is_some()
    }

    /// Whether the name stands for a variable or a function of the program itself.
    pub fn is_declared(&self, file: usize, name: &Name) -> bool {
        let is_variable = name.arguments.is_none() && self.variables.contains(name.text);
        name.is_set
            || is_variable && name.receiver.is_none_or(|it| ITSELF.contains(&it))
            || self.callees(file, name).any(|(_, is_sure)| is_sure)
    }

    /// A call by which a function that can run comes to call itself, and its source.
    pub fn recursion(&self) -> Option<(usize, &'a Name<'s>)> {
        let calls = |place: Place| -> Vec<(Place, &'a Name<'s>)> {
            let names = self.names.get(&place).into_iter().flatten();
            names
                .flat_map(|&name| self.callees(place.0, name).map(move |(to, _)| (to, name)))
                .collect()
        };
        let mut starts: Vec<_> = self.definitions.iter().copied().collect();
        starts.sort_unstable();
        let (mut seen, mut open) = (HashSet::new(), HashSet::new());
        for start in starts {
            let mut path = Vec::from_iter(seen.insert(start).then(|| (start, calls(start))));
            while let Some((from, rest)) = path.last_mut() {
                open.insert(*from);
                match rest.pop() {
                    Some((to, name)) if open.contains(&to) => return Some((from.0, name)),
                    Some((to, _)) => path.extend(seen.insert(to).then(|| (to, calls(to)))),
                    None => drop(path.pop().map(|(done, _)| open.remove(&done))),
                }
            }
        }
        None
    }

    fn definition(&self, (file, at): Place) -> &'a Definition<'s> {
        &self.sources[file].definitions[at]
    }

    fn called(&self, name: &str) -> impl Iterator<Item = Place> {
        let alike = self.defined.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
        let alike = &alike[..alike.len().min(MOST_NAMESAKES)];
        let has_exact = alike.iter().any(|&place| self.definition(place).name == name);
        let is_meant = move |&place: &Place| match has_exact {
            true => self.definition(place).name == name,
            false => self.definition(place).is_marked("function"),
        };
        alike.iter().copied().filter(is_meant)
    }

    /// The functions that a name may stand for, each with whether it surely does.
    fn callees(&self, file: usize, name: &Name) -> impl Iterator<Item = (Place, bool)> {
        let is_value = name.arguments.is_none()
            && (name.receiver.is_some() || self.variables.contains(name.text));
        let has_arity =
            |&place: &Place| Some(self.definition(place).parameters.len()) == name.arguments;
        // Only where types are written can two functions of one name be told apart.
        let is_overloaded = self
            .called(name.text)
            .any(|it| has_arity(&it) && self.definition(it).returns.is_some());
        let caller =
            name.parent.and_then(|at| self.sources[file].class_of(self.definition((file, at))));
        self.called(name.text)
            .filter(move |it| !is_value && (!is_overloaded || has_arity(it)))
            .filter_map(move |place| {
                let callee = self.definition(place);
                let class = self.sources[place.0].class_of(callee);
                let is_sure = match name.receiver {
                    _ if callee.what != Defined::Function || callee.body.is_none() => return None,
                    // These languages reach a method only through its object.
                    None if class.is_some()
                        && callee.returns.is_none() | callee.is_marked("def") =>
                    {
                        return None;
                    }
                    None => true,
                    Some(receiver) if ITSELF.contains(&receiver) && class != caller => return None,
                    Some(receiver) if ITSELF.contains(&receiver) => true,
                    Some(receiver) if Some(receiver) == class => true,
                    Some(receiver) if receiver.starts_with("super") || receiver == "parent" => {
                        return None;
                    }
                    Some(_) if class.is_none() || callee.is_marked("static") => return None,
                    Some(_) => false,
                };
                Some((place, is_sure))
            })
    }
}
