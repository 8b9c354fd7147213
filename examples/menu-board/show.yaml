# A menu in three columns. The columns rise in turn, and the lanterns sway.
size: [1920, 1080]
background: "#17151f"

x-heading: &heading { type: text, x: 44, y: 36, font_size: 50, font_weight: bold }
x-dish: &dish { type: text, font_size: 36, color: "#f7f3ea" }
x-note: &note { type: text, y: 48, font_size: 23, color: "#a59fb8" }
x-price: &price { type: text, anchor: top-right, font_size: 36, font_weight: bold, color: "#f7f3ea" }
x-row: &row { type: group, x: 44, width: 472, height: 90 }
x-column: &column { type: rect, y: 270, width: 560, height: 700, radius: 28, color: "#242131" }
x-rise: &rise { property: y, from: 340, duration: 900ms, easing: ease-out }
x-appear: &appear { property: opacity, from: 0, duration: 900ms, easing: ease-out }
x-lantern: &lantern { type: rect, y: 84, width: 84, height: 104, radius: 42, gradient: "radial-gradient(#ffe2a0, #e8482c 75%)" }
x-sway: &sway { property: rotation, from: -9, to: 9, easing: ease-in-out, repeat: forever, direction: alternate }

items:
  - { type: text, text: Night Noodles, x: 80, y: 66, font: "DejaVu Serif, serif", font_size: 96, font_weight: bold, color: "#f7f3ea" }
  - { type: text, text: Order at the counter, x: 84, y: 186, font_size: 30, color: "#a59fb8" }
  - { <<: *lantern, x: 1500, animate: [{ <<: *sway, duration: 2.1s }] }
  - { <<: *lantern, x: 1628, animate: [{ <<: *sway, duration: 2.6s }] }
  - { <<: *lantern, x: 1756, animate: [{ <<: *sway, duration: 2.3s }] }

  - <<: *column
    x: 80
    animate: [{ <<: *rise, delay: 0ms }, { <<: *appear, delay: 0ms }]
    items:
      - { <<: *heading, text: Noodles, color: "#ff7a59" }
      - { type: rect, x: 44, y: 112, width: 72, height: 6, radius: 3, color: "#ff7a59" }
      - <<: *row
        y: 164
        items: [{ <<: *dish, text: Shoyu ramen }, { <<: *note, text: "Chicken broth, egg, nori" }, { <<: *price, text: 12.50 }]
      - <<: *row
        y: 294
        items: [{ <<: *dish, text: Miso ramen }, { <<: *note, text: "Corn, butter, bean sprouts" }, { <<: *price, text: 13.00 }]
      - <<: *row
        y: 424
        items: [{ <<: *dish, text: Tantanmen }, { <<: *note, text: "Sesame, chilli, pak choi" }, { <<: *price, text: 13.50 }]
      - <<: *row
        y: 554
        items: [{ <<: *dish, text: Cold soba }, { <<: *note, text: "Dipping sauce, wasabi" }, { <<: *price, text: 10.00 }]

  - <<: *column
    x: 680
    animate: [{ <<: *rise, delay: 250ms }, { <<: *appear, delay: 250ms }]
    items:
      - { <<: *heading, text: Small plates, color: "#ffc857" }
      - { type: rect, x: 44, y: 112, width: 72, height: 6, radius: 3, color: "#ffc857" }
      - <<: *row
        y: 164
        items: [{ <<: *dish, text: Gyoza }, { <<: *note, text: "Six, crisp on one side" }, { <<: *price, text: 6.50 }]
      - <<: *row
        y: 294
        items: [{ <<: *dish, text: Karaage }, { <<: *note, text: "Lemon, pepper mayonnaise" }, { <<: *price, text: 7.50 }]
      - <<: *row
        y: 424
        items: [{ <<: *dish, text: Edamame }, { <<: *note, text: "Smoked salt" }, { <<: *price, text: 4.00 }]
      - <<: *row
        y: 554
        items: [{ <<: *dish, text: Cucumber }, { <<: *note, text: "Smashed, with garlic" }, { <<: *price, text: 4.50 }]

  - <<: *column
    x: 1280
    animate: [{ <<: *rise, delay: 500ms }, { <<: *appear, delay: 500ms }]
    items:
      - { <<: *heading, text: Drinks, color: "#6fd6c0" }
      - { type: rect, x: 44, y: 112, width: 72, height: 6, radius: 3, color: "#6fd6c0" }
      - <<: *row
        y: 164
        items: [{ <<: *dish, text: Green tea }, { <<: *note, text: "Hot, by the pot" }, { <<: *price, text: 3.50 }]
      - <<: *row
        y: 294
        items: [{ <<: *dish, text: Yuzu soda }, { <<: *note, text: "Made here" }, { <<: *price, text: 4.00 }]
      - <<: *row
        y: 424
        items: [{ <<: *dish, text: Barley tea }, { <<: *note, text: "Iced" }, { <<: *price, text: 3.00 }]
      - <<: *row
        y: 554
        items: [{ <<: *dish, text: Lager }, { <<: *note, text: "On tap, 0.4 l" }, { <<: *price, text: 5.00 }]

  - type: text
    text: Kitchen open until midnight
    anchor: bottom
    y: -36
    font_size: 30
    animate:
      - { property: color, keyframes: ["#a59fb8", "#ffc857", "#a59fb8"], duration: 2s, every: 6s }
