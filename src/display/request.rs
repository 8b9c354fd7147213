//! Atomic commits. The drm crate's own request is consumed by its commit, which would allocate in every frame.

use std::collections::HashMap;
use std::io;
use std::os::fd::AsFd;

use drm::control::{AtomicCommitFlags, Device as _, ResourceHandle};

use super::card::Card;

/// One property of one plane, CRTC or connector.
#[derive(Clone, Copy)]
pub(super) struct Property {
    object: u32,
    id: u32,
    /// Its value when it was looked up.
    pub(super) found: u64,
}

/// An object's properties, by name.
pub(super) struct Properties(HashMap<String, Property>);

impl Properties {
    pub(super) fn of(card: &Card, object: impl ResourceHandle) -> io::Result<Self> {
        let named = card.get_properties(object)?.into_iter().map(|(id, found)| {
            let name = card.get_property(id)?.name().to_string_lossy().into_owned();
            Ok((name, Property { object: object.into(), id: id.into(), found }))
        });
        named.collect::<io::Result<_>>().map(Self)
    }

    pub(super) fn optional(&self, name: &str) -> Option<Property> {
        self.0.get(name).copied()
    }

    pub(super) fn required(&self, name: &str) -> io::Result<Property> {
        self.optional(name).ok_or_else(|| io::Error::other(format!("the driver has no property {name}")))
    }
}

/// Changes that take effect together, or not at all.
#[derive(Default)]
pub(super) struct Request {
    objects: Vec<u32>,
    counts: Vec<u32>,
    ids: Vec<u32>,
    values: Vec<u64>,
}

impl Request {
    pub(super) fn set(&mut self, property: Property, value: u64) {
        match self.counts.last_mut() {
            Some(count) if self.objects.last() == Some(&property.object) => *count += 1,
            _ => {
                self.objects.push(property.object);
                self.counts.push(1);
            }
        }
        self.ids.push(property.id);
        self.values.push(value);
    }

    pub(super) fn commit(&mut self, card: &Card, flags: AtomicCommitFlags) -> io::Result<()> {
        let Self { objects, counts, ids, values } = self;
        drm_ffi::mode::atomic_commit(card.as_fd(), flags.bits(), objects, counts, ids, values)
    }

    /// Forgets the changes and keeps their memory.
    pub(super) fn clear(&mut self) {
        self.objects.clear();
        self.counts.clear();
        self.ids.clear();
        self.values.clear();
    }
}
