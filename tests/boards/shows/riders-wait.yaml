# Nothing moves until, at three seconds, a slide with tracks in its vertices fades in.
x-dot: &dot { type: rect, width: 50, height: 50, animate: [{ property: y, to: 500, duration: 2s }] }
items:
  - type: playlist
    duration: 3s
    items:
      - { type: rect, color: navy }
      - { type: rect, color: teal, items: [{ <<: *dot, x: 100 }, { <<: *dot, x: 200 }, { <<: *dot, x: 300 }] }
