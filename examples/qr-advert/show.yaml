# An advert whose code stays long enough to be scanned, falls apart, and gathers itself again.
background: "#c2185b"

x-cream: &cream "#fff6e5"
x-sway: &sway { easing: ease-in-out, repeat: forever, direction: alternate }
x-words: &words { type: text, align: "{{ 'center' if screen.portrait else 'left' }}", color: *cream }

items:
  - type: group
    layout: "{{ 'column' if screen.portrait else 'row' }}"
    justify_content: space-evenly
    align_items: center
    items:
      - type: group
        width: 580
        height: "{{ 760 if screen.portrait else 860 }}"
        items:
          - type: image
            source: art/sprinkles.svg
            anchor: center
            width: 620
            animate: [{ property: rotation, to: 360, duration: 45s, repeat: forever }]
          - type: image
            source: art/cone.svg
            animate: [{ <<: *sway, property: rotation, from: -7, to: 3, duration: 3s }]

      - type: group
        layout: column
        gap: 28
        items:
          - <<: *words
            font_size: 140
            font_weight: bold
            line_height: 1
            spans:
              - "{{ 'First scoop\n' if screen.portrait else 'First\nscoop\n' }}"
              - { text: is free, color: "#ffd95a" }
          - { <<: *words, text: "Join the ice cream club,\nand pick any flavour.", font_size: 44 }

      - type: rect
        radius: 40
        shadow: "0 20 48 #4a052288"
        layout: "{{ 'row' if screen.portrait else 'column' }}"
        align_items: center
        padding: 16
        items:
          - type: qr
            text: https://example.com/club
            width: "{{ 440 if screen.portrait else 520 }}"
            animate:
              - { property: reveal, keyframes: [1, 0, 1], delay: 12s, duration: 3s, every: 15s }
          - type: text
            align: center
            margin: "{{ '0 48 0 8' if screen.portrait else '0 0 32' }}"
            font_size: 36
            color: "#5a2a3c"
            spans:
              - { text: "Scan to join\n", font_size: 56, font_weight: bold, color: "#c2185b" }
              - example.com/club
