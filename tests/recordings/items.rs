//! A server's messages about items, as the retail client received them. The models and scripts that
//! they name are made up here, and the outcomes are derived from the specification.

use acmotion::records::{ScriptBuilder, ScriptTableBuilder, SetupBuilder};
use acmotion::wire::{Message, ServerMessage};
use acmotion::*;

use crate::{Recordings, human_dat};

tests![
    a_wand_is_wielded_taken_out_and_deleted_and_the_later_swap_stands,
    two_items_are_picked_up_and_a_new_one_plays_its_script,
    a_spear_that_comes_before_its_holder_waits_for_it,
    a_parent_event_that_overtakes_its_wand_is_dropped_and_three_scripts_play_in_turn,
    a_dropped_taper_teleports_to_its_first_position,
];

/// A world that plays a log's server messages, a few at a time.
struct Client {
    world: World,
    events: Events,
    messages: std::iter::Peekable<std::vec::IntoIter<(f64, ServerMessage)>>,
    /// The receipt of each message so far.
    receipts: Vec<(Update, Receipt)>,
}

impl Client {
    fn new(recordings: &Recordings, log: &str) -> Self {
        let timed = recordings
            .open(&format!("more-logs/{log}.jsonl"))
            .map(Result::unwrap);
        let messages = Vec::from_iter(timed.filter_map(|timed| match timed.message {
            Message::Server(message) => Some((timed.time, message)),
            Message::Client(_) | Message::Request(_) => None,
        }));
        let (world, events, messages) = (
            World::default(),
            Events::new(),
            messages.into_iter().peekable(),
        );
        Self {
            world,
            events,
            messages,
            receipts: Vec::new(),
        }
    }

    /// Gives the world a message, with a model of a human's 34 parts and right hand for any that it
    /// names. Script type `n` of any table is script `n`, which sounds `n` after 0.1 s.
    fn take(&mut self, id: ObjectId, update: Update) {
        let library = self.world.library_mut();
        if let Update::Create(description) = &update {
            let setup = SetupBuilder::new(description.setup.unwrap(), [MeshId(0x0100_0001); 34]);
            library
                .add(setup.holding_location(1, 15, Vec3::ZERO).build())
                .unwrap();
            if let Some(id) = description.script_table {
                let mut table = ScriptTableBuilder::new(id);
                for sound in 0..0x100 {
                    let id = ScriptId(0x3300_0100 + sound);
                    library
                        .add(
                            ScriptBuilder::new(id)
                                .hook(0.1, HookPayload::SoundTable { sound })
                                .build(),
                        )
                        .unwrap();
                    table = table.script(sound, 1.0, id);
                }
                library.add(table.build()).unwrap();
            }
        }
        let receipt = self.world.receive(id, &update, &mut self.events);
        self.world
            .load_waiting(&human_dat(), &mut self.events)
            .unwrap();
        self.receipts.push((update, receipt));
    }

    /// Takes the messages up to a time, with no steps between them.
    fn until(&mut self, time: f64) -> &mut Self {
        while let Some((_, message)) = self.messages.next_if(|(at, _)| *at <= time) {
            self.take(message.object, message.update);
        }
        self
    }

    /// Takes a second of steps, and lists an object's script sounds, each with its step.
    fn listen(&mut self, id: ObjectId) -> Vec<(u32, u32)> {
        let mut heard = Vec::new();
        for step in 1..=32 {
            self.events.clear();
            self.world.step(1.0 / 32.0, &mut self.events).unwrap();
            for (owner, event) in self.events.drain() {
                if let Event::ScriptHook { hook, .. } = event
                    && let HookPayload::SoundTable { sound } = hook.payload
                    && owner == id
                {
                    heard.push((step, sound));
                }
            }
        }
        heard
    }

    fn actor(&self, id: ObjectId) -> &Actor {
        self.world.actor(id).unwrap()
    }

    /// An object's holder, location and placement.
    fn grip(&self, id: ObjectId) -> Option<(ObjectId, u32, u32)> {
        let (holder, location) = self.world.holder(id).zip(self.world.holding_location(id))?;
        Some((holder, location, self.actor(id).placement()))
    }
}

