# Its edges lie between pixels. One that lay on a pixel's centre could go to either side once turned.
size: [540, 960]
background: "#14324a"
items:
  - { type: rect, x: 40, y: 150, width: 420, height: 200, radius: 24, color: "#e08a1e" }
  - { type: text, x: 40, y: 40, text: Fresh bread, font: DejaVu Sans, font_size: 56, color: white }
  - { type: qr, anchor: bottom-right, x: -40, y: -40, width: 198, text: "https://example.com" }
  - { type: rect, x: 20, y: 200, width: 60, height: 60, color: "#ff00ff" }
