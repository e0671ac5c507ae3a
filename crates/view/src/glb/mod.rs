//! Writes a film as binary glTF 2.0: a node for each actor, a node under it for each part, and one
//! animation.

mod axes;
mod document;
mod keys;

use std::io::{self, Read, Write};

use acmotion::{Sampling, Transform, Vec3};
use gltf::json::animation::{Interpolation, Property};
use gltf::json::scene::UnitQuaternion;
use gltf::json::{self, Index, Node};
use indexmap::{IndexMap, IndexSet};
use replay::label;
use serde::Deserialize;
use serde_json::{Value, json};

use self::document::Document;
use self::keys::{Key, Keying, Piece};
use crate::error::{MAX_KEYS, within};
use crate::film::{Body, Performer};
use crate::{Cast, Error, Film};

/// Writes `film` as an animation called `name`. Whole frames make step keys, and smooth poses
/// linear ones.
pub fn write_glb(
    film: &Film,
    cast: &Cast,
    name: &str,
    sampling: Sampling,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let mut document = Document::new(&cast.shapes);
    let (mut children, mut key_count) = (Vec::new(), 0);
    let (name, names) = (film.title(name), node_names(film));
    for (actor, name) in film.actors.iter().zip(&names) {
        for (body, pieces) in &pieces_by_body(film, cast, actor) {
            key_count += actor.samples.len() * (pieces.len() + 1);
            within(MAX_KEYS, key_count, "keys")?;
            let keying = Keying {
                film,
                cast,
                body: *body,
                pieces,
                sampling,
            };
            children.push(add_figure(
                &mut document,
                name,
                &keying,
                &keying.keys(actor),
            ));
        }
    }
    // The first actor starts at the origin, wherever in the world it was.
    let top = document.root.push(Node {
        name: Some(name.into()),
        translation: Some(axes::point(Vec3::ZERO - start(&film.actors[0]))),
        children: Some(children),
        ..Node::default()
    });
    let hooks = serde_json::value::to_raw_value(&json!({ "hooks": hooks(film, &names) }));
    document.finish(name, top, hooks.map_err(io::Error::from)?, out)
}

/// Whether a file is one that [`write_glb`] wrote, in any version.
pub fn is_own_glb(mut file: impl Read) -> bool {
    #[derive(Deserialize)]
    struct Json {
        asset: gltf::json::Asset,
    }
    // The file's header, and that of its first chunk.
    let mut headers = [0; 20];
    if file.read_exact(&mut headers).is_err() || !headers.starts_with(b"glTF") {
        return false;
    }
    let json = Json::deserialize(&mut serde_json::Deserializer::from_reader(file));
    let generator = json.ok().and_then(|json| json.asset.generator);
    generator.is_some_and(|name| name.starts_with("acmotion "))
}

/// Each actor's name, with its id if another shares it: a hook finds its node by name.
fn node_names(film: &Film) -> Vec<String> {
    let name = |actor: &Performer| {
        let mut namesakes = film.actors.iter().filter(|other| other.name == actor.name);
        match namesakes.nth(1) {
            Some(_) => format!("{} {}", actor.name, label::object(actor.id)),
            None => actor.name.clone(),
        }
    };
    film.actors.iter().map(name).collect()
}

/// Where an actor is first seen: its spawn and its placing may share a moment.
fn start(actor: &Performer) -> Vec3 {
    let mut moments = actor.samples.chunk_by(|a, b| a.moment == b.moment);
    let figure = moments.find_map(|samples| samples.last()?.figure);
    figure.unwrap_or_default().root.origin
}

/// A node cannot change its mesh, so a part has one for each that it takes.
fn pieces_by_body(film: &Film, cast: &Cast, actor: &Performer) -> IndexMap<Body, IndexSet<Piece>> {
    let figures = actor.samples.iter().filter_map(|sample| sample.figure);
    let mut bodies = IndexMap::<_, IndexSet<_>>::new();
    for look in figures
        .map(|figure| figure.look as usize)
        .collect::<IndexSet<_>>()
    {
        let pieces = cast.models[look]
            .parts
            .iter()
            .map(|part| (part.index, part.shape));
        bodies
            .entry(film.looks[look].body)
            .or_default()
            .extend(pieces);
    }
    bodies
}

