# Looks like one of two plain colours, by what a server in the guest says.
size: [960, 540]
data:
  api: { source: "http://127.0.0.1:8080/", refresh: 2s }
items:
  - { type: rect, color: "{{ api.ink }}", visible: "{{ api }}" }
