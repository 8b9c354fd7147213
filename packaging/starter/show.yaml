# yaml-language-server: $schema=./show.schema.json
#
# A menu beside a slideshow. While it plays, save this file, the menu or a picture, and the screen follows.
# The line above gives an editor with YAML support completion, and help for each key.
#
# Sizes are in design units: the screen's short side is 1080, whatever its pixels.
background: "#16211f"

data:
  # Templates get each row's cells by their headers: "Sold Out" is item.sold_out.
  menu: { source: menu.csv }

items:
  - type: group
    # Any value can be a template. This one suits the show to a screen that is turned.
    layout: "{{ 'column' if screen.portrait else 'row' }}"
    items:
      # The pictures in a folder, in order of their names.
      - type: folder
        source: pictures
        fit: cover # `cover` crops a picture to fill its place, and `contain` shows all of it
        basis: 42% # Its share of the row or column
        shrink: 0
        duration: 8s
        transition: fade

      - type: group
        grow: 1
        basis: 0
        layout: column
        items:
          - type: group
            layout: row
            padding: 64 72 32
            gap: 32
            align_items: baseline
            items:
              - { type: text, text: Today, font_size: 104, font_weight: bold, color: "#f6efe0", grow: 1 }
              - { type: clock, format: "%H:%M", font_size: 48, color: "#9db3ab" }

          # A menu that is too long for the screen is shown page by page.
          - type: group
            layout: column
            padding: 16 72 40
            gap: 32
            pages: { duration: 8s, dots: "#9db3ab" }
            items:
              - type: dish # Defined under `components`, below
                for_each: menu
                name: "{{ item.name }}"
                note: "{{ item.description }}"
                price: "{{ 'Sold out' if item.sold_out else item.price }}"
                opacity: "{{ 0.45 if item.sold_out else 1 }}"

          - type: rect
            height: 80
            shrink: 0
            color: "#f2b84b"
            items:
              - type: ticker
                height: 100%
                text: "Open every day from 7:00   •   Bring your own cup and save 0.30   •   Ask us about allergens"
                font_size: 36
                color: "#16211f"

# Types of your own, written once.
components:
  dish:
    params: { name: "", note: "", price: "" }
    item:
      type: group
      layout: grid
      columns: 1fr auto
      gap: 4 32
      items:
        - { type: text, text: "{{ name }}", font_size: 46, font_weight: bold, color: "#f6efe0" }
        - { type: text, text: "{{ price }}", font_size: 46, color: "#f2b84b" }
        - { type: text, text: "{{ note }}", font_size: 30, color: "#9db3ab", column_span: 2 }
