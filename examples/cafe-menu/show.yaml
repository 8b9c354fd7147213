# A menu board. Edit menu.csv in any spreadsheet program, and the screen follows.
background: "#f8f0e1"

data:
  menu: { source: menu.csv }

x-ink: &ink "#33221a"
x-faint: &faint "#7a6655"
x-red: &red "#b5432a"
x-cream: &cream "#f8f0e1"
x-gold: &gold "#f0bd62"
x-line: &line { type: text, line_height: 1.2, max_lines: 1, min_font_size: 70% }
x-aligned: &aligned { align: "{{ 'left' if screen.portrait else 'center' }}" }

components:
  dish:
    params: { row: }
    item:
      type: group
      layout: column
      items:
        - type: group
          layout: row
          align_items: center
          gap: 12
          items:
            - <<: *line
              text: "{{ row.name }}"
              max_lines: 2
              font_size: 38
              color: *ink
              opacity: "{{ 0.45 if row.sold_out else 1 }}"
              decoration: "{{ 'line-through' if row.sold_out else 'none' }}"
            - { type: image, source: art/leaf.svg, width: 28, visible: "{{ row.vegan }}" }
            - <<: *line
              text: "{{ row.price }}"
              visible: "{{ not row.sold_out }}"
              margin: 0 0 0 auto
              shrink: 0
              font_size: 38
              font_weight: bold
              color: *ink
        - { <<: *line, text: "{{ row.note }}", visible: "{{ not row.sold_out }}", font_size: 26, color: *faint }
        - { <<: *line, text: Sold out today, visible: "{{ row.sold_out }}", font_size: 26, font_weight: bold, color: *red }

  offer:
    params: { picture: , title: , note: }
    item:
      type: group
      layout: "{{ 'row' if screen.portrait else 'column' }}"
      justify_content: center
      align_items: center
      gap: 36 48
      padding: 0 48
      items:
        - { type: image, source: "art/{{ picture }}", width: 420, shrink: 0 }
        - type: group
          width: 490
          layout: column
          gap: 12
          items:
            - { <<: [*aligned, *line], text: "{{ title }}", font: serif, font_size: 58, font_weight: bold, color: *gold }
            - { <<: *aligned, type: text, text: "{{ note }}", font_size: 36, color: *cream }

items:
  - type: group
    layout: "{{ 'column' if screen.portrait else 'row' }}"
    items:
      # The name, and offers that follow the time of day.
      - type: rect
        color: "#1f4034"
        basis: "{{ 700 if screen.portrait else 600 }}"
        layout: column
        padding: 56 0 24
        items:
          - { <<: *line, text: Corner Café, align: center, font: serif, font_size: 76, font_weight: bold, color: *cream, margin: 0 40 8 }
          - { type: clock, format: "%A %-d %B", align: center, font_size: 30, color: "#a9c7b4" }
          - type: playlist
            grow: 1
            duration: 8s
            transition: push
            items:
              - { type: offer, picture: coffee.svg, title: Bring a cup, note: "and take 0.30 off\nany hot drink" }
              - { type: offer, picture: croissant.svg, title: Early bird, note: "Coffee and a croissant\n5.50 until 11:00", when: "05:00-11:00" }
              - { type: offer, picture: soup.svg, title: Lunch deal, note: "Soup and a toastie\n11.50 until 15:00", when: "11:00-15:00" }
              - { type: offer, picture: cake.svg, title: Baked today, note: "Whole cakes to order\nat the counter" }

      # One block for each category, in the order of the sheet. More than fit take turns.
      - type: group
        grow: 1
        layout: grid
        columns: 2
        gap: "{{ '56 56' if screen.portrait else '40 96' }}"
        padding: 32 64 56
        align_content: center
        pages: 12s
        items:
          - type: group
            for_each: menu | groupby('category', sort=false)
            as: category
            layout: column
            gap: "{{ 26 if screen.portrait else 17 }}"
            items:
              - { <<: *line, text: "{{ category.grouper }}", font: serif, font_size: 52, font_weight: bold, color: *red }
              - { type: rect, height: 3, margin: -10 0 0, color: *red }
              - { type: dish, for_each: category.list, row: "{{ item }}" }
          - type: group
            anchor: bottom-right
            x: -64
            y: -20
            width: auto
            height: auto
            layout: row
            align_items: center
            gap: 8
            items:
              - { type: image, source: art/leaf.svg, width: 24 }
              - { type: text, text: Vegan  •  Ask us about allergens, font_size: 24, color: *faint }
