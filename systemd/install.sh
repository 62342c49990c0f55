#!/usr/bin/env bash
# Install, upgrade or remove Mafia Hub on Raspberry Pi OS, bookworm or trixie. Safe to run again.
set -euo pipefail

SOURCE=$(cd "$(dirname "$0")/.." && pwd)
HOME_DIR=/opt/mafia-hub
DATA=/var/lib/mafia-hub
SETTINGS=/etc/mafia-hub.toml
UNIT=/etc/systemd/system/mafia-hub.service
COMMAND=/usr/local/bin/mafia-hub
GROUP_NAMES=(gpio i2c video audio)

usage() {
  cat <<EOF
Usage: sudo $0 [--seats direct|expander|none] [--count N] [--dry-run] [--uninstall]

  --seats, --count  how the seats are wired, and how many there are (default: direct, 3).
                    Used for the first settings only; after that, edit $SETTINGS.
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
    cat >"$1.new" && chmod "$2" "$1.new" && mv "$1.new" "$1"
  fi
}

systemd_runs() { [[ -d /run/systemd/system ]]; }

install_packages() {
  export DEBIAN_FRONTEND=noninteractive
  run apt-get update -qq
  local packages=(python3-venv python3-numpy espeak-ng alsa-utils i2c-tools) name
  for name in python3-lgpio python3-picamera2; do
    if apt-cache show "$name" >/dev/null 2>&1; then
      packages+=("$name")
    else
      echo "Note: apt has no $name, so this is not Raspberry Pi OS. Going on without it."
    fi
  done
  run apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

# Picamera2 is built against the system's numpy, so pip must keep that one, and find an OpenCV to suit it.
install_program() {
  local numpy="numpy==<the system's>"
  ((dry_run)) || numpy=numpy==$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
  run /usr/bin/python3 -m venv --system-site-packages "$HOME_DIR"
  local pins=("$numpy")
  [[ $numpy != numpy==1.* ]] || pins+=("opencv-python-headless<4.12")
  run "$HOME_DIR/bin/python" -m pip install --quiet --prefer-binary --constraint "$SOURCE/systemd/constraints.txt" "${pins[@]}" "${SOURCE}[voice]"
  # pip passes over a new commit that has the same version number.
  run "$HOME_DIR/bin/python" -m pip install --quiet --force-reinstall --no-deps "$SOURCE"
}

add_user() {
  local group
  for group in "${GROUP_NAMES[@]}"; do run groupadd --system --force "$group"; done
  id mafia-hub >/dev/null 2>&1 || run useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin mafia-hub
  run usermod --append --groups "$(IFS=, && echo "${GROUP_NAMES[*]}")" mafia-hub
  run install -d -m 700 -o mafia-hub -g mafia-hub "$DATA"
}

write_files() {
  [[ -e $SETTINGS ]] || write "$SETTINGS" 644 <<EOF
# Mafia Hub's settings; docs/settings.md lists them all. After a change: sudo systemctl restart mafia-hub
format = 1
data = "$DATA"

[seats]
kind = "$seats"
count = $count
EOF
  write "$UNIT" 644 <"$SOURCE/systemd/mafia-hub.service"
  write "$COMMAND" 755 <"$SOURCE/systemd/mafia-hub.sh"
}

install_voice() {
  run "$COMMAND" voice install || echo "Note: the hub will speak with espeak-ng. To try again: sudo mafia-hub voice install"
}

start() {
  if command -v raspi-config >/dev/null; then run raspi-config nonint do_i2c 0; fi
  if command -v systemctl >/dev/null; then run systemctl enable --quiet mafia-hub; fi
  if systemd_runs; then
    run systemctl daemon-reload
    run systemctl restart mafia-hub || fail "the hub did not start. See why: journalctl -u mafia-hub -n 20"
  fi
  echo "Mafia Hub is installed, and starts whenever the Pi does. Scan this with a phone on the same network:"
  run "$COMMAND" address
}

uninstall() {
  if systemd_runs && [[ -e $UNIT ]]; then run systemctl stop mafia-hub; fi
  run rm -f "$UNIT" /etc/systemd/system/multi-user.target.wants/mafia-hub.service "$COMMAND"
  run rm -rf "$HOME_DIR"
  if systemd_runs; then run systemctl daemon-reload; fi
  echo "Mafia Hub is removed. Saved games are kept in $DATA, and settings in $SETTINGS."
}

seats=direct count=3 dry_run=0 remove=0
while (($#)); do
  case $1 in
    --seats | --count)
      (($# > 1)) || fail "$1 needs a value. See --help."
      if [[ $1 == --seats ]]; then seats=$2; else count=$2; fi
      shift
      ;;
    --dry-run) dry_run=1 ;;
    --uninstall) remove=1 ;;
    -h | --help) usage && exit ;;
    *) fail "there is no option $1. See --help." ;;
  esac
  shift
done
[[ $seats =~ ^(direct|expander|none)$ ]] || fail "--seats must be direct, expander or none, not '$seats'."
[[ $count =~ ^([1-9]|1[0-6])$ ]] || fail "--count must be from 1 to 16, not '$count'."
[[ $seats != direct ]] || ((count <= 8)) || fail "direct wiring has room for 8 seats. Use --seats expander."
((dry_run || EUID == 0)) || fail "this needs root. Run it with sudo, or try --dry-run."
umask 022

if ((remove)); then
  uninstall
else
  command -v apt-get >/dev/null || fail "this is for Raspberry Pi OS. Elsewhere, run: pipx install $SOURCE"
  [[ $(getconf LONG_BIT) == 64 ]] || fail "this needs the 64-bit Raspberry Pi OS."
  install_packages
  install_program
  add_user
  write_files
  install_voice
  start
fi
