# A sign for an imaginary café. `&name` remembers a value, and `*name` repeats it.
size: [1920, 1080]
background: &forest "#12302b"

items:
  # The name, beside a sun that rises and sinks behind a clipping group.
  - type: group
    x: 1080
    y: 62
    width: 96
    height: 62
    clip: true
    items:
      - type: rect
        anchor: top
        y: 12
        width: 76
        height: 76
        radius: 38
        gradient: "linear-gradient(#ffd98a, #ee7f4a 70%)"
        animate:
          - { property: y, to: 0, duration: 4s, easing: ease-in-out, repeat: forever, direction: alternate }
  - { type: rect, x: 1080, y: 124, width: 96, height: 5, radius: 2.5, color: &amber "#f4bd6a" }
  - { type: rect, x: 1100, y: 137, width: 56, height: 5, radius: 2.5, color: *amber, opacity: 0.6 }
  - type: text
    text: Daybreak
    x: 1200
    y: 50
    font: &serif DejaVu Serif, serif
    font_size: 66
    font_weight: bold
    color: &cream "#fff6e4"
  - type: text
    text: COFFEE  ·  BAKERY  ·  KITCHEN
    x: 1203
    y: 130
    font: &sans DejaVu Sans, sans-serif
    font_size: 20
    color: &sage "#a3c2b4"

  - { type: clock, format: "%H:%M", anchor: top-right, x: -72, y: 66, font: *sans, font_size: 50, color: *cream }
  - { type: clock, format: "%a %-d %b", anchor: top-right, x: -74, y: 130, font: *sans, font_size: 20, color: *sage }
  - { type: rect, x: 1080, y: 192, width: 768, height: 2, color: &rule "#35594f" }

  # The menu.
  - type: group
    x: 1080
    y: 226
    width: 768
    height: 490
    items:
      - type: group
        y: 0
        items:
          - { type: text, text: Espresso, font: *serif, font_size: 38, color: *cream }
          - { type: text, text: "Cocoa, cherry and a long finish", y: 47, font: *sans, font_size: 22, color: *sage }
          - { type: text, text: 2.60, anchor: top-right, font: *serif, font_size: 38, color: *amber }
      - type: group
        y: 100
        items:
          - { type: text, text: Flat white, font: *serif, font_size: 38, color: *cream }
          - { type: text, text: "With whole or oat milk", y: 47, font: *sans, font_size: 22, color: *sage }
          - { type: text, text: 3.80, anchor: top-right, font: *serif, font_size: 38, color: *amber }
      - type: group
        y: 200
        items:
          - { type: text, text: Cardamom bun, font: *serif, font_size: 38, color: *cream }
          - { type: text, text: "Out of the oven every hour", y: 47, font: *sans, font_size: 22, color: *sage }
          - { type: text, text: 3.40, anchor: top-right, font: *serif, font_size: 38, color: *amber }
      - type: group
        y: 300
        items:
          - { type: text, text: Citrus tart, font: *serif, font_size: 38, color: *cream }
          - { type: text, text: "By the slice", y: 47, font: *sans, font_size: 22, color: *sage }
          - { type: text, text: 4.50, anchor: top-right, font: *serif, font_size: 38, color: *amber }
      - type: group
        y: 400
        items:
          - { type: text, text: Berry porridge, font: *serif, font_size: 38, color: *cream }
          - { type: text, text: "Until noon", y: 47, font: *sans, font_size: 22, color: *sage }
          - { type: text, text: 5.90, anchor: top-right, font: *serif, font_size: 38, color: *amber }

  # Now and then the code falls apart and gathers itself again.
  - type: rect
    x: 1080
    y: 740
    width: 768
    height: 220
    radius: 28
    color: "#193d36"
    border: { width: 2, color: *rule }
    items:
      - type: text
        text: Skip the queue
        x: 40
        y: 42
        font: *serif
        font_size: 44
        font_weight: bold
        color: *amber
      - type: text
        text: Scan to order from your table, and we will bring it over.
        x: 40
        y: 108
        width: 440
        font: *sans
        font_size: 26
        color: *cream
      - type: rect
        anchor: right
        x: -20
        width: 180
        height: 180
        radius: 14
        color: white
        items:
          - type: qr
            text: https://example.com/order
            anchor: center
            width: 165
            animate:
              - { property: reveal, keyframes: [1, 0, 1], delay: 12s, duration: 3s, every: 24s, easing: ease-in-out }

  # Today's specials, each fading into the next.
  - type: playlist
    x: 56
    y: 56
    width: 952
    height: 904
    duration: 8s
    transition: { type: fade, duration: 1s }
    items:
      - type: rect
        radius: 40
        gradient: "linear-gradient(160deg, #e58a55, #a8402a)"
        items:
          - &halo
            type: rect
            anchor: top
            y: 28
            width: 656
            height: 656
            radius: 328
            color: "#ffffff14"
            border: { width: 2, color: "#ffffff38" }
          - &shadow
            type: rect
            anchor: top
            x: 8
            y: 36
            width: 680
            height: 680
            gradient: "radial-gradient(#00000070 52%, #00000000 70%)"
          - type: image
            source: art/flat-white.png
            anchor: top
            y: 56
            width: 600
            animate: &turn
              - { property: rotation, from: -8, to: 22, duration: 8s, easing: ease-in-out }
          - type: text
            text: Flat white
            x: 56
            y: 716
            font: *serif
            font_size: 76
            font_weight: bold
            color: *cream
          - type: text
            text: "A double shot under silky milk"
            x: 58
            y: 814
            font: *sans
            font_size: 28
            color: *cream
          - type: rect
            anchor: top-right
            x: -56
            y: 696
            width: 156
            height: 156
            radius: 78
            color: *cream
            animate: &sway
              - property: rotation
                from: -8
                to: 6
                duration: 2s
                easing: ease-in-out
                repeat: 4
                direction: alternate
            items:
              - type: text
                text: 3.80
                anchor: center
                font: *serif
                font_size: 46
                font_weight: bold
                color: "#a8402a"
      - type: rect
        radius: 40
        gradient: "linear-gradient(160deg, #4fa58c, #1d6558)"
        items:
          - *halo
          - *shadow
          - { type: image, source: art/citrus-tart.png, anchor: top, y: 56, width: 600, animate: *turn }
          - type: text
            text: Citrus tart
            x: 56
            y: 716
            font: *serif
            font_size: 76
            font_weight: bold
            color: *cream
          - type: text
            text: "Lemon curd, blood orange and meringue"
            x: 58
            y: 814
            font: *sans
            font_size: 28
            color: *cream
          - type: rect
            anchor: top-right
            x: -56
            y: 696
            width: 156
            height: 156
            radius: 78
            color: *cream
            animate: *sway
            items:
              - type: text
                text: 4.50
                anchor: center
                font: *serif
                font_size: 46
                font_weight: bold
                color: "#1d6558"
      - type: rect
        radius: 40
        gradient: "linear-gradient(160deg, #a56a9f, #5a3572)"
        items:
          - *halo
          - *shadow
          - { type: image, source: art/berry-porridge.png, anchor: top, y: 56, width: 600, animate: *turn }
          - type: text
            text: Berry porridge
            x: 56
            y: 716
            font: *serif
            font_size: 76
            font_weight: bold
            color: *cream
          - type: text
            text: "Slow oats, honey and toasted almonds"
            x: 58
            y: 814
            font: *sans
            font_size: 28
            color: *cream
          - type: rect
            anchor: top-right
            x: -56
            y: 696
            width: 156
            height: 156
            radius: 78
            color: *cream
            animate: *sway
            items:
              - type: text
                text: 5.90
                anchor: center
                font: *serif
                font_size: 46
                font_weight: bold
                color: "#5a3572"

  - type: rect
    anchor: bottom
    height: 72
    color: *amber
    items:
      - type: ticker
        anchor: center
        text: >-
          Open every day from 7 to 6   •   Bring your own cup and save 0.30   •   Sourdough loaves
          are ready at 11   •   Live music on Friday afternoons   •
        gap: 30
        speed: 90
        font: *sans
        font_size: 30
        color: *forest
