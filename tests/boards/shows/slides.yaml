# While a ticker moves, each slide brings something that the first did not need. The test adds the photos.
size: [1920, 1080]
x-spin: &spin [{ property: rotation, to: 90, duration: 2s, easing: ease }, { property: scale, to: 2, duration: 2s }]
x-dot: &dot { type: rect, y: 300, width: 100, height: 100, radius: 20, animate: *spin }
items:
  - type: playlist
    duration: 1.2s
    transition: { type: fade, duration: 500ms }
    items:
      - { type: rect, color: navy }
      - { type: image, source: one.jpg }
      - { type: image, source: two.jpg, animate: [{ property: scale, to: 1.1, duration: 2s }] }
      - type: group
        width: 600
        height: 600
        radius: 300
        clip: true
        items:
          - { type: image, source: one.jpg, fit: cover }
          - { type: qr, text: Hello, width: 300, animate: [{ property: reveal, from: 0, duration: 1s }] }
          - { type: text, text: In a layer, y: 400 }
      - type: group
        items:
          - { type: text, text: "Quiz: jumpy fox", font_size: 90 }
          - { <<: *dot, x: 300 }
          - { <<: *dot, x: 600 }
          - { <<: *dot, x: 900 }
  - { type: clock, format: "%H:%M:%S", anchor: top-right }
  - { type: ticker, anchor: bottom, text: News of the day }
