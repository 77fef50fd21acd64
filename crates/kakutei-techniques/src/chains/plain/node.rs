//! Derived literals and their ancestry.

use std::rc::Rc;
use std::sync::Arc;

use kakutei_core::{House, Shape};

use super::hint::Hint;
use crate::{Candidate, Literal, Step};

/// A literal derived in some search.
pub(super) struct Node<S: Shape> {
    pub literal: Literal<S>,
    pub cause: Cause<S>,
    pub parents: Vec<Rc<Node<S>>>,
}

#[derive(Clone)]
pub(super) enum Cause<S: Shape> {
    Seed,
    Cell,
    House(House<S>),
    Pattern(Arc<Step<S>>),
    Inner(Rc<Hint<S>>),
}

impl<S: Shape> Node<S> {
    pub fn new(literal: Literal<S>, cause: Cause<S>, parents: Vec<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self { literal, cause, parents })
    }

    pub fn seed(literal: Literal<S>) -> Rc<Self> {
        Self::new(literal, Cause::Seed, Vec::new())
    }

    /// The node and its ancestors, breadth first, each literal once.
    pub fn trail(self: &Rc<Self>) -> Vec<Rc<Self>> {
        let mut seen = vec![false; literal_count::<S>()];
        seen[self.literal.index()] = true;
        let mut trail = vec![self.clone()];
        let mut next = 0;
        while let Some(node) = trail.get(next).cloned() {
            let is_new =
                |parent: &&Rc<Self>| !std::mem::replace(&mut seen[parent.literal.index()], true);
            trail.extend(node.parents.iter().filter(is_new).cloned());
            next += 1;
        }
        trail
    }
}

/// The nodes of one search in order of creation, with at most one for each literal.
pub(super) struct Listing<S: Shape> {
    pub nodes: Vec<Rc<Node<S>>>,
    places: Vec<Option<u16>>,
}

impl<S: Shape> Listing<S> {
    pub fn new(seed: Literal<S>) -> Self {
        let mut listing = Self { nodes: Vec::new(), places: vec![None; literal_count::<S>()] };
        listing.add(Node::seed(seed));
        listing
    }

    pub fn get(&self, literal: Literal<S>) -> Option<&Rc<Node<S>>> {
        self.places[literal.index()].map(|place| &self.nodes[usize::from(place)])
    }

    /// Lists a node, unless its literal has one: the first derivation stands.
    pub fn add(&mut self, node: Rc<Node<S>>) {
        let place = &mut self.places[node.literal.index()];
        if place.is_none() {
            *place = Some(self.nodes.len() as u16);
            self.nodes.push(node);
        }
    }

    /// The nodes of one sign.
    pub fn with_sign(&self, on: bool) -> impl Iterator<Item = &Rc<Node<S>>> {
        self.nodes.iter().filter(move |node| node.literal.on == on)
    }
}

fn literal_count<S: Shape>() -> usize {
    2 * S::CELLS * S::SIDE
}

impl<S: Shape> Literal<S> {
    fn index(self) -> usize {
        let Candidate { cell, digit } = self.candidate;
        2 * (cell.index() * S::SIDE + digit.index()) + usize::from(self.on)
    }

    pub(super) fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }
}
