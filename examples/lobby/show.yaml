# A hotel lobby's welcome. Its scripts need the packages fonts-noto-core and fonts-noto-cjk.
background: "#f7efe6"

data:
  greetings: { source: greetings.csv }
  news: { source: news.xml } # Or a feed's address: "https://example.com/news.xml"

x-plum: &plum "#2a1b3d"
x-faint: &faint "#76647f"
x-line: &line { max_lines: 1, overflow: shrink, color: *plum }

components:
  city:
    params: { name: , zone: , language:  }
    item:
      type: group
      layout: row
      align_items: center
      gap: 16
      padding: 20 0
      items:
        - { type: rect, anchor: top, height: 2, color: "#dfd0c4" }
        - type: group
          grow: 1
          layout: column
          items:
            - { <<: *line, type: text, text: "{{ name }}", lang: "{{ language }}", align: left, font_size: 38, line_height: 1.4 }
            - { <<: *line, type: clock, format: "%A", timezone: "{{ zone }}", locale: "{{ language }}", align: left, font_size: 28, line_height: 1.4, color: *faint }
        - { type: clock, timezone: "{{ zone }}", font_size: 56, color: *plum }

items:
  - type: group
    layout: column
    items:
      - type: group
        grow: 1
        layout: "{{ 'column' if screen.portrait else 'row' }}"
        items:
          - type: group
            grow: 1
            items:
              - { type: folder, source: art, fit: cover, duration: 16s, transition: { type: fade, duration: 2s }, pan_zoom: true, pan_zoom_depth: 8% }

              # One greeting at a time in the sky, and all of them below.
              - type: playlist
                y: 9%
                height: 280
                duration: 4s
                transition: { type: fade, duration: 600ms }
                items:
                  - type: text
                    for_each: greetings
                    text: "{{ item.text }}"
                    lang: "{{ item.lang }}"
                    anchor: center
                    width: 88%
                    height: 100%
                    align: center
                    vertical_align: center
                    font: serif
                    font_size: 160
                    max_lines: 1
                    overflow: shrink
              - type: group
                anchor: bottom
                height: auto
                layout: row
                wrap: true
                justify_content: center
                align_items: baseline
                gap: 4 36
                padding: 0 48 28
                items:
                  - { type: text, for_each: greetings, text: "{{ item.text }}", lang: "{{ item.lang }}", font_size: "{{ 34 if screen.portrait else 29 }}", line_height: 1.5, color: "#f3dcc8" }

          - type: group
            basis: 600
            layout: column
            justify_content: center
            padding: 0 56
            items:
              - { <<: *line, type: clock, font: serif, font_size: 150, line_height: 1.1 }
              - { <<: *line, type: clock, format: "%A %-d %B", font_size: 38, color: "#b4503c", margin: 0 0 44 }
              - type: group
                layout: grid
                columns: "{{ 2 if screen.portrait else 1 }}"
                gap: 0 56
                items:
                  - { type: city, name: São Paulo, zone: America/Sao_Paulo, language: pt-BR }
                  - { type: city, name: القاهرة, zone: Africa/Cairo, language: ar-EG }
                  - { type: city, name: नई दिल्ली, zone: Asia/Kolkata, language: hi-IN }
                  - { type: city, name: 東京, zone: Asia/Tokyo, language: ja-JP }

      - type: rect
        color: "#b4503c"
        height: 88
        items:
          - { type: ticker, height: 100%, speed: 90, gap: 0, font_size: 38, text: "{% for story in news %}     {{ story.title }}     •{% endfor %}" }
