# A ferry terminal's departures. When a boat leaves, the rows below it glide up.
background: "#0a1a2c"

data:
  timetable: { source: timetable.csv }
  # From a server instead. With `max_age`, times that are no longer current leave the screen.
  # timetable: { source: "https://example.com/departures.csv", refresh: 30s, max_age: 5m }

x-yellow: &yellow "#ffd23f"
x-faint: &faint "#93b0cc"
x-line: &line { type: text, line_height: 1.2, max_lines: 1, min_font_size: 60% }
x-label: &label { type: text, font_size: 26, letter_spacing: 2, color: *faint }
# The heading and every row share these columns.
x-columns: &columns
  layout: grid
  columns: "{{ '176 64 1fr 76 200' if screen.portrait else '13% 72 1fr 9% 22%' }}"
  gap: "{{ 18 if screen.portrait else 32 }}"
  padding: "{{ '0 24' if screen.portrait else '0 32' }}"
  align_items: center

components:
  route:
    params: { letter: }
    item:
      type: rect
      color: "{{ {'A': '#5cc8ff', 'B': '#6fe0b0', 'C': '#ffb38a', 'D': '#c9b6ff'}[letter] }}"
      width: 60
      height: 60
      radius: 30
      items: [{ type: text, text: "{{ letter }}", anchor: center, font_size: 36, font_weight: bold, color: "#0a1a2c" }]

  sailing:
    params: { boat: }
    item:
      <<: *columns
      type: rect
      color: "#132b45"
      radius: 12
      height: "{{ 130 if screen.portrait else 92 }}"
      items:
        - { <<: *line, text: "{{ boat.planned }}", font_size: 52, font_weight: bold, color: *yellow }
        - { type: route, letter: "{{ boat.route }}" }
        - type: group
          layout: "{{ 'column' if screen.portrait else 'row' }}"
          align_items: "{{ 'stretch' if screen.portrait else 'baseline' }}"
          gap: 0 24
          items:
            - { <<: *line, text: "{{ boat.to }}", font_size: "{{ 44 if screen.portrait else 52 }}", font_weight: bold }
            - { <<: *line, text: "{{ boat.via }}", font_size: 30, color: *faint }
        - { <<: *line, text: "{{ '–' if boat.cancelled else boat.pier }}", align: center, font_size: 52, font_weight: bold }
        - <<: *line
          align: right
          max_lines: 2
          font_size: "{{ 34 if screen.portrait else 44 }}"
          text: >-
            {% if boat.cancelled %}Cancelled
            {%- elif boat.expected != boat.planned %}Expected {{ boat.expected }}
            {%- elif boat.expected | upcoming | minutes_until < 15 %}Boarding
            {%- else %}On time{% endif %}
          color: "{{ '#ff8478' if boat.cancelled else '#ffd23f' if boat.expected != boat.planned else 'white' }}"

  # The next boats in full, and the twelve after those in turns.
  board:
    params: { boats: , rows: }
    item:
      type: group
      layout: column
      padding: 8 40 12
      gap: 8
      items:
        - <<: *columns
          type: group
          height: 44
          items:
            - { <<: *label, text: TIME }
            - { <<: *label, text: TO, column_span: 2 }
            - { <<: *label, text: PIER, align: center }
            - { <<: *label, text: STATUS, align: right }
        - type: sailing
          for_each: boats[:rows]
          boat: "{{ item }}"
          key: item.planned ~ item.to
          glide: 800ms
        - { type: text, text: Please ask at the ticket desk, visible: "{{ not boats }}", margin: 240 auto }

        - { <<: *label, text: LATER, visible: "{{ boats[rows:] }}", margin: 14 32 0 }
        - type: group
          layout: grid
          columns: "{{ 2 if screen.portrait else 3 }}"
          gap: 8 40
          padding: 4 32 36
          pages: { duration: 6s, transition: push, dots: *faint }
          items:
            - <<: *line
              for_each: boats[rows:rows + 12]
              font_size: 38
              decoration: "{{ 'line-through' if item.cancelled else 'none' }}"
              spans:
                - { text: "{{ item.expected }}  ", font_weight: bold, color: *yellow }
                - "{{ item.to }}"

items:
  - type: group
    layout: column
    items:
      - type: rect
        gradient: "linear-gradient(#14395e, #2a6b9c)"
        height: "{{ 340 if screen.portrait else 190 }}"
        clip: true
        items:
          - { type: image, source: art/coast.svg, anchor: bottom, width: 1920 }
          - type: image
            source: art/ferry.svg
            anchor: bottom
            x: -20
            y: -16
            width: 260
            animate: [{ property: rotation, from: -1.5, to: 1.5, duration: 3s, easing: ease-in-out, repeat: forever, direction: alternate }]
          - { type: image, source: art/waves.svg, anchor: bottom, width: 1920 }
          - { type: text, text: Departures, x: 64, y: 28, font_size: 84, font_weight: bold }
          - { type: clock, anchor: top-right, x: -64, y: 28, font_size: 84, font_weight: bold, color: *yellow }

      # What is left of today, and then tomorrow's boats.
      - type: board
        boats: "{{ timetable | selectattr('expected', 'gt', now) | chain(timetable | selectattr('expected', 'le', now)) | list }}"
        rows: "{{ 9 if screen.portrait else 6 }}"
        grow: 1
