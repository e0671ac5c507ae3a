//! Reading a script's operands.

use std::str::SplitWhitespace;

use acmotion::{
    Appearance, Child, Contact, Description, Goal, Input, Location, MeshId, Motion, MotionCommand,
    MoveParams, Numbering, ObjectId, ParentUpdate, PartSwap, PhysicsState, Position, Quat, Route,
    ScriptId, ScriptTableId, SetupId, TableId, Update, Vec3,
};

use crate::Result;

/// The rest of a line of the script.
pub(crate) struct Words<'a>(pub(crate) SplitWhitespace<'a>);

impl<'a> Words<'a> {
    pub(crate) fn text(&mut self) -> Result<&'a str> {
        Ok(self.0.next().ok_or("a word is missing")?)
    }

    pub(crate) fn whole(&mut self) -> Result<u32> {
        let text = self.text()?;
        let hex = text.strip_prefix("0x");
        Ok(hex.map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16))?)
    }

    pub(crate) fn flag(&mut self) -> Result<bool> {
        Ok(self.whole()? != 0)
    }

    pub(crate) fn wide(&mut self) -> Result<f64> {
        Ok(self.text()?.parse()?)
    }

    pub(crate) fn real(&mut self) -> Result<f32> {
        Ok(self.wide()? as f32)
    }

    pub(crate) fn vector(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.real()?, self.real()?, self.real()?))
    }

    pub(crate) fn route(&mut self) -> Result<Route> {
        Ok(Route::new(self.command()?, self.command()?))
    }

    fn optional<T>(&mut self, wrap: fn(u32) -> T) -> Result<Option<T>> {
        Ok(Some(self.whole()?).filter(|&id| id != 0).map(wrap))
    }

    pub(crate) fn id(&mut self) -> Result<ObjectId> {
        self.whole().map(ObjectId)
    }

    pub(crate) fn command(&mut self) -> Result<MotionCommand> {
        Ok(Numbering::default().parse(self.text()?)?)
    }

    pub(crate) fn body(&mut self) -> Result<(Option<TableId>, Option<SetupId>)> {
        Ok((self.optional(TableId)?, self.optional(SetupId)?))
    }

    pub(crate) fn location(&mut self) -> Result<Location> {
        Ok(Location {
            cell: self.whole()?,
            origin: self.vector()?,
        })
    }

    pub(crate) fn update(&mut self) -> Result<Update> {
        Ok(match self.text()? {
            "player" => Update::Player,
            "log-off" => Update::LogOff,
            "portal" => Update::PlayerTeleport {
                sequence: self.whole()? as u16,
            },
            "create" => Update::Create(self.description()?.into()),
            "parent" => Update::Parent(ParentUpdate {
                sequence: self.whole()? as u16,
                holder: self.id()?,
                holder_instance: 0,
                location: self.whole()?,
                placement: self.whole()?,
            }),
            "pickup" => Update::Pickup {
                instance: 0,
                sequence: self.whole()? as u16,
            },
            "appearance" => Update::Appearance {
                instance: 0,
                appearance: Appearance {
                    sequence: self.whole()? as u16,
                    part_swaps: vec![PartSwap {
                        part: self.whole()? as u8,
                        mesh: MeshId(self.whole()?),
                    }],
                },
            },
            "script" => Update::PlayScript {
                script: ScriptId(self.whole()?),
            },
            "script-type" => Update::PlayScriptType {
                script_type: self.whole()?,
                intensity: self.real()?,
            },
            "sound" => Update::Sound {
                sound: self.whole()?,
                volume: self.real()?,
            },
            kind => return Err(format!("no update is called {kind}").into()),
        })
    }

    fn description(&mut self) -> Result<Description> {
        let ((table, setup), state) = (self.body()?, PhysicsState::from_bits_retain(self.whole()?));
        let (Location { cell, origin }, rotation) = (self.location()?, Quat::IDENTITY);
        let mut new = Description {
            table,
            setup,
            state,
            creature: table.is_some(),
            position: Some(Position {
                cell,
                origin,
                rotation,
            }),
            ..Description::default()
        };
        while let Some(field) = self.0.next() {
            match field {
                "velocity" => new.velocity = self.vector()?,
                "parent" => (new.parent, new.location) = (Some(self.id()?), self.whole()?),
                "child" => new.children.push(Child {
                    id: self.id()?,
                    location: self.whole()?,
                }),
                "surface" => {
                    (new.friction, new.elasticity) = (Some(self.real()?), Some(self.real()?))
                }
                "translucency" => new.translucency = self.real()?,
                "tables" => {
                    (new.sound_table, new.script_table) =
                        (Some(self.whole()?), self.optional(ScriptTableId)?)
                }
                "script" => {
                    (new.default_script, new.default_script_intensity) =
                        (self.whole()?, self.real()?)
                }
                _ => return Err(format!("no field is called {field}").into()),
            }
        }
        Ok(new)
    }

    pub(crate) fn input(&mut self, op: &str) -> Result<Input> {
        Ok(match op {
            "press" => Input::Press(self.command()?.into()),
            "release" => Input::Release(self.command()?),
            "run" => Input::HoldRun(self.flag()?),
            "run-by-default" => Input::RunByDefault(self.flag()?),
            "mouse-look" => Input::MouseLook(self.flag()?),
            "mouse-walk" => Input::MouseWalk(self.flag()?),
            "mouse-turn" => Input::MouseTurn(self.real()?),
            "set-scale" => Input::SetScale(self.real()?),
            "auto-run" => Input::AutoRun,
            "escape" => Input::Escape,
            "cast" => Input::Cast,
            "attack" => Input::Attack,
            "lose-focus" => Input::LoseFocus,
            "log-off" => Input::LogOff,
            "charge-jump" => Input::ChargeJump,
            "finish-jump" => Input::FinishJump,
            "cancel-jump" => Input::CancelJump,
            "take-out" => Input::TakeOut,
            "start" => Input::Start(Motion::new(self.command()?).with_speed(self.real()?)),
            "stop" => Input::Stop(self.command()?.into()),
            "jump" => Input::Jump(self.real()?),
            "contact" if self.text()? == "air" => Input::Contact(Contact::Air),
            "contact" => Input::Contact(Contact::Ground),
            "move-to" => Input::Move(Goal::Position(self.location()?), MoveParams::default()),
            "chase" => Input::Move(Goal::Object(self.id()?), MoveParams::default()),
            _ => return Err(format!("no operation is called {op}").into()),
        })
    }
}
