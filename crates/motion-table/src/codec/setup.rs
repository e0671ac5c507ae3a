//! The layout of a setup (files.md 5).

use super::animation::{read_hooks, smallest_pose, write_hooks};
use super::{Reader, Result, Writer};
use crate::{AnimationId, Placement, Setup, SetupFlags, SetupId, TableId};

pub(super) fn read(reader: &mut Reader) -> Result<Setup> {
    let flags = SetupFlags::from_bits_retain(reader.value("flags")?);
    let parts = reader.count("part list")?;
    let count_with = |flag| if flags.contains(flag) { parts } else { 0 };
    Ok(Setup {
        id: SetupId(reader.id()),
        flags,
        parts: reader.values("part list", parts)?,
        parents: reader.values("parent list", count_with(SetupFlags::PARENTS))?,
        scales: reader.values("scale list", count_with(SetupFlags::SCALES))?,
        holding_locations: reader.value_list("holding location list")?,
        connection_points: reader.value_list("connection point list")?,
        placements: reader.list("placement list", smallest_pose(parts), |reader| {
            Ok(Placement {
                key: reader.value("placement")?,
                parts: reader.frames("placement", parts)?.collect(),
                hooks: read_hooks(reader)?,
            })
        })?,
        cylinders: reader.value_list("cylinder list")?,
        spheres: reader.value_list("sphere list")?,
        height: reader.value("height")?,
        radius: reader.value("radius")?,
        step_up_height: reader.value("step-up height")?,
        step_down_height: reader.value("step-down height")?,
        sorting_sphere: reader.value("sorting sphere")?,
        selection_sphere: reader.value("selection sphere")?,
        lights: reader.value_list("light list")?,
        default_animation: read_reference(reader)?.map(AnimationId),
        default_script: read_reference(reader)?,
        default_table: read_reference(reader)?.map(TableId),
        default_sound_table: read_reference(reader)?,
        default_script_table: read_reference(reader)?,
    })
}

fn read_reference(reader: &mut Reader) -> Result<Option<u32>> {
    Ok(Some(reader.value("default id")?).filter(|&id| id != 0))
}

pub(super) fn write(writer: &mut Writer, setup: &Setup) -> Result<()> {
    let parts = setup.parts.len();
    let count_with = |flag| if setup.flags.contains(flag) { parts } else { 0 };
    writer.value(&setup.flags.bits());
    writer.value_list("part list", &setup.parts)?;
    writer.values(
        "parent list",
        &setup.parents,
        count_with(SetupFlags::PARENTS),
    )?;
    writer.values("scale list", &setup.scales, count_with(SetupFlags::SCALES))?;
    writer.value_list("holding location list", &setup.holding_locations)?;
    writer.value_list("connection point list", &setup.connection_points)?;
    writer.list("placement list", &setup.placements, |writer, placement| {
        writer.value(&placement.key);
        writer.values("placement", &placement.parts, parts)?;
        write_hooks(writer, &placement.hooks)
    })?;
    writer.value_list("cylinder list", &setup.cylinders)?;
    writer.value_list("sphere list", &setup.spheres)?;
    writer.value(&[
        setup.height,
        setup.radius,
        setup.step_up_height,
        setup.step_down_height,
    ]);
    writer.value(&[setup.sorting_sphere, setup.selection_sphere]);
    writer.value_list("light list", &setup.lights)?;
    let references = [
        setup.default_animation.map(|id| id.0),
        setup.default_script,
        setup.default_table.map(|id| id.0),
        setup.default_sound_table,
        setup.default_script_table,
    ];
    writer.value(&references.map(|id| id.unwrap_or(0)));
    Ok(())
}
