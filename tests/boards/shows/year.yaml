# Still, but for one frame whenever the clock is set to another year.
size: [960, 540]
background: "#14324a"
items:
  - { type: rect, x: 40, y: 150, width: 420, height: 200, radius: 24, color: "#e08a1e" }
  - { type: clock, x: 40, y: 40, format: "%Y", font: DejaVu Sans, font_size: 56 }
