# A lobby screen that stands on end. Play it with `--rotate 90` or `--rotate 270`.
size: [1080, 1920]
background: "#0d1b2e"

x-when: &when { type: text, x: 80, y: 880, font_size: 40, font_weight: bold, color: "#ffffffcc" }
x-title: &title { type: text, x: 80, y: 950, width: 920, font: "DejaVu Serif, serif", font_size: 112, font_weight: bold }
x-where: &where { type: text, x: 80, y: 1250, font_size: 44 }
x-bar: &bar { type: rect, y: 260, width: 96, height: 400, radius: 48, color: "#ffffffd0" }
x-bounce: &bounce { property: y, from: 160, to: 360, easing: ease-in-out, repeat: forever, direction: alternate }
x-ring: &ring { type: rect, anchor: top, y: 140, width: 620, height: 620, radius: 310, color: transparent, border: { width: 10 } }
x-spread: &spread { property: scale, from: 0.1, to: 1, duration: 3s, repeat: forever }
x-vanish: &vanish { property: opacity, from: 1, to: 0, duration: 3s, repeat: forever }

items:
  - { type: text, text: Harbour Hall, x: 80, y: 90, font_size: 60, font_weight: bold }
  - { type: clock, format: "%A %-d %B", x: 82, y: 176, font_size: 36, color: "#93a9c7" }
  - { type: clock, anchor: top-right, x: -80, y: 96, font_size: 96 }

  - type: playlist
    y: 320
    height: 1460
    duration: 5s
    items:
      - type: rect
        gradient: "linear-gradient(160deg, #f2784b, #8e2a66)"
        items:
          - { <<: *bar, x: 156, animate: [{ <<: *bounce, duration: 900ms }] }
          - { <<: *bar, x: 324, animate: [{ <<: *bounce, duration: 1300ms }] }
          - { <<: *bar, x: 492, animate: [{ <<: *bounce, duration: 700ms }] }
          - { <<: *bar, x: 660, animate: [{ <<: *bounce, duration: 1100ms }] }
          - { <<: *bar, x: 828, animate: [{ <<: *bounce, duration: 800ms }] }
          - { <<: *when, text: "TONIGHT  ·  20:00" }
          - { <<: *title, text: Late jazz by the water }
          - { <<: *where, text: "Main stage, ground floor" }
      - type: rect
        gradient: "linear-gradient(160deg, #1fa2a6, #1b3a7a)"
        items:
          - { <<: *ring, animate: [*spread, *vanish] }
          - { <<: *ring, animate: [{ <<: *spread, delay: -1s }, { <<: *vanish, delay: -1s }] }
          - { <<: *ring, animate: [{ <<: *spread, delay: -2s }, { <<: *vanish, delay: -2s }] }
          - { <<: *when, text: "SATURDAY  ·  11:00" }
          - { <<: *title, text: How whales find their way }
          - { <<: *where, text: "Lecture room, second floor" }

  - type: ticker
    anchor: bottom
    height: 140
    text: "Tickets at the desk   •   The cloakroom is free   •   Lifts are to your left   •"
    gap: 44
    font_size: 44
    color: "#c9d8ec"
