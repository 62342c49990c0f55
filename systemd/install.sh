#!/usr/bin/env bash
# Install, upgrade or remove Mafia Hub on Raspberry Pi OS, bookworm or trixie. Safe to run again.
set -euo pipefail

SOURCE=$(cd "$(dirname "$0")/.." && pwd)
HOME_DIR=/opt/mafia-hub # a link to the release that is in use
RELEASES=/opt/mafia-hub.d
DATA=/var/lib/mafia-hub
SETTINGS=/etc/mafia-hub.toml
UNIT=/etc/systemd/system/mafia-hub.service
COMMAND=/usr/local/bin/mafia-hub
RULES=/etc/polkit-1/rules.d/50-mafia-hub.rules
UDEV_RULES=/etc/udev/rules.d/70-mafia-hub.rules
WIFI_AWAKE=/etc/NetworkManager/conf.d/mafia-hub.conf
HOTSPOT=/etc/NetworkManager/system-connections/mafia-hub-hotspot.nmconnection
COUNTRIES=/usr/share/zoneinfo/iso3166.tab
TRIAL_SECONDS=120
GROUP_NAMES=(gpio i2c video audio input)

usage() {
  cat <<EOF
Usage: sudo $0 [--seats usb|direct|expander|none] [--count N] [--language en|de|es]
         [--hotspot COUNTRY | --no-hotspot] [--dry-run] [--uninstall]

  --seats           usb for handsets and gamepads alone; direct or expander for wired seats, to which
                    USB seats are added; none for phones alone (at first: direct).
  --count           how many seats are wired (at first: 3).
  --language        what the hub speaks (at first: en).
                    Each of these three that is given is written to $SETTINGS.
  --hotspot         give the hub a Wi-Fi of its own, for when no known network is near. COUNTRY is
                    two letters, such as GB or US. It stays through upgrades, until --no-hotspot.
  --dry-run         print what would be done, and do nothing
  --uninstall       remove the hub, but keep its saved games and settings
EOF
}

fail() {
  echo "Error: $*" >&2
  exit 1
}

run() {
  if ((dry_run)); then echo "would run: $*"; else "$@"; fi
}

# write FILE MODE, with the content on standard input
write() {
  if ((dry_run)); then
    cat >/dev/null
    echo "would write: $1"
  else
    mkdir -p "$(dirname "$1")"
    (umask 077 && cat >"$1.new") && chmod "$2" "$1.new" && mv "$1.new" "$1"
  fi
}

systemd_runs() { [[ -d /run/systemd/system ]]; }

install_packages() {
  export DEBIAN_FRONTEND=noninteractive
  run apt-get update -qq
  local packages=(python3-venv python3-numpy python3-evdev espeak-ng alsa-utils i2c-tools polkitd) name
  [[ -z $country ]] || packages+=(network-manager dnsmasq-base wpasupplicant)
  for name in python3-lgpio python3-picamera2; do
    if apt-cache show "$name" >/dev/null 2>&1; then
      packages+=("$name")
    else
      echo "Note: apt has no $name, so this is not Raspberry Pi OS. Going on without it."
    fi
  done
  # A Wi-Fi package that is upgraded may take away the connection over which this runs.
  run apt-get install -y -qq --no-upgrade --no-install-recommends "${packages[@]}"
}

# Each release gets an environment of its own, so the one in use is not touched until the new one works.
# Picamera2 is built against the system's numpy, so pip must keep that one, with an OpenCV to suit it.
install_program() {
  local numpy="<the system's>" opencv
  ((dry_run)) || numpy=$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
  opencv=$(grep -o '^opencv-python-headless==[0-9.]*' "$SOURCE/requirements.lock")
  [[ $numpy != 1.* ]] || opencv="opencv-python-headless==4.11.0.86"
  run /usr/bin/python3 -m venv --system-site-packages "$release"
  run "$release/bin/python" -m pip install --quiet --prefer-binary --constraint "$SOURCE/systemd/constraints.txt" \
    "numpy==$numpy" "$opencv" "${SOURCE}[voice]"
}

add_user() {
  local group
  for group in "${GROUP_NAMES[@]}"; do run groupadd --system --force "$group"; done
  id mafia-hub >/dev/null 2>&1 || run useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin mafia-hub
  run usermod --append --groups "$(IFS=, && echo "${GROUP_NAMES[*]}")" mafia-hub
  run install -d -m 700 -o mafia-hub -g mafia-hub "$DATA"
}

first_settings() {
  cat <<EOF
# Mafia Hub's settings; docs/settings.md lists them all. After a change: sudo systemctl restart mafia-hub
format = 1
data = "$DATA"
language = "en"

[seats]
kind = "direct"
count = 3
EOF
}

# with_key SECTION KEY VALUE, from standard input to standard output. An empty value changes nothing.
with_key() {
  if [[ -z $3 ]]; then cat; else awk -v section="$1" -v key="$2" -v value="$3" -f "$SOURCE/systemd/set-key.awk"; fi
}

wanted_settings() {
  if [[ -e $SETTINGS ]]; then cat "$SETTINGS"; else first_settings; fi |
    with_key "" language "${language:+\"$language\"}" |
    with_key seats kind "${seats:+\"$seats\"}" |
    with_key seats count "$count"
}

