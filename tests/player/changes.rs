//! New content takes the place of the old, and what the two share plays on.

use placard::units::Time;

use crate::sign::*;

/// Ten units a second, from when it appears.
const RUNNER: &str = "type: rect, width: 10, height: 10, animate: [{ property: x, to: 100, duration: 10s }]";

fn show(items: &str) -> String {
    format!("size: [100, 40]\nitems: [{items}]")
}

impl Player {
    fn change(&mut self, seconds: f64, show: &str) {
        self.0.set_content(Sign::new(show).content(), Time::from_secs(seconds));
    }
}

/// Squares of 10 at these places, on black.
fn squares(squares: &[([u32; 2], [u8; 3])]) -> impl Fn(u32, u32) -> [u8; 3] {
    move |x, y| squares.iter().find(|([left, top], _)| within(x, y, [*left, *top, 10, 10])).map_or(BLACK, |it| it.1)
}

#[test]
fn an_item_keeps_its_time_when_its_neighbours_or_its_looks_change() {
    let (first, second) = (format!("{{ {RUNNER}, color: red }}"), format!("{{ {RUNNER}, color: blue, y: 10 }}"));
    let mut player = Sign::new(&show(&first)).player([100, 40]);
    player.step(2.0);
    player.change(2.0, &show(&format!("{second}, {first}")));
    assert_picture(&player.at(3.0), 0, squares(&[([30, 0], RED), ([10, 10], BLUE)]));
    player.change(3.0, &show(&format!("{second}, {{ {RUNNER}, color: lime }}")));
    assert_picture(&player.at(4.0), 0, squares(&[([40, 0], GREEN), ([20, 10], BLUE)]));
    player.change(4.0, &show(&second));
    assert_picture(&player.at(5.0), 0, squares(&[([30, 10], BLUE)]));
}

#[test]
fn a_key_follows_its_element_and_a_returning_item_starts_over() {
    let rows = |list: &str, visible: bool| {
        let row =
            format!("{{ {RUNNER}, for_each: {list}, key: item, color: '{{{{ item }}}}', y: '{{{{ 10 * index }}}}' }}");
        show(&format!("{row}, {{ type: group, visible: {visible}, items: [{{ {RUNNER}, y: 30 }}] }}"))
    };
    let mut player = Sign::new(&rows("[red]", true)).player([100, 40]);
    player.step(2.0);
    player.change(2.0, &rows("[blue, red]", false));
    assert_picture(&player.at(3.0), 0, squares(&[([10, 0], BLUE), ([30, 10], RED)]));
    player.change(3.0, &rows("[red, blue]", true));
    player.step(3.0);
    assert_picture(&player.at(4.0), 0, squares(&[([40, 0], RED), ([20, 10], BLUE), ([10, 30], WHITE)]));
}

#[test]
fn the_same_content_takes_no_frame_and_a_new_background_or_size_takes_a_whole_one() {
    let still = "{ type: rect, width: 10, height: 10 }";
    let mut player = Sign::new(&show(still)).player([100, 40]);
    player.step(0.0);
    player.change(1.0, &format!("# A comment\n{}", show(still)));
    assert!(!player.step(1.0));
    for (time, top, side) in
        [(2.0, "background: red\nsize: [100, 40]", 10), (3.0, "background: red\nsize: [50, 20]", 20)]
    {
        player.change(time, &format!("{top}\nitems: [{still}]"));
        assert_picture(&player.at(time), 0, |x, y| if x < side && y < side { WHITE } else { RED });
    }
}

#[test]
fn render_goes_through_what_the_time_changes() {
    let sign = Sign::new(&format!(
        "timezone: UTC\n{}",
        show(&format!("{{ {RUNNER}, visible: '{{{{ now.minute == 1 }}}}' }}"))
    ));
    let at = |at: &str| sign.render(&format!("--now 2027-03-01T12:00:58Z --at {at}"));
    assert_picture(&at("1s"), 0, squares(&[]));
    assert_picture(&at("5s"), 0, squares(&[([30, 0], WHITE)]));
    assert_picture(&at(&format!("{}s", 400 * 86_400 + 7)), 0, squares(&[([50, 0], WHITE)]));
}

#[test]
fn render_glides_at_the_first_change() {
    let glide = "glide: { duration: 4s, easing: linear }";
    let item = format!("{{ type: rect, width: 10, height: 10, x: '{{{{ now.minute * 40 }}}}', {glide} }}");
    let sign = Sign::new(&format!("timezone: UTC\n{}", show(&item)));
    assert_picture(&sign.render("--now 2027-03-01T12:00:58Z --at 3s"), 0, squares(&[([10, 0], WHITE)]));
}

#[test]
fn render_lets_a_playlist_get_to_where_a_change_finds_it() {
    let entries = "{ type: rect, color: red, visible: '{{ now.hour < 8 }}' }, { type: rect, color: blue }, { type: rect, color: lime }";
    let sign = Sign::new(&format!("timezone: UTC\n{}", show(&format!("{{ type: playlist, items: [{entries}] }}"))));
    // Red leaves after 3 s, and blue then has its whole 10 s.
    assert_picture(&sign.render("--now 2027-01-04T07:59:57Z --at 12.9"), 0, |_, _| BLUE);
}

#[test]
fn options_set_the_state_and_the_variables() {
    let item = "{ type: rect, width: 10, height: 10, color: '{{ state.ink }}', x: '{{ screen.vars.left }}' }";
    let sign = Sign::new(&format!("state: {{ ink: red }}\n{}", show(item)));
    assert_picture(&sign.render(""), 0, squares(&[([0, 0], RED)]));
    assert_picture(&sign.render("--state ink=blue --var left=20"), 0, squares(&[([20, 0], BLUE)]));
}
