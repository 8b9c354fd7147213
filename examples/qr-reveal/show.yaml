# A code that gathers itself, stays long enough to be scanned, and falls apart.
size: [1920, 1080]

x-dot: &dot { type: rect, y: 790, width: 28, height: 28, radius: 14, color: "#ffd166" }
x-hop: &hop { property: y, keyframes: [790, 760, 790], duration: 700ms, every: 2s, easing: ease-in-out }

items:
  - { type: rect, gradient: "linear-gradient(120deg, #2b1b6b, #5b2a9d 55%, #b5479b)" }
  - { type: text, text: GUEST WI-FI, x: 140, y: 270, font_size: 40, font_weight: bold, color: "#ffd166" }
  - { type: text, text: "Point your\ncamera here", x: 134, y: 340, font_size: 118, font_weight: bold }
  - { type: text, text: No password to type, x: 140, y: 650, font_size: 44, color: "#e2d6ff" }
  - { <<: *dot, x: 140, animate: [*hop] }
  - { <<: *dot, x: 188, animate: [{ <<: *hop, delay: 150ms }] }
  - { <<: *dot, x: 236, animate: [{ <<: *hop, delay: 300ms }] }
  - type: rect
    anchor: right
    x: -140
    width: 680
    height: 680
    radius: 48
    items:
      - type: qr
        text: "WIFI:T:WPA;S:Guests;P:change-me;;"
        anchor: center
        width: 630
        animate:
          - property: reveal
            duration: 15s
            repeat: forever
            keyframes: [{ at: 0%, value: 0 }, { at: 12%, value: 1 }, { at: 88%, value: 1 }, { at: 100%, value: 0 }]