# wanted KEY, of the seats
wanted() { wanted_settings | sed -nE "/^\[seats\]/,/^\[/s/^$1 *= *[\"']?([a-z0-9]+).*/\1/p"; }

write_settings() {
  [[ ! -e $SETTINGS || -n $seats$count$language ]] || return 0
  local settings
  settings=$(wanted_settings)
  [[ ! -e $SETTINGS ]] || run cp -a "$SETTINGS" "$scratch/settings"
  write "$SETTINGS" 644 <<<"$settings"
  echo "In $SETTINGS: $(grep -E '^(language|kind|count) *=' <<<"$settings" | paste -sd ';' | sed 's/;/; /g')"
}

# copy_journal FROM TO
copy_journal() { find "$1" -maxdepth 1 -type f -name 'journal*' ! -name '*.damaged-*' -exec cp -a -t "$2" {} +; }

# Start the new release with no devices, on the real settings and a copy of the saved games.
try_program() {
  local trial=$scratch/trial hub
  install -d -m 700 -o mafia-hub "$trial"
  copy_journal "$DATA" "$trial"
  (cd "$trial" && exec timeout "$TRIAL_SECONDS" setpriv --reuid mafia-hub --regid mafia-hub --init-groups \
    "$release/bin/mafia-hub" serve --config "$SETTINGS" --data "$trial" --host 127.0.0.1 --port 0 \
    --camera none --seats none --speaker none) >"$scratch/said" 2>"$scratch/errors" &
  hub=$!
  until grep -qs "is ready" "$scratch/said"; do
    kill -0 "$hub" 2>/dev/null || fail "the new release does not start: $(tail -n 3 "$scratch/errors")"
    sleep 0.2
  done
  kill "$hub"
  wait "$hub" || true
}

service() { if systemd_runs; then run systemctl "$@"; fi; }

point_at() { ln -sfn "$1" "$HOME_DIR.new" && mv -T "$HOME_DIR.new" "$HOME_DIR"; }

# Keep all that go_back needs. The new release may migrate the journal, which the old one could not then read.
set_old_aside() {
  [[ -e $HOME_DIR && -e $UNIT ]] || return 0
  mkdir -m 700 "$scratch/old"
  cp -a "$UNIT" "$COMMAND" "$scratch/old"
  service stop mafia-hub
  copy_journal "$DATA" "$scratch/old" || { service start mafia-hub; fail "the saved games could not be copied."; }
  if [[ ! -L $HOME_DIR ]]; then # the first release was installed in the link's place
    mv -T "$HOME_DIR" "$release.first"
    point_at "$release.first"
  fi
  previous=$(readlink "$HOME_DIR")
}

switch_over() {
  [[ -L $HOME_DIR ]] || rm -rf "$HOME_DIR" # what an install that was cut off has left
  point_at "$release"
}

go_back() {
  service stop mafia-hub
  point_at "$previous"
  cp -a "$scratch/old/$(basename "$UNIT")" "$UNIT"
  cp -a "$scratch/old/$(basename "$COMMAND")" "$COMMAND"
  find "$DATA" -maxdepth 1 -type f -name 'journal*' ! -name '*.damaged-*' -delete
  copy_journal "$scratch/old" "$DATA"
  service daemon-reload
  service start mafia-hub
}

# Runs however the installer ends.
clear_up() {
  set +e
  if ((!is_installed)) && [[ -e $scratch/settings ]]; then cp -a "$scratch/settings" "$SETTINGS"; fi
  if ((!is_installed)) && [[ -n $previous ]]; then go_back; fi
  if ((!is_installed && is_upgrade)); then echo "The upgrade failed. The hub is as it was before." >&2; fi
  local in_use
  in_use=$(basename "$(readlink "$HOME_DIR")")
  find "$RELEASES" -mindepth 1 -maxdepth 1 ! -name "${in_use:-none}" -exec rm -rf {} +
}

write_files() {
  write "$UNIT" 644 <"$SOURCE/systemd/mafia-hub.service"
  write "$COMMAND" 755 <"$SOURCE/systemd/mafia-hub.sh"
  write "$RULES" 644 <"$SOURCE/systemd/mafia-hub.rules"
  write "$UDEV_RULES" 644 <"$SOURCE/systemd/70-mafia-hub.rules"
  if systemd_runs && command -v udevadm >/dev/null; then # for handsets that are plugged in already
    run udevadm control --reload
    run udevadm trigger --settle --action=add --subsystem-match=leds --subsystem-match=hidraw
  fi
}

# A radio that saves power keeps phones waiting. This holds from the next time that a network is joined.
keep_wifi_awake() {
  write "$WIFI_AWAKE" 644 <<EOF
[connection-mafia-hub]
wifi.powersave=2
EOF
}