fn add_figure(document: &mut Document, name: &str, keying: &Keying, keys: &[Key]) -> Index<Node> {
    let interpolation = match keying.sampling {
        Sampling::Smooth => Interpolation::Linear,
        _ => Interpolation::Step,
    };
    let times = document.add_times(&keys.iter().map(|key| key.time).collect::<Vec<_>>());
    let add = |document: &mut Document, node: Node, of: &dyn Fn(&Key) -> (Transform, Vec3)| {
        let origins: Vec<_> = keys
            .iter()
            .map(|key| axes::point(of(key).0.origin))
            .collect();
        let rotations = axes::rotations(keys.iter().map(|key| of(key).0.rotation));
        let sizes: Vec<_> = keys.iter().map(|key| axes::scale(of(key).1)).collect();
        let node = document.root.push(Node {
            translation: Some(origins[0]),
            rotation: Some(UnitQuaternion(rotations[0])),
            scale: Some(sizes[0]),
            ..node
        });
        document.animate(node, Property::Translation, interpolation, times, &origins);
        document.animate(node, Property::Rotation, interpolation, times, &rotations);
        // glTF cannot hide a node, so one that is not drawn has no size.
        if sizes.iter().any(|size| *size != sizes[0]) {
            document.animate(node, Property::Scale, Interpolation::Step, times, &sizes);
        }
        node
    };
    let (mut children, mut named) = (Vec::new(), IndexSet::new());
    for (at, &(index, shape)) in keying.pieces.iter().enumerate() {
        let swap = shape.filter(|_| !named.insert(index));
        let swap = swap.map(|shape| format!(" as {}", keying.cast.shapes[shape].id));
        let node = Node {
            name: Some(format!("{name} part {index}{}", swap.unwrap_or_default())),
            mesh: shape.map(|shape| Index::<json::Mesh>::new(shape as u32)),
            ..Node::default()
        };
        children.push(add(document, node, &|key| key.pieces[at]));
    }
    let node = Node {
        name: Some(name.into()),
        children: (!children.is_empty()).then_some(children),
        ..Node::default()
    };
    add(document, node, &|key| {
        (key.root, Vec3::ONE * f32::from(key.is_present))
    })
}

fn hooks(film: &Film, names: &[String]) -> Vec<Value> {
    let mut fired: Vec<_> = (film.actors.iter().zip(names))
        .flat_map(|(actor, name)| actor.hooks.iter().map(move |hook| (name, hook)))
        .collect();
    fired.sort_by_key(|(_, hook)| hook.moment);
    (fired.into_iter())
        .map(|(name, fired)| {
            json!({
                "time": keys::seconds(film, fired.moment),
                "node": name,
                "kind": fired.hook.kind().name(),
                "animation": fired.animation.to_string(),
                "frame": fired.frame,
                "payload": fired.hook.payload,
            })
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use acmotion::ObjectId;

    use super::*;
    use crate::cast::{Model, Part};
    use crate::film::{Figure, Look, Sample};

    #[test]
    fn namesakes_get_nodes_that_can_be_told_apart() {
        let actor = |(id, name): (u32, &str)| Performer {
            id: ObjectId(id),
            name: name.into(),
            ..Performer::default()
        };
        let film = Film {
            actors: [(1, "Rat"), (2, "Door"), (3, "Rat")].map(actor).into(),
            ..Film::default()
        };
        assert_eq!(node_names(&film), ["Rat 1", "Door", "Rat 3"]);
    }

    #[test]
    fn too_many_keys_are_refused_before_any_is_made() {
        let sample = Sample {
            moment: 0,
            figure: Some(Figure::default()),
            root_glides: false,
            pose_glides: false,
        };
        let actor = Performer {
            samples: vec![sample; MAX_KEYS / 1000],
            ..Performer::default()
        };
        let film = Film {
            actors: vec![actor],
            looks: [Look::default()].into(),
            ..Film::default()
        };
        let mut cast = Cast::default();
        cast.models.push(Model::default());
        cast.models[0].parts = (0..1000)
            .map(|index| Part {
                index,
                ..Part::default()
            })
            .collect();
        let written = write_glb(&film, &cast, "", Sampling::Smooth, &mut io::sink());
        let message = written.unwrap_err().to_string();
        assert!(
            message.contains("more than 8000000 keys") && message.contains("--id"),
            "{message}"
        );
    }
}
