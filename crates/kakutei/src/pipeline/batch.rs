//! What goes through the pipeline: batches of items in, pieces of output out.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};

use kakutei_core::Stop;

/// Items that several threads may work on, each with its scratch memory `S`, to fill pieces `P`.
pub struct Batch<'a, S, P> {
    pub(super) erased: AnyBatch<'a>,
    types: PhantomData<fn(S, P)>,
}

impl<'a, S: Any, P: Piece> Batch<'a, S, P> {
    /// `process` appends the output for some of the items to the piece. Once its stop is requested
    /// it may break off, leaving in the piece the items before the unfinished one.
    pub fn new(
        items: usize,
        process: impl Fn(&mut S, Range<usize>, &mut P, Stop) -> ControlFlow<()> + Send + Sync + 'a,
    ) -> Self {
        let process: Process = Box::new(move |scratch, items, piece, stop| {
            process(downcast(scratch), items, downcast(piece), stop)
        });
        Self { erased: AnyBatch { items, stride: 1, process }, types: PhantomData }
    }

    /// Has threads claim this many items at a time, which suits those that cannot be slow.
    #[must_use]
    pub fn with_stride(mut self, stride: usize) -> Self {
        self.erased.stride = stride.max(1);
        self
    }
}

impl<'a, S: Any, T: Send + 'static> Batch<'a, S, Vec<T>> {
    /// One result for each item. A result that a stop may have cut short is dropped.
    pub fn map(items: usize, map: impl Fn(&mut S, usize, Stop) -> T + Send + Sync + 'a) -> Self {
        Self::new(items, move |scratch, mut items, results, stop| {
            items.try_for_each(|item| {
                let result = map(scratch, item, stop);
                if stop.is_requested() {
                    return ControlFlow::Break(());
                }
                results.push(result);
                ControlFlow::Continue(())
            })
        })
    }
}

/// Output that waits for its turn to be written.
pub trait Piece: Any + Send {
    /// Roughly the heap memory held, in bytes.
    fn weight(&self) -> usize;

    /// Empties the piece for another use.
    fn clear(&mut self);
}

impl<T: Send + 'static> Piece for Vec<T> {
    fn weight(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// A [`Batch`] without its types.
pub(super) struct AnyBatch<'a> {
    pub items: usize,
    pub stride: usize,
    pub process: Process<'a>,
}

type Process<'a> = Box<
    dyn Fn(&mut dyn Any, Range<usize>, &mut dyn Piece, Stop) -> ControlFlow<()> + Send + Sync + 'a,
>;

/// A chunk, which becomes a batch with the help of a thread's scratch memory.
pub(super) type Prepare<'b> = Box<dyn FnOnce(&mut dyn Any) -> AnyBatch<'b> + 'b>;
pub(super) type Source<'a, 'b> = &'a mut (dyn FnMut() -> Option<Prepare<'b>> + Send);
pub(super) type Sink<'a> = &'a mut (dyn FnMut(&mut dyn Piece) -> ControlFlow<()> + Send);

/// The parts of a run, without their types.
pub(super) struct Job<'a, 'b> {
    pub scratch: &'a (dyn Fn() -> Box<dyn Any> + Sync),
    pub piece: fn() -> Box<dyn Piece>,
    pub source: Source<'a, 'b>,
    pub sink: Sink<'a>,
}

#[inline]
pub(super) fn downcast<T: Any>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().expect("a run has one type of scratch memory and one of pieces")
}