fn a_wand_is_wielded_taken_out_and_deleted_and_the_later_swap_stands(recordings: &Recordings) {
    let (mut client, player, wand) = (
        Client::new(recordings, "wield-and-unwield"),
        ObjectId(0x5000_000A),
        ObjectId(0x8000_099D),
    );
    assert_eq!(client.until(577.7).grip(wand), None);
    assert_eq!(client.until(577.8).grip(wand), Some((player, 1, 1)));
    // The player is created hidden, and stays so.
    assert!(client.actor(wand).is_in_cell() && client.world.parts(wand).all(|part| part.hidden));

    let is_delete = |message: &ServerMessage| matches!(message.update, Update::Delete { .. });
    while let Some((_, message)) = client.messages.next_if(|(_, next)| !is_delete(next)) {
        client.take(message.object, message.update);
    }
    assert!(client.grip(wand).is_none() && !client.actor(wand).is_in_cell());
    assert!(client.until(581.0).world.actor(wand).is_none());

    let appearances = client
        .receipts
        .iter()
        .filter(|(update, _)| matches!(update, Update::Appearance { .. }));
    assert!(
        appearances
            .map(|(_, receipt)| *receipt)
            .eq([Receipt::Applied; 3])
    );
    let mesh = |part| client.world.parts(player).nth(part).unwrap().mesh.0;
    assert_eq!((mesh(6), mesh(16)), (0x0100_121B, 0x0100_096E));
}

fn two_items_are_picked_up_and_a_new_one_plays_its_script(recordings: &Recordings) {
    let mut client = Client::new(recordings, "pick-up");
    let items = [0x8000_0A22, 0x8000_0A20].map(ObjectId);
    let in_cells = |client: &Client| items.map(|id| client.actor(id).is_in_cell());
    assert_eq!(in_cells(client.until(51.86)), [true, true]);
    assert_eq!(in_cells(client.until(51.87)), [false, true]);
    assert_eq!(
        client.until(55.79).listen(ObjectId(0x8000_0A34)),
        [(4, 0x58)]
    );
    assert!(client.world.library().contains(0x3400_002B));
    assert_eq!(in_cells(client.until(55.99)), [false, false]);
}

fn a_spear_that_comes_before_its_holder_waits_for_it(recordings: &Recordings) {
    let (mut client, npc, spear) = (
        Client::new(recordings, "npc-with-spear"),
        ObjectId(0x8000_075B),
        ObjectId(0x8000_075C),
    );
    client.until(76.0);
    assert_eq!(client.receipts[0].1, Receipt::Deferred);
    assert_eq!(
        (client.grip(spear), client.actor(spear).scale()),
        (Some((npc, 1, 1)), 0.9)
    );
    assert_eq!(client.world.position(spear), client.world.position(npc));
}

fn a_parent_event_that_overtakes_its_wand_is_dropped_and_three_scripts_play_in_turn(
    recordings: &Recordings,
) {
    let (mut client, holder, wand) = (
        Client::new(recordings, "parent-before-create"),
        ObjectId(0x5000_0025),
        ObjectId(0x8000_2147),
    );
    let description = Description {
        setup: Some(SetupId(0x0200_0001)),
        script_table: Some(ScriptTableId(0x3400_0004)),
        position: Some(Position {
            cell: 0xA9B4_0001,
            ..Position::default()
        }),
        sequences: Sequences {
            instance: 3,
            ..Sequences::default()
        },
        ..Description::default()
    };
    client.take(holder, Update::Create(description.into()));
    client.until(923.8);
    assert!(matches!(
        client.receipts[1],
        (Update::Parent(_), Receipt::Deferred)
    ));
    assert_eq!(client.grip(wand), Some((holder, 1, 1)));
    let dropped = (wand, Event::Packet(Receipt::Dropped(DropReason::Stale)));
    assert_eq!(client.events.as_slice().last(), Some(&dropped));
    assert_eq!(client.listen(holder), [(4, 0x0E), (7, 0x10), (10, 0x1A)]);
}

fn a_dropped_taper_teleports_to_its_first_position(recordings: &Recordings) {
    let (mut client, taper) = (
        Client::new(recordings, "drop-and-climb"),
        ObjectId(0x8000_01D2),
    );
    let is_placed = |message: &ServerMessage| {
        message.object == taper && matches!(message.update, Update::Position(_))
    };
    while let Some((_, message)) = client.messages.next_if(|(_, next)| !is_placed(next)) {
        client.take(message.object, message.update);
    }
    assert!(
        !client.actor(taper).is_in_cell(),
        "the second create's position is not used"
    );
    let (_, message) = client.messages.next().unwrap();
    client.take(message.object, message.update);
    let origin = client.world.position(taper).unwrap().origin;
    assert!(
        (origin.x - 47.63).abs() < 0.01 && (origin.y - 166.15).abs() < 0.01,
        "{origin:?}"
    );
    assert!(
        client
            .events
            .as_slice()
            .contains(&(taper, Event::Teleported))
    );
}
