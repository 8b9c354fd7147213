# Every frame covers the whole screen twice, which is too much for a guest that draws by itself.
background: "#14324a"
items:
  - type: rect
    gradient: "linear-gradient(to right, navy, teal)"
    animate:
      - { property: opacity, from: 0.2, to: 0.8, duration: 3s, repeat: forever, direction: alternate }