# An earlier profile keeps its password, which may be on a printed card.
set_up_hotspot() {
  if ((drop_hotspot)); then run rm -f "$HOTSPOT"; fi
  if [[ -n $country ]] && command -v raspi-config >/dev/null; then run raspi-config nonint do_wifi_country "$country"; fi
  local profile=""
  if [[ -e $HOTSPOT ]]; then
    ((dry_run)) || profile=$(nmcli --offline connection modify wifi.ap-isolation yes <"$HOTSPOT")
    write "$HOTSPOT" 600 <<<"$profile"
  elif [[ -n $country ]]; then
    ((dry_run)) || profile=$("$SOURCE/systemd/hotspot.sh")
    write "$HOTSPOT" 600 <<<"$profile"
  fi
  if systemd_runs && command -v nmcli >/dev/null; then
    run nmcli general reload conf || true
    run nmcli connection reload || true
  fi
}

install_voice() {
  run runuser -u mafia-hub -- "$release/bin/mafia-hub" voice install --config "$SETTINGS" ||
    echo "Note: the hub will speak with espeak-ng. To try again: sudo mafia-hub voice install"
}

start() {
  if command -v raspi-config >/dev/null; then run raspi-config nonint do_i2c 0; fi
  if command -v systemctl >/dev/null; then run systemctl enable --quiet mafia-hub; fi
  service daemon-reload
  service restart mafia-hub || fail "the hub did not start. See why: journalctl -u mafia-hub -n 20"
  is_installed=1
}

say_how_to_reach_it() {
  if [[ -r $HOTSPOT ]]; then
    echo "Away from a known network it has its own Wi-Fi, \"Mafia Hub\", with the password $(sed -n 's/^psk=//p' "$HOTSPOT")."
  fi
  echo "Mafia Hub is installed, and starts whenever the Pi does. Scan this with a phone on the same network:"
  "$COMMAND" address || true
}

uninstall() {
  if [[ -e $UNIT ]]; then service stop mafia-hub; fi
  run rm -f "$UNIT" /etc/systemd/system/multi-user.target.wants/mafia-hub.service "$COMMAND" "$RULES" "$HOTSPOT"
  run rm -f "$UDEV_RULES" "$WIFI_AWAKE"
  run rm -rf "$HOME_DIR" "$RELEASES"
  service daemon-reload
  echo "Mafia Hub is removed. Saved games are kept in $DATA, and settings in $SETTINGS."
}

seats="" count="" language="" country="" drop_hotspot=0 dry_run=0 remove=0
previous="" is_installed=0 is_upgrade=0
while (($#)); do
  case $1 in
    --seats | --count | --language | --hotspot)
      [[ -n ${2:-} ]] || fail "$1 needs a value. See --help."
      case $1 in
        --seats) seats=$2 ;;
        --count) count=$2 ;;
        --language) language=$2 ;;
        --hotspot) country=$2 ;;
      esac
      shift
      ;;
    --no-hotspot) drop_hotspot=1 ;;
    --dry-run) dry_run=1 ;;
    --uninstall) remove=1 ;;
    -h | --help) usage && exit ;;
    *) fail "there is no option $1. See --help." ;;
  esac
  shift
done
[[ $seats =~ ^(usb|direct|expander|none)?$ ]] || fail "--seats must be usb, direct, expander or none, not '$seats'."
[[ $count =~ ^([1-9]|1[0-6])?$ ]] || fail "--count must be from 1 to 16, not '$count'."
if [[ -n $seats$count && $(wanted kind) == direct && $(wanted count) -gt 8 ]]; then
  fail "direct wiring has room for 8 seats. Use --seats expander, or a lower --count."
fi
if [[ -n $count && $(wanted kind) =~ ^(usb|none)$ ]]; then
  echo "Note: --count is for wired seats, and this hub has none. For those, add --seats direct or --seats expander."
fi
country=${country^^}
[[ $country =~ ^([A-Z]{2})?$ ]] || fail "--hotspot needs your country in two letters, such as GB, not '$country'."
if [[ -n $country && -r $COUNTRIES ]] && ! grep -q "^$country" "$COUNTRIES"; then
  fail "--hotspot: no country has the code $country. They are in $COUNTRIES; the United Kingdom is GB."
fi
[[ $language =~ ^[a-z]*$ && -d $SOURCE/hub/language/$language ]] || fail "there is no language '$language'. See --help."
((dry_run || EUID == 0)) || fail "this needs root. Run it with sudo, or try --dry-run."
umask 022

if ((remove)); then
  uninstall
else
  command -v apt-get >/dev/null || fail "this is for Raspberry Pi OS. Elsewhere, run: pipx install $SOURCE"
  [[ $(getconf LONG_BIT) == 64 ]] || fail "this needs the 64-bit Raspberry Pi OS."
  release=$RELEASES/$(date +%Y%m%d-%H%M%S)-$$
  scratch=$release.scratch
  if [[ -e $HOME_DIR ]]; then is_upgrade=1; fi
  run install -d "$RELEASES" "$scratch"
  ((dry_run)) || trap clear_up EXIT
  trap 'exit 1' HUP INT TERM
  install_packages
  install_program
  add_user
  write_settings
  run try_program
  (cd / && install_voice)
  keep_wifi_awake
  set_up_hotspot
  run set_old_aside
  run switch_over
  write_files
  start
  run say_how_to_reach_it
fi
