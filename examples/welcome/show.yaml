# What a new installation shows until /srv/placard has something to play.
size: [1920, 1080]
background: &forest "#12302b"

x-step: &step { type: group, x: 120, width: 1020, height: 130 }
x-disc: &disc { type: rect, width: 76, height: 76, radius: 38, color: &amber "#f4bd6a" }
x-number: &number { type: text, anchor: center, font: &sans "DejaVu Sans", font_size: 40, font_weight: bold, color: *forest }
x-words: &words { type: text, x: 108, y: -4, font: *sans, font_size: 36, color: &cream "#fff6e4" }
x-typed: &typed { type: text, x: 108, y: 48, font: DejaVu Sans Mono, font_size: 42, color: *amber }

items:
  - { type: text, text: Your sign is ready, x: 116, y: 190, font: DejaVu Serif, font_size: 92, font_weight: bold, color: *cream }
  - { type: text, text: "Now give it something to show.", x: 120, y: 316, font: *sans, font_size: 40, color: &sage "#a3c2b4" }

  - <<: *step
    y: 470
    items:
      - { <<: *disc, items: [{ <<: *number, text: 1 }] }
      - { <<: *words, text: "Copy your pictures, or a show.yaml, into" }
      - { <<: *typed, text: /srv/placard }
  - <<: *step
    y: 640
    items:
      - { <<: *disc, items: [{ <<: *number, text: 2 }] }
      - { <<: *words, text: "Restart this device, or run" }
      - { <<: *typed, text: sudo systemctl restart placard }

  - { type: rect, x: 120, y: 836, width: 960, height: 2, color: "#35594f" }
  - type: text
    text: Rotation and opening hours are set in /etc/placard/settings.yaml
    x: 120
    y: 862
    font: *sans
    font_size: 29
    color: *sage

  # A photograph of a sunrise, on top of another.
  - { type: rect, x: 1270, y: 220, width: 530, height: 650, radius: 24, color: "#35594f", rotation: 6 }
  - type: rect
    x: 1250
    y: 210
    width: 530
    height: 650
    radius: 24
    color: *cream
    items:
      - type: rect
        x: 30
        y: 30
        width: 470
        height: 500
        clip: true
        gradient: "linear-gradient(#5a3572, #e58a55 55%, #ffd98a 80%)"
        items:
          - type: rect
            anchor: top
            y: 330
            width: 190
            height: 190
            radius: 95
            color: *cream
            animate: [{ property: y, to: 170, duration: 5s, easing: ease-out }]
          - { type: rect, x: 130, y: 340, width: 620, height: 620, radius: 310, color: "#4fa58c" }
          - { type: rect, x: -330, y: 350, width: 760, height: 760, radius: 380, color: "#1d6558" }
      - { type: text, text: placard, anchor: bottom, y: -32, font: DejaVu Serif, font_size: 50, color: *forest }
