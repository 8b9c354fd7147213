# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_placard_global_optspecs
    string join \n h/help V/version
end

function __fish_placard_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_placard_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_placard_using_subcommand
    set -l cmd (__fish_placard_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c placard -n "__fish_placard_needs_command" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_needs_command" -s V -l version -d 'Print version'
complete -c placard -n "__fish_placard_needs_command" -f -a "play" -d 'Play on the display'
complete -c placard -n "__fish_placard_needs_command" -f -a "render" -d 'Write one frame as a PNG file'
complete -c placard -n "__fish_placard_needs_command" -f -a "check" -d 'Report every problem in a show and its files, and in the settings'
complete -c placard -n "__fish_placard_needs_command" -f -a "inspect" -d 'Print the item tree, the node tree and the batches'
complete -c placard -n "__fish_placard_needs_command" -f -a "bench" -d 'Measure what a frame costs, and name the bottleneck'
complete -c placard -n "__fish_placard_needs_command" -f -a "probe" -d 'List displays, modes, the GPU, the board and input devices, and what would be chosen'
complete -c placard -n "__fish_placard_needs_command" -f -a "calibrate" -d 'Show targets to tap, and print the touch panel\'s calibration'
complete -c placard -n "__fish_placard_needs_command" -f -a "init" -d 'Write a show to start from, and overwrite nothing'
complete -c placard -n "__fish_placard_needs_command" -f -a "schema" -d 'Print the JSON Schema of show files, for an editor'
complete -c placard -n "__fish_placard_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c placard -n "__fish_placard_using_subcommand play" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand play" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand play" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand play" -l size -d 'The headless panel [default: the settings\' mode, or the one that the show fills]' -r
complete -c placard -n "__fish_placard_using_subcommand play" -l rotate -d 'Turn the picture clockwise on the panel' -r
complete -c placard -n "__fish_placard_using_subcommand play" -l state -d 'Set one value of the show\'s state' -r
complete -c placard -n "__fish_placard_using_subcommand play" -l state-dir -d 'Keep the last good show and data here [default, for play: $STATE_DIRECTORY, or ~/.local/state/placard]' -r -F
complete -c placard -n "__fish_placard_using_subcommand play" -l for -d 'Stop this long after the first frame' -r
complete -c placard -n "__fish_placard_using_subcommand play" -l input -d 'Play this evemu recording, description first, from the start' -r -F
complete -c placard -n "__fish_placard_using_subcommand play" -l headless -d 'Draw offscreen at 60 Hz'
complete -c placard -n "__fish_placard_using_subcommand play" -l wait -d 'Run unattended: wait for a display, and play on in spite of mistakes in the settings or a show'
complete -c placard -n "__fish_placard_using_subcommand play" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand render" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand render" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l size -d 'The headless panel [default: the settings\' mode, or the one that the show fills]' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l rotate -d 'Turn the picture clockwise on the panel' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l state -d 'Set one value of the show\'s state' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l state-dir -d 'Keep the last good show and data here [default, for play: $STATE_DIRECTORY, or ~/.local/state/placard]' -r -F
complete -c placard -n "__fish_placard_using_subcommand render" -l screen -d 'Which of the outputs in the settings [default: the first]' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l at -d 'The time after the start, such as 2.5s' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l now -d 'The wall clock at the start, such as 2027-03-28T01:30:00Z [default: the present]' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l tap -d 'Tap this pixel of the panel, as soon as the taps before it have had their effect' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l input -d 'Play this evemu recording, description first, from the start' -r -F
complete -c placard -n "__fish_placard_using_subcommand render" -s o -l output -d 'The PNG file to write' -r -F
complete -c placard -n "__fish_placard_using_subcommand render" -l step -d 'Also draw a frame this often on the way, each over those before it, as a display does' -r
complete -c placard -n "__fish_placard_using_subcommand render" -l view -d 'Show how the frame is drawn' -r -f -a "overdraw\t'How often each pixel is shaded: black never, then blue, green, yellow, orange, and red for five or more'
batches\t'Each draw in a colour of its own'
clip\t'Clips: green where triangles are cut or scissored, magenta where a layer is needed'
damage\t'In red, what changed since the frame before'"
complete -c placard -n "__fish_placard_using_subcommand render" -l webhooks -d 'Really call the webhooks that the taps set off'
complete -c placard -n "__fish_placard_using_subcommand render" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c placard -n "__fish_placard_using_subcommand check" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand check" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand check" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand check" -l size -d 'The headless panel [default: the settings\' mode, or the one that the show fills]' -r
complete -c placard -n "__fish_placard_using_subcommand check" -l rotate -d 'Turn the picture clockwise on the panel' -r
complete -c placard -n "__fish_placard_using_subcommand check" -l state -d 'Set one value of the show\'s state' -r
complete -c placard -n "__fish_placard_using_subcommand check" -l state-dir -d 'Keep the last good show and data here [default, for play: $STATE_DIRECTORY, or ~/.local/state/placard]' -r -F
complete -c placard -n "__fish_placard_using_subcommand check" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand inspect" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand inspect" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l size -d 'The headless panel [default: the settings\' mode, or the one that the show fills]' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l rotate -d 'Turn the picture clockwise on the panel' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l state -d 'Set one value of the show\'s state' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l state-dir -d 'Keep the last good show and data here [default, for play: $STATE_DIRECTORY, or ~/.local/state/placard]' -r -F
complete -c placard -n "__fish_placard_using_subcommand inspect" -l screen -d 'Which of the outputs in the settings [default: the first]' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l at -d 'The time after the start, such as 2.5s' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l now -d 'The wall clock at the start, such as 2027-03-28T01:30:00Z [default: the present]' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l tap -d 'Tap this pixel of the panel, as soon as the taps before it have had their effect' -r
complete -c placard -n "__fish_placard_using_subcommand inspect" -l input -d 'Play this evemu recording, description first, from the start' -r -F
complete -c placard -n "__fish_placard_using_subcommand inspect" -l webhooks -d 'Really call the webhooks that the taps set off'
complete -c placard -n "__fish_placard_using_subcommand inspect" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand bench" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand bench" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand bench" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand bench" -l size -d 'The headless panel [default: the settings\' mode, or the one that the show fills]' -r
complete -c placard -n "__fish_placard_using_subcommand bench" -l rotate -d 'Turn the picture clockwise on the panel' -r
complete -c placard -n "__fish_placard_using_subcommand bench" -l state -d 'Set one value of the show\'s state' -r
complete -c placard -n "__fish_placard_using_subcommand bench" -l state-dir -d 'Keep the last good show and data here [default, for play: $STATE_DIRECTORY, or ~/.local/state/placard]' -r -F
complete -c placard -n "__fish_placard_using_subcommand bench" -l for -d 'How long to play' -r
complete -c placard -n "__fish_placard_using_subcommand bench" -l input -d 'Play this evemu recording, description first, from the start' -r -F
complete -c placard -n "__fish_placard_using_subcommand bench" -l json -d 'Print JSON'
complete -c placard -n "__fish_placard_using_subcommand bench" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand probe" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand probe" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand probe" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand probe" -l ready -d 'Print nothing and succeed if a display is free, or else say why not'
complete -c placard -n "__fish_placard_using_subcommand probe" -l shaders -d 'Compile the built-in shaders on this GPU, and draw with each'
complete -c placard -n "__fish_placard_using_subcommand probe" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l config -d 'The device\'s settings' -r -F
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l board -d 'Keep to this board\'s limits: a name such as pi3, or a board\'s file [default: the one that is detected]' -r
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l var -d 'Set one of the device\'s variables' -r
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l screen -d 'Which screen [default: the first in the settings]' -r
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l rotate -d 'Turn the picture clockwise on the panel' -r
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l size -d 'The headless panel' -r
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l for -d 'Give up after this long' -r
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l input -d 'Play this evemu recording, description first, from the start' -r -F
complete -c placard -n "__fish_placard_using_subcommand calibrate" -l headless -d 'Draw offscreen, and take the taps from a recording'
complete -c placard -n "__fish_placard_using_subcommand calibrate" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand init" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand schema" -s h -l help -d 'Print help'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "play" -d 'Play on the display'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "render" -d 'Write one frame as a PNG file'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "check" -d 'Report every problem in a show and its files, and in the settings'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "inspect" -d 'Print the item tree, the node tree and the batches'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "bench" -d 'Measure what a frame costs, and name the bottleneck'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "probe" -d 'List displays, modes, the GPU, the board and input devices, and what would be chosen'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "calibrate" -d 'Show targets to tap, and print the touch panel\'s calibration'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "init" -d 'Write a show to start from, and overwrite nothing'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "schema" -d 'Print the JSON Schema of show files, for an editor'
complete -c placard -n "__fish_placard_using_subcommand help; and not __fish_seen_subcommand_from play render check inspect bench probe calibrate init schema help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
