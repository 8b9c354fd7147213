# Three small things move far apart, over a still picture.
size: [1920, 1080]
items:
  - { type: rect, gradient: "linear-gradient(navy, teal)" }
  - { type: text, text: Still, anchor: center, font_size: 200 }
  - { type: rect, x: 100, y: 100, width: 40, height: 40, animate: [{ property: x, to: 300, duration: 4s }] }
  - { type: rect, x: 1700, y: 500, width: 60, height: 60, radius: 30, animate: [{ property: opacity, to: 0, duration: 4s }] }
  - { type: ticker, x: 400, y: 1000, width: 1000, height: 60, text: News of the day }
