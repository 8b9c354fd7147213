size: [960, 540]
timezone: UTC
items:
  - type: playlist
    duration: 1h
    items: [{ type: rect, color: teal, when: { hours: "18:00-22:00" } }]
    fallback: { type: rect, color: navy }
