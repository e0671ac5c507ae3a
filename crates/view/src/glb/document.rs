//! A glTF document being built, with its one buffer and its one animation.

use std::io::{self, Write};

use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf::json::extras::RawValue;
use gltf::json::material::{PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index, Node, buffer};

use super::axes;
use crate::Error;
use crate::shape::Shape;

#[derive(Debug, Default)]
pub(super) struct Document {
    pub(super) root: json::Root,
    bytes: Vec<u8>,
    samplers: Vec<Sampler>,
    channels: Vec<Channel>,
}

impl Document {
    /// A document whose meshes are `shapes`, in the same order.
    pub(super) fn new(shapes: &[Shape]) -> Self {
        let mut document = Self::default();
        document.root.asset.generator = Some(format!("acmotion {}", env!("CARGO_PKG_VERSION")));
        if !shapes.is_empty() {
            let clay = document.root.push(clay());
            shapes
                .iter()
                .for_each(|shape| document.add_mesh(shape, clay));
        }
        document
    }

    fn add_mesh(&mut self, shape: &Shape, material: Index<json::Material>) {
        let [positions, normals] = [&shape.positions, &shape.normals].map(|points| {
            points
                .iter()
                .map(|&point| axes::point(point.into()))
                .collect::<Vec<_>>()
        });
        let vertices = Some(buffer::Target::ArrayBuffer);
        let attributes = [
            (
                Valid(Semantic::Positions),
                self.add_bounded(&positions, vertices),
            ),
            (
                Valid(Semantic::Normals),
                self.add_floats(&normals, vertices),
            ),
        ];
        let corners = shape
            .triangles
            .as_flattened()
            .iter()
            .map(|corner| corner.to_le_bytes());
        let target = Some(buffer::Target::ElementArrayBuffer);
        let primitive = Primitive {
            attributes: attributes.into(),
            indices: Some(self.add_accessor(corners, ComponentType::U32, Type::Scalar, target)),
            material: Some(material),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        };
        self.root.push(json::Mesh {
            name: Some(shape.id.to_string()),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: None,
        });
    }

    pub(super) fn add_times(&mut self, times: &[f32]) -> Index<Accessor> {
        self.add_bounded::<1>(times.as_chunks().0, None)
    }

    pub(super) fn animate<const N: usize>(
        &mut self,
        node: Index<Node>,
        property: Property,
        interpolation: Interpolation,
        times: Index<Accessor>,
        values: &[[f32; N]],
    ) {
        let sampler = Sampler {
            input: times,
            output: self.add_floats(values, None),
            interpolation: Valid(interpolation),
            extensions: None,
            extras: None,
        };
        self.channels.push(Channel {
            sampler: Index::push(&mut self.samplers, sampler),
            target: Target {
                node,
                path: Valid(property),
                extensions: None,
                extras: None,
            },
            extensions: None,
            extras: None,
        });
    }

    /// Adds floats with their bounds, which glTF requires of positions and times.
    fn add_bounded<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<buffer::Target>,
    ) -> Index<Accessor> {
        let bound = |pick: fn(f32, f32) -> f32| {
            let along = |axis: usize| values.iter().map(|value| value[axis]).reduce(pick);
            Some((0..N).map(along).collect())
        };
        let index = self.add_floats(values, target);
        let accessor = &mut self.root.accessors[index.value()];
        (accessor.min, accessor.max) = (bound(f32::min), bound(f32::max));
        index
    }

    fn add_floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<buffer::Target>,
    ) -> Index<Accessor> {
        let kind = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4][N - 1];
        let words = values
            .as_flattened()
            .iter()
            .map(|value| value.to_le_bytes());
        self.add_accessor(words, ComponentType::F32, kind, target)
    }

    fn add_accessor(
        &mut self,
        words: impl ExactSizeIterator<Item = [u8; 4]>,
        component: ComponentType,
        kind: Type,
        target: Option<buffer::Target>,
    ) -> Index<Accessor> {
        let (start, count) = (self.bytes.len(), words.len() / kind.multiplicity());
        self.bytes.extend(words.flatten());
        let view = self.root.push(buffer::View {
            buffer: Index::new(0),
            byte_offset: Some(start.into()),
            byte_length: (self.bytes.len() - start).into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        });
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: count.into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(kind),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        })
    }

    /// Writes it out, with `top` as its scene and `extras` on its animation.
    pub(super) fn finish(
        mut self,
        name: &str,
        top: Index<Node>,
        extras: Box<RawValue>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        self.root.push(json::Animation {
            name: Some(name.into()),
            channels: self.channels,
            samplers: self.samplers,
            extras: Some(extras),
            extensions: None,
        });
        self.root.push(json::Buffer {
            byte_length: self.bytes.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: None,
        });
        let scene = json::Scene {
            nodes: vec![top],
            name: None,
            extensions: None,
            extras: None,
        };
        self.root.scene = Some(self.root.push(scene));
        let file = gltf::Glb {
            // The writer works the length out.
            header: gltf::binary::Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: self.root.to_vec().map_err(io::Error::from)?.into(),
            bin: Some(self.bytes.into()),
        };
        Ok(file.to_writer(out).map_err(io::Error::other)?)
    }
}

/// The one material. Some of the game's polygons have two sides.
fn clay() -> json::Material {
    json::Material {
        name: Some("Clay".into()),
        double_sided: true,
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor([0.72, 0.66, 0.58, 1.0]),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(0.7),
            ..PbrMetallicRoughness::default()
        },
        ..json::Material::default()
    }
}
