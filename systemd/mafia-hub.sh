#!/usr/bin/env bash
# `mafia-hub` on an installed Pi: commands that touch the table use the service's settings, and its user.
set -euo pipefail
program=/opt/mafia-hub/bin/mafia-hub

case ${1:-} in
  serve | doctor | address | lights-out | voice)
    words=1
    [[ $1 != voice || ${2:-} != install ]] || words=2
    command=("$program" "${@:1:words}" --config /etc/mafia-hub.toml "${@:words+1}")
    ((EUID == 0)) || exec "${command[@]}"
    cd /var/lib/mafia-hub
    exec runuser -u mafia-hub -- "${command[@]}"
    ;;
  backup) exec "$program" backup --config /etc/mafia-hub.toml "${@:2}" ;;
  restore)
    [[ $EUID == 0 && -f ${2:-} ]] || exec "$program" restore --config /etc/mafia-hub.toml "${@:2}"
    exec <"$2" # the service's user may not be able to open it
    cd /var/lib/mafia-hub
    exec runuser -u mafia-hub -- "$program" restore - --config /etc/mafia-hub.toml "${@:3}"
    ;;
  *) exec "$program" "$@" ;;
esac
