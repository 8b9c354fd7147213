# Three ways to cut and combine. `placard render --view clip` shows which of them are free.
size: [1920, 1080]
background: "#f4efe6"

x-panel: &panel { y: 290, width: 500, height: 500 }
x-title: &title { type: text, y: 830, width: 500, align: center, font_size: 44, font_weight: bold, color: &ink "#22304a" }
x-note: &note { type: text, y: 894, width: 500, align: center, font_size: 27, color: "#66708a" }
x-to-and-fro: &to-and-fro { duration: 3s, easing: ease-in-out, repeat: forever, direction: alternate }
x-disc: &disc { type: rect, anchor: center, width: 260, height: 260, radius: 130 }

items:
  - { type: text, text: Clips and layers, anchor: top, y: 100, font: "DejaVu Serif, serif", font_size: 88, font_weight: bold, color: *ink }

  - <<: *panel
    type: rect
    x: 120
    color: *ink
    clip: true
    items:
      - { <<: *disc, color: "#ffc857", animate: [{ <<: *to-and-fro, property: x, from: -260, to: 260 }] }
      - { type: rect, anchor: bottom, y: 260, width: 420, height: 420, rotation: 45, color: "#3f8f8a" }
  - { <<: *title, x: 120, text: Square clip }
  - { <<: *note, x: 120, text: Costs nothing }

  - <<: *panel
    type: group
    x: 710
    radius: 250
    clip: true
    items:
      - { type: rect, gradient: "linear-gradient(#ffb86b, #e4572e)" }
      - { <<: *disc, color: "#fff3d1", animate: [{ <<: *to-and-fro, property: y, from: 120, to: -70 }] }
      - type: rect
        anchor: bottom
        y: 90
        width: 700
        height: 260
        color: *ink
        animate: [{ <<: *to-and-fro, property: rotation, from: -7, to: 7, duration: 2s }]
  - { <<: *title, x: 710, text: Round clip }
  - { <<: *note, x: 710, text: Drawn through a layer }

  - <<: *panel
    type: group
    x: 1300
    layer: true
    animate: [{ <<: *to-and-fro, property: opacity, from: 1, to: 0.2 }]
    items:
      - { <<: *disc, y: -100, color: "#e4572e" }
      - { <<: *disc, x: -100, y: 80, color: "#3f8f8a" }
      - { <<: *disc, x: 100, y: 80, color: "#ffc857" }
  - { <<: *title, x: 1300, text: Layer }
  - { <<: *note, x: 1300, text: Fades as one }
