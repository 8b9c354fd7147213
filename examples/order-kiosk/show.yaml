# An order kiosk, for a screen either way up. To try it with no screen:
#   placard render . --tap 960,540 --tap 600,300 --at 2s -o kiosk.png
background: &paper "#faf4e8"
idle: 45s

data:
  menu: { source: menu.csv }

# The basket holds a count for each dish's `id`.
state: { page: welcome, category: Pizza, basket: {}, name: "" }

x-ink: &ink "#2b211c"
x-faint: &faint "#76675c"
x-red: &red "#c23d24"
x-sand: &sand "#efe4d0"
x-line: &line { type: text, color: *ink, max_lines: 1, overflow: ellipsis }
x-count: &count "{{ state.basket.values() | sum }}"
x-total: &total >-
  {% set all = namespace(total=0) %}{% for dish in menu if state.basket[dish.id] | default(0) %}
  {%- set all.total = all.total + dish.price * state.basket[dish.id] %}{% endfor %}{{ all.total | money('€') }}

components:
  button:
    params: { label: , is_main: true }
    item:
      type: rect
      color: "{{ '#c23d24' if is_main else '#efe4d0' }}"
      radius: 44
      min_width: 88
      height: 88
      shrink: 0
      layout: row
      justify_content: center
      align_items: center
      padding: 0 30
      items:
        - { <<: *line, text: "{{ label }}", font_size: 34, font_weight: bold, color: "{{ 'white' if is_main else '#2b211c' }}" }

  basket_line:
    params: { dish: }
    item:
      type: group
      layout: row
      align_items: center
      gap: 12
      items:
        - { <<: *line, text: "{{ dish.name }}", font_size: 32, grow: 1, basis: 0 }
        - { type: button, label: "−", is_main: false, on_tap: { add: { "basket.{{ dish.id }}": -1 } } }
        - { <<: *line, text: "{{ state.basket[dish.id] }}", font_size: 34, width: 56, align: center }
        - { type: button, label: "+", is_main: false, on_tap: { add: { "basket.{{ dish.id }}": 1 } } }

items:
  - type: pages
    page: "{{ state.page }}"
    transition: { type: push, duration: 300ms }
    items:
      - type: rect
        id: welcome
        color: *red
        layout: column
        justify_content: center
        align_items: center
        gap: 48
        on_tap: { set: { page: menu } }
        pressed: { color: "#a8321c" }
        items:
          - type: image
            source: art/pizza.svg
            width: 480
            animate: [{ property: rotation, to: 360, duration: 60s, repeat: forever }]
          - { type: text, text: "Hungry?", font_size: 140, font_weight: bold, color: *paper }
          - { type: text, text: Touch anywhere to order, font_size: 52, color: *paper }

      - type: group
        id: menu
        layout: "{{ 'column' if screen.portrait else 'row' }}"
        items:
          - type: group
            layout: column
            grow: 1
            basis: 0
            items:
              - type: group
                layout: row
                gap: 16
                padding: 32 32 16
                items:
                  - type: button
                    for_each: menu | map(attribute='category') | unique
                    label: "{{ item }}"
                    is_main: "{{ item == state.category }}"
                    on_tap: { set: { category: "{{ item }}" }, scroll: first, target: dishes }
              - type: scroll
                id: dishes
                gap: 16
                padding: 16 32 32
                items:
                  - type: rect
                    for_each: menu | selectattr('category', 'eq', state.category)
                    key: item.id
                    color: white
                    radius: 24
                    layout: row
                    align_items: center
                    gap: 28
                    padding: 20 32 20 24
                    pressed: { color: *sand }
                    on_tap: { if: not item.sold_out, add: { "basket.{{ item.id }}": 1 }, animate: bump }
                    items:
                      - { type: image, source: "art/{{ item.picture }}.svg", width: 128, height: 128, shrink: 0 }
                      - type: group
                        layout: column
                        grow: 1
                        basis: 0
                        gap: 6
                        items:
                          - { <<: *line, text: "{{ item.name }}", font_size: 42, font_weight: bold }
                          - { <<: *line, text: "{{ item.note }}", font_size: 30, color: *faint }
                      - <<: *line
                        text: "{{ 'Sold out' if item.sold_out else item.price | money('€') }}"
                        font_size: 40
                        shrink: 0
                        color: *red

          - type: rect
            color: white
            basis: 640
            shrink: 0
            layout: column
            gap: 20
            padding: 32
            items:
              - { <<: *line, text: Your order, font_size: 52, font_weight: bold, shrink: 0 }
              - type: scroll
                gap: 12
                items:
                  - { type: text, visible: "{{ not state.basket.values() | sum }}", text: Tap a dish to add it., font_size: 32, color: *faint }
                  - { type: basket_line, for_each: "menu | selectattr('id', 'in', state.basket | items | selectattr('1', 'gt', 0) | map(attribute='0') | list)", key: item.id, dish: "{{ item }}" }
              - type: group
                layout: row
                align_items: center
                justify_content: space-between
                shrink: 0
                items:
                  - <<: *line
                    text: *total
                    font_size: 52
                    font_weight: bold
                    animate: [{ name: bump, property: scale, keyframes: [1, 1.15, 1], duration: 250ms }]
                  - { type: button, label: Order, visible: *count, on_tap: { set: { page: name }, focus: name_field } }

      - type: group
        id: name
        layout: column
        align_items: center
        gap: 40
        padding: 140 32
        items:
          - { <<: *line, text: "What name shall we call?", font_size: 64, font_weight: bold }
          - type: input
            id: name_field
            bind: name
            placeholder: Your name
            max_length: 24
            width: 800
            font_size: 56
            border: { width: 3, color: *red }
            on_submit: &finish { if: state.name | trim, set: { page: done } }
          - type: group
            layout: row
            gap: 24
            items:
              - { type: button, label: Back, is_main: false, on_tap: { set: { page: menu } } }
              - { type: button, label: Finish, opacity: "{{ 1 if state.name | trim else 0.4 }}", on_tap: *finish }

      - type: group
        id: done
        layout: column
        justify_content: center
        align_items: center
        gap: 32
        items:
          - { <<: *line, text: "Thank you, {{ state.name | trim }}", font_size: 64, font_weight: bold, max_width: 95% }
          - type: qr
            text: >-
              https://example.com/pay?name={{ state.name | trim | urlencode }}
              {%- for id, count in state.basket | items if count > 0 %}&{{ id | urlencode }}={{ count }}{% endfor %}
            width: 520
            animate: [{ property: reveal, from: 0, to: 1, delay: 200ms, duration: 700ms, easing: ease-out }]
          - { <<: *line, spans: ["Scan to pay ", { text: *total, font_weight: bold }], font_size: 48 }
          - { type: button, label: New order, is_main: false, on_tap: { reset: true } }
