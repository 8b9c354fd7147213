# Every 5 s the square takes a step and the playlist a turn, so a picture tells the show's time.
size: [640, 360]
background: "#14324a"
items:
  - type: rect
    y: 20
    width: 40
    height: 40
    color: "#ff00ff"
    animate:
      - { property: x, to: 600, duration: 600s, easing: "steps(120, end)" }
  - type: playlist
    y: 100
    duration: 5s
    transition: none
    items:
      - { type: rect, color: red }
      - { type: rect, color: orange }
      - { type: rect, color: yellow }
      - { type: rect, color: green }
      - { type: rect, color: blue }
      - { type: rect, color: indigo }
      - { type: rect, color: white }
