//! A whole client. `mock` stands in for the server, the keyboard, the screen and the game's files.

mod mock;

use acmotion::dat::Storage;
use acmotion::*;

/// What the rest of the program provides.
trait Platform {
    /// The next whole message from the server, opcode first.
    fn receive(&mut self) -> Option<Vec<u8>>;
    fn send(&mut self, message: Vec<u8>);
    /// The next key that has gone down or come up.
    fn key(&mut self) -> Option<Input>;
    /// Sounds, particles and game logic.
    fn react(&mut self, id: ObjectId, event: Event);
    fn draw(&mut self, camera: LandblockId, id: ObjectId, part: FigurePart);
    /// A malformed message, a damaged record or a refused key, none of which is fatal.
    fn log(&mut self, error: &dyn std::error::Error);
}

struct Client<B> {
    world: World,
    events: Events,
    loader: Loader<B>,
    /// The count of game actions, which the program's other actions share.
    actions: u32,
}

impl<B: Storage + Send + Sync + 'static> Client<B> {
    /// `game` is `Dat::open` of the game's folder.
    fn new(game: Dat<B>) -> Self {
        let (loader, work) = Loader::new(game);
        std::thread::spawn(work);
        Self {
            world: World::default(),
            events: Events::new(),
            loader,
            actions: 0,
        }
    }

    fn frame(&mut self, seconds: f64, io: &mut impl Platform) {
        let (world, events) = (&mut self.world, &mut self.events);
        while let Some(message) = io.receive() {
            _ = world
                .receive_bytes(&message, events)
                .map_err(|e| io.log(&e));
        }
        let loaded = world.load_in_background(&mut self.loader, events);
        _ = loaded.map_err(|e| io.log(&e));
        while let Some(key) = io.key() {
            _ = world.player_input(key, events).map_err(|e| io.log(&e));
        }
        _ = world.update(seconds, events).map_err(|e| io.log(&e));

        for (id, event) in events.drain() {
            if event == Event::Reset {
                self.actions = 0;
            }
            io.react(id, event);
        }
        for message in world.drain_outgoing() {
            match message.encode(&mut self.actions) {
                Ok(bytes) => io.send(bytes),
                Err(error) => io.log(&error),
            }
        }
        let camera = world.player_position().unwrap_or_default().into();
        for figure in world.figures(camera, Sampling::Smooth) {
            for part in figure.parts() {
                io.draw(camera, figure.id(), part);
            }
        }
    }
}

fn main() {
    mock::play(Client::new(mock::game()));
}
