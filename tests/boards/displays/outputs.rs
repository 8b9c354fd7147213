//! Two screens at once.

use image::imageops::crop_imm;

use super::edid::Edid;
use crate::checks::Checks;
use crate::eventually;
use crate::guest::Guest;
use crate::kernel::{Trace, median, wait_for_mode, wait_until_off};
use crate::machine::{Gpu, Kernel, Machine};
use crate::picture::rendered_with;
use crate::player::Player;

const SIZE: (u32, u32) = (480, 270);
const OTHER_SIZE: (u32, u32) = (400, 300);
const BOTH: &str = "outputs: [{ output: Virtual-1 }, { output: Virtual-2 }]";
/// So that a slow guest is not taken for a slow GPU.
const STEADY: &str = "quality: full";

#[test]
#[ignore = "run by scripts/test-boards"]
fn two_screens() {
    Checks::on(Machine { gpu: Gpu::Plain(vec![Some(SIZE), Some(OTHER_SIZE)]), ..Kernel::Backports.into() })
        .run(mirror_by_default)
        .run(play_different_shows)
        .run(one_is_off_when_only_the_other_is_named)
        .run(one_plays_on_while_the_other_is_unplugged)
        .run(span_one_picture)
        .run(each_flips_on_its_own_vblank)
        .finish();
}

fn mirror_by_default(guest: &mut Guest) {
    Player::start(guest, "still.yaml", "");
    guest.wait_for_picture_on(0, &rendered_with("still.yaml", SIZE, &[]));
    guest.wait_for_picture_on(1, &rendered_with("still.yaml", OTHER_SIZE, &[]));
}

fn play_different_shows(guest: &mut Guest) {
    let outputs = "outputs: [{ output: Virtual-1, content: /srv/shows/arrives.yaml }, { output: Virtual-2 }]";
    Player::start(guest, "still.yaml", outputs);
    guest.wait_for_picture_on(0, &rendered_with("arrives.yaml", SIZE, &["--at", "1h"]));
    guest.wait_for_picture_on(1, &rendered_with("still.yaml", OTHER_SIZE, &[]));
}

fn one_is_off_when_only_the_other_is_named(guest: &mut Guest) {
    Player::start(guest, "arrives.yaml", "output: Virtual-2");
    guest.wait_for_picture_on(1, &rendered_with("arrives.yaml", OTHER_SIZE, &["--at", "1h"]));
    wait_until_off(guest, 0);
}

fn one_plays_on_while_the_other_is_unplugged(guest: &mut Guest) {
    let outputs = "outputs: [{ output: Virtual-1, content: /srv/shows/still.yaml }, { output: Virtual-2 }]";
    let player = Player::start(guest, "shuttles.yaml", &format!("{outputs}\n{STEADY}"));
    let shuttles = rendered_with("shuttles.yaml", OTHER_SIZE, &[]);
    guest.wait_for_picture_on(0, &rendered_with("still.yaml", SIZE, &[]));
    guest.watch_the_square_move(1, &shuttles);
    let before = player.threads(guest);

    guest.unplug(0);
    wait_until_off(guest, 0);
    guest.watch_the_square_move(1, &shuttles);
    // Only now is it sure whose it is.
    let thread = player.render_thread(guest);
    guest.plug(0, OTHER_SIZE);
    guest.wait_for_picture_on(0, &rendered_with("still.yaml", OTHER_SIZE, &[]));
    guest.watch_the_square_move(1, &shuttles);

    let has_lasted = before.contains(&thread) && player.threads(guest).contains(&thread);
    assert!(has_lasted, "only the unplugged screen may have been set up again");
    player.assert_never_restarted(guest);
}

fn span_one_picture(guest: &mut Guest) {
    let (width, height) = OTHER_SIZE;
    guest.plug(0, OTHER_SIZE);
    for (span, (x, y)) in [("horizontal", (width, 0)), ("vertical", (0, height))] {
        Player::start(guest, "still.yaml", &format!("{BOTH}\nspan: {span}"));
        let whole = rendered_with("still.yaml", (x + width, y + height), &[]);
        guest.wait_for_picture_on(0, &crop_imm(&whole, 0, 0, width, height).to_image());
        guest.wait_for_picture_on(1, &crop_imm(&whole, x, y, width, height).to_image());
    }
}

fn each_flips_on_its_own_vblank(guest: &mut Guest) {
    // Rates that a guest drawing by itself can keep up.
    let rates = [12, 30];
    for (head, rate) in rates.into_iter().enumerate() {
        guest.unplug(head);
        Edid::new((320, 180), rate, &[]).plug(guest, head);
    }
    Player::start(guest, "shuttles.yaml", &format!("mode: 320x180\n{STEADY}"));
    for (head, rate) in rates.into_iter().enumerate() {
        wait_for_mode(guest, head, &format!("320x180@{rate}"));
    }
    // Were they tied together, the quick one would have no more flips than the slow one has vblanks.
    eventually(|| {
        let trace = Trace::record(guest, 2);
        let [slow, quick] = [0, 1].map(|head| trace.strides(head));
        let report = format!("{} flips at 12 Hz and {} at 30 Hz", slow.len(), quick.len());
        let is_ahead = !slow.is_empty() && quick.len() as u32 > slow.iter().sum::<u32>() * 3 / 2;
        if !is_ahead || median(slow) != 1 {
            return Err(report);
        }
        println!("{report}");
        Ok(())
    });
}
