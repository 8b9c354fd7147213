# Plain boxes on whole pixels, which touch/kiosk.rs paints too. No gesture here depends on how long it takes.
size: [300, 300]
background: "#202020"
idle: never
state: { taps: 0, lamp: "#808080" }
on_key:
  a: { set: { lamp: "#ff8000" } }
  enter: { set: { lamp: "#ff0000" } }
on_scan: { if: "event.value == 'Ab-1234'", set: { lamp: "#00ffff" } }
items:
  - { type: rect, width: 100, height: 100, color: "#0000ff", pressed: { color: "#ffff00" }, on_tap: { add: { taps: 1 } } }
  - { type: rect, y: 150, width: 50, height: 50, color: "{{ state.lamp }}" }
  - { type: rect, y: 280, x: "{{ 20 * state.taps }}", width: 20, height: 20, color: white }
  - type: scroll
    x: 200
    width: 100
    height: 200
    bar: none
    items:
      - { type: rect, width: 100, height: 100, color: "#800000", on_tap: { add: { taps: 1 } } }
      - { type: rect, width: 100, height: 100, color: "#008000", on_tap: { add: { taps: 1 } } }
      - { type: rect, width: 100, height: 100, color: "#800080", on_tap: { add: { taps: 1 } } }
