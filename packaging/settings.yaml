# Settings of this device. Every line is optional: remove the `#` before one to use it. Then run
#   placard check --config /etc/placard/settings.yaml
#   sudo systemctl restart placard

# What to play: a show file, a folder that holds show.yaml, a folder of pictures, or one picture.
#content: /srv/placard

# The name that a TV shows for this input, and values that differ from one device to the next.
#name: Lobby
#variables: { branch: Leeds }

# One screen, as `placard probe` names it. Without this, every connected screen shows the same.
#output: HDMI-A-1

# 1920x1080, 1920x1080@50, 1920x1080i@60 or auto.
#mode: auto

# Degrees clockwise: 0, 90, 180 or 270.
#rotation: 90

# What the TV cuts off at each edge. Two values are for the sides, and for the top and bottom: [3%, 2%].
#overscan: 3%

#touch: { device: /dev/input/event0, calibration: [1, 0, 0, 0, 1, 0] }

# In place of `output`: several screens, each with its own content, mode, rotation, overscan or touch.
#outputs:
#  - { output: HDMI-A-1 }
#  - { output: HDMI-A-2, rotation: 270 }
# Spreads one picture over them, in that order: horizontal or vertical.
#span: horizontal

# Outside these hours the screens are off.
#hours:
#  - { days: mon-fri, hours: "07:00-22:00" }
#  - { days: [sat, sun], hours: "09:00-01:00" }
# For the hours and for clocks. Without it, the system's zone counts.
#timezone: Europe/Berlin
# The language and country of dates, for a show that names none. Without it, the system's.
#locale: en-GB
# Switches the TV on and off by HDMI-CEC: true, false or an adapter such as /dev/cec0. It is on if there are hours.
#cec: true

# Both are found out by themselves. The qualities are auto, full, 16-bit, 720p and half-rate.
#board: pi3
#quality: auto
