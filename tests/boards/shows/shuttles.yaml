# The square never stops.
size: [960, 540]
background: "#14324a"
items:
  - { type: rect, x: 40, y: 150, width: 420, height: 200, radius: 24, color: "#e08a1e" }
  - { type: text, x: 40, y: 40, text: Fresh bread today, font: DejaVu Sans, font_size: 56, color: white }
  - { type: qr, anchor: bottom-right, x: -40, y: -40, width: 200, text: "https://example.com" }
  - type: rect
    x: 20
    y: 200
    width: 60
    height: 60
    color: "#ff00ff"
    animate:
      - { property: x, to: 880, duration: 3s, repeat: forever, direction: alternate }
