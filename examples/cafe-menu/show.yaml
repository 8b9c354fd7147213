# A menu board. Edit menu.csv in any spreadsheet program, and the screen follows.
background: "#f8f0e1"

data:
  menu: { source: menu.csv }

x-ink: &ink "#33221a"
x-faint: &faint "#7a6655"
x-red: &red "#b5432a"
x-cream: &cream "#f8f0e1"
x-gold: &gold "#f0bd62"
x-line: &line { type: text, max_lines: 1, overflow: shrink }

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
              font_size: 38
              color: *ink
              opacity: "{{ 0.45 if row.sold_out else 1 }}"
              decoration: "{{ 'line-through' if row.sold_out else 'none' }}"
            - { type: image, source: art/leaf.svg, width: 28, visible: "{{ row.vegan }}" }
            - type: text
              text: "{{ row.price }}"
              visible: "{{ not row.sold_out }}"
              margin: 0 0 0 auto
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
      gap: 24 48
      padding: 0 48
      items:
        - { type: image, source: "art/{{ picture }}", width: 440, shrink: 0 }
        - type: text
          width: 490
          align: "{{ 'left' if screen.portrait else 'center' }}"
          line_height: 1.35
          spans:
            - { text: "{{ title }}\n", font: serif, font_size: 54, font_weight: bold, color: *gold }
            - { text: "{{ note }}", font_size: 32, color: *cream }

items:
  - type: group
    layout: "{{ 'column' if screen.portrait else 'row' }}"
    items:
      # The name, and offers that follow the time of day.
      - type: rect
        color: "#1f4034"
        basis: "{{ 720 if screen.portrait else 600 }}"
        layout: column
        padding: 64 0 40
        items:
          - { <<: *line, text: Corner Café, align: center, font: serif, font_size: 76, font_weight: bold, color: *cream }
          - { type: clock, format: "%A %-d %B", align: center, font_size: 30, color: "#a9c7b4" }
          - type: playlist
            grow: 1
            duration: 8s
            transition: push
            items:
              - { type: offer, picture: coffee.svg, title: Bring a cup, note: "and take 0.30 off\nany hot drink" }
              - { type: offer, picture: croissant.svg, title: Early bird, note: "Coffee and a croissant\n5.50 until 11:00", when: "05:00-11:00" }
              - { type: offer, picture: soup.svg, title: Lunch for 11.00, note: "Soup and a toastie\nuntil 15:00", when: "11:00-15:00" }
              - { type: offer, picture: cake.svg, title: Baked today, note: "Whole cakes to order\nat the counter" }

      # One block for each category, in the order of the sheet.
      - type: group
        grow: 1
        layout: grid
        columns: 2
        gap: "{{ '64 56' if screen.portrait else '36 88' }}"
        padding: "{{ '48 56 72' if screen.portrait else '32 80 56' }}"
        align_content: center
        items:
          - type: group
            for_each: menu | groupby('category', sort=false)
            as: category
            layout: column
            gap: "{{ 20 if screen.portrait else 8 }}"
            items:
              - { <<: *line, text: "{{ category.grouper }}", font: serif, font_size: 52, font_weight: bold, color: *red }
              - { type: rect, height: 3, margin: -4 0 4, color: *red }
              - { type: dish, for_each: category.list, row: "{{ item }}" }
          - type: group
            anchor: bottom-right
            x: -56
            y: -20
            width: auto
            height: auto
            layout: row
            align_items: center
            gap: 8
            items:
              - { type: image, source: art/leaf.svg, width: 24 }
              - { type: text, text: Vegan  •  Ask us about allergens, font_size: 24, color: *faint }
